/* A world with one rig and three clips, for the tests of src/rig. */
#ifndef INB_TESTS_RIG_STAGE_H
#define INB_TESTS_RIG_STAGE_H

#include <math.h>

#include "support/testing.h"

/* Two nodes. Clip i lasts (i + 1) s, and takes both forward at 4(i + 1) a second, at a height of i
 * + 1. */
#define CLIPS 3
#define X 0
#define Y 1

typedef struct stage {
    counting_allocator counter;
    inb_world *world;
    inb_skeleton *skeleton;
    inb_tracks *tracks[CLIPS];
    inb_play_clip clips[CLIPS];
    inb_rig *rig;
    char markers[64];
    int left;
} stage;

static inline void open_stage(stage *s) {
    memset(s, 0, sizeof *s);
    counting_allocator_init(&s->counter);
    inb_world_def world = inb_world_defaults();
    world.allocator = &s->counter.allocator;
    assert_ok(inb_world_create(&world, &s->world));
    inb_skeleton_def def = inb_skeleton_defaults();
    def.node_count = 2;
    def.parents = (const int32_t[]){-1, 0};
    def.allocator = &s->counter.allocator;
    assert_ok(inb_skeleton_create(&def, &s->skeleton, NULL));
    for (int i = 0; i < CLIPS; i++) {
        const float n = (float)i + 1;
        const float times[] = {0, 1000 * n};
        const float keys[] = {0, n, 0, 4 * n * n, n, 0};
        const inb_track_def tracks[] = {
            {.target = 0, .key_count = 2, .times = times, .keys = keys},
            {.target = 1, .key_count = 2, .times = times, .keys = keys}};
        inb_tracks_def set = inb_tracks_defaults();
        set.tracks = tracks;
        set.track_count = 2;
        assert_ok(inb_tracks_create(s->skeleton, &set, &s->tracks[i], NULL));
        s->clips[i] = (inb_play_clip){s->tracks[i], i};
    }
    assert_ok(inb_rig_create(s->world, s->skeleton, &s->rig));
}

static inline void close_stage(stage *s) {
    inb_rig_destroy(s->rig);
    assert_int_equal(inb_world_motion_count(s->world), 0);
    for (int i = 0; i < CLIPS; i++) inb_tracks_destroy(s->tracks[i]);
    inb_skeleton_destroy(s->skeleton);
    inb_world_destroy(s->world);
    assert_int_equal(s->counter.live_blocks, 0);
}

/* Goes to `time` in frames of at most `frame` ms, with no allocation. */
static inline void run(stage *s, double time, double frame) {
    const size_t allocations = s->counter.allocations;
    do {
        assert_ok(inb_world_advance(s->world, fmin(time, inb_world_time(s->world) + frame)));
        for (inb_rig_event event; inb_rig_next_event(s->rig, &event);) {
            if (event.kind == INB_RIG_EVENT_LEFT) s->left++;
            if (event.kind == INB_RIG_EVENT_MARKER) {
                s->markers[strlen(s->markers)] = (char)('a' + event.index);
            }
        }
    } while (inb_world_time(s->world) < time);
    assert_int_equal(s->counter.allocations, allocations);
}

static inline double at(stage *s, int node, int axis) {
    float scratch[64];
    inb_transform pose[2];
    assert_true(inb_skeleton_describe(s->skeleton).scratch_bytes <= sizeof scratch);
    assert_ok(inb_rig_pose(s->rig, scratch, pose));
    return pose[node].translation[axis];
}

static inline inb_motion play(stage *s, inb_play_def def) {
    inb_motion motion;
    assert_ok(inb_rig_play(s->rig, &def, &motion));
    return motion;
}

static inline inb_play_def fading(stage *s, int clip, double fade) {
    inb_play_def def = inb_play_defaults(&s->clips[clip]);
    def.fade = fade;
    return def;
}

#endif
