/* Observers: structs outside a world that must see it at instants within a step. */
#include "clock/clock.h"

void inb_observer_set(inb_world *world, inb_observer *observer, bool observes) {
    if (observes == (observer->link != NULL)) return;
    if (observes) {
        observer->next = world->clocks.observers;
        observer->link = &world->clocks.observers;
    }
    *observer->link = observes ? observer : observer->next;
    if (observer->next) observer->next->link = observes ? &observer->next : observer->link;
    if (!observes) observer->link = NULL;
}

int64_t inb_observers_show(inb_world *world, inb_sight sight, int64_t until) {
    int64_t soonest = INB_NEVER;
    for (inb_observer *observer = world->clocks.observers; observer; observer = observer->next) {
        if (sight != INB_SIGHT_DUE) observer->see(observer, sight, until);
        while (sight == INB_SIGHT_DUE && observer->due <= until) {
            world->time.now = observer->due;
            observer->see(observer, sight, until);
        }
        if (observer->due < soonest) soonest = observer->due;
    }
    return soonest;
}
