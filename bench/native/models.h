/* Characters from keys to palette, by the engine or by a peer. */
#ifndef BENCH_MODELS_H
#define BENCH_MODELS_H

#include <inbetween/inbetween.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MODEL_CLIPS 2

typedef struct model {
    inb_skeleton_def skeleton; /* parents come ahead of their children, depth first */
    inb_tracks_def clips[MODEL_CLIPS];
    float weights[MODEL_CLIPS];
} model;

/* Writes one character's palette, with its clips at these times in ms. */
typedef void poser(uint32_t character, const double times[MODEL_CLIPS], float *palette);

/* Built only when CMake is given OZZ, the prefix of an installed ozz-animation. */
poser *ozz_poser(const model *source, uint32_t count);

#ifdef __cplusplus
}
#endif
#endif
