/* Taking and freeing slots. A slot's generation changes when it is freed, which ends its handle. */
#include "world/world.h"

uint32_t inb_slot_take(inb_world *world) {
    inb_slot_table *slots = &world->slots;
    if (slots->free_count == 0) {
        slots->records[slots->count].generation = 1;
        return slots->count++;
    }
    const uint32_t slot = slots->first_free;
    slots->first_free = slots->records[slot].lane;
    slots->free_count--;
    return slot;
}

void inb_slot_free(inb_world *world, uint32_t slot) {
    inb_slot_table *slots = &world->slots;
    const uint32_t generation = slots->records[slot].generation + 1;
    slots->records[slot] =
        (inb_record){.generation = generation ? generation : 1, .lane = slots->first_free};
    slots->first_free = slot;
    slots->free_count++;
}

inb_record *inb_record_of(const inb_world *world, inb_motion motion) {
    if (!world || motion.index >= world->slots.count) return NULL;
    inb_record *record = &world->slots.records[motion.index];
    return record->first && record->generation == motion.generation ? record : NULL;
}

uint32_t inb_world_motion_count(const inb_world *world) {
    return world ? world->slots.motion_count : 0;
}
