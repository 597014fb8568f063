/* The golden scene's crowd: calls of every kind, seen through a camera that culls some members. */
#include "random_model.h"
#include "scene.h"

#define CLIPS 3
#define MEMBERS 61
#define FRAMES 40

static random_skeleton model;
static random_tracks source;

static bool play_something(inb_crowd *crowd, inb_tracks *const *tracks, uint64_t *seed) {
    double lists[3][MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        lists[0][i] = random_between(seed, 0, 900);
        lists[1][i] = random_between(seed, -2, 3);
        lists[2][i] = random_between(seed, 0, 200);
    }
    const uint32_t first = random_below(seed, MEMBERS);
    const inb_tracks *clip = tracks[random_below(seed, CLIPS)];
    inb_crowd_play_def def =
        inb_crowd_play_defaults(clip, first, 1 + random_below(seed, MEMBERS - first));
    inb_clock_def clock = inb_clock_defaults(0);
    clock.repeat = (int32_t)random_below(seed, 3) - 1;
    clock.yoyo = random_below(seed, 3) == 0;
    clock.delay = random_below(seed, 3) ? 0 : 100;
    clock.fill = (inb_fill)random_below(seed, 4);
    def.clock = &clock;
    def.times = random_below(seed, 2) ? lists[0] : NULL;
    def.speeds = random_below(seed, 2) ? lists[1] : NULL;
    def.fades = random_below(seed, 2) ? lists[2] : NULL;
    def.then = clock.repeat == 0 ? tracks[0] : NULL;
    return inb_crowd_play(crowd, &def, NULL) == INB_OK;
}

static bool place_members(inb_crowd *crowd, uint64_t *seed) {
    static float bases[MEMBERS][16];
    for (int i = 0; i < MEMBERS; i++) {
        random_floats(seed, bases[i], 12, 0);
        bases[i][12] = (float)random_between(seed, -60, 60);
        bases[i][14] = (float)random_between(seed, -100, 10);
    }
    return inb_crowd_set_bases(crowd, 0, MEMBERS, bases, sizeof bases[0]) == INB_OK;
}

static uint64_t hash_frames(inb_world *world, inb_crowd *crowd, inb_tracks *const *tracks,
                            uint64_t *seed) {
    static const double frustum[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0};
    static float palettes[MEMBERS * 16 * MODEL_NODES];
    inb_view_def view = inb_view_defaults(frustum, &(inb_eye){.pixels = 100});
    view.level_count = 2;
    view.distances = &(float){50};
    uint64_t hash = place_members(crowd, seed);
    for (int frame = 0; frame < FRAMES && hash; frame++) {
        if (frame % 2 == 0 && !play_something(crowd, tracks, seed)) return 0;
        inb_world_step(world, random_between(seed, 0, 200));
        inb_crowd_entry entries[MEMBERS];
        inb_selection selection;
        if (inb_crowd_select(crowd, &view, entries, &selection) ||
            inb_crowd_write_palettes(crowd, entries, &selection, palettes)) {
            return 0;
        }
        const uint32_t total = selection.starts[INB_BATCH_COUNT];
        const size_t exact = total - selection.starts[INB_BATCH_EXACT];
        for (int batch = 0; batch < INB_BATCH_COUNT; batch++)
            hash = mix(hash, selection.starts[batch]);
        for (uint32_t i = 0; i < total; i++)
            hash = mix(mix(hash, entries[i].member), entries[i].palette);
        const inb_box box = inb_crowd_bounds(crowd);
        hash = mix_floats(mix_floats(hash, box.low, 3), palettes, exact * 16 * MODEL_NODES);
        for (inb_crowd_end end; inb_crowd_next_end(crowd, &end);) {
            hash = mix(mix(hash, end.member), (uint32_t)(end.time * 1000));
        }
    }
    const inb_shared_palettes shared = inb_crowd_shared_palettes(crowd);
    return hash ? mix_floats(hash, shared.matrices, (size_t)shared.count * 16 * MODEL_NODES) : 0;
}

uint64_t golden_crowds(inb_kernels kernels) {
    static inb_box boxes[MODEL_NODES];
    uint64_t seed = 22;
    make_random_skeleton(&seed, &model);
    for (int i = 0; i < MODEL_NODES; i++) boxes[i] = (inb_box){{-1, -1, -1}, {1, 1, 1}};
    inb_world_def def = inb_world_defaults();
    def.kernels = model.def.kernels = kernels;
    inb_world *world = NULL;
    inb_skeleton *skeleton = NULL;
    inb_tracks *tracks[CLIPS] = {0};
    inb_crowd *crowd = NULL;
    const inb_crowd_def members = inb_crowd_defaults(MEMBERS, boxes);
    bool is_made = !inb_world_create(&def, &world) &&
                   !inb_skeleton_create(&model.def, &skeleton, NULL) &&
                   !inb_crowd_create(world, skeleton, &members, &crowd);
    for (int i = 0; i < CLIPS && is_made; i++) {
        make_random_tracks(&seed, &model, i < 2, &source);
        is_made = !inb_tracks_create(skeleton, &source.def, &tracks[i], NULL);
    }
    const uint64_t hash = is_made ? hash_frames(world, crowd, tracks, &seed) : 0;
    inb_crowd_destroy(crowd);
    for (int i = 0; i < CLIPS; i++) inb_tracks_destroy(tracks[i]);
    inb_skeleton_destroy(skeleton);
    inb_world_destroy(world);
    return hash;
}
