/* Finds the segment of a tween track that is in effect at a given time. */
#include "clip/tweens/track.h"
#include "math/easing.h"

#define MILLISECOND 1000000
#define SHORTEST_SEGMENT_MS 16
#define LONGEST_SEGMENT_MS 1e9

/*
 * How far one segment may move a channel before doubles compute a new start: 16 m, or one texture.
 * A constant rotation's progress wraps in doubles, so it can go much further. An eased step cannot
 * be split into segments, so it may go four times as far, which costs two bits of precision.
 */
static double segment_distance(const inb_tween_track *track, bool eased) {
    if (track->shape.arc && !eased) return 1e6;
    return (track->channel == INB_CHANNEL_POSITION ? 16 : 1) * (eased ? 4 : 1);
}

/* A texture offset is followed by a copy that is wrapped to 0..1, and so keeps its precision. */
static void add_wrapped_copy(const inb_tween_track *track, inb_vector *vector, bool wrap) {
    for (int i = 0; i < 2 && track->channel == INB_CHANNEL_OFFSET; i++) {
        vector->v[2 + i] = wrap ? inb_fraction(vector->v[i]) : vector->v[i];
    }
}

static void hold(const inb_tween_track *track, inb_segment *segment, inb_segment_kind kind,
                 inb_vector value) {
    add_wrapped_copy(track, &value, true);
    inb_segment_hold(segment, kind, &value);
}

static void set_terms(const inb_tween_track *track, inb_segment *segment, inb_vector terms[3]) {
    add_wrapped_copy(track, &terms[0], true);
    add_wrapped_copy(track, &terms[1], false);
    inb_narrow_terms(&track->shape, terms, segment->terms);
}

static void locate_finite(const inb_channel_run *run, const inb_tween_track *track, uint32_t index,
                          const inb_playhead *playhead, inb_segment *segment) {
    const inb_tween_step *step = &track->steps[index];
    int64_t cycle = inb_value_cycle(run->clip, playhead);
    inb_vector end = inb_track_step_end(run, index, cycle);
    if (track->shape.arc && step->tween->mode == INB_TWEEN_MOVE) {
        hold(track, segment, INB_SEGMENT_STILL, end);
        return;
    }
    /* If a track's only step has no start, it repeats cycle 0, or it would start at its own end. */
    inb_vector terms[3] = {step->span->has_start
                               ? inb_track_value(track, step->span->start)
                               : inb_track_step_start(run, index, track->count == 1 ? 0 : cycle)};
    if (track->shape.arc) {
        terms[2].v[0] = inb_arc_between(&terms[0], &end, &terms[1]);
    } else {
        terms[1] = inb_add_scaled(&end, &terms[0], -1);
    }
    set_terms(track, segment, terms);
    inb_segment_move(segment, playhead, step->begin, 1 / (double)(step->end - step->begin));
    inb_segment_ease(segment, &step->tween->easing);
}

static inb_vector continuous_value(const inb_channel_run *run, const inb_tween_track *track,
                                   uint32_t index, const inb_playhead *playhead, int64_t elapsed) {
    inb_vector start = inb_track_step_start(run, index, inb_value_cycle(run->clip, playhead));
    inb_vector displacement = inb_track_displacement(track, &track->steps[index], elapsed);
    return inb_displace(track, &displacement, &start);
}

inb_vector inb_tweens_slope(const inb_channel_run *run, const inb_playhead *playhead) {
    const inb_tween_track *track = inb_tween_track_of(run->clip, run->channel);
    uint32_t index = inb_track_step_at(track, playhead->offset);
    const inb_tween_step *step = &track->steps[index];
    int64_t elapsed = playhead->offset - step->begin;
    double pace = 1e-9;
    if (step->span || (elapsed < 0 && step->begin > 0)) return (inb_vector){0};
    if (elapsed >= 0 && inb_tween_step_is_eased(step)) {
        double progress = (double)elapsed / (double)(step->end - step->begin);
        pace *= inb_ease_precisely(&step->tween->easing, progress, false);
    }
    inb_vector slope = inb_scale(&step->velocity, track->shape.arc ? pace * INB_TAU : pace);
    add_wrapped_copy(track, &slope, false);
    if (!track->shape.arc) return slope;
    inb_vector value = continuous_value(run, track, index, playhead, elapsed);
    return inb_multiply(&slope, &value);
}

static void locate_continuous(const inb_channel_run *run, const inb_tween_track *track,
                              uint32_t index, const inb_playhead *playhead, inb_segment *segment) {
    const inb_tween_step *step = &track->steps[index];
    int64_t elapsed = playhead->offset - step->begin;
    inb_vector direction = step->velocity;
    double speed = inb_normalize(&direction);
    bool eased = inb_tween_step_is_eased(step);
    double segment_ms = speed > 0 ? 1000 * segment_distance(track, eased) / speed : DBL_MAX;
    double duration = eased ? (double)(step->end - step->begin) : 0;

    if (speed == 0 || segment_ms < (eased ? duration / MILLISECOND : SHORTEST_SEGMENT_MS)) {
        hold(track, segment, INB_SEGMENT_STILL,
             continuous_value(run, track, index, playhead, elapsed));
        if (speed > 0) inb_segment_limit(segment, playhead, playhead->offset, playhead->offset);
        return;
    }

    int64_t origin = 0;
    if (eased) {
        speed *= duration / 1e9;
        inb_segment_move(segment, playhead, step->begin, 1 / duration);
        inb_segment_ease(segment, &step->tween->easing);
        segment->easing |= INB_EASE_AREA;
    } else {
        int64_t length =
            MILLISECOND *
            (int64_t)(segment_ms < LONGEST_SEGMENT_MS ? segment_ms : LONGEST_SEGMENT_MS);
        origin = (elapsed / length - (elapsed % length < 0)) * length;
        inb_segment_limit(segment, playhead, step->begin + origin,
                          step->begin + origin + length - 1);
        /* Progress is in seconds, or for an arc, in units of INB_ARC_PERIOD to one period. */
        double rate = track->shape.arc ? speed * INB_ARC_PERIOD : 1;
        inb_segment_move(segment, playhead, step->begin + origin, rate / 1e9);
        if (track->shape.arc) speed = 1.0 / INB_ARC_PERIOD;
    }
    inb_vector terms[3] = {continuous_value(run, track, index, playhead, origin), [2] = {{speed}}};
    terms[1] =
        track->shape.arc ? inb_multiply(&direction, &terms[0]) : inb_scale(&direction, speed);
    set_terms(track, segment, terms);
}

void inb_tweens_locate(const inb_channel_run *run, const inb_playhead *playhead,
                       inb_segment *segment) {
    const inb_clip *clip = run->clip;
    const inb_tween_track *track = inb_tween_track_of(clip, run->channel);
    const uint32_t sequence_index = inb_step_at(clip, playhead->offset);
    /* If every step drives this channel, the indices are equal, which saves a second search. */
    const bool same_indices = track->count == clip->count && playhead->offset < clip->duration;
    const uint32_t index = segment->key =
        same_indices ? sequence_index : inb_track_step_at(track, playhead->offset);
    const inb_tween_step *step = &track->steps[index];

    /* Every segment ends with its step, so that a world sees each step begin. */
    if (playhead->offset >= 0) {
        uint32_t next = sequence_index + 1;
        int64_t end = next < clip->count ? clip->times[next] : clip->duration;
        inb_segment_limit(segment, playhead, clip->times[next - 1],
                          playhead->offset < end ? end - 1 : INB_NEVER);
        if (playhead->offset == end && end > 0) inb_segment_limit(segment, playhead, end, end);
    }

    if (playhead->offset < step->begin && (playhead->offset >= 0 || step->begin > 0)) {
        int64_t cycle = inb_value_cycle(clip, playhead);
        hold(track, segment,
             index == 0 && playhead->cycle == 0 ? INB_SEGMENT_UNTOUCHED : INB_SEGMENT_STILL,
             inb_track_step_start(run, index, cycle));
    } else if (step->span) {
        locate_finite(run, track, index, playhead, segment);
    } else {
        locate_continuous(run, track, index, playhead, segment);
    }
}
