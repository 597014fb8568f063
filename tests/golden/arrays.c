/* The part of the golden scene that is aimed in bulk: an array, and every part of some instances.
 */
#include "scene.h"

#include "random_clip.h"

#define COUNT 150
#define ROUNDS 60

static const char *const curves[] = {
    "attribute: value; to: 1; dur: 400; easing: ease-in-out-sine",
    "attribute: value; to: 1.2, 1; dur: 90; repeat: 4; yoyo: true; easing: ease-out-back",
    "attribute: value; to: 1; spring: bouncy",
    "attribute: value; to: 1; stiffness: 200; damping: 50",
};

static bool aim_at_random(inb_array *array, inb_instances *crowd, uint64_t *seed) {
    float ends[COUNT * 4];
    double delays[COUNT];
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++)
        ends[i] = (float)random_between(seed, -200, 200);
    for (size_t i = 0; i < COUNT; i++) delays[i] = random_between(seed, 0, 150);
    const char *text = curves[random_below(seed, sizeof curves / sizeof *curves)];
    inb_aim_def def = inb_aim_defaults(NULL);
    if (inb_clip_from_text(text, strlen(text), NULL, &def.curve, NULL)) return false;
    def.first = random_below(seed, COUNT / 2);
    def.to = ends;
    def.delays = one_in(seed, 2) ? delays : NULL;
    const uint32_t part = random_below(seed, 5);
    def.quaternions = part == INB_PART_ROTATION && one_in(seed, 2);
    const inb_status status = part > INB_PART_COLOR
                                  ? inb_array_aim(array, &def, NULL)
                                  : inb_instances_aim(crowd, (inb_part)part, &def, NULL);
    inb_clip_release(def.curve);
    return status == INB_OK;
}

uint64_t golden_arrays(inb_world *world) {
    static float written[COUNT][19];
    memset(written, 0, sizeof written);
    uint64_t seed = 50000;
    inb_array *array = NULL;
    inb_instances *crowd = NULL;
    uint64_t hash =
        !inb_array_create(world, COUNT, 2, &array) && !inb_instances_create(world, COUNT, &crowd);
    for (int round = 0; round < ROUNDS && hash; round++) {
        if (!aim_at_random(array, crowd, &seed)) hash = 0;
        inb_world_step(world, random_between(&seed, 0, 60));
        inb_instances_write_matrices(crowd, written, sizeof *written);
        inb_instances_write_colors(crowd, *written + 16, sizeof *written);
        if (hash) hash = mix_floats(hash, inb_array_values(array, NULL), (size_t)2 * COUNT);
        for (size_t i = 0; hash && i < COUNT; i++) hash = mix_floats(hash, written[i], 19);
    }
    inb_instances_destroy(crowd);
    inb_array_destroy(array);
    return hash;
}
