/* A motion from a text, with what a clip leaves to its host. */
#include <inbetween/play.h>

#include "base/support.h"

static bool rests_at_one(const char *attribute) {
    static const char *const ones[] = {"scale", "visible", "opacity", "intensity", "repeat"};
    for (const char *part = attribute; *part; part += *part == '.') {
        size_t length = strcspn(part, ".");
        for (size_t i = 0; i < INB_COUNT_OF(ones); i++) {
            if (strlen(ones[i]) == length && strncmp(part, ones[i], length) == 0) return true;
        }
        part += length;
    }
    return false;
}

inb_pose inb_resting_pose(const char *attribute, inb_type type) {
    inb_pose pose = inb_pose_identity();
    bool one = type == INB_TYPE_COLOR || (attribute && rests_at_one(attribute));
    for (uint32_t i = 0; i < inb_type_width(type); i++) pose.value[i] = one;
    if (type == INB_TYPE_QUATERNION) pose.value[3] = 1;
    return pose;
}

static inb_status play(inb_world *world, const inb_spec *spec, const inb_allocator *allocator,
                       const inb_pose *initial, inb_motion *motion, inb_error *error) {
    inb_motion_def def = inb_motion_defaults(NULL);
    inb_status status = inb_clip_from_spec(spec, allocator, &def.clip, error);
    if (status != INB_OK) return status;
    const inb_pose resting = inb_resting_pose(spec->attribute, inb_clip_describe(def.clip).type);
    def.initial = initial ? initial : &resting;
    def.speed = spec->speed;
    def.paused = spec->paused;
    status = inb_motion_add(world, &def, motion);
    inb_clip_release(def.clip);
    if (status == INB_OK) return INB_OK;
    return inb_fail(error, status, status == INB_ERROR_VALUE ? "initial" : NULL, NULL);
}

inb_status inb_play_text(inb_world *world, const char *text, size_t length,
                         const inb_parse_options *options, const inb_pose *initial,
                         inb_motion *motion, inb_error *error) {
    if (motion) *motion = (inb_motion){0};
    if (!world || !motion) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    inb_spec *spec;
    inb_status status = inb_spec_parse(text, length, options, &spec, error);
    if (status != INB_OK) return status;
    status = play(world, spec, options ? options->allocator : NULL, initial, motion, error);
    inb_spec_destroy(spec);
    return status;
}
