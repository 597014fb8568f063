/*
 * Retargeting turns a clip of one skeleton, the source, into a clip of another, the target:
 *
 *     inb_retargeter_create(&def, &retargeter, &error);
 *     inb_retarget(retargeter, walk, &keys, &error);
 *     inb_tracks_create(target_skeleton, keys, &new_walk, &error);
 *     inb_retarget_free(retargeter, keys);
 *
 * Between humanoids, the target's limbs point and twist as the source's do, its hips' travel is
 * scaled by leg length, and its feet are on the ground when the source's are. Between other
 * skeletons, only the given pairs of nodes move.
 */
#ifndef INBETWEEN_RETARGET_H
#define INBETWEEN_RETARGET_H

#include "humanoid.h"
#include "tracks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Immutable, so threads can share it. */
typedef struct inb_retargeter inb_retargeter;

typedef struct inb_node_pair {
    int32_t source, target;
} inb_node_pair;

typedef struct inb_retargeter_def {
    uint32_t size;
    uint32_t pair_count;
    const inb_humanoid_def *source, *target;
    /* If one node of a pair has a role, the other takes that role. Other pairs move together. */
    const inb_node_pair *pairs;
    /*
     * NULL, or any clip of the source. The source is measured in this clip's first pose if its rest
     * pose is not that of a body, as in a BVH whose bones all lie along one axis.
     */
    const inb_tracks *sample;
} inb_retargeter_def;

INB_DEFAULTS inb_retargeter_def inb_retargeter_defaults(void) {
    inb_retargeter_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/*
 * Both skeletons must outlive the retargeter. If a required bone is missing, or a skeleton's rest
 * pose cannot be worked out, the error's `property` is "source" or "target".
 */
INB_API inb_status inb_retargeter_create(const inb_retargeter_def *def, inb_retargeter **retargeter,
                                         inb_error *error);

/* `retargeter` may be NULL. */
INB_API void inb_retargeter_destroy(inb_retargeter *retargeter);

/*
 * Gives linear tracks for the target's nodes, in the time unit of `clip`, which is a track set of
 * the source. A constant track may have one key. The others have a key at each of the clip's
 * key times, and at least 24 in a second. A result of more than INB_MAX_KEYS keys in a track, or
 * INB_MAX_TRACK_FLOATS in all, is refused.
 */
INB_API inb_status inb_retarget(const inb_retargeter *retargeter, const inb_tracks *clip,
                                inb_tracks_def **result, inb_error *error);

/* Frees a result of inb_retarget, with its tracks and keys. `result` may be NULL. */
INB_API void inb_retarget_free(const inb_retargeter *retargeter, inb_tracks_def *result);

#ifdef __cplusplus
}
#endif
#endif
