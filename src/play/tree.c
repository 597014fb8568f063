/* How timelines and their children measure up to one another. */
#include "play/play.h"

/* Longer than any clock runs, which makes a timeline endless. */
#define ENDLESS (INB_MAX_NS + 1)

uint32_t inb_root_of(const inb_world *world, uint32_t first) {
    while (inb_parent_of(world, first) != INB_NONE) first = inb_parent_of(world, first);
    return first;
}

uint32_t inb_depth_of(const inb_world *world, uint32_t first) {
    uint32_t depth = 0;
    while ((first = inb_parent_of(world, first)) != INB_NONE) depth++;
    return depth;
}

void inb_visit_layers(inb_world *world, uint32_t first, void (*visit)(inb_world *, uint32_t slot)) {
    if (inb_holds_children(world, first)) {
        INB_EACH_CHILD (child, world, first) inb_visit_layers(world, child, visit);
    }
    INB_EACH_AIMED (slot, world, first) visit(world, slot);
}

static int64_t scale(double time) {
    return inb_within(time, (double)INB_MAX_NS) ? (int64_t)(time + (time < 0 ? -0.5 : 0.5))
           : time < 0                           ? -INB_MAX_NS
                                                : INB_MAX_NS;
}

int64_t inb_child_time(const inb_world *world, uint32_t child, int64_t offset) {
    const inb_node *node = &world->nodes[child];
    int64_t elapsed = offset > node->at ? offset - node->at : 0;
    if (node->speed == 1) return elapsed;
    const inb_clip *clip = world->records[child].clip;
    if (elapsed >= node->length) return node->speed < 0 ? 0 : inb_clip_end(clip);
    return inb_run_origin(clip, node->speed) + scale((double)elapsed * node->speed);
}

static int64_t in_parents_time(const inb_node *node, int64_t time) {
    if (time == INB_NEVER || node->speed == 1) return time;
    return scale((double)time / inb_abs(node->speed));
}

int64_t inb_child_end(const inb_world *world, uint32_t child) {
    const inb_node *node = &world->nodes[child];
    if (node->length != INB_NEVER) return node->at + node->length;
    const inb_clip *clip = world->records[child].clip;
    int64_t cycle = inb_holds_children(world, child) ? node->extent : clip->duration;
    if (cycle > INB_MAX_NS) cycle = inb_clip_is_tween(clip) ? clip->times[clip->count - 1] : 0;
    cycle += clip->details->delay;
    return node->at + (cycle > 0 && cycle <= INB_MAX_NS ? in_parents_time(node, cycle) : 0);
}

void inb_timeline_set_duration(inb_world *world, uint32_t timeline, int64_t duration) {
    inb_clip *clip = world->records[timeline].clip;
    clip->duration = clip->times[1] = duration;
}

void inb_child_measure(inb_world *world, uint32_t child) {
    for (uint32_t parent; (parent = inb_parent_of(world, child)) != INB_NONE; child = parent) {
        inb_node *node = &world->nodes[child];
        node->length = in_parents_time(node, inb_clip_end(world->records[child].clip));
        if (node->name) return;
        int64_t end = inb_child_end(world, child);
        if (end > INB_MAX_NS) end = INB_MAX_NS;
        if (end > world->nodes[parent].extent) world->nodes[parent].extent = end;
        if (node->length == INB_NEVER) end = ENDLESS;
        if (end > world->records[parent].clip->duration) {
            inb_timeline_set_duration(world, parent, end);
        }
    }
}
