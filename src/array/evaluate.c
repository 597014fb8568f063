/* From the time on an aim's clock to the values and velocities of its elements. */
#include "clip/evaluate.h"

#include "array/array.h"

/* Those waiting, those moving and those done take three. A loop takes one more for each cycle. */
#define KEPT_SEGMENTS 8

/* An aim's curve at one time, with the segments that its elements have been found in. */
typedef struct reading {
    const inb_aim *aim;
    int64_t time;
    bool slopes; /* are wanted, a second, in place of values */
    uint32_t found;
    inb_shared_segment segments[KEPT_SEGMENTS];
} reading;

static void begin_reading(reading *curve, const inb_range *range, bool slopes) {
    curve->aim = range->aim;
    curve->time = range->time;
    curve->slopes = slopes;
    curve->found = 0;
}

/* A spring's slope is the same formula with other terms: see oscillator_lanes.h. */
static void differentiate_spring(float *terms, double pace) {
    const double change = terms[1] * pace;
    const double swing = terms[2] * pace;
    terms[0] = (float)(change * terms[3] + swing * (terms[4] + terms[5]));
    terms[1] = -terms[0];
    terms[2] = (float)(change * terms[4] - swing * (terms[3] + terms[5]));
}

static void locate(const reading *curve, double delay, inb_shared_segment *shared) {
    static const float origin[4] = {0};
    inb_segment *segment = &shared->segment;
    const double now = (double)curve->time;
    const bool waits = curve->aim->staggered || curve->time == INB_NOT_BEGUN;
    *shared = (inb_shared_segment){.low = now + 1, .high = 2.0 * INB_MAX_NS};
    if (waits && now < delay) return;

    const int64_t time = curve->time - (int64_t)delay;
    inb_channel_run run = {curve->aim->def.curve, INB_CHANNEL_VALUE, .initial = origin};
    run.path = &run;
    const inb_shape shape = shared->shape = inb_shape_of(run.clip, INB_CHANNEL_VALUE);
    const inb_playhead place = inb_playhead_at(run.clip, time);
    inb_locate(&run, &place, segment);
    const double pace = segment->rate * 1e9;
    const bool moving = segment->kind == INB_SEGMENT_MOVING;
    const bool has_kernel =
        moving && !shape.eases_cycle && (!curve->slopes || shape.spring || shape.terms == 2);
    if (!has_kernel) {
        double velocity[4];
        if (curve->slopes) {
            inb_velocity(&run, time, velocity);
            segment->terms[0] = (float)velocity[0];
        } else {
            inb_evaluate(&run, &shape, segment, segment->terms);
        }
        if (moving) segment->validity = (inb_validity){0};
        segment->kind = INB_SEGMENT_STILL;
    } else if (curve->slopes && shape.spring) {
        differentiate_spring(segment->terms, pace);
    } else if (curve->slopes) {
        shared->slopes = true;
        segment->terms[1] = (float)(segment->terms[1] * pace);
    }
    shared->elapsed = (double)segment->elapsed + delay;
    shared->low = delay - (double)segment->validity.after;
    shared->high = delay + (double)segment->validity.before;
    if (waits && shared->high > now) shared->high = now;
}

/* Weighs elements from `first` on, and returns how many. With no stagger, one weight is for all. */
static uint32_t weigh(reading *curve, uint32_t first, uint32_t end, float *weights) {
    static const double no_delays[4] = {0};
    const bool staggered = curve->aim->staggered;
    const double *delays = staggered ? curve->aim->array->delays + first : no_delays;
    const uint32_t count =
        staggered && end - first > INB_ARRAY_BLOCK ? INB_ARRAY_BLOCK : end - first;
    for (uint64_t pending = staggered ? UINT64_MAX >> (64 - count) % 64 : 1; pending;) {
        const double delay = delays[__builtin_ctzll(pending)];
        inb_shared_segment *shared = NULL;
        for (uint32_t i = 0; !shared && i < curve->found && i < KEPT_SEGMENTS; i++) {
            if (delay >= curve->segments[i].low && delay <= curve->segments[i].high)
                shared = &curve->segments[i];
        }
        if (!shared)
            locate(curve, delay, shared = &curve->segments[curve->found++ % KEPT_SEGMENTS]);
        pending = inb_weigh_block(shared, delays, pending, weights) & (pending - 1);
    }
    return count;
}

static float kick_of(const reading *curve) {
    if (curve->time < 0 || curve->time >= curve->aim->kick_end) return 0;
    const inb_oscillator *rates = &curve->aim->def.curve->details->spring->oscillator;
    const double seconds = (double)curve->time / 1e9;
    double left;
    double swung;
    inb_oscillate(rates->decay * seconds, rates->spin * seconds, rates->split * seconds, &left,
                  &swung);
    swung /= rates->spin + rates->split;
    return (float)(curve->slopes ? left - (rates->decay + rates->split) * swung : swung);
}

static int64_t time_of(const inb_world *world, const inb_range *range) {
    const uint32_t slot = range->aim->clock.index;
    const inb_record *record = inb_record_of(world, range->aim->clock);
    if (!record) return range->time == INB_UNSEEN ? INB_NOT_BEGUN : range->time;
    const int64_t time = inb_run_time(world, slot);
    const bool waits =
        range->time <= INB_NOT_BEGUN || (inb_parent_of(world, slot) != INB_NONE &&
                                         world->clocks.placements[slot].side == INB_BEFORE);
    return waits && time == 0 && record->state == INB_STATE_IDLE ? INB_NOT_BEGUN : time;
}

void inb_array_update(inb_array *array, uint32_t first, uint32_t end) {
    const size_t width = array->width;
    reading curve;
    float weights[INB_ARRAY_BLOCK] = {0};
    INB_EACH_RANGE (range, array, first, end) {
        const int64_t time = time_of(array->world, range);
        if (time == range->time) continue;
        range->time = time;
        range->fresh = array->changed = true;
        begin_reading(&curve, range, false);
        const float kick = kick_of(&curve);
        for (uint32_t at = range->first, count; at < range->end; at += count) {
            count = weigh(&curve, at, range->end, weights);
            const size_t runs = range->aim->staggered ? count : 1;
            inb_blend_elements(array, at * width, runs, count / runs * width, weights, kick);
        }
        if (array->origins) inb_turn_elements(array, range->first, range->end);
    }
}

void inb_array_keep_velocities(inb_array *array, uint32_t first, uint32_t end) {
    const size_t width = array->width;
    float *velocities = array->velocities;
    reading curve;
    float slopes[INB_ARRAY_BLOCK] = {0};
    size_t done = first * width;
    INB_EACH_RANGE (range, array, first, end) {
        const inb_record *clock = inb_record_of(array->world, range->aim->clock);
        if (!clock || !inb_record_ticks(clock)) continue;
        const double speed = inb_slot_speed(array->world, range->aim->clock.index);
        const uint32_t last = range->end < end ? range->end : end;
        uint32_t at = range->first > first ? range->first : first;
        memset(velocities + done, 0, (at * width - done) * sizeof *velocities);
        done = at * width;
        begin_reading(&curve, range, true);
        const double kick = kick_of(&curve);
        for (uint32_t count; at < last; at += count) {
            count = weigh(&curve, at, last, slopes);
            for (uint32_t i = 0; i < count; i++) {
                const double slope = slopes[range->aim->staggered ? i : 0];
                for (size_t part = 0; part < width; part++, done++) {
                    const double velocity =
                        ((array->to[done] - array->from[done]) * slope + velocities[done] * kick) *
                        speed;
                    velocities[done] = inb_within(velocity, INB_MAX_VALUE) ? (float)velocity : 0;
                }
            }
        }
    }
    memset(velocities + done, 0, (end * width - done) * sizeof *velocities);
}
