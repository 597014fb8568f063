#include "clip/tweens/route.h"

static bool is_rotation(const inb_route *route) { return route->channel == INB_CHANNEL_ROTATION; }

inb_vector inb_route_value(const inb_route *route, const float value[4]) {
    if (is_rotation(route)) return inb_unit_quaternion(value);
    return inb_widen(value, route->channel >= INB_CHANNEL_OFFSET ? 2 : 3);
}

/* A large texture offset has lost precision as a float. Its wrapped copy restores the fraction. */
static inb_vector precise_value(const inb_route *route, const float value[4]) {
    inb_vector present = inb_route_value(route, value);
    for (int i = 0; i < 2 && route->channel == INB_CHANNEL_OFFSET; i++) {
        double lost = inb_fraction(value[2 + i] - present.v[i] + 0.5) - 0.5;
        if (value[2 + i] > 0 && inb_within(lost, 2 * FLT_EPSILON * inb_abs(present.v[i]))) {
            present.v[i] += lost;
        }
    }
    return present;
}

inb_vector inb_no_travel(const inb_route *route) {
    return (inb_vector){{0, 0, 0, is_rotation(route)}};
}

inb_vector inb_apply_travel(const inb_route *route, const inb_vector *travel,
                            const inb_vector *to) {
    return is_rotation(route) ? inb_multiply(travel, to) : inb_add_scaled(to, travel, 1);
}

inb_vector inb_reverse_travel(const inb_route *route, const inb_vector *travel) {
    return is_rotation(route) ? inb_conjugate(travel) : inb_scale(travel, -1);
}

static inb_vector travel_for(const inb_route *route, const inb_vector *velocity, double time) {
    inb_vector travel = inb_scale(velocity, time);
    return is_rotation(route) ? inb_quaternion_exp(&travel) : travel;
}

inb_vector inb_leg_travel(const inb_route *route, const inb_leg *leg, int64_t elapsed) {
    double time = (double)elapsed;
    if (elapsed > 0 && inb_leg_is_eased(leg)) {
        double duration = (double)(leg->end - leg->begin);
        time = duration * inb_ease_precisely(&leg->step->easing, time / duration, true);
    }
    return travel_for(route, &leg->velocity, time / 1e9);
}

uint32_t inb_leg_at(const inb_route *route, int64_t offset) {
    uint32_t low = 0;
    uint32_t high = route->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (route->legs[middle].end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/*
 * Returns the displacement up to step `index`, and sets `origin` to the step that it counts from.
 */
static inb_vector travel_up_to(const inb_route *route, uint32_t index, int64_t pass,
                               inb_seed *origin) {
    const inb_leg *leg = &route->legs[index];
    const inb_leg *whole = &route->legs[route->count];
    origin->pass = pass;
    origin->anchor = leg->anchor;
    if (pass == 0 || leg->anchor != INB_NO_ANCHOR) return leg->travel;

    inb_vector earlier = whole->travel;
    origin->anchor = whole->anchor;
    origin->pass = pass - 1;
    if (whole->anchor == INB_NO_ANCHOR) {
        origin->pass = 0;
        if (is_rotation(route)) earlier = inb_quaternion_log(&earlier);
        earlier = travel_for(route, &earlier, (double)pass);
    }
    return inb_apply_travel(route, &leg->travel, &earlier);
}

// NOLINTBEGIN(misc-no-recursion): a facing looks up its move's start, which recurses no further

static inb_vector facing_of(const inb_channel_run *run, const inb_leg *leg, int64_t pass) {
    const inb_route *path = inb_route_of(run->clip, INB_CHANNEL_POSITION);
    inb_vector start = inb_route_value(path, leg->span->start);
    if (!leg->span->has_start) {
        /*
         * Steps of zero length share an end time, so the search may stop before the step that we
         * want.
         */
        uint32_t index = inb_leg_at(path, leg->end - 1);
        while (path->legs[index].step != leg->step) index++;
        start = inb_leg_start(run->path, index, path->count == 1 ? 0 : pass);
    }
    inb_vector end = inb_route_value(path, leg->span->end);
    inb_vector direction = inb_add_scaled(&end, &start, -1);
    if (inb_normalize(&direction) == 0) return inb_unit_quaternion(run->initial);
    return inb_facing(&direction, &direction);
}

inb_vector inb_leg_end(const inb_channel_run *run, uint32_t index, int64_t pass) {
    const inb_route *route = inb_route_of(run->clip, run->channel);
    const inb_leg *leg = &route->legs[index];
    if (is_rotation(route) && leg->step->mode == INB_TWEEN_MOVE) return facing_of(run, leg, pass);
    return inb_route_value(route, leg->span->end);
}

inb_vector inb_leg_start(const inb_channel_run *run, uint32_t index, int64_t pass) {
    const inb_route *route = inb_route_of(run->clip, run->channel);
    inb_seed origin;
    inb_vector travel = travel_up_to(route, index, pass, &origin);
    if (run->seed && run->seed->pass == origin.pass && run->seed->anchor == origin.anchor) {
        origin.value = run->seed->value;
    } else if (origin.anchor == INB_NO_ANCHOR) {
        origin.value = precise_value(route, run->initial);
        origin.value = inb_apply_travel(route, &route->lead_in, &origin.value);
    } else {
        origin.value = inb_leg_end(run, (uint32_t)origin.anchor, origin.pass);
    }
    return inb_apply_travel(route, &travel, &origin.value);
}

// NOLINTEND(misc-no-recursion)

bool inb_tweens_seed(const inb_channel_run *run, const inb_place *place, const float value[4],
                     inb_seed *seed) {
    const inb_route *route = inb_route_of(run->clip, run->channel);
    uint32_t index = inb_leg_at(route, place->offset);
    const inb_leg *leg = &route->legs[index];
    bool playing = place->offset >= leg->begin || place->offset < 0;
    if (playing && leg->span) return false;

    inb_vector travel = travel_up_to(route, index, inb_pass_at(run->clip, place), seed);
    if (playing) {
        inb_vector within = inb_leg_travel(route, leg, place->offset - leg->begin);
        travel = inb_apply_travel(route, &within, &travel);
    }
    travel = inb_reverse_travel(route, &travel);
    seed->value = precise_value(route, value);
    seed->value = inb_apply_travel(route, &travel, &seed->value);
    return true;
}
