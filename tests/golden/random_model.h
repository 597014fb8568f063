/* Seeded skeletons and tracks of every kind, for the golden scene and the rig's tests. */
#ifndef GOLDEN_RANDOM_MODEL_H
#define GOLDEN_RANDOM_MODEL_H

#include <inbetween/inbetween.h>

#include "../c/support/random.h"

#define MODEL_NODES 90
#define MODEL_VALUES 6
#define MODEL_KEYS 6
#define MODEL_POSE (MODEL_NODES + MODEL_VALUES / 3)

typedef struct random_skeleton {
    inb_skeleton_def def;
    int32_t parents[MODEL_NODES], value_nodes[MODEL_VALUES];
    inb_transform rest[MODEL_NODES];
    float values[MODEL_VALUES], inverse_binds[16 * MODEL_NODES];
    bool switches[MODEL_VALUES];
    uint32_t joints[MODEL_NODES];
} random_skeleton;

typedef struct random_tracks {
    inb_tracks_def def;
    inb_track_def tracks[3 * MODEL_NODES + 2];
    float times[3 * MODEL_NODES + 2][MODEL_KEYS], keys[3 * MODEL_NODES + 2][15 * MODEL_KEYS];
} random_tracks;

static inline void random_floats(uint64_t *seed, float *floats, size_t count, double middle) {
    for (size_t i = 0; i < count; i++) floats[i] = (float)(middle + random_between(seed, -.3, .3));
}

/* Its nodes are in no order, and its last value is a switch. */
static inline void make_random_skeleton(uint64_t *seed, random_skeleton *made) {
    memset(made, 0, sizeof *made);
    for (uint32_t i = 0; i < MODEL_NODES; i++) {
        const uint32_t node = i * 7 % MODEL_NODES;
        made->parents[node] = i < 2 ? -1 : (int32_t)(random_below(seed, i) * 7 % MODEL_NODES);
        random_floats(seed, made->rest[node].translation, 8, 0);
        random_floats(seed, made->rest[node].scale, 3, 1);
        random_floats(seed, made->inverse_binds + 16 * i, 16, 0);
        made->joints[i] = random_below(seed, MODEL_NODES);
    }
    random_floats(seed, made->values, MODEL_VALUES, 0);
    for (int i = 0; i < MODEL_VALUES; i++) made->value_nodes[i] = i - 1;
    made->switches[MODEL_VALUES - 1] = true;
    made->def = (inb_skeleton_def){.size = sizeof made->def,
                                   .node_count = MODEL_NODES,
                                   .value_count = MODEL_VALUES,
                                   .joint_count = MODEL_NODES,
                                   .parents = made->parents,
                                   .rest = made->rest,
                                   .values = made->values,
                                   .value_nodes = made->value_nodes,
                                   .value_switches = made->switches,
                                   .joints = made->joints,
                                   .inverse_binds = made->inverse_binds};
}

static inline uint32_t track_width(const inb_track_def *track) {
    if (track->property == INB_TRACK_VALUES) return track->width;
    return track->property == INB_TRACK_ROTATION ? 4 : 3;
}

/* With `alike`, every slot has one, and most are linear on the same times. Some hold still, and
 * some of those at rest. */
static inline void make_random_tracks(uint64_t *seed, const random_skeleton *skeleton, bool alike,
                                      random_tracks *made) {
    made->def = inb_tracks_defaults();
    made->def.tracks = made->tracks;
    made->def.time_unit = 1000;
    for (uint32_t slot = 0; slot < 3 * MODEL_NODES + 2; slot++) {
        if (!alike && random_below(seed, 12) == 0) continue;
        inb_track_def *track = &made->tracks[made->def.track_count++];
        *track = (inb_track_def){.property = (inb_track_property)(slot % 3),
                                 .target = slot / 3,
                                 .key_count = MODEL_KEYS,
                                 .times = made->times[slot],
                                 .keys = made->keys[slot]};
        const bool own = !alike || random_below(seed, 20) == 0;
        if (own) track->curve = (inb_track_curve)random_below(seed, 4);
        if (own) track->key_count = 1 + random_below(seed, MODEL_KEYS);
        if (slot >= 3 * MODEL_NODES) {
            const bool is_switch = slot > 3 * MODEL_NODES;
            track->property = INB_TRACK_VALUES;
            track->target = is_switch ? MODEL_VALUES - 1 : 0;
            track->width = is_switch ? 1 : MODEL_VALUES - 1;
            if (is_switch) track->curve = INB_TRACK_STEP;
        }
        for (int key = 0; key < MODEL_KEYS; key++) {
            made->times[slot][key] = (float)(key * 0.2 + (own ? random_between(seed, 0, .15) : 0));
        }
        float *keys = made->keys[slot];
        random_floats(seed, keys, 15 * MODEL_KEYS, track->property == INB_TRACK_SCALE);
        if (track->property == INB_TRACK_VALUES || random_below(seed, 8)) continue;
        const uint32_t width = track_width(track);
        const float *held = random_below(seed, 2) ? (const float *)skeleton->rest + 4 * slot
                                                  : keys + 14 * MODEL_KEYS;
        for (uint32_t i = 0; i < 3 * MODEL_KEYS * width; i++) {
            keys[i] = track->curve == INB_TRACK_CUBIC && i / width % 3 != 1 ? 0 : held[i % width];
        }
    }
}

#endif
