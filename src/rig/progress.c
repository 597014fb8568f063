/*
 * Follows the clocks of a rig's plays, for what depends on the way that they went: markers, a
 * blend's phase and root motion. Phase and travel have a closed form from the rig's anchor while
 * weights and values hold. While those change, the anchor moves up at each tick of a grid.
 */
#include "rig/rig.h"
#include "value/layers.h"

#define TICK 4000000 /* ns */
/* In laps: a marker this near counts as met, however a time was rounded. */
#define MARKER_REACH 1e-9

static double cycle_of(const inb_play *play) {
    return play->def.clip_count > 1 ? INB_BLEND_CYCLE : play->def.clips->tracks->duration;
}

/* A timeline's child has one run of any length, through which its clip loops. */
static void read_cued(const inb_play *play, inb_reading *now, double time) {
    const inb_play_def *def = &play->def;
    const double cycle = cycle_of(play);
    now->laps = cycle > 0 ? (def->time + time * def->speed) / cycle : 0;
    now->at_end = now->at_end && now->laps > 0;
    if (def->repeat >= 0 && now->laps >= def->repeat + 1.0) {
        now->laps = def->repeat + 1.0;
        now->at_end = true;
    }
    now->rate *= def->speed;
    now->weight *= inb_ramp(time, def->fade);
}

void inb_play_read(const inb_rig *rig, const inb_play *play, inb_reading *now) {
    const inb_world *world = rig->world;
    const inb_play_def *def = &play->def;
    const inb_record *record = inb_record_of(world, play->motion);
    const inb_stack *driver = inb_stack_of(world, def->driver);
    *now = (inb_reading){.laps = play->seen.laps, .value = def->value};
    if (!record) return;
    if (driver) now->value = inb_stack_value(world, driver, 0).vector.v[0];

    const uint32_t slot = play->motion.index;
    const int64_t time = inb_run_time(world, slot);
    const inb_timing timing = inb_timing_of(world, slot);
    const inb_progress progress = inb_timing_progress(&timing, record->clip, time);
    const double behind = progress.mirrored ? 1 - progress.fraction : progress.fraction;
    const bool runs = record->state == INB_STATE_RUNNING;
    const double weight = inb_effective_weight(world, slot, 0);
    now->laps = (double)progress.cycle + behind;
    now->at_end = behind == 1;
    const double speed = inb_slot_speed(world, slot);
    if (inb_record_ticks(record) && cycle_of(play) > 0 &&
        !inb_timing_is_over(&timing, time, speed)) {
        now->rate = speed / cycle_of(play);
    }
    now->weight = (weight > 0 ? weight < INB_MAX_BLEND_WEIGHT ? weight : INB_MAX_BLEND_WEIGHT : 0) *
                  inb_play_fade(play, inb_milliseconds(world->time.now));
    now->hidden = !runs && (def->fill == INB_FILL_NONE || def->fill == INB_FILL_BACKWARDS);
    bool begun = record->touched || (runs && progress.phase != INB_PHASE_DELAY);
    if (def->cue != INB_AUTO && def->timed) {
        const double since = inb_milliseconds(time - record->clip->details->delay);
        now->weight *= inb_ramp(since, def->fade * def->speed);
        begun = (runs || time > 0) && since >= 0;
    } else if (def->cue != INB_AUTO) {
        read_cued(play, now, inb_milliseconds(time));
        begun = runs || time > 0;
    }
    if (!begun) now->weight = 0;

    /* The value has the easing and direction. Where it has neither, the fraction is more exact. */
    const double value = world->values.current[4 * (size_t)slot];
    now->place =
        inb_within(value - progress.fraction, 1e-6) ? progress.fraction : inb_ramp(value, 1);
}

double inb_play_phase(const inb_play *play, double laps) {
    if (play->def.clip_count == 1) return laps;
    inb_blend_input pair[2];
    const double duration = inb_play_split(play, play->held_value, pair);
    return play->anchor.phase +
           (duration > 0 ? (laps - play->anchor.clock) * INB_BLEND_CYCLE / duration : 0);
}

int64_t inb_play_cycle(const inb_play *play, double phase, bool at_end, double *place) {
    if (!inb_within(phase, 1e12)) phase = 0;
    int64_t cycle = (int64_t)phase;
    cycle -= (double)cycle > phase || ((double)cycle == phase && at_end);
    *place = phase - (double)cycle;
    if (play->def.yoyo && (cycle & 1)) *place = 1 - *place;
    return cycle;
}

/* The markers of all cycles that lie behind it. One that it is on counts if `reach` is positive. */
static int64_t count_markers(const inb_play *play, double reach) {
    const inb_play_def *def = &play->def;
    double place;
    const int64_t cycle =
        inb_play_cycle(play, inb_play_phase(play, play->seen.laps), play->seen.at_end, &place);
    const double way = def->yoyo && (cycle & 1) ? -1 : 1;
    const double duration = def->clips->tracks->duration;
    int64_t count = cycle * def->marker_count;
    for (uint32_t i = 0; i < def->marker_count; i++) {
        count += (place * duration - def->markers[i]) * way + reach * duration > 0;
    }
    return count;
}

static void land(inb_play *play) {
    /* A marker that it lands on is still ahead. */
    play->markers_told = play->markers_passed =
        count_markers(play, play->seen.rate < 0 ? MARKER_REACH : -MARKER_REACH);
}

/* The travel when each clock was `ago` ms short of where it was last seen. */
static inb_vector travel_to(inb_rig *rig, double ago) {
    for (inb_play *play = rig->plays; play; play = play->next) {
        const double laps = play->seen.laps - ago * play->seen.rate;
        play->goal = (inb_laps){laps, inb_play_phase(play, laps)};
    }
    if (!rig->has_root) return rig->travel;
    inb_rig_weigh(rig, false);
    const inb_vector stride = inb_rig_stride(rig, false);
    return inb_add_scaled(&rig->travel, &stride, 1);
}

static void anchor(inb_rig *rig, double ago) {
    rig->travel = travel_to(rig, ago);
    for (inb_play *play = rig->plays; play; play = play->next) {
        play->anchor = play->goal;
        play->held_weight = play->seen.weight;
        play->held_value = play->seen.value;
    }
}

/* Takes in where the clocks have come to. Returns whether a weight or value is not as held. */
static bool follow(inb_rig *rig) {
    bool differs = false;
    for (inb_play *play = rig->plays; play; play = play->next) {
        const double before = play->seen.laps;
        inb_play_read(rig, play, &play->seen);
        const double moved = play->seen.laps - before;
        if (moved * play->seen.rate < 0) {
            land(play); /* its timeline has gone round */
        } else if (moved != 0 && play->def.marker_count && !play->leaving) {
            play->markers_passed = count_markers(play, moved > 0 ? MARKER_REACH : -MARKER_REACH);
        }
        differs |= play->seen.value != play->held_value ||
                   (rig->has_root && play->seen.weight != play->held_weight);
    }
    return differs;
}

void inb_rig_settle(inb_rig *rig, bool commanded) {
    /* With no observer, nothing has looked at the clocks, and nothing depended on their way. */
    if (!rig->observer.link) follow(rig);
    for (inb_play *play = rig->plays; play && !commanded; play = play->next) {
        inb_reading now;
        inb_play_read(rig, play, &now);
        commanded = now.laps != play->seen.laps || now.weight != play->seen.weight ||
                    now.value != play->seen.value;
    }
    if (!commanded) return;
    anchor(rig, 0);
    rig->observer.due = rig->world->time.now + TICK;
    for (inb_play *play = rig->plays; play; play = play->next) {
        inb_play_read(rig, play, &play->seen);
        const inb_reading now = play->seen;
        /* One that began a little while ago has its markers and travel from then. */
        const bool late = play->is_new && rig->ago > 0 && now.rate > 0;
        if (late) play->seen.laps = 0;
        const bool jumped = play->seen.laps != play->anchor.clock;
        play->anchor = (inb_laps){play->seen.laps, inb_play_phase(play, play->seen.laps)};
        play->held_weight = play->seen.weight;
        play->held_value = play->seen.value;
        if (jumped || play->is_new) land(play);
        play->seen = now;
        if (late) play->markers_passed = count_markers(play, MARKER_REACH);
        play->is_new = false;
    }
}

static bool is_moving(const inb_world *world, inb_target target) {
    const inb_stack *stack = inb_stack_of(world, target);
    for (int list = INB_ACTIVE; stack && list <= INB_ADDING; list++) {
        INB_EACH_LAYER (slot, world, stack, list) {
            if (inb_record_ticks(&world->slots.records[slot])) return true;
        }
    }
    return false;
}

/* Whether a weight or a value may change before the world's next moment. */
static bool may_change(const inb_rig *rig) {
    const inb_world *world = rig->world;
    for (const inb_play *play = rig->plays; play; play = play->next) {
        if (is_moving(world, play->def.driver)) return true;
        if (!rig->has_root || !inb_record_of(world, play->motion)) continue;
        uint32_t slot = play->motion.index;
        const double lead = play->def.cue != INB_AUTO
                                ? play->def.fade
                                : inb_milliseconds(world->slots.records[slot].clip->details->delay);
        if (inb_milliseconds(world->time.now) < play->fade_start + play->fade_length ||
            (play->seen.rate != 0 && lead > 0 &&
             (play->seen.rate < 0 || inb_milliseconds(inb_run_time(world, slot)) < lead))) {
            return true;
        }
        for (; world->clocks.details && slot != INB_NONE; slot = inb_parent_of(world, slot)) {
            if (is_moving(world, inb_clock_at(world, slot)->weight_driver)) return true;
        }
    }
    return false;
}

static void observe(inb_observer *observer, inb_sight sight, int64_t until) {
    inb_rig *rig = (inb_rig *)observer;
    if (sight == INB_SIGHT_START) inb_rig_settle(rig, false);
    if (sight == INB_SIGHT_END) follow(rig);
    if (sight != INB_SIGHT_DUE) return;
    /* What is new at a tick holds from half a tick before it, which makes the sum a trapezoid's. */
    if (follow(rig)) anchor(rig, TICK / 2e6);
    observer->due += may_change(rig) ? TICK : ((until - observer->due) / TICK + 1) * TICK;
}

void inb_rig_observe(inb_rig *rig) {
    bool needed = false;
    for (const inb_play *play = rig->plays; play; play = play->next) {
        needed |= play->def.marker_count || play->def.root_motion || play->def.driver.generation;
    }
    rig->observer.see = observe;
    inb_observer_set(rig->world, &rig->observer, needed);
}

void inb_rig_travel(inb_rig *rig, double travel[3]) {
    if (!rig || !travel) return;
    const inb_vector all = travel_to(rig, 0);
    memcpy(travel, all.v, 3 * sizeof *travel);
}
