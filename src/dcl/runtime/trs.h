/*
 * The ten numbers of a Transform: position, rotation and scale. The runtime stores and compares
 * many Transforms, and this is a third of the size of an inb_pose.
 *
 * A channel mask has bit 1 << channel for each channel. A number mask has a bit for each number.
 */
#ifndef INB_DCL_RUNTIME_TRS_H
#define INB_DCL_RUNTIME_TRS_H

#include <inbetween/base.h>

typedef struct inb_trs {
    float numbers[10];
} inb_trs;

/* The index of the rotation's first number, and the number mask of all four. */
#define INB_TRS_ROTATION 3
#define INB_TRS_ROTATION_NUMBERS (15U << INB_TRS_ROTATION)

#define EACH_CHANNEL(channel)                                                                      \
    for (inb_channel channel = INB_CHANNEL_POSITION; (channel) <= INB_CHANNEL_SCALE; (channel)++)

inb_trs inb_trs_of(const inb_pose *pose);

/* Copies the channels in the mask `channels` to `pose`. */
void inb_trs_apply(const inb_trs *trs, uint32_t channels, inb_pose *pose);

/* The number mask of one channel. */
uint32_t inb_trs_numbers_of(inb_channel channel);

/*
 * The mask of the numbers that are equal. A rotation is equal as a whole or not at all. -0 equals
 * 0, because a copy through JSON loses the sign.
 */
uint32_t inb_trs_equal_numbers(const inb_trs *a, const inb_trs *b);

/* The mask of the channels that have all their numbers in the mask `numbers`. */
uint32_t inb_trs_channels(uint32_t numbers);

#endif
