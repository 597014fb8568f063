/* Copying instances, once their world has been copied. */
#include <inbetween/copy.h>

#include "base/copier.h"
#include "instances/instances.h"

/* Where only `to` has an array, it stays, with no aims. */
static void transcribe_array(inb_copier *copier, inb_instances *to, inb_part part,
                             const inb_array *from) {
    inb_array **array = &to->arrays[part];
    if (!from) {
        if (*array && copier->real) inb_array_forget_aims(*array);
        return;
    }
    inb_array fresh = {.world = to->clocks, .count = from->count, .width = from->width};
    if (!*array && (*array = inb_copier_take(copier, sizeof fresh))) **array = fresh;
    inb_array_transcribe(copier, *array ? *array : &fresh, from);
}

static void transcribe(inb_copier *copier, void *target, const void *source) {
    inb_instances *to = target;
    const inb_instances *from = source;
    const size_t bytes = from->count * sizeof(inb_instance_part);
    for (inb_part part = 0; part < INB_PART_COUNT; part++) {
        transcribe_array(copier, to, part, from->arrays[part]);
        inb_copier_mirror(copier, &to->parts[part], bytes, from->parts[part], bytes);
        for (uint32_t i = 0; copier->real && to->parts[part] && i < to->count; i++) {
            inb_stack *stack = inb_stack_of(to->world, to->parts[part][i].target);
            if (stack) stack->source = &inb_sources_of(to, part)[i];
        }
    }
    if (!copier->real) return;
    const size_t padded = inb_padded_instances(from->count);
    memcpy(to->blocks, from->blocks, padded / INB_BLOCK_INSTANCES * sizeof *to->blocks);
    memcpy(to->sources, from->sources, padded * sizeof(uint32_t[INB_PART_COUNT]));
    to->moved = from->moved;
    to->based = from->based;
}

inb_status inb_instances_copy(inb_instances *to, const inb_instances *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    /* Its world must have been copied, or the sources would point past that world's arrays. */
    if (to->count != from->count || (to != from && to->world == from->world) ||
        to->world->slots.count != from->world->slots.count ||
        to->world->targets.count != from->world->targets.count) {
        return INB_ERROR_VALUE;
    }
    return inb_copier_run(to->world->allocator, transcribe, to, from);
}
