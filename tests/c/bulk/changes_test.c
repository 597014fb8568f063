/* A host that copies only what has changed ends up with all that the public functions write. */
#include "support/random.h"
#include "support/testing.h"

#include "bulk/host.h"

#define COUNT (2 * INB_TILE_INSTANCES + 37)
#define HANDLES 6

static const struct {
    inb_part property;
    const char *text;
} texts[] = {
    {INB_PART_POSITION, "attribute: position; to: 1 2 3, -2 0 1; dur: 200"},
    {INB_PART_POSITION, "attribute: position; to: 0 1 0; dur: 150; composite: add"},
    {INB_PART_POSITION, "mode: move-rotate-scale; positionEnd: 8 0 0; scaleEnd: 1 5 1; dur: 99"},
    {INB_PART_ROTATION, "mode: rotate-continuous; direction: 1 2 3; speed: 100"},
    {INB_PART_SCALE, "attribute: scale; to: 2 2 2; dur: 120; weight: 0.5; fill: none"},
    {INB_PART_SCALE, "attribute: scale; to: 3 1 1, 1 1 3; dur: 300; interpolation: step"},
    {INB_PART_COLOR, "attribute: color; to: red; dur: 180; delay: 40"},
};

typedef struct scene {
    inb_world *world;
    inb_instances *instances;
    uint64_t seed;
    struct {
        inb_motion clips;
        uint32_t first;
    } handles[HANDLES];
    float matrices[COUNT][16], colors[COUNT][3];
} scene;

static inb_clip *clip_of(const char *text) {
    inb_clip *clip = NULL;
    assert_ok(inb_clip_from_text(text, strlen(text), NULL, &clip, NULL));
    return clip;
}

static void play(scene *in, uint32_t handle, uint32_t first, uint32_t count) {
    double delays[COUNT], times[COUNT], speeds[COUNT];
    for (uint32_t i = 0; i < count; i++) {
        delays[i] = random_below(&in->seed, 60);
        times[i] = random_below(&in->seed, 40);
        speeds[i] = 1 + random_below(&in->seed, 2);
    }
    const uint32_t text = random_below(&in->seed, sizeof texts / sizeof *texts);
    const inb_instance_clips_def def = {
        clip_of(texts[text].text), texts[text].property, first, count, true, delays, times, speeds};
    inb_motion clips;
    assert_ok(inb_instances_add_clips(in->instances, &def, &clips));
    inb_clip_release(def.clip);
    assert_ok(inb_motion_begin(in->world, clips, NULL));
    inb_instances_commit_clips(in->instances, first, def.property, clips);
    inb_motion_remove(in->world, in->handles[handle].clips);
    in->handles[handle].clips = clips;
    in->handles[handle].first = first;
}

static void start_transition(scene *in, uint32_t first, uint32_t count) {
    const float end[3] = {(float)random_between(&in->seed, 0, 1), 0.5F, 0.25F};
    const inb_part property = random_below(&in->seed, 4);
    inb_aim_def def = inb_aim_defaults(clip_of("attribute: value; to: 1; dur: 130"));
    def.first = first;
    def.count = count;
    def.to = end;
    def.one_to = true;
    inb_array *array = inb_instances_array(in->instances, property);
    uint32_t transition;
    int64_t duration;
    inb_motion clock;
    assert_ok(inb_array_prepare(array, &def, false, &transition, &duration));
    assert_ok(inb_transition_add_clock(in->world, &def, duration, &clock));
    inb_array_set_clock(array, transition, clock);
    inb_instances_commit_transition(in->instances, property, transition, &def);
    assert_true(inb_array_has_transition(array, transition, clock));
    assert_ok(inb_motion_begin(in->world, clock, NULL));
    inb_clip_release(def.curve);
}

static void command_at_random(scene *in) {
    const uint32_t first = random_below(&in->seed, COUNT);
    const uint32_t count = 1 + random_below(&in->seed, COUNT - first);
    const uint32_t handle = random_below(&in->seed, HANDLES);
    const inb_motion clips = in->handles[handle].clips;
    switch (random_below(&in->seed, 8)) {
    case 0:
    case 1: play(in, handle, first, count); return;
    case 2: start_transition(in, first, count); return;
    case 3: inb_motion_pause(in->world, clips); return;
    case 4: inb_instances_remove_clips(in->instances, in->handles[handle].first, clips); return;
    case 5: inb_motion_seek(in->world, clips, random_below(&in->seed, 200)); return;
    case 6: inb_motion_reverse(in->world, clips); return;
    default: return;
    }
}

static void copy_changes(scene *in) {
    static float scratch[INB_TILE_INSTANCES * 16];
    inb_instances_update(in->instances);
    for (inb_instance_span span = {0}; inb_instances_next_matrices(in->instances, &span, scratch);)
        memcpy(in->matrices[span.first], span.floats, (span.end - span.first) * sizeof(float[16]));
    for (inb_instance_span span = {0}; inb_instances_next_colors(in->instances, &span, scratch);)
        memcpy(in->colors[span.first], span.floats, (span.end - span.first) * sizeof(float[3]));
}

TEST(the_changed_spans_are_all_that_has_changed) {
    static scene in;
    static float matrices[COUNT][16], colors[COUNT][3];
    for (uint64_t seed = 1; seed <= 12; seed++) {
        in = (scene){.seed = seed};
        assert_ok(inb_world_create(NULL, &in.world));
        assert_ok(inb_instances_create(in.world, COUNT, &in.instances));
        inb_instances_flag(in.instances, INB_PART_POSITION, 0, COUNT);
        for (int round = 0; round < 120; round++) {
            command_at_random(&in);
            if (round % 4) assert_ok(inb_world_step(in.world, random_below(&in.seed, 70)));
            copy_changes(&in);
            /* A colour that nothing moves is not written at all. */
            memcpy(colors, in.colors, sizeof colors);
            assert_ok(inb_instances_write_matrices(in.instances, matrices, sizeof *matrices));
            assert_ok(inb_instances_write_colors(in.instances, colors, sizeof *colors));
            assert_memory_equal(matrices, in.matrices, sizeof matrices);
            assert_memory_equal(colors, in.colors, sizeof colors);
        }
        inb_instances_free(in.instances);
        assert_ok(inb_world_step(in.world, 10));
        inb_world_destroy(in.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_changed_spans_are_all_that_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
