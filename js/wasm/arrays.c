/* Arrays and their transitions. Each export refuses, or ignores, the id of a destroyed array. */
#include "exports.h"
#include "objects.h"

#include <stdlib.h>

#include "binding.h"

static inb_array *array_of(inb_js_id id) { return inb_js_object(INB_JS_ARRAY, id); }

/* Leaves the id among the results. */
EXPORT(inb_status, array_create, (inb_world * world, uint32_t count, uint32_t width)) {
    inb_array *array;
    const inb_status status = inb_array_create(world, count, width, &array);
    const inb_js_id id = inb_js_object_add(INB_JS_ARRAY, array);
    RESULTS(id);
    if (id) return INB_OK;
    inb_array_destroy(array);
    return status ? status : INB_ERROR_MEMORY;
}

EXPORT(void, array_destroy, (inb_js_id id)) {
    inb_array_destroy(inb_js_object_remove(INB_JS_ARRAY, id));
}

/* The array's values, or NULL if they have not changed since the last call. */
EXPORT(const float *, array_changes, (inb_js_id id)) {
    bool changed;
    const float *values = inb_array_values(array_of(id), &changed);
    return changed ? values : NULL;
}

EXPORT(bool, floats_allowed, (const float *floats, size_t count)) {
    return inb_floats_allowed(floats, count);
}

/* Returns a definition, which the caller releases; or NULL. The lists are not copied. */
EXPORT(inb_aim_def *, transition_define,
       (inb_clip * curve, uint32_t first, uint32_t count, const float *from, const float *to,
        const double *delays, bool one_for_all, bool quaternions)) {
    inb_aim_def *def = malloc(sizeof *def);
    if (!def) return NULL;
    *def = inb_aim_defaults(curve);
    def->first = first;
    def->count = count;
    def->from = from;
    def->to = to;
    def->delays = delays;
    def->one_from = def->one_to = one_for_all;
    def->quaternions = quaternions;
    return def;
}

/* Leaves the transition's index, and the duration for its clock, among the results. */
EXPORT(inb_status, transition_prepare, (inb_js_id id, inb_aim_def *def, bool has_velocities)) {
    inb_array *array = array_of(id);
    if (!array) return INB_ERROR_HANDLE;
    uint32_t transition = 0;
    int64_t duration = 0;
    const inb_status status = inb_array_prepare(array, def, has_velocities, &transition, &duration);
    RESULTS(transition, (double)duration);
    return status;
}

EXPORT(void, transition_cancel, (inb_js_id id, uint32_t transition)) {
    inb_array *array = array_of(id);
    if (array) inb_array_cancel(array, transition);
}

EXPORT(void, transition_commit,
       (inb_js_id id, uint32_t transition, const inb_aim_def *def, const float *present,
        const float *velocities)) {
    inb_array *array = array_of(id);
    if (array) inb_array_commit(array, transition, def, present, velocities);
}

/* Leaves the clock among the results. With an `id` of 0, the clock moves nothing. */
EXPORT(inb_status, transition_add_clock,
       (inb_world * world, inb_js_id id, uint32_t transition, inb_clip *curve, double duration)) {
    const inb_aim_def def = inb_aim_defaults(curve);
    inb_motion clock = {0, 0};
    const inb_status status = inb_transition_add_clock(world, &def, (int64_t)duration, &clock);
    inb_array *array = array_of(id);
    if (array && !status) inb_array_set_clock(array, transition, clock);
    inb_motion_report_retiming(world, clock);
    RESULTS(clock.index, clock.generation);
    return status;
}

EXPORT(bool, transition_has_elements,
       (inb_js_id id, uint32_t transition, uint32_t clock, uint32_t generation)) {
    const inb_array *array = array_of(id);
    return array && inb_array_has_transition(array, transition, (inb_motion){clock, generation});
}

/* Leaves the addresses of inb_ends among the results. */
EXPORT(void, transition_ends, (inb_js_id id, uint32_t transition)) {
    const inb_array *array = array_of(id);
    const inb_ends ends = array ? inb_array_ends(array, transition) : (inb_ends){0};
    RESULTS(ADDRESS(ends.from), ADDRESS(ends.to), ADDRESS(ends.velocities));
}
