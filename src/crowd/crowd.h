/*
 * A member of a crowd has no clock and no rig. One command makes one `call`, which has a clock, and
 * a `playing` for each of its members: that member's offset and speed on the clock, and its fade.
 *
 *   shared.c     the shared palettes, and how far apart two of them are
 *   moments.c    a heap of the instants at which single members begin, go on or end
 *   playings.c   one member: which clip replaces which, and their weights
 *   play.c       making calls
 *   calls.c      following the calls' clocks, and freeing spent calls
 *   select.c     the loop over members, which culls them and picks palettes
 *   queries.c    exact poses, bounds and rays
 *   crowd.c      the crowd itself, and its members' places
 *   host.c       what else js/three/crowds asks of a crowd
 *   records.c    the records that js/three/crowds uploads
 *
 * While a member shows one whole clip, its palette number is linear in the world's time, but for
 * wrapping round. That line is cached in columns, so the loop over members seldom reads a clock.
 */
#ifndef INB_CROWD_CROWD_H
#define INB_CROWD_CROWD_H

#include <inbetween/crowd.h>

#include "clip/keyframes/keyframes.h"
#include "motion/motion.h"
#include "pose/skeleton.h"

/* Columns have room for a whole number of vectors of this many members. */
#define INB_MEMBER_LANES 4

/* The most clips that are blended for one member. */
#define INB_MAX_SHOWN 32

typedef struct inb_call inb_call;

typedef enum inb_playing_state {
    INB_PLAYING_OFF,     /* it has been replaced, or has never been begun */
    INB_PLAYING_WAITS,   /* for its delay to pass */
    INB_PLAYING_SHOWS,   /* it has come in */
    INB_PLAYING_YIELDED, /* it fades out by itself: it is a one-shot, or has been followed */
} inb_playing_state;

/* One clip on one member. Its time is origin + speed * the time of its call's clock. */
typedef struct inb_playing {
    inb_call *call;
    struct inb_playing *below;      /* the member's next clip, while `is_listed` */
    struct inb_playing *next_ended; /* in the crowd's queue, while `end_count` is above 0 */
    int64_t origin, fade;
    double speed;
    int64_t ramp_start, ramp_length; /* on the world's clock, from `ramp_from` to 1 or to 0 */
    int64_t ended_when;
    uint64_t order; /* of the command that began it. A member's list has the latest first */
    float ramp_from;
    uint32_t heap_place; /* its index in the heap plus 1; 0 if it has no moment */
    uint16_t end_count;
    uint8_t state;
    bool is_listed : 1, fades_out : 1, has_ended : 1;
} inb_playing;

struct inb_call {
    inb_clock_watch watch; /* first, so that a watch leads back to its call */
    inb_crowd *crowd;
    inb_call *previous, *next; /* all the crowd's calls */
    inb_call *next_changed, *next_spent;
    inb_call *follower, *leader; /* the call of its `then`; and for that call, the way back */
    inb_motion motion;
    inb_timing timing; /* of a member's time */
    uint64_t run;      /* the order of its outermost clock when it last looked */
    int64_t anchor;    /* the world time of the last change to its clock */
    int64_t longest_fade, fading_until;
    uint32_t clip; /* an index into the shared clips */
    uint32_t first, count;
    uint32_t living;      /* playings that are not OFF */
    uint32_t queued_ends; /* playings in the crowd's queue */
    bool keeps_clock, is_follower, is_on_timeline, is_additive;
    bool changed, spent;    /* it is in the crowd's list of that name */
    bool leaving, gone;     /* its clock is fading out; has faded out */
    bool had_finished;      /* its outermost clock had, when it last looked */
    bool has_steady_weight; /* its weight is 1, and no motion moves that */
    inb_playing playings[];
};

/* A clip is sampled at `steps` + 1 even times, both of its ends included. */
typedef struct inb_shared_clip {
    const inb_tracks *tracks;
    uint32_t first, steps;
} inb_shared_clip;

/* A joint's box. The fourth float of each vector is 0. */
typedef struct inb_joint_extent {
    float center[4], half[4];
    uint32_t joint;
} inb_joint_extent;

/* How far apart two shared palettes are. `pair` has the lower number in its upper half. */
typedef struct inb_known_distance {
    uint32_t pair;
    float distance;
} inb_known_distance;

/* Palette 0 is the rest pose. */
typedef struct inb_shared_poses {
    inb_shared_clip *clips;
    float *matrices;
    float *strides; /* for each palette, the farthest that a vertex moves by the next palette */
    inb_box *boxes; /* for each palette */
    inb_known_distance *known; /* a cache of `known_count` items, in the crowd's own allocation */
    uint32_t clip_count, count, most, version, known_count;
    uint32_t halvings; /* of the rate at which clips are sampled */
    float reach;       /* no vertex in any pose is farther from the member's origin */
} inb_shared_poses;

typedef struct inb_member_moment {
    int64_t when;
    inb_playing *playing;
} inb_member_moment;

enum { INB_MEMBER_MIRRORED = INB_BATCH_MIRRORED, INB_MEMBER_HIDDEN = 2 };

/* Each column has an item for each member. They are all in the crowd's own allocation. */
typedef struct inb_members {
    /*
     * The cached line, which holds before the time `untils`: see inb_crowd_time. Its phase is
     * starts + rates * time, less the nearest whole number. The palette is middles + spans * phase.
     */
    double *starts, *rates, *untils;
    float *middles, *spans;
    float *places[3]; /* x, y and z of the base's translation */
    float *scales;    /* the most that the base stretches any length; 0 if hidden */
    float *bases;
    inb_playing **tops; /* the head of the member's list of clips */
    uint8_t *flags;
} inb_members;

struct inb_crowd {
    inb_observer observer; /* first, so that an observer leads back to its crowd */
    inb_world *world;
    const inb_skeleton *skeleton;
    uint32_t count;
    inb_members members;
    inb_shared_poses shared;
    inb_joint_extent *extents; /* of the joints that move any vertex */
    uint32_t extent_count;
    /* For a host: a box around the visible members' origins, and their largest scale. */
    inb_box origins;
    float largest_scale;
    bool has_origins, has_mirrored;

    inb_call *calls, *changed, *last_changed, *spent;
    inb_playing *ended, *last_ended;
    int64_t epoch;
    bool has_additive;
    uint32_t weight_changes; /* the world's count when the calls' weights were last read */

    /* The heap has room for each playing that can have a moment. See moments.c for the alarm. */
    inb_member_moment *moments;
    uint32_t moment_count, moments_reserved, moment_capacity;
    inb_motion alarm;
    inb_clock_watch alarm_watch;

    /* Room for the jobs on one pose, and for the first pass of a selection. */
    void *scratch;
    inb_transform *pose;
    float *node_matrices, *palette;
    inb_crowd_entry *unsorted;
};

static inline const inb_allocator *inb_crowd_allocator(const inb_crowd *crowd) {
    return crowd->skeleton->layout.allocator;
}

/* A world time as the columns hold it. */
static inline double inb_crowd_time(const inb_crowd *crowd, int64_t when) {
    return (double)(when - crowd->epoch);
}

static inline size_t inb_palette_floats(const inb_crowd *crowd) {
    return (size_t)16 * crowd->skeleton->joint_count;
}

static inline uint32_t inb_member_of(const inb_playing *playing) {
    return playing->call->first + (uint32_t)(playing - playing->call->playings);
}

/* Forgets the cached lines of some members. */
static inline void inb_members_outdate(inb_crowd *crowd, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) crowd->members.untils[i] = -DBL_MAX;
}

/* Whether the call leaves by itself, and so covers the earlier clips until then. */
static inline bool inb_call_is_one_shot(const inb_call *call) {
    return inb_fill_restores(call->timing.fill) && call->timing.repeat >= 0;
}

/* The room that the call needs in the heap of moments. */
static inline uint32_t inb_call_most_moments(const inb_call *call) {
    return call->timing.delay > 0 || call->timing.repeat >= 0 ? call->count : 0;
}

/* ---- crowd.c ---- */

/* Brings the columns up to date with these members' bases. */
void inb_members_place(inb_crowd *crowd, uint32_t first, uint32_t count);

/* ---- shared.c ---- */

/* Makes the rest pose palette 0. */
bool inb_shared_open(inb_crowd *crowd);
void inb_shared_close(inb_crowd *crowd);

/* Finds a clip among the shared clips, and samples it if it is new. */
inb_status inb_shared_find(inb_crowd *crowd, const inb_tracks *tracks, uint32_t *clip);

/* The farthest that a vertex moves between two shared palettes. */
float inb_shared_distance(const inb_crowd *crowd, uint32_t a, uint32_t b);

/* Turns the crowd's `pose` into a palette. `root` may be NULL. */
void inb_crowd_skin(inb_crowd *crowd, const float *root, float *palette);

inb_box inb_palette_box(const inb_crowd *crowd, const float *palette);

/* Grows `box` to hold `other`, as a matrix places it. */
void inb_box_include(inb_box *box, const inb_box *other, const float *matrix);

extern const inb_box inb_empty_box;

/* ---- moments.c ---- */

/* Makes room in the heap for `count` more playings. */
bool inb_moments_reserve(inb_crowd *crowd, uint32_t count);

/* Sets the playing's one moment. INB_NEVER removes it. */
void inb_moments_set(inb_crowd *crowd, inb_playing *playing, int64_t when);

inb_status inb_alarm_open(inb_crowd *crowd);
void inb_alarm_close(inb_crowd *crowd);

/* Has the crowd's observer told of a change at the soonest moment. */
void inb_alarm_set(inb_crowd *crowd);

/* ---- playings.c ---- */

/* The time on the call's clock at which the playing's run ends; or INB_NEVER. */
int64_t inb_playing_length(const inb_playing *playing);

/* The playing's own time at a world time. */
int64_t inb_playing_time(const inb_playing *playing, int64_t when);

/* Has the playing wait for its delay, as at the start of a run. */
void inb_playing_arm(inb_playing *playing);

/* Acts on where the playing's clock is now, and sets its next moment. */
void inb_playing_settle(inb_playing *playing);

/* Fades the playing out over `length` nanoseconds, for the rest of this run. */
void inb_playing_stop(inb_playing *playing, int64_t length);

/* The clips that have any weight on a member, topmost first. */
typedef struct inb_shown {
    const inb_playing *playings[INB_MAX_SHOWN];
    double weights[INB_MAX_SHOWN];
    uint32_t count;
    bool is_steady; /* the weights stay as they are until the crowd is told of a change */
} inb_shown;

void inb_member_weigh(inb_crowd *crowd, uint32_t member, inb_shown *shown);

/* ---- calls.c ---- */

/* The function of each call's watch. */
void inb_call_will_change(inb_clock_watch *watch);

void inb_crowd_see(inb_observer *observer, inb_sight sight, int64_t until);

/* Call this before reading any member. */
void inb_crowd_settle(inb_crowd *crowd);

/* The weight of the call's clock, without the clock's own fade. */
double inb_call_weight(const inb_call *call);

/* Fades the call's clock out for as long as any of its playings is fading, and stops it. */
void inb_call_leave(inb_call *call);

/* Sets a follower's clock going, with no jump in its time. */
void inb_call_wake(inb_call *call);

/* The call on this clock; or NULL. */
static inline inb_call *inb_call_find(const inb_crowd *crowd, inb_motion motion) {
    return (inb_call *)inb_clock_watch_find(crowd->world, motion, &crowd->observer);
}

/* The call has no playing in any list. */
void inb_call_free(inb_call *call);

/* Frees the calls that nothing can bring back. */
void inb_calls_free_spent(inb_crowd *crowd);

void inb_calls_destroy(inb_crowd *crowd);

/* ---- select.c and queries.c ---- */

/* The palette number, with its fraction, of a member that shows one whole clip; or else -1. */
float inb_member_position(inb_crowd *crowd, uint32_t member, inb_shown *shown);

/* Writes the member's exact pose into the crowd's `pose`. */
void inb_member_pose(inb_crowd *crowd, uint32_t member);

#endif
