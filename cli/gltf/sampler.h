/* A fitted track as glTF's 32-bit numbers, and how far those stray when they are played. */
#ifndef CLI_GLTF_SAMPLER_H
#define CLI_GLTF_SAMPLER_H

#include "fit/track.h"

typedef struct gltf_sampler {
    const char *interpolation;
    float *times, *values;
    size_t key_count, values_per_key, width;
    double error; /* the most that it strays, outside the one 32-bit step that each jump takes */
} gltf_sampler;

/*
 * The track's times are ms, and its first becomes 0. An error near `tolerance` is measured more
 * closely. False, with nothing to free, if 32 bits cannot tell the times apart.
 */
bool sampler_make(const fit_curve *curve, const fit_track *track, double tolerance,
                  gltf_sampler *sampler);
void sampler_free(gltf_sampler *sampler);

#endif
