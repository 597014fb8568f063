/* Follows the clocks of a rig's plays: their phases, the markers that they pass, and the grid. */
#include "rig/rig.h"

#define GRID_MS 4
/* In laps: a marker this near counts as met, however a time was rounded. */
#define MARKER_REACH 1e-9

void inb_play_read(const inb_rig *rig, inb_play *play) {
    const inb_motion_info info = inb_motion_describe(rig->world, play->motion);
    inb_reading *now = &play->now;
    now->exists = info.state != INB_STATE_NONE;
    now->begun = now->shows = info.touched;
    if (!now->exists) return;
    const bool runs = info.state == INB_STATE_RUNNING;
    if (!runs && (play->def.fill == INB_FILL_NONE || play->def.fill == INB_FILL_BACKWARDS)) {
        now->shows = false;
    }
    const double fraction = info.progress.fraction;
    const double behind = info.progress.mirrored ? 1 - fraction : fraction;
    const double cycle =
        play->def.clip_count > 1 ? INB_BLEND_CYCLE : play->def.clips->tracks->duration;
    now->laps = (double)info.progress.cycle + behind;
    now->at_end = behind == 1;
    now->time = info.time;
    now->rate = runs && !info.paused && cycle > 0 ? info.speed / cycle : 0;
    now->weight = play->def.weight;
    /* The value has the easing and direction. Where it has neither, the fraction is more exact. */
    const double value = *inb_motion_value(rig->world, play->motion, INB_CHANNEL_VALUE);
    now->place = inb_within(value - fraction, 1e-6) ? fraction : value < 0 ? 0 : value;
    if (now->place > 1) now->place = 1;
}

double inb_play_phase(const inb_play *play, double laps) {
    if (play->def.clip_count == 1) return laps;
    inb_blend_input pair[2];
    const double duration = inb_play_split(play, pair);
    return play->anchor.phase +
           (duration > 0 ? (laps - play->anchor.clock) * INB_BLEND_CYCLE / duration : 0);
}

int64_t inb_play_cycle(const inb_play *play, double phase, double *place) {
    int64_t cycle = inb_within(phase, 1e12) ? (int64_t)phase : 0;
    cycle -= (double)cycle > phase || ((double)cycle == phase && play->seen.at_end);
    *place = inb_within(phase, 1e12) ? phase - (double)cycle : 0;
    if (play->def.yoyo && (cycle & 1)) *place = 1 - *place;
    return cycle;
}

/* The markers of all cycles that lie behind it. One that it is on counts if `reach` is positive. */
static int64_t count_markers(const inb_play *play, double reach) {
    const inb_play_def *def = &play->def;
    double place;
    const int64_t cycle = inb_play_cycle(play, inb_play_phase(play, play->seen.laps), &place);
    const double way = def->yoyo && (cycle & 1) ? -1 : 1;
    const double duration = def->clips->tracks->duration;
    int64_t count = cycle * def->marker_count;
    for (uint32_t i = 0; i < def->marker_count; i++) {
        count += (place * duration - def->markers[i]) * way + reach * duration > 0;
    }
    return count;
}

void inb_play_jump(inb_play *play) {
    play->seen = play->now;
    play->commanded = play->now.laps;
    play->anchor = (inb_laps){play->now.laps, inb_play_phase(play, play->now.laps)};
    /* A marker that it lands on is still ahead. */
    play->markers_told = play->markers_passed =
        count_markers(play, play->now.rate < 0 ? MARKER_REACH : -MARKER_REACH);
}

/* Sets the rig's travel and each play's goal for `when`, which is on the grid or is the present. */
static void go_to(inb_rig *rig, double when) {
    for (inb_play *play = rig->plays; play; play = play->next) {
        double laps = play->seen.laps;
        if (when < rig->updated) {
            /* A clock that has stopped since went no further than where it stands. */
            const double then = play->commanded + (when - rig->commanded) * play->rate;
            if ((then - laps) * play->rate < 0) laps = then;
        }
        play->goal = (inb_laps){laps, inb_play_phase(play, laps)};
    }
    if (!rig->has_root) return;
    inb_rig_weigh(rig, (rig->anchored + when) / 2, false);
    const inb_vector stride = inb_rig_stride(rig, false);
    rig->travel = inb_add_scaled(&rig->anchor, &stride, 1);
}

static void anchor(inb_rig *rig, double when) {
    go_to(rig, when);
    rig->anchor = rig->travel;
    rig->anchored = when;
    for (inb_play *play = rig->plays; play; play = play->next) play->anchor = play->goal;
}

static void restart_grid(inb_rig *rig) {
    anchor(rig, rig->updated);
    rig->commanded = rig->updated;
    rig->ticks = 0;
    for (inb_play *play = rig->plays; play; play = play->next) {
        play->commanded = play->seen.laps;
        play->rate = play->now.rate;
    }
}

static bool has_changed(const inb_play *play) {
    const inb_reading *now = &play->now;
    const inb_reading *seen = &play->seen;
    return now->laps != seen->laps || now->weight != seen->weight || now->begun != seen->begun ||
           now->rate != seen->rate;
}

/* With the world's clock standing, a motion has been controlled. */
static void take_commands(inb_rig *rig) {
    bool changed = false;
    for (inb_play *play = rig->plays; play; play = play->next) changed |= has_changed(play);
    if (!changed) return;
    restart_grid(rig);
    for (inb_play *play = rig->plays; play; play = play->next) {
        if (play->now.laps != play->seen.laps) inb_play_jump(play);
        play->seen = play->now;
    }
}

static void take_step(inb_rig *rig) {
    double fades_end = -DBL_MAX;
    for (inb_play *play = rig->plays; play; play = play->next) {
        const double moved = play->now.laps - play->seen.laps;
        play->seen = play->now;
        if (moved != 0 && play->def.marker_count && !play->leaving) {
            play->markers_passed = count_markers(play, moved > 0 ? MARKER_REACH : -MARKER_REACH);
        }
        const double end = play->fade_start + play->fade_length;
        if (rig->has_root && end > fades_end) fades_end = end;
    }
    while (rig->anchored < fades_end) {
        const double tick = rig->commanded + (rig->ticks + 1) * GRID_MS;
        if (tick > rig->updated) break;
        rig->ticks++;
        anchor(rig, tick);
    }
    if (rig->has_root) go_to(rig, rig->updated);
}

bool inb_rig_update(inb_rig *rig) {
    if (!rig) return false;
    const double before = rig->updated;
    rig->updated = inb_world_time(rig->world);
    for (inb_play *play = rig->plays; play; play = play->next) inb_play_read(rig, play);
    if (rig->updated == before) {
        take_commands(rig);
    } else {
        take_step(rig);
    }

    bool busy = false;
    const double settled = rig->has_root ? rig->anchored : rig->updated;
    for (inb_play *play = rig->plays; play; play = play->next) {
        play->gone =
            !play->now.exists || (play->leaving && settled >= play->fade_start + play->fade_length);
        busy |= play->leaving || play->gone || play->def.marker_count || play->def.root_motion;
    }
    return busy;
}

void inb_rig_command(inb_rig *rig) {
    inb_rig_update(rig);
    restart_grid(rig);
}

void inb_rig_travel(const inb_rig *rig, double travel[3]) {
    if (rig && travel) memcpy(travel, rig->travel.v, 3 * sizeof *travel);
}
