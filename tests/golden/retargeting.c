#include "random_humanoid.h"
#include "scene.h"

static uint64_t hash_pair(uint64_t hash, uint64_t *seed, inb_kernels kernels) {
    inb_skeleton *source = random_humanoid(seed, kernels, NULL);
    inb_skeleton *target = random_humanoid(seed, kernels, NULL);
    inb_tracks *clip = random_humanoid_clip(seed, source);
    const inb_humanoid_def from = {.size = sizeof from, .skeleton = source};
    const inb_humanoid_def to = {.size = sizeof to, .skeleton = target};
    const inb_retargeter_def def = {.size = sizeof def, .source = &from, .target = &to};
    inb_retargeter *retargeter = NULL;
    inb_tracks_def *keys = NULL;
    if (inb_retargeter_create(&def, &retargeter, NULL) ||
        inb_retarget(retargeter, clip, &keys, NULL))
        hash = 0;
    for (uint32_t i = 0; keys && i < keys->track_count; i++) {
        const inb_track_def *track = &keys->tracks[i];
        const size_t width = track->property == INB_TRACK_ROTATION ? 4 : 3;
        hash = mix_floats(mix(hash, track->target), track->times, track->key_count);
        hash = mix_floats(hash, track->keys, width * track->key_count);
    }
    inb_retarget_free(retargeter, keys);
    inb_retargeter_destroy(retargeter);
    inb_tracks_destroy(clip);
    inb_skeleton_destroy(source);
    inb_skeleton_destroy(target);
    return hash;
}

uint64_t golden_retargeting(inb_kernels kernels) {
    uint64_t seed = 21;
    uint64_t hash = 0xcbf29ce484222325U;
    for (int i = 0; i < 6 && hash; i++) hash = hash_pair(hash, &seed, kernels);
    return hash;
}
