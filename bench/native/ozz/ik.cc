// The same jobs by ozz-animation. It starts from world matrices, whose cost is not counted.
#include "../ik.h"

#include <ozz/animation/runtime/ik_aim_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/base/maths/simd_quaternion.h>

#include <cstdlib>

using namespace ozz::animation;
using namespace ozz::math;

namespace {

const Float4x4 *matrix_of(const arm *limb, int bone) {
    return reinterpret_cast<const Float4x4 *>(limb->matrices[bone]);
}

void correct(arm *limb, int bone, const SimdQuaternion &correction) {
    const SimdQuaternion posed = {simd_float4::LoadPtrU(limb->posed[bone].rotation)};
    StorePtrU((posed * correction).xyzw, limb->solved[bone].rotation);
}

} // namespace

void ozz_two_bone(arm *limb) {
    SimdQuaternion upper;
    SimdQuaternion lower;
    IKTwoBoneJob job;
    job.target = simd_float4::LoadPtrU(limb->target);
    job.pole_vector = simd_float4::LoadPtrU(limb->pole) - matrix_of(limb, 0)->cols[3];
    job.mid_axis = simd_float4::x_axis();
    job.start_joint = matrix_of(limb, 0);
    job.mid_joint = matrix_of(limb, 1);
    job.end_joint = matrix_of(limb, 2);
    job.start_joint_correction = &upper;
    job.mid_joint_correction = &lower;
    if (!job.Run()) std::abort();
    correct(limb, 0, upper);
    correct(limb, 1, lower);
}

void ozz_aim(arm *limb) {
    SimdQuaternion correction;
    IKAimJob job;
    job.target = simd_float4::LoadPtrU(limb->target);
    job.forward = simd_float4::z_axis();
    job.joint = matrix_of(limb, 0);
    job.joint_correction = &correction;
    if (!job.Run()) std::abort();
    correct(limb, 0, correction);
}
