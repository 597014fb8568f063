/* A rig's commands, and its events. */
#include "rig/rig.h"

#include "clip/check.h"
#include "value/layers.h"

/* One that is replaced again and again would otherwise fade for ever. */
#define FAINT 1e-6

inb_status inb_rig_create(inb_world *world, const inb_skeleton *skeleton, inb_rig **rig) {
    if (!world || !skeleton || !rig) return INB_ERROR_ARGUMENT;
    *rig = inb_allocate_zeroed(skeleton->layout.allocator, sizeof **rig);
    if (!*rig) return INB_ERROR_MEMORY;
    (*rig)->world = world;
    (*rig)->skeleton = skeleton;
    return INB_OK;
}

static void drop(inb_rig *rig, inb_play **link) {
    inb_play *play = *link;
    *link = play->next;
    rig->count--;
    rig->fresh = false;
    if (play->owned) inb_motion_remove(rig->world, play->motion);
    inb_free(rig->skeleton->layout.allocator, play);
}

/* Both ahead of a change and after it. */
static void command(inb_rig *rig) {
    inb_rig_settle(rig, true);
    inb_rig_observe(rig);
    rig->fresh = false;
}

void inb_rig_destroy(inb_rig *rig) {
    if (!rig) return;
    while (rig->plays) drop(rig, &rig->plays);
    inb_rig_observe(rig);
    inb_free(rig->skeleton->layout.allocator, rig->inputs);
    inb_free(rig->skeleton->layout.allocator, rig);
}

inb_status inb_rig_set_root(inb_rig *rig, uint32_t node, const float up[3]) {
    if (!rig || !up) return INB_ERROR_ARGUMENT;
    inb_vector way = inb_widen(up, 3);
    if (node >= rig->skeleton->layout.node_count || !inb_within(inb_normalize(&way), FLT_MAX)) {
        return INB_ERROR_VALUE;
    }
    command(rig);
    rig->root = node;
    rig->up = way;
    rig->has_root = true;
    return INB_OK;
}

static bool is_allowed(const inb_rig *rig, const inb_play_def *def) {
    bool allowed = def->clip_count - 1 < INB_MAX_KEYS && def->marker_count <= INB_MAX_KEYS &&
                   def->clips && (def->markers || !def->marker_count) && is_time(def->fade) &&
                   inb_within(def->value, INB_MAX_VALUE) && inb_within(def->cue, DBL_MAX) &&
                   inb_within(def->time, INB_MAX_TIME) && inb_within(def->speed, INB_MAX_SPEED) &&
                   (rig->has_root || !def->root_motion);
    for (uint32_t i = 0; allowed && i < def->clip_count; i++) {
        const inb_play_clip *clip = &def->clips[i];
        allowed = clip->tracks && clip->tracks->layout == &rig->skeleton->layout &&
                  inb_within(clip->value, INB_MAX_VALUE) && (!i || clip->value >= clip[-1].value);
    }
    for (uint32_t i = 0; allowed && i < def->marker_count; i++) {
        allowed = def->markers[i] >= (i ? def->markers[i - 1] : 0) &&
                  def->markers[i] <= def->clips->tracks->duration + 1e-3;
    }
    for (uint32_t i = 0; allowed && def->mask && i < rig->skeleton->layout.node_count; i++) {
        allowed = def->mask[i] >= 0 && def->mask[i] <= 1;
    }
    return allowed;
}

/* Copies an array to the room after a play. */
static void *keep(char **room, const void *array, size_t bytes) {
    if (!array) return NULL;
    *room += bytes;
    return memcpy(*room - bytes, array, bytes);
}

static inb_play *make_play(inb_rig *rig, const inb_play_def *def) {
    const inb_pose_layout *layout = &rig->skeleton->layout;
    if (rig->count == rig->capacity) {
        const uint32_t capacity = rig->count ? 2 * rig->count : 2;
        inb_blend_input *inputs =
            inb_reallocate(layout->allocator, rig->inputs, capacity, 2 * sizeof *inputs);
        if (!inputs) return NULL;
        rig->inputs = memset(inputs, 0, 2 * sizeof *inputs * capacity);
        rig->capacity = capacity;
    }
    const size_t clips = def->clip_count * sizeof *def->clips;
    const size_t markers = def->marker_count * sizeof *def->markers;
    const size_t mask = def->mask ? layout->node_count * sizeof *def->mask : 0;
    inb_play *play = inb_allocate_zeroed(layout->allocator, sizeof *play + clips + markers + mask);
    if (!play) return NULL;
    char *room = (char *)(play + 1);
    play->def = *def;
    play->def.clips = keep(&room, def->clips, clips);
    play->def.markers = keep(&room, def->markers, markers);
    play->def.mask = keep(&room, def->mask, mask);
    play->def.additive |= def->clips->tracks->differences;
    return play;
}

static double command_time(const inb_rig *rig) { return inb_world_time(rig->world) - rig->ago; }

static void fade_out(const inb_rig *rig, inb_play *play, double fade) {
    play->fade_from = inb_play_fade(play, command_time(rig));
    play->fade_start = command_time(rig);
    play->fade_length = play->fade_from < FAINT ? 0 : fade;
    play->leaving = true;
}

static bool is_on(const inb_play *play, inb_motion motion) {
    return play->motion.index == motion.index && play->motion.generation == motion.generation;
}

static inb_status attach(inb_rig *rig, const inb_play_def *def, inb_motion motion, bool owned) {
    if (!inb_motion_value(rig->world, motion, INB_CHANNEL_VALUE)) return INB_ERROR_HANDLE;
    inb_play *play = make_play(rig, def);
    if (!play) return INB_ERROR_MEMORY;
    command(rig);
    const bool cued = def->cue != INB_AUTO;
    inb_play **place = &rig->plays;
    for (inb_play **link = &rig->plays; *link;) {
        inb_play *other = *link;
        if (is_on(other, motion)) {
            /* It was here already, and goes on from the weight that it has. */
            play->fade_from = inb_play_fade(other, command_time(rig));
            owned |= other->owned;
            other->owned = false;
            drop(rig, link);
            continue;
        }
        const bool beside = other->def.layer == def->layer;
        if (beside && !def->beside && !cued && other->def.additive == play->def.additive) {
            fade_out(rig, other, def->fade);
        }
        link = &other->next;
        if (other->def.layer < def->layer || (beside && other->def.cue <= def->cue)) place = link;
    }
    play->next = *place;
    *place = play;
    rig->count++;
    play->motion = motion;
    play->owned = owned;
    play->is_new = true;
    play->fade_start = command_time(rig);
    play->fade_length = cued ? 0 : def->fade;
    play->held_value = def->value;
    command(rig);
    return INB_OK;
}

static inb_status adopt(const inb_rig *rig, const inb_play_def *given, inb_play_def *def) {
    *def = inb_play_defaults(NULL);
    if (!rig || !inb_adopt_def(def, given)) return INB_ERROR_ARGUMENT;
    if (def->clip_count > 1) def->repeat = INB_FOREVER;
    return is_allowed(rig, def) ? INB_OK : INB_ERROR_VALUE;
}

inb_status inb_rig_attach(inb_rig *rig, const inb_play_def *given, inb_motion motion) {
    inb_play_def def;
    const inb_status status = adopt(rig, given, &def);
    return status ? status : attach(rig, &def, motion, false);
}

inb_status inb_rig_play(inb_rig *rig, const inb_play_def *given, inb_motion *motion) {
    inb_play_def def;
    inb_status status = adopt(rig, given, &def);
    if (status) return status;
    static const float ends[2] = {0, 1};
    inb_keyframes_def keys = inb_keyframes_defaults();
    keys.type = INB_TYPE_NUMBER;
    keys.from = ends;
    keys.to = ends + 1;
    keys.to_count = 1;
    keys.duration = def.clip_count > 1 ? INB_BLEND_CYCLE : def.clips->tracks->duration;
    keys.repeat = def.repeat;
    keys.yoyo = def.yoyo;
    keys.fill = def.fill;
    inb_motion_def clock = inb_motion_defaults(NULL);
    clock.time = def.time;
    clock.speed = def.speed;
    clock.paused = def.paused;
    clock.weight = def.weight;
    clock.idle = def.cue != INB_AUTO;
    if (clock.idle) {
        keys.duration = def.length;
        keys.repeat = 0;
        keys.yoyo = clock.paused = false;
        clock.time = 0;
        clock.speed = 1;
    }
    status = inb_clip_from_keyframes(&keys, rig->skeleton->layout.allocator, &clock.clip, NULL);
    if (status) return status;
    inb_motion made = {0, 0};
    status = inb_motion_add(rig->world, &clock, &made);
    inb_clip_release(clock.clip);
    if (!status) status = attach(rig, &def, made, true);
    if (status) inb_motion_remove(rig->world, made);
    if (!status && motion) *motion = made;
    return status;
}

inb_status inb_rig_stop(inb_rig *rig, inb_motion motion, double fade) {
    if (!rig) return INB_ERROR_ARGUMENT;
    if (!is_time(fade)) return INB_ERROR_TIME;
    const bool all = !motion.index && !motion.generation;
    inb_status status = all ? INB_OK : INB_ERROR_HANDLE;
    command(rig);
    for (inb_play *play = rig->plays; play; play = play->next) {
        if (!all && !is_on(play, motion)) continue;
        fade_out(rig, play, fade);
        status = INB_OK;
    }
    command(rig);
    return status;
}

inb_status inb_rig_set_value(inb_rig *rig, inb_motion motion, double value, inb_target driver) {
    if (!rig) return INB_ERROR_ARGUMENT;
    if (!inb_within(value, INB_MAX_VALUE)) return INB_ERROR_VALUE;
    for (inb_play *play = rig->plays; play; play = play->next) {
        if (!is_on(play, motion)) continue;
        /* Beneath a driver that stays, the value changes nothing until that is removed. */
        const bool shows = !inb_stack_of(rig->world, driver) ||
                           driver.index != play->def.driver.index ||
                           driver.generation != play->def.driver.generation;
        if (shows) command(rig);
        play->def.value = value;
        play->def.driver = driver;
        if (shows) command(rig);
        return INB_OK;
    }
    return INB_ERROR_HANDLE;
}

/* Moves on by one marker. False for one that a yoyo has just passed on its way in to a turn. */
static bool tell_marker(inb_play *play, uint32_t *index) {
    const inb_play_def *def = &play->def;
    const bool forwards = play->markers_told < play->markers_passed;
    const int64_t mark = forwards ? play->markers_told++ : --play->markers_told;
    const int64_t count = def->marker_count;
    const int64_t rest = (mark % count + count) % count;
    const int64_t cycle = (mark - rest) / count;
    const bool mirrored = def->yoyo && (cycle & 1);
    *index = (uint32_t)(mirrored ? count - 1 - rest : rest);
    const double turn = mirrored ? def->clips->tracks->duration : 0;
    return !def->yoyo || !cycle || !inb_within(def->markers[*index] - turn, 1e-3);
}

bool inb_rig_next_event(inb_rig *rig, inb_rig_event *event) {
    if (!rig || !event) return false;
    for (inb_play **link = &rig->plays; *link; link = &(*link)->next) {
        inb_play *play = *link;
        *event = (inb_rig_event){play->motion, INB_RIG_EVENT_MARKER, 0};
        while (play->markers_told != play->markers_passed) {
            if (tell_marker(play, &event->index)) return true;
        }
        const bool removed = !inb_record_of(rig->world, play->motion);
        /* The grid has the last of a fade a little after its end. */
        const bool faded = play->leaving &&
                           inb_world_time(rig->world) >= play->fade_start + play->fade_length &&
                           !(rig->has_root && rig->observer.link && play->held_weight > 0);
        if (!removed && !faded) continue;
        *event = (inb_rig_event){play->motion, INB_RIG_EVENT_LEFT, 0};
        if (removed) command(rig);
        drop(rig, link);
        inb_rig_observe(rig);
        return true;
    }
    return false;
}

bool inb_rig_is_fading(const inb_rig *rig) {
    for (const inb_play *play = rig ? rig->plays : NULL; play; play = play->next) {
        if (play->leaving || inb_world_time(rig->world) < play->fade_start + play->fade_length) {
            return true;
        }
    }
    return false;
}
