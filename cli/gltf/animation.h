/* Adds fitted tracks to a model, as the channels of one animation. */
#ifndef CLI_GLTF_ANIMATION_H
#define CLI_GLTF_ANIMATION_H

#include "fit/track.h"
#include "gltf/model.h"

/* A number is put after the name if the model has an animation of that name already. */
json_t *gltf_add_animation(gltf_model *model, const char *name);

typedef struct gltf_sampler {
    const char *interpolation;
    size_t key_count;
    double drift; /* the error that comes of rounding times to 32 bits */
} gltf_sampler;

/* The track's times are ms, and its first becomes 0. False if 32 bits cannot tell them apart. */
bool gltf_add_channel(gltf_model *model, json_t *animation, size_t node, inb_channel channel,
                      const fit_curve *curve, const fit_track *track, gltf_sampler *sampler);

#endif
