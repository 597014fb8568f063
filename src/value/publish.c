/* The last stage of a step or a command: telling the host which of its values to write. */
#include "clip/evaluate.h"
#include "value/layers.h"

/* A shorter list of changes needs no sorting, since its objects stay in the cache. */
#define FEWEST_TO_SORT 512
#define SAMPLE_STRIDE 32

/* Mixes the target into its own floats. Returns all four components if its form needs them. */
static uint32_t mix(const inb_world *world, inb_stack *stack, uint32_t components) {
    inb_blend value = inb_stack_value(world, stack, 0);
    inb_narrow(&value.vector, 4, stack->value);
    bool quaternion = value.form == INB_FORM_QUATERNION;
    uint32_t conversion =
        inb_stack_conversion(stack, quaternion ? INB_TYPE_QUATERNION : INB_TYPE_EULER);
    memcpy(stack->converted, stack->value, sizeof stack->value);
    if (conversion) inb_convert(conversion, stack->converted);
    return value.form ? 15 : components;
}

bool inb_stack_mix(const inb_world *world, inb_stack *stack) {
    float before[4];
    memcpy(before, stack->value, sizeof before);
    mix(world, stack, 0);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    return memcmp(before, stack->value, sizeof before) != 0;
}

/* Whether the list goes back to lower slots more than twice, judging by a sample. */
static bool is_scattered(const uint32_t *slots, uint32_t count, uint32_t limit) {
    uint64_t travel = 0;
    for (uint32_t i = SAMPLE_STRIDE; i < count; i += SAMPLE_STRIDE) {
        if (slots[i] > slots[i - SAMPLE_STRIDE]) travel += slots[i] - slots[i - SAMPLE_STRIDE];
    }
    return count >= FEWEST_TO_SORT && travel / 2 > limit;
}

/*
 * Writing to objects waits mostly on memory, and objects tend to lie in the order of their slots,
 * which mixed kernels and removals do not keep. The dirty bits are free just after a step.
 */
static void sort_changes(inb_world *world) {
    uint32_t *slots = world->values.changes;
    const uint32_t count = world->values.change_count;
    if (world->targets.published || world->values.any_dirty ||
        !is_scattered(slots, count, world->slots.count))
        return;
    uint64_t *marks = world->values.dirty;
    for (uint32_t i = 0; i < count; i++) marks[slots[i] / 64] |= (uint64_t)1 << slots[i] % 64;
    for (uint32_t word = 0, i = 0; i < count; marks[word++] = 0) {
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
            slots[i++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
        }
    }
}

/* A mix is published only when it has changed, so that paused layers leave the host's value. */
static void look_at_mixes(inb_world *world) {
    for (uint32_t i = 0; i < world->targets.mixing_count; i++) {
        uint32_t target = world->targets.mixing[i];
        inb_stack *stack = inb_stack_at(world, target);
        if (stack->in_place || !inb_stack_mix(world, stack)) continue;
        /* A speed is sampled on the grid, and never because a frame has been published. */
        const bool speed_stale = stack->speed_stale;
        inb_stack_touch(world, target, 0, stack->whole);
        stack->speed_stale = speed_stale;
    }
}

/* Whether there may be anything to publish. */
static bool prepare(inb_world *world) {
    if (!world || !world->targets.layers) return false;
    if (world->targets.mixes_unseen) {
        if (world->targets.output_count) sort_changes(world);
        look_at_mixes(world);
        world->targets.mixes_unseen = false;
    }
    if (world->targets.pending_count > 0) return true;
    if (!world->targets.output_count) world->targets.published = world->targets.listed;
    return world->targets.published < world->targets.listed;
}

/* Where a change's floats are. */
typedef struct published {
    uint32_t output;
    const float *value, *converted;
} published;

/* The world's arrays, by slot. */
typedef struct sources {
    const uint32_t *outputs;
    float *current, *converted;
} sources;

static inline sources sources_of(const inb_world *world) {
    float *current = world->values.current;
    return (sources){world->targets.outputs, current,
                     world->values.converted ? world->values.converted : current};
}

static inline published published_by(const sources *from, uint32_t slot) {
    return (published){from->outputs[slot], inb_four(from->current, slot),
                       inb_four(from->converted, slot)};
}

/* The output is 0 if the target turns out to have nothing to write. */
static inline published take_pending(inb_world *world) {
    const uint32_t target = world->targets.pending[--world->targets.pending_count];
    inb_stack *stack = inb_stack_at(world, target);
    if (stack->stale && stack->generation & 1) inb_outputs_assign(world, target);
    if (stack->in_place) inb_target_locate(world, stack);
    uint32_t components = stack->owed | (stack->changed & stack->driven);
    stack->pending = false;
    stack->owed = stack->changed = 0;
    if (!components || stack->in_place || stack->removed) return (published){0};
    /* In a mix of rotations, a change to one angle may show in all. */
    if (stack->mixing_at != INB_NONE) components |= stack->driven;

    uint32_t slot = stack->shown[__builtin_ctz(components)];
    const sources from = sources_of(world);
    if (slot != INB_NONE && !(components & ~from.outputs[slot])) return published_by(&from, slot);
    return (published){target * INB_OUTPUT_TARGET + mix(world, stack, components) +
                           INB_OUTPUT_CONVERTED,
                       stack->value, stack->converted};
}

static inline void give(inb_change *change, published item) {
    change->target = item.output / INB_OUTPUT_TARGET;
    change->components = item.output & INB_OUTPUT_COMPONENTS;
    memcpy(change->value, item.value, sizeof change->value);
    if (!(item.output & (INB_OUTPUT_LONE | INB_OUTPUT_CONVERTED))) return;
    if (item.output & INB_OUTPUT_LONE) change->value[__builtin_ctz(item.output)] = item.value[0];
    if (item.output & INB_OUTPUT_CONVERTED)
        memcpy(change->converted, item.converted, sizeof change->converted);
}

/* Publishes the next `count` listed slots. Returns the end of the changes that they give. */
static inb_change *give_listed(inb_world *world, inb_change *change, uint32_t count) {
    /* Local copies, because the stores to `change` may alias the world's pointers. */
    const sources from = sources_of(world);
    const uint32_t *slots = world->values.changes + world->targets.published;
    world->targets.published += count;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        const published item = published_by(&from, slots[i]);
        if (item.output) give(change++, item);
    }
    return change;
}

uint32_t inb_world_publish(inb_world *world, inb_change *changes, uint32_t capacity) {
    if (!changes || !prepare(world)) return 0;
    const inb_target_table *table = &world->targets;
    uint32_t count = 0;
    while (table->pending_count > 0 && count < capacity) {
        const published item = take_pending(world);
        if (item.output) give(changes + count++, item);
    }
    while (table->published < table->listed && count < capacity) {
        const uint32_t left = table->listed - table->published;
        const uint32_t room = capacity - count;
        count =
            (uint32_t)(give_listed(world, changes + count, left < room ? left : room) - changes);
    }
    return count;
}
