/* Delays that spread over a line or a grid. */
#include <inbetween/timeline.h>

#include "base/support.h"
#include "math/easing.h"
#include "math/vector.h"

static void measure(const inb_stagger_def *def, uint32_t count, double *distances) {
    const uint32_t columns = def->columns && def->columns < count ? def->columns : count;
    const uint32_t last_row = (count - 1) / columns;
    const uint32_t index = def->from == INB_STAGGER_END     ? count - 1
                           : def->from == INB_STAGGER_INDEX ? (uint32_t)def->index
                                                            : 0;
    const bool central = def->from == INB_STAGGER_CENTER || def->from == INB_STAGGER_EDGES;
    const uint32_t index_row = index / columns;
    const double x = central ? (columns - 1) / 2.0 : index % columns;
    const double y = central ? last_row / 2.0 : index_row;
    for (uint32_t row = 0, i = 0; row <= last_row; row++) {
        for (uint32_t column = 0; column < columns && i < count; column++) {
            double across = column - x;
            distances[i++] =
                last_row ? inb_sqrt(across * across + (row - y) * (row - y)) : inb_abs(across);
        }
    }
}

/* Fisher and Yates's shuffle, on Knuth's 64-bit congruential generator. */
static void shuffle(double *numbers, uint32_t count, uint64_t seed) {
    for (; count > 1; count--) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        uint32_t other = (uint32_t)((seed >> 32) * count >> 32);
        double number = numbers[other];
        numbers[other] = numbers[count - 1];
        numbers[count - 1] = number;
    }
}

inb_status inb_stagger(const inb_stagger_def *def, uint32_t count, double *delays) {
    inb_stagger_def own = inb_stagger_defaults();
    if (!inb_adopt_def(&own, def) || (count && !delays)) return INB_ERROR_ARGUMENT;
    const double amount = own.total == INB_AUTO ? own.each : own.total;
    if (!inb_within(amount * (own.total == INB_AUTO ? count : 1), INB_MAX_TIME))
        return INB_ERROR_TIME;
    if (count == 0) return INB_OK;
    if ((uint32_t)own.from > INB_STAGGER_RANDOM || !(own.index >= 0 && own.index < count)) {
        return INB_ERROR_VALUE;
    }
    measure(&own, count, delays);
    if (own.from == INB_STAGGER_RANDOM) shuffle(delays, count, own.seed * 0x9e3779b97f4a7c15U);
    double least = delays[0];
    double most = delays[0];
    for (uint32_t i = 0; i < count; i++) {
        least = delays[i] < least ? delays[i] : least;
        most = delays[i] > most ? delays[i] : most;
    }
    const double range = most - least;
    const double each = inb_abs(own.total == INB_AUTO ? amount : range > 0 ? amount / range : 0);
    const bool inwards = (amount < 0) != (own.from == INB_STAGGER_EDGES);
    for (uint32_t i = 0; i < count; i++) {
        double distance = inwards ? most - delays[i] : delays[i] - least;
        if (own.easing && range > 0) distance = range * inb_ease(own.easing, distance / range);
        delays[i] = distance > 0 ? distance * each : 0;
    }
    return INB_OK;
}
