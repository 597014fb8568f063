/* What depends on how a clip starts: relative values, binding again, and a run's `first`. */
#include "clip/evaluate.h"
#include "support/clips.h"

static float number_at(const char *text, float initial, double time) {
    inb_clip *clip = clip_of(text);
    float number = pose_at(clip, &(inb_pose){.value = {initial}}, time).value[0];
    inb_clip_release(clip);
    return number;
}

TEST(each_relative_value_counts_from_the_one_before) {
    const char *text = "attribute: a; from: -=1; to: +=5, 20, -=3, initial; dur: 400";
    static const float expected[] = {9, 14, 20, 17, 10};
    for (int i = 0; i < 5; i++) assert_true(number_at(text, 10, i * 100) == expected[i]);
    assert_true(number_at("attribute: a; to: +=4; repeat: 1", 10, 1500) == 12);
    assert_true(number_at("attribute: a; from: 0; to: +=1, +=3; pace: constant", 10, 250) == 1);
    assert_true(number_at("attribute: a; to: +=4; spring: bouncy", 10, 5000) == 14);
    assert_true(number_at("attribute: visible; from: false; to: initial", 1, 1000) == 1);

    inb_clip *clip = clip_of("attribute: position; to: 0 +=1 0, +=1 2 3");
    assert_xyz(pose_at(clip, &(inb_pose){.value = {7, 8, 9}}, 1000).value, 1, 11, 3, 0);
    inb_clip_release(clip);
}

TEST(a_bound_clip_is_rebound_and_copied_with_no_allocation) {
    static const char *const texts[] = {
        "attribute: a; to: +=1, 9; pace: constant; easing: linear(0, 0.8, 1)",
        "attribute: a; to: 3; spring: bouncy; velocity: 40"};
    for (size_t i = 0; i < 2; i++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        inb_parse_options options = inb_parse_defaults();
        options.allocator = &counter.allocator;
        inb_clip *clip;
        inb_clip *bound;
        inb_clip *copy;
        assert_ok(inb_clip_from_text(texts[i], strlen(texts[i]), &options, &clip, NULL));
        size_t allocations = counter.allocations;
        assert_ok(inb_clip_bind(clip, NULL, &bound));
        assert_ok(inb_clip_bind(bound, NULL, &copy));
        inb_clip_release(clip);

        const inb_pose initial = {.value = {-20}};
        inb_clip_rebind(bound, (const float[4]){5}, NULL);
        inb_clip_rebind(bound, initial.value, NULL);
        assert_true(pose_at(copy, NULL, 300).value[0] == number_at(texts[i], 0, 300));
        inb_clip_copy(copy, bound);
        inb_clip_release(bound);
        assert_true(pose_at(copy, &initial, 300).value[0] == number_at(texts[i], -20, 300));
        assert_int_equal(counter.allocations, allocations + 2);
        inb_clip_release(copy);
        assert_int_equal(counter.live_blocks, 0);
    }
}

/* From an initial value of 0, begun again at 4 and going the other way. */
static float turned_back_at(const char *text, double time) {
    inb_clip *clip = clip_of(text);
    inb_channel_run run = {clip, .flipped = true, .initial = (const float[4]){0}, .path = &run,
                           .first = (const float[4]){4}};
    inb_shape shape = inb_shape_of(clip, INB_CHANNEL_VALUE);
    inb_playhead place = inb_playhead_at(clip, inb_nanoseconds(time));
    inb_segment segment;
    float value[4];
    inb_locate(&run, &place, &segment);
    inb_evaluate(&run, &shape, &segment, value);
    inb_clip_release(clip);
    return value[0];
}

#define SWING "attribute: a; to: 10; direction: alternate; "

TEST(only_the_first_cycle_sets_out_from_first) {
    assert_true(turned_back_at(SWING, 0) == 4);
    assert_true(turned_back_at(SWING, 500) == 2);
    assert_true(turned_back_at(SWING, 1000) == 0);
    assert_true(turned_back_at(SWING "repeat: 2", 2500) == 5);
    assert_true(turned_back_at(SWING "delay: 100; fill: both", 50) == 4);
    assert_true(turned_back_at(SWING "keys: 0, 1; easing: ease-in-quad; easeOver: cycle", 500) ==
                3);
    assert_near(turned_back_at(SWING "spring: snappy", 100),
                number_at("attribute: a; to: 0; spring: snappy", 4, 100), 1e-6);
}

TEST(a_definition_from_before_layers_has_their_defaults) {
    inb_tween_def tween = inb_tween_defaults();
    tween.size = offsetof(inb_tween_def, composite);
    tween.mode = INB_TWEEN_MOVE_CONTINUOUS;
    tween.duration = 100;
    _Alignas(inb_tween_def) char steps[2][offsetof(inb_tween_def, composite)];
    for (int i = 0; i < 2; i++) memcpy(steps[i], &tween, sizeof steps[i]);
    inb_sequence_def sequence = inb_sequence_defaults();
    sequence.steps = (const inb_tween_def *)steps;
    sequence.step_count = 2;
    inb_clip *clip;
    assert_ok(inb_clip_from_sequence(&sequence, NULL, &clip, NULL));
    inb_clip_info info = inb_clip_describe(clip);
    assert_true(info.kind == INB_CLIP_TWEENS && !info.composite && info.weight == 1 &&
                info.duration == 200);
    inb_clip_release(clip);

    clip = SEQUENCE(INB_LOOP_NONE, "mode: move; end: 1 0 0; composite: add; weight: 0.5",
                    "mode: move; end: 0 0 0");
    info = inb_clip_describe(clip);
    assert_true(info.composite == INB_COMPOSITE_ADD && info.weight == 0.5F && sizeof info == 96);
    inb_clip_release(clip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_relative_value_counts_from_the_one_before),
        cmocka_unit_test(a_bound_clip_is_rebound_and_copied_with_no_allocation),
        cmocka_unit_test(only_the_first_cycle_sets_out_from_first),
        cmocka_unit_test(a_definition_from_before_layers_has_their_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
