/* Sampling, blending and matrices, held to the plain formulas in doubles. */
#include <math.h>
#include <stdlib.h>

#include "../../golden/random_model.h"
#include "support/testing.h"

#define SLOTS (3 * MODEL_NODES + MODEL_VALUES)
#define CLIPS 4

typedef struct quad {
    double v[4];
} quad;

static random_skeleton model;
static random_tracks clips[CLIPS];

static bool turns(uint32_t slot) { return slot < 3 * MODEL_NODES && slot % 3 == 1; }

static double dot(quad a, quad b) {
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2] + a.v[3] * b.v[3];
}

static quad sum(quad a, double of_a, quad b, double of_b) {
    for (int i = 0; i < 4; i++) a.v[i] = a.v[i] * of_a + b.v[i] * of_b;
    return a;
}

static quad unit(quad a) { return sum(a, 1 / sqrt(dot(a, a)), a, 0); }

static quad times(quad a, quad b) {
    const double *p = a.v;
    const double *q = b.v;
    return (quad){{p[3] * q[0] + p[0] * q[3] + p[1] * q[2] - p[2] * q[1],
                   p[3] * q[1] + p[1] * q[3] + p[2] * q[0] - p[0] * q[2],
                   p[3] * q[2] + p[2] * q[3] + p[0] * q[1] - p[1] * q[0],
                   p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]}};
}

static quad inverse(quad q) { return (quad){{-q.v[0], -q.v[1], -q.v[2], q.v[3]}}; }

static quad mixed(uint32_t slot, quad a, quad b, double s) {
    if (slot == SLOTS - 1) return s >= 0.5 ? b : a;
    if (!turns(slot)) return sum(a, 1 - s, b, s);
    const double angle = acos(fmin(1, fabs(dot(a, b))));
    if (angle < 1e-7) return a;
    return sum(a, sin((1 - s) * angle) / sin(angle), b,
               copysign(1, dot(a, b)) * sin(s * angle) / sin(angle));
}

static quad widen(const float *floats, uint32_t width) {
    quad value = {{0}};
    for (uint32_t i = 0; i < width; i++) value.v[i] = floats[i];
    return value;
}

static uint32_t slot_width(uint32_t slot) { return slot >= 3 * MODEL_NODES ? 1 : 3 + turns(slot); }

static quad row(const inb_track_def *track, uint32_t slot, uint32_t index) {
    const uint32_t column = slot_width(slot) == 1 ? slot - 3 * MODEL_NODES - track->target : 0;
    return widen(track->keys + index * track_width(track) + column, slot_width(slot));
}

static quad smooth_tangent(const inb_track_def *track, uint32_t slot, uint32_t key) {
    quad tangent = {{0}};
    for (uint32_t i = key - 1; key > 0 && key + 1 < track->key_count && i <= key; i++) {
        const double gap = 2 * (track->times[i + 1] - track->times[i]);
        tangent =
            sum(tangent, 1, sum(row(track, slot, i + 1), 1, row(track, slot, i), -1), 1 / gap);
    }
    return tangent;
}

static quad track_at(const inb_track_def *track, uint32_t slot, double time) {
    const bool cubic = track->curve == INB_TRACK_CUBIC;
    uint32_t key = 0;
    while (key + 1 < track->key_count && track->times[key + 1] <= time) key++;
    quad from = row(track, slot, cubic ? 3 * key + 1 : key);
    if (time > track->times[key] && key + 1 < track->key_count && track->curve != INB_TRACK_STEP) {
        const double span = track->times[key + 1] - track->times[key];
        const double s = (time - track->times[key]) / span;
        const quad to = row(track, slot, cubic ? 3 * key + 4 : key + 1);
        if (!cubic && turns(slot)) return mixed(slot, unit(from), unit(to), s);
        if (track->curve == INB_TRACK_LINEAR) return mixed(slot, from, to, s);
        const quad out = cubic ? row(track, slot, 3 * key + 2) : smooth_tangent(track, slot, key);
        const quad in =
            cubic ? row(track, slot, 3 * key + 3) : smooth_tangent(track, slot, key + 1);
        from = sum(sum(from, 2 * s * s * s - 3 * s * s + 1, to, 3 * s * s - 2 * s * s * s), 1,
                   sum(out, s * s * s - 2 * s * s + s, in, s * s * s - s * s), span);
    }
    return turns(slot) ? unit(from) : from;
}

static const inb_track_def *track_of(const random_tracks *clip, uint32_t slot) {
    for (const inb_track_def *t = clip->tracks; t < clip->tracks + clip->def.track_count; t++) {
        if (t->property == INB_TRACK_VALUES ? slot - 3 * MODEL_NODES - t->target < t->width
                                            : 3 * t->target + t->property == slot) {
            return t;
        }
    }
    return NULL;
}

static quad rest_of(uint32_t slot) {
    if (slot_width(slot) == 1) return widen(&model.values[slot - 3 * MODEL_NODES], 1);
    const quad rest = widen((const float *)model.rest + 4 * slot, slot_width(slot));
    return turns(slot) ? unit(rest) : rest;
}

static quad added(uint32_t slot, quad pose, quad value, quad first, double weight) {
    if (slot == SLOTS - 1) return mixed(slot, pose, value, weight);
    if (!turns(slot)) return sum(pose, 1, sum(value, 1, first, -1), weight);
    return mixed(slot, pose, times(pose, times(inverse(first), value)), weight);
}

/* Input i plays clip i. The last is additive. */
static quad blended(const inb_blend_input inputs[CLIPS], uint32_t slot) {
    const int32_t owner =
        slot_width(slot) == 1 ? model.value_nodes[slot - 3 * MODEL_NODES] : (int32_t)slot / 3;
    quad pose = rest_of(slot);
    quad beneath = pose;
    double total = 0;
    for (int i = 0; i < CLIPS; i++) {
        const inb_blend_input *input = &inputs[i];
        if (input->additive || (i && input->layer != input[-1].layer)) {
            if (total > 0 && total < 1) pose = mixed(slot, pose, beneath, 1 - total);
            beneath = pose;
            total = 0;
        }
        const inb_track_def *track = track_of(&clips[i], slot);
        const double weight = input->weight * (!input->mask ? 1
                                               : owner < 0  ? 0
                                                            : input->mask[owner]);
        if (!track || weight == 0) continue;
        const quad value = track_at(track, slot, input->time / 1000);
        if (input->additive) return added(slot, pose, value, track_at(track, slot, -1), weight);
        total += weight;
        pose = mixed(slot, pose, value, weight / total);
    }
    return pose;
}

static void assert_slot(const inb_transform *pose, uint32_t slot, quad expected) {
    const quad actual = widen((const float *)pose + 4 * slot, slot_width(slot));
    const double sign = turns(slot) ? copysign(1, dot(actual, expected)) : 1;
    for (int i = 0; i < 4; i++) assert_near(actual.v[i] * sign, expected.v[i], 1e-5);
}

static inb_skeleton *build(uint64_t *seed, inb_kernels kernels, inb_tracks *tracks[CLIPS]) {
    make_random_skeleton(seed, &model);
    model.def.kernels = kernels;
    inb_skeleton *skeleton;
    assert_ok(inb_skeleton_create(&model.def, &skeleton, NULL));
    for (int i = 0; i < CLIPS; i++) {
        make_random_tracks(seed, &model, random_below(seed, 2), &clips[i]);
        assert_ok(inb_tracks_create(skeleton, &clips[i].def, &tracks[i], NULL));
    }
    return skeleton;
}

static void destroy(inb_skeleton *skeleton, inb_tracks *tracks[CLIPS]) {
    for (int i = 0; i < CLIPS; i++) inb_tracks_destroy(tracks[i]);
    inb_skeleton_destroy(skeleton);
}

TEST(sampling_writes_what_the_tracks_drive_and_no_more) {
    for (uint64_t seed = 0, round = 0; round < 30; round++) {
        inb_tracks *tracks[CLIPS];
        inb_skeleton *skeleton = build(&seed, (inb_kernels)(round % 3), tracks);
        inb_transform pose[MODEL_POSE] = {0};
        const double time = round < 3 ? 400 : random_between(&seed, -100, 1300);
        inb_tracks_sample(tracks[0], time, pose);
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            const inb_track_def *track = track_of(&clips[0], slot);
            assert_slot(pose, slot, track ? track_at(track, slot, time / 1000) : (quad){{0}});
        }
        destroy(skeleton, tracks);
    }
}

TEST(layers_masks_and_additive_clips_blend_by_the_rule) {
    for (uint64_t seed = 1, round = 0; round < 60; round++) {
        inb_tracks *tracks[CLIPS];
        inb_skeleton *skeleton = build(&seed, (inb_kernels)(round % 3), tracks);
        float mask[MODEL_NODES] = {0};
        assert_ok(inb_skeleton_mask(skeleton, 0, 0.7F, mask));
        assert_ok(inb_skeleton_mask(skeleton, 14, 1, mask));
        inb_blend_input inputs[CLIPS];
        for (int i = 0; i < CLIPS; i++) {
            inputs[i] = (inb_blend_input){
                .tracks = tracks[i],
                .mask = random_below(&seed, 3) ? NULL : mask,
                .time = random_between(&seed, 0, 1200),
                .weight = (float)random_between(&seed, 0, 1.6),
                .layer = i ? inputs[i - 1].layer + (int32_t)random_below(&seed, 2) : -1,
                .additive = i == CLIPS - 1};
        }
        /* A switch that is added more than once has no plain formula. */
        const uint32_t slots = SLOTS - (inputs[CLIPS - 1].weight > 1);
        void *scratch = malloc(inb_skeleton_describe(skeleton).scratch_bytes);
        inb_transform pose[MODEL_POSE];
        assert_ok(inb_skeleton_blend(skeleton, inputs, CLIPS, scratch, pose));
        for (uint32_t slot = 0; slot < slots; slot++)
            assert_slot(pose, slot, blended(inputs, slot));
        free(scratch);
        destroy(skeleton, tracks);
    }
}

TEST(whole_poses_blend_too) {
    uint64_t seed = 2;
    inb_tracks *tracks[CLIPS];
    inb_skeleton *skeleton = build(&seed, INB_KERNELS_BEST, tracks);
    const inb_skeleton_info info = inb_skeleton_describe(skeleton);
    inb_transform sampled[MODEL_POSE];
    inb_transform pose[MODEL_POSE];
    memcpy(sampled, info.rest, sizeof sampled);
    inb_tracks_sample(tracks[0], 333, sampled);
    void *scratch = malloc(info.scratch_bytes);
    for (int additive = 0; additive < 2; additive++) {
        const inb_blend_input input = {.pose = sampled, .weight = 0.75F, .additive = additive};
        assert_ok(inb_skeleton_blend(skeleton, &input, 1, scratch, pose));
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            const quad value = widen((const float *)sampled + 4 * slot, slot_width(slot));
            assert_slot(pose, slot, mixed(slot, rest_of(slot), value, 0.75));
        }
    }
    float values[MODEL_VALUES];
    inb_skeleton_values(skeleton, info.rest, values);
    assert_memory_equal(values, model.values, sizeof values);
    free(scratch);
    destroy(skeleton, tracks);
}

static quad transformed(const float *matrix, quad point) {
    quad result = widen(matrix + 12, 3);
    for (int i = 0; i < 3; i++) result = sum(result, 1, widen(matrix + 4 * i, 3), point.v[i]);
    return result;
}

TEST(the_palette_takes_a_point_through_its_bind_and_every_ancestor) {
    const float root[16] = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1};
    for (uint64_t seed = 3, kernels = 0; kernels < 3; kernels++) {
        inb_tracks *tracks[CLIPS];
        inb_skeleton *skeleton = build(&seed, (inb_kernels)kernels, tracks);
        float matrices[16 * MODEL_NODES];
        float palette[16 * MODEL_NODES];
        inb_skeleton_matrices(skeleton, inb_skeleton_describe(skeleton).rest, root, matrices);
        inb_skeleton_palette(skeleton, matrices, palette);
        for (uint32_t joint = 0; joint < MODEL_NODES; joint++) {
            const quad start = {{1, -2, 3}};
            quad point = transformed(model.inverse_binds + 16 * joint, start);
            for (int32_t node = (int32_t)model.joints[joint]; node >= 0;
                 node = model.parents[node]) {
                const quad turn = rest_of(3 * (uint32_t)node + 1);
                for (int i = 0; i < 3; i++) point.v[i] *= model.rest[node].scale[i];
                point = sum(times(times(turn, point), inverse(turn)), 1,
                            rest_of(3 * (uint32_t)node), 1);
            }
            const quad gap =
                sum(transformed(root, point), 1, transformed(palette + 16 * joint, start), -1);
            assert_near(sqrt(dot(gap, gap)), 0, 1e-5);
            assert_true(palette[16 * joint + 3] == 0 && palette[16 * joint + 15] == 1);
        }
        destroy(skeleton, tracks);
    }
}

TEST(a_branch_updates_a_node_and_its_descendants_and_no_other_node) {
    for (uint64_t seed = 5, kernels = 0; kernels < 3; kernels++) {
        inb_tracks *tracks[CLIPS];
        inb_skeleton *skeleton = build(&seed, (inb_kernels)kernels, tracks);
        const inb_transform *rest = inb_skeleton_describe(skeleton).rest;
        float before[MODEL_NODES][16], after[MODEL_NODES][16], updated[MODEL_NODES][16];
        inb_transform pose[MODEL_POSE];
        memcpy(pose, rest, sizeof pose);
        inb_skeleton_matrices(skeleton, rest, NULL, before[0]);
        for (uint32_t node = 0; node < MODEL_NODES; node++) pose[node].translation[0] += 1;

        for (uint32_t top = 0; top < MODEL_NODES; top++) {
            inb_transform in_branch[MODEL_POSE];
            memcpy(in_branch, rest, sizeof in_branch);
            for (int32_t node = 0; node < MODEL_NODES; node++) {
                int32_t above = node;
                while (above >= 0 && above != (int32_t)top) above = model.parents[above];
                if (above >= 0) in_branch[node] = pose[node];
            }
            inb_skeleton_matrices(skeleton, in_branch, NULL, after[0]);
            memcpy(updated, before, sizeof updated);
            assert_ok(inb_skeleton_branch_matrices(skeleton, pose, NULL, top, updated[0]));
            assert_memory_equal(updated, after, sizeof after);
        }
        assert_int_equal(inb_skeleton_branch_matrices(skeleton, pose, NULL, MODEL_NODES, after[0]),
                         INB_ERROR_VALUE);
        destroy(skeleton, tracks);
    }
}

static void assert_skeleton_refused(inb_status status, const char *property) {
    inb_skeleton *skeleton;
    inb_error error;
    assert_int_equal(inb_skeleton_create(&model.def, &skeleton, &error), status);
    assert_string_equal(error.property, property);
    assert_null(skeleton);
    make_random_skeleton(&(uint64_t){4}, &model);
}

TEST(a_wrong_skeleton_is_refused_with_the_cause) {
    make_random_skeleton(&(uint64_t){4}, &model);
    model.parents[model.parents[14]] = 14;
    assert_skeleton_refused(INB_ERROR_VALUE, "parents");
    model.parents[3] = MODEL_NODES;
    assert_skeleton_refused(INB_ERROR_VALUE, "parents");
    model.joints[3] = MODEL_NODES;
    assert_skeleton_refused(INB_ERROR_VALUE, "joints");
    model.value_nodes[3] = -2;
    assert_skeleton_refused(INB_ERROR_VALUE, "value_nodes");
    model.rest[3].rotation[1] = NAN;
    assert_skeleton_refused(INB_ERROR_VALUE, "skeleton");
    model.def.node_count = INB_MAX_NODES + 1;
    assert_skeleton_refused(INB_ERROR_LIMIT, "skeleton");
}

static void assert_track_refused(const inb_skeleton *skeleton, inb_track_def wrong,
                                 const char *property) {
    const inb_track_def both[2] = {clips[0].tracks[0], wrong};
    inb_tracks_def def = inb_tracks_defaults();
    def.tracks = both;
    def.track_count = 2;
    inb_tracks *tracks;
    inb_error error;
    assert_int_not_equal(inb_tracks_create(skeleton, &def, &tracks, &error), INB_OK);
    assert_string_equal(error.property, property);
    assert_int_equal(error.offset, 1);
}

TEST(a_wrong_track_or_input_is_refused_with_the_cause) {
    inb_tracks *tracks[CLIPS];
    inb_skeleton *skeleton = build(&(uint64_t){5}, INB_KERNELS_BEST, tracks);
    const float good[6] = {0, 1};
    const float nan[6] = {0, NAN};
#define TRACK(...) ((inb_track_def){.key_count = 2, __VA_ARGS__})
    assert_track_refused(skeleton, TRACK(.times = good + 1, .keys = good), "times");
    assert_track_refused(skeleton, TRACK(.times = nan, .keys = good), "times");
    assert_track_refused(skeleton, TRACK(.times = good, .keys = nan), "keys");
    assert_track_refused(skeleton, TRACK(.times = good), "tracks");
    assert_track_refused(skeleton, TRACK(.times = good, .keys = good, .target = 90), "target");

    inb_transform pose[MODEL_POSE];
    void *scratch = malloc(inb_skeleton_describe(skeleton).scratch_bytes);
    inb_blend_input inputs[2] = {{.tracks = tracks[0], .layer = 1}, {.tracks = tracks[1]}};
    assert_int_equal(inb_skeleton_blend(skeleton, inputs, 2, scratch, pose), INB_ERROR_VALUE);
    inputs[0].weight = NAN;
    assert_int_equal(inb_skeleton_blend(skeleton, inputs, 1, scratch, pose), INB_ERROR_VALUE);
    inputs[1].time = NAN;
    assert_int_equal(inb_skeleton_blend(skeleton, inputs + 1, 1, scratch, pose), INB_ERROR_TIME);
    free(scratch);
    destroy(skeleton, tracks);
}

TEST(running_out_of_memory_leaks_nothing) {
    uint64_t seed = 6;
    make_random_skeleton(&seed, &model);
    make_random_tracks(&seed, &model, true, &clips[0]);
    for (size_t fail_at = 1; fail_at <= 4; fail_at++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        model.def.allocator = &counter.allocator;
        inb_skeleton *skeleton;
        inb_tracks *tracks = NULL;
        inb_status status = inb_skeleton_create(&model.def, &skeleton, NULL);
        if (!status) status = inb_tracks_create(skeleton, &clips[0].def, &tracks, NULL);
        assert_int_equal(status, fail_at < 4 ? INB_ERROR_MEMORY : INB_OK);
        inb_tracks_destroy(tracks);
        inb_skeleton_destroy(skeleton);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_writes_what_the_tracks_drive_and_no_more),
        cmocka_unit_test(layers_masks_and_additive_clips_blend_by_the_rule),
        cmocka_unit_test(whole_poses_blend_too),
        cmocka_unit_test(a_branch_updates_a_node_and_its_descendants_and_no_other_node),
        cmocka_unit_test(the_palette_takes_a_point_through_its_bind_and_every_ancestor),
        cmocka_unit_test(a_wrong_skeleton_is_refused_with_the_cause),
        cmocka_unit_test(a_wrong_track_or_input_is_refused_with_the_cause),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
