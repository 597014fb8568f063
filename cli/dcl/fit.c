/* Each tween is proved by playing it beside the clip. */
#include "dcl/fit.h"

#include <math.h>

#include "fit/keys.h"

#define EXACT 1e-5 /* of the distance travelled, or of one unit if that is more */
#define FEW_SAMPLES 4
#define SAMPLES 24
#define END_SAMPLES 8
#define ALL_SAMPLES (SAMPLES + END_SAMPLES)
#define NARROWEST 8 /* ns that have room for a sample between them */
#define MS 1000000

/* A client takes the shortest arc, and a half turn has two. */
#define WIDEST_TURN_DEGREES 175.0

typedef struct piece {
    int64_t start, end;
    inb_pose from, to;
    inb_curve curve;
} piece;

static inb_tween_def tween_of(const dcl_plan *plan, const piece *part) {
    inb_tween_def tween =
        dcl_target_tween(plan->target, &part->from, &part->to, part->end - part->start);
    tween.easing.curve = part->curve;
    return tween;
}

static int64_t margin_in(const dcl_plan *plan, int64_t length) {
    return plan->margin < length / 4 ? plan->margin : length / 4 + 1;
}

/* Spread so that no whole number of turns or steps hides between them, and close in on the ends. */
static double sample_place(int index) {
    if (index < SAMPLES) return fmod(0.5 + index * GOLDEN_RATIO, 1);
    int depth = (index - SAMPLES) / 2;
    double near = 0.01 * pow(0.25, depth);
    return index % 2 ? near : 1 - near;
}

static bool stays_within(const dcl_plan *plan, const piece *part, double limit, int samples) {
    if (dcl_turn_between(&part->from, &part->to) > WIDEST_TURN_DEGREES * M_PI / 180) return false;
    inb_tween_def tween = tween_of(plan, part);
    inb_clip *clip;
    if (inb_clip_from_tween(&tween, NULL, &clip, NULL) != INB_OK) return false;
    int64_t length = part->end - part->start;
    int64_t margin = margin_in(plan, length);
    bool within = true;
    for (int i = 0; within && i < samples; i++) {
        int64_t time = (int64_t)(sample_place(i) * (double)length);
        if (time < margin || time > length - margin) continue;
        inb_pose played;
        inb_pose wanted = dcl_target_sample(plan->target, part->start + time);
        inb_clip_sample(clip, NULL, (double)time / MS, &played);
        within = dcl_target_distance(plan->target, &wanted, &played) <= limit;
    }
    inb_clip_release(clip);
    return within;
}

static bool is_exact(const dcl_plan *plan, const piece *part, int samples) {
    double travel = dcl_target_distance(plan->target, &part->from, &part->to);
    return stays_within(plan, part, fmin(plan->tolerance, EXACT * fmax(travel, 1)), samples);
}

static void add_piece(dcl_plan *plan, const piece *part) {
    inb_tween_def tween = tween_of(plan, part);
    dcl_plan_add(plan, &tween);
}

/* The pose at `time`, unless it jumps on the way there from `beside`. */
static inb_pose pose_from_side(const dcl_plan *plan, int64_t time, int64_t beside) {
    inb_pose at = dcl_target_sample(plan->target, time);
    inb_pose near = dcl_target_sample(plan->target, beside);
    return dcl_target_distance(plan->target, &at, &near) <= plan->tolerance / 16 ? at : near;
}

/* Played backwards, `in` is `out`. Each family is numbered in, out, in-out. */
static inb_curve mirror_curve(inb_curve curve) {
    int shift = curve % 3 == 1 ? 1 : curve % 3 == 2 ? -1 : 0;
    return (inb_curve)((int)curve + shift);
}

/* Tries the keys' own values, each way round and held, and then the sampled ones. */
static bool fit_whole(dcl_plan *plan, const dcl_stretch *stretch, const piece *sampled) {
    inb_curve curve = easing_is_penner(stretch->curve) ? stretch->curve : INB_EASE_LINEAR;
    bool plain = stretch->plain && easing_is_penner(stretch->curve);
    const inb_curve curves[] = {INB_EASE_LINEAR, curve, mirror_curve(curve)};
    static const int pairs[][2] = {{0, 1}, {1, 0}, {0, 0}, {1, 1}};
    for (int ends = 0; ends < 5; ends++) {
        piece part = *sampled;
        if (ends < 4) {
            part.from = dcl_target_pose(plan->target, stretch->values[pairs[ends][0]]);
            part.to = dcl_target_pose(plan->target, stretch->values[pairs[ends][1]]);
        }
        if (plan->target->orients) {
            inb_pose middle = dcl_target_sample(plan->target, part.start / 2 + part.end / 2);
            memcpy(part.from.rotation, middle.rotation, sizeof middle.rotation);
            memcpy(part.to.rotation, middle.rotation, sizeof middle.rotation);
        }
        for (int i = 0; i < (curve ? 3 : 1); i++) {
            part.curve = curves[i];
            if (!is_exact(plan, &part, plain ? FEW_SAMPLES : ALL_SAMPLES)) continue;
            add_piece(plan, &part);
            return true;
        }
    }
    return false;
}

/* An even turn about one axis is exact in equal parts, each short of a half turn. */
static bool fit_turn(dcl_plan *plan, const dcl_stretch *stretch, const piece *sampled) {
    if (plan->target->channel != INB_CHANNEL_ROTATION) return false;
    double degrees = plan->target->type == INB_TYPE_EULER ? 0 : 180;
    for (int i = 0; i < (plan->target->component < 0 ? 3 : 1); i++) {
        degrees = fmax(degrees, fabs((double)stretch->values[1][i] - stretch->values[0][i]));
    }
    int64_t parts = (int64_t)fmin(degrees / WIDEST_TURN_DEGREES + 1, INB_MAX_STEPS + 1);
    double length = (double)(sampled->end - sampled->start);
    double rounding = 4 * FLT_EPSILON * degrees * M_PI / 180; /* in the keyframes' own angles */
    size_t count_before = plan->count;
    piece part = {.end = sampled->start, .to = sampled->from};
    for (int64_t i = 1; i <= parts; i++) {
        part.start = part.end;
        part.from = part.to;
        part.end = sampled->start + llround(length * (double)i / (double)parts);
        part.to = i < parts ? dcl_target_sample(plan->target, part.end) : sampled->to;
        if (!stays_within(plan, &part, fmin(plan->tolerance, EXACT + rounding), ALL_SAMPLES)) {
            plan->count = count_before;
            return false;
        }
        add_piece(plan, &part);
    }
    return true;
}

/* Ends `part` at `end` if a straight tween that far is close enough. */
static bool try_end(const dcl_plan *plan, piece *part, int64_t end, int64_t margin, int samples) {
    piece longer = *part;
    longer.end = end;
    longer.to = pose_from_side(plan, end, end - margin);
    /* The rest of the tolerance is for what happens between the samples. */
    double share = samples == ALL_SAMPLES ? 0.9 : 0.85;
    if (!stays_within(plan, &longer, share * plan->tolerance, samples)) return false;
    *part = longer;
    return true;
}

static bool jumps_between(const dcl_plan *plan, int64_t start, int64_t end) {
    piece gap = {start, end, dcl_target_sample(plan->target, start),
                 dcl_target_sample(plan->target, end), INB_EASE_LINEAR};
    return end - start < NARROWEST || !stays_within(plan, &gap, plan->tolerance / 16, 1);
}

/* Lengthens `part` until it is near enough to the longest, or reaches a jump, to the ns. */
static void lengthen(const dcl_plan *plan, piece *part, int64_t too_far, int64_t guess,
                     int samples) {
    int64_t stride = guess;
    while (too_far - part->end > 1) {
        int64_t doubt = too_far - part->end;
        if (doubt < (part->end - part->start) / 12 && !jumps_between(plan, part->end, too_far))
            break;
        int64_t next = part->end + (stride < doubt / 2 ? stride : doubt / 2);
        if (!try_end(plan, part, next, 1, samples)) too_far = next;
        stride = part->end - part->start < guess
                     ? guess
                     : (part->end - part->start - guess) + guess / 16 + 1;
    }
}

/* The longest straight tween from `start`. `guess` is a likely length. */
static piece longest_piece(const dcl_plan *plan, int64_t start, const inb_pose *from, int64_t end,
                           int64_t guess) {
    const piece least = {start, start + 1, *from, *from, INB_EASE_LINEAR};
    piece part = least;
    if (try_end(plan, &part, end, margin_in(plan, end - start), ALL_SAMPLES)) return part;
    /* A few samples steer the search well on a smooth curve, and all of them have the last word. */
    lengthen(plan, &part, end, guess, FEW_SAMPLES);
    int64_t whole_ms = part.end - (part.end - start) % MS;
    int64_t found = whole_ms - start >= 4 * MS ? whole_ms : part.end;
    bool smooth = !jumps_between(plan, part.end, part.end + NARROWEST);
    if (smooth && try_end(plan, &part, found, 1, ALL_SAMPLES)) return part;
    part = least;
    lengthen(plan, &part, end, guess, ALL_SAMPLES);
    return part;
}

void dcl_plan_fit(dcl_plan *plan, const dcl_stretch *stretch) {
    if (stretch->end <= stretch->start || dcl_plan_is_full(plan)) return;
    int64_t margin = margin_in(plan, stretch->end - stretch->start);
    piece part = {stretch->start, stretch->end,
                  pose_from_side(plan, stretch->start, stretch->start + margin),
                  pose_from_side(plan, stretch->end, stretch->end - margin), INB_EASE_LINEAR};
    if (fit_whole(plan, stretch, &part) || fit_turn(plan, stretch, &part)) return;
    inb_pose from = part.from;
    int64_t guess = stretch->end - stretch->start;
    for (int64_t start = stretch->start; start < stretch->end && !dcl_plan_is_full(plan);) {
        part = longest_piece(plan, start, &from, stretch->end, guess);
        guess = part.end - part.start - (part.end - part.start) / 16;
        plan->approximate = plan->approximate || !is_exact(plan, &part, ALL_SAMPLES);
        add_piece(plan, &part);
        start = part.end;
        from = dcl_target_sample(plan->target, start);
    }
}
