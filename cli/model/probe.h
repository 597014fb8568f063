/* One node of a model under one clip, as the arguments of `sample` and `plot` give it. */
#ifndef CLI_MODEL_PROBE_H
#define CLI_MODEL_PROBE_H

#include <inbetween-gltf/gltf.h>

#include "support/motion.h"

/* clang-format off */
#define MODEL_PROBE_OPTIONS \
    {"model", 0, "FILE", "In place of TEXT: a .glb or .gltf"}, \
    {"clip", 0, "NAME", "The model's clip, by name or number"}, \
    {"node", 0, "NAME", "The model's node, by name or number"}, \
    {"world", 0, NULL, "The node's place in the model, not in its parent"}
/* clang-format on */

typedef struct model_probe {
    inb_gltf *model; /* NULL if the arguments gave a motion */
    const char *file;
    const inb_gltf_clip *clip;
    uint32_t node;
    bool world, sheared;
    const float *weights; /* the node's morph weights, at the last sample */
    uint32_t weight_count;
    inb_transform *pose;
    float *matrices, *values;
} model_probe;

/*
 * With --model, loads the probe and gives the motion only its tracks and `until`. Without, this is
 * cli_motion_load. Gives an exit status. Free both in either case.
 */
int model_probe_load(const cli_arguments *arguments, model_probe *probe, cli_motion *motion);
void model_probe_free(model_probe *probe);

/* The node's position, rotation and scale, `time` ms into the clip. False after a message. */
bool model_probe_sample(model_probe *probe, double time, inb_pose *pose);

#endif
