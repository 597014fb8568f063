/* For each member: whether it is in view, how much detail it needs, and where it is in its clip. */
#ifndef INB_CROWD_KERNELS_SURVEY_LANES_H
#define INB_CROWD_KERNELS_SURVEY_LANES_H

#include "crowd/kernels/survey.h"
#include "math/lanes.h"

/* How far a point is inside the frustum that holds it best. */
LANES_INLINE vreal depth_in_view(const inb_survey *survey, const vreal place[3]) {
    vreal deepest = v_splat(survey->view->frustum_count ? -FLT_MAX : 0);
    for (uint32_t i = 0; i < survey->view->frustum_count; i++) {
        vreal depth = v_splat(FLT_MAX);
        for (int side = 0; side < 6; side++) {
            const float *plane = survey->planes[i][side];
            depth = v_min(depth, (place[0] * plane[0] + place[1] * plane[1]) +
                                     (place[2] * plane[2] + plane[3]));
        }
        deepest = v_max(deepest, depth);
    }
    return deepest;
}

LANES_INLINE vreal cached_position(const inb_survey *survey, size_t member) {
    vtime start;
    vtime rate;
    vtime until;
    memcpy(&start, survey->members->starts + member, sizeof start);
    memcpy(&rate, survey->members->rates + member, sizeof rate);
    memcpy(&until, survey->members->untils + member, sizeof until);
    const vtime cycles = start + rate * survey->time;
    const vtime phase = cycles - ((cycles + INB_ROUNDER) - INB_ROUNDER);
    const vtime left = until - survey->time;
    const vreal position = v_load(survey->members->middles + member) +
                           v_load(survey->members->spans + member) * TO_FLOATS(phase);
    return v_select(TO_FLOATS(left) > 0, v_max(position, v_splat(0)), v_splat(-1));
}

static void survey_members(inb_survey *survey, uint32_t first, uint32_t count) {
    const inb_members *members = survey->members;
    const inb_view_def *view = survey->view;
    for (size_t i = 0; i < count; i += INB_LANES) {
        const size_t member = first + i;
        const vreal place[3] = {v_load(members->places[0] + member),
                                v_load(members->places[1] + member),
                                v_load(members->places[2] + member)};
        const vreal scale = v_load(members->scales + member);
        const vreal radius = scale * survey->reach;
        const vmask is_seen = (scale > 0) & (depth_in_view(survey, place) + radius >= 0);
        if (!v_mask_bits(is_seen)) {
            v_store(survey->allowances + i, v_splat(-1));
            continue;
        }
        vreal nearest = v_splat(FLT_MAX);
        vreal pixel = v_splat(FLT_MAX);
        for (const inb_eye *eye = view->eyes; eye < view->eyes + view->eye_count; eye++) {
            const vreal x = place[0] - eye->position[0];
            const vreal y = place[1] - eye->position[1];
            const vreal z = place[2] - eye->position[2];
            const vreal distance = v_sqrt(x * x + y * y + z * z);
            const vreal gap = eye->is_parallel ? v_splat(1) : v_max(v_splat(0), distance - radius);
            nearest = v_min(nearest, distance);
            pixel = v_min(pixel, gap * (1 / eye->pixels));
        }
        vreal level = v_splat(0);
        for (uint32_t next = 1; next < view->level_count; next++) {
            level += v_where(nearest >= view->distances[next - 1], v_splat(1));
        }
        const vreal allowance = v_max(v_splat(0), pixel * survey->tolerance / scale);
        v_store(survey->allowances + i, v_select(is_seen, allowance, v_splat(-1)));
        v_store(survey->levels + i, level);
        v_store(survey->positions + i, cached_position(survey, member));
    }
}

#endif
