/*
 * A rig's speed, which scales its clips' clocks and fades. It is the speed of an idle clock of the
 * rig's own, so a driver moves it on the same grid as any other speed.
 */
#include "rig/rig.h"

/* Stands for 0. No time passes at this scale, and a scaled speed keeps its sign. */
#define STANDSTILL 0x1p-200

static void pacer_will_change(inb_clock_watch *watch) {
    inb_rig *rig = (inb_rig *)((char *)watch - offsetof(inb_rig, pacer_watch));
    inb_observer_note_change(rig->world, &rig->observer);
}

void inb_speed_watch(inb_rig *rig) {
    rig->pacer_watch.will_change = pacer_will_change;
    if (rig->pacer.generation) inb_clock_watch_add(rig->world, rig->pacer.index, &rig->pacer_watch);
}

void inb_speed_unwatch(const inb_rig *rig) {
    if (rig->pacer.generation)
        inb_clock_watch_remove(rig->world, rig->pacer.index, &rig->pacer_watch);
}

void inb_speed_read(inb_rig *rig) {
    if (!inb_record_of(rig->world, rig->pacer)) return;
    const double speed =
        inb_clamp(inb_slot_speed(rig->world, rig->pacer.index), STANDSTILL, INB_MAX_SPEED);
    if (speed == rig->speed) return;
    rig->speed = speed;
    for (inb_clip_instance *each = rig->first; each; each = each->next) {
        inb_instance_will_change(&each->watch);
    }
}

void inb_speed_apply(const inb_clip_instance *instance) {
    inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    const inb_record *record = &world->slots.records[first];
    inb_fade *fade = &world->clocks.fades[first];
    if (fade->scale == instance->rig->speed || !record->begun ||
        inb_parent_of(world, first) != INB_NONE || !inb_run_allow_speed(world, first)) {
        return;
    }
    inb_run_catch_up(world, first);
    const double own_speed = inb_own_speed(world, first);
    if (fade->ramping) {
        const double elapsed = (double)(world->time.now - fade->start) * fade->scale;
        const double left = (double)fade->length - elapsed;
        inb_fade_start(world, first, fade->out, left > 1 ? (int64_t)(left + 0.5) : 1);
    } else {
        fade->length = 0;
    }
    fade->scale = instance->rig->speed;
    inb_motion_set_rate(world, first, record->paused, inb_scale_speed(world, first, own_speed));
    inb_schedule(world, first);
}

inb_status inb_rig_set_speed(inb_rig *rig, double speed, inb_target driver) {
    if (!rig) return INB_ERROR_ARGUMENT;
    if (!(speed >= 0 && speed <= INB_MAX_SPEED)) return INB_ERROR_VALUE;
    inb_world *world = rig->world;
    inb_status status = INB_OK;
    if (!rig->pacer.generation) {
        const inb_clock_def def = inb_clock_defaults(0);
        status = inb_clock_watches_open(world)
                     ? inb_clock_allocate(world, &def, INB_CLOCK_LEAF, &rig->pacer)
                     : INB_ERROR_MEMORY;
        inb_speed_watch(rig);
    }
    if (!status && driver.generation)
        status = inb_motion_set_speed_driver(world, rig->pacer, driver);
    if (!status) status = inb_motion_set_speed(world, rig->pacer, speed);
    inb_observers_settle(world);
    return status;
}
