/* What each play counts for at some instant, and the pose that they make. */
#include "rig/rig.h"

double inb_ramp(double elapsed, double length) {
    return elapsed >= length ? 1 : elapsed > 0 ? elapsed / length : 0;
}

double inb_play_fade(const inb_play *play, double when) {
    const double done = inb_ramp(when - play->fade_start, play->fade_length);
    return play->fade_from * (1 - done) + (play->leaving ? 0 : done);
}

double inb_play_split(const inb_play *play, double value, inb_blend_input inputs[2]) {
    const inb_play_clip *low = play->def.clips;
    const inb_play_clip *last = low + play->def.clip_count - 1;
    while (low < last && low[1].value <= value) low++;
    const inb_play_clip *high = low < last ? low + 1 : low;
    const double share = low < last ? inb_ramp(value - low->value, high->value - low->value) : 0;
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

void inb_rig_weigh(inb_rig *rig, bool posing) {
    inb_blend_input *pair = rig->inputs;
    for (const inb_play *play = rig->plays; play; play = play->next, pair += 2) {
        const inb_play_def *def = &play->def;
        inb_reading now;
        if (posing) {
            inb_play_read(rig, play, &now);
        } else {
            now = (inb_reading){.weight = play->held_weight, .value = play->held_value};
        }
        const double weight = now.hidden ? 0 : now.weight;
        const bool cued = def->cue != INB_AUTO;
        if (cued && !def->additive && !(def->timed && def->beside)) {
            cover(rig->inputs, pair, def->layer, inb_ramp(weight, 1));
        }
        if ((cued && !def->timed) || def->clip_count > 1) {
            inb_play_cycle(play, inb_play_phase(play, now.laps), now.at_end, &now.place);
        }
        const bool loops = def->repeat && !def->yoyo;
        inb_blend_input parts[2];
        inb_play_split(play, now.value, parts);
        for (int i = 0; i < 2; i++) {
            inb_blend_input *input = &pair[i];
            /* A nanosecond late, so that rounding cannot fall short of a key. */
            const double time = now.place * parts[i].tracks->duration + 1e-6;
            const float share = (float)(parts[i].weight * weight);
            rig->fresh &= posing && input->time == time && input->weight == share &&
                          input->tracks == parts[i].tracks;
            input->tracks = parts[i].tracks;
            input->time = time;
            input->weight = share;
            input->mask = def->mask;
            input->layer = def->layer;
            input->additive = def->additive;
            input->loops_in = loops && (now.laps >= 1 || now.laps < 0);
            input->loops_out = loops && (def->repeat < 0 || now.laps < def->repeat);
        }
    }
}

static inb_status blend(const inb_rig *rig, void *scratch, inb_transform *pose) {
    const inb_status status =
        inb_skeleton_blend(rig->skeleton, rig->inputs, 2 * rig->count, scratch, pose);
    if (!status && rig->has_root) {
        const inb_vector stride = inb_rig_stride(rig, true);
        for (int i = 0; i < 3; i++) pose[rig->root].translation[i] -= (float)stride.v[i];
    }
    return status;
}

inb_status inb_rig_pose(inb_rig *rig, void *scratch, inb_transform *pose) {
    if (!rig) return INB_ERROR_ARGUMENT;
    inb_rig_weigh(rig, true);
    return blend(rig, scratch, pose);
}

bool inb_rig_refresh(inb_rig *rig, void *scratch, inb_transform *pose) {
    if (!rig) return false;
    inb_rig_weigh(rig, true);
    if (rig->fresh) return false;
    rig->fresh = blend(rig, scratch, pose) == INB_OK;
    return rig->fresh;
}
