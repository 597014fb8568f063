#include "scene.h"

#include "random_clip.h"

#define MOTIONS 1500
#define FRAMES 120

static const char *const texts[] = {
    "attribute: color; from: hsl(200, 70%, 40%); to: tomato, #0f8; colorSpace: oklab; dur: 1.7s",
    "to: 12.3 45.6 78.9, -0.1 1e2 3; interpolation: squad; easing: cubic-bezier(.2, .9, .3, 1.2)",
    "mode: rotate; start: 10 20 30; end: -170 80 5; duration: 1234.5; easing: EF_EASEBOUNCE",
};

static bool add_motion(inb_world *world, uint64_t *seed, size_t number, inb_motion *motion) {
    inb_clip *clip;
    inb_status status =
        number < sizeof texts / sizeof *texts
            ? inb_clip_from_text(texts[number], strlen(texts[number]), NULL, &clip, NULL)
            : random_clip(seed, NULL, &clip);
    if (status) return false;
    inb_pose initial = random_pose(seed);
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = &initial;
    def.convert = one_in(seed, 2);
    def.euler_order = (inb_euler_order)random_below(seed, 6);
    def.step_events = true;
    if (one_in(seed, 4)) def.speed = random_speed(seed);
    status = inb_motion_add(world, &def, motion);
    inb_clip_release(clip);
    return status == INB_OK;
}

/* Changes and events come in no set order, so their hashes are summed. */
static uint64_t hash_step(const inb_world *world) {
    uint64_t sum = 0;
    uint32_t count;
    const uint32_t *slots = inb_world_changes(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t hash = mix_floats(slots[i], inb_world_values(world) + 4 * (size_t)slots[i], 4);
        sum += mix_floats(hash, inb_world_converted(world) + 4 * (size_t)slots[i], 4);
    }
    const inb_event *events = inb_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        sum += mix(mix(mix(1, events[i].motion.index), events[i].kind), events[i].index);
    }
    return sum;
}

static void disturb(inb_world *world, uint64_t *seed, inb_motion motion) {
    inb_pose pose = random_pose(seed);
    switch (random_below(seed, 4)) {
    case 0: inb_motion_seek(world, motion, random_time(seed, 2000)); break;
    case 1: inb_motion_begin(world, motion, &pose); break;
    case 2: inb_motion_rebase(world, motion, INB_CHANNEL_ROTATION, pose.rotation); break;
    default: inb_motion_rebase(world, motion, INB_CHANNEL_POSITION, pose.position);
    }
}

uint64_t golden_hash(inb_kernels kernels) {
    inb_world_def def = inb_world_defaults();
    def.kernels = kernels;
    inb_world *world;
    if (inb_world_create(&def, &world)) return 0;

    uint64_t seed = 285;
    uint64_t hash = 0xcbf29ce484222325U;
    inb_motion motions[MOTIONS];
    for (size_t i = 0; i < MOTIONS && hash; i++) {
        if (!add_motion(world, &seed, i, &motions[i])) hash = 0;
    }
    for (int frame = 0; frame < FRAMES && hash; frame++) {
        for (int i = 0; i < 20; i++) {
            inb_motion motion = motions[random_below(&seed, MOTIONS)];
            disturb(world, &seed, motion);
        }
        /* One frame lasts 30 days. */
        inb_world_step(world, frame == FRAMES - 20 ? 2592e6 : random_time(&seed, 60));
        uint64_t sum = hash_step(world);
        hash = mix(mix(hash, (uint32_t)sum), (uint32_t)(sum >> 32));
    }
    const uint64_t models = golden_models(world, kernels);
    const uint64_t layers = golden_layers(kernels);
    const uint64_t arrays = golden_arrays(world);
    hash = hash && models && layers && arrays ? hash ^ models ^ layers ^ arrays : 0;
    const uint64_t ik = golden_ik();
    hash = hash && ik ? hash ^ ik : 0;
    const uint64_t retargeting = golden_retargeting(kernels);
    hash = hash && retargeting ? hash ^ retargeting : 0;
    const uint64_t crowds = golden_crowds(kernels);
    hash = hash && crowds ? hash ^ crowds : 0;
    inb_world_destroy(world);
    return hash;
}
