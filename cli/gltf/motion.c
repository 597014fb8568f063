#include "gltf/motion.h"

#include "support/motion.h"

enum { ALL_AXES = 7 };

static const char *const attributes[] = {
    [INB_CHANNEL_POSITION] = "position",
    [INB_CHANNEL_ROTATION] = "rotation",
    [INB_CHANNEL_SCALE] = "scale",
};

void motions_start(node_motions *motions, const inb_pose *rest) {
    *motions = (node_motions){.rest = *rest};
    inb_quaternion_to_euler(rest->rotation, motions->rest_euler);
}

static bool find_target(const char *attribute, node_motion *motion) {
    const char *name = attribute;
    if (strncmp(name, "object3D.", strlen("object3D.")) == 0) name += strlen("object3D.");
    if (strcmp(name, "quaternion") == 0) name = "rotation";
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        size_t length = strlen(attributes[channel]);
        if (strncmp(name, attributes[channel], length) != 0) continue;
        const char *tail = name + length;
        bool one = tail[0] == '.' && tail[1] >= 'x' && tail[1] <= 'z' && tail[2] == '\0';
        if (!one && tail[0] != '\0') continue;
        motion->target = channel;
        motion->axis = one ? tail[1] - 'x' : -1;
        motion->drives[channel] = one ? 1U << motion->axis : ALL_AXES;
        return true;
    }
    cli_fail("glTF animates position, rotation and scale, and not \"%.60s\"", attribute);
    return false;
}

static bool aim(const node_motions *motions, const inb_spec *spec, node_motion *motion) {
    if (spec->speed == 0 || motion->info.channels == 0) {
        cli_fail("the motion has a speed of 0 or no target, which leaves nothing to bake");
        return false;
    }
    if (motion->info.channels & (1U << INB_CHANNEL_OFFSET | 1U << INB_CHANNEL_TILING)) {
        cli_fail("glTF animates position, rotation and scale, and not a texture");
        return false;
    }
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        if (motion->info.channels & 1U << channel) motion->drives[channel] = ALL_AXES;
    }
    if (!spec->keyframes) return true;
    if (!find_target(spec->attribute, motion)) return false;
    if (spec->keyframes->orient != INB_ORIENT_NONE && motion->target != INB_CHANNEL_POSITION) {
        cli_fail("only a position has a path to orient along");
        return false;
    }
    bool turns = motion->target == INB_CHANNEL_ROTATION;
    bool euler = turns && motion->info.type != INB_TYPE_QUATERNION;
    uint32_t width = motion->axis >= 0 ? 1 : turns && !euler ? 4 : 3;
    if (inb_type_width(motion->info.type) != width || motion->info.type == INB_TYPE_COLOR ||
        motion->info.type == INB_TYPE_BOOLEAN) {
        cli_fail("each value of %s must be %s", spec->attribute,
                 width == 1 ? "one number" : "three numbers");
        return false;
    }
    const float *rest = euler ? motions->rest_euler : motions->rest.channel[motion->target];
    memcpy(motion->initial.value, rest + (motion->axis < 0 ? 0 : motion->axis),
           width * sizeof(float));
    return true;
}

static bool is_alone(const node_motions *motions, const node_motion *motion) {
    for (size_t i = 0; i < motions->count; i++) {
        for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
            if (!(motions->list[i].drives[channel] & motion->drives[channel])) continue;
            cli_fail("motions %zu and %zu both drive the %s; bake them as separate animations, "
                     "with --into",
                     i + 1, motions->count + 1, attributes[channel]);
            return false;
        }
    }
    return true;
}

static bool adopt(node_motions *motions, const cli_input *text, const inb_spec *spec) {
    inb_error error;
    inb_clip *clip = NULL;
    if (inb_clip_from_spec(spec, NULL, &clip, &error) != INB_OK) {
        cli_report(text->name, text->bytes, text->length, &error);
        return false;
    }
    node_motion motion = {
        .info = inb_clip_describe(clip), .initial = motions->rest, .speed = spec->speed};
    bool usable = aim(motions, spec, &motion) && is_alone(motions, &motion);
    inb_status status = usable ? inb_clip_bind(clip, &motion.initial, &motion.clip) : INB_OK;
    inb_clip_release(clip);
    if (status != INB_OK) cli_fail("%s", inb_status_message(status));
    if (!usable || status != INB_OK) return false;
    motion.info = inb_clip_describe(motion.clip); /* a spring's length depends on its start */
    if (motion.speed < 0 && isfinite(motion.info.duration)) motion.start = motion.info.duration;
    if (spec->begin.count > 0 || spec->end.count > 0 || spec->paused) {
        cli_warn("glTF has no events or pauses, so motion %zu plays from time 0",
                 motions->count + 1);
    }
    if (cli_is_blended(&motion.info)) {
        cli_warn("glTF has no layers, so motion %zu plays alone and at full weight",
                 motions->count + 1);
    }
    motions->list[motions->count++] = motion;
    return true;
}

bool motions_add(node_motions *motions, const cli_input *text) {
    inb_error error;
    inb_spec *spec = NULL;
    inb_parse_options options = inb_parse_defaults();
    if (inb_spec_parse(text->bytes, text->length, &options, &spec, &error) != INB_OK) {
        cli_report(text->name, text->bytes, text->length, &error);
        return false;
    }
    for (uint32_t i = 0; i < spec->warning_count; i++) {
        cli_report(text->name, text->bytes, text->length, &spec->warnings[i]);
    }
    bool added = adopt(motions, text, spec);
    inb_spec_destroy(spec);
    return added;
}

void motions_free(node_motions *motions) {
    while (motions->count > 0) inb_clip_release(motions->list[--motions->count].clip);
}

bool motions_drive(const node_motions *motions, inb_channel channel) {
    for (size_t i = 0; i < motions->count; i++) {
        if (motions->list[i].drives[channel]) return true;
    }
    return false;
}

vector motions_sample(const node_motions *motions, inb_channel channel, double time) {
    bool turns = channel == INB_CHANNEL_ROTATION;
    float value[4];
    memcpy(value, turns ? motions->rest_euler : motions->rest.channel[channel], sizeof value);
    for (size_t i = 0; i < motions->count; i++) {
        const node_motion *motion = &motions->list[i];
        if (!motion->drives[channel]) continue;
        inb_pose pose = motion->initial;
        inb_clip_sample(motion->clip, &motion->initial, motion->start + time * motion->speed,
                        &pose);
        bool keyed = motion->target == channel;
        const float *result = keyed ? pose.value : pose.channel[channel];
        if (turns && (!keyed || motion->info.type == INB_TYPE_QUATERNION)) {
            return quaternion_normalize(vector_from_floats(result));
        }
        if (keyed && motion->axis >= 0) {
            value[motion->axis] = result[0];
        } else {
            memcpy(value, result, 3 * sizeof(float));
        }
    }
    return turns ? quaternion_from_euler(value) : vector_from_floats(value);
}
