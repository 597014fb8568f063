#include "sharing/state.h"

#include "rig/rig.h"
#include "timeline/timeline.h"

/* ---- Clocks ---- */

static double length_to_state(int64_t length) {
    return length > INB_MAX_NS ? -1 : inb_milliseconds(length);
}

static int64_t length_from_state(double length) {
    return length < 0 ? INB_NEVER : inb_nanoseconds(length);
}

/* A clip's clock has no watch but its instance. */
static inb_clip_instance *instance_of(const inb_world *world, uint32_t first) {
    return (inb_clip_instance *)inb_clock_first_watch(world, first);
}

static void get_clip(const inb_world *world, uint32_t first, inb_clock_state *state) {
    const inb_fade *fade = &world->clocks.fades[first];
    state->started = inb_clock_at(world, first)->started;
    state->stopping = inb_clock_at(world, first)->stopping;
    state->fade_level = inb_fade_level(world, first);
    state->fades_out = fade->out;
    if (fade->ramping) {
        const double elapsed = (double)(world->time.now - fade->start) * fade->rate;
        state->fade_left = inb_clamp(((double)fade->length - elapsed) / 1e6, 0, INB_MAX_TIME);
    }
    const inb_clip_instance *instance = instance_of(world, first);
    if (!instance) return;
    state->ran_out = instance->ran_out;
    state->handed_over = instance->handed_over;
    state->has_followed = instance->has_followed;
    if (inb_is_blend(instance) && instance->shown)
        state->phase = inb_milliseconds(inb_instance_clip_time(instance, world->time.now));
}

inb_clock_state inb_clock_state_get(const inb_world *world, uint32_t first) {
    const inb_record *record = &world->slots.records[first];
    const inb_clock *clock = inb_clock_at(world, first);
    inb_clock_state state = {.state = record->state,
                             .time = inb_milliseconds(inb_run_time(world, first)),
                             .speed = 1,
                             .weight = clock->weight,
                             .begun = record->begun,
                             .abandoned = clock->abandoned,
                             .reverted = clock->reverted,
                             .fade_level = 1};
    if (clock->parent == INB_NONE) {
        state.speed = inb_own_speed(world, first);
        state.paused = record->paused;
        state.reversed = record->reversed;
    } else {
        const inb_placement *placement = inb_placement_at(world, first);
        state.dead = placement->dead;
        state.resting = placement->resting;
        state.ended = placement->side == INB_AFTER && inb_is_group(world, clock->parent);
    }
    if (inb_holds_children(world, first)) {
        state.dormant = inb_placement_at(world, first)->dormant;
        state.duration = length_to_state(world->clocks.timings[first].duration);
        state.extent = length_to_state(inb_placement_at(world, first)->extent);
    }
    if (clock->has_fade) get_clip(world, first, &state);
    return state;
}

/* A ramp is linear, so the rest of a ramp is a ramp from the present level. */
static void set_fade(inb_world *world, uint32_t first, const inb_clock_state *state) {
    inb_clock *clock = inb_clock_at(world, first);
    if (!clock->has_fade) return;
    inb_clock_will_change(world, first);
    inb_fade *fade = &world->clocks.fades[first];
    fade->from = (float)state->fade_level;
    fade->length = inb_nanoseconds(state->fade_left);
    fade->out = state->fades_out != 0;
    fade->ramping = fade->length > 0;
    fade->start = fade->ramping ? world->time.now : INB_NEVER;
    clock->started = state->started != 0;
    clock->stopping = state->stopping != 0 && fade->out && fade->ramping;
}

void inb_clip_state_set(inb_world *world, uint32_t first, const inb_clock_state *state) {
    inb_clip_instance *instance = instance_of(world, first);
    if (!instance) return;
    inb_observers_settle(world);
    set_fade(world, first, state);
    instance->ran_out = state->ran_out != 0;
    instance->handed_over = state->handed_over != 0;
    instance->handed_order = inb_clock_at(world, first)->order;
    if (inb_is_blend(instance) && instance->shown) {
        instance->anchor_time = inb_nanoseconds(state->phase);
        instance->anchor_elapsed = inb_instance_elapsed(instance, world->time.now);
        inb_markers_reset(instance);
    }
    inb_schedule(world, first);
    inb_observers_settle(world);
}

static void set_as_parent(inb_world *world, uint32_t first, const inb_clock_state *state) {
    inb_placement *holder = inb_placement_at(world, first);
    world->clocks.timings[first].duration = length_from_state(state->duration);
    holder->extent = inb_nanoseconds(state->extent < 0 ? INB_MAX_TIME : state->extent);
    if (inb_is_group(world, first)) return;
    holder->dormant =
        state->dormant != 0 && state->paused != 0 && inb_parent_of(world, first) == INB_NONE;
    inb_resting_sort(world, first);
}

static void set_as_child(inb_world *world, uint32_t first, const inb_clock_state *state) {
    const uint32_t parent = inb_parent_of(world, first);
    inb_placement *placement = inb_placement_at(world, first);
    inb_child_measure(world, first);
    if (state->dead != 0 && !placement->dead) {
        placement->dead = true;
        inb_placement_at(world, parent)->living--;
        inb_group_replace_speaker(world, first);
    } else if (state->ended != 0 && inb_is_group(world, parent)) {
        inb_child_set_side(world, first, INB_AFTER);
        inb_placement_at(world, parent)->entered = true;
    }
    if (state->resting != 0 && !inb_is_group(world, parent)) {
        placement->resting = true;
        inb_timeline_at(world, inb_root_of(world, first))->has_resting = true;
    }
}

inb_status inb_clock_state_set(inb_world *world, uint32_t first, const inb_clock_state *state) {
    const bool is_root = inb_parent_of(world, first) == INB_NONE;
    if (is_root && state->speed != 1 && !inb_run_allow_speed(world, first)) return INB_ERROR_MEMORY;
    if (is_root)
        inb_clock_set_rate(world, first, state->paused != 0,
                           inb_scale_speed(world, first, state->speed));
    if (inb_holds_children(world, first)) set_as_parent(world, first, state);
    if (!is_root) set_as_child(world, first, state);

    const inb_timing timing = inb_timing_of(world, first);
    int64_t time = inb_nanoseconds(state->time);
    if (time < 0 && !timing.runs_backwards) time = 0;
    if (time > inb_timing_end(&timing)) time = inb_timing_end(&timing);
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->slots.records[slot];
        record->state = state->state == INB_STATE_FINISHED ? INB_STATE_FINISHED : INB_STATE_IDLE;
        record->begun = state->begun != 0;
        record->reversed = is_root && state->reversed != 0;
        inb_slot_set_time(world, slot, time);
    }
    inb_clock *clock = inb_clock_at(world, first);
    clock->weight = (float)state->weight;
    clock->abandoned = state->abandoned != 0;
    clock->reverted = state->reverted != 0;
    if (clock->abandoned) inb_report_replaced(world, first);
    set_fade(world, first, state);
    inb_clip_instance *instance = clock->has_fade ? instance_of(world, first) : NULL;
    if (!instance) return INB_OK;
    /* A clip that shows through the delay of a restart has to come in first. */
    clock->started |= is_root && state->fade_level > 0;
    instance->has_followed = state->has_followed != 0;
    instance->followed_when = -INB_MAX_NS;
    return INB_OK;
}

/* ---- Values ---- */

static void widen(double wide[4], const float narrow[4]) {
    for (int i = 0; i < 4; i++) wide[i] = narrow[i];
}

/* Four numbers that are far from unit length stand for no rotation. */
static void narrow(float value[4], const double wide[4], bool is_quaternion) {
    double square = 0;
    for (int i = 0; i < 4; i++) square += wide[i] * wide[i];
    const bool is_usable = !is_quaternion || inb_within(square - 1, 0.5);
    for (int i = 0; i < 4; i++) value[i] = is_usable ? (float)wide[i] : (float)(i == 3);
}

static void get_stored(double numbers[5], const inb_stored *stored) {
    widen(numbers, stored->numbers);
    numbers[4] = stored->form;
}

static inb_stored stored_of(const inb_stack *stack, const double numbers[5]) {
    inb_stored stored = {.form = INB_FORM_PLAIN};
    if (numbers[4] == INB_FORM_QUATERNION && inb_is_rotation(stack->type))
        stored.form = INB_FORM_QUATERNION;
    if (numbers[4] == INB_FORM_WRAPPED && stack->type == INB_TYPE_VEC2)
        stored.form = INB_FORM_WRAPPED;
    narrow(stored.numbers, numbers, stored.form == INB_FORM_QUATERNION);
    return stored;
}

/* ---- Layers ---- */

static bool is_in_row(const inb_world *world, uint32_t slot) {
    const uint32_t root = inb_root_of(world, inb_layer_at(world, slot)->first);
    return inb_kind_of(world, root) == INB_CLOCK_TIMELINE;
}

inb_layer_state inb_layer_state_get(inb_world *world, uint32_t slot) {
    inb_resolve_starts(world, inb_layer_at(world, slot)->first);
    const inb_record *record = &world->slots.records[slot];
    const inb_layer *layer = inb_layer_at(world, slot);
    const inb_value_table *values = &world->values;
    inb_layer_state state = {.lost = layer->components & ~layer->driven,
                             .lent = layer->lent,
                             .needs_start = layer->needs_start,
                             .folded = layer->folded,
                             .has_shown = layer->has_shown,
                             .has_undo = layer->has_undo,
                             .touched = record->touched,
                             .flipped = record->flipped,
                             .resumes = record->resumes,
                             .rebased = values->origins && values->origins[slot]};
    widen(state.start, inb_four(values->initials, slot));
    if (record->first && (record->clip->flags & INB_CLIP_BOUND))
        widen(state.velocity, inb_binding_of(record->clip)->velocity);
    if (record->resumes) widen(state.resume_point, inb_four(values->resume_points, slot));
    if (record->state != INB_STATE_RUNNING || state.rebased != 0)
        widen(state.last, inb_four(values->current, slot));
    if (layer->has_shown) get_stored(state.undo, &layer->undo);
    if (is_in_row(world, slot)) get_stored(state.origin, &inb_row_at(world, slot)->origin);
    return state;
}

static void set_start(inb_world *world, uint32_t slot, const inb_layer_state *state) {
    inb_resolve_starts(world, inb_layer_at(world, slot)->first);
    float start[4];
    float velocity[4];
    narrow(start, state->start, inb_slot_type(world, slot) == INB_TYPE_QUATERNION);
    narrow(velocity, state->velocity, false);
    inb_slot_set_start(world, slot, start, velocity);
}

void inb_layer_start_set(inb_world *world, uint32_t slot, const inb_layer_state *state) {
    const inb_layer_state present = inb_layer_state_get(world, slot);
    bool differs = false;
    for (int i = 0; i < 4; i++) {
        differs |= (float)state->start[i] != (float)present.start[i];
        differs |= (float)state->velocity[i] != (float)present.velocity[i];
    }
    const uint32_t first = inb_layer_at(world, slot)->first;
    const uint32_t root = inb_root_of(world, first);
    if (!differs || world->slots.records[root].state != INB_STATE_RUNNING) return;
    set_start(world, slot, state);
    /* A spring's length depends on its start, and so does the length of the spring's group. */
    if (root != first) inb_child_measure(world, first);
    inb_run_jump(world, root, inb_run_time(world, root));
}

void inb_layer_state_set(inb_world *world, uint32_t slot, const inb_layer_state *state) {
    inb_record *record = &world->slots.records[slot];
    inb_layer *layer = inb_layer_at(world, slot);
    const inb_stack *stack = inb_stack_under(world, slot);
    const bool is_quaternion = inb_slot_type(world, slot) == INB_TYPE_QUATERNION;
    const bool alternates = record->clip->details->direction >= INB_DIRECTION_ALTERNATE;
    record->touched = state->touched != 0;
    record->flipped = alternates && state->flipped != 0;
    record->resumes = alternates && state->resumes != 0;
    if (record->resumes)
        narrow(inb_four(world->values.resume_points, slot), state->resume_point, is_quaternion);
    set_start(world, slot, state);
    float value[4];
    narrow(value, state->last, is_quaternion);
    inb_slot_store(world, slot, value);

    /* A quaternion has no components that could continue alone. */
    const uint32_t lost = is_quaternion && state->lost != 0 ? 15 : (uint32_t)state->lost;
    const uint32_t lent = is_quaternion && state->lent != 0 ? 15 : (uint32_t)state->lent;
    layer->driven = (uint8_t)(layer->components & ~lost);
    layer->lent = (uint8_t)(layer->components & lost & lent);
    inb_clock_at(world, inb_root_of(world, layer->first))->has_lent |= layer->lent != 0;
    layer->needs_start = state->needs_start != 0 && !is_in_row(world, slot);
    layer->has_shown = state->has_shown != 0;
    layer->has_undo = state->has_undo != 0;
    layer->undo = stored_of(stack, state->undo);
    if (is_in_row(world, slot)) inb_row_at(world, slot)->origin = stored_of(stack, state->origin);
}

inb_status inb_layer_state_finish(inb_world *world, uint32_t slot, const inb_layer_state *state) {
    inb_layer *layer = inb_layer_at(world, slot);
    layer->folded = state->folded != 0;
    if (state->rebased == 0 || !inb_slot_follows(world, slot)) return INB_OK;
    float value[4];
    narrow(value, state->last, inb_slot_type(world, slot) == INB_TYPE_QUATERNION);
    if (!inb_slot_rebase(world, slot, value)) return INB_ERROR_MEMORY;
    inb_run_refresh(world, layer->first);
    return INB_OK;
}

/* ---- Targets ---- */

inb_target_state inb_target_state_get(const inb_world *world, uint32_t target) {
    const inb_stack *stack = inb_stack_at(world, target);
    inb_target_state state = {.carried = stack->carried, .under_way = stack->under_way};
    get_stored(state.base, &stack->base);
    if (stack->carried) get_stored(state.carry, &stack->carry);
    if (stack->under_way) get_stored(state.destination, &stack->destination);
    return state;
}

static void replace_stored(const inb_stack *stack, inb_stored *stored, const double numbers[5],
                           uint32_t components) {
    const inb_stored given = stored_of(stack, numbers);
    inb_blend blend = inb_blend_load(stored);
    inb_blend_apply(stack, &blend, inb_blend_load(&given), components, 1, false);
    inb_blend_store(&blend, stored);
}

static uint8_t replace_mask(uint8_t mask, double given, uint32_t components) {
    return (uint8_t)((mask & ~components) | ((uint32_t)given & components));
}

void inb_target_state_set(inb_world *world, uint32_t target, uint32_t components,
                          const inb_target_state *state) {
    inb_stack *stack = inb_stack_at(world, target);
    components &= stack->whole;
    const inb_stored base = stored_of(stack, state->base);
    const inb_blend blend = inb_blend_load(&base);
    inb_stack_set_base(world, target, &blend, components);
    replace_stored(stack, &stack->carry, state->carry, components);
    replace_stored(stack, &stack->destination, state->destination, components);
    stack->carried = replace_mask(stack->carried, state->carried, components);
    stack->under_way = replace_mask(stack->under_way, state->under_way, components);
    stack->moved &= (uint8_t)~components;
    inb_stack_unsettle(world, target, components);
    inb_stack_touch(world, target, components, 0);
}

void inb_speed_driver_release(inb_world *world, uint32_t target) {
    inb_driver_table *drivers = &world->drivers;
    for (uint32_t i = drivers->count; i-- > 0;) {
        if (drivers->items[i].target.index == target)
            drivers->items[i] = drivers->items[--drivers->count];
    }
    inb_stack_at(world, target)->drives_speed = false;
}

uint64_t inb_motion_order(const inb_world *world, inb_motion motion) {
    const bool has_order = inb_record_of(world, motion) && world->clocks.details;
    return has_order ? inb_clock_at(world, motion.index)->order : 0;
}
