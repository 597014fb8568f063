/*
 * Which of a rig's instances show. That follows from the state of each instance's clock, so a
 * command, a group and a timeline all bring a clip in by the same rules, at the exact instant.
 */
#include "rig/rig.h"

/* Takes an instance out of one of the rig's singly linked lists. */
#define UNLINK(head, instance, next)                                                               \
    do {                                                                                           \
        inb_clip_instance **link = &(head);                                                        \
        while (*link != (instance)) link = &(*link)->next;                                         \
        *link = (instance)->next;                                                                  \
    } while (0)

size_t inb_instance_size(const inb_rig *rig, const inb_play_def *def) {
    return sizeof(inb_clip_instance) + def->clip_count * sizeof(inb_weighted_clip) +
           def->marker_count * sizeof(inb_marker) +
           (def->mask ? rig->skeleton->layout.node_count * sizeof *def->mask : 0);
}

void inb_instance_find_arrays(inb_clip_instance *instance) {
    inb_play_def *def = &instance->def;
    instance->clips = (inb_weighted_clip *)(instance + 1);
    instance->markers = (inb_marker *)(instance->clips + def->clip_count);
    if (def->mask) def->mask = (const float *)(instance->markers + def->marker_count);
}

void inb_instance_link(inb_rig *rig, inb_clip_instance *instance) {
    inb_instance_find_arrays(instance);
    instance->rig = rig;
    instance->previous = rig->last;
    instance->next = NULL;
    *(rig->last ? &rig->last->next : &rig->first) = instance;
    rig->last = instance;
    rig->knows_awaited = false;
    instance->watch.will_change = inb_instance_will_change;
    instance->watch.owner = &rig->observer;
    inb_clock_watch_add(rig->world, instance->motion, &instance->watch);
}

void inb_instance_will_change(inb_clock_watch *watch) {
    inb_clip_instance *instance = (inb_clip_instance *)watch;
    inb_rig *rig = instance->rig;
    if (instance->changed || !inb_record_of(rig->world, instance->motion)) return;
    /* A host may remove a clip that has left at any frame, which must not move the anchor. */
    if (instance->shown) inb_rig_will_change(rig);
    inb_observer_note_change(rig->world, &rig->observer);
    instance->elapsed_before = inb_instance_elapsed(instance, rig->world->time.now);
    instance->changed = true;
    instance->next_changed = NULL;
    *(rig->changed ? &rig->last_changed->next_changed : &rig->changed) = instance;
    rig->last_changed = instance;
}

static inb_stacking stacking_of(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    uint32_t first = instance->motion.index;
    inb_stacking stacking = {.layer = 2 * (int64_t)instance->def.layer + instance->def.additive,
                             .order = (int64_t)inb_clock_at(world, first)->order};
    double start = 0;
    for (; inb_parent_of(world, first) != INB_NONE; first = inb_parent_of(world, first)) {
        const inb_placement *placement = inb_placement_at(world, first);
        if (start > 0) start /= inb_abs(placement->speed);
        start += (double)placement->at;
    }
    stacking.start = (int64_t)inb_clamp(start, 0, (double)INB_MAX_NS);
    stacking.command = (int64_t)inb_clock_at(world, first)->order;
    return stacking;
}

static void hide(inb_clip_instance *instance) {
    inb_rig *rig = instance->rig;
    if (!instance->shown) return;
    inb_clip_instance **place = rig->shown + inb_shown_index(rig, &instance->stacking);
    while (*place != instance) place++;
    const size_t above = (size_t)(rig->shown + --rig->shown_count - place);
    memmove((void *)place, (void *)(place + 1), above * sizeof(inb_clip_instance *));
    rig->root_motion_count -= instance->def.root_motion;
    /* The same inputs give another pose once their travel is no longer taken out, or the reverse.
     */
    if (instance->def.root_motion) inb_rig_outdate(rig);
    rig->cue_count -= instance->def.cue != INB_AUTO;
    instance->shown = false;
}

static void show(inb_clip_instance *instance) {
    inb_rig *rig = instance->rig;
    const inb_stacking stacking = stacking_of(instance);
    if (instance->shown && memcmp(&stacking, &instance->stacking, sizeof stacking) == 0) return;
    inb_rig_will_change(rig);
    hide(instance);
    instance->stacking = stacking;
    inb_clip_instance **place = rig->shown + inb_shown_index(rig, &stacking);
    const size_t above = (size_t)(rig->shown + rig->shown_count++ - place);
    memmove((void *)(place + 1), (void *)place, above * sizeof(inb_clip_instance *));
    *place = instance;
    rig->root_motion_count += instance->def.root_motion;
    if (instance->def.root_motion) inb_rig_outdate(rig);
    rig->cue_count += instance->def.cue != INB_AUTO;
    instance->shown = true;
}

static void set_followed(inb_clip_instance *instance, bool followed) {
    inb_rig *rig = instance->rig;
    if (followed == instance->followed) return;
    instance->followed = followed;
    if (followed) {
        instance->next_followed = rig->followed;
        rig->followed = instance;
    } else {
        UNLINK(rig->followed, instance, next_followed);
    }
}

void inb_rig_hide_covered(inb_rig *rig) {
    inb_rig_weigh(rig);
    for (const inb_clip_instance *each = rig->visible; each; each = each->next_visible) {
        if (each->def.cue == INB_AUTO || !inb_instance_rests(each)) continue;
        /* A seek can uncover a timeline's own clips, so only earlier timelines lose theirs. */
        const inb_stacking own = {.layer = each->stacking.layer, .command = each->stacking.command};
        for (uint32_t i = inb_shown_index(rig, &own); i-- > 0;) {
            inb_clip_instance *beneath = rig->shown[i];
            if (beneath->stacking.layer != own.layer) break;
            if (beneath->def.cue == INB_AUTO || !inb_instance_rests(beneath)) continue;
            if (!inb_instance_is_covered(beneath, true)) continue;
            /* The clock starts again when its timeline next sets it. */
            inb_clock_at(rig->world, beneath->motion.index)->started = false;
            hide(beneath);
            set_followed(beneath, false);
        }
    }
}

void inb_instance_free(inb_clip_instance *instance) {
    inb_rig *rig = instance->rig;
    hide(instance);
    set_followed(instance, false);
    if (instance->left) UNLINK(rig->left, instance, next_left);
    *(instance->previous ? &instance->previous->next : &rig->first) = instance->next;
    *(instance->next ? &instance->next->previous : &rig->last) = instance->previous;
    rig->clip_count -= instance->def.clip_count;
    if (instance->leads || instance->is_awaited) rig->knows_awaited = false;
    inb_clock_watch_remove(rig->world, instance->motion.index, &instance->watch);
    inb_free(rig->skeleton->layout.allocator, instance);
}

void inb_instance_stop(inb_clip_instance *instance, int64_t length) {
    inb_world *world = instance->rig->world;
    if (!inb_record_of(world, instance->motion)) return;
    /* A covered clip would show through while the clip above it fades out. */
    if (length > 0 && instance->shown && inb_instance_is_covered(instance, false)) length = 0;
    if (instance->ran_out) instance->gone = false;
    instance->ran_out = false;
    inb_fade_out_and_stop(world, instance->motion.index, length);
    /* The host hears of it even if the clip had ended, and was only holding its last pose. */
    inb_report_replaced(world, instance->motion.index);
}

/* Whether an instance that was partway through a fade has just begun to fade out again. */
static bool is_interrupted(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    const inb_fade *fade = &world->clocks.fades[instance->motion.index];
    return inb_record_of(world, instance->motion) && fade->out && fade->ramping &&
           fade->start == world->time.now && fade->from < 1;
}

/* A guess at how far the pose would jump, for each unit of weight that `from` gave to `to`. */
static double difference(const inb_clip_instance *from, const inb_clip_instance *to) {
    if (from->clips->tracks != to->clips->tracks) return 2;
    const int64_t now = from->rig->world->time.now;
    return inb_abs(inb_instance_position(from, now).fraction -
                   inb_instance_position(to, now).fraction);
}

/* If too many clips are fading out, merges the two for which that shows least. */
static void limit_outgoing(const inb_clip_instance *entering) {
    const inb_rig *rig = entering->rig;
    const inb_clip_instance *outgoing[INB_MAX_FADING_CLIPS + 1];
    uint32_t count = 0;
    for (uint32_t i = rig->shown_count; i-- > 0 && count < INB_COUNT_OF(outgoing);) {
        const inb_clip_instance *other = rig->shown[i];
        if (other->stacking.layer == entering->stacking.layer && is_interrupted(other))
            outgoing[count++] = other;
    }
    if (count <= INB_MAX_FADING_CLIPS) return;

    inb_fade *fades = rig->world->clocks.fades;
    uint32_t surplus = 0;
    uint32_t heir = 0;
    double least_jump = DBL_MAX;
    for (uint32_t from = 0; from < count; from++) {
        for (uint32_t to = 0; to < count; to++) {
            const double level = fades[outgoing[from]->motion.index].from;
            const double jump = level * difference(outgoing[from], outgoing[to]);
            if (from == to || jump >= least_jump) continue;
            least_jump = jump;
            surplus = outgoing[from]->motion.index;
            heir = outgoing[to]->motion.index;
        }
    }
    fades[heir].from += fades[surplus].from;
    inb_fade_out_and_stop(rig->world, surplus, 0);
}

/* Fades out the clips whose place an instance takes. The members of one group play together. */
static void replace_others(const inb_clip_instance *entering) {
    const inb_play_def *def = &entering->def;
    const inb_world *world = entering->rig->world;
    const bool replaces = def->cue == INB_AUTO && !def->beside;
    if (!replaces && !entering->has_followed) return;
    const int64_t fade = world->clocks.fades[entering->motion.index].fade_in;
    const uint32_t own_root = inb_root_of(world, entering->motion.index);
    bool is_earlier = true;
    for (inb_clip_instance *other = entering->rig->first; other; other = other->next) {
        is_earlier &= other != entering;
        if (!inb_record_of(world, other->motion)) continue;
        const uint32_t first = other->motion.index;
        const uint32_t root = inb_root_of(world, first);
        /* A playing timeline also loses the clips that it has yet to reach. */
        const bool in_play = inb_clock_at(world, first)->started ||
                             (inb_is_on_timeline(world, first) && !inb_instance_rests(other));
        /* A one-shot covers the clips that lie beneath it, and those play on. */
        const bool is_spared =
            inb_is_one_shot(entering) && !inb_is_one_shot(other) &&
            inb_clock_at(world, root)->order < inb_clock_at(world, own_root)->order;
        const bool same_layer =
            other->def.layer == def->layer && other->def.additive == def->additive && !is_spared;
        const bool same_owner = def->owner && other->def.owner == def->owner && is_earlier;
        const bool is_replaced = replaces && root != own_root &&
                                 ((in_play && same_layer) || same_owner) &&
                                 (!other->gone || other->ran_out);
        /* A clip that a chain has gone on from ends its run as it fades out. */
        const bool ends_run = other->handed_over && (other->ran_out || !other->leaving) &&
                              entering->has_followed && other->shown;
        if (ends_run && (is_replaced || other->then.index == entering->motion.index)) {
            inb_chain_give_way(other, fade);
        } else if (is_replaced) {
            inb_instance_stop(other, fade);
        }
    }
    limit_outgoing(entering);
}

/* Starts the fade that an instance's clock calls for, after its run has ended or has resumed. */
static void apply_fill(inb_clip_instance *instance) {
    inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    const inb_clock *clock = inb_clock_at(world, first);
    const inb_fade *fade = &world->clocks.fades[first];
    const bool on_timeline = inb_is_on_timeline(world, first);
    const uint32_t runner = on_timeline ? inb_root_of(world, first) : first;
    const bool runs = world->slots.records[runner].state == INB_STATE_RUNNING;
    if (clock->stopping || instance->handed_over ||
        (on_timeline ? inb_placement_at(world, first)->dead : !clock->started))
        return;
    if (runs && fade->out) {
        inb_fade_start(world, first, false, on_timeline ? 0 : fade->fade_in);
        inb_schedule(world, first);
    } else if (!runs && !fade->out && !on_timeline && inb_fill_restores(instance->def.fill)) {
        inb_fade_start(world, first, true, inb_nanoseconds(instance->def.fade));
        inb_schedule(world, first);
        instance->ran_out = true;
    }
}

static bool should_show(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    const inb_clock *clock = inb_clock_at(world, first);
    if (inb_is_on_timeline(world, first) && inb_fill_restores(instance->def.fill) &&
        world->slots.records[first].state != INB_STATE_RUNNING) {
        return false;
    }
    /* A clip that is restarted keeps its weight through its delay. */
    return clock->started || (instance->shown && !inb_is_on_timeline(world, first));
}

static void retire(inb_clip_instance *instance, bool removed) {
    inb_rig *rig = instance->rig;
    /* A clip that has only run out can be restarted, so it is not freed. */
    const bool is_news = !instance->gone && (!instance->ran_out || instance->def.stays_attached);
    hide(instance);
    set_followed(instance, false);
    instance->gone = instance->leaving = true;
    if (instance->left || !(is_news || removed)) return;
    instance->left = true;
    instance->left_when = rig->world->time.now;
    instance->next_left = rig->left;
    rig->left = instance;
}

static void settle_instance(inb_clip_instance *instance) {
    inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    const inb_record *record = inb_record_of(world, instance->motion);
    const int64_t elapsed = record ? inb_instance_elapsed(instance, world->time.now) : 0;
    const bool jumped =
        !inb_within((double)(elapsed - instance->elapsed_before), INB_TIME_TOLERANCE);
    if (record) {
        instance->handed_over &=
            !jumped && instance->handed_order == inb_clock_at(world, first)->order;
    }
    inb_speed_apply(instance);
    if (record) apply_fill(instance);
    const inb_fade *fade = &world->clocks.fades[first];
    if (!record || (fade->out && !fade->ramping)) {
        retire(instance, !record);
        return;
    }
    const bool was_playing = instance->shown && !instance->leaving;
    instance->gone = false;
    instance->leaving = fade->out;
    instance->ran_out &= fade->out;
    (should_show(instance) ? show : hide)(instance);
    const bool passes_markers = instance->def.marker_count && inb_record_ticks(record);
    set_followed(instance, instance->shown && (passes_markers || inb_is_blend(instance)));
    if (!instance->shown) return;

    const bool enters = !was_playing && !instance->leaving;
    if (enters || jumped) {
        if (inb_is_blend(instance)) inb_blend_restart(instance);
        inb_markers_reset(instance);
    }
    instance->markers_when = world->time.now;
    instance->markers_elapsed = elapsed;
    instance->multiplicity = inb_clock_multiplicity(world, first);
    if (enters) inb_underlays_give_way(instance);
    if (enters) replace_others(instance);
}

void inb_rig_settle(inb_rig *rig) {
    inb_speed_read(rig);
    /* Settling one instance may change the clocks of others, which then join the list. */
    while (rig->changed) {
        inb_clip_instance *instance = rig->changed;
        settle_instance(instance);
        rig->changed = instance->next_changed;
        instance->changed = false;
        if (instance->then.generation) inb_chain_settle(instance);
    }
    if (rig->must_hold) inb_rig_hold(rig);
}
