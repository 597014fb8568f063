/*
 * Markers. The passes of an instance's markers are numbered through all its cycles, so the passes
 * in any interval are the difference of two counts, however long the interval is.
 */
#include "rig/rig.h"

/* The passes behind the playhead. A marker counts if it is less than `reach` nanoseconds ahead. */
static int64_t count_passes(const inb_clip_instance *instance, int64_t reach) {
    const inb_playhead playhead = inb_instance_playhead(instance, instance->rig->world->time.now);
    if (playhead.phase == INB_PHASE_DELAY) return 0;
    int64_t count = playhead.cycle * instance->def.marker_count;
    const bool is_past_end = playhead.phase != INB_PHASE_ACTIVE && playhead.validity.before > 0;
    if (is_past_end) return count + instance->def.marker_count;
    for (uint32_t i = 0; i < instance->def.marker_count; i++) {
        const int64_t ahead = instance->markers[i].offset - playhead.offset;
        count += (playhead.mirrored ? -ahead : ahead) < reach;
    }
    return count;
}

void inb_markers_reset(inb_clip_instance *instance) {
    const inb_play_def *def = &instance->def;
    const inb_world *world = instance->rig->world;
    const bool clip_is_reversed = inb_loops_within_run(def) && def->speed < 0;
    const bool backwards = (inb_slot_speed(world, instance->motion.index) < 0) != clip_is_reversed;
    /* A marker that the playhead lands on is still to be passed. */
    instance->markers_passed = count_passes(instance, backwards ? 1 : 0);
}

/* Reports one pass, which stands for `count` passes of its marker. */
static void report(inb_clip_instance *instance, int64_t pass, double count) {
    const inb_timing *timing = &instance->timing;
    const int64_t marker_count = instance->def.marker_count;
    const int64_t in_cycle = (pass % marker_count + marker_count) % marker_count;
    const int64_t cycle = (pass - in_cycle) / marker_count;
    const bool mirrored = timing->yoyo && (cycle & 1);
    const uint32_t index = (uint32_t)(mirrored ? marker_count - 1 - in_cycle : in_cycle);
    inb_marker *marker = &instance->markers[index];
    const int64_t offset = mirrored ? timing->duration - marker->offset : marker->offset;
    /* A yoyo that changes direction on a marker passes that marker once. */
    if (timing->yoyo && cycle != 0 && offset == 0) return;

    int64_t time = inb_cycle_start(timing, cycle) + offset;
    /* An endless clock has cycles below time 0. They end before its delay, and not after it. */
    if (cycle < 0 && time > -1) time = -1;
    const int64_t when = inb_when_clip_reaches(instance, instance->markers_when, time);
    inb_marker_queue *queue = instance->rig->markers;
    if (count == 1 && !queue->has_folded && queue->count < INB_MAX_SINGLE_MARKERS) {
        queue->events[(queue->first + queue->count++) % INB_MAX_SINGLE_MARKERS] =
            (inb_marker_event){instance->motion, index, when};
        return;
    }
    queue->has_folded = true;
    marker->folded_count += count;
    marker->folded_when = when;
}

/* Reports the next `count` passes in a direction of 1 or -1. */
static void report_passes(inb_clip_instance *instance, int64_t count, int64_t direction) {
    const inb_marker_queue *queue = instance->rig->markers;
    const int64_t period = (int64_t)instance->def.marker_count * (instance->timing.yoyo ? 2 : 1);
    const int64_t first = instance->markers_passed - (direction < 0);
    instance->markers_passed += count * direction;

    int64_t done = 0;
    for (; done < count && !queue->has_folded; done++) {
        report(instance, first + done * direction, instance->multiplicity);
    }
    /* Each pass of the last period also stands for the same pass in the earlier periods. */
    for (int64_t i = count - period > done ? count - period : done; i < count; i++) {
        const int64_t periods = 1 + (i - done) / period;
        report(instance, first + i * direction, (double)periods * instance->multiplicity);
    }
}

void inb_markers_advance(inb_clip_instance *instance, int64_t reach) {
    const int64_t now = instance->rig->world->time.now;
    const bool is_silent = instance->leaving && !(instance->handed_over && instance->ran_out);
    if (!instance->def.marker_count || is_silent || now <= instance->markers_when) return;
    const int64_t elapsed = inb_instance_elapsed(instance, now);
    const bool stands = inb_is_blend(instance) && instance->pace == 0;
    if (elapsed != instance->markers_elapsed && !stands) {
        const int64_t direction = elapsed > instance->markers_elapsed ? 1 : -1;
        const int64_t passed = count_passes(instance, direction > 0 ? 1 + reach : -reach);
        const int64_t count = (passed - instance->markers_passed) * direction;
        if (count > 0) report_passes(instance, count, direction);
    }
    instance->markers_when = now;
    instance->markers_elapsed = elapsed;
}

static bool next_folded_event(inb_rig *rig, inb_rig_event *event) {
    for (const inb_clip_instance *instance = rig->first; instance; instance = instance->next) {
        for (uint32_t i = 0; i < instance->def.marker_count; i++) {
            inb_marker *marker = &instance->markers[i];
            if (marker->folded_count == 0) continue;
            *event = (inb_rig_event){instance->motion, INB_RIG_EVENT_MARKER, i};
            rig->event_count = (uint32_t)inb_clamp(marker->folded_count, 1, UINT32_MAX);
            rig->event_when = marker->folded_when;
            marker->folded_count = 0;
            return true;
        }
    }
    return false;
}

bool inb_markers_next_event(inb_rig *rig, inb_rig_event *event) {
    inb_marker_queue *queue = rig->markers;
    if (!queue) return false;
    if (queue->count == 0) {
        queue->has_folded = queue->has_folded && next_folded_event(rig, event);
        return queue->has_folded;
    }
    const inb_marker_event *next = &queue->events[queue->first];
    queue->first = (queue->first + 1) % INB_MAX_SINGLE_MARKERS;
    queue->count--;
    *event = (inb_rig_event){next->motion, INB_RIG_EVENT_MARKER, next->index};
    rig->event_count = 1;
    rig->event_when = next->when;
    return true;
}
