/* The moments that a step must stop at, as a binary heap in which each motion knows its place. */
#include "clock/clock.h"

static bool sooner(const inb_moment *a, const inb_moment *b) {
    return a->when != b->when ? a->when < b->when : a->rank < b->rank;
}

static void put(inb_world *world, uint32_t index, const inb_moment *moment) {
    world->agenda.moments[index] = *moment;
    inb_clock_at(world, moment->first)->agenda_place = index + 1;
}

/* Moves the hole at `index` to where the moment belongs, and fills it. */
static void sift(inb_world *world, uint32_t index, inb_moment moment) {
    const inb_moment *heap = world->agenda.moments;
    const uint32_t count = world->agenda.count;
    for (; index > 0 && sooner(&moment, &heap[(index - 1) / 2]); index = (index - 1) / 2) {
        put(world, index, &heap[(index - 1) / 2]);
    }
    for (uint32_t child; (child = 2 * index + 1) < count; index = child) {
        child += child + 1 < count && sooner(&heap[child + 1], &heap[child]);
        if (!sooner(&heap[child], &moment)) break;
        put(world, index, &heap[child]);
    }
    put(world, index, &moment);
}

void inb_agenda_set(inb_world *world, uint32_t first, int64_t when, uint64_t rank) {
    inb_agenda *agenda = &world->agenda;
    const uint32_t index = inb_clock_at(world, first)->agenda_place;
    if (when != INB_NEVER) {
        sift(world, index ? index - 1 : agenda->count++, (inb_moment){when, rank, first});
    } else if (index) {
        inb_clock_at(world, first)->agenda_place = 0;
        if (index <= --agenda->count) sift(world, index - 1, agenda->moments[agenda->count]);
    }
}
