/* Adds samplers to a model, as the channels of one animation. */
#ifndef CLI_GLTF_ANIMATION_H
#define CLI_GLTF_ANIMATION_H

#include "gltf/model.h"
#include "gltf/sampler.h"

/* A number is put after the name if the model has an animation of that name already. */
json_t *gltf_add_animation(gltf_model *model, const char *name);

/* Adds a channel whose times and values are accessors of the model already. */
void gltf_link_channel(json_t *animation, size_t node, inb_channel channel,
                       const char *interpolation, json_int_t input, json_int_t output);

void gltf_add_channel(gltf_model *model, json_t *animation, size_t node, inb_channel channel,
                      const gltf_sampler *sampler);

#endif
