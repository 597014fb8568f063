/* The parts of a spec that only an A-Frame page acts on, for js/aframe/markup.ts. */
#include "exports.h"

#define NAMES(list) ADDRESS((list).names), (list).count

/* Whether the motion is finite and keeps its end value. */
static bool settles(const inb_spec *spec) {
    const inb_keyframes_def *keys = spec->keyframes;
    if (keys)
        return keys->repeat != INB_FOREVER &&
               (keys->fill == INB_FILL_FORWARDS || keys->fill == INB_FILL_BOTH);
    if (spec->tween)
        return spec->tween->mode < INB_TWEEN_ROTATE_CONTINUOUS || spec->tween->duration > 0;
    return spec->loop == INB_LOOP_NONE;
}

EXPORT(size_t, text_names, (inb_spec_kind kind, char *buffer, size_t capacity)) {
    return inb_text_names(kind, buffer, capacity);
}

EXPORT(void, spec_describe_markup, (const inb_spec *spec)) {
    static const inb_spec_timeline none = {0};
    const inb_spec_timeline *own = spec->own_timeline ? spec->own_timeline : &none;
    RESULTS(NAMES(spec->pause), NAMES(spec->resume), NAMES(own->labels), ADDRESS(own->label_times),
            ADDRESS(spec->timeline), ADDRESS(spec->at), spec->enabled, spec->autoplay, spec->flips,
            settles(spec), spec->keyframes ? spec->keyframes->delay : own->delay, own->repeat_delay,
            own->repeat, own->yoyo);
}
