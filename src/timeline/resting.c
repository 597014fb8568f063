/*
 * Adding to a timeline that has ended sets it running again, but only the new children come into
 * play. The old children rest: they cost nothing, and leave later motions on their targets alone.
 * Resting children lie at the front of their parent's list.
 *
 *     [ resting ............ | in play ]
 *
 * All the children wake when the timeline is sought, begun or reversed, or when a new child's value
 * depends on a resting child.
 */
#include "timeline/timeline.h"

/* Whether the timeline, played forwards, never comes back to a child that is over. */
static bool plays_once(const inb_world *world, uint32_t timeline) {
    const inb_placement *placement = inb_placement_at(world, timeline);
    if (world->clocks.timings[timeline].repeat != 0) return false;
    if (inb_parent_of(world, timeline) == INB_NONE) return inb_slot_speed(world, timeline) > 0;
    return placement->speed > 0 && placement->cutoff == INB_NEVER;
}

static void move_to_back(inb_world *world, uint32_t child) {
    inb_child_unlink(world, child);
    inb_child_append(world, inb_parent_of(world, child), child);
}

/* Every child of a timeline that has ended is over or replaced, but marks may still lie ahead. */
static void rest_children(inb_world *world, uint32_t timeline) {
    const bool finished = world->slots.records[timeline].state == INB_STATE_FINISHED;
    const int64_t offset = inb_run_time(world, timeline) - world->clocks.timings[timeline].delay;
    const uint32_t last = inb_placement_at(world, timeline)->last_child;
    for (uint32_t child = inb_first_in_play(world, timeline); child != INB_NONE;) {
        inb_placement *placement = inb_placement_at(world, child);
        const uint32_t next = child == last ? INB_NONE : placement->next;
        placement->resting = !inb_is_mark(world, child) || placement->at < offset + finished;
        if (!placement->resting) move_to_back(world, child);
        child = next;
    }
}

/* Brings a timeline and its ancestors back into play. False if that needs their children too. */
static bool bring_into_play(inb_world *world, uint32_t timeline) {
    const uint32_t parent = inb_parent_of(world, timeline);
    if (parent == INB_NONE) return true;
    if (!bring_into_play(world, parent)) return false;
    inb_placement *placement = inb_placement_at(world, timeline);
    if (!placement->resting) return true;
    if (!plays_once(world, timeline)) return false;
    placement->resting = false;
    move_to_back(world, timeline);
    rest_children(world, timeline);
    return true;
}

void inb_resting_prepare(inb_world *world, uint32_t timeline) {
    const uint32_t root = inb_root_of(world, timeline);
    inb_timeline_state *state = inb_timeline_at(world, root);
    const inb_state run = world->slots.records[root].state;
    const bool ended = run == INB_STATE_FINISHED ||
                       (run == INB_STATE_IDLE && inb_clock_at(world, root)->abandoned);
    if (ended && plays_once(world, root)) {
        rest_children(world, root);
        state->has_resting = true;
    }
    state->keeps_resting =
        state->has_resting && plays_once(world, root) && bring_into_play(world, timeline);
}

void inb_resting_sort(inb_world *world, uint32_t timeline) {
    const uint32_t last = inb_placement_at(world, timeline)->last_child;
    for (uint32_t child = inb_placement_at(world, timeline)->first_child; child != INB_NONE;) {
        const inb_placement *placement = inb_placement_at(world, child);
        const uint32_t next = child == last ? INB_NONE : placement->next;
        if (!placement->resting) move_to_back(world, child);
        child = next;
    }
}

bool inb_is_resting(const inb_world *world, uint32_t first) {
    for (; inb_parent_of(world, first) != INB_NONE; first = inb_parent_of(world, first)) {
        if (inb_placement_at(world, first)->resting) return true;
    }
    return false;
}

static void wake_children(inb_world *world, uint32_t timeline) {
    INB_EACH_CHILD (child, world, timeline) {
        inb_placement_at(world, child)->resting = false;
        if (inb_holds_children(world, child)) wake_children(world, child);
    }
}

void inb_resting_wake(inb_world *world, uint32_t root) {
    inb_children_leave(world, root, false);
    wake_children(world, root);
    inb_timeline_at(world, root)->has_resting = false;
}
