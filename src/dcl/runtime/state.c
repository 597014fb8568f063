#include "dcl/runtime/state.h"

#include "clip/clip.h"

bool inb_dcl_buffer_reserve(const inb_dcl_runtime *runtime, inb_dcl_buffer *buffer, size_t count,
                            size_t size) {
    if (count <= buffer->capacity) return true;
    size_t capacity = count > 2 * buffer->capacity ? count : 2 * buffer->capacity;
    uint8_t *items = inb_reallocate(runtime->def.allocator, buffer->items, capacity, size);
    if (!items) return false;
    memset(items + buffer->capacity * size, 0, (capacity - buffer->capacity) * size);
    buffer->items = items;
    buffer->capacity = capacity;
    return true;
}

void inb_runtime_report(inb_dcl_runtime *runtime, uint32_t entity, uint32_t component,
                        const inb_fault *fault) {
    inb_dcl_buffer *problems = &runtime->problems;
    bool has_room =
        inb_dcl_buffer_reserve(runtime, problems, problems->count + 1, sizeof(inb_dcl_problem));
    runtime->out_of_memory |= !has_room || fault->status == INB_ERROR_MEMORY;
    if (!has_room) return;
    ((inb_dcl_problem *)problems->items)[problems->count++] = (inb_dcl_problem){
        .status = fault->status,
        .entity = entity,
        .component = component,
        .offset = fault->offset,
        .message = fault->message ? fault->message : inb_status_message(fault->status)};
}

void inb_runtime_warn(inb_dcl_runtime *runtime, inb_host_warning_id id, uint32_t entity) {
    runtime->warnings[id].entity = entity;
    runtime->warnings[id].raised = true;
}

void inb_runtime_report_warnings(inb_dcl_runtime *runtime) {
    static const uint32_t components[] = {INB_DCL_TWEEN_SEQUENCE, INB_DCL_TRANSFORM};
    static const char *const messages[] = {
        "nobody plays this TweenSequence: it is left to the SDK, which has not sent its next step. "
        "Is ENABLE_SDK_TWEEN_SEQUENCE false?",
        "the scene edited a Transform so old that its echo counts as a move. Replies reach the "
        "scene later than replyTicks (reply_ticks in C) says"};
    for (int i = 0; i < INB_HOST_WARNING_COUNT; i++) {
        inb_host_warning *warning = &runtime->warnings[i];
        if (!warning->raised || warning->reported) continue;
        inb_runtime_report(runtime, warning->entity, components[i],
                           &(inb_fault){INB_OK, 0, messages[i]});
        warning->reported = true;
    }
}

uint8_t *inb_runtime_send(inb_dcl_runtime *runtime, inb_dcl_message message, uint32_t *timestamp) {
    inb_dcl_buffer *output = &runtime->output;
    /* A timestamp that wrapped to 0 would lose against every earlier write. */
    if (*timestamp < UINT32_MAX) ++*timestamp;
    message.timestamp = *timestamp;
    output->count += inb_dcl_write_message(&message, (uint8_t *)output->items + output->count,
                                           output->capacity - output->count);
    return (uint8_t *)output->items + output->count - message.length;
}

bool inb_runtime_query_time(const inb_dcl_runtime *runtime, double *time) {
    double now = inb_world_time(runtime->world);
    if (*time == INB_DCL_NOW) *time = now;
    if (!(*time >= now - runtime->def.history - INB_QUERY_ROUNDING && *time <= INB_MAX_TIME))
        return false;
    const bool is_now = *time <= now && *time >= now - INB_QUERY_ROUNDING;
    *time = is_now ? now : inb_milliseconds(inb_nanoseconds(*time));
    return true;
}
