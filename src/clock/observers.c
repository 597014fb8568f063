/* Observers and watches: how a struct outside a world, such as a rig, sees that world's clocks. */
#include "clock/clock.h"

void inb_observer_set(inb_world *world, inb_observer *observer, bool observes) {
    if (observes == (observer->link != NULL)) return;
    if (observes) {
        observer->next = world->observers.first;
        observer->link = &world->observers.first;
    }
    *observer->link = observes ? observer : observer->next;
    if (observer->next) observer->next->link = observes ? &observer->next : observer->link;
    if (!observes) observer->link = NULL;
}

void inb_observer_schedule(inb_world *world, inb_observer *observer, int64_t due) {
    observer->due = due;
    if (due < world->observers.soonest_due) world->observers.soonest_due = due;
}

void inb_observers_show(inb_world *world, inb_sight sight, int64_t until) {
    world->observers.soonest_due = INB_NEVER;
    for (inb_observer *observer = world->observers.first; observer; observer = observer->next) {
        if (sight != INB_SIGHT_DUE) observer->see(observer, sight, until);
        while (sight == INB_SIGHT_DUE && observer->due <= until) {
            world->time.now = observer->due;
            observer->see(observer, sight, until);
        }
        inb_observer_schedule(world, observer, observer->due);
    }
}

void inb_observer_note_change(inb_world *world, inb_observer *observer) {
    if (observer->changed) return;
    observer->changed = true;
    observer->next_changed = world->observers.changed;
    world->observers.changed = observer;
}

void inb_observers_settle(inb_world *world) {
    for (inb_observer *observer; (observer = world->observers.changed);) {
        world->observers.changed = observer->next_changed;
        observer->see(observer, INB_SIGHT_CHANGED, world->time.now);
        observer->changed = false;
    }
}

void inb_observer_forget(inb_world *world, inb_observer *observer) {
    inb_observer_set(world, observer, false);
    if (!observer->changed) return;
    inb_observer **link = &world->observers.changed;
    while (*link != observer) link = &(*link)->next_changed;
    *link = observer->next_changed;
    observer->changed = false;
}

bool inb_clock_watches_open(inb_world *world) {
    return inb_column_open(world, (void *)&world->observers.watches, 8 * sizeof(void *));
}

inb_clock_watch *inb_clock_first_watch(const inb_world *world, uint32_t first) {
    const bool exists = world->observers.watches && first < world->slots.count;
    return exists ? world->observers.watches[first] : NULL;
}

inb_clock_watch *inb_clock_watch_find(const inb_world *world, inb_motion motion,
                                      const inb_observer *owner) {
    inb_clock_watch *watch = inb_clock_first_watch(world, motion.index);
    while (watch && (watch->owner != owner || watch->generation != motion.generation))
        watch = watch->next;
    return watch;
}

void inb_clock_watch_add(inb_world *world, inb_motion motion, inb_clock_watch *watch) {
    watch->generation = motion.generation;
    watch->next = world->observers.watches[motion.index];
    world->observers.watches[motion.index] = watch;
}

void inb_clock_watch_remove(inb_world *world, uint32_t first, const inb_clock_watch *watch) {
    inb_clock_watch **link = &world->observers.watches[first];
    while (*link != watch) link = &(*link)->next;
    *link = watch->next;
}

void inb_clock_will_change(const inb_world *world, uint32_t first) {
    for (inb_clock_watch *watch = inb_clock_first_watch(world, first); watch; watch = watch->next) {
        watch->will_change(watch);
    }
}
