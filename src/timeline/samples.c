/*
 * Skipping cycles of a timeline whose values are summed over time, as a speed is, or the heading of
 * root motion. Children that were held at the edge of a cycle would make such a sum wrong. So the
 * skip is cut into equal stretches, and in each the children are held at another place in the
 * period. Those places are spread evenly, which gives the sum its true mean.
 */
#include "timeline/timeline.h"

/* The stretches in one step: fewer for a large timeline, since each one sets all its children. */
#define MOST_SAMPLES 1024
#define FEWEST_SAMPLES 32
#define CHILDREN_TO_SET 65536

/* 2^32 divided by the golden ratio. Its multiples are spread evenly, however many are taken. */
#define GOLDEN_STEP 2654435769U

int64_t inb_sample_length(const inb_world *world, uint32_t descendants) {
    const double count =
        inb_clamp((double)CHILDREN_TO_SET / descendants, FEWEST_SAMPLES, MOST_SAMPLES);
    return (world->time.until - world->time.previous) / (int64_t)count;
}

static void hold_at(inb_world *world, uint32_t timeline, int64_t offset) {
    inb_placement *holder = inb_placement_at(world, timeline);
    holder->direction = 0;
    holder->offset = offset;
    world->targets.version++;
    INB_EACH_CHILD (child, world, timeline) inb_timeline_drive_child(world, child, INB_STEADY);
}

/*
 * The children's time in one of the step's stretches. Timelines with one period keep their distance
 * from each other, and timelines with different periods mostly take their places in different
 * orders.
 */
static int64_t offset_in_stretch(const inb_world *world, uint32_t timeline, int64_t stretch) {
    const inb_timing *timing = &world->clocks.timings[timeline];
    const int64_t period = inb_timeline_period(timing);
    const uint32_t turn = (uint32_t)stretch * GOLDEN_STEP * (uint32_t)(1 + period % 7);
    const int64_t origin = inb_slot_time(world, timeline, world->time.previous) - timing->delay;
    const int64_t into = origin % period + period + (int64_t)(turn * 0x1p-32 * (double)period);
    const inb_timing loop = {.duration = timing->duration,
                             .gap = timing->gap,
                             .repeat = INB_FOREVER,
                             .yoyo = timing->yoyo};
    return inb_timing_playhead(&loop, into % period).offset;
}

void inb_skip_go_on(inb_world *world, uint32_t timeline) {
    const inb_skip *skip = &inb_timeline_at(world, timeline)->skip;
    int64_t next = skip->resumes;
    if (skip->sample_length) {
        const int64_t stretch = (world->time.now - world->time.previous) / skip->sample_length;
        hold_at(world, timeline, offset_in_stretch(world, timeline, stretch));
        const int64_t end = world->time.previous + (stretch + 1) * skip->sample_length;
        if (end < next) next = end;
    }
    inb_agenda_set(world, timeline, next,
                   INB_RANK_PARENT(inb_depth_of(world, timeline)) |
                       inb_clock_at(world, timeline)->order);
}

bool inb_skip_reach(inb_world *world, uint32_t timeline) {
    const inb_skip *skip = &inb_timeline_at(world, timeline)->skip;
    const bool goes_on = world->time.now < skip->resumes;
    if (goes_on) {
        inb_skip_go_on(world, timeline);
    } else if (skip->sample_length) {
        hold_at(world, timeline, skip->edge_offset);
    }
    return goes_on;
}
