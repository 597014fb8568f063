/*
 * Random layers, interruptions, springs, begins, stops and rebases on one vector, held at two frame
 * rates to a plain model: a list that is searched, with no lanes, routes, rings or agenda.
 */
#include "../golden/random_clip.h"
#include "clip/evaluate.h"
#include "clip/tweens/track.h"
#include "support/testing.h"

#define LAYERS 10
#define ROUNDS 400
#define TANGENT 0x1p-17

typedef struct layer {
    inb_motion motions[2];
    inb_clip *clip;
    inb_composite composite;
    float weight, initial[4], left[4];
    uint32_t components, driven;
    int64_t begun;
    int order;
    bool running, gives, reads, touched, moved, folded;
    inb_tween_origin origin;
} layer;

typedef struct model {
    uint64_t seed;
    int64_t now;
    int commands;
    float base[3], carry[3];
    uint32_t carried, moved;
    layer layers[LAYERS];
    inb_world *worlds[2];
    inb_target targets[2];
} model;

static bool adds(const layer *it) { return it->composite == INB_COMPOSITE_ADD; }
static bool travels(const layer *it) { return inb_clip_is_tween(it->clip); }
static bool is_lone(const layer *it) { return it->clip->type == INB_TYPE_NUMBER; }

static inb_channel_run run_of(const layer *it, inb_channel_run *path) {
    *path = (inb_channel_run){it->clip, travels(it) ? INB_CHANNEL_POSITION : INB_CHANNEL_VALUE,
                              .initial = it->initial, .origin = it->moved ? &it->origin : NULL,
                              .path = path};
    return *path;
}

static void sample(const model *m, const layer *it, float value[4]) {
    inb_channel_run path;
    inb_channel_run run = run_of(it, &path);
    inb_playhead place = inb_playhead_at(it->clip, m->now - it->begun);
    inb_shape shape = inb_shape_of(it->clip, run.channel);
    inb_segment segment;
    inb_locate(&run, &place, &segment);
    inb_evaluate(&run, &shape, &segment, value);
}

static double component_of(const model *m, const layer *it, int c, double shift) {
    float value[4];
    double velocity[4] = {0};
    inb_channel_run path;
    inb_channel_run run = run_of(it, &path);
    sample(m, it, value);
    if (shift != 0) inb_velocity(&run, m->now - it->begun, velocity);
    c = is_lone(it) ? 0 : c;
    return value[c] + velocity[c] * shift;
}

static double blend(double beneath, double value, const layer *it) {
    if (adds(it)) return beneath + value * it->weight;
    return it->weight == 1 ? value : beneath + (value - beneath) * it->weight;
}

/* The next layer above `order` that gives component `c`. */
static layer *next_giving(model *m, int order, int c, bool adding) {
    layer *next = NULL;
    for (layer *it = m->layers; it < m->layers + LAYERS; it++) {
        bool counts = it->running && it->gives && adds(it) == adding && it->driven >> c & 1;
        if (counts && it->order > order && (!next || it->order < next->order)) next = it;
    }
    return next;
}

static double lay(model *m, double value, int c, bool adding, double shift) {
    for (const layer *it = next_giving(m, 0, c, adding); it;
         it = next_giving(m, it->order, c, adding)) {
        value = blend(value, component_of(m, it, c, shift), it);
    }
    return value;
}

static double beneath(model *m, int c, double shift) {
    return lay(m, m->base[c], c, false, shift) + (m->carried >> c & 1 ? m->carry[c] : 0);
}

static float shown(model *m, int c) { return (float)lay(m, beneath(m, c, 0), c, true, 0); }

static void read_start(model *m, const layer *it, float start[4], float velocity[4]) {
    memset(start, 0, sizeof(float[4]));
    memset(velocity, 0, sizeof(float[4]));
    for (int c = 0; c < 3 && !adds(it); c++) {
        if (is_lone(it) && !(it->components >> c & 1)) continue;
        int at = is_lone(it) ? 0 : c;
        start[at] = m->moved >> c & 1 ? m->base[c] : (float)beneath(m, c, 0);
        if (m->moved >> c & 1 || !(it->components >> c & 1)) continue;
        velocity[at] = (float)((beneath(m, c, TANGENT) - beneath(m, c, -TANGENT)) * 0.5 / TANGENT);
    }
}

static void set_start(layer *it, const float *start, const float *velocity) {
    memmove(it->initial, start, sizeof it->initial);
    if (it->clip->flags & INB_CLIP_BOUND) inb_clip_rebind(it->clip, it->initial, velocity);
}

static void add_on(model *m, int c, double amount) {
    bool held = next_giving(m, 0, c, false);
    if (held && !(m->carried >> c & 1)) m->carry[c] = 0;
    float *number = held ? &m->carry[c] : &m->base[c];
    *number = (float)(*number + amount);
    if (held) m->carried |= 1U << c;
}

/* It gives these components up, and leaves its value behind where nothing lies beneath. */
static void leave(model *m, layer *it, uint32_t components) {
    for (int c = 0; c < 3 && it->gives; c++) {
        if (!((components & it->driven) >> c & 1)) continue;
        double value = component_of(m, it, c, 0);
        if (adds(it)) add_on(m, c, value * it->weight);
        if (adds(it) || next_giving(m, 0, c, false) != it || m->moved >> c & 1) continue;
        m->base[c] = (float)blend(m->base[c], value, it);
    }
    it->folded = it->gives;
    if (!(it->driven & ~components)) {
        if (it->gives) sample(m, it, it->left);
        it->running = false;
    } else {
        it->driven &= ~components;
    }
    for (int c = 0; c < 3 && !it->running; c++) {
        if (!(m->carried >> c & 1) || next_giving(m, 0, c, false)) continue;
        m->base[c] = (float)((double)m->base[c] + m->carry[c]);
        m->carried &= ~(1U << c);
    }
}

static void arrive(model *m, layer *it) {
    if (it->reads) {
        float start[4];
        float velocity[4];
        read_start(m, it, start, velocity);
        set_start(it, start, velocity);
    }
    for (int order = 0; it->composite == INB_COMPOSITE_REPLACE && order < it->order; order++) {
        for (layer *other = m->layers; other < m->layers + LAYERS; other++) {
            if (other->order != order || !other->running || adds(other)) continue;
            if (other->driven & it->driven) leave(m, other, it->driven);
        }
    }
    it->gives = it->touched = true;
    if (adds(it)) return;
    m->carried &= ~it->driven;
    m->moved &= ~it->driven;
}

static bool holds_what_it_left(const layer *it, const float *present) {
    bool same = it->touched && !travels(it);
    for (uint32_t i = 0; i < it->clip->width; i++) {
        double left = it->left[i];
        same = same && inb_within(present[i] - left, 1e-4 + 1e-6 * (left < 0 ? -left : left));
    }
    return same;
}

static void begin(model *m, layer *it) {
    float start[4];
    float velocity[4];
    bool replaces = it->composite == INB_COMPOSITE_REPLACE;
    if (it->running && !replaces) return;
    read_start(m, it, start, velocity);
    if (it->running) leave(m, it, 7);
    bool keeps = !adds(it) && !replaces && holds_what_it_left(it, start);
    set_start(it, keeps ? it->initial : start, velocity);
    it->running = true;
    it->gives = it->touched = it->moved = false;
    it->driven = it->components;
    it->begun = m->now;
    it->order = ++m->commands;
    it->reads = replaces && it->clip->details->delay > 0;
    if (it->clip->details->delay == 0) arrive(m, it);
}

static void advance_model(model *m, int64_t until) {
    for (;;) {
        layer *next = NULL;
        int64_t soonest = until;
        for (layer *it = m->layers; it < m->layers + LAYERS; it++) {
            if (!it->running || (it->gives && inb_clip_end(it->clip) == INB_NEVER)) continue;
            int64_t at =
                it->begun + (it->gives ? inb_clip_end(it->clip) : it->clip->details->delay);
            /* At one instant, ends come before arrivals, and earlier commands before later. */
            bool first = !next || (it->gives != next->gives ? it->gives : it->order < next->order);
            if (at < soonest || (at == soonest && first)) next = it, soonest = at;
        }
        if (soonest != m->now) m->moved = 0;
        m->now = soonest;
        if (!next) return;
        if (!next->gives) arrive(m, next);
        if (m->now - next->begun >= inb_clip_end(next->clip)) leave(m, next, 7);
    }
}

static inb_clip *random_layer_clip(uint64_t *seed) {
    inb_clip *clip;
    if (one_in(seed, 6)) {
        inb_tween_def tween = inb_tween_defaults();
        tween.mode = INB_TWEEN_MOVE_CONTINUOUS;
        for (int i = 0; i < 3; i++) tween.direction[i] = random_between(seed, -1, 1);
        tween.speed = 2;
        tween.duration = random_time(seed, 2000);
        assert_ok(inb_clip_from_tween(&tween, NULL, &clip, NULL));
        return clip;
    }
    float values[9];
    inb_easing easing = random_easing(seed);
    inb_keyframes_def def = inb_keyframes_defaults();
    random_floats(seed, values, 9, -10, 10);
    def.type = one_in(seed, 3) ? INB_TYPE_NUMBER : INB_TYPE_VEC3;
    def.to = values;
    def.to_count = 1;
    if (one_in(seed, 2)) def.delay = random_time(seed, 500);
    if (one_in(seed, 3)) {
        def.spring.bounce = random_between(seed, -0.5, 0.6);
    } else {
        def.to_count = 1 + random_below(seed, 3);
        def.duration = random_time(seed, 1000);
        def.easings = &easing;
        def.easing_count = 1;
    }
    assert_ok(inb_clip_from_keyframes(&def, NULL, &clip, NULL));
    return clip;
}

static void add(model *m, layer *it) {
    if (it->clip && it->running) leave(m, it, 7);
    inb_clip_release(it->clip);
    inb_motion_def def = inb_motion_defaults(random_layer_clip(&m->seed));
    def.composite = (inb_composite)(1 + random_below(&m->seed, 3));
    def.weight = one_in(&m->seed, 4) ? (float)random_between(&m->seed, 0.1, 1) : 1;
    def.components = def.clip->type == INB_TYPE_NUMBER ? 1U << random_below(&m->seed, 3)
                     : inb_clip_is_tween(def.clip)     ? 7
                                                       : 1 + random_below(&m->seed, 7);
    layer made = {.composite = def.composite, .weight = (float)def.weight};
    made.driven = made.components = def.components;
    for (int w = 0; w < 2; w++) {
        inb_motion_remove(m->worlds[w], it->motions[w]);
        def.targets[INB_CHANNEL_VALUE] = def.targets[INB_CHANNEL_POSITION] = m->targets[w];
        assert_ok(inb_motion_add(m->worlds[w], &def, &made.motions[w]));
    }
    assert_ok(inb_clip_bind(def.clip, NULL, &made.clip));
    inb_clip_release(def.clip);
    *it = made;
    begin(m, it);
}

/* The host writes one component. The layer that shows there goes on from it, if it travels. */
static void rebase(model *m) {
    int c = (int)random_below(&m->seed, 3);
    float held[4] = {shown(m, 0), shown(m, 1), shown(m, 2)};
    held[c] = (float)random_between(&m->seed, -10, 10);
    for (int w = 0; w < 2; w++)
        assert_ok(inb_target_set(m->worlds[w], m->targets[w], INB_TYPE_VEC3, held));
    layer *top = NULL;
    for (layer *it = next_giving(m, 0, c, false); it; it = next_giving(m, it->order, c, false))
        top = it;
    if (top && travels(top)) {
        float value[4];
        inb_channel_run path;
        inb_channel_run run = run_of(top, &path);
        inb_playhead place = inb_playhead_at(top->clip, m->now - top->begun);
        sample(m, top, value);
        value[c] = held[c];
        inb_tween_origin origin;
        if (inb_tweens_find_origin(&run, &place, value, &origin))
            top->origin = origin, top->moved = true;
    }
    m->base[c] = held[c];
    m->moved = 0;
    for (const layer *it = m->layers; it < m->layers + LAYERS; it++) {
        if (it->running && it->gives) m->moved = 1U << c;
    }
}

static void command(model *m) {
    layer *it = &m->layers[random_below(&m->seed, LAYERS)];
    uint32_t what = it->clip ? random_below(&m->seed, 6) : 0;
    if (what < 3) add(m, it);
    if (what == 3) begin(m, it);
    if (what == 4 && it->running) leave(m, it, 7);
    if (what == 5) rebase(m);
    for (int w = 0; w < 2; w++) {
        if (what == 3) assert_ok(inb_motion_begin(m->worlds[w], it->motions[w], NULL));
        if (what == 4) assert_ok(inb_motion_stop(m->worlds[w], it->motions[w]));
    }
}

static void check(model *m) {
    for (int w = 0; w < 2; w++) {
        float value[4];
        assert_ok(inb_target_get(m->worlds[w], m->targets[w], INB_TYPE_VEC3, value));
        for (int c = 0; c < 3; c++) assert_near(value[c], shown(m, c), 0);
        for (const layer *it = m->layers; it < m->layers + LAYERS; it++) {
            inb_state state = inb_motion_describe(m->worlds[w], it->motions[w]).state;
            assert_int_equal(state == INB_STATE_RUNNING, it->running);
        }
    }
}

TEST(a_world_gives_the_bits_of_the_plain_model_at_30_and_at_144_hz) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        model m = {.seed = seed};
        inb_target_def def = inb_target_defaults(INB_TYPE_VEC3);
        for (int w = 0; w < 2; w++) {
            assert_ok(inb_world_create(NULL, &m.worlds[w]));
            assert_ok(inb_target_add(m.worlds[w], &def, &m.targets[w]));
        }
        for (int round = 0; round < ROUNDS; round++) {
            command(&m);
            check(&m);
            double until = inb_milliseconds(m.now) + random_time(&m.seed, 300);
            for (int w = 0; w < 2; w++) {
                double frame = 1000.0 / (w ? 144 : 30);
                while (inb_world_time(m.worlds[w]) + frame < until) {
                    assert_ok(inb_world_step(m.worlds[w], frame));
                }
                assert_ok(inb_world_advance(m.worlds[w], until));
            }
            advance_model(&m, inb_nanoseconds(until));
            check(&m);
        }
        for (int i = 0; i < LAYERS; i++) inb_clip_release(m.layers[i].clip);
        for (int w = 0; w < 2; w++) inb_world_destroy(m.worlds[w]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_gives_the_bits_of_the_plain_model_at_30_and_at_144_hz),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
