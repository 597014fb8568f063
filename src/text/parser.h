/*
 * A text is first split into fields, one for each meaning, and the fields are then read in the
 * order that their meanings need. The first failure sticks, and later reads do no harm, so the
 * readers need not check each step.
 */
#ifndef INB_TEXT_PARSER_H
#define INB_TEXT_PARSER_H

#include <inbetween/text.h>

#include "base/support.h"
#include "text/scan.h"
#include "text/words.h"

/*
 * Each field, and its names in keyframes, in a tween and in a sequence: the canonical one, then
 * others after "=". A kind that lacks the field has "~", which no name is near. The six from
 * POSITION_START stay together, in their order.
 */
#define INB_FIELD_TABLE(X)                                                                         \
    X(START_EVENTS, "begin=startEvents", "startEvents", "startEvents")                             \
    X(STOP_EVENTS, "end", "stopEvents", "stopEvents")                                              \
    X(PAUSED, "paused", "paused=playing", "paused=playing")                                        \
    X(REPEAT, "repeat=loop", "~", "loop")                                                          \
    X(STEPS, "~", "~", "steps")                                                                    \
    X(DURATION, "dur=duration", "duration=dur", "~")                                               \
    X(EASING, "easing=ease", "easing=ease=easingFunction", "~")                                    \
    X(DIRECTION, "direction=dir", "direction", "~")                                                \
    X(SPEED, "speed", "speed", "~")                                                                \
    X(FROM, "from", "start", "~")                                                                  \
    X(TO, "to", "end", "~")                                                                        \
    X(ATTRIBUTE, "attribute=property", "~", "~")                                                   \
    X(KEYS, "keys", "~", "~")                                                                      \
    X(DURATIONS, "durations", "~", "~")                                                            \
    X(DELAY, "delay", "~", "~")                                                                    \
    X(REPEAT_DELAY, "repeatDelay", "~", "~")                                                       \
    X(FILL, "fill", "~", "~")                                                                      \
    X(INTERPOLATION, "interpolation", "~", "~")                                                    \
    X(EASE_OVER, "easeOver", "~", "~")                                                             \
    X(PACE, "pace", "~", "~")                                                                      \
    X(ORIENT, "orient", "~", "~")                                                                  \
    X(COLOR_SPACE, "colorSpace", "~", "~")                                                         \
    X(YOYO, "yoyo", "~", "~")                                                                      \
    X(FRAME_EVENTS, "frameEvents", "~", "~")                                                       \
    X(COMPOSITE, "composite", "composite", "~")                                                    \
    X(WEIGHT, "weight", "weight", "~")                                                             \
    X(SPRING, "spring", "~", "~")                                                                  \
    X(STIFFNESS, "stiffness", "~", "~")                                                            \
    X(DAMPING, "damping", "~", "~")                                                                \
    X(MASS, "mass", "~", "~")                                                                      \
    X(VELOCITY, "velocity", "~", "~")                                                              \
    X(MODE, "~", "mode", "~")                                                                      \
    X(CURRENT_TIME, "~", "currentTime", "~")                                                       \
    X(IGNORE_EASING, "~", "ignoreContinuousEasing", "~")                                           \
    X(FACE_DIRECTION, "~", "faceDirection", "~")                                                   \
    X(MOVEMENT_TYPE, "~", "movementType", "~")                                                     \
    X(MOVEMENT, "~", "movement", "~")                                                              \
    X(POSITION_START, "~", "positionStart", "~")                                                   \
    X(POSITION_END, "~", "positionEnd", "~")                                                       \
    X(ROTATION_START, "~", "rotationStart", "~")                                                   \
    X(ROTATION_END, "~", "rotationEnd", "~")                                                       \
    X(SCALE_START, "~", "scaleStart", "~")                                                         \
    X(SCALE_END, "~", "scaleEnd", "~")                                                             \
    X(PAUSE_EVENTS, "pauseEvents", "pauseEvents", "pauseEvents")                                   \
    X(RESUME_EVENTS, "resumeEvents", "resumeEvents", "resumeEvents")                               \
    X(ENABLED, "enabled", "enabled", "enabled")                                                    \
    X(AUTOPLAY, "autoplay", "autoplay", "autoplay")                                                \
    X(TIMELINE, "timeline", "timeline", "timeline")                                                \
    X(AT, "at", "at", "at")                                                                        \
    X(NODE, "node", "node", "node")                                                                \
    X(CLIP, "clip", "~", "~")                                                                      \
    X(FADE, "fade", "~", "~")                                                                      \
    X(LAYER, "layer", "~", "~")                                                                    \
    X(MASK, "mask", "~", "~")                                                                      \
    X(MARKERS, "markers", "~", "~")                                                                \
    X(ROOT_MOTION, "rootMotion", "~", "~")                                                         \
    X(LABELS, "~", "~", "~")                                                                       \
    X(ELASTICITY, "~", "~", "~")                                                                   \
    X(ROUND, "~", "~", "~")                                                                        \
    X(TYPE, "~", "~", "~")                                                                         \
    X(RAW, "~", "~", "~")

/* The same for the kinds that have few fields, and lack all others. */
#define INB_TIMELINE_FIELDS(X)                                                                     \
    X(START_EVENTS, "begin=startEvents")                                                           \
    X(STOP_EVENTS, "end=stopEvents")                                                               \
    X(PAUSED, "paused")                                                                            \
    X(REPEAT, "repeat=loop")                                                                       \
    X(REPEAT_DELAY, "repeatDelay")                                                                 \
    X(DELAY, "delay")                                                                              \
    X(YOYO, "yoyo")                                                                                \
    X(SPEED, "speed")                                                                              \
    X(LABELS, "labels")                                                                            \
    X(PAUSE_EVENTS, "pauseEvents")                                                                 \
    X(RESUME_EVENTS, "resumeEvents")                                                               \
    X(ENABLED, "enabled")                                                                          \
    X(AUTOPLAY, "autoplay")

#define INB_ANIMATION_FIELDS(X)                                                                    \
    X(ATTRIBUTE, "property")                                                                       \
    X(FROM, "from")                                                                                \
    X(TO, "to")                                                                                    \
    X(DURATION, "dur")                                                                             \
    X(DELAY, "delay")                                                                              \
    X(DIRECTION, "dir")                                                                            \
    X(EASING, "easing")                                                                            \
    X(ELASTICITY, "elasticity")                                                                    \
    X(REPEAT, "loop")                                                                              \
    X(ROUND, "round")                                                                              \
    X(TYPE, "type")                                                                                \
    X(RAW, "isRawProperty")                                                                        \
    X(COLOR_SPACE, "colorSpace")                                                                   \
    X(START_EVENTS, "startEvents")                                                                 \
    X(PAUSE_EVENTS, "pauseEvents")                                                                 \
    X(RESUME_EVENTS, "resumeEvents")                                                               \
    X(ENABLED, "enabled")                                                                          \
    X(AUTOPLAY, "autoplay")

#define INB_FIELD_NAME(id, keyframes, tween, sequence) INB_FIELD_##id,
typedef enum inb_field_id { INB_FIELD_TABLE(INB_FIELD_NAME) INB_FIELD_COUNT } inb_field_id;
#undef INB_FIELD_NAME

typedef struct inb_field {
    inb_slice name, value; /* the value is empty if it was not given */
} inb_field;

/* A spec with all that it points to. */
typedef struct inb_owned_spec {
    inb_spec spec;
    const inb_allocator *allocator;
    union inb_block *blocks;
    inb_spec_model model;
    union {
        inb_keyframes_def keyframes;
        inb_tween_def tween;
        inb_spec_timeline timeline;
    };
} inb_owned_spec;

typedef struct inb_parser {
    inb_slice text;
    inb_spec_kind kind;
    inb_status status;
    inb_error *error;
    inb_owned_spec *result; /* NULL where nothing is kept, and so warnings are not */
    inb_error *warnings;
    const char *target; /* what messages call the thing whose values are being read, or NULL */
    bool warned_of_alpha;
    uint8_t relative; /* a bit for each number of the last value that += or -= applied to */
    inb_field field;  /* the one being read */
    inb_field fields[INB_FIELD_COUNT];
} inb_parser;

/* fields.c */

/* Checks the text's size and encoding. */
void inb_parser_begin(inb_parser *parser, const char *text, size_t length, inb_error *error);
void inb_split_fields(inb_parser *parser, inb_spec_kind kind);

/* Makes a field the one being read, and gives whether it has a value and all is well. */
bool inb_select(inb_parser *parser, inb_field_id id);

/* As inb_select, but a missing value is a failure. */
bool inb_require(inb_parser *parser, inb_field_id id, const char *reason);

/* Reports what a definition's check found, at the field that it names. */
void inb_reject_definition(inb_parser *parser, const inb_error *cause);

/* messages.c. The reason is one or two pieces; `where` NULL is the field's whole value. */

void inb_reject(inb_parser *parser, const inb_slice *where, const char *reason, const char *more);
void inb_reject_as(inb_parser *parser, inb_status status, const inb_slice *where,
                   const char *reason, const char *more);

/* Adds the nearest of `words` to the reason. With no reason, it may list them all. */
void inb_reject_word(inb_parser *parser, const inb_slice *word, const char *reason,
                     const char *words);
void inb_reject_with_spelling(inb_parser *parser, const inb_slice *where, const char *reason,
                              const inb_slice *spelling);
void inb_warn(inb_parser *parser, const inb_slice *where, const char *reason);

/* Whether the field has both spaces and something like 0,5: then that comma is likely a point. */
bool inb_suspect_decimal_comma(const inb_parser *parser);

/* spec.c */

/* Zeroed memory that lives as long as the spec; NULL after a failure. */
void *inb_keep(inb_parser *parser, size_t size);

/* A copy with a terminator; empty after a failure. */
const char *inb_keep_text(inb_parser *parser, const inb_slice *text);

/* Memory for each item of the field, as inb_next_item divides it; NULL after a failure. */
void *inb_keep_items(inb_parser *parser, int separator, size_t size);

/* values.c */

typedef enum inb_number_form {
    INB_NUMBER_PLAIN = 0,
    INB_NUMBER_SINGLE = 1,  /* round it to a float */
    INB_NUMBER_TIME = 2,    /* ms, or with s or ms after it */
    INB_NUMBER_PERCENT = 4, /* may have % after it */
    INB_NUMBER_ANGLE = 8,   /* degrees, or with a unit of CSS after it */
    INB_NUMBER_MARKED = 16  /* may have +=, -= or = before it, which only inb_read_value heeds */
} inb_number_form;

/* Takes a number with its unit, and the spaces after it. If none comes next, it takes nothing. */
bool inb_scan_number(inb_slice *text, unsigned form, double *number);

/* The same, but anything else is a failure, which takes the rest of the text. */
double inb_read_number(inb_parser *parser, inb_slice *text, unsigned form);

/* Each reads a whole field, and gives `fallback`, or the first word's index, if it is missing. */
double inb_number_field(inb_parser *parser, inb_field_id id, unsigned form, double fallback);
int inb_word_field(inb_parser *parser, inb_field_id id, const char *words);

/*
 * Reads one value of `type`, or of any if that is NONE, and gives the type that it found: a
 * number, vector, colour or boolean. With `either_rotation`, 3 or 4 numbers will do. Commas may
 * stand between a vector's numbers.
 */
inb_type inb_read_value(inb_parser *parser, const inb_slice *text, inb_type type,
                        bool either_rotation, unsigned form, double value[4]);

/* The same in floats, with a rotation converted to `type`. It writes only the type's width. */
inb_type inb_read_floats(inb_parser *parser, const inb_slice *text, inb_type type,
                         bool either_rotation, unsigned form, float *value);

/* What keyframes and tweens both have. */
void inb_read_layer(inb_parser *parser, inb_composite *composite, float *weight);

/* color.c, easing.c */

void inb_read_color(inb_parser *parser, const inb_slice *text, const char *reason, double rgb[3]);
void inb_read_easing(inb_parser *parser, const inb_slice *text, inb_easing *easing);

/* The progress that linear() gives a point that names none: `part` of `whole` of the way. */
static inline float inb_spaced(double first, double last, size_t part, size_t whole) {
    return (float)(first + (last - first) * (double)part / (double)whole);
}

/* Writes the name of a curve up to INB_EASE_IN_OUT_WIDE_ELASTIC, and gives where it ends. */
char *inb_write_curve_name(char *at, inb_curve curve, bool camel_case);

/* attribute.c */

/*
 * Writes the attribute's inb_length bytes with well-known names in their own letter case, as far
 * as `capacity` allows, and gives the type that such a target holds, or NONE.
 */
inb_type inb_spell_attribute(const inb_slice *attribute, char *buffer, size_t capacity);

/* keyframes.c, tween.c, markup.c, model.c, animation.c */

void inb_read_keyframes(inb_parser *parser, inb_type target);
void inb_read_tween(inb_parser *parser);
void inb_read_timeline(inb_parser *parser);
/* Refuses what does not go with `clip`, or needs it. */
void inb_refuse_misfits(inb_parser *parser);
/* After the timing of keyframes. With `clip`, it gives them their values. */
void inb_read_model(inb_parser *parser);
void inb_read_animation(inb_parser *parser, inb_type target);

/* animation_easing.c. A `mirrored` curve is turned end for end. A spring sets the duration. */
void inb_read_anime_easing(inb_parser *parser, inb_keyframes_def *def, bool mirrored);

/* What a page acts on in every kind: events, switches, a place on a timeline and a model's node. */
void inb_read_markup(inb_parser *parser);

/* A time from 0 up, or 0 if it is missing; and a list such as `open 1200, shut 3s`. */
double inb_time_field(inb_parser *parser, inb_field_id id);
const double *inb_read_labels(inb_parser *parser, inb_field_id id, inb_names *labels);

/* The parts of keyframes that other kinds have too. */
inb_type inb_read_attribute(inb_parser *parser);
int32_t inb_read_repeat(inb_parser *parser);
void inb_read_speed(inb_parser *parser);
void inb_check_keyframes(inb_parser *parser);

/* Adds the field's names to a list. With `delay`, a time among them goes there. */
void inb_read_names(inb_parser *parser, inb_names *names, double *delay);

#endif
