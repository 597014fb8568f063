/* The work of bench/models/workload.mjs, on the file that it writes. */
#include "models.h"

#include <stdio.h>

#include "contender.h"

#define MOST_FLOATS (1 << 24)

static model source;
static poser *pose_character;
static uint32_t character_count, frames;
static float *palettes;

static inb_skeleton *skeleton;
static inb_blend_input inputs[MODEL_CLIPS];
static inb_transform *pose;
static float *scratch, *matrices;

static const float *take(const float **next, size_t count) { return (*next += count) - count; }

static int32_t *take_integers(const float **next, uint32_t count) {
    int32_t *integers = allocate(count * sizeof *integers);
    for (uint32_t i = 0; i < count; i++) integers[i] = (int32_t)*take(next, 1);
    return integers;
}

static void read_model(const char *path) {
    float *floats = allocate(MOST_FLOATS * sizeof *floats);
    FILE *file = fopen(path, "rb");
    if (!file || fread(floats, sizeof *floats, MOST_FLOATS, file) == 0 || fclose(file)) {
        require(INB_ERROR_ARGUMENT);
    }
    const float *next = floats;
    inb_skeleton_def *def = &source.skeleton;
    *def = inb_skeleton_defaults();
    def->node_count = (uint32_t)*next++;
    def->joint_count = (uint32_t)*next++;
    def->parents = take_integers(&next, def->node_count);
    def->rest = (const inb_transform *)take(&next, 12 * def->node_count);
    def->joints = (const uint32_t *)take_integers(&next, def->joint_count);
    def->inverse_binds = take(&next, 16 * def->joint_count);
    for (int i = 0; i < MODEL_CLIPS; i++) {
        inb_tracks_def *clip = &source.clips[i];
        *clip = inb_tracks_defaults();
        clip->time_unit = 1000;
        clip->duration = 1000.0 * *next++;
        clip->track_count = (uint32_t)*next++;
        inb_track_def *tracks = allocate(clip->track_count * sizeof *tracks);
        for (inb_track_def *track = tracks; track < tracks + clip->track_count; track++) {
            const float *head = take(&next, 3);
            *track = (inb_track_def){.property = (inb_track_property)head[0],
                                     .target = (uint32_t)head[1],
                                     .key_count = (uint32_t)head[2]};
            track->times = take(&next, track->key_count);
            track->keys =
                take(&next, track->key_count * (track->property == INB_TRACK_ROTATION ? 4 : 3));
        }
        clip->tracks = tracks;
        source.weights[i] = i ? 0.4F : 0.6F;
    }
}

static void pose_with_engine(uint32_t character, const double times[MODEL_CLIPS], float *palette) {
    (void)character;
    for (int i = 0; i < MODEL_CLIPS; i++) inputs[i].time = times[i];
    require(inb_skeleton_blend(skeleton, inputs, MODEL_CLIPS, scratch, pose));
    inb_skeleton_matrices(skeleton, pose, NULL, matrices);
    inb_skeleton_palette(skeleton, matrices, palette);
}

static poser *engine_poser(inb_kernels kernels) {
    source.skeleton.kernels = kernels;
    source.skeleton.allocator = &counting_allocator;
    require(inb_skeleton_create(&source.skeleton, &skeleton, NULL));
    for (int i = 0; i < MODEL_CLIPS; i++) {
        inb_tracks *tracks;
        require(inb_tracks_create(skeleton, &source.clips[i], &tracks, NULL));
        inputs[i] = (inb_blend_input){.tracks = tracks, .weight = source.weights[i]};
    }
    const inb_skeleton_info info = inb_skeleton_describe(skeleton);
    pose = allocate(info.pose_length * sizeof *pose);
    scratch = allocate(info.scratch_bytes);
    matrices = allocate(info.node_count * sizeof(float[16]));
    return pose_with_engine;
}

static void frame(void) {
    frames++;
    for (uint32_t character = 0; character < character_count; character++) {
        const double time = frames * FRAME_MS + character * 37.3;
        double times[MODEL_CLIPS];
        for (int i = 0; i < MODEL_CLIPS; i++) {
            const double duration = source.clips[i].duration;
            times[i] = time - duration * (double)(int64_t)(time / duration);
        }
        pose_character(character, times,
                       palettes + (size_t)16 * source.skeleton.joint_count * character);
    }
}

static const float *summary(uint32_t character) {
    static float position[4];
    const size_t joints = source.skeleton.joint_count;
    memset(position, 0, sizeof position);
    for (size_t i = 0; i < 16 * joints; i++) {
        position[i % 4] += palettes[16 * joints * character + i] / (float)joints;
    }
    return position;
}

contender model_contender(const char *name, const char *path, uint32_t count) {
    read_model(path);
    character_count = count;
    palettes = allocate(sizeof(float[16]) * source.skeleton.joint_count * count);
    if (strcmp(name, "rig-ozz") != 0) {
        pose_character =
            engine_poser(strcmp(name, "rig-simd128") ? INB_KERNELS_BEST : INB_KERNELS_SIMD128);
    }
#ifdef WITH_OZZ
    if (!pose_character) pose_character = ozz_poser(&source, count);
#endif
    require(pose_character ? INB_OK : INB_ERROR_UNSUPPORTED);
    return (contender){.frame = frame, .read = summary};
}
