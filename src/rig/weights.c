/* What each play counts for at some instant, and the pose that they make. */
#include "rig/rig.h"

static double ramp(double elapsed, double length) {
    return elapsed >= length ? 1 : elapsed > 0 ? elapsed / length : 0;
}

double inb_play_fade(const inb_play *play, double when) {
    const double done = ramp(when - play->fade_start, play->fade_length);
    return play->fade_from * (1 - done) + (play->leaving ? 0 : done);
}

double inb_play_split(const inb_play *play, inb_blend_input inputs[2]) {
    const inb_play_clip *low = play->def.clips;
    const inb_play_clip *last = low + play->def.clip_count - 1;
    while (low < last && low[1].value <= play->def.value) low++;
    const inb_play_clip *high = low < last ? low + 1 : low;
    const double share =
        low < last ? ramp(play->def.value - low->value, high->value - low->value) : 0;
    inputs[0].tracks = low->tracks;
    inputs[1].tracks = high->tracks;
    inputs[0].weight = (float)(1 - share);
    inputs[1].weight = (float)share;
    return low->tracks->duration + (high->tracks->duration - low->tracks->duration) * share;
}

/* A timeline's child takes its weight from those that it covers. */
static void cover(inb_blend_input *under, const inb_blend_input *end, int32_t layer,
                  double weight) {
    for (; under < end; under++) {
        if (under->layer == layer && !under->additive) under->weight *= (float)(1 - weight);
    }
}

void inb_rig_weigh(const inb_rig *rig, double when, bool posing) {
    inb_blend_input *pair = rig->inputs;
    for (const inb_play *play = rig->plays; play; play = play->next, pair += 2) {
        const inb_play_def *def = &play->def;
        const inb_reading *reading = posing ? &play->now : &play->seen;
        /* Travel must not depend on which frame first sees a run end, so it ignores the fill. */
        double weight = (posing ? reading->shows : reading->begun) ? inb_play_fade(play, when) : 0;
        if (def->cue != INB_AUTO) {
            weight *= ramp(reading->time, def->fade);
            if (!def->additive) cover(rig->inputs, pair, def->layer, weight);
        }
        double place = reading->place;
        if (def->clip_count > 1) inb_play_cycle(play, inb_play_phase(play, reading->laps), &place);
        const bool loops = def->repeat && !def->yoyo;
        inb_play_split(play, pair);
        for (inb_blend_input *input = pair; input < pair + 2; input++) {
            /* A nanosecond late, so that rounding cannot fall short of a key. */
            input->time = place * input->tracks->duration + 1e-6;
            input->weight *= (float)(weight * reading->weight);
            input->mask = def->mask;
            input->layer = def->layer;
            input->additive = def->additive;
            input->loops_in = loops && (reading->laps >= 1 || reading->laps < 0);
            input->loops_out = loops && (def->repeat < 0 || reading->laps < def->repeat);
        }
    }
}

inb_status inb_rig_pose(inb_rig *rig, void *scratch, inb_transform *pose) {
    if (!rig) return INB_ERROR_ARGUMENT;
    for (inb_play *play = rig->plays; play; play = play->next) inb_play_read(rig, play);
    inb_rig_weigh(rig, inb_world_time(rig->world), true);
    const inb_status status =
        inb_skeleton_blend(rig->skeleton, rig->inputs, 2 * rig->count, scratch, pose);
    if (!status && rig->has_root) {
        const inb_vector stride = inb_rig_stride(rig, true);
        for (int i = 0; i < 3; i++) pose[rig->root].translation[i] -= (float)stride.v[i];
    }
    return status;
}
