/* The moments that a step must stop at, as a binary heap in which each motion knows its place. */
#include "world/world.h"

static bool sooner(const inb_moment *a, const inb_moment *b) {
    return a->clock != b->clock ? a->clock < b->clock : a->rank < b->rank;
}

static void put(inb_world *world, uint32_t place, const inb_moment *moment) {
    world->agenda[place] = *moment;
    world->agenda_places[moment->slot] = place + 1;
}

/* Moves the hole at `place` to where the moment belongs, and fills it. */
static void sift(inb_world *world, uint32_t place, inb_moment moment) {
    const inb_moment *agenda = world->agenda;
    for (; place > 0 && sooner(&moment, &agenda[(place - 1) / 2]); place = (place - 1) / 2) {
        put(world, place, &agenda[(place - 1) / 2]);
    }
    for (uint32_t child; (child = 2 * place + 1) < world->agenda_count; place = child) {
        child += child + 1 < world->agenda_count && sooner(&agenda[child + 1], &agenda[child]);
        if (!sooner(&agenda[child], &moment)) break;
        put(world, place, &agenda[child]);
    }
    put(world, place, &moment);
}

void inb_agenda_set(inb_world *world, uint32_t slot, int64_t clock, uint64_t rank) {
    uint32_t place = world->agenda_places[slot];
    if (clock != INB_NEVER) {
        sift(world, place ? place - 1 : world->agenda_count++, (inb_moment){clock, rank, slot});
    } else if (place) {
        world->agenda_places[slot] = 0;
        if (place <= --world->agenda_count) {
            sift(world, place - 1, world->agenda[world->agenda_count]);
        }
    }
}
