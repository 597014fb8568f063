/* The markup that only the full A-Frame script reads: `animation`, timelines and model clips. */
#include "exports.h"
#include "objects.h"

/* As text_parse, for every kind of text. */
EXPORT(inb_spec *, dialect_parse,
       (const char *text, size_t length, inb_spec_kind kind, inb_type target)) {
    inb_parse_options options = inb_parse_defaults();
    options.kind = kind;
    options.target = target;
    inb_spec *spec = NULL;
    inb_spec_parse(text, length, &options, &spec, &inb_js.error);
    return spec;
}

/*
 * Plays a model's clip on the keyframes of its spec, which go from 0 to 1 with the text's easing
 * and direction. Leaves the new, idle motion among the results.
 */
EXPORT(inb_status, rig_play_eased,
       (inb_world * world, inb_js_id rig, const inb_play_def *def, const inb_spec *spec)) {
    inb_keyframes_def keys = *spec->keyframes;
    keys.duration = def->length;
    keys.weight = def->weight;
    inb_motion_def curve = inb_motion_defaults(NULL);
    curve.speed = def->speed;
    curve.idle = true;
    inb_motion motion = {0};
    inb_status status = inb_clip_from_keyframes(&keys, NULL, &curve.clip, NULL);
    if (!status) status = inb_motion_add(world, &curve, &motion);
    inb_clip_release(curve.clip);
    if (!status) status = inb_rig_attach(inb_js_object(INB_JS_RIG, rig), def, motion);
    if (status) inb_motion_remove(world, motion);
    RESULTS(motion.index, motion.generation);
    return status;
}
