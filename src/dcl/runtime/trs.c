#include "dcl/runtime/trs.h"

static const uint8_t first_number[] = {[INB_CHANNEL_POSITION] = 0,
                                       [INB_CHANNEL_ROTATION] = INB_TRS_ROTATION,
                                       [INB_CHANNEL_SCALE] = 7,
                                       [INB_CHANNEL_SCALE + 1] = 10};

uint32_t inb_trs_numbers_of(inb_channel channel) {
    return (1U << first_number[channel + 1]) - (1U << first_number[channel]);
}

static size_t bytes_of(inb_channel channel) {
    return (first_number[channel + 1] - first_number[channel]) * sizeof(float);
}

inb_trs inb_trs_of(const inb_pose *pose) {
    inb_trs trs;
    EACH_CHANNEL (channel) {
        memcpy(trs.numbers + first_number[channel], pose->channel[channel], bytes_of(channel));
    }
    return trs;
}

void inb_trs_apply(const inb_trs *trs, uint32_t channels, inb_pose *pose) {
    EACH_CHANNEL (channel) {
        if (!(channels >> channel & 1)) continue;
        memcpy(pose->channel[channel], trs->numbers + first_number[channel], bytes_of(channel));
    }
}

uint32_t inb_trs_equal_numbers(const inb_trs *a, const inb_trs *b) {
    uint32_t same = 0;
    for (int i = 0; i < 10; i++) same |= (uint32_t)(a->numbers[i] == b->numbers[i]) << i;
    return (same & INB_TRS_ROTATION_NUMBERS) == INB_TRS_ROTATION_NUMBERS
               ? same
               : same & ~INB_TRS_ROTATION_NUMBERS;
}

uint32_t inb_trs_channels(uint32_t numbers) {
    uint32_t channels = 0;
    EACH_CHANNEL (channel)
        channels |= (uint32_t) !(inb_trs_numbers_of(channel) & ~numbers) << channel;
    return channels;
}
