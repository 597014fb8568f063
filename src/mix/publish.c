/* The last stage of a step or a command: telling the host which of its values to write. */
#include "mix/publish.h"

#include "clip/evaluate.h"
#include "mix/mix.h"
#include "world/kernels/compose.h"

/* The objects of a shorter list stay in the cache. */
#define FEWEST_TO_SORT 512
#define SAMPLE_STRIDE 32
/* Runs are looked for this many slots at a time. */
#define RUN_BLOCK 32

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

/* Instances read a target where it is, so there is nothing to publish. */
static void settle_source(inb_world *world, uint32_t target) {
    inb_stack *stack = inb_stack_at(world, target);
    if (stack->shown[0] != INB_NONE || !(stack->owed | stack->changed | stack->driven)) return;
    mix(world, stack, 0);
    *stack->source =
        INB_SOURCE(INB_FROM_STACKS, (uint32_t)(stack->converted - world->targets.stacks->value));
}

void inb_sources_settle(inb_world *world) {
    inb_target_table *table = &world->targets;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->pending_count; i++) {
        uint32_t target = table->pending[i];
        inb_stack *stack = &table->stacks[target];
        if (!stack->source && stack->generation & 1) {
            table->pending[kept++] = target;
            continue;
        }
        if (stack->source && stack->stale) inb_stack_route(world, target);
        if (stack->source) settle_source(world, target);
        stack->pending = false;
        stack->owed = stack->changed = 0;
    }
    table->pending_count = kept;
    for (uint32_t i = 0; i < table->mixing_count; i++) {
        if (table->stacks[table->mixing[i]].source) settle_source(world, table->mixing[i]);
    }
}

/* Whether the list sweeps over the slots more than twice, going by a sample. */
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
    uint32_t *slots = world->changes;
    const uint32_t count = world->change_count;
    if (world->published || world->any_dirty || !is_scattered(slots, count, world->slot_count))
        return;
    uint64_t *marks = world->dirty;
    for (uint32_t i = 0; i < count; i++) marks[slots[i] / 64] |= (uint64_t)1 << slots[i] % 64;
    for (uint32_t word = 0, i = 0; i < count; marks[word++] = 0) {
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
            slots[i++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
        }
    }
}

/* A mix is published only when it has changed, as one of paused layers must leave the host be. */
static void look_at_mixes(inb_world *world) {
    for (uint32_t i = 0; i < world->targets.mixing_count; i++) {
        uint32_t target = world->targets.mixing[i];
        inb_stack *stack = inb_stack_at(world, target);
        if (stack->source) continue;
        float before[4];
        memcpy(before, stack->value, sizeof before);
        mix(world, stack, 0);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
        if (memcmp(before, stack->value, sizeof before) != 0) {
            inb_stack_touch(world, target, 0, stack->whole);
        }
    }
}

/* Whether there may be anything to publish. */
static bool prepare(inb_world *world) {
    if (!world || !world->layers) return false;
    if (world->mixes_unseen) {
        if (world->targets.routed) sort_changes(world);
        look_at_mixes(world);
        world->mixes_unseen = false;
    }
    if (world->targets.pending_count > 0) return true;
    if (!world->targets.routed) world->published = world->change_count;
    return world->published < world->change_count;
}

/* Where a change's floats are. */
typedef struct shown {
    uint32_t route;
    const float *value, *converted;
} shown;

static inline shown shown_by(const inb_world *world, uint32_t slot) {
    const uint32_t route = world->routes[slot];
    return (shown){route, inb_four(world->values, slot),
                   inb_four(route & INB_ROUTE_CONVERTED ? world->converted : world->values, slot)};
}

/* Its route is 0 if the target has nothing to be written after all. */
static inline shown take_pending(inb_world *world) {
    const uint32_t target = world->targets.pending[--world->targets.pending_count];
    inb_stack *stack = inb_stack_at(world, target);
    if (stack->stale && stack->generation & 1) inb_stack_route(world, target);
    if (stack->source) settle_source(world, target);
    uint32_t components = stack->owed | (stack->changed & stack->driven);
    stack->pending = false;
    stack->owed = stack->changed = 0;
    if (!components || stack->source || stack->removed) return (shown){0};
    /* In a mix of rotations, a change to one angle may show in all. */
    if (stack->mixing_at != INB_NONE) components |= stack->driven;

    uint32_t slot = stack->shown[__builtin_ctz(components)];
    if (slot != INB_NONE && !(components & ~world->routes[slot])) return shown_by(world, slot);
    return (shown){target * INB_ROUTE_TARGET + mix(world, stack, components) + INB_ROUTE_CONVERTED,
                   stack->value, stack->converted};
}

static inline void give(inb_change *change, shown it) {
    change->target = it.route / INB_ROUTE_TARGET;
    change->components = it.route & 15;
    memcpy(change->value, it.value, sizeof change->value);
    if (it.route & INB_ROUTE_LONE) change->value[__builtin_ctz(it.route)] = it.value[0];
    if (it.route & INB_ROUTE_CONVERTED)
        memcpy(change->converted, it.converted, sizeof change->converted);
}

uint32_t inb_world_publish(inb_world *world, inb_change *changes, uint32_t capacity) {
    if (!changes || !prepare(world)) return 0;
    uint32_t count = 0;
    while (world->targets.pending_count > 0 && count < capacity) {
        const shown it = take_pending(world);
        if (it.route) give(changes + count++, it);
    }
    uint32_t next = world->published;
    for (const uint32_t end = world->change_count; next < end && count < capacity; next++) {
        const shown it = shown_by(world, world->changes[next]);
        if (it.route) give(changes + count++, it);
    }
    world->published = next;
    return count;
}

static uint32_t batch_pending(inb_world *world, inb_batch *batch) {
    uint32_t count = 0;
    while (world->targets.pending_count > 0 && count < INB_BATCH_ROOM) {
        const shown it = take_pending(world);
        if (!it.route) continue;
        batch->room.slots[count] = count;
        batch->room.routes[count] = it.route;
        memcpy(batch->room.values[count], it.value, sizeof(float[4]));
        memcpy(batch->room.converted[count++], it.converted, sizeof(float[4]));
    }
    batch->routes = batch->room.routes;
    batch->values = batch->room.values[0];
    batch->converted = batch->room.converted[0];
    return count;
}

typedef uint32_t four __attribute__((vector_size(16)));

/* Whether a block of slots count up from `slot`, and their routes from `route`. */
static inline bool is_run(const uint32_t *slots, const uint32_t *routes, uint32_t slot,
                          uint32_t route) {
    if (slots[RUN_BLOCK - 1] != slot + RUN_BLOCK - 1) return false;
    four differs = {0};
    four wanted_slots = slot + (four){0, 1, 2, 3};
    four wanted_routes = route + (four){0, 1, 2, 3} * INB_ROUTE_TARGET;
    for (uint32_t i = 0; i < RUN_BLOCK; i += 4) {
        four listed;
        four routed;
        memcpy(&listed, slots + i, sizeof listed);
        memcpy(&routed, routes + slot + i, sizeof routed);
        differs |= (listed ^ wanted_slots) | (routed ^ wanted_routes);
        wanted_slots += 4;
        wanted_routes += 4 * INB_ROUTE_TARGET;
    }
    return !(differs[0] | differs[1] | differs[2] | differs[3]);
}

/*
 * Motions that were added in turn have slots and targets that follow on, which the host then need
 * not look up. Returns how many of the slots make a run, or else how many come before one.
 */
static uint32_t cut_at_run(inb_batch *batch, uint32_t count) {
    const uint32_t *slots = batch->slots;
    const uint32_t *routes = batch->routes;
    uint32_t at = 0;
    while (at + RUN_BLOCK <= count &&
           is_run(slots + at, routes, *slots + at, routes[*slots] + at * INB_ROUTE_TARGET)) {
        at += RUN_BLOCK;
    }
    batch->is_run = at > 0;
    for (; !batch->is_run && at + RUN_BLOCK <= count; at += RUN_BLOCK) {
        if (is_run(slots + at, routes, slots[at], routes[slots[at]])) return at;
    }
    return batch->is_run ? at : count;
}

uint32_t inb_world_publish_batch(inb_world *world, inb_batch *batch) {
    if (!prepare(world)) return 0;
    batch->slots = batch->room.slots;
    batch->is_run = false;
    uint32_t count = batch_pending(world, batch);
    if (count) return count;

    const uint32_t *routes = batch->routes = world->routes;
    const uint32_t *slots = world->changes;
    const uint32_t end = world->change_count;
    uint32_t next = world->published;
    batch->values = world->values;
    batch->converted = world->converted;
    /* Where most are the slots of instances, those are passed over more quickly here. */
    if (world->targets.routed < end / 2) {
        for (; next < end && count < INB_BATCH_ROOM; next++) {
            if (routes[slots[next]]) batch->room.slots[count++] = slots[next];
        }
    } else {
        batch->slots = slots + next;
        count = cut_at_run(batch, end - next);
        next += count;
    }
    world->published = next;
    return count;
}
