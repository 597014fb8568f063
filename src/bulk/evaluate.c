/* From the time on a transition's clock to the values and velocities of its elements. */
#include "clip/evaluate.h"

#include "bulk/array.h"

/* Waiting, moving and finished elements need one each, and a loop needs one for each cycle. */
#define KEPT_SEGMENTS 8

/* A transition's curve at one time, with a cache of the segments that its elements are in. */
typedef struct curve_reader {
    const inb_transition *transition;
    const double *delays;
    int64_t time;
    bool slopes; /* give slopes per second in place of values */
    uint32_t found;
    inb_shared_segment segments[KEPT_SEGMENTS];
} curve_reader;

static void open_reader(curve_reader *curve, const inb_array *array, const inb_range *range,
                        bool slopes) {
    curve->transition = &array->transitions[range->transition];
    curve->delays = array->delays;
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

/* Finds the segment that an element with this delay is in. */
static void locate(const curve_reader *curve, double delay, inb_shared_segment *shared) {
    static const float origin[4] = {0};
    inb_segment *segment = &shared->segment;
    const double now = (double)curve->time;
    /* An endless loop that has run backwards past 0 has no delays. */
    const bool waits = (curve->transition->staggered && now >= 0) || curve->time == INB_NOT_BEGUN;
    *shared = (inb_shared_segment){.min_delay = now + 1, .max_delay = 2.0 * INB_MAX_NS};
    if (waits && now < delay) return;

    const int64_t time = curve->time - (int64_t)delay;
    inb_channel_run run = {curve->transition->curve, INB_CHANNEL_VALUE, .initial = origin};
    run.path = &run;
    const inb_shape shape = shared->shape = inb_shape_of(run.clip, INB_CHANNEL_VALUE);
    const inb_playhead playhead = inb_playhead_at(run.clip, time);
    inb_locate(&run, &playhead, segment);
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
        shared->easing_slope = true;
        segment->terms[1] = (float)(segment->terms[1] * pace);
    }
    shared->elapsed = (double)segment->elapsed + delay;
    shared->min_delay = delay - (double)segment->validity.after;
    shared->max_delay = delay + (double)segment->validity.before;
    if (waits && shared->max_delay > now) shared->max_delay = now;
}

/*
 * Sets the progress of some elements from `first` on, and returns how many. With no stagger it
 * sets one progress, which is for all.
 */
static uint32_t evaluate_curve(curve_reader *curve, uint32_t first, uint32_t end, float *progress) {
    static const double no_delays[4] = {0};
    const bool staggered = curve->transition->staggered;
    const double *delays = staggered ? curve->delays + first : no_delays;
    const uint32_t count =
        staggered && end - first > INB_ARRAY_BLOCK ? INB_ARRAY_BLOCK : end - first;
    for (uint64_t pending = staggered ? UINT64_MAX >> (64 - count) % 64 : 1; pending;) {
        const double delay = delays[__builtin_ctzll(pending)];
        inb_shared_segment *shared = NULL;
        for (uint32_t i = 0; !shared && i < curve->found && i < KEPT_SEGMENTS; i++) {
            if (delay >= curve->segments[i].min_delay && delay <= curve->segments[i].max_delay)
                shared = &curve->segments[i];
        }
        if (!shared)
            locate(curve, delay, shared = &curve->segments[curve->found++ % KEPT_SEGMENTS]);
        pending = inb_evaluate_block(shared, delays, pending, progress) & (pending - 1);
    }
    return count;
}

static float impulse_at(const curve_reader *curve) {
    if (curve->time < 0 || curve->time >= curve->transition->impulse_end) return 0;
    const inb_oscillator *rates = &curve->transition->curve->details->spring->oscillator;
    const double seconds = (double)curve->time / 1e9;
    double left;
    double swung;
    inb_oscillate(rates->decay * seconds, rates->spin * seconds, rates->split * seconds, &left,
                  &swung);
    swung /= rates->spin + rates->split;
    return (float)(curve->slopes ? left - (rates->decay + rates->split) * swung : swung);
}

/* The time on a range's clock. With no clock, the range stays as it was last evaluated. */
static int64_t time_of(const inb_array *array, const inb_range *range) {
    const inb_world *world = array->world;
    const inb_motion clock = array->transitions[range->transition].clock;
    const uint32_t slot = clock.index;
    const inb_record *record = inb_record_of(world, clock);
    if (!record) return range->time == INB_NOT_EVALUATED ? INB_NOT_BEGUN : range->time;
    if (world->clocks.details && inb_clock_at(world, slot)->reverted) return INB_REVERTED;
    const int64_t time = inb_run_time(world, slot);
    if (time != 0 || record->state != INB_STATE_IDLE) return time;
    /* At time 0, a curve of no duration is either still to come or already over. */
    const bool started = inb_parent_of(world, slot) == INB_NONE
                             ? range->time > INB_NOT_BEGUN
                             : inb_clock_at(world, slot)->started;
    return started ? 0 : INB_NOT_BEGUN;
}

/* Gives some elements of one range the values that they had before its transition. */
static void show_originals(inb_array *array, const inb_range *range, uint32_t first, uint32_t end) {
    const float *list = array->transitions[range->transition].is_from ? array->to : array->from;
    const size_t at = (size_t)first * array->width;
    memcpy(array->values + at, list + at, sizeof *list * (end - first) * array->width);
    if (array->origins) inb_convert_rotations(array, first, end);
}

void inb_array_keep_destinations(inb_array *array, const inb_aim_def *def) {
    const uint32_t end = def->first + def->count;
    if (!inb_aim_is_from(def)) return;
    INB_EACH_RANGE (range, array, def->first, end) {
        const inb_transition *earlier = &array->transitions[range->transition];
        const inb_record *record = inb_record_of(array->world, earlier->clock);
        if (!earlier->is_from || (record && record->state == INB_STATE_FINISHED && range->time > 0))
            continue;
        show_originals(array, range, range->first > def->first ? range->first : def->first,
                       range->end < end ? range->end : end);
    }
}

void inb_array_update(inb_array *array, uint32_t first, uint32_t end) {
    const size_t width = array->width;
    curve_reader curve;
    float progress[INB_ARRAY_BLOCK] = {0};
    INB_EACH_RANGE (range, array, first, end) {
        const int64_t time = time_of(array, range);
        if (time == range->time) continue;
        range->time = time;
        range->changed = array->changed = true;
        if (time == INB_REVERTED) {
            show_originals(array, range, range->first, range->end);
            continue;
        }
        open_reader(&curve, array, range, false);
        const float impulse = impulse_at(&curve);
        for (uint32_t at = range->first, count; at < range->end; at += count) {
            count = evaluate_curve(&curve, at, range->end, progress);
            const size_t runs = curve.transition->staggered ? count : 1;
            inb_interpolate_elements(array, at * width, runs, count / runs * width, progress,
                                     impulse);
        }
        if (array->convert) array->convert(array, range->first, range->end);
    }
}

void inb_array_store_velocities(inb_array *array, uint32_t first, uint32_t end) {
    const size_t width = array->width;
    float *velocities = array->velocities;
    curve_reader curve;
    float slopes[INB_ARRAY_BLOCK] = {0};
    size_t done = first * width;
    INB_EACH_RANGE (range, array, first, end) {
        const inb_motion clock = array->transitions[range->transition].clock;
        const inb_record *record = inb_record_of(array->world, clock);
        if (!record || !inb_record_ticks(record)) continue;
        const double speed = inb_slot_speed(array->world, clock.index);
        const uint32_t last = range->end < end ? range->end : end;
        uint32_t at = range->first > first ? range->first : first;
        memset(velocities + done, 0, (at * width - done) * sizeof *velocities);
        done = at * width;
        open_reader(&curve, array, range, true);
        const double impulse = impulse_at(&curve);
        for (uint32_t count; at < last; at += count) {
            count = evaluate_curve(&curve, at, last, slopes);
            for (uint32_t i = 0; i < count; i++) {
                const double slope = slopes[curve.transition->staggered ? i : 0];
                for (size_t component = 0; component < width; component++, done++) {
                    const double velocity = ((array->to[done] - array->from[done]) * slope +
                                             velocities[done] * impulse) *
                                            speed;
                    velocities[done] = inb_within(velocity, INB_MAX_VALUE) ? (float)velocity : 0;
                }
            }
        }
    }
    memset(velocities + done, 0, (end * width - done) * sizeof *velocities);
}
