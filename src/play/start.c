/* Beginning a run: what it starts from, and its place among the layers. */
#include "play/play.h"

inb_status inb_tell_targets(inb_world *world, uint32_t first, const inb_pose *pose) {
    INB_EACH_AIMED (slot, world, first) {
        if (!pose) break;
        inb_target target = inb_world_target(world, world->layers[slot].target);
        const inb_stack *stack = inb_stack_of(world, target);
        inb_type type = inb_slot_type(world, slot);
        /* A lone number says nothing of the target's other components. */
        if (!stack || (type == INB_TYPE_NUMBER && stack->type != type)) continue;
        inb_status status =
            inb_target_set(world, target, inb_is_rotation(stack->type) ? type : stack->type,
                           pose->channel[world->records[slot].channel]);
        if (status) return status;
    }
    return INB_OK;
}

/* Whether an alternating clip's next run goes the other way than its last one did. */
static bool turns_round(const inb_world *world, uint32_t first) {
    const inb_record *record = &world->records[first];
    inb_place left = inb_place_at(record->clip, inb_run_time(world, first));
    return record->begun && left.phase != INB_PHASE_DELAY && !(left.cycle & 1);
}

/* Reads a layer's start into `start`, and returns whether its last start counts instead. */
static bool read_layer(inb_world *world, uint32_t slot, bool afresh, float *start,
                       float *velocity) {
    inb_layer *layer = &world->layers[slot];
    const inb_clip *clip = world->records[slot].clip;
    bool alternates = clip->details->direction >= INB_DIRECTION_ALTERNATE;
    bool adds = layer->composite == INB_COMPOSITE_ADD;
    bool replaces = layer->composite == INB_COMPOSITE_REPLACE;
    bool counts_on = clip->details->relative && !afresh; /* each begin of += goes further */
    inb_layer_read_start(world, slot, inb_present_start, start, velocity);
    bool keeps =
        adds ? world->records[slot].touched
             : (!(replaces || counts_on) || alternates || clip->flags & INB_CLIP_HAS_FROM) &&
                   inb_slot_left(world, slot, start);

    /* A begin adds once more to what the last run added. A restart or a way back undoes that. */
    inb_layer_leave(world, slot, false);
    if (adds && (afresh || alternates)) inb_layer_unfold(world, slot);
    layer->folded = false;
    layer->driven = layer->components;
    bool later = inb_slot_onset(world, slot) > 0 ||
                 (world->layers[layer->first].parent != INB_NONE && !inb_fills_backwards(clip) &&
                  world->nodes[layer->first].at > 0);
    layer->reads = later && !keeps && !adds && (replaces || layer->late_start);
    return keeps;
}

/* Each member reads its start while it still moves, as it would alone, so a spring keeps its speed.
 */
static void prepare_group(inb_world *world, uint32_t group, bool afresh) {
    INB_EACH_CHILD (child, world, group) {
        inb_start_prepare(world, child, NULL, afresh);
        inb_run_stop(world, child, false);
    }
    inb_timeline_leave(world, group, false);
    inb_timeline_set_duration(world, group, world->nodes[group].extent = 0);
    INB_EACH_CHILD (child, world, group) inb_child_measure(world, child);
}

void inb_start_prepare(inb_world *world, uint32_t first, const inb_pose *present, bool afresh) {
    if (inb_is_group(world, first)) {
        prepare_group(world, first, afresh);
        return;
    }
    if (inb_holds_children(world, first)) {
        inb_timeline_leave(world, first, false);
        return;
    }
    const inb_record last = world->records[first];
    const bool flipped = !afresh && last.flipped != turns_round(world, first);
    const bool was_cut_short = !afresh && last.state != INB_STATE_FINISHED &&
                               last.clip->details->direction >= INB_DIRECTION_ALTERNATE;
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->records[slot];
        float start[4] = {0};
        float velocity[4] = {0};
        if (present) memcpy(start, present->channel[record->channel], sizeof start);
        bool keeps = record->aimed ? read_layer(world, slot, afresh, start, velocity)
                                   : !present || inb_slot_left(world, slot, start);
        record->resumes = keeps && was_cut_short && record->touched;
        if (record->resumes) {
            memcpy(inb_four(world->firsts, slot), inb_four(world->values, slot), sizeof start);
        }
        record->flipped = flipped;
        record->touched = false;
        inb_slot_forget_seed(world, slot);
        if (world->initials) {
            inb_slot_set_start(world, slot, keeps ? inb_four(world->initials, slot) : start,
                               velocity);
        }
    }
}

static void revive_layer(inb_world *world, uint32_t slot) {
    world->layers[slot].driven = world->layers[slot].components;
}

static void revive_children(inb_world *world, uint32_t timeline) {
    INB_EACH_CHILD (child, world, timeline) {
        inb_node *node = &world->nodes[child];
        world->nodes[timeline].alive += node->dead;
        node->dead = false;
        if (inb_holds_children(world, child)) revive_children(world, child);
    }
}

/* Puts it above all that was commanded before. With `revives`, what it has lost is given back. */
static void command(inb_world *world, uint32_t first, bool revives) {
    if (!world->layers) return;
    inb_order_next(world, first);
    world->layers[first].replaced = false;
    if (inb_holds_children(world, first)) {
        if (revives) revive_children(world, first);
    } else {
        INB_EACH_AIMED (slot, world, first) inb_layer_unfold(world, slot);
    }
    if (revives) inb_visit_layers(world, first, revive_layer);
}

static void run_from(inb_world *world, uint32_t first, int64_t time) {
    inb_run_set(world, first, INB_STATE_RUNNING, time);
    if (!world->layers) return;
    if (inb_holds_children(world, first)) {
        inb_timeline_drive(world, first, INB_JUMP);
        return;
    }
    inb_layers_enter(world, first, false);
    inb_schedule(world, first);
}

void inb_start_at(inb_world *world, uint32_t first, int64_t time) {
    inb_state state = world->records[first].state;
    bool dormant = inb_holds_children(world, first) && world->nodes[first].dormant;
    if (state != INB_STATE_RUNNING || dormant) command(world, first, state == INB_STATE_IDLE);
    if (dormant) world->nodes[first].dormant = false;
    inb_layers_read_starts(world, first, time);
    run_from(world, first, time);
}

void inb_start_run(inb_world *world, uint32_t first, int64_t time) {
    double speed = inb_slot_speed(world, first);
    bool from_end = time == 0 && speed < 0;
    command(world, first, true);
    inb_layers_read_starts(world, first, from_end ? INB_MAX_NS : time);
    run_from(world, first, from_end ? inb_run_origin(world->records[first].clip, speed) : time);
}
