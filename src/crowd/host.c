#include "crowd/host.h"

#include "crowd/crowd.h"

/* Only the wasm modules have such a host. */
#ifdef __wasm_simd128__
#define INB_LANES 4
#include "math/lanes.h"

const float *inb_crowd_bases(const inb_crowd *crowd) { return crowd->members.bases; }

void inb_crowd_take_bases(inb_crowd *crowd, uint32_t first, uint32_t count) {
    inb_members_place(crowd, first, count);
}

bool inb_crowd_has_mirrored(const inb_crowd *crowd) { return crowd->has_mirrored; }

/* The least of the lanes. */
static float least(vreal lanes) {
    lanes = v_min(lanes, PICK(lanes, lanes, 2, 3, 0, 1));
    return v_min(lanes, PICK(lanes, lanes, 1, 0, 3, 2))[0];
}

static void find_origins(inb_crowd *crowd) {
    const inb_members *members = &crowd->members;
    const vreal none = v_splat(FLT_MAX);
    vreal low[3] = {none, none, none};
    vreal high[3] = {-none, -none, -none};
    vreal largest = v_splat(0);
    for (size_t member = 0; member < crowd->count; member += INB_LANES) {
        const vreal scale = v_load(members->scales + member);
        largest = v_max(largest, scale);
        for (int axis = 0; axis < 3; axis++) {
            const vreal at = v_load(members->places[axis] + member);
            low[axis] = v_min(low[axis], v_select(scale > 0, at, none));
            high[axis] = v_max(high[axis], v_select(scale > 0, at, -none));
        }
    }
    crowd->largest_scale = -least(-largest);
    for (int axis = 0; axis < 3; axis++) {
        crowd->origins.low[axis] = crowd->largest_scale > 0 ? least(low[axis]) : 0;
        crowd->origins.high[axis] = crowd->largest_scale > 0 ? -least(-high[axis]) : 0;
    }
    crowd->has_origins = true;
}

void inb_crowd_sphere(inb_crowd *crowd, float sphere[4]) {
    if (!crowd->has_origins) find_origins(crowd);
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float half = (crowd->origins.high[axis] - crowd->origins.low[axis]) / 2;
        sphere[axis] = crowd->origins.low[axis] + half;
        squared += half * half;
    }
    sphere[3] = __builtin_sqrtf(squared) + crowd->largest_scale * crowd->shared.reach;
}

bool inb_crowd_shows(inb_crowd *crowd, inb_motion motion) {
    inb_observers_settle(crowd->world);
    const inb_call *call = inb_call_find(crowd, motion);
    return call && (!call->gone || call->queued_ends || (call->follower && !call->follower->gone));
}

bool inb_crowd_has_lost_members(inb_crowd *crowd, inb_motion motion) {
    inb_observers_settle(crowd->world);
    const inb_call *call = inb_call_find(crowd, motion);
    return call && call->living < call->count;
}

void inb_crowd_take_off(inb_crowd *crowd, inb_motion motion) {
    inb_observers_settle(crowd->world);
    const inb_call *only = inb_call_find(crowd, motion);
    if (only) inb_motion_fade_out(crowd->world, only->motion, 0);
    if (only && only->follower) inb_motion_fade_out(crowd->world, only->follower->motion, 0);
    for (const inb_call *call = crowd->calls; call && !motion.generation; call = call->next) {
        inb_motion_fade_out(crowd->world, call->motion, 0);
    }
    inb_observers_settle(crowd->world);
}

inb_member_matrices inb_crowd_member_matrices(inb_crowd *crowd, uint32_t member) {
    inb_crowd_settle(crowd);
    inb_member_pose(crowd, member);
    inb_crowd_skin(crowd, NULL, crowd->palette);
    return (inb_member_matrices){crowd->node_matrices, crowd->palette,
                                 inb_palette_box(crowd, crowd->palette)};
}
#endif
