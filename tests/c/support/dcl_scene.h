/* Writes the messages of a Decentraland scene, for tests of the runtime. */
#ifndef TESTING_DCL_SCENE_H
#define TESTING_DCL_SCENE_H

#include "support/testing.h"

/* All zeros is an empty tick. Each message is stamped one above the last. */
typedef struct dcl_tick {
    uint8_t *bytes;
    size_t length, capacity;
    uint32_t timestamp;
} dcl_tick;

void tick_write(dcl_tick *tick, inb_dcl_message message);
void tick_put(dcl_tick *tick, uint32_t entity, uint32_t component, const void *data, size_t length);
void tick_place(dcl_tick *tick, uint32_t entity, float x, float y, float z);
void tick_tween(dcl_tick *tick, uint32_t entity, inb_tween_def tween);

/* One metre above its parent. */
void tick_child(dcl_tick *tick, uint32_t entity, uint32_t parent);

/* A list of `count` copies of `step`. */
void tick_sequence(dcl_tick *tick, uint32_t entity, inb_tween_def step, uint32_t count,
                   inb_loop loop);

/* Gives the tick to the runtime, and empties it. */
inb_status tick_send(dcl_tick *tick, inb_dcl_runtime *runtime);

/* Along x. */
inb_tween_def move_tween(float start, float end, double duration);
inb_tween_def drift_tween(double speed);

#endif
