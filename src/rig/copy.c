/* Copying a rig, once its world has been copied. */
#include <inbetween/copy.h>

#include "base/copier.h"
#include "rig/rig.h"

static size_t size_of(const inb_rig *rig, const inb_play *play) {
    const inb_play_def *def = &play->def;
    return sizeof *play + def->clip_count * sizeof *def->clips +
           def->marker_count * sizeof *def->markers +
           (def->mask ? rig->skeleton->layout.node_count * sizeof *def->mask : 0);
}

/* The place in `to` of one of `from`'s arrays. */
static const void *moved(const inb_play *to, const inb_play *from, const void *array) {
    return array ? (const char *)to + ((const char *)array - (const char *)from) : NULL;
}

static void copy_plays(inb_copier *copier, inb_rig *to, const inb_rig *from) {
    inb_play *unused = to->plays;
    inb_play **link = &to->plays;
    for (const inb_play *model = from->plays; model; model = model->next) {
        inb_play *play = unused;
        if (play) unused = play->next;
        inb_copier_mirror(copier, &play, play ? size_of(to, play) : 0, model, size_of(from, model));
        if (!copier->real) continue;
        play->def.clips = moved(play, model, model->def.clips);
        play->def.markers = moved(play, model, model->def.markers);
        play->def.mask = moved(play, model, model->def.mask);
        *link = play;
        link = &play->next;
    }
    if (!copier->real) return;
    *link = NULL;
    while (unused) {
        inb_play *next = unused->next;
        inb_free(copier->allocator, unused);
        unused = next;
    }
}

static void transcribe(inb_copier *copier, void *target, const void *source) {
    inb_rig *to = target;
    const inb_rig *from = source;
    const size_t pair = 2 * sizeof *to->inputs;
    const uint32_t capacity = from->count <= to->capacity ? to->capacity : from->capacity;
    inb_copier_fill(copier, &to->inputs, to->capacity * pair, capacity * pair, from->inputs,
                    from->count * pair);
    copy_plays(copier, to, from);
    if (!copier->real) return;
    const inb_rig own = *to;
    *to = *from;
    to->world = own.world;
    to->observer.next = own.observer.next;
    to->observer.link = own.observer.link;
    inb_observer_set(to->world, &to->observer, from->observer.link != NULL);
    to->plays = own.plays;
    to->inputs = own.inputs;
    to->capacity = capacity;
}

inb_status inb_rig_copy(inb_rig *to, const inb_rig *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    if (to->skeleton != from->skeleton || (to != from && to->world == from->world)) {
        return INB_ERROR_VALUE;
    }
    return inb_copier_run(to->skeleton->layout.allocator, transcribe, to, from);
}
