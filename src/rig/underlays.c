/*
 * Motions on the properties that clips drive. Such a target's layers are mixed over the rig's pose
 * at that very instant, so start values and weights do not depend on where frames fall.
 */
#include "math/precise.h"
#include "rig/host.h"
#include "rig/rig.h"

/* Values this close, for their size, count as the same. */
#define SAME_VALUE 1e-6

struct inb_pose_underlay {
    inb_underlay hooks; /* first, so that a stack leads back to this struct */
    inb_rig *rig;
    inb_pose_underlay *next;
    uint32_t target, slot;
    double cover[4]; /* for each component, the weight of the base over the pose */
    uint32_t fading; /* the components whose cover ramps to 0 over the fade */
    int64_t fade_start, fade_length;
    int64_t covered_when;
};

static inb_stack *stack_of(const inb_pose_underlay *underlay) {
    return inb_stack_at(underlay->rig->world, underlay->target);
}

static bool is_transform(const inb_pose_underlay *underlay) {
    return underlay->slot < 3 * underlay->rig->skeleton->layout.node_count;
}

/* A transform's part has one slot, and any other target has a slot for each component. */
static uint32_t slot_of(const inb_pose_underlay *underlay, uint32_t component) {
    return underlay->slot + (is_transform(underlay) ? 0 : component);
}

static bool instance_drives(const inb_clip_instance *instance, const inb_pose_underlay *underlay) {
    const float *mask = instance->def.mask;
    for (uint32_t i = 0; i < instance->def.clip_count; i++) {
        const inb_tracks *tracks = instance->clips[i].tracks;
        for (uint32_t component = 0; stack_of(underlay)->whole >> component; component++) {
            const uint32_t slot = slot_of(underlay, component);
            if (!inb_set_has(tracks->moving, slot) && !inb_set_has(tracks->resting, slot)) continue;
            const int32_t owner = instance->rig->skeleton->owners[slot];
            if (!mask || (owner >= 0 && mask[owner] > 0)) return true;
        }
    }
    return false;
}

static bool is_driven(const inb_underlay *hooks) {
    const inb_pose_underlay *underlay = (const inb_pose_underlay *)hooks;
    for (uint32_t i = underlay->rig->shown_count; i-- > 0;) {
        if (instance_drives(underlay->rig->shown[i], underlay)) return true;
    }
    return false;
}

/* The part of their cover that the fading components still have. */
static double fade_level(const inb_pose_underlay *underlay) {
    const int64_t elapsed = underlay->rig->world->time.now - underlay->fade_start;
    if (elapsed >= underlay->fade_length) return 0;
    return 1 - (double)elapsed / (double)underlay->fade_length;
}

/* Ends the fade in these components, at the cover that they have now. */
static void stop_fading(inb_pose_underlay *underlay, uint32_t components) {
    for (uint32_t i = 0; i < 4; i++) {
        if ((components & underlay->fading) >> i & 1) underlay->cover[i] *= fade_level(underlay);
    }
    underlay->fading &= ~components;
}

/* Components that have one weight are blended together, so that a whole rotation is slerped. */
static void blend_each(const inb_stack *stack, inb_blend *onto, const inb_blend *value,
                       uint32_t components, const double weights[4]) {
    while (components) {
        const double weight = weights[__builtin_ctz(components)];
        uint32_t alike = 0;
        for (uint32_t i = 0; i < 4; i++) alike |= (uint32_t)(weights[i] == weight) << i;
        inb_blend_apply(stack, onto, *value, components & alike, weight, false);
        components &= ~alike;
    }
}

static inb_blend posed_value(const inb_pose_underlay *underlay) {
    const inb_stack *stack = stack_of(underlay);
    const float *floats =
        (const float *)inb_rig_underlying_pose(underlay->rig) + 4 * (size_t)underlay->slot;
    if (inb_is_rotation(stack->type)) return (inb_blend){inb_widen(floats, 4), INB_FORM_QUATERNION};
    inb_blend value = {{{0}}, INB_FORM_PLAIN};
    const size_t stride = is_transform(underlay) ? 1 : 4;
    for (size_t i = 0; stack->whole >> i; i++) value.vector.v[i] = floats[stride * i];
    /* A host that wants converted colours holds linear RGB, and so do its clips. */
    if (stack->type == INB_TYPE_COLOR && stack->convert) {
        value.vector.v[3] = INB_MAX_VALUE;
        inb_color_to_srgb(INB_COLOR_LINEAR, value.vector.v);
    }
    return value;
}

static inb_blend covered_value(const inb_underlay *hooks) {
    const inb_pose_underlay *underlay = (const inb_pose_underlay *)hooks;
    const inb_stack *stack = stack_of(underlay);
    const inb_blend posed = posed_value(underlay);
    const inb_blend base = inb_blend_load(&stack->base);
    inb_blend value = posed;
    blend_each(stack, &value, &base, stack->whole, underlay->cover);
    if (underlay->fading)
        inb_blend_apply(stack, &value, posed, underlay->fading, 1 - fade_level(underlay), false);
    return value;
}

static void set_cover(inb_underlay *hooks, uint32_t components, bool covers) {
    inb_pose_underlay *underlay = (inb_pose_underlay *)hooks;
    for (uint32_t i = 0; i < 4; i++) {
        if (components >> i & 1) underlay->cover[i] = covers;
    }
    underlay->fading &= ~components;
}

/* Whether a layer leaves the target as it found it, as a yoyo or a motion with no fill does. */
static bool leaves_nothing(const inb_world *world, uint32_t slot) {
    const inb_record *record = &world->slots.records[slot];
    if (record->state != INB_STATE_RUNNING && inb_fill_restores(record->clip->details->fill))
        return true;
    const float *start = inb_four(world->values.initials, slot);
    float end[4];
    inb_layer_take(world, slot, inb_layer_value(world, slot, 0), end);
    for (uint32_t i = 0; i < inb_type_width(inb_slot_type(world, slot)); i++) {
        if (!inb_within(end[i] - start[i], SAME_VALUE * inb_abs(start[i]))) return false;
    }
    return true;
}

/* The layer keeps its weight over the pose, so that nothing jumps and the clips still show. */
static void fold(inb_underlay *hooks, uint32_t slot, uint32_t components, double weight) {
    inb_pose_underlay *underlay = (inb_pose_underlay *)hooks;
    const inb_world *world = underlay->rig->world;
    inb_stack *stack = stack_of(underlay);
    if (!(weight > 0) || (is_driven(hooks) && leaves_nothing(world, slot))) return;
    stop_fading(underlay, components);
    double shares[4] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        if (!(components >> i & 1)) continue;
        underlay->cover[i] = 1 - (1 - weight) * (1 - underlay->cover[i]);
        if (underlay->cover[i] != 0) shares[i] = weight / underlay->cover[i];
    }
    const inb_blend value = inb_layer_value(world, slot, 0);
    inb_blend base = inb_blend_load(&stack->base);
    blend_each(stack, &base, &value, components, shares);
    inb_blend_store(&base, &stack->base);
    underlay->covered_when = world->time.now;
}

/* Whether ended adding layers have left anything. A shake that has died down has not. */
static bool has_carry(const inb_stack *stack) {
    for (uint32_t i = 0; i < 4; i++) {
        if (stack->carried >> i & 1 && !inb_within(stack->carry.numbers[i], SAME_VALUE))
            return true;
    }
    return false;
}

static void release(inb_pose_underlay *underlay, uint32_t components, int64_t fade) {
    inb_world *world = underlay->rig->world;
    inb_stack *stack = stack_of(underlay);
    /* An addition fades out as a part of the base. */
    if (has_carry(stack) && stack->tops[INB_ACTIVE] == INB_NONE) {
        const inb_blend value = inb_stack_beneath(world, stack, 0);
        inb_stack_pin_base(world, underlay->target, &value, stack->carried);
    }
    if (fade > 0) {
        const uint32_t fading = (underlay->fading | components) & stack->whole;
        stop_fading(underlay, fading);
        underlay->fading = fading;
        underlay->fade_start = world->time.now;
        underlay->fade_length = fade;
    } else {
        set_cover(&underlay->hooks, components, false);
    }
    inb_stack_touch(world, underlay->target, 0, stack->whole);
}

void inb_underlays_give_way(const inb_clip_instance *entering) {
    const inb_world *world = entering->rig->world;
    const bool is_cued = entering->def.cue != INB_AUTO;
    /* A resting timeline's clips are hidden and shown again as other timelines cover them. */
    if (entering->def.additive || (is_cued && inb_instance_rests(entering))) return;
    for (inb_pose_underlay *each = entering->rig->underlays; each; each = each->next) {
        /* A seek to a timeline's end brings its clips in just after its other children have ended.
         */
        if (is_cued && each->covered_when == world->time.now) continue;
        if (instance_drives(entering, each))
            release(each, 15, world->clocks.fades[entering->motion.index].fade_in);
    }
}

static inb_pose_underlay *underlay_of(const inb_rig *rig, inb_target target) {
    const inb_stack *stack = rig ? inb_stack_of(rig->world, target) : NULL;
    inb_pose_underlay *underlay = stack ? (inb_pose_underlay *)stack->underlay : NULL;
    return underlay && underlay->rig == rig ? underlay : NULL;
}

static inb_transform *allocate_pose(const inb_skeleton *skeleton) {
    const size_t pose_bytes = skeleton->pose_length * sizeof(inb_transform);
    return inb_allocate_zeroed(skeleton->layout.allocator,
                               pose_bytes + inb_skeleton_describe(skeleton).scratch_bytes);
}

inb_status inb_rig_underlie(inb_rig *rig, inb_target target, uint32_t slot) {
    inb_stack *stack = rig ? inb_stack_of(rig->world, target) : NULL;
    if (!stack) return INB_ERROR_HANDLE;
    const inb_pose_layout *layout = &rig->skeleton->layout;
    const bool is_part = slot < 3 * layout->node_count;
    const uint32_t width = is_part ? 1 : inb_type_width(stack->type);
    if (stack->underlay || slot >= layout->slot_count || width > layout->slot_count - slot ||
        inb_is_rotation(stack->type) != (is_part && slot % 3 == INB_TRACK_ROTATION)) {
        return INB_ERROR_VALUE;
    }
    if (!rig->underlying_pose) rig->underlying_pose = allocate_pose(rig->skeleton);
    inb_pose_underlay *underlay =
        rig->underlying_pose ? inb_allocate_zeroed(layout->allocator, sizeof *underlay) : NULL;
    if (!underlay) return INB_ERROR_MEMORY;
    *underlay = (inb_pose_underlay){.hooks = {covered_value, is_driven, set_cover, fold},
                                    .rig = rig,
                                    .next = rig->underlays,
                                    .target = target.index,
                                    .slot = slot,
                                    .covered_when = INB_NEVER};
    rig->underlays = underlay;
    stack->underlay = &underlay->hooks;
    inb_stack_unsettle(rig->world, target.index, 0);
    return INB_OK;
}

/* The target keeps the value that it has now. */
static void detach(inb_pose_underlay **link) {
    inb_pose_underlay *underlay = *link;
    inb_stack *stack = stack_of(underlay);
    const inb_blend value = covered_value(&underlay->hooks);
    inb_blend_store(&value, &stack->base);
    stack->underlay = NULL;
    if (stack->tops[INB_ACTIVE] == INB_NONE && stack->carried) {
        const inb_blend carried = inb_stack_beneath(underlay->rig->world, stack, 0);
        inb_blend_store(&carried, &stack->base);
        stack->carried = 0;
    }
    inb_stack_unsettle(underlay->rig->world, underlay->target, 0);
    *link = underlay->next;
    inb_free(underlay->rig->skeleton->layout.allocator, underlay);
}

void inb_rig_detach_target(inb_rig *rig, inb_target target) {
    const inb_pose_underlay *underlay = underlay_of(rig, target);
    if (!underlay) return;
    inb_pose_underlay **link = &rig->underlays;
    while (*link != underlay) link = &(*link)->next;
    detach(link);
}

void inb_underlays_detach(inb_rig *rig) {
    while (rig->underlays) detach(&rig->underlays);
}

void inb_rig_release_target(inb_rig *rig, inb_target target, uint32_t components, double fade) {
    inb_pose_underlay *underlay = underlay_of(rig, target);
    if (underlay && is_driven(&underlay->hooks))
        release(underlay, components, inb_nanoseconds(fade));
}

inb_cover inb_rig_target_cover(const inb_rig *rig, inb_target target) {
    const inb_pose_underlay *underlay = underlay_of(rig, target);
    if (!underlay) return INB_COVER_NONE;
    inb_cover cover = has_carry(stack_of(underlay)) ? INB_COVER_STEADY : INB_COVER_NONE;
    for (uint32_t i = 0; i < 4; i++) {
        if (underlay->cover[i] == 0) continue;
        if (!(underlay->fading >> i & 1)) {
            cover = INB_COVER_STEADY;
        } else if (fade_level(underlay) > 0) {
            return INB_COVER_FADING;
        }
    }
    return cover;
}

inb_status inb_rig_grow(inb_rig *rig, const inb_skeleton *skeleton) {
    if (!rig) return INB_ERROR_HANDLE;
    if (rig->underlying_pose) {
        inb_transform *pose = allocate_pose(skeleton);
        if (!pose) return INB_ERROR_MEMORY;
        inb_free(rig->skeleton->layout.allocator, rig->underlying_pose);
        rig->underlying_pose = pose;
    }
    const uint32_t added_nodes = skeleton->layout.node_count - rig->skeleton->layout.node_count;
    for (inb_pose_underlay *each = rig->underlays; each; each = each->next) {
        if (!is_transform(each)) each->slot += 3 * added_nodes;
    }
    rig->skeleton = skeleton;
    rig->base = NULL;
    inb_rig_outdate(rig);
    return INB_OK;
}

/* An instance's mask keeps its length, because its clips move none of the new nodes. */
void inb_rig_replace_tracks(inb_rig *rig, const inb_tracks *former, const inb_tracks *tracks) {
    for (inb_clip_instance *each = rig ? rig->first : NULL; each; each = each->next) {
        for (uint32_t i = 0; i < each->def.clip_count; i++) {
            if (each->clips[i].tracks == former) each->clips[i].tracks = tracks;
        }
    }
}
