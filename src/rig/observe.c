/*
 * Follows a rig's clocks through a step. A clock says when it is about to change. Weights, blend
 * values and the carrier's heading do not, so the rig reads them at each tick of the grid, and
 * before and after each step. A digest of those numbers tells whether any of them has changed.
 */
#include "rig/rig.h"

/* Even a widened grid has this many ticks between two moments, so that it cannot miss a fade. */
#define FEWEST_TICKS 32

static uint64_t digest_number(uint64_t digest, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    digest = (digest ^ bits) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

/* Reads the present weights, values and heading, and returns their digest. */
static uint64_t read_weights(inb_rig *rig) {
    uint64_t digest = 1;
    for (const inb_clip_instance *each = rig->followed; each; each = each->next_followed) {
        const inb_vector value = inb_instance_value(each);
        digest = digest_number(digest_number(digest, value.v[0]), value.v[1]);
    }
    if (!rig->root_motion_count) return digest;
    inb_rig_weigh(rig);
    inb_root_find_shares(rig);
    inb_root_read_heading(rig);
    for (const inb_clip_instance *each = rig->visible; each; each = each->next_visible) {
        for (uint32_t i = 0; i < each->def.clip_count; i++) {
            const double *shares = each->clips[i].root_shares;
            digest = digest_number(digest_number(digest, shares[0]), shares[1]);
        }
    }
    for (int i = 0; i < 4; i++) {
        digest = digest_number(digest, rig->root->heading.rotation[i]);
        digest = digest_number(digest, rig->root->heading.scale[i]);
    }
    return digest;
}

/* After read_weights: whether any number that it read can change before the next moment. */
static bool weights_are_moving(const inb_rig *rig) {
    for (const inb_clip_instance *each = rig->followed; each; each = each->next_followed) {
        if (inb_target_is_moving(rig->world, each->def.driver)) return true;
    }
    if (!rig->root_motion_count) return false;
    if (rig->root->turning) return true;
    for (const inb_clip_instance *each = rig->visible; each; each = each->next_visible) {
        if (inb_weight_is_moving(each)) return true;
    }
    return inb_target_is_moving(rig->world, rig->root->rotation) ||
           inb_target_is_moving(rig->world, rig->root->scale);
}

static void advance_markers(const inb_rig *rig, int64_t reach) {
    for (inb_clip_instance *each = rig->followed; each; each = each->next_followed) {
        if (inb_record_of(rig->world, each->motion)) inb_markers_advance(each, reach);
    }
}

static void move_anchor(inb_rig *rig, int64_t when) {
    if (rig->root) rig->root->travel = inb_root_travel_at(rig, when);
    rig->anchor = when;
}

/* Holds what read_weights has just read, from the anchor on. */
static void hold_weights(inb_rig *rig, uint64_t digest) {
    for (inb_clip_instance *each = rig->followed; each; each = each->next_followed) {
        if (inb_is_blend(each) && inb_record_of(rig->world, each->motion))
            inb_blend_hold_pace(each, rig->anchor);
    }
    rig->held = NULL;
    if (rig->root) rig->root->turning = false;
    if (rig->root_motion_count) inb_root_hold(rig);
    rig->held_digest = digest;
}

void inb_rig_will_change(inb_rig *rig) {
    if (rig->must_hold) return;
    rig->must_hold = true;
    advance_markers(rig, INB_TIME_TOLERANCE);
    move_anchor(rig, rig->world->time.now);
    inb_observer_note_change(rig->world, &rig->observer);
}

bool inb_target_has_motions(const inb_world *world, inb_target target) {
    const inb_stack *stack = inb_stack_of(world, target);
    return stack && stack->users > 1;
}

/* A motion on what root motion moves may read it, or set it, at any of the world's moments. */
static bool carrier_has_motions(const inb_rig *rig) {
    const inb_root_motion *root = rig->root;
    return root && (inb_target_has_motions(rig->world, root->position) ||
                    (root->turning && inb_target_has_motions(rig->world, root->rotation)));
}

static void schedule(inb_rig *rig) {
    const int64_t now = rig->world->time.now;
    const bool at_once = carrier_has_motions(rig) && now < rig->tick;
    inb_observer_schedule(rig->world, &rig->observer, at_once ? now : rig->tick);
}

void inb_rig_hold(inb_rig *rig) {
    const int64_t now = rig->world->time.now;
    rig->must_hold = false;
    inb_root_move_carrier(rig, now);
    rig->last_digest = read_weights(rig);
    rig->last_when = now;
    hold_weights(rig, rig->last_digest);
    rig->tick = inb_fine_tick_after(now);
    rig->half_tick = (rig->tick - now) / 2;
    inb_observer_set(rig->world, &rig->observer,
                     rig->followed || rig->root_motion_count || rig->cue_count > 1);
    if (rig->observer.link) schedule(rig);
}

/* The next tick, while weights are moving. No moment comes until after `until`. */
static int64_t next_tick(inb_rig *rig, int64_t until) {
    const inb_world *world = rig->world;
    if (until != rig->quiet_until) rig->quiet_from = world->time.now;
    rig->quiet_until = until;
    const int64_t latest = world->time.now + (until - rig->quiet_from) / FEWEST_TICKS;
    const int64_t limit = inb_fine_tick_after(latest < until ? latest : until);
    const int64_t tick = inb_grid_next(world, 0, &rig->ticks_in_step);
    return tick < limit ? tick : limit;
}

/* What is read at a tick holds from half a tick earlier, which makes the sum a trapezoid rule. */
static void reach_tick(inb_rig *rig, int64_t until) {
    const int64_t now = rig->world->time.now;
    /* The heading depends on the turn up to this tick, so it cannot hold from any earlier. */
    const bool turning = rig->root && rig->root->turning;
    if (turning) {
        move_anchor(rig, now);
        inb_root_move_carrier(rig, now);
    }
    const uint64_t digest = read_weights(rig);
    if (digest != rig->held_digest) {
        advance_markers(rig, 0);
        if (!turning) move_anchor(rig, now - rig->half_tick);
        hold_weights(rig, digest);
    }
    const bool moving = weights_are_moving(rig);
    rig->tick = moving ? next_tick(rig, until) : inb_fine_tick_after(until);
    rig->half_tick = (moving ? rig->tick - now : INB_GRID_TICK) / 2;
}

static void reach_due_time(inb_rig *rig, int64_t until) {
    if (rig->world->time.now == rig->tick) reach_tick(rig, until);
    rig->observer.due = rig->tick;
    if (rig->tick <= until || !carrier_has_motions(rig)) return;
    /* The next moment, if this step has one, comes a nanosecond after `until`. */
    if (until < rig->world->time.until) inb_root_move_carrier(rig, until + 1);
    rig->observer.due = until + 1;
}

void inb_rig_follow_step(inb_rig *rig, inb_sight sight, int64_t until) {
    const int64_t now = rig->world->time.now;
    if (sight == INB_SIGHT_DUE) {
        reach_due_time(rig, until);
    } else if (sight == INB_SIGHT_END) {
        advance_markers(rig, 0);
        inb_root_move_carrier(rig, now);
        rig->last_digest = read_weights(rig);
        rig->last_when = now;
    } else {
        rig->ticks_in_step = 0;
        if (rig->root && rig->root->turning) inb_root_move_carrier(rig, now);
        /* What the host has changed since the last step counts from now, not from the next tick. */
        if (rig->last_when == now && read_weights(rig) != rig->last_digest) {
            move_anchor(rig, now);
            inb_rig_hold(rig);
        }
        schedule(rig);
    }
}
