/* What only a page acts on, timelines' texts, and the dialect of A-Frame's `animation`. */
#include <stdio.h>

#include "text/parsing.h"

static void every_kind_takes_events_and_switches(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",          "to: 0 1 0;",  "mode: move; end: 1 0 0; dur: 1;",
        "steps: a;", "yoyo: true;", "property: x; to: 1;"};
    for (inb_spec_kind kind = INB_SPEC_KEYFRAMES; kind <= INB_SPEC_ANIMATION; kind++) {
        inb_spec *spec = parse_as(texts[kind], kind, INB_TYPE_NONE);
        assert_true(spec->enabled && spec->autoplay && !spec->pause.count && !*spec->node);
        inb_spec_destroy(spec);
        char text[200];
        (void)snprintf(text, sizeof text,
                       "%s pauseEvents: a, xr:b; resumeEvents: c; enabled: false; autoplay: false",
                       texts[kind]);
        spec = parse_as(text, kind, INB_TYPE_NONE);
        assert_false(spec->enabled || spec->autoplay);
        assert_int_equal(spec->pause.count, 2);
        assert_string_equal(spec->pause.names[1], "xr:b");
        assert_string_equal(spec->resume.names[0], "c");
        assert_false(spec->shared_clock);
        inb_spec_destroy(spec);
        if (kind == INB_SPEC_ANIMATION) continue;
        (void)snprintf(text, sizeof text, "%s clock: shared", texts[kind]);
        spec = parse_as(text, kind, INB_TYPE_NONE);
        assert_true(spec->shared_clock);
        inb_spec_destroy(spec);
    }
}

static void an_event_may_be_named_like_a_newer_property(void **state) {
    (void)state;
    inb_spec *spec = parse("to: 0 1 0; begin: click, timeline:start node: Left Door");
    assert_string_equal(spec->begin.names[1], "timeline:start");
    assert_string_equal(spec->node, "Left Door");
    inb_spec_destroy(spec);
}

static void at_places_a_motion(void **state) {
    (void)state;
    inb_spec *spec = parse("to: 0 1 0; timeline: #intro; at: <+=200");
    assert_string_equal(spec->timeline, "#intro");
    assert_string_equal(spec->at, "<+=200");
    inb_spec_destroy(spec);
}

static void a_timeline_has_labels_and_timing(void **state) {
    (void)state;
    inb_spec *spec = parse_as("labels: open 1200, shut 3s; repeat: indefinite; yoyo: true; "
                              "speed: 2; begin: go; end: halt; repeatDelay: 5",
                              INB_SPEC_TIMELINE, INB_TYPE_NONE);
    const inb_spec_timeline *timeline = spec->own_timeline;
    assert_int_equal(timeline->labels.count, 2);
    assert_string_equal(timeline->labels.names[1], "shut");
    assert_true(timeline->label_times[0] == 1200 && timeline->label_times[1] == 3000);
    assert_true(timeline->repeat == INB_FOREVER && timeline->yoyo && timeline->repeat_delay == 5);
    assert_true(spec->speed == 2 && spec->begin.count == 1 && spec->end.count == 1);
    inb_spec_destroy(spec);
}

static void keyframes_name_a_models_clip(void **state) {
    (void)state;
    inb_spec *spec = parse("clip: Armature|Walk *; fade: 0.3s; layer: -2; repeat: 3; "
                           "mask: Left Arm, Neck 25%, Bone 2 1; markers: step 120, step 0.6s; "
                           "rootMotion: Hips; begin: click, fade:in");
    const inb_spec_model *model = spec->model;
    assert_string_equal(model->clip, "Armature|Walk *");
    assert_true(model->fade == 300 && model->layer == -2 && spec->keyframes->repeat == 3);
    assert_true(model->mask.count == 3 && model->markers.count == 2 && model->root_motion);
    assert_string_equal(model->mask.names[0], "Left Arm");
    assert_string_equal(model->mask.names[2], "Bone 2");
    assert_true(model->mask_weights[0] == 1 && model->mask_weights[1] == 0.25);
    assert_true(model->marker_times[1] == 600);
    assert_string_equal(model->root, "Hips");
    assert_string_equal(spec->begin.names[1], "fade:in");
    inb_clip *clip = NULL;
    assert_int_equal(inb_clip_from_spec(spec, NULL, &clip, NULL), INB_ERROR_VALUE);
    inb_spec_destroy(spec);
}

static void keyframes_chain_and_blend_a_models_clips(void **state) {
    (void)state;
    inb_spec *spec = parse(
        "clip: Jump; then: Fall 2; range: 0.2s, 900; rootMotion: true; travel: turn vertical");
    assert_string_equal(spec->model->then, "Fall 2");
    assert_true(spec->model->range_start == 200 && spec->model->range_end == 900);
    assert_true(spec->model->root_turns && spec->model->root_rises);
    inb_spec_destroy(spec);

    static const struct {
        const char *text, *second_name;
        uint32_t dimensions;
        double second_point[2], value[2];
    } blends[] = {
        {"blend: Run 4, Take 001 -1.5", "Take 001", 1, {-1.5, 0}, {-1.5, 0}},
        {"blend: Idle 0 0, Run Left -1 2", "Run Left", 2, {-1, 2}, {0, 0}},
        {"blend: Idle 0 0, Run 0 1; value: 0.5, -1", "Run", 2, {0, 1}, {0.5, -1}},
        {"blend: Walk 1 0, Walk 2 1; value: 0.5", "Walk 2", 1, {1, 0}, {0.5, 0}},
    };
    for (size_t i = 0; i < sizeof blends / sizeof *blends; i++) {
        spec = parse(blends[i].text);
        const inb_spec_model *model = spec->model;
        assert_string_equal(model->blend.names[1], blends[i].second_name);
        assert_int_equal(model->blend_dimensions, blends[i].dimensions);
        assert_memory_equal(model->blend_points + 2, blends[i].second_point, 2 * sizeof(double));
        assert_memory_equal(model->value, blends[i].value, 2 * sizeof(double));
        inb_spec_destroy(spec);
    }
}

static void faults_name_their_property(void **state) {
    (void)state;
    static const struct {
        inb_spec_kind kind;
        const char *text, *said;
    } faults[] = {
        {INB_SPEC_KEYFRAMES, "to: 0 1 0; at: 5", "at: is a place on a timeline"},
        {INB_SPEC_KEYFRAMES, "to: 0 1 0; enabled: no", "enabled: expected one of"},
        {INB_SPEC_KEYFRAMES, "to: 0 1 0; clock: wall", "clock: expected one of"},
        {INB_SPEC_KEYFRAMES, "to: 0 1 0; clock: shared; timeline: #a", "timeline: gives the"},
        {INB_SPEC_KEYFRAMES, "to: 0 1 0; fade: 5", "fade: is for a model's clip"},
        {INB_SPEC_KEYFRAMES, "clip: a; spring: bouncy", "spring: does not go with `clip`"},
        {INB_SPEC_KEYFRAMES, "to: 0 1 0; then: a", "then: is for a model's clip"},
        {INB_SPEC_KEYFRAMES, "clip: a; then: b; repeat: indefinite", "then: cannot follow"},
        {INB_SPEC_KEYFRAMES, "clip: a; then: b; timeline: #c", "then: does not go on a timeline"},
        {INB_SPEC_KEYFRAMES, "clip: a; range: 5", "range: expected a start"},
        {INB_SPEC_KEYFRAMES, "clip: a; range: 5 4", "range: expected a start"},
        {INB_SPEC_KEYFRAMES, "clip: a; travel: turn", "travel: adds to `rootMotion`"},
        {INB_SPEC_KEYFRAMES, "clip: a; rootMotion: true; travel: trun", "did you mean \"turn\""},
        {INB_SPEC_KEYFRAMES, "clip: a; value: 1", "value: is a place in a `blend`"},
        {INB_SPEC_KEYFRAMES, "blend: a 0, b", "blend: expected a clip and a number"},
        {INB_SPEC_KEYFRAMES, "blend: a 0, b 1; value: 0 1", "blend: expected a clip and two"},
        {INB_SPEC_KEYFRAMES, "blend: a 0, b 1; value: fast", "value: expected one number or two"},
        {INB_SPEC_KEYFRAMES, "blend: a 0, b 1; repeat: 2", "repeat: does not go with `blend`"},
        {INB_SPEC_KEYFRAMES, "clip: a; layer: 0.5", "layer: expected a whole number"},
        {INB_SPEC_KEYFRAMES, "clip: a; mask: Neck 2", "mask: expected a node"},
        {INB_SPEC_KEYFRAMES, "clip: a; markers: 5", "markers: expected a name and a time"},
        {INB_SPEC_KEYFRAMES, "clip: a; rootMotion: true; easing: ease", "easing: does not go"},
        {INB_SPEC_KEYFRAMES, "clip: a; composite: cover", "composite: a clip covers"},
        {INB_SPEC_TIMELINE, "labels: open", "labels: expected a name and a time"},
        {INB_SPEC_TIMELINE, "labels: 1200 open", "labels: expected a name and a time"},
        {INB_SPEC_TIMELINE, "labels: a 1 b 2", "labels: expected one time"},
        {INB_SPEC_TIMELINE, "lables: a 1", "did you mean \"labels\""},
        {INB_SPEC_TIMELINE, "dur: 5", "dur: unknown property"},
        {INB_SPEC_ANIMATION, "property: scale", "to: is required"},
        {INB_SPEC_ANIMATION, "property: scale; to: big", "to: expected a number"},
        {INB_SPEC_ANIMATION, "property: x; to: 1; easing: easeInQaud", "easeInQuad"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        inb_error error = refusal(faults[i].text, faults[i].kind);
        if (!strstr(error.message, faults[i].said)) fail_msg("%s", error.message);
    }
}

static void animation_counts_cycles_as_anime_does(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int32_t repeat;
    } loops[] = {
        {"", 0},
        {"loop: 3", 2},
        {"loop: true", INB_FOREVER},
        {"loop: infinite", 0},
        {"dir: alternate", 0},
        {"dir: alternate; loop: 1", 1},
        {"dir: reverse; loop: 2", 2},
    };
    for (size_t i = 0; i < COUNT(loops); i++) {
        char text[100];
        (void)snprintf(text, sizeof text, "property: x; to: 1; %s", loops[i].text);
        inb_spec *spec = parse_as(text, INB_SPEC_ANIMATION, INB_TYPE_NONE);
        assert_int_equal(spec->keyframes->repeat, loops[i].repeat);
        inb_spec_destroy(spec);
    }
}

static void animation_reads_what_aframe_would(void **state) {
    (void)state;
    inb_spec *spec = parse_as("property: scale; from: 1, 2, 3, 4; to: 5 6; duration: 9; "
                              "dur: 2s easing: linear; round: 1",
                              INB_SPEC_ANIMATION, INB_TYPE_NONE);
    const inb_keyframes_def *def = spec->keyframes;
    assert_memory_equal(def->to, ((float[]){5, 6, 3}), 3 * sizeof(float));
    assert_true(def->duration == 2 && def->easings->curve == INB_EASE_CUBIC_BEZIER && spec->round);
    assert_int_equal(spec->warning_count, 2);
    assert_string_equal(spec->warnings[0].property, "duration");
    assert_string_equal(spec->warnings[1].property, "dur");
    inb_spec_destroy(spec);
    spec = parse_as("to: 1", INB_SPEC_ANIMATION, INB_TYPE_NONE);
    assert_null(spec->keyframes);
    inb_spec_destroy(spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_takes_events_and_switches),
        cmocka_unit_test(an_event_may_be_named_like_a_newer_property),
        cmocka_unit_test(at_places_a_motion),
        cmocka_unit_test(a_timeline_has_labels_and_timing),
        cmocka_unit_test(keyframes_name_a_models_clip),
        cmocka_unit_test(keyframes_chain_and_blend_a_models_clips),
        cmocka_unit_test(faults_name_their_property),
        cmocka_unit_test(animation_counts_cycles_as_anime_does),
        cmocka_unit_test(animation_reads_what_aframe_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
