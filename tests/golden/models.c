/* The golden scene's models: a rig with every kind of track and play. */
#include "random_model.h"
#include "scene.h"

#define CLIPS 4
#define FRAMES 60

static random_skeleton model;
static random_tracks source;

static bool play_something(inb_rig *rig, const inb_play_clip *clips, const float *mask,
                           uint64_t *seed) {
    inb_play_def def = inb_play_defaults(clips + random_below(seed, CLIPS - 1));
    def.clip_count = 1 + random_below(seed, 2);
    def.value = random_between(seed, 0, CLIPS);
    def.mask = random_below(seed, 3) ? NULL : mask;
    def.layer = (int32_t)random_below(seed, 2);
    def.fade = random_between(seed, 0, 300);
    def.speed = random_between(seed, -2, 2);
    def.weight = (float)random_between(seed, 0, 1.5);
    def.yoyo = random_below(seed, 4) == 0;
    def.additive = random_below(seed, 4) == 0;
    def.root_motion = random_below(seed, 2);
    def.root_turns = random_below(seed, 2);
    def.root_rises = random_below(seed, 2);
    if (random_below(seed, 4) == 0) {
        static const double points[2 * CLIPS] = {0, 0, 0.3, 1, -2, 0.5, 1, -1};
        def.clips = clips;
        def.clip_count = CLIPS;
        def.points = points;
        def.value = random_between(seed, -1, 1);
        def.value_y = random_between(seed, -1, 1);
    }
    if (random_below(seed, 4) == 0 &&
        inb_rig_set_speed(rig, random_between(seed, 0, 2), (inb_target){0})) {
        return false;
    }
    if (def.clip_count > 1 || random_below(seed, 2)) return inb_rig_play(rig, &def, NULL) == INB_OK;

    /* A short part of the clip, and then the whole. */
    inb_motion first, next;
    inb_play_def part = def;
    part.repeat = 0;
    part.range_end = inb_tracks_describe(def.clips->tracks).duration / 8;
    part.range_start = part.range_end / 2;
    def.idle = true;
    def.fade /= 16;
    return !inb_rig_play(rig, &part, &first) && !inb_rig_play(rig, &def, &next) &&
           !inb_rig_chain(rig, first, next);
}

static uint64_t hash_frames(inb_world *world, const inb_skeleton *skeleton, inb_rig *rig,
                            const inb_play_clip *clips, uint64_t *seed) {
    static inb_transform pose[MODEL_POSE];
    static float scratch[16 * MODEL_POSE];
    static float mask[MODEL_NODES];
    static float matrices[16 * MODEL_NODES];
    static float palette[16 * MODEL_NODES];
    if (inb_skeleton_describe(skeleton).scratch_bytes > sizeof scratch ||
        inb_skeleton_mask(skeleton, 7, 0.8F, mask) ||
        inb_rig_set_root(rig, 0, (const float[]){0, 0.6F, 0.8F})) {
        return 0;
    }
    uint64_t hash = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 3 == 0 && !play_something(rig, clips, mask, seed)) return 0;
        inb_world_step(world, random_between(seed, 0, 60));
        if (inb_rig_pose(rig, scratch, pose)) return 0;
        inb_skeleton_matrices(skeleton, pose, NULL, matrices);
        inb_skeleton_palette(skeleton, matrices, palette);
        double travel[3];
        float numbers[MODEL_VALUES + 4];
        inb_rig_travel(rig, travel);
        inb_skeleton_values(skeleton, pose, numbers);
        for (int i = 0; i < 3; i++) numbers[MODEL_VALUES + i] = (float)travel[i];
        numbers[MODEL_VALUES + 3] = (float)inb_rig_turn(rig);
        hash = mix_floats(mix_floats(hash, numbers, MODEL_VALUES + 4), palette, 16 * MODEL_NODES);
    }
    return hash;
}

uint64_t golden_models(inb_world *world, inb_kernels kernels) {
    uint64_t seed = 12;
    make_random_skeleton(&seed, &model);
    model.def.kernels = kernels;
    inb_skeleton *skeleton;
    if (inb_skeleton_create(&model.def, &skeleton, NULL)) return 0;
    inb_tracks *tracks[CLIPS];
    inb_play_clip clips[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        make_random_tracks(&seed, &model, i < 2, &source);
        inb_tracks_create(skeleton, &source.def, &tracks[i], NULL);
        clips[i] = (inb_play_clip){tracks[i], i};
    }
    inb_rig *rig = NULL;
    const uint64_t hash =
        inb_rig_create(world, skeleton, &rig) ? 0 : hash_frames(world, skeleton, rig, clips, &seed);
    inb_rig_destroy(rig);
    for (int i = 0; i < CLIPS; i++) inb_tracks_destroy(tracks[i]);
    inb_skeleton_destroy(skeleton);
    return hash;
}
