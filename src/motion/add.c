/* Adding motions: those that play a clip, and those that are only a clock. */
#include "clip/check.h"
#include "clip/tweens/track.h"
#include "motion/motion.h"

/* A target with no more users than this is mixed afresh each time. */
#define FEW_LAYERS 8

/* The components of its target that a channel would drive; 0 if the two do not fit. */
static uint32_t components_for(const inb_motion_def *def, inb_channel channel,
                               const inb_stack *stack) {
    inb_type type = inb_channel_type(def->clip, channel);
    uint32_t components =
        channel == INB_CHANNEL_VALUE && def->components ? def->components : stack->whole;
    if (components & ~stack->whole) return 0;
    if (type == INB_TYPE_NUMBER && stack->type != INB_TYPE_BOOLEAN) {
        return components & (components - 1) ? 0 : components;
    }
    if (type == INB_TYPE_QUATERNION && components != stack->whole) return 0;
    bool fits = inb_is_rotation(stack->type)
                    ? inb_is_rotation(type)
                    : type == stack->type ||
                          (type == INB_TYPE_EULER && stack->type == INB_TYPE_VEC3) ||
                          (type == INB_TYPE_QUATERNION && stack->type == INB_TYPE_VEC4);
    return fits ? components : 0;
}

static uint8_t own_conversion(const inb_motion_def *def, inb_type type) {
    if (!def->convert) return INB_CONVERT_NONE;
    if (type == INB_TYPE_QUATERNION) return (uint8_t)(INB_CONVERT_QUATERNION + def->euler_order);
    if (type == INB_TYPE_EULER) return INB_CONVERT_EULER;
    return type == INB_TYPE_COLOR ? INB_CONVERT_COLOR : INB_CONVERT_NONE;
}

/* Whether a clip's keys are speeds that a motion can have. */
static bool gives_speeds(const inb_clip *clip) {
    for (uint32_t key = 0; key < clip->count; key++) {
        if (!inb_within(inb_clip_values(clip)[key], INB_MAX_SPEED)) return false;
    }
    return true;
}

static inb_status adopt(const inb_world *world, const inb_motion_def *given, inb_motion_def *def,
                        uint8_t conversions[INB_CHANNEL_COUNT]) {
    *def = inb_motion_defaults(NULL);
    if (!inb_adopt_def(def, given) || !def->clip) return INB_ERROR_ARGUMENT;
    const inb_details *details = def->clip->details;
    if (def->weight == INB_AUTO) def->weight = details->weight;
    if (!def->composite) def->composite = details->composite;
    if (!def->composite && inb_clip_is_spring(def->clip)) def->composite = INB_COMPOSITE_REPLACE;
    if (!inb_within(def->time, INB_MAX_TIME)) return INB_ERROR_TIME;
    if (!inb_within(def->speed, INB_MAX_SPEED) || (uint32_t)def->euler_order > INB_ORDER_XZY ||
        !inb_pose_allowed(def->clip, def->initial) || !inb_within(def->weight, INB_MAX_VALUE) ||
        (uint32_t)def->composite > INB_COMPOSITE_ADD) {
        return INB_ERROR_VALUE;
    }
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(def->clip, channel)) continue;
        inb_type type = inb_channel_type(def->clip, channel);
        conversions[channel] = own_conversion(def, type);
        if (!def->targets[channel].generation) continue;
        const inb_stack *stack = inb_stack_of(world, def->targets[channel]);
        if (!stack) return INB_ERROR_HANDLE;
        if (!components_for(def, channel, stack) ||
            (stack->drives_speed && !gives_speeds(def->clip)))
            return INB_ERROR_VALUE;
        conversions[channel] = (uint8_t)inb_stack_conversion(stack, type);
    }
    return INB_OK;
}

static bool continues_from_host(const inb_clip *clip, inb_channel channel) {
    return inb_clip_is_tween(clip) && (inb_tween_track_of(clip, channel)->has_continuous ||
                                       (clip->count > 1 && (clip->flags & INB_CLIP_NEEDS_INITIAL)));
}

/* Makes a layer of each slot that has a target. Returns whether any slot has. */
static bool attach_layers(inb_world *world, uint32_t first, const inb_motion_def *def) {
    bool has_any = false;
    INB_EACH_LAYER_OF (slot, world, first) {
        const inb_channel channel = world->slots.records[slot].channel;
        inb_stack *stack = inb_stack_of(world, def->targets[channel]);
        const uint8_t components = (uint8_t)components_for(def, channel, stack);
        *inb_layer_at(world, slot) = (inb_layer){
            .target = def->targets[channel].index,
            .first = first,
            .composite = (uint8_t)def->composite,
            .components = components,
            .driven = components,
            .late_start = def->late_start,
            .rival = def->rival,
            .follows =
                def->composite != INB_COMPOSITE_ADD && continues_from_host(def->clip, channel),
        };
        stack->users++;
        has_any = true;
    }
    return has_any;
}

/* Mixing a crowded target from the bottom at each new layer would take quadratic time. */
static bool keep_crowded_mixes(inb_world *world, const inb_motion_def *def) {
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        const inb_stack *stack = inb_stack_of(world, def->targets[channel]);
        if (stack && stack->users > FEW_LAYERS) return INB_OPEN_COLUMN(world, targets.kept_mixes);
    }
    return true;
}

inb_status inb_motion_add(inb_world *world, const inb_motion_def *def, inb_motion *motion) {
    if (!world || !motion) return INB_ERROR_ARGUMENT;
    *motion = (inb_motion){0};
    inb_motion_def own;
    uint8_t conversions[INB_CHANNEL_COUNT] = {0};
    inb_status status = adopt(world, def, &own, conversions);
    if (status) return status;
    if (own.weight != 1 && !inb_clocks_open(world)) return INB_ERROR_MEMORY;
    if (!keep_crowded_mixes(world, &own)) return INB_ERROR_MEMORY;
    uint32_t first;
    status = inb_motion_allocate(world, &own, conversions, &first);
    if (status) return status;

    if (world->clocks.details) {
        INB_EACH_SLOT (slot, world, first) inb_clock_clear(world, slot);
        inb_clock_at(world, first)->weight = (float)own.weight;
    }
    if (attach_layers(world, first, &own)) {
        status = inb_tell_targets(world, first, own.initial);
        if (status) {
            inb_motion_remove(world, inb_handle_of(world, first));
            return status;
        }
        inb_start_prepare(world, first, own.initial, true);
    }
    if (!own.idle) inb_start_run(world, first, inb_nanoseconds(own.time));
    *motion = inb_handle_of(world, first);
    return INB_OK;
}

static inb_status check_clock(const inb_clock_def *def) {
    if (!inb_within(def->time, INB_MAX_TIME)) return INB_ERROR_TIME;
    const bool allowed = is_time(def->duration) && inb_within(def->delay, INB_MAX_TIME) &&
                         is_time(def->repeat_delay) && def->repeat >= INB_FOREVER &&
                         (uint32_t)def->fill <= INB_FILL_NONE &&
                         inb_within(def->speed, INB_MAX_SPEED) &&
                         inb_within(def->weight, INB_MAX_VALUE);
    return allowed ? INB_OK : INB_ERROR_VALUE;
}

inb_status inb_clock_allocate(inb_world *world, const inb_clock_def *def, inb_clock_kind kind,
                              inb_motion *motion) {
    if (motion) *motion = (inb_motion){0};
    if (!world || !motion) return INB_ERROR_ARGUMENT;
    const inb_status status = check_clock(def);
    if (status) return status;
    inb_record record = {.lane = INB_NONE,
                         .first = true,
                         .scaled = kind != INB_CLOCK_GROUP || def->speed != 1,
                         .state = INB_STATE_IDLE,
                         .paused = def->paused};
    const uint32_t events = world->events.reserved + inb_event_budget(&record);
    if (!inb_slots_reserve(world, 1) || !inb_clocks_open(world) ||
        !INB_OPEN_COLUMN(world, clocks.speeds) || !INB_OPEN_COLUMN(world, clocks.timings) ||
        (kind != INB_CLOCK_LEAF && !INB_OPEN_COLUMN(world, clocks.placements)) ||
        !inb_events_make_room(world, events)) {
        return INB_ERROR_MEMORY;
    }

    const uint32_t first = inb_slot_take(world);
    record.generation = world->slots.records[first].generation;
    world->slots.records[first] = record;
    if (world->slots.siblings) world->slots.siblings[first] = 0;
    world->slots.motion_count++;
    world->events.reserved = events;
    world->clocks.speeds[first] = def->speed;
    world->clocks.timings[first] = (inb_timing){.delay = inb_nanoseconds(def->delay),
                                                .gap = inb_nanoseconds(def->repeat_delay),
                                                .duration = inb_nanoseconds(def->duration),
                                                .repeat = def->repeat,
                                                .fill = (uint8_t)def->fill,
                                                .yoyo = def->yoyo,
                                                .runs_backwards = def->repeat == INB_FOREVER};
    inb_clock_clear(world, first);
    inb_clock_at(world, first)->kind = (uint8_t)kind;
    inb_clock_at(world, first)->weight = (float)def->weight;
    if (kind != INB_CLOCK_LEAF) {
        *inb_placement_at(world, first) = (inb_placement){.speaks = kind == INB_CLOCK_GROUP,
                                                          .first_child = INB_NONE,
                                                          .last_child = INB_NONE,
                                                          .speaker = INB_NONE};
    }
    *motion = inb_handle_of(world, first);
    return INB_OK;
}

inb_status inb_clock_add(inb_world *world, const inb_clock_def *def, inb_motion *clock) {
    inb_clock_def own = inb_clock_defaults(0);
    if (clock) *clock = (inb_motion){0};
    if (!clock || !inb_adopt_def(&own, def)) return INB_ERROR_ARGUMENT;
    const inb_status status = inb_clock_allocate(world, &own, INB_CLOCK_LEAF, clock);
    if (!status && !own.idle) inb_start_run(world, clock->index, inb_nanoseconds(own.time));
    return status;
}
