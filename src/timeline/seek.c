/*
 * Seeking a timeline that stands still, as a scroll bar does at every frame. Its children stay
 * paused, so most need only a new time and value. Finding a child's segment costs far more than
 * evaluating it, so each child keeps its last segment, and the kernels evaluate the segments.
 */
#include "clip/evaluate.h"
#include "timeline/timeline.h"

/* Segments are kept only for a timeline that has at least one child for this many slots. */
#define SLOTS_FOR_A_CHILD 8

typedef struct inb_kept_segment {
    int64_t first, last; /* the child's times for which `segment` is valid */
    int64_t origin;      /* the child's time at which the segment's `elapsed` is 0 */
    float end_value[4];
    bool has_end_value;
    inb_segment segment;
} inb_kept_segment;

/* Whether the child is keyframes or a spring, with one layer and no delay. */
static bool can_keep_segment(const inb_world *world, uint32_t child) {
    const inb_record *record = &world->slots.records[child];
    return record->has_target && inb_sibling(world, child) == child &&
           !inb_clip_is_tween(record->clip) && record->clip->details->delay <= 0;
}

/* Whether it is also paused, has no fade, and plays from its start at its parent's speed. */
static bool is_simple(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    return (placement->keeps_segment || can_keep_segment(world, child)) &&
           world->slots.records[child].paused && placement->side != INB_OUTSIDE &&
           !placement->changed && placement->speed == 1 && placement->origin == INB_NEVER &&
           !inb_clock_at(world, child)->has_fade && !inb_clock_at(world, child)->agenda_place;
}

/* Evaluates the kept segment without a kernel. `run` is needed only for an easing over the cycle.
 */
static void store_kept(inb_world *world, uint32_t child, const inb_channel_run *run) {
    float value[4];
    inb_evaluate(run, &inb_pool_of(world, child)->format.shape,
                 &world->timelines.segments[child].segment, value);
    inb_slot_store(world, child, value);
}

static __attribute__((noinline)) void keep_segment(inb_world *world, uint32_t child, int64_t time) {
    inb_kept_segment *kept = &world->timelines.segments[child];
    inb_channel_run path;
    const inb_channel_run run = inb_channel_run_of(world, child, &path);
    const inb_playhead playhead = inb_playhead_at(run.clip, time);
    inb_locate(&run, &playhead, &kept->segment);
    const inb_validity validity = kept->segment.validity;
    kept->first = validity.before < (uint64_t)time ? time - (int64_t)validity.before : 0;
    kept->last = validity.after < INB_MAX_NS ? time + (int64_t)validity.after : INB_MAX_NS;
    kept->origin = time - kept->segment.elapsed;
    /* An easing that spans the cycle reads the clip's keys, so its segment cannot be kept. */
    if (inb_pool_of(world, child)->format.shape.eases_cycle) kept->last = -1;
    store_kept(world, child, &run);
}

static void evaluate(inb_world *world, uint32_t child, int64_t time) {
    inb_kept_segment *kept = &world->timelines.segments[child];
    if (time < kept->first || time > kept->last) {
        keep_segment(world, child, time);
        return;
    }
    kept->segment.elapsed = time - kept->origin;
    if (!inb_queue_segment(world, child, &kept->segment)) store_kept(world, child, NULL);
}

static void set_value(inb_world *world, uint32_t child, int64_t time, inb_side side) {
    inb_kept_segment *kept = &world->timelines.segments[child];
    inb_placement *placement = inb_placement_at(world, child);
    if (!placement->keeps_segment) {
        placement->keeps_segment = true;
        kept->has_end_value = false;
        kept->last = -1;
    }
    if (side != INB_AFTER) {
        evaluate(world, child, time);
        return;
    }
    if (!kept->has_end_value) inb_slot_sample(world, child, time, kept->end_value);
    kept->has_end_value = true;
    inb_slot_store(world, child, kept->end_value);
}

static void seek_child(inb_world *world, uint32_t child, int64_t offset) {
    const inb_placement *placement = inb_placement_at(world, child);
    const inb_side was = placement->side;
    const inb_side side = inb_child_side(placement, offset);
    if (side == was && side != INB_DURING) return;

    inb_record *record = &world->slots.records[child];
    record->state = side;
    record->offset = side == INB_BEFORE   ? 0
                     : side == INB_DURING ? offset - placement->at
                                          : placement->length;
    inb_clock_at(world, child)->started = side != INB_BEFORE;
    if (side != was) inb_child_set_side(world, child, side);
    if (was == INB_AFTER) inb_layer_drop_settled(world, child);
    set_value(world, child, record->offset, side);
    if (side == INB_BEFORE || was == INB_BEFORE) {
        inb_child_list_layers(world, child, was);
    } else {
        inb_slot_publish(world, child);
    }
}

bool inb_timeline_seek_paused(inb_world *world, uint32_t timeline) {
    if (inb_record_ticks(&world->slots.records[timeline]) || world->time.stepping) return false;
    const bool is_large =
        inb_placement_at(world, timeline)->living >= world->slots.count / SLOTS_FOR_A_CHILD;
    if (!world->timelines.segments && !(is_large && INB_OPEN_COLUMN(world, timelines.segments)))
        return false;

    const int64_t offset = inb_children_offset(world, timeline);
    INB_EACH_CHILD_IN_PLAY (child, world, timeline) {
        if (is_simple(world, child)) {
            seek_child(world, child, offset);
        } else {
            inb_timeline_drive_child(world, child, INB_JUMP);
        }
    }
    inb_queues_run(world);
    world->targets.mixes_unseen = world->targets.locations_unseen = true;
    return true;
}
