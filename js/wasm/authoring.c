/* What only the entry `inbetween` uses: sampling, easing, printing, and a world's changes. */
#include "exports.h"

/* Takes the initial pose from the scratch area, and leaves the result there. */
EXPORT(inb_status, clip_sample, (const inb_clip *clip, double time)) {
    const inb_pose initial = inb_js.pose;
    return inb_clip_sample(clip, &initial, time, &inb_js.pose);
}

EXPORT(inb_clip *, clip_bind, (inb_clip * clip)) {
    inb_clip *bound = NULL;
    inb_clip_bind(clip, &inb_js.pose, &bound);
    return bound;
}

EXPORT(void, clip_progress, (const inb_clip *clip, double time)) {
    const inb_progress progress = inb_clip_progress(clip, time);
    RESULTS(progress.phase, progress.step, (double)progress.cycle, progress.fraction,
            progress.mirrored);
}

/* The height of a keyframes spec's first easing. With no easing, the curve is linear. */
EXPORT(double, spec_ease, (const inb_spec *spec, double progress)) {
    return inb_ease(spec->keyframes->easings, progress);
}

/* The values as the text gave them. */
EXPORT(void, spec_values, (const inb_spec *spec)) {
    const inb_keyframes_def *def = spec->keyframes;
    RESULTS(ADDRESS(def->from), ADDRESS(def->to), def->to_count, ADDRESS(def->relative),
            def->to_initial);
}

/* The clip's keys and times, with defaults applied. `keys` has room for to_count + 1 numbers. */
EXPORT(void, clip_timing, (const inb_clip *clip, double *keys)) {
    inb_keyframes_def def = inb_keyframes_defaults();
    inb_clip_get_keyframes(clip, &def, keys);
    /* inb_clip_get_keyframes leaves out whatever has its default. */
    if (def.pace == INB_PACE_CONSTANT) {
        def.key_count = 0;
    } else if (def.key_count == 0) {
        def.key_count = def.to_count + 1;
        for (uint32_t i = 0; i < def.key_count; i++) keys[i] = (double)i / def.to_count;
    }
    if (def.repeat_delay == INB_AUTO) def.repeat_delay = def.delay > 0 ? def.delay : 0;
    if (def.duration == INB_AUTO) def.duration = inb_clip_describe(clip).cycle;
    RESULTS(def.key_count, def.duration, def.delay, def.repeat_delay, def.repeat);
}

EXPORT(size_t, spec_print, (const inb_spec *spec, char *buffer, size_t capacity)) {
    return spec->tween ? inb_print_tween(spec->tween, buffer, capacity)
                       : inb_print_keyframes(spec->keyframes, spec->attribute, buffer, capacity);
}

/* An empty `property` stands for NULL. */
EXPORT(bool, text_find, (const char *text, size_t length, const char *property, int32_t item)) {
    size_t start = 0;
    size_t end = 0;
    bool found = inb_text_find(text, length, *property ? property : NULL, item, &start, &end);
    RESULTS((double)start, (double)end);
    return found;
}

EXPORT(size_t, print_float, (float number, char *buffer, size_t capacity)) {
    return inb_print_float(number, buffer, capacity);
}

EXPORT(const uint32_t *, world_changes, (const inb_world *world)) {
    return inb_world_changes(world, &inb_js.list_length);
}
