/* What every build needs: reading one word, time or value, and holding specs and clips. */
#include "exports.h"

#include "binding.h"

/* `text` is a word list, a terminator and a word. Gives the entry nearest to the word, or -1. */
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

/* Leaves the value in the scratch pose, and returns its type; INB_TYPE_NONE on failure. */
EXPORT(inb_type, parse_value, (const char *text, size_t length, inb_type type)) {
    const inb_status status =
        inb_parse_value(text, length, &type, inb_js.pose.value, &inb_js.error);
    return status == INB_OK ? type : INB_TYPE_NONE;
}

EXPORT(void, spec_destroy, (inb_spec * spec)) { inb_spec_destroy(spec); }

EXPORT(void, clip_retain, (inb_clip * clip)) { inb_clip_retain(clip); }
EXPORT(void, clip_release, (inb_clip * clip)) { inb_clip_release(clip); }

EXPORT(void, clip_describe, (const inb_clip *clip)) {
    const inb_clip_info info = inb_clip_describe(clip);
    RESULTS(info.type, info.channels, info.duration, info.delay, info.cycle, info.period,
            info.needs_initial);
}
