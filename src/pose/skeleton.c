/* Queries on a skeleton, and the track sets that are built for it. */
#include "pose/skeleton.h"

#include "clip/check.h"

const float inb_identity_matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

inb_status inb_tracks_create(const inb_skeleton *skeleton, const inb_tracks_def *given,
                             inb_tracks **tracks, inb_error *error) {
    inb_tracks_def def = inb_tracks_defaults();
    if (!skeleton || !tracks || !inb_adopt_def(&def, given) || (def.track_count && !def.tracks)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    *tracks = NULL;
    return inb_tracks_build(&skeleton->layout, &def, tracks, error);
}

inb_skeleton_info inb_skeleton_describe(const inb_skeleton *skeleton) {
    if (!skeleton) return (inb_skeleton_info){0};
    const inb_pose_layout *layout = &skeleton->layout;
    return (inb_skeleton_info){
        .node_count = layout->node_count,
        .value_count = layout->value_count,
        .joint_count = skeleton->joint_count,
        .pose_length = skeleton->pose_length,
        /* A second pose, a total weight for each slot, and one set of slots. */
        .scratch_bytes = 4 * (12 * skeleton->pose_length + layout->slot_count + layout->word_count),
        .parents = skeleton->parents,
        .rest = (const inb_transform *)layout->rest,
    };
}

void inb_skeleton_values(const inb_skeleton *skeleton, const inb_transform *pose, float *values) {
    if (!skeleton || !pose || !values) return;
    const float *slots = (const float *)(pose + skeleton->layout.node_count);
    for (uint32_t i = 0; i < skeleton->layout.value_count; i++) values[i] = slots[4 * i];
}

inb_status inb_skeleton_mask(const inb_skeleton *skeleton, uint32_t node, float weight,
                             float *mask) {
    if (!skeleton || !mask) return INB_ERROR_ARGUMENT;
    if (node >= skeleton->layout.node_count || !(weight >= 0 && weight <= 1))
        return INB_ERROR_VALUE;
    const inb_branch branch = skeleton->branches[node];
    for (uint32_t i = 0; i < branch.count; i++)
        mask[skeleton->order[branch.first + i] / 3] = weight;
    return INB_OK;
}
