/*
 * A rig turns clocks and weights into the jobs of src/pose. Timing and fades belong to the clocks.
 *
 *   clip_time.c   a clock's time to a position in a clip
 *   weights.c     the clocks' weights to a weight for each clip
 *   markers.c     the markers that a clock has passed
 *   travel.c      root motion
 *   observe.c     following the clocks through a step, for markers, travel and a blend's phase
 *   instances.c   which clips show, and which clip replaces which
 *   pose.c        the inputs of the blend
 *   underlays.c   the pose beneath the motions on a property that clips drive
 *   rig.c         the commands and the events
 *
 * Between two changes to a clock, its time is linear in the world's time. So markers, travel and
 * phase have a closed form from the rig's anchor, as long as weights hold still. The anchor moves
 * up whenever a clock is about to change, and at each tick of a grid while a weight is moving.
 */
#ifndef INB_RIG_RIG_H
#define INB_RIG_RIG_H

#include <inbetween/rig.h>

#include "clip/keyframes/keyframes.h"
#include "motion/motion.h"
#include "pose/skeleton.h"

/* A timeline rounds its children's times. Times this many nanoseconds apart count as the same. */
#define INB_TIME_TOLERANCE 1000

/* One of an instance's clips, which is one input of the blend. */
typedef struct inb_weighted_clip {
    const inb_tracks *tracks;
    double value;
    double weight;          /* as inb_rig_weigh last found it */
    double root_share;      /* its part in the root joint's translation, after all layers */
    double held_root_share; /* the same, as it is held from the rig's anchor on */
} inb_weighted_clip;

typedef struct inb_marker {
    int64_t offset;      /* in a cycle of the instance's timing */
    double folded_count; /* passes that found no room in the queue, and are not yet reported */
    int64_t folded_when; /* the world time of the last of those passes */
} inb_marker;

/* Shown instances are sorted by these fields, in this order, from the bottom up. */
typedef struct inb_stacking {
    int64_t layer;   /* twice the layer, plus 1 for an additive instance */
    int64_t command; /* the order of its outermost group or timeline, or its own order */
    int64_t start;   /* on that group or timeline */
    int64_t order;
} inb_stacking;

/* A clip or a blend on a clock. It is one allocation, with its three arrays. */
typedef struct inb_clip_instance {
    inb_clock_watch watch; /* first, so that a watch leads back to its instance */
    inb_rig *rig;
    inb_motion motion;
    inb_play_def def; /* its `clips` and `markers` are not kept */
    inb_weighted_clip *clips;
    inb_marker *markers;
    inb_timing timing; /* divides the clip time into cycles */
    inb_stacking stacking;

    struct inb_clip_instance *previous, *next; /* all the rig's instances, oldest first */
    struct inb_clip_instance *next_visible, *next_held, *next_followed, *next_changed, *next_left;
    uint32_t root_joint; /* with root motion: an index into the rig's root joints */
    bool owns_motion;
    bool shown;    /* it is in the rig's `shown` */
    bool leaving;  /* its clock is fading out, or has faded out */
    bool ran_out;  /* the cause of that is its fill, not a stop or another clip */
    bool gone;     /* it has faded out, or its motion was removed */
    bool followed; /* these three: it is in the rig's list of that name */
    bool changed;
    bool left;

    int64_t elapsed_before; /* its elapsed time just before its clock was changed */
    int64_t left_when;
    double multiplicity; /* see inb_clock_multiplicity */

    /* A blend's clip time is anchor_time + (elapsed - anchor_elapsed) * pace. */
    int64_t anchor_time, anchor_elapsed;
    double pace;

    /* The markers behind it, counted through all cycles, as of a world time and an elapsed time. */
    int64_t markers_passed, markers_when, markers_elapsed;
} inb_clip_instance;

typedef struct inb_marker_event {
    inb_motion motion;
    uint32_t index;
    int64_t when;
} inb_marker_event;

typedef struct inb_marker_queue {
    uint32_t first, count;
    bool has_folded; /* some marker has a folded_count, so later passes must be folded too */
    inb_marker_event events[INB_MAX_SINGLE_MARKERS]; /* a ring */
} inb_marker_queue;

/* The carrier's rotation and scale. */
typedef struct inb_heading {
    float rotation[4], scale[4];
} inb_heading;

typedef struct inb_root_joint {
    uint32_t node;
    inb_vector up;
    inb_vector axes[3]; /* the axes of the joint's parent in the carrier */
} inb_root_joint;

typedef struct inb_root_motion {
    inb_root_joint joints[INB_MAX_ROOT_JOINTS];
    uint32_t joint_count, named_joint;
    inb_target position, rotation, scale; /* of the carrier */
    inb_heading heading, held_heading;    /* as last read, and as held from the anchor on */
    inb_vector travel;                    /* up to the anchor */

    /* The carrier's position is origin + travel, until something else changes that position. */
    inb_vector origin, written_travel;
    float written[3];
} inb_root_motion;

typedef struct inb_pose_underlay inb_pose_underlay;

struct inb_rig {
    inb_observer observer; /* first, so that an observer leads back to its rig */
    inb_world *world;
    const inb_skeleton *skeleton;
    inb_root_motion *root;     /* NULL until inb_rig_set_root */
    inb_marker_queue *markers; /* NULL until a clip has markers */

    inb_pose_underlay *underlays;
    const float *base;              /* the host's pose beneath the clips; NULL is the rest pose */
    inb_transform *underlying_pose; /* with its scratch; NULL until there is an underlay */

    inb_clip_instance *first, *last;
    inb_clip_instance *visible;  /* shown and not wholly covered, bottom first; see inb_rig_weigh */
    inb_clip_instance *held;     /* those that travel from the anchor on */
    inb_clip_instance *followed; /* shown blends, and shown instances that tick and have markers */
    inb_clip_instance *changed, *last_changed; /* those whose clocks changed at this instant */
    inb_clip_instance *left;                   /* those with an INB_RIG_EVENT_LEFT to give */

    /* Both arrays have room for `capacity` items, which is at least the clips of all instances. */
    inb_clip_instance **shown;
    inb_blend_input *inputs;
    uint32_t shown_count, input_count, clip_count, capacity;
    uint32_t root_motion_count; /* shown instances with root motion */
    uint32_t cue_count;         /* shown instances that have a cue */
    bool must_hold; /* the anchor has moved up for a change, and the weights are to be read again */
    bool underlying_pose_is_current;
    bool pose_is_current; /* `inputs` are those of the last inb_rig_refresh */

    /* World times. What is read at `tick` is held from `half_tick` before it. */
    int64_t anchor, tick, half_tick;
    int64_t quiet_from, quiet_until; /* the present stretch between two moments */
    uint32_t ticks_in_step;
    uint64_t held_digest; /* of the weights that are held */
    uint64_t
        last_digest; /* of the weights at `last_when`: the last step's end, or a change since */
    int64_t last_when;

    uint32_t event_count; /* of the event that was taken last */
    int64_t event_when;
};

static inline void inb_rig_outdate(inb_rig *rig) {
    rig->pose_is_current = rig->underlying_pose_is_current = false;
}

static inline bool inb_is_blend(const inb_clip_instance *instance) {
    return instance->def.clip_count > 1;
}

/* Whether it leaves by itself, and so covers the earlier clips on its layer until then. */
static inline bool inb_is_one_shot(const inb_clip_instance *instance) {
    const inb_play_def *def = &instance->def;
    return inb_fill_restores(def->fill) && instance->timing.repeat >= 0 && def->cue == INB_AUTO &&
           !def->beside;
}

/* ---- clip_time.c ---- */

/* Milliseconds of clip time in one cycle of a blend. */
#define INB_BLEND_CYCLE 1000

static inline bool inb_loops_within_run(const inb_play_def *def) {
    return def->cue != INB_AUTO && !def->timed;
}

static inline bool inb_has_own_timing(const inb_play_def *def) {
    return def->clip_count > 1 || inb_loops_within_run(def);
}

/* A position in an instance's clips. */
typedef struct inb_clip_position {
    int64_t cycle;
    double fraction; /* from 0 to 1 through the clip */
} inb_clip_position;

/* The timing of an instance's clip time, given the timing of its clock. */
inb_timing inb_clip_time_timing(const inb_play_def *def, const inb_timing *clock);

/* The clip time at a world time, before a blend's pace is applied. */
int64_t inb_instance_elapsed(const inb_clip_instance *instance, int64_t when);

inb_playhead inb_instance_playhead(const inb_clip_instance *instance, int64_t when);
inb_clip_position inb_instance_position(const inb_clip_instance *instance, int64_t when);

/* The world time, from `since` to now, at which the instance reached a clip time. */
int64_t inb_when_clip_reaches(const inb_clip_instance *instance, int64_t since, int64_t time);

/* After a jump: gives a blend the clip time that it would have if its value had never changed. */
void inb_blend_restart(inb_clip_instance *instance);

/* Gives a blend the pace of its present value from `when` on, with no jump in its clip time. */
void inb_blend_hold_pace(inb_clip_instance *instance, int64_t when);

/* ---- weights.c ---- */

/* A blend's present value. */
double inb_instance_value(const inb_clip_instance *instance);

/* The share of a blend that one of its clips has at a value. */
double inb_blend_share(const inb_clip_instance *instance, uint32_t clip, double value);

/* The index in `shown` of the first instance that does not lie beneath `stacking`. */
uint32_t inb_shown_index(const inb_rig *rig, const inb_stacking *stacking);

/* Whether the instance's outermost clock is paused, stopped or finished. */
bool inb_instance_rests(const inb_clip_instance *instance);

/* Whether later clips wholly cover a shown instance. With `at_rest`, only resting clips. */
bool inb_instance_is_covered(const inb_clip_instance *instance, bool at_rest);

/* Lists the visible instances, and gives each of their clips its present weight. */
void inb_rig_weigh(inb_rig *rig);

/* Whether the instance's weight can change before the world's next moment. */
bool inb_weight_is_moving(const inb_clip_instance *instance);

bool inb_target_is_moving(const inb_world *world, inb_target target);

/* ---- markers.c ---- */

/* After a jump: takes the instance's present position as reached, with no events. */
void inb_markers_reset(inb_clip_instance *instance);

/* Queues the markers that have been passed by now, or within `reach` nanoseconds more. */
void inb_markers_advance(inb_clip_instance *instance, int64_t reach);

bool inb_markers_next_event(inb_rig *rig, inb_rig_event *event);

/* ---- travel.c ---- */

/* After inb_rig_weigh: gives each visible clip its root_share. */
void inb_root_find_shares(inb_rig *rig);

/* The level part of a vector in the space of the root joint's parent. */
inb_vector inb_root_level(const inb_root_joint *joint, const inb_vector *vector);

void inb_root_read_heading(inb_rig *rig);

/* Holds the shares and the heading that were last found, from the anchor on. */
void inb_root_hold(inb_rig *rig);

/* All the travel up to a world time, by what is held. */
inb_vector inb_root_travel_at(const inb_rig *rig, int64_t when);

/* Gives the carrier's position the travel up to a world time. */
void inb_root_move_carrier(inb_rig *rig, int64_t when);

/* ---- pose.c and underlays.c ---- */

/* The present pose. This does not settle the rig, so it is safe in the middle of any command. */
const inb_transform *inb_rig_underlying_pose(inb_rig *rig);

/* Fades out what ended motions have left on the properties that a clip drives, as it comes in. */
void inb_underlays_give_way(const inb_clip_instance *entering);

void inb_underlays_detach(inb_rig *rig);

/* ---- observe.c ---- */

/* Call this before anything changes that the closed form depends on. The rig settles afterwards. */
void inb_rig_will_change(inb_rig *rig);

/* Holds the present weights from now on, and observes steps if the rig's clips need that. */
void inb_rig_hold(inb_rig *rig);

/* Shows the rig a step's start, a due time or the step's end. */
void inb_rig_follow_step(inb_rig *rig, inb_sight sight, int64_t until);

/* ---- instances.c ---- */

/* The instance on this motion, also if the motion has since been removed; or NULL. */
inb_clip_instance *inb_instance_find(const inb_rig *rig, inb_motion motion);

/* The bytes of an instance's allocation. */
size_t inb_instance_size(const inb_rig *rig, const inb_play_def *def);

/* Points an instance to its own arrays, makes it the rig's last, and has it watch its clock. */
void inb_instance_link(inb_rig *rig, inb_clip_instance *instance);

void inb_instance_will_change(inb_clock_watch *watch);

/* Fades the instance out over `length` nanoseconds, and stops its clock. */
void inb_instance_stop(inb_clip_instance *instance, int64_t length);

/* Frees an instance whose changes have been settled, and leaves its motion. */
void inb_instance_free(inb_clip_instance *instance);

/* Hides the clips of resting timelines that other resting timelines wholly cover. */
void inb_rig_hide_covered(inb_rig *rig);

/* Acts on the changes to the rig's clocks: shows, hides and replaces instances. */
void inb_rig_settle(inb_rig *rig);

#endif
