/* Columns: the arrays that have an item for each slot, and so grow and are copied together. */
#include "world/world.h"

#define MAX_SLOTS (1U << 27)
#define TIGHT_FROM 4096

uint32_t inb_grown(uint32_t capacity, uint32_t needed) {
    uint32_t grown = capacity + (capacity < TIGHT_FROM ? capacity / 2 : capacity / 12);
    return inb_whole_scans(grown > needed ? grown : needed);
}

/* The fields have many pointer types, so they are read and written as bytes. */
static char *load(const void *field) {
    char *items;
    memcpy((void *)&items, field, sizeof items);
    return items;
}

static char *items_of(const inb_world *world, inb_column column) {
    return load((const char *)world + column.offset);
}

static size_t bytes_of(inb_column column, uint32_t slots) {
    return (size_t)(slots / 8) * column.item_bits;
}

bool inb_resize(const inb_world *world, void *array, uint32_t count, size_t item_size) {
    void *items = inb_reallocate(world->allocator, load(array), count, item_size);
    if (items) memcpy(array, (void *)&items, sizeof items);
    return items != NULL;
}

static bool grow(inb_world *world, inb_column column, uint32_t kept, uint32_t capacity) {
    if (!inb_resize(world, (char *)world + column.offset, capacity / 8, column.item_bits))
        return false;
    memset(items_of(world, column) + bytes_of(column, kept), 0, bytes_of(column, capacity - kept));
    return true;
}

bool inb_column_open(inb_world *world, void *column, size_t item_bits) {
    const inb_column opened = {(uint16_t)((char *)column - (char *)world), (uint16_t)item_bits};
    if (load(column)) return true;
    if (!grow(world, opened, 0, world->slots.capacity)) return false;
    world->slots.columns[world->slots.column_count++] = opened;
    return true;
}

bool inb_slots_reserve(inb_world *world, uint32_t count) {
    inb_slot_table *slots = &world->slots;
    const uint32_t needed = slots->count - slots->free_count + count;
    if (needed <= slots->capacity) return true;
    if (needed > MAX_SLOTS) return false;
    /* A world with targets has much more to move, so it grows less often. */
    const uint32_t capacity =
        inb_grown(slots->capacity, world->targets.layers ? needed + needed / 2 : needed);
    for (uint32_t i = 0; i < slots->column_count; i++) {
        if (!grow(world, slots->columns[i], slots->capacity, capacity)) return false;
    }
    slots->capacity = capacity;
    return true;
}

void inb_columns_free(inb_world *world) {
    for (uint32_t i = 0; i < world->slots.column_count; i++) {
        inb_free(world->allocator, items_of(world, world->slots.columns[i]));
    }
}

/* A column that only `to` has stays open, since any column may be open in any world. */
void inb_columns_fit(inb_copier *copier, inb_world *to, const inb_world *from) {
    inb_slot_table *slots = &to->slots;
    const uint32_t capacity =
        from->slots.count <= slots->capacity ? slots->capacity : from->slots.capacity;
    for (uint32_t i = 0; i < slots->column_count; i++) {
        const inb_column column = slots->columns[i];
        inb_copier_fit(copier, (char *)to + column.offset, bytes_of(column, slots->capacity),
                       bytes_of(column, capacity));
    }
    for (uint32_t i = 0; i < from->slots.column_count; i++) {
        const inb_column column = from->slots.columns[i];
        if (items_of(to, column)) continue;
        /* An open column is told by its pointer, so it needs a block even with no slots. */
        inb_copier_fit(copier, (char *)to + column.offset, 0,
                       inb_larger(bytes_of(column, capacity), 1));
        if (copier->real) slots->columns[slots->column_count++] = column;
    }
    if (copier->real) slots->capacity = capacity;
}

void inb_columns_copy(inb_world *to, const inb_world *from, const void *skipped) {
    const uint32_t used = inb_whole_scans((uint32_t)inb_larger(to->slots.count, from->slots.count));
    for (uint32_t i = 0; i < to->slots.column_count; i++) {
        const inb_column column = to->slots.columns[i];
        const bool is_watches = column.offset == offsetof(inb_world, observers.watches);
        if (is_watches || (char *)to + column.offset == skipped) continue;
        const char *source = items_of(from, column);
        const size_t bytes = source ? bytes_of(column, inb_whole_scans(from->slots.count)) : 0;
        if (bytes > 0) memcpy(items_of(to, column), source, bytes);
        memset(items_of(to, column) + bytes, 0, bytes_of(column, used) - bytes);
    }
}

void inb_columns_adopt(inb_world *world, const inb_world *owner) {
    world->slots.capacity = owner->slots.capacity;
    world->slots.column_count = owner->slots.column_count;
    for (uint32_t i = 0; i < owner->slots.column_count; i++) {
        const inb_column column = world->slots.columns[i] = owner->slots.columns[i];
        memcpy((char *)world + column.offset, (const char *)owner + column.offset, sizeof(void *));
    }
}
