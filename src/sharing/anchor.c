#include "sharing/anchor.h"

#include "motion/motion.h"

/* A loop that is moved by whole periods lands near this time, with decades of room either way. */
#define FOLDED_TIME 1e12
#define FOLD_BEYOND 3e12

/* In ms: the largest lag that is slewed, and the time in which most of a lag is made up. */
#define LARGEST_SLEW 250
#define SLEW_TIME 400
#define LARGEST_TRIM_PERCENT 10

static double milliseconds(int64_t time) { return (double)time / 1e6; }

/* The ms after which an endless loop repeats, alternating or not; 0 for any other motion. */
static double period_of(const inb_world *world, uint32_t first) {
    if (inb_is_group(world, first)) {
        double common = 0;
        INB_EACH_CHILD (member, world, first) {
            const double period = period_of(world, member);
            if (period == 0 || (common != 0 && period != common)) return 0;
            common = period;
        }
        return common;
    }
    const inb_timing timing = inb_timing_of(world, first);
    if (timing.repeat != INB_FOREVER || timing.duration == INB_NEVER) return 0;
    return 2 * (milliseconds(timing.duration) + milliseconds(timing.gap));
}

/* `time` less the nearest whole number of periods. */
static double remainder_of(double time, double period) {
    const double periods = time / period;
    if (!inb_within(periods, 0x1p62)) return 0;
    return time - period * (double)(int64_t)(periods + (periods < 0 ? -0.5 : 0.5));
}

inb_status inb_anchor_locate(const inb_world *world, inb_motion motion, const inb_anchor *anchor,
                             inb_anchor_position *position) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    const inb_timing timing = inb_timing_of(world, motion.index);
    const int64_t end = inb_timing_end(&timing);
    const double period = period_of(world, motion.index);
    const bool backwards = anchor->speed < 0;
    double time = anchor->time + anchor->elapsed * anchor->speed;
    /* A loop that has gone backwards since the clock's origin has no start to stop at. */
    const bool folds = period > 0 && (!inb_within(time, FOLD_BEYOND) ||
                                      (backwards && anchor->elapsed > FOLDED_TIME));
    if (folds) time = FOLDED_TIME + remainder_of(time - FOLDED_TIME, period);
    /* A run that should have ended long ago is far behind, however near to its end it is. */
    double ahead = time - milliseconds(inb_run_time(world, motion.index));
    if (time < 0 && !timing.runs_backwards) time = 0;
    const bool has_ended = end != INB_NEVER && time >= milliseconds(end);
    if (has_ended) time = milliseconds(end);
    if (!inb_within(time, INB_MAX_TIME)) return INB_ERROR_TIME;

    if (folds) ahead = remainder_of(ahead, period);
    position->time = time;
    position->lag = anchor->speed != 0 ? ahead / anchor->speed : 0;
    position->over = backwards ? time <= 0 && !timing.runs_backwards : has_ended;
    return INB_OK;
}

bool inb_motion_slew(inb_world *world, inb_motion motion, double speed, double lag, double step) {
    const inb_record *record = inb_record_of(world, motion);
    /* Reduced motion holds a loop still, however far it falls behind. */
    if (!record || record->held) return true;
    const bool slews = inb_within(lag, LARGEST_SLEW);
    /* Whole percents leave the speed alone while the lag is only the jitter of frames. */
    double percent = slews ? 100 * lag / (2 * step > SLEW_TIME ? 2 * step : SLEW_TIME) : 0;
    if (percent > LARGEST_TRIM_PERCENT) percent = LARGEST_TRIM_PERCENT;
    if (percent < -LARGEST_TRIM_PERCENT) percent = -LARGEST_TRIM_PERCENT;
    const double trimmed = speed * (1 + (double)(int32_t)percent / 100);
    if (trimmed != inb_own_speed(world, motion.index) && inb_within(trimmed, INB_MAX_SPEED) &&
        inb_run_allow_speed(world, motion.index)) {
        inb_motion_set_rate(world, motion.index, record->paused,
                            inb_scale_speed(world, motion.index, trimmed));
    }
    return slews;
}

double inb_motion_speed_scale(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return 1;
    inb_observers_settle(world);
    /* As a float, the scale that stands for a standstill is 0. */
    const double scale = inb_speed_scale(world, motion.index);
    return (float)scale == 0 ? 0 : scale;
}
