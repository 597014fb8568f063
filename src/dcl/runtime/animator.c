#include "dcl/runtime/animator.h"

#include "dcl/runtime/entities.h"
#include "dcl/runtime/models.h"
#include "dcl/runtime/snapshots.h"
#include "math/precise.h"

#define UNKNOWN (-1.0)
#define FASTEST ((float)INB_MAX_SPEED)

/* One state of an Animator. Its time in the clip is `cursor` at the clock time `since`. */
typedef struct inb_animation {
    inb_dcl_settings settings;
    double cursor, since;
    uint32_t name; /* the offset of its clip's name from the entity's first state, in bytes */
    bool from_end; /* `cursor` counts from the clip's end, which may not be known yet */
    bool shows;    /* it contributes to the pose */
    bool ended;    /* the scene has been told that it stopped by itself */
} inb_animation;

static const char *name_of(const inb_animation *states, uint32_t index) {
    return (const char *)states + states[index].name;
}

static double duration_of(const inb_dcl_model_def *model, const char *name) {
    const inb_dcl_clip *clip = inb_model_clip(model, name);
    return clip ? clip->duration : UNKNOWN;
}

static double time_in(const inb_animation *state, double duration, double now) {
    const inb_dcl_settings *settings = &state->settings;
    double time = state->cursor + (settings->playing ? (now - state->since) * settings->speed : 0);
    if (duration == UNKNOWN) return time;
    if (state->from_end) time += duration;
    bool outside = time < 0 || time > duration || (time == duration && !state->from_end);
    if (settings->loop && outside && duration > 0) {
        double loops = time / duration;
        time -= (loops - inb_fraction(loops)) * duration;
    }
    return time > duration ? duration : time > 0 ? time : 0;
}

static bool is_finished(const inb_animation *state, double duration, double now) {
    float speed = state->settings.speed;
    if (state->settings.loop || duration == UNKNOWN || speed == 0) return false;
    return time_in(state, duration, now) == (speed > 0 ? duration : 0);
}

static void rewind_state(inb_animation *state, double now) {
    state->cursor = 0;
    state->since = now;
    state->from_end = state->settings.speed < 0;
}

/* What a write from the scene did to a state. */
typedef enum transition { KEPT, STARTED, STOPPED } transition;

/*
 * Carries a state's time over to its new settings. `heard` says that the scene had our last write.
 */
static transition carry_over(const inb_animation *old, inb_animation *state, double duration,
                             double now, bool heard) {
    const inb_dcl_settings was = old->settings;
    const inb_dcl_settings is = state->settings;
    bool finished = is_finished(old, duration, now);
    /* A scene that says a finished state is not playing may only be repeating what we told it. */
    bool played = was.playing && !(old->ended && heard) && !(finished && !is.playing);
    *state = (inb_animation){.settings = is,
                             .cursor = old->cursor,
                             .since = old->since,
                             .name = state->name,
                             .from_end = old->from_end,
                             .shows = old->shows};
    if (is.playing != was.playing || is.speed != was.speed || is.loop != was.loop) {
        state->cursor = time_in(old, duration, now);
        state->since = now;
        state->from_end &= duration == UNKNOWN;
    }
    transition change = is.playing == played ? KEPT : is.playing ? STARTED : STOPPED;
    bool never_ran = !old->shows && state->cursor == 0;
    if (change == STARTED && (is.should_reset || never_ran || is_finished(state, duration, now))) {
        rewind_state(state, now);
    }
    return change;
}

/* Fills a block with the states and their names. */
static void read_states(inb_pb_reader reader, inb_animation *states, uint32_t count) {
    const size_t start = reader.at;
    uint32_t name = count * (uint32_t)sizeof *states;
    inb_dcl_name clip;
    for (uint32_t i = 0; i < count; i++) {
        inb_dcl_next_animation(&reader, start, &clip, &states[i].settings);
        states[i].name = name;
        memcpy((char *)states + name, clip.bytes, clip.length);
        name += (uint32_t)clip.length + 1;
    }
}

/* Finds a state by its clip's name, starting at `hint`, where it usually is. NULL if it is new. */
static const inb_animation *find_state(const inb_entity *entity, const char *name, uint32_t hint) {
    const inb_animation *states = entity->animations.items;
    for (uint32_t i = 0; i < entity->animation_count; i++) {
        uint32_t index = (hint + i) % entity->animation_count;
        if (strcmp(name_of(states, index), name) == 0) return &states[index];
    }
    return NULL;
}

/*
 * Carries each state over from the previous Animator. A state that stops holds its pose until
 * another state starts, unless another state is still playing.
 */
static void carry_over_states(const inb_dcl_runtime *runtime, const inb_entity *entity,
                              inb_animation *states, uint32_t count, bool heard) {
    const inb_dcl_model_def *model = inb_model_of(runtime, entity);
    double now = inb_world_time(runtime->world);
    bool stopped[INB_DCL_MAX_ANIMATIONS];
    bool any_starts = false;
    bool any_plays = false;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = name_of(states, i);
        const inb_animation *old = find_state(entity, name, i);
        transition change = states[i].settings.playing ? STARTED : KEPT;
        if (old) {
            change = carry_over(old, &states[i], duration_of(model, name), now, heard);
        } else {
            rewind_state(&states[i], now);
        }
        stopped[i] = change == STOPPED;
        any_starts |= change == STARTED;
        any_plays |= states[i].settings.playing;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool yields = any_starts || (stopped[i] && any_plays);
        states[i].shows = states[i].settings.playing || (states[i].shows && !yields);
    }
}

bool inb_animator_apply(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pb_reader *data,
                        uint32_t timestamp) {
    uint32_t count = data ? inb_dcl_read_animator(*data) : 0;
    bool heard = timestamp > entity->animator_timestamp || !entity->animator.written;
    inb_dcl_buffer block = {0};
    if (count > 0) {
        /* A state's name and terminator are shorter than its message. */
        block.count = count * sizeof(inb_animation) + (data->end - data->at);
        if (!inb_dcl_buffer_reserve(runtime, &block, block.count, 1)) return false;
        read_states(*data, block.items, count);
        carry_over_states(runtime, entity, block.items, count, heard);
    }
    if (!data && entity->animator.data) entity->model_since = inb_world_time(runtime->world);
    inb_free(runtime->def.allocator, entity->animations.items);
    entity->animations = block;
    entity->animation_count = count;
    /* Two of the scene's own writes may tie. That is no conflict with a write of ours. */
    entity->animator_conflict = !heard && entity->animator_timestamp > entity->animator.timestamp;
    if (heard) entity->animator_timestamp = timestamp;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_ANIMATOR);
    return true;
}

bool inb_animator_set_source(inb_dcl_runtime *runtime, inb_entity *entity,
                             const inb_pb_reader *data) {
    inb_dcl_buffer *source = &entity->source;
    if (!data) {
        source->count = 0;
        return true;
    }
    inb_dcl_name name = inb_dcl_read_source(*data);
    if (source->count == name.length + 1 && !memcmp(source->items, name.bytes, name.length)) {
        return true;
    }
    if (!inb_dcl_buffer_reserve(runtime, source, name.length + 1, 1)) return false;
    memcpy(source->items, name.bytes, name.length);
    ((char *)source->items)[name.length] = 0;
    source->count = name.length + 1;

    /* A different model restarts every state. */
    entity->model_since = inb_world_time(runtime->world);
    inb_animation *states = entity->animations.items;
    for (uint32_t i = 0; i < entity->animation_count; i++) {
        states[i].settings.playing &= !states[i].ended;
        states[i].shows = states[i].settings.playing;
        rewind_state(&states[i], entity->model_since);
    }
    inb_entity_enqueue(runtime, entity, INB_QUEUE_ANIMATOR);
    return true;
}

void inb_animator_flush(inb_dcl_runtime *runtime, inb_entity *entity) {
    const inb_dcl_model_def *model = inb_model_of(runtime, entity);
    double now = inb_world_time(runtime->world);
    inb_animation *states = entity->animations.items;
    bool due = entity->animator_conflict;
    for (uint32_t i = 0; i < entity->animation_count; i++) {
        inb_animation *state = &states[i];
        if (!state->settings.playing || state->settings.loop || state->ended) continue;
        state->ended = is_finished(state, duration_of(model, name_of(states, i)), now);
        due |= state->ended;
        if (!state->ended) inb_entity_enqueue(runtime, entity, INB_QUEUE_ANIMATOR);
    }
    if (!due) return;
    entity->animator_conflict = false;
    inb_dcl_message message = inb_register_message(entity, INB_DCL_ANIMATOR, &entity->animator);
    uint8_t *data = inb_runtime_send(runtime, message, &entity->animator_timestamp);
    for (uint32_t i = 0; i < entity->animation_count; i++) {
        if (states[i].ended) inb_dcl_write_stopped(data, &states[i].settings);
    }
}

void inb_animator_write_for_joiner(const inb_dcl_runtime *runtime, const inb_entity *entity,
                                   inb_pb_output *output) {
    const inb_dcl_model_def *model = inb_model_of(runtime, entity);
    const inb_animation *states = entity->animations.items;
    for (uint32_t i = 0; i < entity->animation_count; i++) {
        const char *name = name_of(states, i);
        inb_dcl_settings settings = states[i].settings;
        if (is_finished(&states[i], duration_of(model, name), inb_world_time(runtime->world))) {
            /* The protocol has no time in a clip, so this is the only way to show the last frame.
             */
            settings.playing = states[i].shows;
            if (settings.playing) settings.speed = settings.speed > 0 ? FASTEST : -FASTEST;
        }
        inb_dcl_write_animation(output, name, &settings);
    }
}

static inb_dcl_animation describe(const inb_animation *state, const char *name, double duration,
                                  double time) {
    const inb_dcl_settings *settings = &state->settings;
    return (inb_dcl_animation){.clip = name,
                               .time = time_in(state, duration, time),
                               .duration = duration,
                               .weight = state->shows ? settings->weight : 0,
                               .speed = settings->speed,
                               .playing = settings->playing && !is_finished(state, duration, time),
                               .loop = settings->loop};
}

bool inb_animator_describe(const inb_dcl_model_def *model, const inb_snapshot *entity,
                           uint32_t index, double time, inb_dcl_animation *animation) {
    if (index < entity->animation_count) {
        const inb_animation *states = entity->animations;
        const char *name = name_of(states, index);
        *animation = describe(&states[index], name, duration_of(model, name), time);
        if (model && animation->duration == UNKNOWN) animation->weight = 0;
        return true;
    }
    if (index > 0 || entity->has_animator || !model || model->clip_count == 0) return false;
    const inb_animation first = {{.weight = 1, .speed = 1, .playing = true, .loop = true},
                                 .since = entity->model_since,
                                 .shows = true};
    *animation = describe(&first, model->clips->name, model->clips->duration, time);
    return true;
}

inb_status inb_dcl_animations(const inb_dcl_runtime *runtime, uint32_t entity, double time,
                              inb_dcl_animation *animations, uint32_t capacity, uint32_t *count) {
    if (!runtime || !count || (!animations && capacity > 0)) return INB_ERROR_ARGUMENT;
    *count = 0;
    if (!inb_runtime_query_time(runtime, &time)) return INB_ERROR_TIME;
    const inb_snapshot found = inb_snapshot_at(runtime, entity, time);
    const inb_dcl_model_def *model = inb_model_named(runtime, found.source);
    inb_dcl_animation animation;
    for (; inb_animator_describe(model, &found, *count, time, &animation); ++*count) {
        if (*count < capacity) animations[*count] = animation;
    }
    return INB_OK;
}
