/*
 * Targets and their layers. A target is a value of the host's. A layer is a slot that moves a
 * target. A target's state is its stack:
 *
 *     adding    [shake] - [bob]             summed on top
 *     carry                                 left by adding layers that ended over an active layer
 *     active    [walk] - [hover]  <- top    each blended over the layer before it
 *     base                                  the host's value, and what ended layers have left
 *
 *     waiting   [later]                     still in their delay, so they hide nothing
 *
 * Each list is a ring through the column of layers. Where every layer that shows is opaque, each
 * layer's slot has an output straight to the target, and nothing is mixed.
 */
#ifndef INB_VALUE_LAYERS_H
#define INB_VALUE_LAYERS_H

#include "value/value.h"

typedef enum inb_list { INB_UNLISTED, INB_WAITING, INB_ACTIVE, INB_ADDING, INB_LISTS } inb_list;

/* With a form other than PLAIN, all four numbers count, whatever the target's width. */
typedef enum inb_form { INB_FORM_PLAIN, INB_FORM_QUATERNION, INB_FORM_WRAPPED } inb_form;

/* A target's value on its way through the layers. A PLAIN rotation is angles in degrees. */
typedef struct inb_blend {
    inb_vector vector;
    inb_form form;
} inb_blend;

typedef struct inb_stored {
    float numbers[4];
    inb_form form;
} inb_stored;

/* A mask of components has a bit for each of x, y, z and w. */
typedef struct inb_layer {
    /* Layers lie in order of `command`, then `start`, then the `order` of their clocks. */
    uint64_t command; /* the order of the outermost timeline or group; otherwise the layer's own */
    int64_t start;    /* on that timeline */
    uint32_t target;
    uint32_t above, below;
    uint32_t first; /* its motion's first slot */
    /* For a revert: the target's value before this layer, or all that an adding layer has left. */
    inb_stored undo;
    uint8_t list, composite;
    uint8_t components; /* the mask that it was given */
    uint8_t driven;     /* those of its components that other layers have not taken */
    uint8_t lent;       /* those that a seek takes back: see src/motion/lending.c */
    bool late_start : 1, rival : 1;
    bool has_undo : 1; /* it first showed outside any timeline, so `undo` has the value before it */
    bool has_shown : 1; /* it has given a value since it was added or reverted */
    bool follows : 1;   /* on no timeline, it would continue from where the host puts the target */
    bool needs_start : 1; /* this run's start value has yet to be read */
    bool folded : 1;      /* its last value is in the base */
} inb_layer;

/*
 * The mix up to and including one layer, kept from when that layer was on top. A timeline's
 * layers stay listed when they are over. The lowest of those are *settled*: their mixes hold until
 * one of them changes, or `beneath` does.
 */
typedef struct inb_kept_mix {
    inb_blend value;
    uint64_t version;  /* inb_target_table.version at that time, plus 1; or INB_SETTLED */
    inb_blend beneath; /* of a list's bottom layer: the value that it was blended onto */
} inb_kept_mix;

#define INB_SETTLED UINT64_MAX

/*
 * A moving value from outside the world, such as a part of a rig's pose, that lies beneath a
 * target's base. The base then shows only as far as ended layers and the host have covered it.
 */
typedef struct inb_underlay inb_underlay;
struct inb_underlay {
    /* The outside value, with the base laid over it. */
    inb_blend (*value)(const inb_underlay *underlay);
    /* Whether anything outside is moving the value. If not, the target acts as an ordinary one. */
    bool (*is_driven)(const inb_underlay *underlay);
    /* Has the base wholly cover these components, or leaves them wholly uncovered. */
    void (*set_cover)(inb_underlay *underlay, uint32_t components, bool covers);
    /* Takes the place of laying an ended layer's value into the base. */
    void (*fold)(inb_underlay *underlay, uint32_t slot, uint32_t components, double weight);
};

typedef struct inb_stack {
    float value[4], converted[4]; /* as last mixed */
    inb_stored base, carry;
    inb_stored destination; /* where a `from` that has not arrived was going */
    uint32_t generation;    /* odd while the target is in use */
    uint32_t users; /* its layers, plus 1 for its handle. If free: the next free index + 1 */
    uint32_t tops[INB_LISTS];
    uint32_t rows;       /* the root of a sorted set: see src/timeline/rows.c */
    uint32_t highest[4]; /* the last answers of inb_stack_highest, which may be out of date */
    uint32_t shown[4];   /* the slot whose output is each component */
    uint32_t mixing_at, watch_at;
    uint32_t followers; /* listed layers that continue from where the host puts the target */
    uint32_t *location; /* with `change_flag`, the reader's: see locations.h */
    bool *change_flag;
    inb_underlay *underlay; /* or NULL */
    int64_t moved_at;
    uint8_t type, order;
    /* Masks of components. */
    uint8_t whole;        /* all that it has */
    uint8_t reach;        /* at least all that the active layers drive */
    uint8_t adding_reach; /* the same for the adding layers */
    uint8_t driven;       /* all that anything drives, as of the last inb_outputs_assign */
    uint8_t carried;      /* all that `carry` holds */
    uint8_t under_way;    /* all that `destination` holds */
    uint8_t moved;        /* those in which the host's value overrides the layers', at `moved_at` */
    uint8_t owed;         /* those to publish in any case */
    uint8_t changed;      /* those to publish if they are driven */
    bool convert : 1, late_spins : 1, removed : 1, in_place : 1;
    bool drives_weight : 1, drives_speed : 1;
    bool is_summed : 1; /* a rig has summed it over time: a blend's value, or a carrier's heading */
    bool speed_stale : 1; /* it drives a speed, and has changed since that was sampled */
    bool pending : 1;     /* it is in the list of pending targets */
    bool stale : 1;       /* its outputs must be assigned again */
    bool busy : 1;        /* it is being visited */
} inb_stack;

static inline inb_stack *inb_stack_at(const inb_world *world, uint32_t target) {
    return &world->targets.stacks[target];
}

static inline inb_stack *inb_stack_under(const inb_world *world, uint32_t slot) {
    return inb_stack_at(world, world->targets.layers[slot].target);
}

static inline inb_type inb_channel_type(const inb_clip *clip, uint32_t channel) {
    return channel == INB_CHANNEL_VALUE      ? clip->type
           : channel == INB_CHANNEL_ROTATION ? INB_TYPE_QUATERNION
           : channel < INB_CHANNEL_OFFSET    ? INB_TYPE_VEC3
                                             : INB_TYPE_VEC2;
}

static inline inb_type inb_slot_type(const inb_world *world, uint32_t slot) {
    return inb_channel_type(world->slots.records[slot].clip, world->slots.records[slot].channel);
}

static inline bool inb_is_rotation(uint32_t type) { return type >= INB_TYPE_EULER; }

/* Visits a list from the top down. The visited layer must stay in the list. */
#define INB_EACH_LAYER(slot, world, stack, list)                                                   \
    for (uint32_t slot = (stack)->tops[list]; (slot) != INB_NONE;                                  \
         (slot) = inb_layer_below(world, slot))

/* Visits the slots of a motion that have a target. */
#define INB_EACH_LAYER_OF(slot, world, first)                                                      \
    INB_EACH_SLOT (slot, world, first)                                                             \
        if ((world)->slots.records[slot].has_target)

static inline inb_layer *inb_layer_at(const inb_world *world, uint32_t slot) {
    inb_count_visit(world);
    return &world->targets.layers[slot];
}

/* NULL if the handle is stale. */
static inline inb_stack *inb_stack_of(const inb_world *world, inb_target target) {
    if (!world || target.index >= world->targets.count || !(target.generation & 1)) return NULL;
    inb_stack *stack = inb_stack_at(world, target.index);
    return stack->generation == target.generation && !stack->removed ? stack : NULL;
}

/* The neighbours of a layer in its list; INB_NONE past either end. */
static inline uint32_t inb_layer_below(const inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    const uint32_t top = inb_stack_under(world, slot)->tops[layer->list];
    return layer->below == top ? INB_NONE : layer->below;
}

static inline uint32_t inb_layer_above(const inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    return slot == inb_stack_under(world, slot)->tops[layer->list] ? INB_NONE : layer->above;
}

static inline uint32_t inb_stack_bottom(const inb_world *world, const inb_stack *stack,
                                        inb_list list) {
    return stack->tops[list] == INB_NONE ? INB_NONE : inb_layer_at(world, stack->tops[list])->above;
}

/* Whether the slot plays from given values to its start value, as a host's `from` does. */
static inline bool inb_slot_is_from(const inb_world *world, uint32_t slot) {
    const inb_clip *clip = world->slots.records[slot].clip;
    return clip->details->to_initial && clip->flags & INB_CLIP_HAS_FROM;
}

/* Whether a tween's channel continues from where the host puts its target. */
static inline bool inb_slot_follows(const inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    return layer->follows && inb_parent_of(world, layer->first) == INB_NONE;
}

/* ---- Mixing: blend.c ---- */

/* To find a velocity, `shift` moves each layer that many seconds along its tangent. */

inb_blend inb_blend_load(const inb_stored *stored);
void inb_blend_store(const inb_blend *blend, inb_stored *stored);
/* Converts a rotation to a quaternion, or to angles. */
void inb_blend_reform(const inb_stack *stack, inb_blend *blend, bool quaternion);
/* Blends `value` onto `onto`, in these components. */
void inb_blend_apply(const inb_stack *stack, inb_blend *onto, inb_blend value, uint32_t components,
                     double weight, bool adds);

inb_form inb_layer_form(const inb_world *world, uint32_t slot);
/* Converts four floats of the slot's own type to a value of its target, and back. */
inb_blend inb_layer_place(const inb_world *world, uint32_t slot, const float *floats);
void inb_layer_take(const inb_world *world, uint32_t slot, inb_blend value, float *floats);
/* The layer's value at a time of its own, and its value now. */
inb_blend inb_layer_value_at(const inb_world *world, uint32_t slot, int64_t time, double shift);
inb_blend inb_layer_value(const inb_world *world, uint32_t slot, double shift);

/* A motion's weight or weight driver, times its fade, times the same of each ancestor. */
double inb_effective_weight(const inb_world *world, uint32_t first, double shift);
/* Whether the motion's layers hide what lies beneath, and will until its weight is changed. */
bool inb_motion_is_opaque(const inb_world *world, uint32_t first);

/* The target's value beneath its adding layers, and its value with them. */
inb_blend inb_stack_beneath(const inb_world *world, const inb_stack *stack, double shift);
inb_blend inb_stack_value(const inb_world *world, const inb_stack *stack, double shift);

/* Call this when a layer may change. It drops the settled mixes from that layer up. */
void inb_layer_drop_settled(const inb_world *world, uint32_t slot);

/* Gives the value of a layer's target that the layer should start from. */
typedef inb_blend inb_probe(const inb_world *world, uint32_t slot, double shift);

/* The probe that reads the target as it is now. */
inb_probe inb_present_start;

/* A `from` that interrupts another `from` ends where that one would have. This changes `start`. */
void inb_layer_keep_destination(const inb_world *world, uint32_t slot, inb_blend *start);

/* Reads a start value in the slot's own type, and its velocity if the clip is a spring. */
void inb_layer_read_start(const inb_world *world, uint32_t slot, inb_probe *probe, float initial[4],
                          float velocity[4]);

/* ---- Outputs: outputs.c ---- */

/* An output says where a slot's value is written. */
enum inb_output_bit {
    INB_OUTPUT_COMPONENTS = 15, /* the mask of the components to write */
    INB_OUTPUT_LONE = 16,       /* the slot's first float is the one component in the mask */
    INB_OUTPUT_CONVERTED = 32,  /* the slot has a converted value too */
    INB_OUTPUT_TARGET = 64      /* times the target's index */
};

/* The inb_conversion that the target wants of values of this type. */
uint32_t inb_stack_conversion(const inb_stack *stack, inb_type type);
/* Works out which slots go straight to the target, whether it mixes, and whether it is watched. */
void inb_outputs_assign(inb_world *world, uint32_t target);
void inb_outputs_clear(inb_world *world, inb_stack *stack);

/* ---- A stack's lists and base: stack.c ---- */

bool inb_layer_lies_above(const inb_world *world, uint32_t slot, uint32_t other);

/*
 * The highest active layer that drives the first of the `open` components; or INB_NONE. This sets
 * `visible` to all the components in which it is the highest, and takes those out of `open`. A
 * timeline leaves many layers hidden beneath one another, and this does not visit them.
 */
uint32_t inb_stack_highest(const inb_world *world, const inb_stack *stack, uint32_t *open,
                           uint32_t *visible);

void inb_layer_move(inb_world *world, uint32_t slot, inb_list list);
/* Leaves the layer's value in the target's base, in these components; or takes it out again. */
void inb_layer_fold(inb_world *world, uint32_t slot, uint32_t components);
void inb_layer_unfold(inb_world *world, uint32_t slot);
/* Takes out of the target all that an adding layer has left there. */
void inb_layer_undo_additions(inb_world *world, uint32_t slot);
/* Call it before a layer gives these components a value. It keeps `undo` and `destination`. */
void inb_layer_note_showing(inb_world *world, uint32_t slot, uint32_t components);
void inb_stack_set_base(inb_world *world, uint32_t target, const inb_blend *value,
                        uint32_t components);
/* The same for a value that must show, even over an underlay that is being driven. */
void inb_stack_pin_base(inb_world *world, uint32_t target, const inb_blend *value,
                        uint32_t components);
/* Tells the motions whose weight or speed the target drives that it has changed. */
void inb_stack_note_change(inb_world *world, inb_stack *stack);
/* Has the target published: `owed` components in any case, and `changed` components if driven. */
void inb_stack_touch(inb_world *world, uint32_t target, uint32_t owed, uint32_t changed);
/* The same, where a different layer may now show. */
void inb_stack_unsettle(inb_world *world, uint32_t target, uint32_t changed);

/* ---- targets.c and publish.c ---- */

/* Drops one user of a target: a layer that is in no list, or the target's handle. */
void inb_stack_release(inb_world *world, uint32_t target);

/*
 * Has an active layer's new value published. This is for changing many layers at once, as a step
 * does: the caller then sets `mixes_unseen` and `locations_unseen`.
 */
static inline void inb_slot_publish(inb_world *world, uint32_t slot) {
    inb_target_table *table = &world->targets;
    if (table->published == table->listed)
        table->published = table->listed = world->values.change_count;
    /* Listing the slot saves a visit to its layer and its stack. */
    if (table->outputs[slot] && table->listed < world->slots.capacity && !world->drivers.count) {
        world->values.changes[table->listed++] = slot;
    } else {
        const inb_layer *layer = inb_layer_at(world, slot);
        inb_stack_touch(world, layer->target, 0, layer->driven);
    }
}

/* Mixes the target's layers into its own floats, and returns whether those have changed. */
bool inb_stack_mix(const inb_world *world, inb_stack *stack);

/* In place of publishing a target that is read in place: see locations.h. */
void inb_target_locate(inb_world *world, inb_stack *stack);

#endif
