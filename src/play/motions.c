/* Adding, removing and describing motions. */
#include "base/fetch.h"
#include "clip/tweens/route.h"
#include "play/play.h"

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
        if (!components_for(def, channel, stack)) return INB_ERROR_VALUE;
        conversions[channel] = (uint8_t)inb_stack_conversion(stack, type);
    }
    return INB_OK;
}

static bool goes_on_from_host(const inb_clip *clip, inb_channel channel) {
    return inb_clip_is_tween(clip) && (inb_route_of(clip, channel)->travels ||
                                       (clip->count > 1 && (clip->flags & INB_CLIP_NEEDS_INITIAL)));
}

/* Returns whether it has any target. */
static bool aim(inb_world *world, uint32_t first, const inb_motion_def *def) {
    bool aimed = false;
    INB_EACH_SLOT (slot, world, first) {
        inb_layer *layer = &world->layers[slot];
        inb_layer_clear(world, slot, first);
        if (world->nodes) world->nodes[slot] = (inb_node){0};
        layer->weight = (float)def->weight;
        layer->composite = (uint8_t)def->composite;
        layer->late_start = def->late_start;
        layer->rival = def->rival;
        if (!world->records[slot].aimed) continue;
        inb_channel channel = world->records[slot].channel;
        layer->target = def->targets[channel].index;
        inb_stack *stack = inb_stack_under(world, slot);
        layer->driven = layer->components = (uint8_t)components_for(def, channel, stack);
        layer->follows =
            def->composite != INB_COMPOSITE_ADD && goes_on_from_host(def->clip, channel);
        stack->users++;
        aimed = true;
    }
    return aimed;
}

inb_status inb_motion_add(inb_world *world, const inb_motion_def *def, inb_motion *motion) {
    if (!world || !motion) return INB_ERROR_ARGUMENT;
    *motion = (inb_motion){0};
    inb_motion_def own;
    uint8_t conversions[INB_CHANNEL_COUNT] = {0};
    inb_status status = adopt(world, def, &own, conversions);
    if (status) return status;
    if (own.weight != 1 && !inb_layers_open(world)) return INB_ERROR_MEMORY;
    uint32_t first;
    status = inb_motion_allocate(world, &own, conversions, &first);
    if (status) return status;

    if (world->layers && aim(world, first, &own)) {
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

static void unlink_child(inb_world *world, uint32_t child) {
    inb_node *nodes = world->nodes;
    const inb_node *node = &nodes[child];
    inb_node *parent = &nodes[world->layers[child].parent];
    *(node->previous == INB_NONE ? &parent->first_child : &nodes[node->previous].next) = node->next;
    *(node->next == INB_NONE ? &parent->last_child : &nodes[node->next].previous) = node->previous;
}

static void destroy(inb_world *world, uint32_t first) {
    if (inb_holds_children(world, first)) {
        for (uint32_t child; (child = world->nodes[first].last_child) != INB_NONE;) {
            unlink_child(world, child);
            destroy(world, child);
        }
    }
    INB_EACH_AIMED (slot, world, first) {
        if (world->nodes && world->nodes[slot].script) inb_script_remove(world, slot);
        inb_stack_release(world, world->layers[slot].target);
    }
    inb_motion_free(world, first);
}

/* Of a motion that has played for a while, each of these has left the cache. */
INB_FETCHER fetch_slot(const inb_world *world, uint32_t slot) {
    const inb_record *record = &world->records[slot];
    inb_fetch_head(record->clip);
    if (!record->aimed) return;
    inb_fetch_all(&world->layers[slot], sizeof *world->layers);
    inb_fetch(inb_four(world->values, slot));
    inb_fetch(&world->agenda_places[slot]);
    inb_fetch(&world->routes[slot]);
    inb_fetch_all(inb_stack_under(world, slot), sizeof(inb_stack));
    inb_fetch_all(record->clip->details, sizeof(inb_details));
}

inb_status inb_motion_remove(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    const uint32_t first = motion.index;
    fetch_slot(world, first);
    if (inb_parent_of(world, first) != INB_NONE) {
        inb_motion_stop(world, motion);
        unlink_child(world, first);
    } else if (world->layers) {
        inb_motion_halt(world, first, false);
    }
    if (world->nodes) world->nodes[first].dead = true;
    destroy(world, first);
    return INB_OK;
}

/* What a fraction is of: from `*start`, for the time that is returned. */
static int64_t fraction_range(const inb_world *world, uint32_t first, int64_t *start) {
    const inb_clip *clip = world->records[first].clip;
    *start = 0;
    if (inb_clip_end(clip) != INB_NEVER) return inb_clip_end(clip);
    if (clip->duration > INB_MAX_NS) {
        return inb_holds_children(world, first) ? clip->details->delay + world->nodes[first].extent
                                                : 0;
    }
    int64_t cycle = inb_place_at(clip, inb_run_time(world, first)).cycle;
    *start = clip->details->delay + cycle * (clip->duration + clip->details->gap);
    return clip->duration;
}

int64_t inb_time_at_fraction(const inb_world *world, uint32_t first, double fraction) {
    int64_t start;
    int64_t length = fraction_range(world, first, &start);
    int64_t into = fraction <= 0   ? 0
                   : fraction >= 1 ? length
                                   : (int64_t)(fraction * (double)length + 0.5);
    /* The end of a loop's cycle would be the start of the next. */
    if (into > 0 && into == length && world->records[first].clip->repeat == INB_FOREVER) into--;
    return start + into;
}

inb_status inb_motion_seek_fraction(inb_world *world, inb_motion motion, double fraction) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    if (fraction != fraction || inb_parent_of(world, motion.index) != INB_NONE)
        return INB_ERROR_VALUE;
    inb_start_at(world, motion.index, inb_time_at_fraction(world, motion.index, fraction));
    return INB_OK;
}

inb_motion_info inb_motion_describe(const inb_world *world, inb_motion motion) {
    const inb_record *record = inb_record_of(world, motion);
    if (!record) return (inb_motion_info){0};
    int64_t time = inb_run_time(world, motion.index);
    int64_t end = inb_clip_end(record->clip);
    int64_t start;
    int64_t length = fraction_range(world, motion.index, &start);
    double fraction = length > 0 ? (double)(time - start) / (double)length : end == 0;
    inb_motion_info info = {
        .state = record->state,
        .time = inb_milliseconds(time),
        .speed = inb_slot_speed(world, motion.index),
        .progress = inb_progress_at(record->clip, time),
        .paused = record->paused,
        .weight = world->layers ? (float)inb_layer_weight(world, motion.index, 0) : 1,
        .duration = end == INB_NEVER ? __builtin_inf() : inb_milliseconds(end),
        .fraction = fraction < 0   ? 0
                    : fraction > 1 ? 1
                                   : fraction,
    };
    INB_EACH_SLOT (slot, world, motion.index) {
        info.touched |= (uint32_t)world->records[slot].touched << world->records[slot].channel;
    }
    return info;
}
