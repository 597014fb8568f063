/* Creates and destroys a runtime, and steps it. */
#include "dcl/runtime/entities.h"
#include "dcl/runtime/targets.h"

#define DEFAULT_REPLY_TICKS 2

inb_status inb_dcl_create(const inb_dcl_def *def, inb_dcl_runtime **runtime) {
    inb_dcl_def options = inb_dcl_defaults();
    if (!runtime) return INB_ERROR_ARGUMENT;
    *runtime = NULL;
    if (def && !inb_adopt_def(&options, def)) return INB_ERROR_ARGUMENT;
    if (!(options.history >= 0 && options.history <= INB_MAX_TIME)) return INB_ERROR_TIME;
    if (options.reply_ticks == 0) options.reply_ticks = DEFAULT_REPLY_TICKS;
    inb_dcl_runtime *created = inb_allocate_zeroed(options.allocator, sizeof *created);
    if (!created) return INB_ERROR_MEMORY;
    created->def = options;
    inb_world_def world = inb_world_defaults();
    world.time = options.time;
    world.allocator = options.allocator;
    inb_status status = inb_world_create(&world, &created->world);
    if (status != INB_OK) {
        inb_free(options.allocator, created);
        return status;
    }
    *runtime = created;
    return INB_OK;
}

void inb_dcl_destroy(inb_dcl_runtime *runtime) {
    if (!runtime) return;
    const inb_allocator *allocator = runtime->def.allocator;
    inb_entities_free(runtime);
    inb_world_destroy(runtime->world);
    for (int i = 0; i < INB_BUFFER_COUNT; i++) inb_free(allocator, runtime->buffers[i].items);
    inb_free(allocator, runtime);
}

static void list_written(inb_dcl_runtime *runtime, bool time_passed) {
    runtime->changes.count = 0;
    for (size_t n = runtime->queues[INB_QUEUE_WRITTEN].count; n > 0; n--) {
        inb_entity *entity = inb_entity_dequeue(runtime, INB_QUEUE_WRITTEN);
        if (!entity->player) continue;
        ((uint32_t *)runtime->changes.items)[runtime->changes.count++] = entity->id;
        if (time_passed) entity->player->withheld = 0;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    }
}

/* Moves the world's clock, and applies the resulting values and events to the entities. */
static inb_status move_clock(inb_dcl_runtime *runtime, inb_status (*move)(inb_world *, double),
                             double ms) {
    if (!runtime) return INB_ERROR_ARGUMENT;
    double before = inb_world_time(runtime->world);
    inb_status status = move(runtime->world, ms);
    if (status != INB_OK) return status;
    bool time_passed = inb_world_time(runtime->world) > before;
    inb_targets_collect(runtime, time_passed);
    if (time_passed) inb_targets_restore(runtime);
    list_written(runtime, time_passed);
    uint32_t count;
    const inb_event *events = inb_world_events(runtime->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        inb_entity *entity = inb_targets_entity(runtime, events[i].motion);
        if (events[i].kind == INB_EVENT_END) entity->player->in_flight = 0;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    }
    return INB_OK;
}

inb_status inb_dcl_advance(inb_dcl_runtime *runtime, double time) {
    return move_clock(runtime, inb_world_advance, time);
}

inb_status inb_dcl_step(inb_dcl_runtime *runtime, double delta) {
    return move_clock(runtime, inb_world_step, delta);
}

double inb_dcl_time(const inb_dcl_runtime *runtime) {
    return runtime ? inb_world_time(runtime->world) : 0;
}

const uint32_t *inb_dcl_changes(const inb_dcl_runtime *runtime, uint32_t *count) {
    if (count) *count = runtime ? (uint32_t)runtime->changes.count : 0;
    return runtime ? runtime->changes.items : NULL;
}
