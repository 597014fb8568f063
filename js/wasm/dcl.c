/* The wasm exports of the Decentraland runtime. */
#include "exports.h"

EXPORT(inb_status, dcl_create,
       (double time, double history, uint8_t reply_ticks, bool sdk_sequences,
        bool ignore_continuous_easing)) {
    inb_dcl_def def = inb_dcl_defaults();
    def.time = time;
    def.history = history;
    def.reply_ticks = reply_ticks;
    def.sdk_sequences = sdk_sequences;
    def.ignore_continuous_easing = ignore_continuous_easing;
    inb_dcl_runtime *runtime = NULL;
    const inb_status status = inb_dcl_create(&def, &runtime);
    RESULTS(ADDRESS(runtime));
    return status;
}

EXPORT(void, dcl_destroy, (inb_dcl_runtime * runtime)) { inb_dcl_destroy(runtime); }

EXPORT(inb_status, dcl_copy, (inb_dcl_runtime * to, const inb_dcl_runtime *from)) {
    return inb_dcl_copy(to, from);
}

EXPORT(double, dcl_time, (const inb_dcl_runtime *runtime)) { return inb_dcl_time(runtime); }

EXPORT(inb_status, dcl_advance, (inb_dcl_runtime * runtime, double time)) {
    return inb_dcl_advance(runtime, time);
}

EXPORT(inb_status, dcl_step, (inb_dcl_runtime * runtime, double delta)) {
    return inb_dcl_step(runtime, delta);
}

/* The count of problems is the first result. */
EXPORT(inb_status, dcl_receive, (inb_dcl_runtime * runtime, const uint8_t *bytes, size_t length)) {
    const inb_status status = inb_dcl_receive(runtime, bytes, length);
    uint32_t count = 0;
    inb_dcl_problems(runtime, &count);
    RESULTS(count);
    return status;
}

EXPORT(void, dcl_problem, (const inb_dcl_runtime *runtime, uint32_t index)) {
    const inb_dcl_problem *problem = inb_dcl_problems(runtime, NULL) + index;
    RESULTS(problem->status, problem->entity, problem->component, (double)problem->offset,
            ADDRESS(problem->message));
}

EXPORT(inb_status, dcl_flush, (inb_dcl_runtime * runtime)) {
    const uint8_t *bytes = NULL;
    size_t length = 0;
    const inb_status status = inb_dcl_flush(runtime, &bytes, &length);
    RESULTS(ADDRESS(bytes), (double)length);
    return status;
}

/* The pose is in the scratch area. */
EXPORT(inb_status, dcl_place, (inb_dcl_runtime * runtime, uint32_t id, bool has_pose)) {
    return inb_dcl_place(runtime, id, has_pose ? &inb_js.pose : NULL, &inb_js.error);
}

EXPORT(size_t, dcl_join_messages,
       (const inb_dcl_runtime *runtime, uint8_t *buffer, size_t capacity)) {
    size_t length = 0;
    inb_dcl_join_messages(runtime, buffer, capacity, &length);
    return length;
}

EXPORT(void, dcl_describe, (const inb_dcl_runtime *runtime, uint32_t id)) {
    const inb_dcl_entity entity = inb_dcl_describe(runtime, id);
    inb_js.pose = entity.pose;
    RESULTS(entity.state, entity.current_time, entity.step, entity.mirrored);
}

/* JavaScript passes NaN to query the current time. */
static double query_time(double time) { return __builtin_isnan(time) ? INB_DCL_NOW : time; }

/* The results are the location's fields, in their order. */
static inb_status give_location(inb_status status, const inb_dcl_location *location) {
    float floats[26];
    memcpy(floats, location, sizeof floats);
    for (int i = 0; i < 26 && status == INB_OK; i++) inb_js.results[i] = floats[i];
    inb_js.results[26] = location->parent;
    inb_js.results[27] = location->exists;
    return status;
}

EXPORT(inb_status, dcl_locate,
       (const inb_dcl_runtime *runtime, uint32_t id, inb_dcl_space space, double time)) {
    inb_dcl_location location = {0};
    return give_location(
        inb_dcl_locate(runtime, id, space, query_time(time), &location, &inb_js.error), &location);
}

EXPORT(inb_status, dcl_locate_node,
       (inb_dcl_runtime * runtime, uint32_t id, uint32_t node, inb_dcl_space space, double time)) {
    inb_dcl_location location = {0};
    return give_location(
        inb_dcl_locate_node(runtime, id, node, space, query_time(time), &location, &inb_js.error),
        &location);
}

EXPORT(uint32_t, dcl_entities, (const inb_dcl_runtime *runtime, uint32_t *ids, uint32_t capacity)) {
    return inb_dcl_entities(runtime, ids, capacity);
}

EXPORT(void, dcl_take_changes, (inb_dcl_runtime * runtime)) {
    uint32_t count = 0;
    const uint32_t *ids = inb_dcl_take_changes(runtime, &count);
    RESULTS(ADDRESS(ids), count);
}

EXPORT(const char *, dcl_model_source, (const inb_dcl_runtime *runtime, uint32_t id, double time)) {
    const char *source = inb_dcl_model_source(runtime, id);
    inb_dcl_model_source_at(runtime, id, query_time(time), &source);
    return source;
}

static inb_dcl_animation animations[INB_DCL_MAX_ANIMATIONS];

/* The first result is the number of states. Read each state with dcl_animation. */
EXPORT(inb_status, dcl_animations, (const inb_dcl_runtime *runtime, uint32_t id, double time)) {
    uint32_t count = 0;
    const inb_status status = inb_dcl_animations(runtime, id, query_time(time), animations,
                                                 INB_DCL_MAX_ANIMATIONS, &count);
    RESULTS(count);
    return status;
}

EXPORT(void, dcl_animation, (uint32_t index)) {
    const inb_dcl_animation *state = &animations[index];
    RESULTS(ADDRESS(state->clip), state->time, state->duration, state->weight, state->speed,
            state->playing, state->loop);
}
