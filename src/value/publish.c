/* The last stage of a step or a command: telling the host which of its values to write. */
#include "value/batch.h"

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
        if (!stack->in_place && inb_stack_mix(world, stack))
            inb_stack_touch(world, target, 0, stack->whole);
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

static inline published published_by(const inb_world *world, uint32_t slot) {
    const uint32_t output = world->targets.outputs[slot];
    return (published){
        output, inb_four(world->values.current, slot),
        inb_four(output & INB_OUTPUT_CONVERTED ? world->values.converted : world->values.current,
                 slot)};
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
    if (slot != INB_NONE && !(components & ~world->targets.outputs[slot]))
        return published_by(world, slot);
    return (published){target * INB_OUTPUT_TARGET + mix(world, stack, components) +
                           INB_OUTPUT_CONVERTED,
                       stack->value, stack->converted};
}

static inline void give(inb_change *change, published item) {
    change->target = item.output / INB_OUTPUT_TARGET;
    change->components = item.output & 15;
    memcpy(change->value, item.value, sizeof change->value);
    if (item.output & INB_OUTPUT_LONE) change->value[__builtin_ctz(item.output)] = item.value[0];
    if (item.output & INB_OUTPUT_CONVERTED)
        memcpy(change->converted, item.converted, sizeof change->converted);
}

uint32_t inb_world_publish(inb_world *world, inb_change *changes, uint32_t capacity) {
    if (!changes || !prepare(world)) return 0;
    uint32_t count = 0;
    while (world->targets.pending_count > 0 && count < capacity) {
        const published item = take_pending(world);
        if (item.output) give(changes + count++, item);
    }
    uint32_t next = world->targets.published;
    for (const uint32_t end = world->targets.listed; next < end && count < capacity; next++) {
        const published item = published_by(world, world->values.changes[next]);
        if (item.output) give(changes + count++, item);
    }
    world->targets.published = next;
    return count;
}

static uint32_t batch_pending(inb_world *world, inb_batch *batch) {
    uint32_t count = 0;
    while (world->targets.pending_count > 0 && count < INB_BATCH_ROOM) {
        const published item = take_pending(world);
        if (!item.output) continue;
        batch->room.slots[count] = count;
        batch->room.outputs[count] = item.output;
        memcpy(batch->room.values[count], item.value, sizeof(float[4]));
        memcpy(batch->room.converted[count++], item.converted, sizeof(float[4]));
    }
    batch->outputs = batch->room.outputs;
    batch->values = batch->room.values[0];
    batch->converted = batch->room.converted[0];
    return count;
}

uint32_t inb_world_publish_batch(inb_world *world, inb_batch *batch) {
    if (!prepare(world)) return 0;
    batch->slots = batch->room.slots;
    uint32_t count = batch_pending(world, batch);
    if (count) return count;

    const uint32_t *outputs = batch->outputs = world->targets.outputs;
    const uint32_t *slots = world->values.changes;
    const uint32_t end = world->targets.listed;
    uint32_t next = world->targets.published;
    batch->values = world->values.current;
    batch->converted = world->values.converted;
    /* Where most slots have no output, it is quicker to skip those here than in the host. */
    if (world->targets.output_count < end / 2) {
        for (; next < end && count < INB_BATCH_ROOM; next++) {
            if (outputs[slots[next]]) batch->room.slots[count++] = slots[next];
        }
    } else {
        batch->slots = slots + next;
        count = end - next;
        next += count;
    }
    world->targets.published = next;
    return count;
}
