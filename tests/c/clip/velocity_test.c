/* inb_velocity, held to differences of the values. */
#include <math.h>

#include "../golden/random_clip.h"
#include "clip/evaluate.h"
#include "support/clips.h"

static void velocity_at(const inb_clip *clip, const inb_pose *initial, inb_channel channel,
                        double time, double velocity[4]) {
    inb_channel first = (inb_channel)__builtin_ctz(clip->channels);
    inb_channel_run path = {clip, first, .initial = initial->channel[first], .path = &path};
    inb_channel_run run = {clip, channel, .initial = initial->channel[channel], .path = &path};
    inb_velocity(&run, inb_nanoseconds(time), velocity);
}

static double speed_of(const char *text, inb_channel channel, double time) {
    inb_clip *clip = clip_of(text);
    inb_pose initial = inb_pose_identity();
    double velocity[4];
    velocity_at(clip, &initial, channel, time, velocity);
    inb_clip_release(clip);
    return velocity[0];
}

TEST(known_velocities) {
    const inb_channel value = INB_CHANNEL_VALUE;
    assert_near(speed_of("attribute: x; to: 10; dur: 500", value, 0), 20, 1e-9);
    assert_near(speed_of("attribute: x; to: 10; easing: ease-in-quad", value, 250), 5, 1e-9);
    assert_near(speed_of("attribute: x; to: 10; yoyo: true; repeat: 1", value, 1000), -10, 1e-9);
    assert_near(speed_of("attribute: x; to: 10, 0", value, 500), -20, 1e-9);
    assert_near(speed_of("attribute: x; to: 1; easing: cubic-bezier(0, 0, .5, 1)", value, 0), 2,
                1e-6);
    assert_near(speed_of("from: 0 0 0; to: 60 0 0; interpolation: slerp", value, 0), 60, 1e-4);
    assert_near(speed_of("mode: move-continuous; movement: 1e6 0 0", INB_CHANNEL_POSITION, 9), 1e6,
                1e-3);
}

TEST(holds_jumps_and_infinite_slopes_have_none) {
    const inb_channel value = INB_CHANNEL_VALUE;
    assert_true(speed_of("attribute: x; to: 10; delay: 100", value, 99.999999) == 0);
    assert_true(speed_of("attribute: x; to: 10", value, 1000) == 0);
    assert_true(speed_of("attribute: x; to: 10; easing: steps(4)", value, 250) == 0);
    assert_true(speed_of("attribute: x; to: 1, 2; interpolation: step", value, 500) == 0);
    assert_true(speed_of("attribute: x; to: 10; easing: ease-out-circ", value, 0) == 0);
    assert_true(speed_of("attribute: x; to: 10; easing: ease-in-out-circ", value, 500) == 0);
    assert_true(speed_of("attribute: x; to: 1; easing: cubic-bezier(0, 1, 1, 1)", value, 0) == 0);
    assert_true(speed_of("attribute: visible; to: true", value, 0) == 0);
}

TEST(every_easing_has_its_slope) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 4000; trial++) {
        inb_easing easing = random_easing(&seed);
        double u = random_between(&seed, 0.001, 0.999);
        double slope = (inb_ease(&easing, u + 1e-7) - inb_ease(&easing, u - 1e-7)) / 2e-7;
        assert_near(inb_ease_slope(easing.curve, easing.parameters, u), slope,
                    1e-5 * (1 + fabs(slope)));
    }
}

#define STEP 0.05

/* Gives whether the values are smooth enough there for differences to say anything. */
static bool check_channel(const inb_pose around[5], inb_channel channel, const double velocity[4]) {
    double slopes[4];
    double size = 1;
    double speed = 0;
    for (int i = 0; i < 4; i++) {
        assert_true(isfinite(velocity[i]));
        slopes[i] =
            ((double)around[4].channel[channel][i] - around[0].channel[channel][i]) * 250 / STEP;
        size = fmax(size, fabsf(around[2].channel[channel][i]));
        speed = fmax(speed, fabs(slopes[i]));
    }
    /* A wrapped offset that goes round between two samples may seem smooth. */
    if (channel == INB_CHANNEL_OFFSET && speed * STEP / 1000 > 0.5) return false;
    /* A float's last bits, over so short a time. */
    double tolerance = 0.03 * size + 0.02 * speed;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            double change =
                (double)around[j + 1].channel[channel][i] - around[j].channel[channel][i];
            if (fabs(change * 1000 / STEP - slopes[i]) > tolerance / 2) return false;
        }
    }
    for (int i = 0; i < 4; i++) assert_near(velocity[i], slopes[i], tolerance);
    return true;
}

TEST(random_clips_agree_with_differences) {
    uint64_t seed = 9;
    uint32_t tried = 0;
    uint32_t checked = 0;
    for (int trial = 0; trial < 4000; trial++) {
        inb_clip *clip;
        inb_clip *bound;
        assert_ok(random_clip(&seed, NULL, &clip));
        inb_pose initial = random_pose(&seed);
        assert_ok(inb_clip_bind(clip, &initial, &bound));
        for (int n = 0; n < 4; n++) {
            double time = random_between(&seed, 1, 1500);
            inb_pose around[5];
            for (int i = 0; i < 5; i++) around[i] = pose_at(bound, &initial, time + (i - 2) * STEP);
            for (inb_channel channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
                if (!inb_clip_drives(clip, channel)) continue;
                double velocity[4];
                velocity_at(bound, &initial, channel, time, velocity);
                checked += check_channel(around, channel, velocity);
                tried++;
            }
        }
        inb_clip_release(clip);
        inb_clip_release(bound);
    }
    assert_true(checked > 0.95 * tried);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_velocities),
        cmocka_unit_test(holds_jumps_and_infinite_slopes_have_none),
        cmocka_unit_test(every_easing_has_its_slope),
        cmocka_unit_test(random_clips_agree_with_differences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
