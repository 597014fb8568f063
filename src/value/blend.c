/* Blends a stack of layers into a target's value, in doubles. */
#include "clip/evaluate.h"
#include "clip/tweens/track.h"
#include "math/orders.h"
#include "value/layers.h"

/*
 * A velocity is each layer's analytic velocity, carried through weights and changes of form by
 * moving the layers this many seconds either way along their tangents.
 */
#define TANGENT_SECONDS 0x1p-17

inb_blend inb_blend_load(const inb_stored *stored) {
    return (inb_blend){inb_widen(stored->numbers, 4), stored->form};
}

void inb_blend_store(const inb_blend *blend, inb_stored *stored) {
    inb_narrow(&blend->vector, 4, stored->numbers);
    stored->form = blend->form;
}

void inb_blend_reform(const inb_stack *stack, inb_blend *blend, bool quaternion) {
    if (!inb_is_rotation(stack->type) || quaternion == (blend->form == INB_FORM_QUATERNION)) return;
    if (quaternion) {
        inb_quaternion_from_degrees(blend->vector.v, stack->order);
    } else {
        inb_quaternion_to_degrees(blend->vector.v, stack->order + INB_ORDER_PLAIN);
    }
    blend->form = quaternion ? INB_FORM_QUATERNION : INB_FORM_PLAIN;
}

/* add: onto * value^weight.  Otherwise: slerp(onto, value, weight). */
static void apply_rotation(const inb_stack *stack, inb_blend *onto, inb_blend value, double weight,
                           bool adds) {
    if (value.form == INB_FORM_PLAIN) {
        /* Scaled as angles, a rotation may go more than half way round. */
        value.vector = inb_scale(&value.vector, weight);
        weight = 1;
    }
    inb_blend_reform(stack, &value, true);
    inb_blend_reform(stack, onto, true);
    if (weight != 1) {
        value.vector =
            inb_slerp(adds ? &INB_IDENTITY_QUATERNION : &onto->vector, &value.vector, weight);
    }
    onto->vector = adds ? inb_multiply(&onto->vector, &value.vector) : value.vector;
}

void inb_blend_apply(const inb_stack *stack, inb_blend *onto, inb_blend value, uint32_t components,
                     double weight, bool adds) {
    bool whole = components == stack->whole;
    if (whole && weight == 1 && !adds) {
        *onto = value;
        return;
    }
    if (weight == 0) return;
    if (inb_is_rotation(stack->type) &&
        (adds ? whole || value.form : whole && value.form == INB_FORM_QUATERNION)) {
        apply_rotation(stack, onto, value, weight, adds);
        return;
    }
    inb_blend_reform(stack, &value, false);
    inb_blend_reform(stack, onto, false);
    onto->form = INB_FORM_PLAIN;
    for (uint32_t i = 0; i < 4; i++) {
        double *number = &onto->vector.v[i];
        double given = value.vector.v[i];
        if (!(stack->whole >> i & 1)) *number = 0;
        if (!(components >> i & 1)) continue;
        *number = adds          ? *number + given * weight
                  : weight == 1 ? given
                                : *number + (given - *number) * weight;
        if (stack->type == INB_TYPE_BOOLEAN) *number = *number >= 0.5;
    }
}

/* The component that a layer of a single number drives. */
static uint32_t offset_of(const inb_world *world, uint32_t slot) {
    bool lone = inb_slot_type(world, slot) == INB_TYPE_NUMBER;
    return lone ? (uint32_t)__builtin_ctz(world->targets.layers[slot].components) : 0;
}

inb_form inb_layer_form(const inb_world *world, uint32_t slot) {
    const inb_record *record = &world->slots.records[slot];
    if (record->channel == INB_CHANNEL_OFFSET) {
        return inb_tween_track_of(record->clip, INB_CHANNEL_OFFSET)->has_continuous
                   ? INB_FORM_WRAPPED
                   : INB_FORM_PLAIN;
    }
    bool turns = inb_slot_type(world, slot) == INB_TYPE_QUATERNION &&
                 inb_is_rotation(inb_stack_under(world, slot)->type);
    return turns ? INB_FORM_QUATERNION : INB_FORM_PLAIN;
}

static inb_blend place(const inb_world *world, uint32_t slot, inb_vector vector) {
    vector.v[offset_of(world, slot)] = vector.v[0];
    return (inb_blend){vector, inb_layer_form(world, slot)};
}

inb_blend inb_layer_place(const inb_world *world, uint32_t slot, const float *floats) {
    return place(world, slot, inb_widen(floats, 4));
}

static inb_vector take(const inb_world *world, uint32_t slot, inb_blend value) {
    inb_type type = inb_slot_type(world, slot);
    inb_blend_reform(inb_stack_under(world, slot), &value, type == INB_TYPE_QUATERNION);
    inb_vector taken = {{0}};
    uint32_t width = value.form == INB_FORM_WRAPPED ? 4 : inb_type_width(type);
    memcpy(taken.v, value.vector.v + offset_of(world, slot), width * sizeof(double));
    return taken;
}

void inb_layer_take(const inb_world *world, uint32_t slot, inb_blend value, float *floats) {
    inb_vector taken = take(world, slot, value);
    inb_narrow(&taken, 4, floats);
}

inb_blend inb_layer_value_at(const inb_world *world, uint32_t slot, int64_t time, double shift) {
    float floats[4];
    inb_slot_sample(world, slot, time, floats);
    inb_vector value = inb_widen(floats, 4);
    if (shift != 0) {
        inb_channel_run path;
        inb_channel_run run = inb_channel_run_of(world, slot, &path);
        inb_vector velocity;
        inb_velocity(&run, time, velocity.v);
        value = inb_add_scaled(&value, &velocity, shift);
    }
    return place(world, slot, value);
}

inb_blend inb_layer_value(const inb_world *world, uint32_t slot, double shift) {
    if (!inb_record_ticks(&world->slots.records[slot]) || (shift == 0 && !world->time.stepping)) {
        return inb_layer_place(world, slot, inb_four(world->values.current, slot));
    }
    return inb_layer_value_at(world, slot, inb_run_time(world, slot),
                              shift * inb_slot_speed(world, slot));
}

double inb_effective_weight(const inb_world *world, uint32_t first, double shift) {
    double weight = 1;
    for (; world->clocks.details && first != INB_NONE; first = inb_parent_of(world, first)) {
        const inb_clock *clock = inb_clock_at(world, first);
        inb_stack *driver = inb_stack_of(world, clock->weight_driver);
        if (clock->has_fade) weight *= inb_fade_level(world, first);
        if (!driver) weight *= clock->weight;
        /* A timeline's child may move that timeline's weight. The child then has full weight. */
        if (!driver || driver->busy) continue;
        driver->busy = true;
        weight *= inb_stack_value(world, driver, shift).vector.v[0];
        driver->busy = false;
    }
    return weight;
}

bool inb_motion_is_opaque(const inb_world *world, uint32_t first) {
    for (; first != INB_NONE; first = inb_parent_of(world, first)) {
        const inb_clock *clock = inb_clock_at(world, first);
        if (clock->weight != 1 || clock->has_fade || inb_stack_of(world, clock->weight_driver))
            return false;
    }
    return true;
}

/* The column of kept mixes, if it can serve this mix. A weight's driver may depend on itself. */
static inb_kept_mix *kept_mixes(const inb_world *world, const inb_stack *stack, double shift) {
    const bool serves =
        shift == 0 && !world->time.stepping && !stack->drives_weight && !stack->underlay;
    return serves ? world->targets.kept_mixes : NULL;
}

static bool is_kept(const inb_world *world, const inb_kept_mix *kept, uint32_t slot) {
    return kept && slot != INB_NONE && kept[slot].version == world->targets.version + 1;
}

static bool is_settled(const inb_world *world, uint32_t slot) {
    return world->targets.kept_mixes && world->targets.kept_mixes[slot].version == INB_SETTLED;
}

void inb_layer_drop_settled(const inb_world *world, uint32_t slot) {
    for (; slot != INB_NONE && is_settled(world, slot); slot = inb_layer_above(world, slot)) {
        world->targets.kept_mixes[slot].version = 0;
    }
}

/* Drops a list's settled mixes if they were blended onto another value. */
static void note_beneath(const inb_world *world, const inb_stack *stack, inb_list list,
                         const inb_blend *beneath) {
    if (!world->targets.kept_mixes) return;
    const uint32_t bottom = inb_stack_bottom(world, stack, list);
    inb_blend *former = &world->targets.kept_mixes[bottom].beneath;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    const bool same_numbers = memcmp(&former->vector, &beneath->vector, sizeof former->vector) == 0;
    if (!same_numbers || former->form != beneath->form) inb_layer_drop_settled(world, bottom);
    *former = *beneath;
}

/* Whether a layer is over, has a weight that stays, and has only settled layers beneath. */
static bool can_settle(const inb_world *world, uint32_t slot) {
    if (!world->targets.kept_mixes || world->slots.records[slot].state != INB_STATE_FINISHED)
        return false;
    for (uint32_t first = inb_layer_at(world, slot)->first; first != INB_NONE;
         first = inb_parent_of(world, first)) {
        const inb_clock *clock = inb_clock_at(world, first);
        if (clock->has_fade || inb_stack_of(world, clock->weight_driver)) return false;
    }
    const uint32_t below = inb_layer_below(world, slot);
    return below == INB_NONE || is_settled(world, below);
}

/* Blends a list's layers onto `value`, from `lowest` to the top. A kept mix there replaces it. */
static inb_blend mix_upwards(const inb_world *world, const inb_stack *stack, uint32_t lowest,
                             double shift, inb_blend value) {
    inb_kept_mix *kept = kept_mixes(world, stack, shift);
    for (uint32_t slot = lowest; slot != INB_NONE; slot = inb_layer_above(world, slot)) {
        const inb_layer *layer = inb_layer_at(world, slot);
        if (is_kept(world, kept, slot) || is_settled(world, slot)) {
            value = world->targets.kept_mixes[slot].value;
            continue;
        }
        inb_blend_apply(stack, &value, inb_layer_value(world, slot, shift), layer->driven,
                        inb_effective_weight(world, layer->first, shift),
                        layer->list == INB_ADDING);
        const bool settles = can_settle(world, slot);
        if (!settles && !(kept && slot == stack->tops[layer->list])) continue;
        world->targets.kept_mixes[slot].value = value;
        world->targets.kept_mixes[slot].version =
            settles ? INB_SETTLED : world->targets.version + 1;
    }
    return value;
}

/* Lays the highest layer of each component on `value`. False if any of those is not opaque. */
static bool cover(const inb_world *world, const inb_stack *stack, double shift, inb_blend *value) {
    uint32_t open = stack->reach;
    uint32_t visible;
    for (uint32_t slot; (slot = inb_stack_highest(world, stack, &open, &visible)) != INB_NONE;) {
        if (!inb_motion_is_opaque(world, inb_layer_at(world, slot)->first)) return false;
        inb_blend_apply(stack, value, inb_layer_value(world, slot, shift), visible, 1, false);
    }
    return true;
}

static inb_blend mix_active(const inb_world *world, const inb_stack *stack, double shift,
                            const inb_blend *bottom) {
    note_beneath(world, stack, INB_ACTIVE, bottom);
    const inb_kept_mix *kept = kept_mixes(world, stack, shift);
    uint32_t lowest = INB_NONE;
    uint32_t open = stack->reach;
    INB_EACH_LAYER (slot, world, stack, INB_ACTIVE) {
        lowest = slot;
        const inb_layer *layer = inb_layer_at(world, slot);
        if (inb_motion_is_opaque(world, layer->first)) open &= ~layer->driven;
        if (!open || is_kept(world, kept, slot) || is_settled(world, slot)) break;
    }
    return mix_upwards(world, stack, lowest, shift, *bottom);
}

inb_blend inb_stack_beneath(const inb_world *world, const inb_stack *stack, double shift) {
    const inb_blend bottom =
        stack->underlay ? stack->underlay->value(stack->underlay) : inb_blend_load(&stack->base);
    inb_blend value = bottom;
    if (!cover(world, stack, shift, &value)) value = mix_active(world, stack, shift, &bottom);
    if (stack->carried) {
        inb_blend_apply(stack, &value, inb_blend_load(&stack->carry), stack->carried, 1, true);
    }
    return value;
}

/* Blends the adding layers onto `beneath`. */
static inb_blend mix_adding(const inb_world *world, const inb_stack *stack, double shift,
                            const inb_blend *beneath) {
    note_beneath(world, stack, INB_ADDING, beneath);
    const inb_kept_mix *kept = kept_mixes(world, stack, shift);
    uint32_t lowest = INB_NONE;
    INB_EACH_LAYER (slot, world, stack, INB_ADDING) {
        lowest = slot;
        if (is_kept(world, kept, slot) || is_settled(world, slot)) break;
    }
    return mix_upwards(world, stack, lowest, shift, *beneath);
}

inb_blend inb_stack_value(const inb_world *world, const inb_stack *stack, double shift) {
    inb_blend value = inb_stack_beneath(world, stack, shift);
    if (stack->tops[INB_ADDING] == INB_NONE) return value;
    if (inb_is_rotation(stack->type) || stack->type == INB_TYPE_BOOLEAN)
        return mix_adding(world, stack, shift, &value);
    /* Plain numbers are summed by themselves, so their settled mixes hold while `value` moves. */
    const inb_blend sum = mix_adding(world, stack, shift, &(inb_blend){{{0}}, INB_FORM_PLAIN});
    inb_blend_apply(stack, &value, sum, stack->adding_reach, 1, true);
    return value;
}

void inb_layer_keep_destination(const inb_world *world, uint32_t slot, inb_blend *start) {
    const inb_stack *stack = inb_stack_under(world, slot);
    const uint32_t components = stack->under_way & inb_layer_at(world, slot)->components;
    if (components && inb_slot_is_from(world, slot))
        inb_blend_apply(stack, start, inb_blend_load(&stack->destination), components, 1, false);
}

inb_blend inb_present_start(const inb_world *world, uint32_t slot, double shift) {
    const inb_stack *stack = inb_stack_under(world, slot);
    inb_blend value = inb_stack_beneath(world, stack, shift);
    if (stack->moved && stack->moved_at == world->time.now) {
        inb_blend_apply(stack, &value, inb_blend_load(&stack->base), stack->moved, 1, false);
    }
    inb_layer_keep_destination(world, slot, &value);
    return value;
}

void inb_layer_read_start(const inb_world *world, uint32_t slot, inb_probe *probe, float initial[4],
                          float velocity[4]) {
    const inb_layer *layer = &world->targets.layers[slot];
    inb_type type = inb_slot_type(world, slot);
    memset(velocity, 0, sizeof(float[4]));
    if (layer->composite == INB_COMPOSITE_ADD) {
        memset(initial, 0, sizeof(float[4]));
        initial[3] = type == INB_TYPE_QUATERNION ? 1 : 0;
        return;
    }
    inb_layer_take(world, slot, probe(world, slot, 0), initial);
    if (!inb_clip_is_spring(world->slots.records[slot].clip)) return;

    inb_vector ahead = take(world, slot, probe(world, slot, TANGENT_SECONDS));
    inb_vector behind = take(world, slot, probe(world, slot, -TANGENT_SECONDS));
    inb_vector change = inb_add_scaled(&ahead, &behind, -1);
    bool angles =
        inb_is_rotation(inb_stack_under(world, slot)->type) && type != INB_TYPE_QUATERNION;
    for (uint32_t i = 0; i < 4; i++) {
        bool driven =
            type == INB_TYPE_QUATERNION || layer->components >> offset_of(world, slot) >> i & 1;
        /* An angle that comes from a quaternion may wrap round between the two. */
        if (!driven || (angles && !inb_within(change.v[i], 90))) change.v[i] = 0;
    }
    change = inb_scale(&change, 0.5 / TANGENT_SECONDS);
    inb_narrow(&change, 4, velocity);
}
