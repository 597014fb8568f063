/* Adding and freeing targets, and taking in the values that the host has written to them. */
#include "value/layers.h"

/* How much a value may change on a round trip through a host that stores radians or linear RGB. */
#define ROTATION_ROUNDING 2e-7
#define COLOR_ROUNDING 1e-5
#define SAME_ROTATION (1 - 1e-11)

inb_target inb_world_target(const inb_world *world, uint32_t index) {
    inb_target target = {index, 0};
    if (world && index < world->targets.count) {
        target.generation = inb_stack_at(world, index)->generation;
    }
    return inb_stack_of(world, target) ? target : (inb_target){0};
}

static bool reserve(inb_world *world) {
    inb_target_table *table = &world->targets;
    if (!table->layers &&
        !(inb_clocks_open(world) &&
          inb_column_open(world, &world->values.initials, INB_VALUE_BITS) &&
          INB_OPEN_COLUMN(world, targets.outputs) && INB_OPEN_COLUMN(world, targets.layers))) {
        return false;
    }
    if (table->first_free || table->count < table->capacity) return true;
    uint32_t capacity = inb_grown(table->capacity, table->capacity / 2 * 3 + 1);
    if (!inb_resize(world, &table->stacks, capacity, sizeof *table->stacks) ||
        !inb_resize(world, &table->pending, capacity, sizeof *table->pending) ||
        !inb_resize(world, &table->mixing, capacity, sizeof *table->mixing) ||
        !inb_resize(world, &table->watches, capacity, sizeof *table->watches)) {
        return false;
    }
    table->capacity = capacity;
    return true;
}

inb_status inb_target_add(inb_world *world, const inb_target_def *def, inb_target *target) {
    inb_target_def own = inb_target_defaults(INB_TYPE_NONE);
    if (target) *target = (inb_target){0};
    if (!world || !target || !inb_adopt_def(&own, def)) return INB_ERROR_ARGUMENT;
    uint32_t width = inb_type_width(own.type);
    if (!width || (uint32_t)own.euler_order > INB_ORDER_XZY ||
        !inb_values_allowed(own.value, width)) {
        return INB_ERROR_VALUE;
    }
    inb_target_table *table = &world->targets;
    if (!table->first_free && table->count == INB_MAX_TARGETS) return INB_ERROR_LIMIT;
    if (!reserve(world)) return INB_ERROR_MEMORY;

    bool reused = table->first_free != 0;
    uint32_t index = reused ? table->first_free - 1 : table->count++;
    inb_stack *stack = inb_stack_at(world, index);
    if (reused) table->first_free = stack->users;
    *stack = (inb_stack){
        .generation = reused ? stack->generation + 1 : 1,
        .pending = reused && stack->pending,
        .users = 1,
        .tops = {INB_NONE, INB_NONE, INB_NONE, INB_NONE},
        .rows = INB_NONE,
        .highest = {INB_NONE, INB_NONE, INB_NONE, INB_NONE},
        .shown = {INB_NONE, INB_NONE, INB_NONE, INB_NONE},
        .mixing_at = INB_NONE,
        .watch_at = INB_NONE,
        .type = (uint8_t)own.type,
        .order = (uint8_t)own.euler_order,
        .whole = inb_is_rotation(own.type) ? 7 : (uint8_t)((1 << width) - 1),
        .convert = own.convert,
        .late_spins = own.late_spins,
    };
    inb_blend base = {inb_widen(own.value, width), INB_FORM_PLAIN};
    if (own.type == INB_TYPE_QUATERNION) {
        base = (inb_blend){inb_unit_quaternion(own.value), INB_FORM_QUATERNION};
    }
    inb_blend_store(&base, &stack->base);
    *target = (inb_target){index, stack->generation};
    return INB_OK;
}

void inb_stack_release(inb_world *world, uint32_t target) {
    inb_stack *stack = inb_stack_at(world, target);
    world->targets.version++;
    if (--stack->users > 0) return;
    inb_outputs_assign(world, target);
    stack->in_place = false;
    stack->location = NULL;
    stack->owed = stack->changed = 0;
    stack->generation++;
    stack->users = world->targets.first_free;
    world->targets.first_free = target + 1;
}

static bool accepts(const inb_stack *stack, inb_type type) {
    return inb_is_rotation(stack->type) ? type == INB_TYPE_EULER || type == INB_TYPE_QUATERNION
                                        : type == stack->type;
}

inb_status inb_target_get(inb_world *world, inb_target target, inb_type type, float value[4]) {
    const inb_stack *stack = inb_stack_of(world, target);
    if (!stack) return INB_ERROR_HANDLE;
    if (!value || !accepts(stack, type)) return INB_ERROR_ARGUMENT;
    inb_blend blend = inb_stack_value(world, stack, 0);
    inb_blend_reform(stack, &blend, type == INB_TYPE_QUATERNION);
    inb_narrow(&blend.vector, 4, value);
    return INB_OK;
}

inb_status inb_target_set_order(inb_world *world, inb_target target, inb_euler_order order) {
    inb_stack *stack = inb_stack_of(world, target);
    if (!stack) return INB_ERROR_HANDLE;
    if ((uint32_t)order > INB_ORDER_XZY) return INB_ERROR_VALUE;
    if (order == stack->order) return INB_OK;
    inb_blend base = inb_blend_load(&stack->base);
    inb_blend_reform(stack, &base, true);
    inb_blend_store(&base, &stack->base);
    stack->order = (uint8_t)order;
    inb_layer_drop_settled(world, inb_stack_bottom(world, stack, INB_ACTIVE));
    inb_layer_drop_settled(world, inb_stack_bottom(world, stack, INB_ADDING));
    inb_stack_unsettle(world, target.index, 0);
    return INB_OK;
}

/* Writes the host's numbers over `shown`, and returns the components that they change. */
static uint32_t find_moves(const inb_stack *stack, inb_type type, const float *value,
                           inb_blend *shown) {
    double rounding = inb_is_rotation(type)    ? ROTATION_ROUNDING
                      : type == INB_TYPE_COLOR ? COLOR_ROUNDING
                                               : 0;
    inb_blend_reform(stack, shown, type == INB_TYPE_QUATERNION);
    const double *wrapped = shown->vector.v + 2;
    if (shown->form == INB_FORM_WRAPPED && value[0] == wrapped[0] && value[1] == wrapped[1])
        return 0;
    uint32_t moved = 0;
    for (uint32_t i = 0; i < inb_type_width(type); i++) {
        double known = (float)shown->vector.v[i];
        if (!inb_values_allowed(value + i, 1)) continue;
        if (inb_within(value[i] - known, rounding * (1 + inb_abs(known)))) continue;
        shown->vector.v[i] = value[i];
        moved |= 1U << i;
    }
    if (moved && type == INB_TYPE_QUATERNION) {
        if (inb_normalize(&shown->vector) == 0) shown->vector = INB_IDENTITY_QUATERNION;
        return stack->whole;
    }
    if (moved && shown->form == INB_FORM_WRAPPED) {
        *shown = (inb_blend){{{shown->vector.v[0], shown->vector.v[1]}}, INB_FORM_PLAIN};
    }
    return moved;
}

static bool same_rotation(const inb_stack *stack, inb_blend a, inb_blend b) {
    inb_blend_reform(stack, &a, true);
    inb_blend_reform(stack, &b, true);
    inb_normalize(&a.vector);
    inb_normalize(&b.vector);
    return inb_abs(inb_dot(&a.vector, &b.vector)) > SAME_ROTATION;
}

/* Has a tween continue from the host's value, in these components. */
static bool follow(inb_world *world, uint32_t slot, const inb_blend *held, uint32_t components) {
    if (!components || !inb_slot_follows(world, slot)) return true;
    const inb_stack *stack = inb_stack_under(world, slot);
    inb_blend value = inb_layer_value(world, slot, 0);
    /* An angle that a later layer sets shows in every number of a quaternion. */
    if (value.form == INB_FORM_QUATERNION && components != stack->whole) return true;
    inb_blend_apply(stack, &value, *held, components, 1, false);
    float floats[4];
    inb_layer_take(world, slot, value, floats);
    if (!inb_slot_rebase(world, slot, floats)) return false;
    inb_run_refresh(world, world->targets.layers[slot].first);
    return true;
}

static bool tell_followers(inb_world *world, const inb_stack *stack, const inb_blend *held,
                           uint32_t moved) {
    for (inb_list list = INB_ACTIVE; stack->followers && list >= INB_WAITING; list--) {
        INB_EACH_LAYER (slot, world, stack, list) {
            uint32_t driven = world->targets.layers[slot].driven;
            if (!follow(world, slot, held, driven & moved)) return false;
            if (list == INB_ACTIVE && !(moved &= ~driven)) return true;
        }
    }
    return true;
}

inb_status inb_target_set(inb_world *world, inb_target target, inb_type type,
                          const float value[4]) {
    inb_stack *stack = inb_stack_of(world, target);
    if (!stack) return INB_ERROR_HANDLE;
    if (!value || !accepts(stack, type)) return INB_ERROR_ARGUMENT;
    /* The host's write to such a value lasts only until the value is next published. */
    if (stack->underlay && stack->underlay->is_driven(stack->underlay)) return INB_OK;
    const inb_blend shown = inb_stack_value(world, stack, 0);
    const bool driven = stack->underlay || stack->tops[INB_ACTIVE] != INB_NONE ||
                        stack->tops[INB_ADDING] != INB_NONE;
    inb_blend held = shown;
    uint32_t moved = find_moves(stack, type, value, &held);
    if (!driven) {
        if (moved || held.form != shown.form) inb_blend_store(&held, &stack->base);
    } else if (moved && inb_is_rotation(type) &&
               (shown.form != INB_FORM_PLAIN || held.form != INB_FORM_PLAIN || stack->underlay)) {
        /* One rotation can be written in several ways. */
        moved = same_rotation(stack, shown, held) ? 0 : stack->whole;
    }
    stack->moved = 0;
    if (!moved) return INB_OK;
    stack->under_way &= (uint8_t)~moved;
    inb_stack_note_change(world, stack);
    if (!tell_followers(world, stack, &held, moved)) return INB_ERROR_MEMORY;
    if (!driven) return INB_OK;
    inb_stack_set_base(world, target.index, &held, moved);
    stack->moved = (uint8_t)moved;
    stack->moved_at = world->time.now;
    return INB_OK;
}

inb_status inb_target_set_late(inb_world *world, inb_target target, const float value[4]) {
    inb_stack *stack = inb_stack_of(world, target);
    if (!stack) return INB_ERROR_HANDLE;
    if (!value || !inb_is_rotation(stack->type)) return INB_ERROR_ARGUMENT;
    uint32_t slot = stack->shown[0];
    bool unwatched = stack->watch_at == INB_NONE && slot != INB_NONE;
    bool enough = true;
    if (unwatched && inb_slot_follows(world, slot) && inb_values_allowed(value, 4)) {
        int64_t now = world->time.now;
        world->time.now = world->time.previous;
        enough = inb_slot_rebase(world, slot, value);
        world->time.now = now;
        inb_run_refresh(world, world->targets.layers[slot].first);
        stack->late_spins = false;
    }
    inb_stack_unsettle(world, target.index, stack->whole);
    return enough ? INB_OK : INB_ERROR_MEMORY;
}
