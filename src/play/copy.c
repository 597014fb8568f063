/*
 * Copying a whole world. Most clips never change, and are shared. A bound clip changes with its
 * start, and a timeline's with its length, so each of those belongs to one motion of one world.
 */
#include <inbetween/copy.h>

#include "play/play.h"
#include "world/copy.h"

/* Where a keyframes clip keeps its details, unless they are the defaults. */
static inb_details *own_details(const inb_clip *clip) {
    return (inb_details *)inb_binding_of(clip);
}

/* The bytes of the slot's clip if it is the first of a motion that owns that; otherwise 0. */
static size_t owned_size(const inb_world *world, uint32_t slot) {
    if (slot >= world->slot_count || !world->records[slot].first) return 0;
    const inb_clip *clip = world->records[slot].clip;
    if (clip->flags & INB_CLIP_BOUND) return inb_clip_size(clip);
    if (!inb_holds_children(world, slot)) return 0;
    const inb_details *details = own_details(clip);
    return (size_t)((const char *)(details + (clip->details == details)) - (const char *)clip);
}

/* The clip to hold a copy of the one that `from` owns there, with a reference for the caller. */
static inb_clip *find_room(inb_copier *copier, const inb_world *to, const inb_world *from,
                           uint32_t slot) {
    const size_t size = owned_size(from, slot);
    const inb_clip *model = from->records[slot].clip;
    if (owned_size(to, slot) == size &&
        !((to->records[slot].clip->flags ^ model->flags) & INB_CLIP_BOUND)) {
        return copier->real ? inb_clip_retain(to->records[slot].clip) : NULL;
    }
    inb_clip *clip = inb_copier_take(copier, size);
    if (!clip) return NULL;
    atomic_init(&clip->references, 1);
    clip->allocator = copier->allocator;
    return clip;
}

static void copy_clip(inb_clip *to, const inb_clip *from, size_t size) {
    if (from->flags & INB_CLIP_BOUND) {
        inb_clip_copy(to, from);
        return;
    }
    to->count = from->count;
    const size_t start = offsetof(inb_clip, details);
    memcpy((char *)to + start, (const char *)from + start, size - start);
}

/* They wait for their records in a chain, through the `details` that take_clips then sets. */
static inb_clip *copy_owned_clips(inb_copier *copier, const inb_world *to, const inb_world *from) {
    inb_clip *chain = NULL;
    for (uint32_t slot = from->slot_count; slot-- > 0;) {
        const size_t size = owned_size(from, slot);
        inb_clip *clip = size ? find_room(copier, to, from, slot) : NULL;
        if (!clip) continue;
        copy_clip(clip, from->records[slot].clip, size);
        clip->details = (const inb_details *)chain;
        chain = clip;
    }
    return chain;
}

static void take_clips(inb_world *to, const inb_world *from, inb_clip *chain) {
    for (uint32_t first = 0; first < to->slot_count; first++) {
        if (!to->records[first].first) continue;
        const inb_clip *model = from->records[first].clip;
        inb_clip *owned = owned_size(from, first) ? chain : NULL;
        if (owned) {
            chain = (inb_clip *)owned->details;
            bool inside = !(model->flags & INB_CLIP_BOUND) && model->details == own_details(model);
            owned->details = inside ? own_details(owned) : model->details;
        }
        INB_EACH_SLOT (slot, from, first) {
            to->records[slot].clip = inb_clip_retain(owned ? owned : to->records[slot].clip);
        }
        inb_clip_release(owned);
    }
}

void inb_world_transcribe(inb_copier *copier, void *target, const void *source) {
    inb_world *to = target;
    const inb_world *from = source;
    inb_columns_fit(copier, to, from);
    inb_clip *owned = copy_owned_clips(copier, to, from);
    for (uint32_t slot = 0; copier->real && slot < to->slot_count; slot++) {
        inb_clip_release(to->records[slot].clip);
    }
    inb_contents_copy(copier, to, from);
    if (copier->real) take_clips(to, from, owned);
    inb_targets_copy(copier, to, from);
}

inb_status inb_world_copy(inb_world *to, const inb_world *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    return inb_copier_run(to->allocator, inb_world_transcribe, to, from);
}
