/*
 * A rig turns clocks and weights into the jobs of src/pose. Timing and fades belong to the clocks.
 *
 *   clip_time.c   a clock's time to a position in a clip
 *   weights.c     the clocks' weights to a weight for each clip
 *   blends.c      a blend's value to a share for each clip, and to a pace
 *   markers.c     the markers that a clock has passed
 *   travel.c      root motion
 *   turning.c     root motion that turns
 *   chains.c      one clip following another
 *   laps.c        folding the laps of a cycle of clips, in a long step
 *   speed.c       the speed of the whole rig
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

/*
 * Nanoseconds. A chain begins a clip at most this often, so a cycle of very short clips cannot hold
 * up a step. A run must also be this much longer than the fade, for the fade to begin within it.
 */
#define INB_SHORTEST_RUN 1000000

/* One of an instance's clips, which is one input of the blend. */
typedef struct inb_weighted_clip {
    const inb_tracks *tracks;
    double length;       /* ms: of the part that plays */
    double value, angle; /* in two dimensions, its point's radius, and its angle in turns */
    double share;        /* of its blend, at the instance's `shared_at` */
    double weight;       /* as inb_rig_weigh last found it */
    /* Its part in the root joint's translation and rotation, after all layers. */
    double root_shares[2];
    double held_root_shares[2]; /* the same, as they are held from the rig's anchor on */
    bool keeps_own_time;        /* it is not in its blend's stride */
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
    inb_play_def def; /* its `clips`, `markers` and `points` are not kept */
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
    bool ran_out;  /* the cause of that is its fill or its chain, not a stop or another clip */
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
    double shared_at[2];
    bool is_planar; /* it is a blend in two dimensions */

    bool handed_over;      /* its chain has gone on from the run that has the order below */
    bool has_followed;     /* a chain has gone on to it, last at `followed_when` */
    uint32_t follow_count; /* how often, since that was last reported */
    inb_motion then;
    uint64_t handed_order;
    int64_t followed_when;
    bool leads, is_awaited; /* it plays and has a next clip; and such a clip's chain leads to it */

    /* For speed.c: its outermost group or timeline, and the scale that it last asked of that. */
    inb_motion outermost;
    double asked_scale;

    /* For laps.c. */
    bool in_cycle, has_folded_travel;
    uint64_t laps_in_step;
    double laps_to_count;  /* the skipped laps that its next run stands for */
    inb_vector lap_travel; /* a lap before a fold; and then what it is to be after the fold */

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

#define INB_MAX_COMPANIONS 16

typedef struct inb_root_joint {
    uint32_t node;
    inb_vector up;
    inb_vector axes[3]; /* the axes of the joint's parent in the carrier */
    /* Nodes beside it that clips carry along with it, such as feet that hang from no leg. */
    uint32_t companions[INB_MAX_COMPANIONS], companion_count;
} inb_root_joint;

typedef struct inb_root_motion {
    inb_root_joint joints[INB_MAX_ROOT_JOINTS];
    uint32_t joint_count, named_joint;
    inb_target position, rotation, scale; /* of the carrier */
    inb_heading heading, held_heading;    /* as last read, and as held from the anchor on */
    inb_vector travel;                    /* up to the anchor. Its fourth number is the turn */

    inb_vector posed_travels[INB_MAX_ROOT_JOINTS]; /* those that go with the rig's `inputs` */

    /* The carrier's position is origin + travel, until something else changes that position. */
    inb_vector origin, written_travel;
    float written[3];

    /* Likewise, its rotation is the origin's, turned about the axis by turn - origin_turn. */
    bool has_turned; /* the rig has been given a clip that turns */
    bool turning;    /* some clip that is held is turning it */
    inb_vector turn_axis;
    inb_blend origin_rotation;
    inb_vector written_rotation;
    bool has_origin;
    double origin_turn, written_turn;
} inb_root_motion;

typedef struct inb_pose_underlay inb_pose_underlay;

struct inb_rig {
    inb_observer observer; /* first, so that an observer leads back to its rig */
    inb_world *world;
    const inb_skeleton *skeleton;
    inb_root_motion *root;     /* NULL until inb_rig_set_root */
    inb_marker_queue *markers; /* NULL until a clip has markers */

    double speed;     /* over 0: see speed.c */
    inb_motion pacer; /* all zeros until the speed is set */
    inb_clock_watch pacer_watch;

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
    bool has_follows;   /* some instance may have a follow_count */
    bool knows_awaited; /* each instance's `leads` and `is_awaited` are up to date */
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

/* Whether a smooth track's ends join up. */
static inline bool inb_wraps_around(const inb_clip_instance *instance) {
    return instance->timing.repeat != 0 && !instance->timing.yoyo &&
           instance->clips->length == instance->clips->tracks->duration;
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

/* The same, but for a blend the time that its pace has brought it to. */
int64_t inb_instance_clip_time(const inb_clip_instance *instance, int64_t when);

inb_playhead inb_instance_playhead(const inb_clip_instance *instance, int64_t when);
inb_clip_position inb_instance_position(const inb_clip_instance *instance, int64_t when);

/* The same for one clip of a blend, which may keep its own time. */
inb_clip_position inb_own_position(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                                   int64_t when);

/* The world time, from `since` to now, at which the instance reached a clip time. */
int64_t inb_when_clip_reaches(const inb_clip_instance *instance, int64_t since, int64_t time);

/* After a jump: gives a blend the clip time that it would have if its value had never changed. */
void inb_blend_restart(inb_clip_instance *instance);

/* Gives a blend the pace of its present value from `when` on, with no jump in its clip time. */
void inb_blend_hold_pace(inb_clip_instance *instance, int64_t when);

/* ---- blends.c ---- */

/* Places a new blend's clips, and finds its stride. False if its points are not allowed. */
bool inb_blend_lay_out(inb_clip_instance *instance, const inb_play_def *def);

/* A blend's present value, in its first two numbers. */
inb_vector inb_instance_value(const inb_clip_instance *instance);

/* Gives each clip its share at the present value. */
void inb_blend_find_shares(inb_clip_instance *instance);

/* A blend's clip time for each unit of elapsed time, at the present value. */
double inb_blend_pace(inb_clip_instance *instance);

/* ---- weights.c ---- */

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

/* After inb_rig_weigh: gives each visible clip its root_shares. */
void inb_root_find_shares(inb_rig *rig);

/* A clip's weight on a root joint's translation or rotation, within its layer. */
double inb_weight_on_root(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                          uint32_t node, inb_track_property property);

/* The part of the root joint's travel that an instance takes: all of it, or the level part. */
inb_vector inb_root_taken(const inb_clip_instance *instance, const inb_vector *travel);

/* Adds the companions that a new instance's clips give its root joint. */
void inb_root_find_companions(const inb_clip_instance *instance);

/* How far a clip takes a node from its first key to its last. */
inb_vector inb_net_travel(const inb_tracks *tracks, uint32_t node);

inb_vector inb_root_rotate(const inb_vector *rotation, const inb_vector *vector);

void inb_root_read_heading(inb_rig *rig);

/* Holds the shares and the heading that were last found, from the anchor on. */
void inb_root_hold(inb_rig *rig);

/* All the travel up to a world time, by what is held. */
inb_vector inb_root_travel_at(const inb_rig *rig, int64_t when);

/* Gives the carrier the travel and the turn up to a world time. */
void inb_root_move_carrier(inb_rig *rig, int64_t when);

/* ---- turning.c ---- */

/* The quaternion of an angle in turns about a unit axis. */
inb_vector inb_turn_about(const inb_vector *axis, double angle);

/* Adds a clip's travel and turn between two fractions, as the carrier faces at the first. */
void inb_turning_add_travel(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                            const inb_blend_input *input, double from, double to, double cycles,
                            inb_vector *sum);

/* Takes the turning out of a root joint, in the pose of the rig's present inputs. */
void inb_turning_straighten(const inb_rig *rig, uint32_t joint_index, inb_transform *pose);

void inb_turning_turn_carrier(inb_rig *rig, double turn);

/* ---- chains.c ---- */

/* After an instance has settled: hands over to its next clip, or sets the alarm for that. */
void inb_chain_settle(inb_clip_instance *instance);

/* Fades out an instance that has handed over, and leaves its clock running. */
void inb_chain_give_way(inb_clip_instance *instance, int64_t length);

/* The clip that follows it; or NULL. */
inb_clip_instance *inb_chain_next(const inb_clip_instance *instance);

/* Whether a chain that is under way leads to the instance. */
bool inb_chain_awaits(const inb_clip_instance *instance);

/* The instance on a motion, if it is the rig's to free and nothing is going to begin it. */
inb_clip_instance *inb_chain_orphan(inb_rig *rig, inb_motion motion);

bool inb_chain_next_event(inb_rig *rig, inb_rig_event *event);

/* ---- laps.c ---- */

/*
 * The clip is in a cycle that takes `lap` to go round. Makes the cycle wait before the clip's next
 * begin, for whole laps, until a few are left before the world time `until`. Returns those laps.
 */
int64_t inb_chain_skip_laps(inb_clip_instance *instance, int64_t lap, int64_t until);

/* A chain is about to begin the clip, as it last did at a world time. May fold the clip's cycle. */
void inb_laps_count(inb_clip_instance *instance, int64_t last_begun);

/* ---- speed.c ---- */

/* Has the rig watch its pacer, if it has one; or no longer. */
void inb_speed_watch(inb_rig *rig);
void inb_speed_unwatch(const inb_rig *rig);

/* Reads the pacer. If the speed has changed, each instance is to be settled. */
void inb_speed_read(inb_rig *rig);

/* Gives the rig's speed to an instance's fade, and to its outermost clock. */
void inb_speed_apply(inb_clip_instance *instance);

/* ---- pose.c and underlays.c ---- */

/* The present pose. This does not settle the rig, so it is safe in the middle of any command. */
const inb_transform *inb_rig_underlying_pose(inb_rig *rig);

/* Fades out what ended motions have left on the properties that a clip drives, as it comes in. */
void inb_underlays_give_way(const inb_clip_instance *entering);

void inb_underlays_detach(inb_rig *rig);

/* ---- observe.c ---- */

/* Whether any motion, running or not, has a layer on the target. */
bool inb_target_has_motions(const inb_world *world, inb_target target);

/* Call this before anything changes that the closed form depends on. The rig settles afterwards. */
void inb_rig_will_change(inb_rig *rig);

/* Holds the present weights from now on, and observes steps if the rig's clips need that. */
void inb_rig_hold(inb_rig *rig);

/* Shows the rig a step's start, a due time or the step's end. */
void inb_rig_follow_step(inb_rig *rig, inb_sight sight, int64_t until);

/* ---- instances.c ---- */

/* The instance on this motion, also if the motion has since been removed; or NULL. */
static inline inb_clip_instance *inb_instance_find(const inb_rig *rig, inb_motion motion) {
    return (inb_clip_instance *)inb_clock_watch_find(rig->world, motion, &rig->observer);
}

/* The bytes of an instance's allocation. */
size_t inb_instance_size(const inb_rig *rig, const inb_play_def *def);

/* Points an instance to its own arrays. */
void inb_instance_find_arrays(inb_clip_instance *instance);

/* The same, and makes it the rig's last, and has it watch its clock. */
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
