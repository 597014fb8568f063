/* Publishing to a host that can read the engine's memory, which saves copying each change. */
#ifndef INB_VALUE_BATCH_H
#define INB_VALUE_BATCH_H

#include <inbetween/mix.h>

/* An output says where a slot's value is written. */
typedef enum inb_output_bit {
    INB_OUTPUT_COMPONENTS = 15, /* the mask of the components to write */
    INB_OUTPUT_LONE = 16,       /* the slot's first float is the one component in the mask */
    INB_OUTPUT_CONVERTED = 32,  /* the slot has a converted value too */
    INB_OUTPUT_TARGET = 64      /* times the target's index */
} inb_output_bit;

/* Few enough to stay in the nearest cache while the host writes them. */
#define INB_BATCH_ROOM 256

/* Each listed slot shows on the target that its output names, unless that is 0. */
typedef struct inb_batch {
    const uint32_t *slots, *outputs;
    const float *values, *converted;
    /* For changes that are not in the world's own arrays. */
    struct {
        uint32_t slots[INB_BATCH_ROOM], outputs[INB_BATCH_ROOM];
        float values[INB_BATCH_ROOM][4], converted[INB_BATCH_ROOM][4];
    } room;
} inb_batch;

/* As inb_world_publish. Returns how many slots are listed, which holds until the next command. */
uint32_t inb_world_publish_batch(inb_world *world, inb_batch *batch);

#endif
