#include "clip/bind.h"

#include "clip/keyframes/keyframes.h"
#include "clip/springs/spring.h"

/* The leading bytes that belong to one allocation: its references, count and allocator. */
#define HEADER_BYTES offsetof(inb_clip, details)

double inb_turns_towards(const inb_details *details, double angle, double near) {
    const double turn = details->radians ? INB_TAU : 360;
    const double beyond = inb_abs(near - angle) / turn - 0.5;
    const double distance = turn * (beyond + inb_fraction(-beyond));
    return near < angle ? -distance : distance;
}

/* Works out one component of every key. */
static void resolve_component(inb_clip *bound, uint32_t component, float initial) {
    const inb_details *details = bound->details;
    const size_t width = bound->width;
    const uint32_t last = bound->count - 1;
    const float *given = inb_clip_values(inb_clip_source(bound)) + component;
    float *value = (float *)inb_clip_values(bound) + component;
    /* Sum in doubles, so that many small relative values do not drift. */
    double before = initial;
    for (uint32_t key = !(bound->flags & INB_CLIP_HAS_FROM); key <= last; key++) {
        double number = given[key * width];
        const bool is_initial = key == last && details->to_initial;
        if (!is_initial && details->relative && details->relative[key] >> component & 1) {
            number += before;
        } else {
            if (is_initial) number = initial;
            if (details->shortest && key > 0) number += inb_turns_towards(details, number, before);
        }
        before = inb_clamp(number, -INB_MAX_VALUE, INB_MAX_VALUE);
        value[key * width] = (float)before;
    }
    /* To end on the initial angle itself, the keys before it take the whole turns instead. */
    if (details->shortest && details->to_initial && bound->flags & INB_CLIP_HAS_FROM) {
        const double turns = inb_turns_towards(details, before, initial);
        for (uint32_t key = 0; key < last; key++) value[key * width] += (float)turns;
        value[last * width] = initial;
    }
}

void inb_clip_rebind(inb_clip *bound, const float initial[4], const float velocity[4]) {
    for (int i = 0; i < 4; i++) {
        bool usable = velocity && inb_values_allowed(velocity + i, 1);
        inb_binding_of(bound)->velocity[i] = usable ? velocity[i] : 0;
    }
    const inb_details *details = bound->details;
    if (details->relative || details->to_initial || details->shortest) {
        for (uint32_t i = 0; i < bound->width; i++) resolve_component(bound, i, initial[i]);
    }
    if (inb_clip_is_spring(bound)) inb_spring_settle(bound, initial);
    if (details->pace) inb_keyframes_pace(bound, initial);
}

size_t inb_clip_size(const inb_clip *bound) {
    return (size_t)((const char *)(inb_binding_of(bound) + 1) - (const char *)bound);
}

void inb_clip_copy(inb_clip *target, const inb_clip *bound) {
    inb_clip *former = inb_binding_of(target)->source;
    inb_clip_retain(inb_binding_of(bound)->source);
    target->count = bound->count;
    memmove((char *)target + HEADER_BYTES, (const char *)bound + HEADER_BYTES,
            inb_clip_size(bound) - HEADER_BYTES);
    inb_clip_release(former);
}

inb_clip *inb_bound_copy(const inb_clip *clip, const float initial[4]) {
    size_t extra = inb_values_size(clip->count, clip->width) + sizeof(inb_binding);
    inb_clip *bound = inb_clip_allocate(clip->allocator, clip->count, extra);
    if (!bound) return NULL;
    memcpy((char *)bound + HEADER_BYTES, (const char *)clip + HEADER_BYTES,
           inb_clip_size(clip) - sizeof(inb_binding) - HEADER_BYTES);
    bound->flags |= INB_CLIP_BOUND;
    inb_binding_of(bound)->source = inb_clip_retain((inb_clip *)inb_clip_source(clip));
    inb_clip_rebind(bound, initial, NULL);
    return bound;
}

inb_status inb_clip_bind(inb_clip *clip, const inb_pose *initial, inb_clip **bound) {
    if (!clip || !bound) return INB_ERROR_ARGUMENT;
    if (!inb_pose_allowed(clip, initial)) return INB_ERROR_VALUE;
    const float *start = (initial ? initial : &inb_identity)->value;
    *bound =
        clip->flags & INB_CLIP_NEEDS_BINDING ? inb_bound_copy(clip, start) : inb_clip_retain(clip);
    return *bound ? INB_OK : INB_ERROR_MEMORY;
}
