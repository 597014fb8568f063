/* One clip on many instances, as a group that a binding has one handle for. */
#include "bulk/instances.h"

/* The first of the motions of `clips`, which is a group or a single motion; or INB_NONE. */
static uint32_t first_member(const inb_world *world, inb_motion clips) {
    if (!inb_record_of(world, clips)) return INB_NONE;
    if (!inb_holds_children(world, clips.index)) return clips.index;
    return inb_placement_at(world, clips.index)->first_child;
}

static uint32_t next_member(const inb_world *world, inb_motion clips, uint32_t member) {
    return member == clips.index ? INB_NONE : inb_placement_at(world, member)->next;
}

static bool replaces(const inb_clip *clip) {
    const inb_details *details = clip->details;
    return details->composite == INB_COMPOSITE_REPLACE ||
           (details->composite == INB_COMPOSITE_AUTO && details->weight == 1);
}

static inb_status add_member(inb_instances *instances, const inb_instance_clips_def *def,
                             uint32_t index, inb_motion *member) {
    inb_motion_def motion = inb_motion_defaults(def->clip);
    motion.convert = def->linear;
    if (def->speeds) motion.speed = def->speeds[index];
    return inb_instances_prepare_motion(instances, def->first + index, def->property, &motion,
                                        member);
}

inb_status inb_instances_add_clips(inb_instances *instances, const inb_instance_clips_def *def,
                                   inb_motion *clips) {
    if (!def->delays) return add_member(instances, def, 0, clips);
    inb_world *world = instances->world;
    inb_status status = inb_group_add(world, clips);
    for (uint32_t i = 0; !status && i < def->count; i++) {
        /* A negative delay starts the motion partway. */
        const double delay = def->delays[i];
        const double time = def->times[i] - (delay < 0 ? delay : 0);
        inb_placement_def placement = inb_placement_defaults(delay > 0 ? delay : 0);
        if (time != 0) placement.time = time;
        inb_motion member = {0, 0};
        status = add_member(instances, def, i, &member);
        if (!status) status = inb_group_place(world, *clips, member, &placement);
        if (status) inb_motion_remove(world, member);
    }
    if (status) inb_motion_remove(world, *clips);
    return status;
}

void inb_instances_commit_clips(inb_instances *instances, uint32_t first, inb_part property,
                                inb_motion clips) {
    const inb_world *world = instances->world;
    for (uint32_t member = first_member(world, clips); member != INB_NONE;
         member = next_member(world, clips, member)) {
        const bool owns = replaces(world->slots.records[member].clip);
        inb_instances_commit_motion(instances, first++, property, inb_handle_of(world, member),
                                    owns, false);
    }
}

uint32_t inb_clips_count_live(const inb_world *world, inb_motion clips, uint32_t limit) {
    uint32_t count = 0;
    for (uint32_t member = first_member(world, clips); member != INB_NONE && count < limit;
         member = next_member(world, clips, member)) {
        bool is_live = false;
        INB_EACH_LAYER_OF (slot, world, member) {
            is_live |=
                inb_layer_at(world, slot)->components && !inb_stack_under(world, slot)->removed;
        }
        count += is_live;
    }
    return count;
}

void inb_instances_remove_clips(inb_instances *instances, uint32_t first, inb_motion clips) {
    const inb_world *world = instances->world;
    for (uint32_t member = first_member(world, clips), next; member != INB_NONE; member = next) {
        next = next_member(world, clips, member);
        inb_instances_remove_motion(instances, first++, inb_handle_of(world, member));
    }
}

inb_status inb_group_retime_all(inb_world *world, inb_motion group, const double *numbers,
                                bool speeds) {
    if (!inb_record_of(world, group) || !inb_is_group(world, group.index)) return INB_ERROR_HANDLE;
    const double *number = numbers;
    INB_EACH_CHILD (member, world, group.index) {
        if (speeds && *number++ != 1 && !inb_run_allow_speed(world, member))
            return INB_ERROR_MEMORY;
    }
    number = numbers;
    INB_EACH_CHILD (member, world, group.index) {
        inb_group_retime(world, inb_handle_of(world, member), speeds ? INB_AUTO : *number,
                         speeds ? *number : INB_AUTO);
        number++;
    }
    return INB_OK;
}
