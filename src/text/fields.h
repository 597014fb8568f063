/* The properties that a definition can have, and their names in each kind of definition. */
#ifndef INB_TEXT_FIELDS_H
#define INB_TEXT_FIELDS_H

#include <inbetween/text.h>

#include "text/scan.h"

/*
 * Each field, and its names in keyframes, in a tween and in a sequence: the canonical name, then
 * aliases after "=". "~" marks a kind that lacks the field. The six fields from POSITION_START stay
 * together, in their order.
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
    X(CLAMP, "clamp", "~", "~")                                                                    \
    X(SHORTEST, "shortest", "~", "~")                                                              \
    X(ACCUMULATE, "accumulate", "~", "~")                                                          \
    X(MODE, "then", "mode", "~")                                                                   \
    X(CURRENT_TIME, "blend", "currentTime", "~")                                                   \
    X(IGNORE_EASING, "value", "ignoreContinuousEasing", "~")                                       \
    X(FACE_DIRECTION, "range", "faceDirection", "~")                                               \
    X(MOVEMENT_TYPE, "travel", "movementType", "~")                                                \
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
    X(CLOCK, "clock", "clock", "clock")                                                            \
    X(SRC, "src", "~", "~")

#define INB_FIELD_NAME(id, keyframes, tween, sequence) INB_FIELD_##id,
typedef enum inb_field_id {
    INB_FIELD_TABLE(INB_FIELD_NAME) INB_FIELD_COUNT,
    /* A dialect's own fields, at most six, take the places of fields that only a tween has. */
    INB_FIELD_DIALECT = INB_FIELD_POSITION_START,
    /* So do these fields of a model's clip, which only keyframes have. */
    INB_FIELD_THEN = INB_FIELD_MODE,
    INB_FIELD_BLEND = INB_FIELD_CURRENT_TIME,
    INB_FIELD_VALUE = INB_FIELD_IGNORE_EASING,
    INB_FIELD_RANGE = INB_FIELD_FACE_DIRECTION,
    INB_FIELD_TRAVEL = INB_FIELD_MOVEMENT_TYPE
} inb_field_id;
#undef INB_FIELD_NAME

/* A set of fields is a uint64_t of these bits. */
#define INB_FIELD_BIT(id) ((uint64_t)1 << INB_FIELD_##id)
#define INB_START_AND_END_FIELDS (INB_FIELD_BIT(POSITION_START) * 63) /* up to SCALE_END */
_Static_assert(INB_FIELD_COUNT <= 64, "each field has a bit");

/* One property of a definition. Its value is text, or numbers that a JavaScript object gave. */
typedef struct inb_field {
    inb_slice name;
    inb_slice value;       /* empty if the property was not given; a placeholder for `numbers` */
    const double *numbers; /* NULL, or `count` packed values of `type` */
    uint32_t count;
    inb_type type; /* a number, a vector or a colour */
} inb_field;

/* The property names of one kind of definition. */
typedef struct inb_syntax {
    inb_spec_kind kind;
    const char *names;  /* a word list */
    const uint8_t *ids; /* the field of each entry of `names`; NULL if entry i is field i */
    /* As in A-Frame: only ";" ends a value, and an unknown property is only a warning. */
    bool lenient;
} inb_syntax;

extern const inb_syntax inb_keyframes_syntax, inb_tween_syntax, inb_sequence_syntax;

/* The inb_field_id that a name stands for, or -1. */
int inb_find_field(const inb_syntax *syntax, const inb_slice *name);

/* The fields whose readers accept `numbers`. Any other field must be given as text. */
uint64_t inb_numeric_fields(const inb_syntax *syntax);

#endif
