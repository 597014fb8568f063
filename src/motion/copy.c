/*
 * Copying a whole world. Most clips never change, and the two worlds share them. A bound clip
 * changes with its start value, so each bound clip belongs to one motion of one world.
 */
#include <inbetween/copy.h>

#include "motion/motion.h"

/* The bytes of the slot's clip, if the slot is the first of a motion with a bound clip; or 0. */
static size_t bound_size(const inb_world *world, uint32_t slot) {
    if (slot >= world->slots.count || !world->slots.records[slot].first) return 0;
    const inb_clip *clip = world->slots.records[slot].clip;
    return clip && clip->flags & INB_CLIP_BOUND ? inb_clip_size(clip) : 0;
}

/* A clip of `size` bytes for the slot to own in `to`, with a reference for the caller. */
static inb_clip *find_room(inb_copier *copier, const inb_world *to, uint32_t slot, size_t size) {
    if (bound_size(to, slot) == size)
        return copier->real ? inb_clip_retain(to->slots.records[slot].clip) : NULL;
    inb_clip *clip = inb_copier_take(copier, size);
    if (!clip) return NULL;
    atomic_init(&clip->references, 1);
    clip->allocator = copier->allocator;
    return clip;
}

/* Returns the copies as a list in order of slot, linked through `details` until take_clips. */
static inb_clip *copy_bound_clips(inb_copier *copier, const inb_world *to, const inb_world *from) {
    inb_clip *list = NULL;
    for (uint32_t slot = from->slots.count; slot-- > 0;) {
        const size_t size = bound_size(from, slot);
        inb_clip *clip = size ? find_room(copier, to, slot, size) : NULL;
        if (!clip) continue;
        inb_clip_copy(clip, from->slots.records[slot].clip);
        clip->details = (const inb_details *)list;
        list = clip;
    }
    return list;
}

/* Gives each copied record a reference to its clip. */
static void take_clips(inb_world *to, const inb_world *from, inb_clip *list) {
    inb_record *records = to->slots.records;
    for (uint32_t first = 0; first < to->slots.count; first++) {
        if (!records[first].first) continue;
        inb_clip *bound = bound_size(from, first) ? list : NULL;
        if (bound) {
            list = (inb_clip *)bound->details;
            bound->details = records[first].clip->details;
        }
        INB_EACH_SLOT (slot, from, first) {
            records[slot].clip = inb_clip_retain(bound ? bound : records[slot].clip);
        }
        inb_clip_release(bound);
    }
}

static void copy_events(inb_copier *copier, inb_event_list *to, const inb_event_list *from) {
    const size_t has = to->capacity;
    const size_t capacity = inb_larger(from->reserved, from->count) <= has ? has : from->capacity;
    INB_COPY_LIST(copier, to, from, items, has, capacity, from->count);
    INB_COPY_LIST(copier, to, from, times, has, capacity, from->count);
    INB_COPY_LIST(copier, to, from, counts, has, capacity, from->count);
    if (copier->real) to->capacity = (uint32_t)capacity;
}

static void copy_drivers(inb_copier *copier, inb_driver_table *to, const inb_driver_table *from) {
    const size_t capacity = inb_larger(to->capacity, from->count);
    INB_COPY_LIST(copier, to, from, items, to->capacity, capacity, from->count);
    if (copier->real) to->capacity = (uint32_t)capacity;
}

/* Copies every count and flag, and leaves `to` with its own memory. */
static void copy_numbers(inb_world *to, const inb_world *from) {
    const inb_world own = *to;
    *to = *from;
    inb_columns_adopt(to, &own);
    to->allocator = own.allocator;
    to->observers = own.observers;
    to->events = own.events;
    to->events.count = from->events.count;
    to->events.reserved = from->events.reserved;
    to->values.kernels = own.values.kernels;
    to->values.pools = own.values.pools;
    to->targets.stacks = own.targets.stacks;
    to->targets.pending = own.targets.pending;
    to->targets.mixing = own.targets.mixing;
    to->targets.watches = own.targets.watches;
    to->targets.capacity = own.targets.capacity;
    to->drivers.items = own.drivers.items;
    to->drivers.capacity = own.drivers.capacity;
}

void inb_world_transcribe(inb_copier *copier, void *target, const void *source) {
    inb_world *to = target;
    const inb_world *from = source;
    inb_columns_fit(copier, to, from);
    inb_clip *bound = copy_bound_clips(copier, to, from);
    inb_values_copy(copier, to, from);
    copy_events(copier, &to->events, &from->events);
    copy_drivers(copier, &to->drivers, &from->drivers);
    if (!copier->real) return;

    for (uint32_t slot = 0; slot < to->slots.count; slot++) {
        inb_clip_release(to->slots.records[slot].clip);
    }
    inb_columns_copy(to, from, (void *)&to->values.origins);
    copy_numbers(to, from);
    if (to->targets.change_flags)
        memset((void *)to->targets.change_flags, 0, to->slots.count * sizeof(bool *));
    take_clips(to, from, bound);
    for (uint32_t slot = 0; to->clocks.details && !from->clocks.details && slot < to->slots.count;
         slot++) {
        inb_clock_clear(to, slot);
    }
}

inb_status inb_world_copy(inb_world *to, const inb_world *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    return inb_copier_run(to->allocator, inb_world_transcribe, to, from);
}
