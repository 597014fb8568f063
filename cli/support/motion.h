/* The one motion that `sample` and `plot` look at, as their arguments give it. */
#ifndef CLI_MOTION_H
#define CLI_MOTION_H

#include "support/arguments.h"
#include "support/input.h"

/* The options that cli_motion_load reads. */
/* clang-format off */
#define CLI_MOTION_OPTIONS \
    {"wire", 0, "FILE", "In place of TEXT: a Decentraland Tween's bytes, or their hex"}, \
    {"initial", 0, "VALUE", "What the target holds before the motion begins"}, \
    {"until", 0, "MS", "Where to stop; by default the end, or after one period"}
/* clang-format on */

/* A channel that the motion drives. */
typedef struct cli_track {
    inb_channel channel;
    inb_type type;
    const char *name;
} cli_track;

typedef struct cli_motion {
    cli_input text;
    inb_spec *spec; /* NULL if it did not come from text */
    inb_clip *clip;
    inb_pose initial;
    double speed; /* 0 if it is paused */
    double start; /* ms into the clip at time 0 */
    double until; /* ms; infinite if it neither ends nor repeats */
    cli_track tracks[INB_CHANNEL_COUNT];
    int track_count;
} cli_motion;

/* Only the text, spec, clip and speed, from a TEXT argument. `initial` may be NULL. */
int cli_motion_read(const char *argument, const char *initial, cli_motion *motion);

/* Gives an exit status, having printed any error or warning. Free the motion in either case. */
int cli_motion_load(const cli_arguments *arguments, cli_motion *motion);
void cli_motion_free(cli_motion *motion);

/* The pose `time` ms after it began. False after a message. */
bool cli_motion_sample(const cli_motion *motion, double time, inb_pose *pose);

/* Whether what it shows in a scene depends on the motions beneath it. */
static inline bool cli_is_blended(const inb_clip_info *info) {
    return info->composite == INB_COMPOSITE_ADD || info->weight != 1;
}

/* Writes "#rrggbb". */
void cli_format_color(const float rgb[3], char hex[8]);

#endif
