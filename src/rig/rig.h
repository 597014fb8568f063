/* What a rig holds. A play's place is in laps: whole cycles, and the part of one that is behind. */
#ifndef INB_RIG_RIG_H
#define INB_RIG_RIG_H

#include <inbetween/rig.h>

#include "clock/clock.h"
#include "math/vector.h"
#include "pose/skeleton.h"

/* ms of one cycle of a blend's clock. */
#define INB_BLEND_CYCLE 1000

/* A play's clock and phase at one instant. They differ only in a blend. */
typedef struct inb_laps {
    double clock, phase;
} inb_laps;

/* A play at one instant. */
typedef struct inb_reading {
    double laps;
    double rate;   /* laps a ms */
    double place;  /* 0 to 1 through the clip */
    double weight; /* its motion's, times its fade */
    double value;
    bool hidden; /* by its fill. Travel ignores that, as it must not hang on which frame sees it */
    bool at_end; /* of a cycle, and not at the start of the next */
} inb_reading;

/* One allocation, which the arrays of `def` follow. */
typedef struct inb_play {
    struct inb_play *next; /* in order of layer, then cue, then start */
    inb_motion motion;
    bool owned, leaving, is_new;
    double fade_from, fade_start, fade_length; /* to 1, or if it is leaving to 0 */
    inb_play_def def;

    inb_reading seen;                     /* by the last command, or the observer */
    inb_laps anchor, goal;                /* where a stride from the rig's anchor starts and ends */
    double held_weight, held_value;       /* along it */
    int64_t markers_told, markers_passed; /* both count through all cycles */
} inb_play;

struct inb_rig {
    inb_observer observer; /* first, so that it leads back here */
    inb_world *world;
    const inb_skeleton *skeleton;
    inb_play *plays;
    inb_blend_input *inputs; /* two for each play, in their order */
    uint32_t count, capacity;
    uint32_t root;
    bool has_root;
    bool fresh; /* its inputs are still those of the last inb_rig_refresh */
    double ago; /* ms before now at which a command takes effect, so that a chain has no seam */
    inb_vector up;
    inb_vector travel; /* as far as its anchor */
};

/* weights.c */

/* 0 before, and 1 from `length` on. */
double inb_ramp(double elapsed, double length);
double inb_play_fade(const inb_play *play, double when);
/* Sets `inputs` to the two clips nearest a value, and their shares. Returns their mean duration. */
double inb_play_split(const inb_play *play, double value, inb_blend_input inputs[2]);
/* Fills the rig's inputs: to pose it now, or else with the weights that are held. */
void inb_rig_weigh(inb_rig *rig, bool posing);

/* progress.c */

void inb_play_read(const inb_rig *rig, const inb_play *play, inb_reading *now);
/* The phase at which its clock has these laps. */
double inb_play_phase(const inb_play *play, double laps);
/* The cycle that holds a phase. `place` gets how far into the clip that is. */
int64_t inb_play_cycle(const inb_play *play, double phase, bool at_end, double *place);
/*
 * Anchors the rig at the present and starts its grid again: around a command of its own, or if one
 * of its motions has had any. A clock that has jumped passes no markers, and travels nowhere.
 */
void inb_rig_settle(inb_rig *rig, bool commanded);
/* Has it observe its world, if its plays need that. */
void inb_rig_observe(inb_rig *rig);

/* travel.c */

/*
 * The level way that the root goes, by the weights in the rig's inputs, from each play's anchor to
 * its goal; or with `in_pose`, from each clip's start to its input's time.
 */
inb_vector inb_rig_stride(const inb_rig *rig, bool in_pose);

#endif
