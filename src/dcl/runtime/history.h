/*
 * Between two writes of the scene, an entity is a function of time. A snapshot holds that function,
 * and an entity's history has one snapshot for each tick that changed the entity.
 */
#ifndef INB_DCL_RUNTIME_HISTORY_H
#define INB_DCL_RUNTIME_HISTORY_H

#include "clip/segment.h"
#include "dcl/runtime/state.h"

/* One channel of a running motion, as in inb_channel_run. */
typedef struct inb_channel_start {
    float initial[4];
    inb_tween_origin origin;
    bool has_origin;
} inb_channel_start;

typedef struct inb_snapshot {
    double since; /* when it was taken */
    uint32_t id, parent;
    inb_trs trs;
    bool exists, has_animator;

    inb_clip *clip;              /* NULL unless a motion is running */
    int64_t clip_offset;         /* the motion's time minus the clock's, in ns */
    inb_channel_start starts[3]; /* of the position, rotation and scale */

    /* As in inb_entity. The pointers are valid until the next tick. */
    const char *source;
    const void *animations;
    uint32_t source_bytes, animation_bytes, animation_count;
    double model_since;
} inb_snapshot;

/* Adds a copy of the snapshot, in place of any from the same time. False if memory ran out. */
bool inb_history_add(const inb_dcl_runtime *runtime, inb_history *history,
                     const inb_snapshot *snapshot);

/* Drops the snapshots that no query from `time` on can need. */
void inb_history_expire(inb_history *history, double time);

/* Finds the snapshot that was in effect at `time`. False if there was none. */
bool inb_history_find(const inb_history *history, double time, inb_snapshot *snapshot);

/* A history holds a reference to each clip. These are for copying and freeing its bytes. */
void inb_history_retain_clips(const inb_history *history);
void inb_history_release_clips(const inb_history *history);

#endif
