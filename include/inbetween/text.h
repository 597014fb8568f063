/* The "name: value; ..." syntax of A-Frame attributes: keyframes, tween and the rest. */
#ifndef INBETWEEN_TEXT_H
#define INBETWEEN_TEXT_H

#include "keyframes.h"
#include "tween.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum inb_spec_kind {
    INB_SPEC_AUTO, /* a tween if the text has `mode`, and otherwise keyframes */
    INB_SPEC_KEYFRAMES,
    INB_SPEC_TWEEN,
    INB_SPEC_SEQUENCE,
    INB_SPEC_TIMELINE, /* keyframes-timeline */
    INB_SPEC_ANIMATION /* A-Frame's `animation`. Gives keyframes if it has `property` */
} inb_spec_kind;

/* A `target` that is one number, an angle in radians. A value with a unit is converted to radians.
 */
#define INB_TARGET_RADIANS ((inb_type)15)

typedef struct inb_parse_options {
    uint32_t size;
    inb_spec_kind kind;
    const inb_allocator *allocator;
    /* The type of the keyframes' target. With NONE, a well-known name decides, then the values. */
    inb_type target;
    uint32_t reserved;
} inb_parse_options;

INB_DEFAULTS inb_parse_options inb_parse_defaults(void) {
    inb_parse_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

typedef struct inb_names {
    const char *const *names;
    uint32_t count;
} inb_names;

/* The properties of a keyframes-timeline. Times are ms. */
typedef struct inb_spec_timeline {
    inb_names labels;
    const double *label_times;
    double delay, repeat_delay;
    int32_t repeat; /* cycles after the first, or INB_FOREVER */
    bool yoyo;
} inb_spec_timeline;

/* The properties of keyframes that play one of a model's own clips. See inb_play_def. */
typedef struct inb_spec_model {
    const char *clip; /* a name, in which * stands for any letters */
    const char *root; /* the joint that `root_motion` follows, or empty for the default */
    inb_names mask, markers;
    const double *mask_weights, *marker_times;
    double fade;
    int32_t layer;
    bool root_motion, root_turns, root_rises;
    const char *then;              /* the clip that follows, or empty */
    double range_start, range_end; /* the end is INB_AUTO if there is no range */
    /* A blend has an empty `clip`. Each of its clips has an x and a y; in one dimension, y is 0. */
    inb_names blend;
    const double *blend_points;
    uint32_t blend_dimensions;
    double value[2]; /* by default the lowest x, or in two dimensions the origin */
    const char
        *src; /* the file that has the clips, as a URL or an #id; empty for the model's own */
} inb_spec_model;

/* A parsed text: a checked definition, and the properties that a host acts on. Read-only. */
typedef struct inb_spec {
    inb_spec_kind kind;
    const inb_keyframes_def *keyframes; /* or NULL */
    const inb_tween_def *tween;         /* or NULL */
    const char *attribute;              /* the keyframes' target; empty for other kinds */
    inb_names begin;                    /* events that begin the motion; none means at once */
    inb_names end;                      /* events that stop the motion */
    inb_names steps;                    /* the names of a sequence's tweens */
    inb_loop loop;                      /* how a sequence repeats */
    double speed;                       /* the rate of the motion's clock; 1 for a tween */
    bool paused;
    const inb_error *warnings;
    uint32_t warning_count;
    inb_names pause, resume; /* events that pause and resume the motion */
    bool enabled;
    bool autoplay;        /* whether the motion begins at once if `begin` is empty */
    bool round;           /* an animation's values are rounded to whole numbers */
    bool flips;           /* an animation's number stands for a boolean, which is true from 1 up */
    const char *node;     /* the node of a model to move, or empty */
    const char *timeline; /* a selector of the timeline to join, or empty */
    const char *at;       /* the position on that timeline, for inb_timeline_find */
    const inb_spec_timeline *own_timeline; /* for INB_SPEC_TIMELINE, or NULL */
    /* NULL unless the text has `clip`. `keyframes` then go from 0 to 1, and give only the timing.
     */
    const inb_spec_model *model;
    bool shared_clock; /* `clock: shared`: the host seeks the motion to a wall-clock time */
} inb_spec;

/* `text` is UTF-8 and needs no terminator. A name given twice takes its later value. */
INB_API inb_status inb_spec_parse(const char *text, size_t length, const inb_parse_options *options,
                                  inb_spec **spec, inb_error *error);
INB_API void inb_spec_destroy(inb_spec *spec);

/* Builds the clip of a keyframes or tween spec. */
INB_API inb_status inb_clip_from_spec(const inb_spec *spec, const inb_allocator *allocator,
                                      inb_clip **clip, inb_error *error);

/* Parses and builds in one call, dropping warnings. `options` may be NULL. */
INB_API inb_status inb_clip_from_text(const char *text, size_t length,
                                      const inb_parse_options *options, inb_clip **clip,
                                      inb_error *error);

/* Reads one value of `*type`. If that is NONE, reads any value and sets `*type` to its type. */
INB_API inb_status inb_parse_value(const char *text, size_t length, inb_type *type, float value[4],
                                   inb_error *error);

/*
 * For editors: finds the bytes from `*start` to `*end` that hold a property's value, under any of
 * the property's names. An `item` from 0 up picks one item of a list, and -1 the whole value. If
 * `property` is NULL, finds the name of the property whose index is `item`. The text may have
 * faults. Returns false if there is no such place.
 */
INB_API bool inb_text_find(const char *text, size_t length, const char *property, int32_t item,
                           size_t *start, size_t *end);

/* One "name: value" of a text. The offsets are in bytes, and exclude surrounding spaces. */
typedef struct inb_text_property {
    uint32_t name_start, name_end; /* the name as written; empty for words that have none */
    uint32_t value_start, value_end;
    char canonical[32]; /* what the name means in this kind of text; empty if it is unknown */
    uint32_t reserved[4];
} inb_text_property;

/*
 * Lists a text's properties in order, and returns their count. Fills at most `capacity` entries.
 * The text may have faults. Of two properties with one canonical name, the later counts. An alias
 * may change what a value means: `playing: false` has the canonical name `paused`, and pauses.
 */
INB_API size_t inb_text_properties(const char *text, size_t length, inb_spec_kind kind,
                                   inb_text_property *list, size_t capacity);

/*
 * Writes the canonical name of each property that a kind of text can have, each followed by a
 * space. Like snprintf, it returns the full length and ends what it writes with a NUL.
 */
INB_API size_t inb_text_names(inb_spec_kind kind, char *buffer, size_t capacity);

/*
 * The functions below write as snprintf does: at most `capacity` bytes with the terminator, and
 * they return the whole length without the terminator.
 */

/* The target that a keyframes text names, so that a host can look up its type before parsing. */
INB_API size_t inb_text_attribute(const char *text, size_t length, char *buffer, size_t capacity);

/* Text that parses back to the same definition. `attribute` may be NULL. */
INB_API size_t inb_print_keyframes(const inb_keyframes_def *def, const char *attribute,
                                   char *buffer, size_t capacity);
INB_API size_t inb_print_tween(const inb_tween_def *def, char *buffer, size_t capacity);

/* The fewest digits that read back as the same number, in any locale. 32 bytes hold any. */
INB_API size_t inb_print_float(float number, char *buffer, size_t capacity);
INB_API size_t inb_print_double(double number, char *buffer, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
