/* A rig's commands and events. */
#include "rig/rig.h"

#include "clip/check.h"

/* Milliseconds. A clip's duration may have been through a float, and so be just short of a time. */
#define END_TOLERANCE 1e-3

static void see(inb_observer *observer, inb_sight sight, int64_t until) {
    inb_rig *rig = (inb_rig *)observer;
    if (sight == INB_SIGHT_CHANGED) {
        inb_rig_settle(rig);
        return;
    }
    if (sight == INB_SIGHT_END && rig->cue_count > 1) inb_rig_hide_covered(rig);
    inb_rig_follow_step(rig, sight, until);
}

inb_status inb_rig_create(inb_world *world, const inb_skeleton *skeleton, inb_rig **rig) {
    if (!world || !skeleton || !rig) return INB_ERROR_ARGUMENT;
    *rig = inb_allocate_zeroed(skeleton->layout.allocator, sizeof **rig);
    if (!*rig) return INB_ERROR_MEMORY;
    (*rig)->observer.see = see;
    (*rig)->world = world;
    (*rig)->skeleton = skeleton;
    (*rig)->speed = 1;
    return INB_OK;
}

/* Frees an instance, and its motion if the rig made that. */
static void release(inb_clip_instance *instance) {
    inb_world *world = instance->rig->world;
    const inb_motion motion = instance->owns_motion ? instance->motion : (inb_motion){0};
    inb_instance_free(instance);
    inb_motion_remove(world, motion);
}

void inb_rig_destroy(inb_rig *rig) {
    if (!rig) return;
    inb_underlays_detach(rig);
    rig->speed = 1;
    for (inb_clip_instance *each = rig->first; each; each = each->next) inb_speed_apply(each);
    inb_observer_forget(rig->world, &rig->observer);
    /* Removing one motion can change another, which the rig must no longer act on. */
    for (inb_clip_instance *each = rig->first; each; each = each->next) {
        each->changed = true;
        each->shown = each->followed = each->left = false;
    }
    while (rig->last) release(rig->last);
    inb_speed_unwatch(rig);
    inb_motion_remove(rig->world, rig->pacer);
    void *const blocks[] = {(void *)rig->shown, rig->inputs,          rig->markers,
                            rig->root,          rig->underlying_pose, rig};
    const inb_allocator *allocator = rig->skeleton->layout.allocator;
    for (size_t i = 0; i < INB_COUNT_OF(blocks); i++) inb_free(allocator, blocks[i]);
}

static bool is_allowed(const inb_rig *rig, const inb_play_def *def) {
    bool allowed = def->clip_count - 1 < INB_MAX_KEYS && def->marker_count <= INB_MAX_KEYS &&
                   def->clips && (def->markers || !def->marker_count) && is_time(def->fade) &&
                   inb_within(def->value, INB_MAX_VALUE) && inb_within(def->cue, DBL_MAX) &&
                   inb_within(def->time, INB_MAX_TIME) && inb_within(def->speed, INB_MAX_SPEED) &&
                   is_time(def->repeat_delay) && def->repeat >= INB_FOREVER &&
                   (rig->root || !def->root_motion) && inb_within(def->value_y, INB_MAX_VALUE) &&
                   (!def->points || def->clip_count <= INB_MAX_BLEND_POINTS);
    for (uint32_t i = 0; allowed && i < def->clip_count; i++) {
        const inb_play_clip *clip = &def->clips[i];
        allowed = clip->tracks && clip->tracks->layout == &rig->skeleton->layout &&
                  inb_within(clip->value, INB_MAX_VALUE) &&
                  (!i || def->points || clip->value >= clip[-1].value);
    }
    for (uint32_t i = 0; allowed && def->mask && i < rig->skeleton->layout.node_count; i++) {
        allowed = def->mask[i] >= 0 && def->mask[i] <= 1;
    }
    return allowed;
}

static inb_status adopt(const inb_rig *rig, const inb_play_def *given, inb_play_def *def) {
    *def = inb_play_defaults(NULL);
    if (!rig || !inb_adopt_def(def, given)) return INB_ERROR_ARGUMENT;
    if (def->clip_count > 1) def->repeat = INB_FOREVER;
    if (!is_allowed(rig, def)) return INB_ERROR_VALUE;
    def->additive |= def->clips->tracks->differences;
    def->root_turns &= def->root_motion && !def->additive;
    const double duration = def->clips->tracks->duration;
    const bool is_whole = def->range_start == 0 && def->range_end == INB_AUTO;
    if (def->range_end == INB_AUTO) def->range_end = duration;
    const bool fits = def->range_start >= 0 && def->range_start <= def->range_end &&
                      def->range_end <= duration + END_TOLERANCE;
    return is_whole || (fits && def->clip_count == 1) ? INB_OK : INB_ERROR_VALUE;
}

/* Takes all the memory that one more instance needs, beyond its own. */
static bool make_room(inb_rig *rig, const inb_play_def *def) {
    const inb_allocator *allocator = rig->skeleton->layout.allocator;
    if (def->marker_count && !rig->markers)
        rig->markers = inb_allocate_zeroed(allocator, sizeof *rig->markers);
    if ((def->marker_count && !rig->markers) || !inb_clock_watches_open(rig->world)) return false;
    const uint32_t needed = rig->clip_count + def->clip_count;
    if (needed <= rig->capacity) return true;

    const uint32_t capacity = 2 * needed;
    void *shown = inb_reallocate(allocator, (void *)rig->shown, capacity, sizeof(void *));
    if (!shown) return false;
    rig->shown = (inb_clip_instance **)shown;
    inb_blend_input *inputs = inb_reallocate(allocator, rig->inputs, capacity, sizeof *inputs);
    if (!inputs) return false;
    rig->inputs = memset(inputs, 0, capacity * sizeof *inputs);
    rig->capacity = capacity;
    return true;
}

/* Places the markers, which are times in the first clip that keeps step. */
static inb_status fill_markers(inb_clip_instance *instance, const inb_play_def *def) {
    const inb_weighted_clip *lead = instance->clips;
    while (lead->keeps_own_time) lead++;
    const int64_t cycle = instance->timing.duration;
    for (uint32_t i = 0; i < def->marker_count; i++) {
        const double time = def->markers[i] - def->range_start;
        if (!(time >= 0 && time <= lead->length + END_TOLERANCE) ||
            (i && def->markers[i] < def->markers[i - 1])) {
            return INB_ERROR_VALUE;
        }
        const double fraction = time < lead->length ? time / lead->length : 1;
        instance->markers[i].offset =
            cycle > INB_MAX_NS ? 0 : (int64_t)(fraction * (double)cycle + 0.5);
    }
    return INB_OK;
}

/* Keeps a long step from holding the target still: see src/timeline/samples.c. */
static void note_summed(const inb_world *world, inb_target target) {
    inb_stack *stack = inb_stack_of(world, target);
    if (stack) stack->is_summed = true;
}

/* Fills a new instance, and changes nothing else. */
static inb_status fill_instance(const inb_rig *rig, inb_clip_instance *instance,
                                const inb_play_def *def, inb_motion motion) {
    const inb_timing clock = inb_timing_of(rig->world, motion.index);
    note_summed(rig->world, def->driver);
    instance->motion = motion;
    instance->timing = inb_clip_time_timing(def, &clock);
    instance->def = *def;
    instance->def.clips = NULL;
    instance->def.markers = instance->def.points = NULL;
    inb_instance_find_arrays(instance);
    for (uint32_t i = 0; i < def->clip_count; i++) {
        const inb_play_clip *clip = &def->clips[i];
        instance->clips[i] = (inb_weighted_clip){
            .tracks = clip->tracks,
            .length = i ? clip->tracks->duration : def->range_end - def->range_start,
            .value = (float)clip->value,
            .share = 1,
        };
    }
    if (def->mask) {
        memcpy((float *)instance->def.mask, def->mask,
               rig->skeleton->layout.node_count * sizeof *def->mask);
    }
    if (inb_is_blend(instance) && !inb_blend_lay_out(instance, def)) return INB_ERROR_VALUE;
    return fill_markers(instance, def);
}

static inb_status attach(inb_rig *rig, const inb_play_def *def, inb_motion motion, bool owns) {
    inb_world *world = rig->world;
    const inb_record *record = inb_record_of(world, motion);
    if (!record || (record->clip && !inb_motion_value(world, motion, INB_CHANNEL_VALUE)))
        return INB_ERROR_HANDLE;
    inb_clip_instance *instance =
        inb_allocate_zeroed(rig->skeleton->layout.allocator, inb_instance_size(rig, def));
    inb_status status = instance && make_room(rig, def) ? INB_OK : INB_ERROR_MEMORY;
    if (!status) status = fill_instance(rig, instance, def, motion);
    if (!status) status = inb_fade_check(world, motion, def->fade, 0);
    if (!status && !inb_steering_open(world, motion.index)) status = INB_ERROR_MEMORY;
    if (status) {
        inb_free(rig->skeleton->layout.allocator, instance);
        return status;
    }

    inb_observers_settle(world);
    /* A motion that is attached again goes on from the weight that it has. */
    inb_clip_instance *former = inb_instance_find(rig, motion);
    instance->owns_motion = owns || (former && former->owns_motion);
    if (former) {
        inb_rig_will_change(rig);
        inb_instance_free(former);
    }
    if (def->root_motion) instance->root_joint = rig->root->named_joint;
    if (def->root_turns) rig->root->has_turned = true;
    inb_instance_link(rig, instance);
    if (def->root_motion) inb_root_find_companions(instance);
    rig->clip_count += def->clip_count;
    inb_rig_outdate(rig);

    inb_instance_will_change(&instance->watch);
    inb_clock *clock = inb_clock_at(world, motion.index);
    clock->started = clock->stopping = false;
    inb_motion_set_fade_in(world, motion, def->fade);
    inb_observers_settle(world);
    return INB_OK;
}

inb_status inb_rig_attach(inb_rig *rig, const inb_play_def *given, inb_motion motion) {
    inb_play_def def;
    const inb_status status = adopt(rig, given, &def);
    return status ? status : attach(rig, &def, motion, false);
}

static inb_clock_def clock_for(const inb_play_def *def) {
    inb_clock_def clock = inb_clock_defaults(def->length);
    clock.delay = def->delay;
    clock.weight = def->weight;
    clock.fill = def->fill;
    clock.idle = true;
    if (inb_loops_within_run(def)) return clock;

    const bool blends = def->clip_count > 1;
    if (!(def->length > 0)) clock.duration = def->range_end - def->range_start;
    if (blends) clock.duration = INB_BLEND_CYCLE;
    clock.repeat = def->repeat;
    clock.repeat_delay = blends ? 0 : def->repeat_delay;
    clock.yoyo = def->yoyo;
    clock.time = def->time;
    clock.speed = def->speed;
    clock.paused = def->paused;
    clock.idle = def->idle || def->cue != INB_AUTO;
    return clock;
}

inb_status inb_rig_play(inb_rig *rig, const inb_play_def *given, inb_motion *motion) {
    inb_play_def def;
    inb_status status = adopt(rig, given, &def);
    if (status) return status;
    const inb_clock_def clock = clock_for(&def);
    inb_motion added = {0};
    status = inb_clock_add(rig->world, &clock, &added);
    if (!status) status = attach(rig, &def, added, true);
    if (status) inb_motion_remove(rig->world, added);
    if (!status && motion) *motion = added;
    return status;
}

inb_status inb_rig_stop(inb_rig *rig, inb_motion motion, double fade) {
    if (!rig) return INB_ERROR_ARGUMENT;
    if (!is_time(fade)) return INB_ERROR_TIME;
    inb_observers_settle(rig->world);
    if (motion.index || motion.generation) {
        inb_clip_instance *instance = inb_instance_find(rig, motion);
        if (!instance) return INB_ERROR_HANDLE;
        inb_instance_stop(instance, inb_nanoseconds(fade));
    } else {
        for (inb_clip_instance *each = rig->first; each; each = each->next) {
            inb_instance_stop(each, inb_nanoseconds(fade));
        }
    }
    inb_observers_settle(rig->world);
    return INB_OK;
}

inb_status inb_rig_set_value(inb_rig *rig, inb_motion motion, double value, inb_target driver) {
    return inb_rig_set_point(rig, motion, value, 0, driver);
}

inb_status inb_rig_set_point(inb_rig *rig, inb_motion motion, double x, double y,
                             inb_target driver) {
    if (!rig) return INB_ERROR_ARGUMENT;
    if (!inb_within(x, INB_MAX_VALUE) || !inb_within(y, INB_MAX_VALUE)) return INB_ERROR_VALUE;
    inb_clip_instance *instance = inb_instance_find(rig, motion);
    if (!instance) return INB_ERROR_HANDLE;
    /*
     * The next step finds a new value by its digest. The anchor must not move for the same value,
     * because a host may link or unlink a driver at any frame.
     */
    instance->def.value = x;
    instance->def.value_y = y;
    instance->def.driver = driver;
    note_summed(rig->world, driver);
    return INB_OK;
}

bool inb_rig_is_fading(const inb_rig *rig) {
    for (const inb_clip_instance *each = rig ? rig->first : NULL; each; each = each->next) {
        if (inb_record_of(rig->world, each->motion) &&
            inb_when_fade_ends(rig->world, each->motion.index) != INB_NEVER) {
            return true;
        }
    }
    return false;
}

bool inb_rig_shows(inb_rig *rig, inb_motion motion) {
    if (!rig) return false;
    inb_observers_settle(rig->world);
    const inb_clip_instance *instance = inb_instance_find(rig, motion);
    return instance && instance->shown;
}

bool inb_rig_next_event(inb_rig *rig, inb_rig_event *event) {
    if (!rig || !event) return false;
    inb_observers_settle(rig->world);
    if (inb_markers_next_event(rig, event) || inb_chain_next_event(rig, event)) return true;
    while (rig->left) {
        inb_clip_instance *instance = rig->left;
        rig->left = instance->next_left;
        instance->left = false;
        /* Its motion may have been run again since it left. */
        if (!instance->gone) continue;
        *event = (inb_rig_event){instance->motion, INB_RIG_EVENT_LEFT, 0};
        rig->event_count = 1;
        rig->event_when = instance->left_when;
        if (inb_record_of(rig->world, instance->motion) &&
            (instance->def.stays_attached || inb_chain_awaits(instance))) {
            return true;
        }
        while (instance) {
            const inb_motion next = instance->then;
            release(instance);
            instance = inb_chain_orphan(rig, next);
        }
        return true;
    }
    return false;
}

uint32_t inb_rig_event_count(const inb_rig *rig) { return rig ? rig->event_count : 0; }

double inb_rig_event_time(const inb_rig *rig) {
    return rig ? inb_milliseconds(rig->event_when) : 0;
}

inb_status inb_rig_set_root(inb_rig *rig, uint32_t node, const float up[3]) {
    if (!rig || !up) return INB_ERROR_ARGUMENT;
    inb_vector direction = inb_widen(up, 3);
    if (node >= rig->skeleton->layout.node_count || !inb_within(inb_normalize(&direction), FLT_MAX))
        return INB_ERROR_VALUE;
    if (!rig->root) {
        rig->root = inb_allocate_zeroed(rig->skeleton->layout.allocator, sizeof *rig->root);
        if (!rig->root) return INB_ERROR_MEMORY;
        rig->observer.sums_weights = true;
    }
    inb_root_motion *root = rig->root;
    uint32_t index = 0;
    while (index < root->joint_count && root->joints[index].node != node) index++;
    if (index == INB_MAX_ROOT_JOINTS) return INB_ERROR_LIMIT;

    inb_root_joint *joint = &root->joints[index];
    /* A host names the joint again whenever it opens a saved clip, which must not move the anchor.
     */
    root->named_joint = index;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    if (memcmp(&joint->up, &direction, sizeof direction) == 0) return INB_OK;
    inb_rig_will_change(rig);
    if (index == root->joint_count) {
        for (int i = 0; i < 3; i++) joint->axes[i].v[i] = 1;
        root->joint_count++;
    }
    joint->node = node;
    joint->up = direction;
    inb_rig_outdate(rig);
    inb_observers_settle(rig->world);
    return INB_OK;
}

static inb_status check_target(const inb_world *world, inb_target target, bool is_rotation) {
    const inb_stack *stack = inb_stack_of(world, target);
    if (!stack) return target.generation ? INB_ERROR_HANDLE : INB_OK;
    const bool fits = is_rotation ? inb_is_rotation(stack->type) : stack->type == INB_TYPE_VEC3;
    return fits ? INB_OK : INB_ERROR_VALUE;
}

inb_status inb_rig_set_carrier(inb_rig *rig, const inb_carrier_def *given) {
    inb_carrier_def def = inb_carrier_defaults();
    if (!rig || !inb_adopt_def(&def, given)) return INB_ERROR_ARGUMENT;
    const float *space = def.joint_space ? def.joint_space : inb_identity_matrix;
    if (!rig->root || !inb_values_allowed(space, 12)) return INB_ERROR_VALUE;
    inb_status status = check_target(rig->world, def.position, false);
    if (!status) status = check_target(rig->world, def.rotation, true);
    if (!status) status = check_target(rig->world, def.scale, false);
    if (status) return status;

    inb_root_motion *root = rig->root;
    inb_rig_will_change(rig);
    root->position = def.position;
    root->rotation = def.rotation;
    root->scale = def.scale;
    note_summed(rig->world, def.rotation);
    note_summed(rig->world, def.scale);
    for (size_t i = 0; i < 3; i++) {
        root->joints[root->named_joint].axes[i] = inb_widen(space + 4 * i, 3);
        /* No position equals NaN, so travel starts from wherever the carrier is. */
        root->written[i] = __builtin_nanf("");
    }
    root->written_travel = root->travel;
    root->has_origin = false;
    inb_observers_settle(rig->world);
    return INB_OK;
}

void inb_rig_travel(inb_rig *rig, double travel[3]) {
    if (!rig || !travel) return;
    inb_observers_settle(rig->world);
    inb_vector total = {{0}};
    if (rig->root) total = inb_root_travel_at(rig, rig->world->time.now);
    memcpy(travel, total.v, 3 * sizeof *travel);
}
