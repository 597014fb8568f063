#include "clip/segment.h"

void inb_segment_limit(inb_segment *segment, const inb_playhead *playhead, int64_t first,
                       int64_t last) {
    if (playhead->phase != INB_PHASE_ACTIVE) return;
    uint64_t below = (uint64_t)playhead->offset - (uint64_t)first;
    uint64_t above = (uint64_t)last - (uint64_t)playhead->offset;
    uint64_t before = playhead->mirrored ? above : below;
    uint64_t after = playhead->mirrored ? below : above;
    if (before < segment->validity.before) segment->validity.before = before;
    if (after < segment->validity.after) segment->validity.after = after;
}

void inb_segment_hold(inb_segment *segment, inb_segment_kind kind, const inb_vector *value) {
    segment->kind = kind;
    inb_narrow(value, 4, segment->terms);
}

void inb_segment_move(inb_segment *segment, const inb_playhead *playhead, int64_t origin,
                      double rate) {
    segment->kind = INB_SEGMENT_MOVING;
    segment->elapsed = playhead->mirrored ? origin - playhead->offset : playhead->offset - origin;
    segment->rate = playhead->mirrored ? -rate : rate;
}

void inb_segment_ease(inb_segment *segment, const inb_easing *easing) {
    segment->easing = easing->curve;
    memcpy(segment->parameters, easing->parameters, sizeof segment->parameters);
}

void inb_narrow_terms(const inb_shape *shape, const inb_vector *terms, float *floats) {
    for (size_t term = 0; term < shape->terms; term++) {
        inb_narrow(&terms[term], shape->width, floats + term * shape->width);
    }
    if (shape->finish >= INB_FINISH_COLOR) floats[inb_ceiling_at(shape)] = (float)terms->v[3];
}
