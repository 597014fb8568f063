/*
 * Steps that cover many laps of a chain that forms a cycle. As on a timeline, the first laps are
 * played singly and the rest are folded: one lap's events count for the skipped laps too, and the
 * cycle then waits until a few laps are left. Root motion goes on by the travel of the last lap.
 */
#include "rig/rig.h"

/* The laps that a step plays singly. */
#define SINGLE_LAPS 1000

/* After this many laps, no fade shows that a cycle has waited. */
#define LAPS_AFTER_SKIP 3

int64_t inb_chain_skip_laps(inb_clip_instance *instance, int64_t lap, int64_t until) {
    const int64_t laps = (until - instance->followed_when) / lap - LAPS_AFTER_SKIP;
    if (laps <= 1) return 0;
    instance->followed_when += laps * lap - INB_SHORTEST_RUN;
    return laps - 1;
}

/* Sets `in_cycle` on the clips of the instance's cycle. Returns false if that cycle is broken. */
static bool mark_cycle(inb_clip_instance *instance) {
    for (inb_clip_instance *each = instance->rig->first; each; each = each->next) {
        each->in_cycle = false;
    }
    inb_clip_instance *link = instance;
    for (; link && !link->in_cycle; link = inb_chain_next(link)) link->in_cycle = true;
    return link == instance;
}

static bool has_moving_speed(const inb_world *world, inb_motion motion) {
    for (uint32_t i = 0; motion.generation && i < world->drivers.count; i++) {
        const inb_speed_driver *driver = &world->drivers.items[i];
        if (driver->motion.index == motion.index && inb_target_has_motions(world, driver->target))
            return true;
    }
    return false;
}

/* Whether a clip outside the cycle may replace a clip of the cycle, or change its travel. */
static bool may_disturb(const inb_clip_instance *other, const inb_clip_instance *member) {
    const inb_world *world = other->rig->world;
    const uint32_t root = inb_root_of(world, other->motion.index);
    const inb_clock *clock = inb_clock_at(world, root);
    const bool has_moment =
        clock->agenda_place && world->agenda.moments[clock->agenda_place - 1].when != INB_NEVER;
    const bool may_change = has_moment || inb_chain_awaits(other);
    if (other->rig->root) return may_change || (other->shown && other->def.root_motion);
    return may_change && other->def.layer == member->def.layer;
}

/* Whether each lap up to the end of the step is going to be like the last. */
static bool laps_are_alike(inb_clip_instance *instance) {
    const inb_rig *rig = instance->rig;
    const inb_world *world = rig->world;
    const inb_root_motion *root = rig->root;
    if (rig->underlays || has_moving_speed(world, rig->pacer) || !mark_cycle(instance))
        return false;
    if (root && (inb_target_has_motions(world, root->position) ||
                 inb_target_has_motions(world, root->rotation) ||
                 inb_target_has_motions(world, root->scale))) {
        return false;
    }
    for (const inb_clip_instance *each = rig->first; each; each = each->next) {
        if (!inb_record_of(world, each->motion)) continue;
        const inb_target fader = inb_clock_at(world, each->motion.index)->weight_driver;
        if (root && inb_target_has_motions(world, fader)) return false;
        if (!each->in_cycle) {
            if (may_disturb(each, instance)) return false;
        } else if (each->def.layer != instance->def.layer ||
                   has_moving_speed(world, each->motion)) {
            return false;
        }
    }
    return true;
}

/* The rig's travel up to now, which the caller may change. */
static inb_vector *present_travel(inb_rig *rig) {
    inb_rig_will_change(rig);
    return &rig->root->travel;
}

/* One travel and then another, which is turned as far as the first has turned. */
static inb_vector joined(const inb_vector *axis, const inb_vector *first, const inb_vector *then) {
    const inb_vector turn = inb_turn_about(axis, first->v[3]);
    inb_vector turned = inb_root_rotate(&turn, then);
    turned.v[3] = then->v[3];
    return inb_add_scaled(first, &turned, 1);
}

/* The travel and turn of `count` more laps, each of which starts from the heading of the last. */
static inb_vector repeat_lap(const inb_rig *rig, inb_vector lap, int64_t count) {
    const inb_root_motion *root = rig->root;
    inb_vector axis = root->turn_axis;
    if (inb_stack_of(rig->world, root->rotation)) {
        const inb_vector heading = inb_unit_quaternion(root->held_heading.rotation);
        axis = inb_root_rotate(&heading, &axis);
    }
    /* `sum` starts with the lap that has been played, and `lap` doubles in each round. */
    const inb_vector played = lap;
    inb_vector sum = lap;
    for (; count; count >>= 1) {
        if (count & 1) sum = joined(&axis, &sum, &lap);
        lap = joined(&axis, &lap, &lap);
    }
    return inb_add_scaled(&sum, &played, -1);
}

static void fold(inb_clip_instance *instance, int64_t lap) {
    inb_rig *rig = instance->rig;
    const int64_t skipped = inb_chain_skip_laps(instance, lap, rig->world->time.until);
    if (skipped == 0) return;
    for (inb_clip_instance *each = rig->first; each; each = each->next) {
        if (!each->in_cycle) continue;
        each->laps_to_count = (double)skipped;
        /* The other clips of the cycle must not fold it again. */
        if (each != instance) each->laps_in_step = 2 * SINGLE_LAPS;
    }
    if (!rig->root) return;
    const inb_vector *travel = present_travel(rig);
    /* The lap after the wait has a fade from a clip that stands still, so it is replaced too. */
    const inb_vector stride = inb_add_scaled(travel, &instance->lap_travel, -1);
    const inb_vector rest = repeat_lap(rig, stride, skipped + 2);
    instance->lap_travel = inb_add_scaled(travel, &rest, 1);
    instance->has_folded_travel = true;
}

void inb_laps_count(inb_clip_instance *instance, int64_t last_begun) {
    inb_rig *rig = instance->rig;
    const inb_world *world = rig->world;
    const bool is_later_lap = world->time.stepping && last_begun > world->time.previous;
    instance->laps_in_step = is_later_lap ? instance->laps_in_step + 1 : 0;
    const uint64_t laps = instance->laps_in_step;
    if (laps == SINGLE_LAPS - 1 && rig->root) instance->lap_travel = *present_travel(rig);
    if (laps == SINGLE_LAPS && laps_are_alike(instance))
        fold(instance, world->time.now - last_begun);
    if (laps == SINGLE_LAPS + 2 && instance->has_folded_travel)
        *present_travel(rig) = instance->lap_travel;
    if (laps == 0 || laps == SINGLE_LAPS + 2) instance->has_folded_travel = false;
    world->clocks.steerings[instance->motion.index].skipped_laps = instance->laps_to_count;
    instance->laps_to_count = 0;
}
