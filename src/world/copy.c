/* Copying a world's columns, lanes and events. */
#include "world/copy.h"

static uint32_t whole_scans(uint32_t count) { return (count + INB_SCAN - 1) / INB_SCAN * INB_SCAN; }

static size_t column_bytes(const inb_world *world, int column, uint32_t slots) {
    return (size_t)(slots / 8) * world->item_bits[column];
}

/* A column that only `to` has stays open, as one may be in any world. */
void inb_columns_fit(inb_copier *copier, inb_world *to, const inb_world *from) {
    bool fits = from->slot_count <= to->slot_capacity;
    uint32_t capacity = fits ? to->slot_capacity : from->slot_capacity;
    for (int i = 0; i < INB_COLUMN_COUNT; i++) {
        size_t needs = column_bytes(to->item_bits[i] ? to : from, i, capacity);
        /* An open column is told by its pointer, even in a world with no slots. */
        if (from->columns[i] && !to->columns[i]) needs = inb_larger(needs, 1);
        inb_copier_fit(copier, &to->columns[i], column_bytes(to, i, to->slot_capacity), needs);
        if (copier->real && !to->item_bits[i]) to->item_bits[i] = from->item_bits[i];
    }
    if (copier->real) to->slot_capacity = capacity;
}

static void copy_columns(inb_copier *copier, inb_world *to, const inb_world *from) {
    const uint32_t slots = (uint32_t)inb_larger(to->slot_count, from->slot_count);
    for (uint32_t slot = 0; (to->seeds || from->seeds) && slot < slots; slot++) {
        inb_seed *none = NULL;
        bool is_there = copier->real || (to->seeds && slot < to->slot_count);
        inb_copier_mirror(copier, is_there ? &to->seeds[slot] : &none, sizeof(inb_seed),
                          from->seeds && slot < from->slot_count ? from->seeds[slot] : NULL,
                          sizeof(inb_seed));
    }
    for (int i = 0; copier->real && i < INB_COLUMN_COUNT; i++) {
        if (i == INB_COLUMN_SEEDS || !to->columns[i]) continue;
        size_t bytes = column_bytes(from, i, whole_scans(from->slot_count));
        if (bytes > 0) memcpy(to->columns[i], from->columns[i], bytes);
        memset((char *)to->columns[i] + bytes, 0, column_bytes(to, i, whole_scans(slots)) - bytes);
    }
}

/* The two may be of different kinds, so the blocks hold a different number of lanes. */
static void copy_group(inb_copier *copier, inb_group *to, const inb_group *from) {
    const size_t has = to->capacity;
    const size_t has_bytes = has / INB_BLOCK * to->block_size;
    const size_t room = has_bytes / from->block_size * INB_BLOCK / INB_SCAN * INB_SCAN;
    size_t capacity = room < has ? room : has;
    if (capacity < from->reserved) capacity = from->capacity;
    const size_t used = whole_scans(from->count);
    inb_copier_fill(copier, &to->due, has * sizeof(float), capacity * sizeof(float), from->due,
                    used * sizeof(float));
    inb_copier_fill(copier, &to->slots, has * sizeof(uint32_t), capacity * sizeof(uint32_t),
                    from->slots, used * sizeof(uint32_t));
    inb_copier_fill(copier, &to->blocks, has_bytes, capacity / INB_BLOCK * from->block_size,
                    from->blocks, used / INB_BLOCK * from->block_size);
    if (!copier->real) return;
    const inb_group own = *to;
    *to = *from;
    to->due = own.due;
    to->slots = own.slots;
    to->blocks = own.blocks;
    to->capacity = (uint32_t)capacity;
    /* Scans and kernels read whole vectors, so lanes that are not in use must be harmless. */
    for (size_t lane = used; lane < capacity; lane++) to->due[lane] = FLT_MAX;
    if (capacity > used && memcmp(&own.kind, &from->kind, sizeof own.kind) != 0) {
        memset(inb_block_of(to, (uint32_t)used), 0, (capacity - used) / INB_BLOCK * to->block_size);
    }
}

/* Changes are listed group by group, so later groups must come in the same order in both. */
static void copy_groups(inb_copier *copier, inb_world *to, const inb_world *from) {
    inb_copier_fit(copier, &to->groups, to->group_count * sizeof(inb_group),
                   from->group_count * sizeof(inb_group));
    for (uint32_t i = 0; i < from->group_count; i++) {
        inb_group none = {0};
        copy_group(copier, copier->real || i < to->group_count ? &to->groups[i] : &none,
                   &from->groups[i]);
    }
    for (uint32_t i = from->group_count; copier->real && i < to->group_count; i++) {
        inb_group_destroy(to, &to->groups[i]);
    }
}

static void copy_events(inb_copier *copier, inb_world *to, const inb_world *from) {
    const size_t has = to->event_capacity;
    const size_t count = from->event_count;
    size_t capacity = inb_larger(from->events_reserved, count) <= has ? has : from->event_capacity;
    inb_copier_fill(copier, &to->events, has * sizeof(inb_event), capacity * sizeof(inb_event),
                    from->events, count * sizeof(inb_event));
    inb_copier_fill(copier, &to->event_times, has * sizeof(double), capacity * sizeof(double),
                    from->event_times, count * sizeof(double));
    if (copier->real) to->event_capacity = (uint32_t)capacity;
}

void inb_contents_copy(inb_copier *copier, inb_world *to, const inb_world *from) {
    copy_columns(copier, to, from);
    copy_groups(copier, to, from);
    copy_events(copier, to, from);
    if (!copier->real) return;
    /* Any other field is a plain number. */
    const inb_world own = *to;
    *to = *from;
    to->allocator = own.allocator;
    to->kernels = own.kernels;
    memcpy((void *)to->columns, (const void *)own.columns, sizeof own.columns);
    memcpy(to->item_bits, own.item_bits, sizeof own.item_bits);
    to->slot_capacity = own.slot_capacity;
    to->targets = own.targets;
    to->observers = own.observers;
    to->groups = own.groups;
    to->events = own.events;
    to->event_times = own.event_times;
    to->event_capacity = own.event_capacity;
}
