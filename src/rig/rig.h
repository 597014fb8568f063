/* What a rig holds. A play's place is in laps: whole cycles, and the part of one that is behind. */
#ifndef INB_RIG_RIG_H
#define INB_RIG_RIG_H

#include <inbetween/rig.h>

#include "math/vector.h"
#include "rig/skeleton.h"

/* ms of one cycle of a blend's clock. */
#define INB_BLEND_CYCLE 1000

/* A play's clock and phase at one instant. They differ only in a blend. */
typedef struct inb_laps {
    double clock, phase;
} inb_laps;

/* A play's motion at one instant. */
typedef struct inb_reading {
    double laps, time;
    double rate;  /* laps a ms */
    double place; /* 0 to 1 through the clip */
    double weight;
    bool exists, begun, shows;
    bool at_end; /* of a cycle, and not at the start of the next */
} inb_reading;

/* One allocation, which the arrays of `def` follow. */
typedef struct inb_play {
    struct inb_play *next; /* in order of layer, then cue, then start */
    inb_play_def def;
    inb_motion motion;
    bool owned, leaving, gone;
    double fade_from, fade_start, fade_length; /* to 1, or if it is leaving to 0 */

    inb_reading now, seen;  /* when it was last read, and at the last update */
    double commanded, rate; /* of its clock, at the rig's last command */
    inb_laps anchor, goal;  /* at the rig's `anchored`, and where a stride from there ends */
    int64_t markers_told, markers_passed; /* both count through all cycles */
} inb_play;

struct inb_rig {
    inb_world *world;
    const inb_skeleton *skeleton;
    inb_play *plays;
    inb_blend_input *inputs; /* two for each play, in their order */
    uint32_t count, capacity;
    uint32_t root;
    bool has_root;
    inb_vector up;
    double commanded, updated; /* ms on the world's clock */
    double ticks, anchored;    /* of the grid since the last command, and when the last was */
    inb_vector anchor, travel; /* root motion up to `anchored`, and up to `updated` */
};

/* weights.c */

double inb_play_fade(const inb_play *play, double when);
/* ms of one cycle. For a blend it sets `inputs` to the two nearest clips and their shares too. */
double inb_play_split(const inb_play *play, inb_blend_input inputs[2]);
/* Fills the rig's inputs for `when`: to pose it now, or else as the last update saw its motions. */
void inb_rig_weigh(const inb_rig *rig, double when, bool posing);

/* progress.c */

void inb_play_read(const inb_rig *rig, inb_play *play);
/* The phase at which its clock has these laps. */
double inb_play_phase(const inb_play *play, double laps);
/* The cycle that holds a phase. `place` gets how far into the clip that is. */
int64_t inb_play_cycle(const inb_play *play, double phase, double *place);
/* Brings the rig up to the present, and anchors it there, ahead of a change. */
void inb_rig_command(inb_rig *rig);
/* Takes a play's motion as it was last read, with no markers or travel on the way there. */
void inb_play_jump(inb_play *play);

/* travel.c */

/*
 * The level way that the root goes, by the weights in the rig's inputs, from each play's anchor to
 * its goal; or with `in_pose`, from each clip's start to its input's time.
 */
inb_vector inb_rig_stride(const inb_rig *rig, bool in_pose);

#endif
