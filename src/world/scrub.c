/*
 * Scrubbing a timeline sets the time of each of its paused children, and most are straight lines
 * that play once. This gives such a one the same bits as inb_run_set would, with no search.
 */
#include "clip/keyframes/keyframes.h"
#include "world/run.h"

/* In wasm this borrows the kernels' formulas, as the plain evaluator does. */
#ifdef __wasm_simd128__
#define INB_LANES 4
#endif
#include "clip/shape_lanes.h"

static vreal ease(const inb_easing *easing, vreal progress) {
    vreal parameters[4];
    for (int i = 0; i < 4; i++) parameters[i] = v_splat(easing->parameters[i]);
    return v_ease(easing->curve, parameters, progress);
}

bool inb_run_is_line(const inb_world *world, uint32_t first) {
    const inb_clip *clip = world->records[first].clip;
    const inb_group_kind *kind = &inb_group_of(world, first)->kind;
    return (clip->flags & INB_CLIP_STRAIGHT) && (clip->flags & INB_CLIP_EVEN_KEYS) &&
           clip->count == 2 && clip->repeat == 0 && clip->details->delay == 0 &&
           !inb_fill_restores(clip->details->fill) && kind->shape.terms == 2 &&
           !kind->shape.finish && !kind->conversion;
}

void inb_run_scrub(inb_world *world, uint32_t first, inb_state state, int64_t time) {
    inb_record *record = &world->records[first];
    const inb_clip *clip = record->clip;
    const uint32_t width = clip->width;
    const float *to = inb_clip_values(clip) + width;
    const float *from =
        clip->flags & INB_CLIP_HAS_FROM ? to - width : inb_four(world->initials, first);
    float *value = inb_four(world->values, first);
    record->state = state;
    record->offset = time < clip->duration ? time : clip->duration;
    world->anchors[first] = world->now;
    if (time >= clip->duration) {
        for (uint32_t c = 0; c < width; c++) value[c] = to[c];
        return;
    }
    vreal s = v_splat((float)((double)time * (1 / (double)clip->duration)));
    const bool eased = clip->details->easing_count > 0;
    if (eased) s = ease(clip->details->easings, s);
    const inb_shape line = {.width = 1, .terms = 2, .easing = eased};
    for (uint32_t c = 0; c < width; c++) {
        const vreal terms[2] = {v_splat(from[c]), v_splat(to[c] - from[c])};
        vreal point[4];
        v_polynomial(line, (const float *)terms, INB_LANES, s, point);
        memcpy(value + c, point, sizeof *value);
    }
}
