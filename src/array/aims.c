/* A new aim: all that can fail, and then taking its elements over. */
#include "array/array.h"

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

/* When the velocities that a spring takes over have died away; 0 if it takes none. */
static int64_t kick_end(const inb_array *array, const inb_aim_def *def) {
    const inb_spring_details *spring = def->curve->details->spring;
    if (!spring || spring->has_velocity || def->from) return 0;
    INB_EACH_RANGE (range, array, def->first, def->first + def->count) {
        const inb_record *clock = inb_record_of(array->world, range->aim->clock);
        if (!clock || !inb_record_ticks(clock)) continue;
        const double seconds =
            inb_oscillator_settles(&spring->oscillator, &(inb_vector){0}, &(inb_vector){{1}});
        return inb_nanoseconds(inb_clamp(seconds * 1000, 0, INB_MAX_TIME));
    }
    return 0;
}

/* The curve is its own clock, with its cycles and events, unless the aim outlasts it. */
static inb_status add_clock(inb_aim *aim, double longest_delay) {
    static const float still = 0;
    inb_world *world = aim->array->world;
    const int64_t curve_end = inb_clip_end(aim->def.curve);
    inb_motion_def def = inb_motion_defaults(aim->def.curve);
    def.speed = aim->def.speed;
    def.paused = aim->def.paused;
    def.idle = true;
    if (curve_end == INB_NEVER || (!aim->staggered && aim->kick_end <= curve_end))
        return inb_motion_add(world, &def, &aim->clock);

    const int64_t end = curve_end + (int64_t)longest_delay;
    inb_keyframes_def keyframes = inb_keyframes_defaults();
    keyframes.type = INB_TYPE_NUMBER;
    keyframes.from = keyframes.to = &still;
    keyframes.to_count = 1;
    keyframes.interpolation = INB_INTERPOLATION_STEP;
    keyframes.duration = inb_milliseconds(end > aim->kick_end ? end : aim->kick_end);
    inb_status status = inb_clip_from_keyframes(&keyframes, world->allocator, &def.clip, NULL);
    if (status) return status;
    status = inb_motion_add(world, &def, &aim->clock);
    inb_clip_release(def.clip);
    return status;
}

inb_status inb_aim_prepare(inb_array *array, const inb_aim_def *def, inb_aim **aim) {
    inb_aim_def own = inb_aim_defaults(NULL);
    if (!array || !inb_adopt_def(&own, def) || !own.curve) return INB_ERROR_ARGUMENT;
    inb_status status = check(array, &own);
    if (status) return status;
    const double longest = own.delays ? inb_round_delays(own.delays, own.count, NULL) : 0;
    if (longest < 0) return INB_ERROR_TIME;

    if (!inb_array_make_room(array)) return INB_ERROR_MEMORY;
    inb_aim *made = &array->aims[array->free_aim ? array->free_aim - 1 : array->aim_count++];
    if (array->free_aim) array->free_aim = made->ranges;
    *made = (inb_aim){array, own, .kick_end = kick_end(array, &own), .staggered = longest > 0};
    made->def.curve = NULL;
    if (made->staggered && !array->delays) array->delays = inb_array_list(array, sizeof(double));
    if (made->kick_end && !array->velocities)
        array->velocities = inb_array_list(array, array->width * sizeof(float));
    const bool enough =
        (array->delays || !made->staggered) && (array->velocities || !made->kick_end);
    status = enough ? inb_clip_bind(own.curve, NULL, &made->def.curve) : INB_ERROR_MEMORY;
    if (!status) status = add_clock(made, longest);
    if (status) inb_aim_free(made);
    *aim = status ? NULL : made;
    return status;
}

static void fill(const inb_aim *aim, float *list, const float *given, bool one) {
    const size_t width = aim->array->width;
    const size_t at = aim->def.first * width;
    const size_t all = aim->def.count * width;
    size_t done = given && one ? width : all;
    list += at;
    memcpy(list, given ? given : aim->array->values + at, done * sizeof *list);
    for (; done < all; done *= 2)
        memcpy(list + done, list, (done < all - done ? done : all - done) * sizeof *list);
}

void inb_aim_commit(inb_aim *aim) {
    inb_array *array = aim->array;
    const inb_aim_def *def = &aim->def;
    const uint32_t end = def->first + def->count;
    inb_array_update(array, def->first, end);
    if (aim->kick_end) inb_array_keep_velocities(array, def->first, end);
    inb_array_assign(array, def->first, end, aim);
    fill(aim, array->from, def->from, def->one_from);
    fill(aim, array->to, def->to, def->one_to);
    if (aim->staggered) inb_round_delays(def->delays, def->count, array->delays + def->first);
}

void inb_aim_start(const inb_aim *aim, inb_motion *motion) {
    if (!aim->def.idle) inb_motion_begin(aim->array->world, aim->clock, NULL);
    if (motion) *motion = aim->clock;
}

void inb_aim_free(inb_aim *aim) {
    inb_array *array = aim->array;
    inb_motion_remove(array->world, aim->clock);
    inb_clip_release(aim->def.curve);
    aim->def.curve = NULL;
    aim->ranges = array->free_aim;
    array->free_aim = (uint32_t)(aim - array->aims) + 1;
}

inb_status inb_array_aim(inb_array *array, const inb_aim_def *def, inb_motion *motion) {
    if (motion) *motion = (inb_motion){0};
    inb_aim *aim;
    const inb_status status = inb_aim_prepare(array, def, &aim);
    if (status) return status;
    inb_aim_commit(aim);
    inb_aim_start(aim, motion);
    return INB_OK;
}
