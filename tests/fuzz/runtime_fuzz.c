/*
 * Any bytes as a scene's messages. One of an unknown type ends a tick, and that type picks the
 * length of the frame. Whatever comes out must be finite, and sound as a message. The history must
 * give back what a query foresaw.
 */
#include <math.h>
#include <stdlib.h>

#include <inbetween/inbetween.h>

#define HISTORY 7e4

static void require(bool holds) {
    if (!holds) abort();
}

static bool is_sound(const uint8_t *bytes, size_t length) {
    inb_dcl_runtime *runtime;
    require(inb_dcl_create(NULL, &runtime) == INB_OK);
    inb_dcl_receive(runtime, bytes, length);
    uint32_t count;
    const inb_dcl_problem *problems = inb_dcl_problems(runtime, &count);
    bool sound = true;
    /* A joiner meets these faults of the scene again. */
    for (uint32_t i = 0; i < count; i++) {
        sound &= strstr(problems[i].message, "cycle") || strstr(problems[i].message, "alone");
    }
    inb_dcl_destroy(runtime);
    return sound;
}

static void check_animations(const inb_dcl_runtime *runtime, uint32_t entity) {
    static inb_dcl_animation states[INB_DCL_MAX_ANIMATIONS];
    uint32_t count;
    require(
        !inb_dcl_animations(runtime, entity, INB_DCL_NOW, states, INB_DCL_MAX_ANIMATIONS, &count));
    for (const inb_dcl_animation *state = states; state < states + count; state++) {
        require(isfinite(state->time) && state->weight >= 0 && state->weight <= 1);
        require(state->duration < 0 || (state->time >= 0 && state->time <= state->duration));
        require(strlen(state->clip) < INB_MAX_MESSAGE_BYTES);
    }
}

static void check_queries(inb_dcl_runtime *runtime) {
    uint32_t count;
    const uint32_t *changed = inb_dcl_take_changes(runtime, &count);
    for (uint32_t i = 0; i < count; i++) {
        inb_dcl_location location = {0};
        require(!inb_dcl_locate(runtime, changed[i], INB_DCL_WORLD, INB_MAX_TIME, &location, NULL));
        for (int j = 0; j < 16; j++)
            require(isfinite(location.matrix[j] + location.rotation[j % 4]));
        check_animations(runtime, changed[i]);
    }
}

static void check_output(inb_dcl_runtime *runtime) {
    const uint8_t *bytes;
    size_t length;
    require(inb_dcl_flush(runtime, &bytes, &length) == INB_OK);
    for (size_t offset = 0; offset < length;) {
        const size_t start = offset;
        inb_dcl_message message;
        inb_pose pose = inb_pose_identity();
        uint32_t parent;
        inb_dcl_state state;
        float time;
        require(inb_dcl_read_message(bytes, length, &offset, &message, NULL) == INB_OK);
        if (message.operation == INB_DCL_DELETE_COMPONENT) continue;
        if (message.component == INB_DCL_TRANSFORM) {
            require(!inb_dcl_decode_transform(message.data, message.length, &pose, &parent, NULL));
        } else if (message.component == INB_DCL_ANIMATOR) {
            require(is_sound(bytes + start, offset - start));
        } else {
            require(!inb_dcl_decode_state(message.data, message.length, &state, &time, NULL));
        }
    }
    uint32_t count;
    const uint32_t *changed = inb_dcl_changes(runtime, &count);
    for (uint32_t i = 0; i < count; i++) {
        const inb_dcl_entity entity = inb_dcl_describe(runtime, changed[i]);
        for (int j = 0; j < 4 * INB_CHANNEL_COUNT; j++) {
            require(isfinite(entity.pose.channel[j / 4][j % 4]));
        }
        require(entity.current_time >= 0 && entity.current_time <= 1);
    }
}

static void check_join_messages(const inb_dcl_runtime *runtime) {
    size_t length;
    size_t written = 0;
    require(inb_dcl_join_messages(runtime, NULL, 0, &length) == INB_OK);
    uint8_t *bytes = malloc(length + 1);
    require(bytes && inb_dcl_join_messages(runtime, bytes, length, &written) == INB_OK);
    require(written == length && is_sound(bytes, length));
    free(bytes);
}

/* Where a query foresaw one entity, early in the last frame. */
typedef struct sighting {
    uint32_t entity;
    double time;
    inb_dcl_location location;
} sighting;

static void check_history(const inb_dcl_runtime *runtime, sighting *last) {
    inb_dcl_location found;
    const double now = inb_dcl_time(runtime);
    if (last->entity && now > last->time + 1 && now <= last->time + HISTORY) {
        require(!inb_dcl_locate(runtime, last->entity, INB_DCL_WORLD, last->time, &found, NULL));
        for (int i = 0; i < 16; i++) require(found.matrix[i] == last->location.matrix[i]);
    }
    last->time = now + 1;
    if (inb_dcl_entities(runtime, &last->entity, 1) == 0) last->entity = 0;
    require(!inb_dcl_locate(runtime, last->entity, INB_DCL_WORLD, now + 1, &last->location, NULL) ||
            now + 1 > INB_MAX_TIME);
}

static void play_tick(inb_dcl_runtime *runtime, const uint8_t *bytes, size_t length, uint32_t frame,
                      sighting *last) {
    static const double frames[] = {0, 1e-6, 1000.0 / 60, 250, 1000, 6e4, 864e5, 3e10};
    inb_status status = inb_dcl_receive(runtime, bytes, length);
    uint32_t count;
    const inb_dcl_problem *problems = inb_dcl_problems(runtime, &count);
    require(status == (count ? problems->status : INB_OK));
    /* A problem that the decoders did not word is one that they let through to the engine. */
    for (uint32_t i = 0; i < count; i++) {
        require(strcmp(problems[i].message, inb_status_message(problems[i].status)) != 0);
    }
    const inb_pose player = inb_pose_identity();
    if (frame % 5 == 0) require(!inb_dcl_place(runtime, 1, frame % 2 ? &player : NULL, NULL));
    check_history(runtime, last);
    inb_dcl_step(runtime, frames[frame % (sizeof frames / sizeof *frames)]);
    check_output(runtime);
    check_queries(runtime);
    if (length > 0) check_join_messages(runtime);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    inb_dcl_def def = inb_dcl_defaults();
    def.ignore_continuous_easing = length % 8 == 0;
    def.sdk_sequences = length % 7 == 0;
    def.reply_ticks = (uint8_t)(length % 5);
    def.history = HISTORY;
    inb_dcl_runtime *runtime;
    require(inb_dcl_create(&def, &runtime) == INB_OK);
    static const inb_dcl_clip clips[] = {{.name = "a", .duration = 400}, {.name = "b"}};
    inb_dcl_model_def model = inb_dcl_model_defaults();
    model.source = "m";
    model.clips = clips;
    model.clip_count = 2;
    require(inb_dcl_add_model(runtime, &model, NULL) == INB_OK);
    sighting last = {0};
    size_t start = 0;
    for (size_t offset = 0; offset < length;) {
        inb_dcl_message message;
        inb_dcl_read_message(bytes, length, &offset, &message, NULL);
        if (message.operation <= INB_DCL_APPEND && offset < length) continue;
        play_tick(runtime, bytes + start, offset - start, message.operation, &last);
        start = offset;
    }
    for (uint32_t frame = 2; frame < 8; frame++) play_tick(runtime, NULL, 0, frame, &last);
    inb_dcl_destroy(runtime);
    return 0;
}
