#include "model/probe.h"

#include <math.h>
#include <stdlib.h>

#include "model/names.h"
#include "model/open.h"
#include "reader/matrix.h"
#include "support/output.h"

static bool is_moved(const model_probe *probe, const inb_skeleton_info *skeleton) {
    bool *moved = cli_allocate(NULL, skeleton->node_count, sizeof *moved);
    for (uint32_t i = 0; i < probe->clip->channel_count; i++) {
        const inb_gltf_channel *channel = &probe->clip->channels[i];
        moved[channel->node] |=
            channel->node == probe->node || channel->property != INB_TRACK_VALUES;
    }
    int32_t node = (int32_t)probe->node;
    while (node != INB_NO_NODE && !moved[node]) {
        node = probe->world ? skeleton->parents[node] : INB_NO_NODE;
    }
    free(moved);
    return node != INB_NO_NODE;
}

static bool aim(const cli_arguments *arguments, model_probe *probe) {
    const inb_gltf_info *info = inb_gltf_describe(probe->model);
    uint32_t clip = 0;
    if (!model_choose(model_clip_names(probe->file, info), cli_value(arguments, "clip"), &clip) ||
        !model_choose(model_node_names(probe->file, info), cli_value(arguments, "node"),
                      &probe->node)) {
        return false;
    }
    inb_skeleton_info skeleton = inb_skeleton_describe(info->skeleton);
    probe->clip = &info->clips[clip];
    probe->world = cli_value(arguments, "world") != NULL;
    probe->pose = cli_allocate(NULL, skeleton.pose_length, sizeof *probe->pose);
    probe->matrices = cli_allocate(NULL, skeleton.node_count, sizeof(float[16]));
    probe->values = cli_allocate(NULL, skeleton.value_count, sizeof *probe->values);
    probe->weights = probe->values + info->nodes[probe->node].first_weight;
    probe->weight_count = info->nodes[probe->node].weight_count;
    /* Each sample writes all that the clip drives, so the rest need be there only once. */
    memcpy(probe->pose, skeleton.rest, skeleton.pose_length * sizeof *probe->pose);
    if (!is_moved(probe, &skeleton)) {
        cli_warn("%s: the clip does not move that node%s", probe->file,
                 probe->world ? ", or any above it" : "; --world follows those above it");
    }
    return true;
}

int model_probe_load(const cli_arguments *arguments, model_probe *probe, cli_motion *motion) {
    *probe = (model_probe){0};
    *motion = (cli_motion){0};
    const char *path = cli_value(arguments, "model");
    if (!path) {
        bool stray = cli_value(arguments, "clip") || cli_value(arguments, "node") ||
                     cli_value(arguments, "world");
        return stray ? cli_misuse(arguments, "--clip, --node and --world go with --model")
                     : cli_motion_load(arguments, motion);
    }
    if (arguments->operand_count || cli_value(arguments, "wire") ||
        cli_value(arguments, "initial")) {
        return cli_misuse(arguments, "--model takes the place of TEXT, --wire and --initial");
    }
    *motion = (cli_motion){.until = -1,
                           .tracks = {{INB_CHANNEL_POSITION, INB_TYPE_VEC3, "position"},
                                      {INB_CHANNEL_ROTATION, INB_TYPE_QUATERNION, "rotation"},
                                      {INB_CHANNEL_SCALE, INB_TYPE_VEC3, "scale"}},
                           .track_count = 3};
    if (!cli_number(arguments, "until", 0, INB_MAX_TIME, &motion->until)) return CLI_BAD_USAGE;
    if (cli_would_overwrite(cli_value(arguments, "output"), path)) {
        return cli_fail("the model is also the output, and would be lost; write to another file");
    }
    probe->model = model_open(path, &probe->file);
    if (!probe->model || !aim(arguments, probe)) return CLI_BAD_INPUT;
    /* glTF's times are floats, so the last may fall just short of the frame that it stands for. */
    if (motion->until < 0) motion->until = probe->clip->duration * (1 + (double)FLT_EPSILON);
    return CLI_OK;
}

void model_probe_free(model_probe *probe) {
    inb_gltf_destroy(probe->model);
    free(probe->pose);
    free(probe->matrices);
    free(probe->values);
}

static void place_in_model(model_probe *probe, const inb_skeleton *skeleton, inb_pose *pose) {
    double matrix[16];
    inb_skeleton_matrices(skeleton, probe->pose, NULL, probe->matrices);
    for (int i = 0; i < 16; i++) matrix[i] = probe->matrices[16 * probe->node + i];
    if (inb_gltf_take_apart(matrix, pose) || probe->sheared) return;
    probe->sheared = true;
    cli_warn("%s: uneven scales above the node shear it, so only its position is exact",
             probe->file);
}

static bool all_finite(const float *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) return false;
    }
    return true;
}

bool model_probe_sample(model_probe *probe, double time, inb_pose *pose) {
    const inb_skeleton *skeleton = inb_gltf_describe(probe->model)->skeleton;
    inb_tracks_sample(probe->clip->tracks, time, probe->pose);
    inb_skeleton_values(skeleton, probe->pose, probe->values);
    const inb_transform *own = &probe->pose[probe->node];
    *pose = inb_pose_identity();
    memcpy(pose->position, own->translation, sizeof(float[3]));
    memcpy(pose->rotation, own->rotation, sizeof(float[4]));
    memcpy(pose->scale, own->scale, sizeof(float[3]));
    if (probe->world) place_in_model(probe, skeleton, pose);
    if (all_finite(pose->position, 3) && all_finite(pose->rotation, 4) &&
        all_finite(pose->scale, 3) && all_finite(probe->weights, probe->weight_count)) {
        return true;
    }
    cli_fail("%s: at %g ms the node's place is too large for a float", probe->file, time);
    return false;
}
