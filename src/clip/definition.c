/* An inb_keyframes_def defines two kinds of clip: keyframes, and a spring. */
#include "clip/check.h"
#include "clip/keyframes/keyframes.h"
#include "clip/springs/spring.h"

static inb_status adopt(const inb_keyframes_def *given, inb_keyframes_def *def,
                        inb_spring_details *spring, inb_error *error) {
    inb_status status = inb_keyframes_adopt(given, def, error);
    if (status) return status;
    if (inb_spring_is_given(&def->spring)) return inb_spring_adopt(def, spring, error);
    if (def->clamp) return refuse(error, "clamp", "is for springs");
    return def->velocity ? refuse(error, "velocity", "is for springs") : INB_OK;
}

inb_status inb_keyframes_check(const inb_keyframes_def *def, uint32_t *warnings, inb_error *error) {
    inb_keyframes_def adopted;
    inb_spring_details spring;
    inb_status status = adopt(def, &adopted, &spring, error);
    if (warnings) *warnings = status ? 0 : inb_keyframes_warnings(&adopted);
    return status;
}

inb_status inb_clip_from_keyframes(const inb_keyframes_def *def, const inb_allocator *allocator,
                                   inb_clip **clip, inb_error *error) {
    if (!clip) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    *clip = NULL;
    inb_keyframes_def adopted;
    inb_spring_details spring;
    inb_status status = adopt(def, &adopted, &spring, error);
    if (status) return status;
    bool springs = inb_spring_is_given(&adopted.spring);
    *clip = inb_keyframes_build(&adopted, springs ? &spring : NULL, allocator);
    if (!*clip) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    if (springs) inb_spring_settle(*clip, (const float[4]){0});
    return INB_OK;
}
