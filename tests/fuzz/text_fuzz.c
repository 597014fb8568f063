/* Parses any bytes as each kind of text, and plays and prints whatever is accepted. */
#include <inbetween/inbetween.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

static void check_message(const inb_error *error, size_t size) {
    REQUIRE(error->line > 0 && error->column > 0 && error->offset + error->length <= size);
    size_t length = strlen(error->message);
    REQUIRE(length > 0 && error->message[length - 1] == ')' && !strpbrk(error->message, "\r\n"));
}

static void play(inb_clip *clip) {
    static const double times[] = {0, 0.25, 16, 500, 999, 1000, 1001, 3700, 86400000, 3e10};
    inb_pose initial = inb_pose_identity();
    inb_clip_info info = inb_clip_describe(clip);
    for (uint32_t i = 0; i < inb_type_width(info.type); i++)
        initial.value[i] = 1.0F / (float)(i + 1);
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = &initial;
    inb_world *world = NULL;
    inb_motion motion;
    REQUIRE(!inb_world_create(NULL, &world) && !inb_motion_add(world, &def, &motion));
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        inb_pose pose;
        REQUIRE(!inb_world_advance(world, times[i]));
        REQUIRE(!inb_clip_sample(clip, &initial, times[i], &pose));
        for (int channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
            if (!(info.channels >> channel & 1)) continue;
            const float *value = inb_motion_value(world, motion, (inb_channel)channel);
            for (int axis = 0; axis < 4; axis++) {
                REQUIRE(isfinite(value[axis]));
                REQUIRE(value[axis] == pose.channel[channel][axis]);
            }
        }
    }
    inb_world_destroy(world);
}

static char *print(const inb_spec *spec) {
    size_t size = 1 + (spec->tween ? inb_print_tween(spec->tween, NULL, 0)
                                   : inb_print_keyframes(spec->keyframes, "a", NULL, 0));
    char *text = malloc(size);
    REQUIRE(text);
    if (spec->tween) inb_print_tween(spec->tween, text, size);
    if (spec->keyframes) inb_print_keyframes(spec->keyframes, "a", text, size);
    return text;
}

static void check_printing(const inb_spec *spec) {
    char *text = print(spec);
    inb_parse_options options = inb_parse_defaults();
    if (spec->keyframes) options.target = spec->keyframes->type;
    inb_spec *again = NULL;
    REQUIRE(!inb_spec_parse(text, strlen(text), &options, &again, NULL));
    char *second = print(again);
    REQUIRE(strcmp(text, second) == 0);
    free(second);
    free(text);
    inb_spec_destroy(again);
}

static void check_text(const char *text, size_t size, inb_spec_kind kind, inb_type target) {
    inb_parse_options options = inb_parse_defaults();
    options.kind = kind;
    options.target = target;
    inb_spec *spec = NULL;
    inb_error error;
    if (inb_spec_parse(text, size, &options, &spec, &error)) {
        check_message(&error, size);
        return;
    }
    for (uint32_t i = 0; i < spec->warning_count; i++) check_message(&spec->warnings[i], size);
    if (spec->kind == INB_SPEC_KEYFRAMES && !spec->model) {
        char attribute[32];
        REQUIRE(inb_text_attribute(text, size, attribute, sizeof attribute) ==
                strlen(spec->attribute));
        REQUIRE(strncmp(attribute, spec->attribute, sizeof attribute - 1) == 0);
    }
    inb_clip *clip = NULL;
    if (spec->model) {
        REQUIRE(inb_clip_from_spec(spec, NULL, &clip, NULL) == INB_ERROR_VALUE);
        REQUIRE(!inb_clip_from_keyframes(spec->keyframes, NULL, &clip, NULL));
        play(clip);
        inb_clip_release(clip);
    } else if (spec->keyframes || spec->tween) {
        REQUIRE(!inb_clip_from_spec(spec, NULL, &clip, NULL));
        play(clip);
        inb_clip_release(clip);
        if (kind != INB_SPEC_ANIMATION) check_printing(spec);
    }
    inb_spec_destroy(spec);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    inb_type type = (inb_type)(size % (INB_TYPE_QUATERNION + 1));
    check_text(text, size, INB_SPEC_AUTO, INB_TYPE_NONE);
    check_text(text, size, size % 4 ? INB_SPEC_KEYFRAMES : INB_SPEC_SEQUENCE, type);
    check_text(text, size, size % 3 ? INB_SPEC_ANIMATION : INB_SPEC_TIMELINE, type);
    float value[4];
    if (!inb_parse_value(text, size, &type, value, NULL)) {
        for (int i = 0; i < 4; i++) REQUIRE(isfinite(value[i]));
    }
    return 0;
}
