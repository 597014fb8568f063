/* Building a timeline: its children, its marks, and positions written as text. */
#include "play/play.h"
#include "text/parser.h"

/* A timeline's own clip only keeps its time, and a mark's has none to keep. */
static inb_status add_node(inb_world *world, const inb_timeline_def *def, inb_node_kind kind,
                           inb_motion *motion) {
    static const float end = 1;
    inb_keyframes_def keyframes = inb_keyframes_defaults();
    keyframes.type = INB_TYPE_NUMBER;
    keyframes.from = keyframes.to = &end;
    keyframes.to_count = 1;
    keyframes.interpolation = INB_INTERPOLATION_STEP;
    keyframes.duration = 0;
    keyframes.delay = def->delay;
    keyframes.repeat_delay = def->repeat_delay;
    keyframes.repeat = def->repeat;
    keyframes.yoyo = def->yoyo;
    if (!inb_layers_open(world) || !inb_column_open(world, INB_COLUMN_NODES, sizeof(inb_node))) {
        return INB_ERROR_MEMORY;
    }
    inb_motion_def motion_def = inb_motion_defaults(NULL);
    motion_def.speed = def->speed;
    motion_def.paused = def->paused;
    motion_def.idle = true;
    inb_status status =
        inb_clip_from_keyframes(&keyframes, world->allocator, &motion_def.clip, NULL);
    if (!status) status = inb_motion_add(world, &motion_def, motion);
    inb_clip_release(motion_def.clip);
    if (status) return status;
    world->nodes[motion->index] = (inb_node){.kind = kind,
                                             .first_child = INB_NONE,
                                             .last_child = INB_NONE,
                                             .marks = kind == INB_NODE_MARK,
                                             .dormant = def->paused && kind == INB_NODE_TIMELINE};
    return INB_OK;
}

inb_status inb_timeline_add(inb_world *world, const inb_timeline_def *def, inb_motion *timeline) {
    inb_timeline_def own = inb_timeline_defaults();
    if (timeline) *timeline = (inb_motion){0};
    if (!world || !timeline || (def && !inb_adopt_def(&own, def))) return INB_ERROR_ARGUMENT;
    if (own.group && (own.repeat || own.delay != 0)) return INB_ERROR_VALUE;
    inb_status status =
        add_node(world, &own, own.group ? INB_NODE_GROUP : INB_NODE_TIMELINE, timeline);
    if (!status && !own.idle) inb_start_run(world, timeline->index, 0);
    return status;
}

static uint32_t height_of(const inb_world *world, uint32_t first) {
    uint32_t height = 0;
    if (!inb_holds_children(world, first)) return 0;
    INB_EACH_CHILD (child, world, first) {
        uint32_t below = height_of(world, child);
        if (below > height) height = below;
    }
    return height + 1;
}

static inb_status check_placing(const inb_world *world, inb_motion timeline, double at) {
    if (!inb_record_of(world, timeline)) return INB_ERROR_HANDLE;
    if (!inb_holds_children(world, timeline.index)) return INB_ERROR_VALUE;
    return at >= 0 && at <= INB_MAX_TIME ? INB_OK : INB_ERROR_TIME;
}

static void show_from(inb_world *world, uint32_t slot) {
    if (inb_fills_backwards(world->records[slot].clip)) inb_script_lead(world, slot);
}

/* Brings a new child into play, and has the timelines above it take in their new lengths. */
static void join(inb_world *world, uint32_t child, int64_t old_duration) {
    const uint32_t parent = world->layers[child].parent;
    const uint32_t root = inb_root_of(world, child);
    const inb_record *record = &world->records[root];
    const int64_t time = inb_run_time(world, root);
    if (record->state == INB_STATE_FINISHED && inb_slot_speed(world, root) > 0 &&
        time <= inb_clip_end(record->clip)) {
        inb_start_at(world, root, time);
    } else if (record->state == INB_STATE_RUNNING && world->nodes[root].dormant) {
        inb_visit_layers(world, child, show_from);
    } else if (record->state == INB_STATE_RUNNING) {
        /* The new length changes nothing for the others, so long as this is the first cycle. */
        bool moves_others =
            parent != root || (time - record->clip->details->delay >= old_duration &&
                               record->clip->duration != old_duration);
        inb_run_refresh(world, root);
        if (moves_others) {
            for (uint32_t above = parent; above != root; above = world->layers[above].parent) {
                world->nodes[above].changed = true;
            }
            inb_timeline_drive(world, root, INB_STEADY);
        }
        world->nodes[child].changed = true;
        inb_child_drive(world, child, INB_JUMP);
        inb_schedule(world, root);
    }
}

static void place(inb_world *world, uint32_t timeline, uint32_t child, double at) {
    inb_node *nodes = world->nodes;
    inb_node *node = &nodes[child];
    inb_node *parent = &nodes[timeline];
    const int64_t old_duration = world->records[inb_root_of(world, timeline)].clip->duration;
    inb_motion_halt(world, child, false);
    node->at = inb_nanoseconds(at);
    node->speed = inb_slot_speed(world, child);
    node->dormant = false;
    world->records[child].turned = false;
    node->next = INB_NONE;
    node->previous = parent->last_child;
    *(node->previous == INB_NONE ? &parent->first_child : &nodes[node->previous].next) = child;
    parent->last_child = child;
    world->layers[child].parent = timeline;
    inb_order_next(world, child);
    for (uint32_t above = timeline; above != INB_NONE; above = world->layers[above].parent) {
        nodes[above].marks += node->marks;
    }
    parent->alive += node->kind != INB_NODE_MARK;

    inb_child_measure(world, child);
    if (parent->kind == INB_NODE_TIMELINE) {
        inb_visit_layers(world, child, inb_script_insert);
    } else if (parent->entered) {
        inb_start_prepare(world, child, NULL, true);
    }
    if (!node->name) {
        parent->last_start = node->at;
        parent->last_end = inb_child_end(world, child);
    }
    join(world, child, old_duration);
}

inb_status inb_timeline_place(inb_world *world, inb_motion timeline, inb_motion child, double at) {
    inb_status status = check_placing(world, timeline, at);
    if (status) return status;
    if (!inb_record_of(world, child)) return INB_ERROR_HANDLE;
    uint32_t kind = world->nodes[child.index].kind;
    if (inb_parent_of(world, child.index) != INB_NONE ||
        inb_root_of(world, timeline.index) == child.index ||
        inb_slot_speed(world, child.index) == 0 || kind == INB_NODE_GROUP ||
        (kind && world->nodes[timeline.index].kind == INB_NODE_GROUP)) {
        return INB_ERROR_VALUE;
    }
    if (inb_depth_of(world, timeline.index) + height_of(world, child.index) >=
        INB_MAX_TIMELINE_DEPTH) {
        return INB_ERROR_LIMIT;
    }
    if (!inb_run_allow_speed(world, child.index)) return INB_ERROR_MEMORY;
    place(world, timeline.index, child.index, at);
    return INB_OK;
}

/* FNV-1a, and never 0. Two of a timeline's labels sharing 63 bits is not a case to plan for. */
static uint64_t hash_name(const char *name, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)name[i]) * 0x100000001b3U;
    return hash | 1;
}

inb_status inb_timeline_mark(inb_world *world, inb_motion timeline, const char *name, double at,
                             inb_motion *mark) {
    inb_motion added = {0};
    const inb_timeline_def def = inb_timeline_defaults();
    inb_status status = check_placing(world, timeline, at);
    if (!status) status = add_node(world, &def, INB_NODE_MARK, &added);
    if (mark) *mark = added;
    if (status) return status;
    if (name) world->nodes[added.index].name = hash_name(name, strlen(name));
    place(world, timeline.index, added.index, at);
    return INB_OK;
}

static bool scan_whole_time(inb_slice text, double *time) {
    inb_skip_spaces(&text);
    return inb_scan_number(&text, INB_NUMBER_TIME, time) && inb_is_empty(&text);
}

/* The time that a position counts from; -1 for a label that is not there. */
static int64_t find_anchor(const inb_world *world, uint32_t timeline, inb_slice name) {
    const inb_node *node = &world->nodes[timeline];
    inb_skip_spaces(&name);
    while (name.end > name.at && name.end[-1] == ' ') name.end--;
    if (inb_is_empty(&name)) return node->extent;
    if (inb_length(&name) == 1 && (*name.at | 2) == '>') {
        return *name.at == '<' ? node->last_start : node->last_end;
    }
    uint64_t hash = hash_name(name.at, inb_length(&name));
    for (uint32_t child = node->last_child; child != INB_NONE;
         child = world->nodes[child].previous) {
        if (world->nodes[child].name == hash) return world->nodes[child].at;
    }
    return -1;
}

inb_status inb_timeline_find(const inb_world *world, inb_motion timeline, const char *text,
                             size_t length, double *at, inb_error *error) {
    inb_status status =
        !at || (!text && length) ? INB_ERROR_ARGUMENT : check_placing(world, timeline, 0);
    if (status) return inb_fail(error, status, NULL, NULL);
    inb_slice name = {text ? text : "", (text ? text : "") + length};
    double time = 0;
    if (!scan_whole_time(name, &time)) {
        const char *end = name.end;
        const char *sign = name.at;
        while (end - sign > 1 && !((*sign == '+' || *sign == '-') && sign[1] == '=')) sign++;
        time = 0;
        if (end - sign > 1) {
            name.end = sign;
            if (!scan_whole_time((inb_slice){sign + 2, end}, &time)) {
                return inb_fail(error, INB_ERROR_SYNTAX, "at", "expected a time after += or -=");
            }
            if (*sign == '-') time = -time;
        }
        int64_t anchor = find_anchor(world, timeline.index, name);
        if (anchor < 0) return inb_fail(error, INB_ERROR_VALUE, "at", "there is no such label");
        time += inb_milliseconds(anchor);
    }
    if (!inb_within(time, INB_MAX_TIME))
        return inb_fail(error, INB_ERROR_TIME, "at", "must be at most 4e12 ms");
    *at = time > 0 ? time : 0;
    return INB_OK;
}
