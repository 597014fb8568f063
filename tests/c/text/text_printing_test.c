/* Text printed from a random definition, or from its clip, parses to the same motion. */
#include "support/random.h"
#include "text/parsing.h"

#define MOST_VALUES 6

typedef struct random_keyframes {
    inb_keyframes_def def;
    float values[4 * (MOST_VALUES + 1)];
    double times[MOST_VALUES + 1];
    inb_easing easings[MOST_VALUES];
} random_keyframes;

static bool one_in(uint64_t *seed, uint32_t count) { return random_below(seed, count) == 0; }

static inb_easing any_easing(uint64_t *seed) {
    inb_easing easing = {.curve = (inb_curve)random_below(seed, INB_EASE_COUNT)};
    for (int i = 0; i < 4 && easing.curve == INB_EASE_CUBIC_BEZIER; i++) {
        easing.parameters[i] =
            (float)(i % 2 ? random_between(seed, -2, 2) : random_between(seed, 0, 1));
    }
    if (easing.curve == INB_EASE_STEPS) {
        easing.parameters[0] = (float)(2 + random_below(seed, 9));
        easing.parameters[1] = (float)random_below(seed, 4);
    }
    return easing;
}

static void choose_values(uint64_t *seed, random_keyframes *made) {
    inb_keyframes_def *def = &made->def;
    def->type = (inb_type)(1 + random_below(seed, INB_TYPE_QUATERNION));
    bool bytes = one_in(seed, 2);
    for (size_t i = 0; i < COUNT(made->values); i++) {
        double number = random_between(seed, -400, 400);
        if (def->type == INB_TYPE_BOOLEAN) number = number > 0;
        if (def->type == INB_TYPE_COLOR) {
            number = bytes ? random_below(seed, 256) / 255.0 : random_between(seed, 0, 1);
        }
        made->values[i] = (float)number;
    }
    def->from = one_in(seed, 2) ? made->values : NULL;
    def->to = made->values + 4;
    def->to_count = 1 + random_below(seed, MOST_VALUES);
}

static void choose_keyframes(uint64_t *seed, random_keyframes *made) {
    inb_keyframes_def *def = &made->def;
    *def = inb_keyframes_defaults();
    choose_values(seed, made);
    for (size_t i = 0; i < COUNT(made->times); i++) made->times[i] = random_between(seed, 0, 1);
    for (size_t i = 0; i < COUNT(made->easings); i++) made->easings[i] = any_easing(seed);
    if (one_in(seed, 3)) {
        def->keys = made->times;
        def->key_count = 1 + random_below(seed, MOST_VALUES + 1);
    } else if (one_in(seed, 2)) {
        def->durations = made->times;
        def->duration_count = def->to_count;
    } else {
        def->pace = (inb_pace)one_in(seed, 3);
    }
    def->easings = made->easings;
    def->easing_count = random_below(seed, def->to_count + 1);
    if (one_in(seed, 2)) def->duration = random_between(seed, 0, 2000);
    if (one_in(seed, 2)) def->delay = random_between(seed, -500, 500);
    if (one_in(seed, 3)) def->repeat_delay = random_below(seed, 3) * 70.5;
    def->repeat = (int32_t)random_below(seed, 5) - 1;
    def->direction = (inb_direction)random_below(seed, 4);
    def->fill = (inb_fill)random_below(seed, 4);
    def->interpolation = (inb_interpolation)random_below(seed, 7);
    def->ease_over = (inb_ease_over)random_below(seed, 3);
    if (def->type == INB_TYPE_VEC3) def->orient = (inb_orient)random_below(seed, 3);
    if (def->type == INB_TYPE_COLOR) def->color_space = (inb_color_space)random_below(seed, 4);
    def->yoyo = one_in(seed, 4);
    def->frame_events = one_in(seed, 2);
    def->shortest = def->type == INB_TYPE_EULER && one_in(seed, 2);
    def->accumulate = one_in(seed, 8);
}

static void check_same_motion(const inb_clip *clip, const inb_spec *spec, const char *text) {
    inb_clip *parsed = NULL;
    assert_ok(inb_clip_from_spec(spec, NULL, &parsed, NULL));
    for (int time = 0; time < 5000; time += 433) {
        inb_pose poses[2];
        assert_ok(inb_clip_sample(clip, NULL, time, &poses[0]));
        assert_ok(inb_clip_sample(parsed, NULL, time, &poses[1]));
        if (memcmp((char *)poses, (char *)(poses + 1), sizeof *poses) != 0) {
            fail_msg("differs at %d ms: %s", time, text);
        }
    }
    inb_clip_release(parsed);
}

static void check_keyframes(const inb_keyframes_def *def, const inb_clip *clip) {
    char text[2048];
    assert_true(inb_print_keyframes(def, "thing", text, sizeof text) < sizeof text);
    inb_spec *spec = parse_as(text, INB_SPEC_AUTO, def->type);
    const inb_keyframes_def *read = spec->keyframes;
    size_t size = inb_type_width(def->type) * sizeof(float);
    assert_true(read->type == def->type && read->to_count == def->to_count);
    assert_true(!read->from == !def->from && read->duration_count == def->duration_count);
    assert_memory_equal(read->to, def->to, def->to_count * size);
    if (def->from) assert_memory_equal(read->from, def->from, size);
    if (def->keys) assert_memory_equal(read->keys, def->keys, def->key_count * sizeof(double));
    size_t first = offsetof(inb_keyframes_def, duration);
    assert_memory_equal((const char *)read + first, (const char *)def + first,
                        offsetof(inb_keyframes_def, reserved) - first);
    check_same_motion(clip, spec, text);
    inb_spec_destroy(spec);
}

TEST(keyframes_survive_printing) {
    uint64_t seed = 4;
    for (int built = 0; built < 1000;) {
        random_keyframes made;
        choose_keyframes(&seed, &made);
        inb_clip *clip = NULL;
        if (inb_clip_from_keyframes(&made.def, NULL, &clip, NULL)) continue;
        built++;
        check_keyframes(&made.def, clip);

        inb_keyframes_def settled = inb_keyframes_defaults();
        double keys[MOST_VALUES + 1];
        assert_ok(inb_clip_get_keyframes(clip, &settled, keys));
        check_keyframes(&settled, clip);
        inb_clip_release(clip);
    }
}

static void choose_span(uint64_t *seed, inb_span *span, int width) {
    span->has_end = true;
    span->has_start = one_in(seed, 2);
    for (int i = 0; i < width; i++) {
        if (span->has_start) span->start[i] = (float)random_between(seed, -9, 9);
        span->end[i] = (float)random_between(seed, -9, 9);
    }
}

static void choose_tween(uint64_t *seed, inb_tween_def *def) {
    *def = inb_tween_defaults();
    inb_tween_mode mode = def->mode = (inb_tween_mode)(1 + random_below(seed, 8));
    bool all = mode == INB_TWEEN_MOVE_ROTATE_SCALE;
    bool texture = mode == INB_TWEEN_TEXTURE_MOVE || mode == INB_TWEEN_TEXTURE_MOVE_CONTINUOUS;
    if (mode == INB_TWEEN_MOVE || (all && one_in(seed, 2))) choose_span(seed, &def->position, 3);
    if (mode == INB_TWEEN_ROTATE || (all && one_in(seed, 2))) choose_span(seed, &def->rotation, 4);
    if (mode == INB_TWEEN_SCALE || all) choose_span(seed, &def->scale, 3);
    if (mode == INB_TWEEN_TEXTURE_MOVE) choose_span(seed, &def->texture, 2);
    if (mode >= INB_TWEEN_ROTATE_CONTINUOUS) {
        bool turns = mode == INB_TWEEN_ROTATE_CONTINUOUS;
        def->has_movement = !turns && one_in(seed, 2);
        for (int i = 0; i < 3 - texture + (turns && one_in(seed, 2)); i++) {
            (def->has_movement ? def->movement : def->direction)[i] = random_between(seed, -2, 2);
        }
        if (!def->has_movement) def->speed = random_between(seed, -90, 90);
    }
    if (!one_in(seed, 4)) def->duration = random_between(seed, 0, 4000);
    if (one_in(seed, 3)) def->current_time = random_between(seed, 0, 1);
    def->easing = any_easing(seed);
    def->movement_type = (inb_movement_type)(texture && one_in(seed, 2));
    def->face_direction = mode == INB_TWEEN_MOVE && one_in(seed, 2);
    def->paused = one_in(seed, 2);
    def->ignore_continuous_easing = one_in(seed, 4);
}

TEST(tweens_survive_printing) {
    uint64_t seed = 5;
    for (int round = 0; round < 1000; round++) {
        inb_tween_def def;
        choose_tween(&seed, &def);
        char text[1024];
        assert_true(inb_print_tween(&def, text, sizeof text) < sizeof text);
        inb_spec *spec = parse(text);
        assert_memory_equal(spec->tween, &def, offsetof(inb_tween_def, reserved));
        inb_clip *clip = NULL;
        assert_ok(inb_clip_from_tween(&def, NULL, &clip, NULL));
        check_same_motion(clip, spec, text);
        inb_clip_release(clip);
        inb_spec_destroy(spec);
    }
}

TEST(a_short_buffer_gets_the_start_and_a_terminator) {
    const char *whole = "mode: move; end: 1 2 3";
    inb_spec *spec = parse(whole);
    assert_int_equal(inb_print_tween(spec->tween, NULL, 0), strlen(whole));
    for (size_t capacity = 1; capacity <= strlen(whole) + 1; capacity++) {
        char text[32];
        memset(text, '?', sizeof text);
        assert_int_equal(inb_print_tween(spec->tween, text, capacity), strlen(whole));
        assert_memory_equal(text, whole, capacity - 1);
        assert_true(text[capacity - 1] == '\0' && text[capacity] == '?');
    }
    inb_spec_destroy(spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keyframes_survive_printing),
        cmocka_unit_test(tweens_survive_printing),
        cmocka_unit_test(a_short_buffer_gets_the_start_and_a_terminator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
