/* What needs a member's exact pose: its palette, the crowd's bounds, and rays. */
#include "crowd/crowd.h"

static inb_blend_input input_of(const inb_playing *playing, double weight) {
    const inb_call *call = playing->call;
    const inb_timing *timing = &call->timing;
    const inb_tracks *tracks = call->crowd->shared.clips[call->clip].tracks;
    const int64_t time = inb_playing_time(playing, call->crowd->world->time.now);
    const inb_playhead playhead = inb_timing_playhead(timing, time);
    const double fraction =
        timing->duration > 0 ? (double)playhead.offset / (double)timing->duration : 1;
    const bool loops = timing->repeat != 0 && !timing->yoyo;
    return (inb_blend_input){
        .tracks = tracks,
        /* A nanosecond late, so that rounding cannot fall short of a key. */
        .time = fraction * tracks->duration + 1e-6,
        .weight = (float)weight,
        .loops_in = loops && playhead.cycle != 0,
        .loops_out = loops && (timing->repeat < 0 || playhead.cycle < timing->repeat),
    };
}

void inb_member_pose(inb_crowd *crowd, uint32_t member) {
    inb_shown shown;
    inb_blend_input inputs[INB_MAX_SHOWN];
    inb_member_weigh(crowd, member, &shown);
    for (uint32_t i = 0; i < shown.count; i++) {
        inputs[shown.count - 1 - i] = input_of(shown.playings[i], shown.weights[i]);
    }
    inb_skeleton_blend(crowd->skeleton, inputs, shown.count, crowd->scratch, crowd->pose);
}

inb_status inb_crowd_pose(inb_crowd *crowd, uint32_t member, inb_transform *pose) {
    if (!crowd || !pose) return INB_ERROR_ARGUMENT;
    if (member >= crowd->count) return INB_ERROR_VALUE;
    inb_crowd_settle(crowd);
    inb_member_pose(crowd, member);
    memcpy(pose, crowd->pose, crowd->skeleton->pose_length * sizeof *pose);
    return INB_OK;
}

inb_status inb_crowd_write_palettes(inb_crowd *crowd, const inb_crowd_entry *entries,
                                    const inb_selection *selection, float *palettes) {
    if (!crowd || !entries || !selection) return INB_ERROR_ARGUMENT;
    const uint32_t first = selection->starts[INB_BATCH_EXACT];
    const uint32_t end = selection->starts[INB_BATCH_COUNT];
    if (!palettes && first < end) return INB_ERROR_ARGUMENT;
    if (end > crowd->count) return INB_ERROR_VALUE;
    for (uint32_t i = first; i < end; i++) {
        if (entries[i].member >= crowd->count) return INB_ERROR_VALUE;
    }
    inb_crowd_settle(crowd);
    for (uint32_t i = first; i < end; i++) {
        inb_member_pose(crowd, entries[i].member);
        inb_crowd_skin(crowd, NULL, palettes + (i - first) * inb_palette_floats(crowd));
    }
    return INB_OK;
}

/* Grows `box` to hold a member, as a matrix places it. */
static void include_member(inb_crowd *crowd, uint32_t member, const float *matrix, inb_box *box) {
    const inb_shared_poses *shared = &crowd->shared;
    inb_shown shown;
    const float position = inb_member_position(crowd, member, &shown);
    inb_box own;
    if (position < 0) {
        inb_member_pose(crowd, member);
        inb_crowd_skin(crowd, NULL, crowd->palette);
        own = inb_palette_box(crowd, crowd->palette);
    } else {
        const uint32_t nearest = (uint32_t)(position + 0.5F);
        const float error =
            __builtin_fabsf(position - (float)nearest) * shared->strides[(uint32_t)position];
        own = shared->boxes[nearest];
        for (int axis = 0; axis < 3; axis++) {
            own.low[axis] -= error;
            own.high[axis] += error;
        }
    }
    inb_box_include(box, &own, matrix);
}

inb_box inb_crowd_bounds(inb_crowd *crowd) {
    inb_box box = inb_empty_box;
    if (!crowd) return box;
    inb_crowd_settle(crowd);
    for (uint32_t member = 0; member < crowd->count; member++) {
        if (crowd->members.flags[member] & INB_MEMBER_HIDDEN) continue;
        include_member(crowd, member, crowd->members.bases + (size_t)16 * member, &box);
    }
    return box;
}

static bool meets_box(const inb_box *box, const double origin[3], const double direction[3]) {
    double enters = 0;
    double leaves = DBL_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const double low = box->low[axis] - origin[axis];
        const double high = box->high[axis] - origin[axis];
        const double step = direction[axis];
        if (step == 0 && (low > 0 || high < 0)) return false;
        if (step == 0) continue;
        const double entry = (step > 0 ? low : high) / step;
        const double exit = (step > 0 ? high : low) / step;
        if (entry > enters) enters = entry;
        if (exit < leaves) leaves = exit;
    }
    return enters <= leaves;
}

uint32_t inb_crowd_next_on_ray(inb_crowd *crowd, uint32_t first, const double origin[3],
                               const double direction[3]) {
    if (!crowd || !origin || !direction) return INB_NO_MEMBER;
    inb_crowd_settle(crowd);
    const inb_members *members = &crowd->members;
    const double length =
        direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2];
    for (uint32_t member = first; member < crowd->count; member++) {
        const double radius = members->scales[member] * crowd->shared.reach;
        double along = 0;
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double offset = members->places[axis][member] - origin[axis];
            along += offset * direction[axis];
            squared += offset * offset;
        }
        if (!((squared - radius * radius) * length < along * along) || radius == 0) continue;
        inb_box box = inb_empty_box;
        include_member(crowd, member, members->bases + (size_t)16 * member, &box);
        if (meets_box(&box, origin, direction)) return member;
    }
    return INB_NO_MEMBER;
}
