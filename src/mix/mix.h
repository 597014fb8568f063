/*
 * Targets and their layers. A target's state is its stack:
 *
 *     adding    [shake] - [bob]              summed on top
 *     carry                                  adds that ended over a layer that is still giving
 *     giving    [walk] - [hover]  <- top     each blended over the one before
 *     base                                   the host's value, and what ended layers have left
 *
 *     waiting   [later]                      in their delay: they hide nothing
 *
 * Each list is a ring through `layers`, which has an item for each slot. Where every layer that
 * shows is opaque, each one's slot is routed straight to the target, and nothing is mixed.
 */
#ifndef INB_MIX_MIX_H
#define INB_MIX_MIX_H

#include <inbetween/mix.h>

#include "world/run.h"

#define INB_NONE UINT32_MAX

typedef enum inb_list { INB_UNLISTED, INB_WAITING, INB_GIVING, INB_ADDING, INB_LISTS } inb_list;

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

typedef struct inb_layer {
    /* Layers lie in the order of these three. */
    uint64_t command; /* the `order` of its outermost timeline, or its own */
    int64_t start;    /* on that timeline */
    uint64_t order;   /* when it was begun, or placed */
    uint32_t target;  /* or INB_NONE */
    uint32_t above, below;
    uint32_t first;  /* its motion's first slot, where the next three are kept */
    uint32_t parent; /* its timeline, or INB_NONE */
    inb_target fader;
    float weight;
    uint8_t list, composite;
    uint8_t components; /* that it was aimed at */
    uint8_t driven;     /* and that have not been taken from it */
    bool late_start : 1, rival : 1;
    bool follows : 1;  /* by itself, it would go on from where the host puts it */
    bool reads : 1;    /* this run's start is still to be read */
    bool folded : 1;   /* what it last gave is in the base */
    bool replaced : 1; /* and the host has not heard */
} inb_layer;

typedef struct inb_stack {
    float value[4], converted[4]; /* as last mixed */
    inb_stored base, carry;
    uint32_t generation; /* odd while it is in use */
    uint32_t users;      /* layers aimed at it; in a free stack, 1 more than the next free one */
    uint32_t tops[INB_LISTS];
    uint32_t last_scripted; /* see src/play/script.c */
    uint32_t shown[4];      /* the slot that is routed to each component */
    uint32_t mixing_at, watch_at;
    uint32_t followers; /* listed layers that care where the host puts it */
    uint32_t *source;   /* for instances: where to note which array has its value */
    int64_t moved_at;
    uint8_t type, order;
    uint8_t whole;   /* all its components */
    uint8_t reach;   /* at least those that the giving layers drive */
    uint8_t driven;  /* those that anything drives, as last routed */
    uint8_t carried; /* those that `carry` has */
    uint8_t moved;   /* those in which, at `moved_at`, the host's value overrides the layers' */
    uint8_t owed;    /* those to publish */
    uint8_t changed; /* those to publish if they are driven */
    bool convert : 1, late_spins : 1, removed : 1;
    bool fades : 1; /* it has been made some motion's weight */
    bool pending : 1, stale : 1, busy : 1;
} inb_stack;

static inline inb_stack *inb_stack_at(const inb_world *world, uint32_t target) {
    return &world->targets.stacks[target];
}

static inline inb_stack *inb_stack_under(const inb_world *world, uint32_t slot) {
    return inb_stack_at(world, world->layers[slot].target);
}

static inline inb_type inb_channel_type(const inb_clip *clip, uint32_t channel) {
    return channel == INB_CHANNEL_VALUE      ? clip->type
           : channel == INB_CHANNEL_ROTATION ? INB_TYPE_QUATERNION
           : channel < INB_CHANNEL_OFFSET    ? INB_TYPE_VEC3
                                             : INB_TYPE_VEC2;
}

static inline inb_type inb_slot_type(const inb_world *world, uint32_t slot) {
    return inb_channel_type(world->records[slot].clip, world->records[slot].channel);
}

static inline bool inb_is_rotation(uint32_t type) { return type >= INB_TYPE_EULER; }

/* Visits a list from the top down. The visited layer must stay in it. */
#define INB_EACH_LAYER(slot, world, stack, list)                                                   \
    for (uint32_t slot = (stack)->tops[list]; (slot) != INB_NONE;                                  \
         (slot) = inb_layer_below(world, slot))

/* targets.c */

/* NULL if the handle is stale. */
inb_stack *inb_stack_of(const inb_world *world, inb_target target);
/* Makes the columns that layers need. */
bool inb_layers_open(inb_world *world);
/* Readies a slot's layer, with no target. */
void inb_layer_clear(inb_world *world, uint32_t slot, uint32_t first);
/* Lets go of a target, for a layer that is in no list or for its handle. */
void inb_stack_release(inb_world *world, uint32_t target);

/* stack.c */

/* The neighbours in its list; INB_NONE past either end. */
uint32_t inb_layer_below(const inb_world *world, uint32_t slot);
uint32_t inb_layer_above(const inb_world *world, uint32_t slot);
uint32_t inb_stack_bottom(const inb_world *world, const inb_stack *stack, inb_list list);
void inb_layer_move(inb_world *world, uint32_t slot, inb_list list);
/* Leaves the layer's value in the target's base, in these components, or takes it out again. */
void inb_layer_fold(inb_world *world, uint32_t slot, uint32_t components);
void inb_layer_unfold(inb_world *world, uint32_t slot);
/* Sets these components of the base. */
void inb_stack_set_base(inb_world *world, uint32_t target, const inb_blend *value,
                        uint32_t components);
/* Has the target published: `owed` components in any case, and `changed` ones if driven. */
void inb_stack_touch(inb_world *world, uint32_t target, uint32_t owed, uint32_t changed);
/* The same, where what shows may now be another layer. */
void inb_stack_unsettle(inb_world *world, uint32_t target, uint32_t changed);

/* Whether a tween's channel goes on from where the host puts it. */
static inline bool inb_slot_follows(const inb_world *world, uint32_t slot) {
    return world->layers[slot].follows && world->layers[slot].parent == INB_NONE;
}

/* blend.c. `shift` moves each layer that many seconds along its tangent, to find a velocity. */

inb_blend inb_blend_load(const inb_stored *stored);
void inb_blend_store(const inb_blend *blend, inb_stored *stored);
/* Gives a rotation this form. */
void inb_blend_reform(const inb_stack *stack, inb_blend *blend, bool quaternion);
/* Lays `value` on `onto`, in these components. */
void inb_blend_apply(const inb_stack *stack, inb_blend *onto, inb_blend value, uint32_t components,
                     double weight, bool adds);
inb_form inb_layer_form(const inb_world *world, uint32_t slot);
/* Four floats of the slot's own type, as a value of its target. */
inb_blend inb_layer_place(const inb_world *world, uint32_t slot, const float *floats);
/* The other way. */
void inb_layer_take(const inb_world *world, uint32_t slot, inb_blend value, float *floats);
/* The layer's value at a time of its own; and now. */
inb_blend inb_layer_value_at(const inb_world *world, uint32_t slot, int64_t time, double shift);
inb_blend inb_layer_value(const inb_world *world, uint32_t slot, double shift);
double inb_layer_weight(const inb_world *world, uint32_t slot, double shift);
/* Whether it hides what lies beneath, and will until a command says otherwise. */
bool inb_layer_is_opaque(const inb_world *world, uint32_t slot);
/* The target's value beneath its adding layers; and with them. */
inb_blend inb_stack_beneath(const inb_world *world, const inb_stack *stack, double shift);
inb_blend inb_stack_value(const inb_world *world, const inb_stack *stack, double shift);

/* What a layer would start from: a value of its target, as `shift` moves it. */
typedef inb_blend inb_probe(const inb_world *world, uint32_t slot, double shift);
/* The probe of the present instant. */
inb_probe inb_present_start;
/* A start in the slot's own type, with its velocity if the clip is a spring. */
void inb_layer_read_start(const inb_world *world, uint32_t slot, inb_probe *probe, float initial[4],
                          float velocity[4]);

/* routes.c */

/* The inb_conversion that the target wants of values of this type. */
uint32_t inb_stack_conversion(const inb_stack *stack, inb_type type);
/* Works out which slots show on the target, whether it mixes and whether it is watched. */
void inb_stack_route(inb_world *world, uint32_t target);
void inb_stack_unroute(inb_world *world, inb_stack *stack);

/* A route is its target's index times INB_ROUTE_TARGET, the components shown, and these. */
enum { INB_ROUTE_LONE = 16, INB_ROUTE_CONVERTED = 32, INB_ROUTE_TARGET = 64 };

/* publish.c */

/* Brings the values and sources of the targets that instances read up to date. */
void inb_sources_settle(inb_world *world);

#endif
