/* The golden scene's layers, groups and timelines, as a host is told of them. */
#include "random_layers.h"
#include "scene.h"

#define FRAMES 1500

/* Changes and events come in no set order, so their hashes are summed. */
static uint64_t hash_frame(inb_world *world) {
    uint64_t sum = 0;
    inb_change change;
    while (inb_world_publish(world, &change, 1)) {
        uint64_t hash = mix(change.target, change.components);
        for (uint32_t i = 0; i < 4; i++) {
            if (change.components >> i & 1) hash = mix_floats(hash, change.value + i, 1);
        }
        sum += hash;
    }
    uint32_t count;
    const inb_event *events = inb_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t microseconds = (uint32_t)(inb_world_event_times(world)[i] * 1000);
        sum += mix(mix(mix(1, events[i].motion.index), events[i].kind), microseconds);
    }
    return sum;
}

uint64_t golden_layers(inb_kernels kernels) {
    inb_world_def def = inb_world_defaults();
    def.kernels = kernels;
    layered_scene scene = {.seed = 9};
    if (inb_world_create(&def, &scene.world)) return 0;
    open_layered_scene(&scene);
    uint64_t hash = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        random_command(&scene);
        inb_world_step(scene.world, random_time(&scene.seed, 100));
        uint64_t sum = hash_frame(scene.world);
        hash = mix(mix(hash, (uint32_t)sum), (uint32_t)(sum >> 32));
    }
    inb_world_destroy(scene.world);
    return scene.failed ? 0 : hash;
}
