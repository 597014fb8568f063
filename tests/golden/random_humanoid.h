/* A humanoid with no names, and random proportions and bone axes; and a random clip for one. */
#ifndef TESTS_GOLDEN_RANDOM_HUMANOID_H
#define TESTS_GOLDEN_RANDOM_HUMANOID_H

#include <inbetween/inbetween.h>

#include "../c/support/random.h"

enum { TRUNK_NODES = 5, SIDE_NODES = 7, HUMANOID_NODES = TRUNK_NODES + 2 * SIDE_NODES };
enum { HUMANOID_KEYS = 12 };

/* The trunk, and then the left side. The right side follows, as its mirror image. */
static const struct {
    inb_role role;
    int32_t parent;
    float offset[3];
} HUMANOID_BONES[TRUNK_NODES + SIDE_NODES] = {
    {INB_ROLE_HIPS, INB_NO_NODE, {0, 1, 0}},
    {INB_ROLE_SPINE, 0, {0, 0.1F, 0}},
    {INB_ROLE_CHEST, 1, {0, 0.2F, 0}},
    {INB_ROLE_NECK, 2, {0, 0.2F, 0}},
    {INB_ROLE_HEAD, 3, {0, 0.1F, 0}},
    {INB_ROLE_LEFT_UPPER_LEG, 0, {0.1F, -0.05F, 0}},
    {INB_ROLE_LEFT_LOWER_LEG, 5, {0, -0.44F, 0.01F}},
    {INB_ROLE_LEFT_FOOT, 6, {0, -0.42F, -0.01F}},
    {INB_ROLE_LEFT_TOES, 7, {0, -0.07F, 0.14F}},
    {INB_ROLE_LEFT_UPPER_ARM, 2, {0.18F, 0.15F, 0}},
    {INB_ROLE_LEFT_LOWER_ARM, 9, {0.25F, -0.1F, 0}},
    {INB_ROLE_LEFT_HAND, 10, {0.24F, -0.1F, 0}},
};

static inline inb_role humanoid_role(int node) {
    if (node < TRUNK_NODES + SIDE_NODES) return HUMANOID_BONES[node].role;
    return HUMANOID_BONES[node - SIDE_NODES].role + INB_ROLE_RIGHT_UPPER_LEG -
           INB_ROLE_LEFT_UPPER_LEG;
}

/* Each bone is turned by half a turn about one axis, or not at all, which is exact in floats. */
static inline inb_skeleton *random_humanoid(uint64_t *seed, inb_kernels kernels,
                                            const inb_allocator *allocator) {
    int32_t parents[HUMANOID_NODES];
    uint32_t turns[HUMANOID_NODES];
    float lengths[HUMANOID_NODES];
    inb_transform rest[HUMANOID_NODES];
    for (int node = 0; node < HUMANOID_NODES; node++) {
        const bool is_right = node >= TRUNK_NODES + SIDE_NODES;
        const int bone = is_right ? node - SIDE_NODES : node;
        const int32_t parent = HUMANOID_BONES[bone].parent;
        parents[node] = is_right && parent >= TRUNK_NODES ? parent + SIDE_NODES : parent;
        lengths[node] = is_right ? lengths[bone] : (float)random_between(seed, 0.85, 1.15);
        /* Hips of very different widths take the legs to their limits. */
        if (node == TRUNK_NODES) lengths[node] = (float)random_between(seed, 0.5, 1.6);
        /* 0 is no turn, and 1 to 3 are the axes. Two half turns make the third, as XOR does. */
        turns[node] = random_below(seed, 4);
        const uint32_t above = parent < 0 ? 0 : turns[parents[node]];
        rest[node] = (inb_transform){.scale = {1, 1, 1}};
        rest[node].rotation[((turns[node] ^ above) + 3) % 4] = 1;
        for (uint32_t i = 0; i < 3; i++) {
            const bool flips = (above && above != i + 1) != (is_right && i == 0);
            rest[node].translation[i] =
                HUMANOID_BONES[bone].offset[i] * lengths[node] * (flips ? -1.0F : 1.0F);
        }
    }
    inb_skeleton_def def = inb_skeleton_defaults();
    def.kernels = kernels;
    def.allocator = allocator;
    def.node_count = HUMANOID_NODES;
    def.parents = parents;
    def.rest = rest;
    inb_skeleton *skeleton = NULL;
    inb_skeleton_create(&def, &skeleton, NULL);
    return skeleton;
}

/* Every bone wanders about its rest rotation, on two sets of times and with two kinds of curve. */
static inline inb_tracks *random_humanoid_clip(uint64_t *seed, const inb_skeleton *skeleton) {
    const inb_transform *rest = inb_skeleton_describe(skeleton).rest;
    float times[2][HUMANOID_KEYS];
    float keys[HUMANOID_NODES][4 * HUMANOID_KEYS];
    inb_track_def tracks[HUMANOID_NODES];
    for (int i = 0; i < HUMANOID_KEYS; i++) {
        times[0][i] = 100.0F * (float)i;
        times[1][i] = 70.0F * (float)i;
    }
    for (uint32_t node = 0; node < HUMANOID_NODES; node++) {
        for (int i = 0; i < 4 * HUMANOID_KEYS; i++)
            keys[node][i] = rest[node].rotation[i % 4] + (float)random_between(seed, -0.1, 0.1);
        tracks[node] = (inb_track_def){.property = INB_TRACK_ROTATION,
                                       .curve = node == 4 ? INB_TRACK_STEP : INB_TRACK_LINEAR,
                                       .target = node,
                                       .key_count = HUMANOID_KEYS,
                                       .times = times[node % 2],
                                       .keys = keys[node]};
    }
    inb_tracks_def def = inb_tracks_defaults();
    def.track_count = HUMANOID_NODES;
    def.tracks = tracks;
    inb_tracks *clip = NULL;
    inb_tracks_create(skeleton, &def, &clip, NULL);
    return clip;
}

#endif
