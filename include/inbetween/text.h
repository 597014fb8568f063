/* The "name: value; ..." syntax of A-Frame attributes: keyframes, tween and the rest. */
#ifndef INBETWEEN_TEXT_H
#define INBETWEEN_TEXT_H

#include "keyframes.h"
#include "tween.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum inb_spec_kind {
    INB_SPEC_AUTO, /* a tween if it has `mode`, and otherwise keyframes */
    INB_SPEC_KEYFRAMES,
    INB_SPEC_TWEEN,
    INB_SPEC_SEQUENCE,
    INB_SPEC_TIMELINE, /* keyframes-timeline */
    INB_SPEC_ANIMATION /* A-Frame's own `animation`, read as keyframes; none if it has no `property`
                        */
} inb_spec_kind;

typedef struct inb_parse_options {
    uint32_t size;
    inb_spec_kind kind;
    const inb_allocator *allocator;
    /* What the keyframes' target holds. NONE goes by well-known names, then by the values. */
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

/* What a keyframes-timeline text says. Times are ms. */
typedef struct inb_spec_timeline {
    inb_names labels;
    const double *label_times;
    double delay, repeat_delay;
    int32_t repeat; /* cycles after the first, or INB_FOREVER */
    bool yoyo;
} inb_spec_timeline;

/* What keyframes with `clip` say of a model's own clip. See inb_play_def. */
typedef struct inb_spec_model {
    const char *clip; /* a name, in which * stands for any letters */
    const char *root; /* the joint that `root_motion` follows, or empty if it is not named */
    inb_names mask, markers;
    const double *mask_weights, *marker_times;
    double fade;
    int32_t layer;
    bool root_motion;
} inb_spec_model;

/* What a text says: a checked definition, and what only a host can act on. Read-only. */
typedef struct inb_spec {
    inb_spec_kind kind;
    const inb_keyframes_def *keyframes; /* or NULL */
    const inb_tween_def *tween;         /* or NULL */
    const char *attribute;              /* the keyframes' target; empty for other kinds */
    inb_names begin;                    /* events or states that begin it; none means at once */
    inb_names end;                      /* events that stop it */
    inb_names steps;                    /* a sequence's tweens */
    inb_loop loop;                      /* a sequence's */
    double speed;                       /* the rate of its clock; 1 for a tween */
    bool paused;
    const inb_error *warnings;
    uint32_t warning_count;
    inb_names pause, resume; /* events that hold it, and let it go on */
    bool enabled;
    bool autoplay;        /* whether it begins at once, where `begin` has no names */
    bool round;           /* an animation's values are rounded to whole numbers */
    bool flips;           /* an animation's number stands for a boolean, which is true from 1 up */
    const char *node;     /* the part of a model that it moves, or empty */
    const char *timeline; /* a selector of the timeline that it joins, or empty */
    const char *at;       /* its place there, for inb_timeline_find */
    const inb_spec_timeline *own_timeline; /* for INB_SPEC_TIMELINE, or NULL */
    /* With `clip`, or NULL. `keyframes` then go from 0 to 1, and give only the timing. */
    const inb_spec_model *model;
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

/* Reads one value. `*type` says what to expect, or is NONE, and is set to what was found. */
INB_API inb_status inb_parse_value(const char *text, size_t length, inb_type *type, float value[4],
                                   inb_error *error);

/*
 * For editors: finds the bytes from `*start` to `*end` that hold a property's value, under any of
 * its names. An `item` of 0 or more picks one of its list, and -1 takes it whole. With `property`
 * NULL, it finds the name of the text's property number `item`. The text may have faults. False if
 * there is no such place.
 */
INB_API bool inb_text_find(const char *text, size_t length, const char *property, int32_t item,
                           size_t *start, size_t *end);

/* One "name: value" of a text. The places are byte offsets, and leave out the spaces round them. */
typedef struct inb_text_property {
    uint32_t name_start, name_end; /* the name as written; empty for words that have none */
    uint32_t value_start, value_end;
    char canonical[32]; /* what the name means in this kind of text; empty if it is unknown */
    uint32_t reserved[4];
} inb_text_property;

/*
 * Lists a text's properties in order, as the parser divides them, and returns how many there are.
 * It fills at most `capacity`. The text may have faults. Of two with one canonical name, the later
 * counts. A value is read as its own name says: `playing: false` is a `paused`, and pauses.
 */
INB_API size_t inb_text_properties(const char *text, size_t length, inb_spec_kind kind,
                                   inb_text_property *list, size_t capacity);

/*
 * The functions below write as snprintf does: at most `capacity` bytes with the terminator, and
 * they return the whole length without it.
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
