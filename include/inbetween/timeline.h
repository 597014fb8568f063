/*
 * A timeline is a motion whose children are placed on its clock. The inb_motion_* calls of world.h
 * control a timeline, and a timeline can be the child of another. Its values depend only on its
 * time:
 *
 *  - A child with no start value starts from what the earlier children give at its start time. The
 *    earliest child starts from what the target held when the first child was placed.
 *  - Where children overlap on a value, the child that starts later shows from then on. If two
 *    start together, the child that was placed later shows. Adding children are summed.
 *  - A motion that replaces some of its values only borrows them. A seek takes back all that no
 *    other motion is moving.
 */
#ifndef INBETWEEN_TIMELINE_H
#define INBETWEEN_TIMELINE_H

#include "clock.h"
#include "easing.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_MAX_TIMELINE_DEPTH 32

/*
 * One step plays at most about this many of a timeline's cycles singly, and fewer for a large
 * timeline. It folds the rest into one cycle, whose events are counted: see inb_world_event_counts.
 */
#define INB_MAX_CYCLES_IN_A_STEP 1000

typedef struct inb_timeline_def {
    uint32_t size;
    int32_t repeat; /* cycles after the first, or INB_FOREVER */
    double delay, repeat_delay, speed;
    bool yoyo;
    bool paused; /* it touches nothing until it is played or sought, but for `from` values */
    bool idle;   /* wait for inb_motion_begin, or to be placed on another */
    bool group;  /* make a group instead, as inb_group_add does. It takes no repeat or delay */
    uint8_t reserved[4];
} inb_timeline_def;

INB_DEFAULTS inb_timeline_def inb_timeline_defaults(void) {
    inb_timeline_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.speed = 1;
    return def;
}

/* `def` may be NULL. inb_motion_remove removes a timeline with all its children. */
INB_API inb_status inb_timeline_add(inb_world *world, const inb_timeline_def *def,
                                    inb_motion *timeline);

/*
 * Makes a motion or another timeline a child, which starts `at` ms into the timeline's cycle. Add
 * the child `idle`, so that it has not moved anything yet. From now on only inb_motion_stop,
 * inb_motion_remove and the calls that set a weight accept the child; others give INB_ERROR_VALUE.
 * A timeline that has ended, or whose children were all replaced, runs again for its new child.
 */
INB_API inb_status inb_timeline_place(inb_world *world, inb_motion timeline, inb_motion child,
                                      double at);

/* The same, for a child that starts partway through, or is cut off. */
INB_API inb_status inb_timeline_place_def(inb_world *world, inb_motion timeline, inb_motion child,
                                          const inb_placement_def *def);

/*
 * Adds a mark, which gives INB_EVENT_MARK each time that play crosses it, in either direction, and
 * never on a seek. A mark with a `name` is a label, and does not lengthen the timeline. `mark` may
 * be NULL.
 */
INB_API inb_status inb_timeline_mark(inb_world *world, inb_motion timeline, const char *name,
                                     double at, inb_motion *mark);

/*
 * For marks that should also act on a seek. `from` and `to` are the times of the mark's outermost
 * timeline before and after the seek. Returns 1 if the seek has crossed the mark forwards, -1 if
 * backwards, and otherwise 0. Whole cycles that the seek skips do not count. `position`, which may
 * be NULL, gets the mark's place on that outermost timeline, by which to order several marks.
 */
INB_API int32_t inb_timeline_crossing(const inb_world *world, inb_motion mark, double from,
                                      double to, double *position);

/*
 * Reads a position: a time; nothing for the present end; `<` or `>` for the start or the end of the
 * child placed last; or a label. Any position but a time may have `+=n` or `-=n` after it. An
 * endless child counts as one cycle. The result is never below 0.
 */
INB_API inb_status inb_timeline_find(const inb_world *world, inb_motion timeline, const char *text,
                                     size_t length, double *at, inb_error *error);

typedef enum inb_stagger_from {
    INB_STAGGER_INDEX, /* outwards from `index` */
    INB_STAGGER_START,
    INB_STAGGER_CENTER,
    INB_STAGGER_END,
    INB_STAGGER_EDGES,
    INB_STAGGER_RANDOM
} inb_stagger_from;

typedef struct inb_stagger_def {
    uint32_t size;
    inb_stagger_from from;
    double each;  /* ms between neighbours; a negative value reverses the order */
    double total; /* in place of `each`: ms from the first to the last; or INB_AUTO */
    double index;
    uint32_t columns; /* of a grid, row by row; 0 for a line */
    uint32_t seed;
    const inb_easing *easing; /* spreads the delays; may be NULL */
} inb_stagger_def;

INB_DEFAULTS inb_stagger_def inb_stagger_defaults(void) {
    inb_stagger_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.from = INB_STAGGER_START;
    def.total = INB_AUTO;
    return def;
}

/* The delays of `count` things, in ms. The smallest delay is 0. */
INB_API inb_status inb_stagger(const inb_stagger_def *def, uint32_t count, double *delays);

#ifdef __cplusplus
}
#endif
#endif
