// The same work by ozz-animation: a context for each clip of each character, and shared buffers.
#include "../models.h"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include <cstdlib>
#include <memory>
#include <vector>

using namespace ozz::animation;
using namespace ozz::math;

namespace {

const model *given;
ozz::unique_ptr<Skeleton> skeleton;
ozz::unique_ptr<Animation> animations[MODEL_CLIPS];
std::unique_ptr<SamplingJob::Context[]> contexts;
std::vector<SoaTransform> sampled[MODEL_CLIPS], blended;
std::vector<Float4x4> matrices, binds;

Float3 vector_at(const float *v) { return {v[0], v[1], v[2]}; }
Quaternion quaternion_at(const float *q) { return {q[0], q[1], q[2], q[3]}; }

void add_children(int32_t parent, offline::RawSkeleton::Joint::Children &children) {
    for (uint32_t node = 0; node < given->skeleton.node_count; node++) {
        if (given->skeleton.parents[node] != parent) continue;
        const inb_transform &rest = given->skeleton.rest[node];
        children.emplace_back();
        children.back().transform = {vector_at(rest.translation), quaternion_at(rest.rotation),
                                     vector_at(rest.scale)};
        add_children(static_cast<int32_t>(node), children.back().children);
    }
}

ozz::unique_ptr<Animation> build(const inb_tracks_def &clip) {
    offline::RawAnimation raw;
    raw.duration = static_cast<float>(clip.duration / 1000);
    raw.tracks.resize(given->skeleton.node_count);
    for (const inb_track_def *track = clip.tracks; track < clip.tracks + clip.track_count;
         track++) {
        auto &joint = raw.tracks[track->target];
        for (uint32_t key = 0; key < track->key_count; key++) {
            const float time = track->times[key];
            if (track->property == INB_TRACK_ROTATION) {
                joint.rotations.push_back({time, quaternion_at(track->keys + 4 * key)});
            } else if (track->property == INB_TRACK_SCALE) {
                joint.scales.push_back({time, vector_at(track->keys + 3 * key)});
            } else {
                joint.translations.push_back({time, vector_at(track->keys + 3 * key)});
            }
        }
    }
    const inb_transform *rest = given->skeleton.rest;
    for (auto &joint : raw.tracks) {
        if (joint.rotations.empty()) joint.rotations = {{0, quaternion_at(rest->rotation)}};
        if (joint.scales.empty()) joint.scales = {{0, vector_at(rest->scale)}};
        if (joint.translations.empty()) joint.translations = {{0, vector_at(rest->translation)}};
        rest++;
    }
    return offline::AnimationBuilder()(raw);
}

void pose(uint32_t character, const double times[MODEL_CLIPS], float *palette) {
    BlendingJob::Layer layers[MODEL_CLIPS];
    for (int i = 0; i < MODEL_CLIPS; i++) {
        SamplingJob sampling;
        sampling.animation = animations[i].get();
        sampling.context = &contexts[MODEL_CLIPS * character + i];
        sampling.ratio = static_cast<float>(times[i] / given->clips[i].duration);
        sampling.output = ozz::make_span(sampled[i]);
        if (!sampling.Run()) std::abort();
        layers[i].weight = given->weights[i];
        layers[i].transform = ozz::make_span(sampled[i]);
    }
    BlendingJob blending;
    blending.layers = layers;
    blending.rest_pose = skeleton->joint_rest_poses();
    blending.output = ozz::make_span(blended);
    LocalToModelJob placing;
    placing.skeleton = skeleton.get();
    placing.input = ozz::make_span(blended);
    placing.output = ozz::make_span(matrices);
    if (!blending.Run() || !placing.Run()) std::abort();
    for (size_t joint = 0; joint < binds.size(); joint++) {
        reinterpret_cast<Float4x4 *>(palette)[joint] =
            matrices[given->skeleton.joints[joint]] * binds[joint];
    }
}

} // namespace

poser *ozz_poser(const model *source, uint32_t count) {
    given = source;
    offline::RawSkeleton raw;
    add_children(INB_NO_NODE, raw.roots);
    skeleton = offline::SkeletonBuilder()(raw);
    for (int i = 0; i < MODEL_CLIPS; i++) {
        animations[i] = build(source->clips[i]);
        sampled[i].resize(skeleton->num_soa_joints());
    }
    contexts.reset(new SamplingJob::Context[MODEL_CLIPS * count]);
    for (uint32_t i = 0; i < MODEL_CLIPS * count; i++) contexts[i].Resize(skeleton->num_joints());
    blended.resize(skeleton->num_soa_joints());
    matrices.resize(skeleton->num_joints());
    binds.resize(source->skeleton.joint_count);
    memcpy(static_cast<void *>(binds.data()), source->skeleton.inverse_binds,
           binds.size() * sizeof(Float4x4));
    return pose;
}
