/* Any bytes as each component. What decodes must play, stay finite, and encode to the same. */
#include <math.h>
#include <stdlib.h>

#include <inbetween/inbetween.h>

#define MOST_STEPS 64

static void require(bool holds) {
    if (!holds) abort();
}

static void require_finite(const inb_pose *pose) {
    for (int i = 0; i < 4 * INB_CHANNEL_COUNT; i++) require(isfinite(pose->channel[i / 4][i % 4]));
}

static void play(const inb_sequence_def *sequence) {
    static const double times[] = {0, 0.001, 16.7, 999, 1e6, 2592e6, INB_MAX_TIME};
    inb_clip *clip;
    require(inb_clip_from_sequence(sequence, NULL, &clip, NULL) == INB_OK);
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        inb_pose pose;
        require(inb_clip_sample(clip, NULL, times[i], &pose) == INB_OK);
        require_finite(&pose);
    }
    inb_clip_release(clip);
}

/* The first encoding drops what was skipped, and after it nothing more may change. */
static void recode(inb_sequence_def *sequence, inb_tween_def *steps) {
    static uint8_t bytes[2][MOST_STEPS * 132];
    size_t lengths[2];
    for (int i = 0; i < 2; i++) {
        require(!inb_dcl_encode_sequence(sequence, bytes[i], sizeof *bytes, &lengths[i], NULL));
        require(!inb_dcl_decode_sequence(bytes[i], lengths[i], sequence, steps, MOST_STEPS, NULL));
    }
    require(lengths[0] == lengths[1] && memcmp(bytes[0], bytes[1], lengths[0]) == 0);
}

/* These have no decoder but the runtime's. One that it refuses must leave no trace. */
static void receive(uint32_t component, const uint8_t *bytes, size_t length) {
    const inb_dcl_message message = {INB_DCL_PUT, 512, component, 1, bytes, length};
    size_t size = inb_dcl_write_message(&message, NULL, 0);
    uint8_t *framed = malloc(size);
    inb_dcl_runtime *runtime;
    require(inb_dcl_create(NULL, &runtime) == INB_OK && framed);
    inb_dcl_write_message(&message, framed, size);
    bool refused = inb_dcl_receive(runtime, framed, size) != INB_OK;
    const inb_dcl_problem *problem = inb_dcl_problems(runtime, NULL);
    require(!refused || (problem->entity == 512 && problem->offset <= size));
    require(inb_dcl_describe(runtime, 512).exists != refused);
    inb_dcl_destroy(runtime);
    free(framed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static inb_tween_def steps[MOST_STEPS];
    steps[0] = inb_tween_defaults();
    inb_sequence_def sequence = inb_sequence_defaults();
    inb_error error;
    if (inb_dcl_decode_tween(bytes, length, steps, &error) == INB_OK) {
        sequence.steps = steps;
        sequence.step_count = 1;
        play(&sequence);
        recode(&sequence, steps);
    } else {
        require(error.offset <= length && error.message[0]);
    }
    if (!inb_dcl_decode_sequence(bytes, length, &sequence, steps, MOST_STEPS, NULL) &&
        sequence.steps) {
        if (sequence.step_count > 0) play(&sequence);
        recode(&sequence, steps);
    }

    inb_dcl_state state;
    float time;
    if (inb_dcl_decode_state(bytes, length, &state, &time, NULL) == INB_OK) {
        size_t size;
        require(inb_dcl_encode_state(state, time, NULL, 0, &size, NULL) == INB_OK);
    }
    inb_pose pose = inb_pose_identity();
    uint32_t parent;
    inb_dcl_decode_material(bytes, length, &pose, NULL);
    inb_dcl_decode_transform(bytes, length, &pose, &parent, NULL);
    require_finite(&pose);
    receive(INB_DCL_ANIMATOR, bytes, length);
    receive(INB_DCL_GLTF_CONTAINER, bytes, length);
    return 0;
}
