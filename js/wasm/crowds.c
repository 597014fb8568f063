/* A crowd: many rigs on one skeleton, with all their palettes in one array. */
#include <stdlib.h>

#include "exports.h"
#include "objects.h"

typedef struct member {
    inb_rig *rig;
    float base[16];
    bool moved; /* its base has changed since its palette was written */
} member;

typedef struct crowd {
    inb_world *world;
    const inb_skeleton *skeleton;
    uint32_t count;
    member members[];
} crowd;

static void destroy(crowd *owner) {
    for (uint32_t i = 0; owner && i < owner->count; i++) {
        inb_rig_destroy(owner->members[i].rig);
    }
    free(owner);
}

static member *member_of(inb_js_id id, uint32_t index) {
    crowd *found = inb_js_object(INB_JS_CROWD, id);
    return found && index < found->count ? &found->members[index] : NULL;
}

/* Returns 0 if memory runs out. */
EXPORT(inb_js_id, crowd_create, (inb_world * world, const inb_skeleton *skeleton, uint32_t count)) {
    crowd *made = malloc(sizeof *made + count * sizeof(member));
    if (!made) return 0;
    *made = (crowd){world, skeleton, 0};
    for (; made->count < count; made->count++) {
        member *added = &made->members[made->count];
        *added = (member){.base = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, .moved = true};
        if (inb_rig_create(world, skeleton, &added->rig)) break;
    }
    const inb_js_id id = made->count == count ? inb_js_object_add(INB_JS_CROWD, made) : 0;
    if (!id) destroy(made);
    return id;
}

EXPORT(void, crowd_destroy, (inb_js_id id)) { destroy(inb_js_object_remove(INB_JS_CROWD, id)); }

/* The matrix comes in the scratch pose. */
EXPORT(void, crowd_set_base, (inb_js_id id, uint32_t index)) {
    member *found = member_of(id, index);
    if (!found) return;
    memcpy(found->base, &inb_js.pose, sizeof found->base);
    found->moved = true;
}

/* A crowd has no markers. Taking a rig's events frees the clips whose clocks have been removed. */
static void drop_events(inb_rig *rig) {
    for (inb_rig_event event; inb_rig_next_event(rig, &event);) continue;
}

/*
 * Plays a clip on `count` members from `first` on, each on a new clock in a group. `def` is idle.
 * `numbers` holds the members' times, then their speeds, then their fades.
 */
EXPORT(inb_status, crowd_play,
       (inb_js_id id, uint32_t first, uint32_t count, uint32_t group, uint32_t generation,
        inb_play_def *def, const double *numbers, inb_motion *clocks)) {
    const crowd *owner = inb_js_object(INB_JS_CROWD, id);
    if (!owner || first > owner->count || count > owner->count - first) return INB_ERROR_HANDLE;
    for (uint32_t i = 0; i < count; i++) {
        inb_rig *rig = owner->members[first + i].rig;
        inb_placement_def placement = inb_placement_defaults(0);
        if (numbers[i] != 0) placement.time = numbers[i];
        def->speed = numbers[count + i];
        def->fade = numbers[2 * count + i];
        drop_events(rig);
        inb_status status = inb_rig_play(rig, def, &clocks[i]);
        if (status) return status;
        status =
            inb_group_place(owner->world, (inb_motion){group, generation}, clocks[i], &placement);
        if (status) {
            inb_motion_remove(owner->world, clocks[i]);
            return status;
        }
    }
    return INB_OK;
}

EXPORT(bool, crowd_shows, (inb_js_id id, uint32_t index, uint32_t clock, uint32_t generation)) {
    const member *found = member_of(id, index);
    return found && inb_rig_shows(found->rig, (inb_motion){clock, generation});
}

EXPORT(void, crowd_stop, (inb_js_id id, uint32_t index, uint32_t clock, uint32_t generation)) {
    const member *found = member_of(id, index);
    if (found) inb_rig_stop(found->rig, (inb_motion){clock, generation}, 0);
}

/* Writes the palettes that have changed, and returns whether any has. */
EXPORT(bool, crowd_write,
       (inb_js_id id, void *scratch, inb_transform *pose, float *matrices, float *palettes)) {
    crowd *owner = inb_js_object(INB_JS_CROWD, id);
    if (!owner) return false;
    const inb_skeleton *skeleton = owner->skeleton;
    const size_t floats = (size_t)16 * inb_skeleton_describe(skeleton).joint_count;
    bool wrote = false;
    for (uint32_t i = 0; i < owner->count; i++) {
        member *each = &owner->members[i];
        drop_events(each->rig);
        if (!inb_rig_refresh(each->rig, scratch, pose)) {
            if (!each->moved) continue;
            inb_rig_pose(each->rig, scratch, pose);
        }
        inb_skeleton_matrices(skeleton, pose, each->base, matrices);
        inb_skeleton_palette(skeleton, matrices, palettes + i * floats);
        each->moved = false;
        wrote = true;
    }
    return wrote;
}
