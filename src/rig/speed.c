/*
 * A rig's speed, which scales its clips' clocks and fades. It is the speed of an idle clock of the
 * rig's own, so a driver moves it on the same grid as any other speed.
 *
 * A clip in a group or on a timeline has no rate of its own, so the rig scales the outermost clock.
 * If rigs with several speeds share that clock, the least speed other than 1 counts.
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
    if (rig->pacer.generation) inb_clock_watch_add(rig->world, rig->pacer, &rig->pacer_watch);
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

static void scale_fade(inb_world *world, uint32_t first, double scale) {
    inb_fade *fade = &world->clocks.fades[first];
    if (fade->rate == scale) return;
    if (fade->ramping) {
        const double elapsed = (double)(world->time.now - fade->start) * fade->rate;
        const double left = (double)fade->length - elapsed;
        inb_fade_start(world, first, fade->out, left > 1 ? (int64_t)(left + 0.5) : 1);
    } else {
        fade->length = 0;
    }
    fade->rate = scale;
    if (fade->ramping) inb_schedule(world, first);
}

static void scale_clock(inb_world *world, uint32_t root, double scale) {
    if (scale == inb_speed_scale(world, root) || !inb_run_allow_speed(world, root)) return;
    inb_run_catch_up(world, root);
    const double own_speed = inb_own_speed(world, root);
    inb_steering_open(world, root)->scale = scale;
    inb_motion_set_rate(world, root, world->slots.records[root].paused,
                        inb_scale_speed(world, root, own_speed));
}

static double combine_scales(double a, double b) { return a == 1 || (b != 1 && b < a) ? b : a; }

/* Notes and returns the scale that a child asks of its outermost clock. */
static double ask_scale(inb_clip_instance *instance, inb_motion outermost) {
    const inb_world *world = instance->rig->world;
    const bool is_gone = !inb_record_of(world, instance->motion) ||
                         inb_placement_at(world, instance->motion.index)->dead;
    instance->outermost = outermost;
    instance->asked_scale = is_gone ? 1 : instance->rig->speed;
    return instance->asked_scale;
}

/* Asks every clip within a motion, so that those clips need no search of their own. */
static double ask_all(inb_world *world, uint32_t first, inb_motion outermost) {
    double scale = 1;
    for (inb_clock_watch *each = inb_clock_first_watch(world, first); each; each = each->next) {
        if (each->will_change == inb_instance_will_change)
            scale = combine_scales(scale, ask_scale((inb_clip_instance *)each, outermost));
    }
    if (!inb_holds_children(world, first)) return scale;
    INB_EACH_CHILD (child, world, first) {
        scale = combine_scales(scale, ask_all(world, child, outermost));
    }
    return scale;
}

void inb_speed_apply(inb_clip_instance *instance) {
    const inb_rig *rig = instance->rig;
    inb_world *world = rig->world;
    const inb_record *record = inb_record_of(world, instance->motion);
    const inb_motion former = instance->outermost;
    if (!rig->pacer.generation || (!record && !inb_record_of(world, former))) return;
    const uint32_t root = inb_root_of(world, record ? instance->motion.index : former.index);
    if (record) scale_fade(world, instance->motion.index, rig->speed);
    if (record && root == instance->motion.index) {
        if (record->begun) scale_clock(world, root, rig->speed);
        return;
    }
    const bool has_asked = inb_record_of(world, former) && (!record || former.index == root);
    const double before = has_asked ? instance->asked_scale : 1;
    const inb_motion outermost = inb_handle_of(world, root);
    const double asked = ask_scale(instance, outermost);
    const double present = inb_steering_open(world, root)->scale;
    if (asked == before) return;
    scale_clock(world, root,
                before == 1 ? combine_scales(present, asked) : ask_all(world, root, outermost));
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
        for (inb_clip_instance *each = rig->first; each; each = each->next) inb_speed_apply(each);
    }
    if (!status && driver.generation)
        status = inb_motion_set_speed_driver(world, rig->pacer, driver);
    if (!status) status = inb_motion_set_speed(world, rig->pacer, speed);
    inb_observers_settle(world);
    return status;
}
