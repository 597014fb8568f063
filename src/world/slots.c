/* The arrays with an item for each slot, and the handles that point into them. */
#include "world/world.h"

#define MAX_SLOTS (1U << 27)
#define TIGHT_FROM 4096

uint32_t inb_grown(uint32_t capacity, uint32_t needed) {
    uint32_t grown = capacity + (capacity < TIGHT_FROM ? capacity / 2 : capacity / 12);
    return ((grown > needed ? grown : needed) + INB_SCAN - 1) / INB_SCAN * INB_SCAN;
}

static bool resize_column(inb_world *world, int column, uint32_t capacity) {
    size_t eight_slots = world->item_bits[column];
    char *items =
        inb_reallocate(world->allocator, world->columns[column], capacity / 8, eight_slots);
    if (!items) return false;
    size_t kept = world->columns[column] ? world->slot_capacity / 8 : 0;
    memset(items + kept * eight_slots, 0, (capacity / 8 - kept) * eight_slots);
    world->columns[column] = items;
    return true;
}

bool inb_slots_reserve(inb_world *world, uint32_t count) {
    uint32_t needed = world->slot_count - world->free_count + count;
    if (needed <= world->slot_capacity) return true;
    if (needed > MAX_SLOTS) return false;
    /* With layers there is much more to copy, so it is done less often. */
    uint32_t capacity =
        inb_grown(world->slot_capacity, world->layers ? needed + needed / 2 : needed);
    for (int column = 0; column < INB_COLUMN_COUNT; column++) {
        if (world->item_bits[column] && !resize_column(world, column, capacity)) return false;
    }
    world->slot_capacity = capacity;
    return true;
}

bool inb_column_open(inb_world *world, enum inb_column column, size_t item_size) {
    if (world->item_bits[column]) return true;
    world->item_bits[column] = (uint16_t)(8 * item_size);
    if (resize_column(world, (int)column, world->slot_capacity)) return true;
    world->item_bits[column] = 0;
    return false;
}

uint32_t inb_slot_take(inb_world *world) {
    if (world->free_count == 0) {
        world->records[world->slot_count].generation = 1;
        return world->slot_count++;
    }
    uint32_t slot = world->free_slot;
    world->free_slot = world->records[slot].lane;
    world->free_count--;
    return slot;
}

void inb_slot_forget_seed(inb_world *world, uint32_t slot) {
    if (!world->seeds) return;
    inb_free(world->allocator, world->seeds[slot]);
    world->seeds[slot] = NULL;
}

void inb_slot_free(inb_world *world, uint32_t slot) {
    inb_record *record = &world->records[slot];
    inb_clip_release(record->clip);
    inb_slot_forget_seed(world, slot);
    world->dirty[slot / 64] &= ~((uint64_t)1 << slot % 64);
    uint32_t generation = record->generation + 1;
    *record = (inb_record){.generation = generation ? generation : 1, .lane = world->free_slot};
    world->free_slot = slot;
    world->free_count++;
}

void inb_slot_mark(inb_world *world, uint32_t slot) {
    if (world->records[slot].aimed) return;
    world->dirty[slot / 64] |= (uint64_t)1 << slot % 64;
    world->any_dirty = true;
}

inb_record *inb_record_of(const inb_world *world, inb_motion motion) {
    if (!world || motion.index >= world->slot_count) return NULL;
    inb_record *record = &world->records[motion.index];
    return record->first && record->generation == motion.generation ? record : NULL;
}
