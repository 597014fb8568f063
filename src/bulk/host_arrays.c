/* Transitions whose clocks belong to a binding. */
#include "bulk/array.h"

inb_status inb_array_prepare(inb_array *array, inb_aim_def *def, bool has_velocities,
                             uint32_t *transition, int64_t *duration) {
    inb_transition *made;
    const inb_status status = inb_transition_prepare(array, def, has_velocities, &made);
    if (status) return status;
    made->borrows_clock = true;
    *transition = (uint32_t)(made - array->transitions);
    *duration = made->duration;
    return INB_OK;
}

void inb_array_cancel(inb_array *array, uint32_t transition) {
    inb_transition_free(array, &array->transitions[transition]);
}

void inb_array_commit(inb_array *array, uint32_t transition, const inb_aim_def *def,
                      const float *present, const float *velocities) {
    const size_t bytes = sizeof(float) * array->count * array->width;
    inb_array_update(array, 0, array->count);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    if (present && memcmp(array->values, present, bytes) != 0) {
        /* The host has written new values, and a `from` is to end on those. */
        INB_EACH_RANGE (range, array, 0, array->count) {
            array->transitions[range->transition].is_from = false;
        }
        memcpy(array->values, present, bytes);
    }
    inb_transition_commit(array, &array->transitions[transition], def);
    if (velocities) memcpy(array->velocities, velocities, bytes);
}

void inb_array_set_clock(inb_array *array, uint32_t transition, inb_motion clock) {
    array->transitions[transition].clock = clock;
}

bool inb_array_has_transition(const inb_array *array, uint32_t transition, inb_motion clock) {
    return transition < array->transition_count &&
           inb_is_same_motion(array->transitions[transition].clock, clock) && clock.generation;
}

inb_ends inb_array_ends(const inb_array *array, uint32_t transition) {
    const bool has_impulse = array->transitions[transition].impulse_end;
    return (inb_ends){array->from, array->to, has_impulse ? array->velocities : NULL};
}
