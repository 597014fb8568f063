/* Arrays, and aims at them or at the parts of instances. */
#include "exports.h"
#include "objects.h"

#include "instances/instances.h"

EXPORT(inb_status, array_create, (inb_world * world, uint32_t count, uint32_t width)) {
    inb_array *array;
    const inb_status status = inb_array_create(world, count, width, &array);
    const inb_js_id id = inb_js_object_add(INB_JS_ARRAY, array);
    RESULTS(id);
    if (id) return INB_OK;
    inb_array_destroy(array);
    return status ? status : INB_ERROR_MEMORY;
}

EXPORT(void, array_destroy, (inb_js_id id)) {
    inb_array_destroy(inb_js_object_remove(INB_JS_ARRAY, id));
}

/* NULL if they are as they were. */
EXPORT(const float *, array_changes, (inb_js_id id)) {
    bool changed;
    const float *values = inb_array_values(inb_js_object(INB_JS_ARRAY, id), &changed);
    return changed ? values : NULL;
}

/* As `AimFlag` in js/three/bulk/motion.ts. */
enum { ONE = 1, BACKWARDS = 2, QUATERNIONS = 4 };

/* `id` is an array if `part` is negative, and otherwise instances. */
static void *owner_of(inb_js_id id, int32_t part) {
    return inb_js_object(part < 0 ? INB_JS_ARRAY : INB_JS_INSTANCES, id);
}

EXPORT(inb_status, aim_prepare,
       (inb_js_id id, int32_t part, uint32_t first, uint32_t count, const float *given,
        uint32_t flags, inb_clip *curve, const double *delays)) {
    void *owner = owner_of(id, part);
    if (!owner) return INB_ERROR_HANDLE;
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
EXPORT(void, aim_commit, (inb_js_id id, int32_t part, inb_aim *aim, float *held)) {
    void *owner = owner_of(id, part);
    if (part >= 0) {
        inb_instances_commit_aim(owner, part, aim, held);
        return;
    }
    inb_array *array = owner;
    inb_array_update(array, 0, array->count);
    memcpy(array->values, held, sizeof *held * array->count * array->width);
    inb_aim_commit(aim);
}
