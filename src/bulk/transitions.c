/* Starting a transition: first all that can fail, and then taking its elements over. */
#include <inbetween/clock.h>

#include "bulk/array.h"
#include "clip/bind.h"

static inb_status check(const inb_array *array, inb_aim_def *def) {
    const inb_details *details = def->curve->details;
    if (def->count == INB_TO_THE_LAST) def->count = array->count - def->first;
    if (def->first > array->count || def->count > array->count - def->first || def->count == 0 ||
        def->curve->type != INB_TYPE_NUMBER || (def->quaternions && !array->origins)) {
        return INB_ERROR_VALUE;
    }
    if (details->composite == INB_COMPOSITE_ADD || details->weight != 1)
        return INB_ERROR_UNSUPPORTED;
    const size_t width = array->width + def->quaternions;
    const bool allowed =
        (!def->from || inb_floats_allowed(def->from, def->one_from ? width : width * def->count)) &&
        (!def->to || inb_floats_allowed(def->to, def->one_to ? width : width * def->count));
    return allowed ? INB_OK : INB_ERROR_VALUE;
}

/* Whether `def` goes on from the present values of elements that are moving. */
static bool interrupts(const inb_array *array, const inb_aim_def *def) {
    if (def->from) return false;
    INB_EACH_RANGE (range, array, def->first, def->first + def->count) {
        const inb_motion clock = array->transitions[range->transition].clock;
        const inb_record *record = inb_record_of(array->world, clock);
        if (record && inb_record_ticks(record)) return true;
    }
    return false;
}

/* How long the curve's response to a velocity lasts; 0 if the curve inherits no velocity. */
static int64_t impulse_duration(const inb_clip *curve) {
    const inb_spring_details *spring = curve->details->spring;
    if (!spring || spring->has_velocity || curve->details->clamp) return 0;
    const double seconds =
        inb_oscillator_settles(&spring->oscillator, &(inb_vector){0}, &(inb_vector){{1}});
    return inb_nanoseconds(inb_clamp(seconds * 1000, 0, INB_MAX_TIME));
}

inb_status inb_transition_prepare(inb_array *array, inb_aim_def *def, bool has_velocities,
                                  inb_transition **transition) {
    inb_status status = check(array, def);
    if (status) return status;
    const double longest_delay = def->delays ? inb_round_delays(def->delays, def->count, NULL) : 0;
    if (longest_delay < 0) return INB_ERROR_TIME;

    inb_transition made = {.staggered = longest_delay > 0, .is_from = inb_aim_is_from(def)};
    if (has_velocities || interrupts(array, def)) made.impulse_end = impulse_duration(def->curve);
    if (made.staggered && !array->delays)
        array->delays = inb_array_allocate_list(array, sizeof(double));
    if (made.impulse_end && !array->velocities)
        array->velocities = inb_array_allocate_list(array, array->width * sizeof(float));
    if ((made.staggered && !array->delays) || (made.impulse_end && !array->velocities) ||
        !inb_array_reserve(array)) {
        return INB_ERROR_MEMORY;
    }
    status = inb_clip_bind(def->curve, NULL, &made.curve);
    if (status) return status;

    const int64_t curve_end = inb_clip_end(made.curve);
    if (curve_end != INB_NEVER && (made.staggered || made.impulse_end > curve_end)) {
        made.duration = curve_end + (int64_t)longest_delay;
        if (made.duration < made.impulse_end) made.duration = made.impulse_end;
    }
    if (array->first_free) {
        *transition = &array->transitions[array->first_free - 1];
        array->first_free = (*transition)->next_free;
    } else {
        *transition = &array->transitions[array->transition_count++];
    }
    **transition = made;
    return INB_OK;
}

inb_status inb_transition_add_clock(inb_world *world, const inb_aim_def *def, int64_t duration,
                                    inb_motion *clock) {
    if (duration) {
        inb_clock_def plain = inb_clock_defaults(inb_milliseconds(duration));
        plain.speed = def->speed;
        plain.paused = def->paused;
        plain.idle = true;
        return inb_clock_add(world, &plain, clock);
    }
    inb_motion_def motion = inb_motion_defaults(def->curve);
    motion.speed = def->speed;
    motion.paused = def->paused;
    motion.idle = true;
    return inb_motion_add(world, &motion, clock);
}

/* Fills the elements of `def` in a list from `given`, or with NULL from their present values. */
static void fill(const inb_array *array, const inb_aim_def *def, float *list, const float *given,
                 bool one_for_all) {
    const size_t at = (size_t)def->first * array->width;
    const size_t total = (size_t)def->count * array->width;
    size_t done = given && one_for_all ? array->width : total;
    list += at;
    memcpy(list, given ? given : array->values + at, done * sizeof *list);
    for (; done < total; done *= 2)
        memcpy(list + done, list, (done < total - done ? done : total - done) * sizeof *list);
}

/* Moves each given angle by whole turns, to lie nearest the other end. */
static void shorten_turns(const inb_array *array, const inb_aim_def *def) {
    float *given = def->to ? array->to : array->from;
    const float *other = def->to ? array->from : array->to;
    const size_t end = (size_t)(def->first + def->count) * array->width;
    for (size_t i = (size_t)def->first * array->width; i < end; i++)
        given[i] += (float)inb_turns_towards(def->curve->details, given[i], other[i]);
}

void inb_transition_commit(inb_array *array, inb_transition *transition, const inb_aim_def *def) {
    const uint32_t end = def->first + def->count;
    inb_array_update(array, def->first, end);
    inb_array_keep_destinations(array, def);
    if (transition->impulse_end) inb_array_store_velocities(array, def->first, end);
    inb_array_assign(array, def->first, end, transition);
    fill(array, def, array->from, def->from, def->one_from);
    fill(array, def, array->to, def->to, def->one_to);
    if (def->curve->details->shortest && array->origins) shorten_turns(array, def);
    if (transition->staggered)
        inb_round_delays(def->delays, def->count, array->delays + def->first);
}

void inb_transition_free(inb_array *array, inb_transition *transition) {
    if (!transition->borrows_clock) {
        inb_motion_remove(array->world, transition->clock);
    } else if (inb_record_of(array->world, transition->clock)) {
        inb_motion_abandon(array->world, transition->clock.index);
    }
    inb_clip_release(transition->curve);
    *transition = (inb_transition){.next_free = array->first_free};
    array->first_free = (uint32_t)(transition - array->transitions) + 1;
}

inb_status inb_transition_create(inb_array *array, const inb_aim_def *given, inb_aim_def *def,
                                 inb_transition **transition) {
    *def = inb_aim_defaults(NULL);
    if (!array || !inb_adopt_def(def, given) || !def->curve) return INB_ERROR_ARGUMENT;
    inb_status status = inb_transition_prepare(array, def, false, transition);
    if (status) return status;
    inb_transition *made = *transition;
    status = inb_transition_add_clock(array->world, def, made->duration, &made->clock);
    if (status) inb_transition_free(array, made);
    return status;
}

inb_status inb_array_aim(inb_array *array, const inb_aim_def *def, inb_motion *motion) {
    if (motion) *motion = (inb_motion){0};
    inb_aim_def own;
    inb_transition *transition;
    const inb_status status = inb_transition_create(array, def, &own, &transition);
    if (status) return status;
    inb_transition_commit(array, transition, &own);
    if (!own.idle) inb_motion_begin(array->world, transition->clock, NULL);
    if (motion) *motion = transition->clock;
    return INB_OK;
}
