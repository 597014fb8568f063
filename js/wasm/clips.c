/* Reading text, and holding clips. A function that returns a pointer gives NULL and an error on
 * failure. */
#include "exports.h"

#include "text/parser.h"

EXPORT(size_t, text_attribute, (const char *text, size_t length, char *buffer, size_t capacity)) {
    return inb_text_attribute(text, length, buffer, capacity);
}

EXPORT(size_t, text_properties,
       (const char *text, size_t length, inb_spec_kind kind, inb_text_property *list,
        size_t capacity)) {
    return inb_text_properties(text, length, kind, list, capacity);
}

/* `text` is a word list, its terminator and a word. Gives the entry nearest to that, or -1. */
EXPORT(int, nearest_word, (const char *text, size_t length)) {
    return inb_nearest(&(inb_slice){text + strlen(text) + 1, text + length}, text);
}

/* The milliseconds of a text such as "0.3s", or NaN if the text is not one time. */
EXPORT(double, parse_time, (const char *text, size_t length)) {
    inb_slice rest = {text, text + length};
    double time = 0;
    inb_skip_spaces(&rest);
    const bool found = inb_scan_number(&rest, INB_NUMBER_TIME, &time) && inb_is_empty(&rest);
    return found ? time : __builtin_nan("");
}

/* Leaves the value in the pose, and returns its type; INB_TYPE_NONE on failure. */
EXPORT(inb_type, parse_value, (const char *text, size_t length, inb_type type)) {
    const inb_status status =
        inb_parse_value(text, length, &type, inb_js.pose.value, &inb_js.error);
    return status == INB_OK ? type : INB_TYPE_NONE;
}

EXPORT(inb_spec *, spec_parse,
       (const char *text, size_t length, inb_spec_kind kind, inb_type target)) {
    inb_parse_options options = inb_parse_defaults();
    options.kind = kind;
    options.target = target;
    inb_spec *spec = NULL;
    inb_spec_parse(text, length, &options, &spec, &inb_js.error);
    return spec;
}

EXPORT(void, spec_destroy, (inb_spec * spec)) { inb_spec_destroy(spec); }

EXPORT(void, spec_describe, (const inb_spec *spec)) {
    const inb_tween_mode mode = spec->tween ? spec->tween->mode : INB_TWEEN_NONE;
    RESULTS(spec->kind, ADDRESS(spec->attribute), ADDRESS(spec->begin.names), spec->begin.count,
            ADDRESS(spec->end.names), spec->end.count, ADDRESS(spec->steps.names),
            spec->steps.count, spec->loop, spec->speed, spec->paused, ADDRESS(spec->warnings),
            spec->warning_count, mode >= INB_TWEEN_ROTATE_CONTINUOUS);
}

EXPORT(void, clip_retain, (inb_clip * clip)) { inb_clip_retain(clip); }
EXPORT(void, clip_release, (inb_clip * clip)) { inb_clip_release(clip); }

EXPORT(void, clip_describe, (const inb_clip *clip)) {
    const inb_clip_info info = inb_clip_describe(clip);
    RESULTS(info.type, info.channels, info.duration, info.delay, info.cycle, info.period,
            info.needs_initial);
}
