/* Arrays, and aims at them or at the parts of instances. */
#include "exports.h"

#include "instances/instances.h"

EXPORT(inb_status, array_create, (inb_world * world, uint32_t count, uint32_t width)) {
    inb_array *array;
    const inb_status status = inb_array_create(world, count, width, &array);
    RESULTS(ADDRESS(array));
    return status;
}

EXPORT(void, array_destroy, (inb_array * array)) { inb_array_destroy(array); }

/* NULL if they are as they were. */
EXPORT(const float *, array_changes, (inb_array * array)) {
    bool changed;
    const float *values = inb_array_values(array, &changed);
    return changed ? values : NULL;
}

/* As `AimFlag` in js/three/bulk/motion.ts. */
enum { ONE = 1, BACKWARDS = 2, QUATERNIONS = 4 };

/* `owner` is an array if `part` is negative, and otherwise instances. */
EXPORT(inb_status, aim_prepare,
       (void *owner, int32_t part, uint32_t first, uint32_t count, const float *given,
        uint32_t flags, inb_clip *curve, const double *delays)) {
    inb_aim_def def = inb_aim_defaults(curve);
    def.first = first;
    def.count = count;
    *(flags & BACKWARDS ? &def.from : &def.to) = given;
    def.one_from = def.one_to = flags & ONE;
    def.quaternions = flags & QUATERNIONS;
    def.delays = delays;
    inb_aim *aim;
    const inb_status status = part < 0 ? inb_aim_prepare(owner, &def, &aim)
                                       : inb_instances_prepare_aim(owner, part, &def, &aim);
    if (!status) RESULTS(aim->clock.index, aim->clock.generation, ADDRESS(aim));
    return status;
}

EXPORT(void, aim_free, (inb_aim * aim)) { inb_aim_free(aim); }

EXPORT(bool, floats_allowed, (const float *floats, size_t count)) {
    return inb_floats_allowed(floats, count);
}

/* `held` is what the host has: all of an array, or the colours of instances. */
EXPORT(void, aim_commit, (void *owner, int32_t part, inb_aim *aim, float *held)) {
    if (part >= 0) {
        inb_instances_commit_aim(owner, part, aim, held);
        return;
    }
    inb_array *array = owner;
    inb_array_update(array, 0, array->count);
    memcpy(array->values, held, sizeof *held * array->count * array->width);
    inb_aim_commit(aim);
}
