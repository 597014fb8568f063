/* Copying a rig, once its world has been copied. */
#include <inbetween/copy.h>

#include "rig/rig.h"

/* The instance of `to` that is the copy of an instance of the other rig, which may be NULL. */
static inb_clip_instance *counterpart(const inb_rig *to, const inb_clip_instance *original) {
    return original ? inb_instance_find(to, original->motion) : NULL;
}

/* Makes `to` hold a copy of each instance, in the blocks of its own instances where they fit. */
static void copy_instances(inb_copier *copier, inb_rig *to, const inb_rig *from) {
    inb_clip_instance *spare = to->first;
    if (copier->real) {
        for (inb_clip_instance *each = spare; each; each = each->next) {
            inb_clock_watch_remove(to->world, each->motion.index, &each->watch);
        }
        to->first = to->last = NULL;
    }
    for (const inb_clip_instance *original = from->first; original; original = original->next) {
        inb_clip_instance *copy = spare;
        if (spare) spare = spare->next;
        inb_copier_mirror(copier, (void *)&copy, copy ? inb_instance_size(to, &copy->def) : 0,
                          original, inb_instance_size(from, &original->def));
        if (copier->real) inb_instance_link(to, copy);
    }
    while (copier->real && spare) {
        inb_clip_instance *next = spare->next;
        inb_free(copier->allocator, spare);
        spare = next;
    }
}

/* Points the copied lists at the copies. Only a list's members have a valid link. */
static void relink(inb_rig *to, const inb_rig *from) {
    to->visible = NULL;
    to->held = counterpart(to, from->held);
    to->followed = counterpart(to, from->followed);
    to->changed = counterpart(to, from->changed);
    to->last_changed = from->changed ? counterpart(to, from->last_changed) : NULL;
    to->left = counterpart(to, from->left);
    for (inb_clip_instance *each = to->held; each; each = each->next_held) {
        each->next_held = counterpart(to, each->next_held);
    }
    for (inb_clip_instance *each = to->first; each; each = each->next) {
        if (each->followed) each->next_followed = counterpart(to, each->next_followed);
        if (each->changed) each->next_changed = counterpart(to, each->next_changed);
        if (each->left) each->next_left = counterpart(to, each->next_left);
    }
    for (uint32_t i = 0; i < from->shown_count; i++) to->shown[i] = counterpart(to, from->shown[i]);
}

static void transcribe(inb_copier *copier, void *target, const void *source) {
    inb_rig *to = target;
    const inb_rig *from = source;
    const size_t capacity = from->clip_count <= to->capacity ? to->capacity : from->capacity;
    inb_copier_fit(copier, (void *)&to->shown, to->capacity * sizeof(void *),
                   capacity * sizeof(void *));
    inb_copier_fit(copier, (void *)&to->inputs, to->capacity * sizeof *to->inputs,
                   capacity * sizeof *to->inputs);
    inb_copier_mirror(copier, (void *)&to->root, to->root ? sizeof *to->root : 0, from->root,
                      sizeof *to->root);
    inb_copier_mirror(copier, (void *)&to->markers, to->markers ? sizeof *to->markers : 0,
                      from->markers, sizeof *to->markers);
    copy_instances(copier, to, from);
    if (!copier->real) return;

    inb_observer_forget(to->world, &to->observer);
    inb_speed_unwatch(to);
    const inb_rig own = *to;
    *to = *from;
    to->observer = own.observer;
    to->observer.sums_weights = from->observer.sums_weights;
    to->world = own.world;
    to->root = own.root;
    to->markers = own.markers;
    to->first = own.first;
    to->last = own.last;
    to->shown = own.shown;
    to->inputs = own.inputs;
    to->capacity = (uint32_t)capacity;
    to->pose_is_current = false;
    relink(to, from);
    inb_speed_watch(to);
    inb_observer_set(to->world, &to->observer, from->observer.link != NULL);
    if (from->observer.changed) inb_observer_note_change(to->world, &to->observer);
}

inb_status inb_rig_copy(inb_rig *to, const inb_rig *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    if (to->skeleton != from->skeleton || (to != from && to->world == from->world))
        return INB_ERROR_VALUE;
    /* The copies watch the clocks of `to`, so its world must have been copied first. */
    if (from->pacer.generation &&
        (!to->world->observers.watches || from->pacer.index >= to->world->slots.count)) {
        return INB_ERROR_VALUE;
    }
    for (const inb_clip_instance *each = from->first; each; each = each->next) {
        if (!to->world->observers.watches || each->motion.index >= to->world->slots.count)
            return INB_ERROR_VALUE;
    }
    return inb_copier_run(to->skeleton->layout.allocator, transcribe, to, from);
}
