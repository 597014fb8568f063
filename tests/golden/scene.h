#ifndef TESTS_GOLDEN_SCENE_H
#define TESTS_GOLDEN_SCENE_H

#include <inbetween/inbetween.h>

/* A hash of every value and event in a scene of every feature; 0 if the kernels are missing. */
uint64_t golden_hash(inb_kernels kernels);

/* The part of that hash which comes from models; 0 on a failure. */
uint64_t golden_models(inb_world *world, inb_kernels kernels);

/* And from layers and timelines, in a world of their own. */
uint64_t golden_layers(inb_kernels kernels);

/* And from aims in bulk. */
uint64_t golden_arrays(inb_world *world);

/* And from inverse kinematics. */
uint64_t golden_ik(void);

/* And from finding humanoids, and retargeting between them. */
uint64_t golden_retargeting(inb_kernels kernels);

/* And from a crowd, in a world of its own. */
uint64_t golden_crowds(inb_kernels kernels);

/* FNV-1a, over words, so that byte order plays no part. */
static inline uint64_t mix(uint64_t hash, uint32_t word) { return (hash ^ word) * 0x100000001b3U; }

static inline uint64_t mix_floats(uint64_t hash, const float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &floats[i], sizeof bits);
        hash = mix(hash, bits);
    }
    return hash;
}

#endif
