/* The life of an array, and which aim has which of its elements. */
#include "array/array.h"

void *inb_array_list(const inb_array *array, size_t element_size) {
    return inb_allocate_zeroed(array->world->allocator, inb_list_size(array, element_size));
}

inb_status inb_array_create(inb_world *world, uint32_t count, uint32_t width, inb_array **array) {
    if (array) *array = NULL;
    if (!world || !array) return INB_ERROR_ARGUMENT;
    if (width == 0) return INB_ERROR_VALUE;
    if (count > INB_MAX_ARRAY_FLOATS / width) return INB_ERROR_LIMIT;
    inb_array *made = inb_allocate_zeroed(world->allocator, sizeof *made);
    if (!made) return INB_ERROR_MEMORY;
    *made = (inb_array){.world = world, .count = count, .width = width};
    made->values = inb_array_list(made, width * sizeof(float));
    made->from = inb_array_list(made, width * sizeof(float));
    made->to = inb_array_list(made, width * sizeof(float));
    if (!made->values || !made->from || !made->to || !inb_array_make_room(made)) {
        inb_array_destroy(made);
        return INB_ERROR_MEMORY;
    }
    *array = made;
    return INB_OK;
}

static void let_go(const inb_range *range) {
    if (--range->aim->ranges == 0) inb_aim_free(range->aim);
}

void inb_array_destroy(inb_array *array) {
    if (!array) return;
    for (uint32_t i = 0; i < array->range_count; i++) let_go(&array->ranges[i]);
    const inb_allocator *allocator = array->world->allocator;
    void *const blocks[] = {array->values, array->from,    array->to,          array->velocities,
                            array->delays, array->origins, array->quaternions, array->ranges,
                            array->aims,   array};
    for (size_t i = 0; i < INB_COUNT_OF(blocks); i++) inb_free(allocator, blocks[i]);
}

inb_range *inb_array_find(const inb_array *array, uint32_t element) {
    uint32_t low = 0;
    for (uint32_t high = array->range_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (array->ranges[middle].end > element) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return array->ranges + low;
}

void inb_array_relink(inb_array *array, uintptr_t former) {
    for (inb_range *range = array->ranges; range < array->ranges + array->range_count; range++)
        range->aim = array->aims + ((uintptr_t)range->aim - former) / sizeof(inb_aim);
}

bool inb_array_make_room(inb_array *array) {
    if (array->range_count + 2 <= array->capacity) return true;
    const inb_allocator *allocator = array->world->allocator;
    const uint32_t capacity = 2 * array->range_count + 4;
    inb_range *ranges = inb_reallocate(allocator, array->ranges, capacity, sizeof *ranges);
    if (!ranges) return false;
    array->ranges = ranges;
    const uintptr_t former = (uintptr_t)array->aims;
    inb_aim *aims = inb_reallocate(allocator, array->aims, capacity, sizeof *aims);
    if (!aims) return false;
    array->aims = aims;
    array->capacity = capacity;
    inb_array_relink(array, former);
    return true;
}

void inb_array_assign(inb_array *array, uint32_t first, uint32_t end, inb_aim *aim) {
    if (first == end) return;
    inb_range *const start = inb_array_find(array, first);
    inb_range *past = start;
    INB_EACH_RANGE (range, array, first, end) past++;

    /* In their place: what is left of the first, the new one, and what is left of the last. */
    inb_range kept[3];
    uint32_t count = 0;
    if (past > start && start->first < first) {
        kept[count] = *start;
        kept[count++].end = first;
    }
    if (aim) kept[count++] = (inb_range){INB_UNSEEN, first, end, aim, false};
    if (past > start && past[-1].end > end) {
        kept[count] = past[-1];
        kept[count++].first = end;
    }
    for (uint32_t i = 0; i < count; i++) kept[i].aim->ranges++;
    for (const inb_range *range = start; range < past; range++) let_go(range);
    memmove(start + count, past,
            (size_t)(array->ranges + array->range_count - past) * sizeof *past);
    memcpy(start, kept, count * sizeof *kept);
    array->range_count += count - (uint32_t)(past - start);
}

inb_status inb_array_set(inb_array *array, uint32_t first, uint32_t count, const float *values) {
    if (!array) return INB_ERROR_ARGUMENT;
    const size_t floats = (size_t)count * array->width;
    if (first > array->count || count > array->count - first ||
        (values && !inb_floats_allowed(values, floats))) {
        return INB_ERROR_VALUE;
    }
    if (!inb_array_make_room(array)) return INB_ERROR_MEMORY;
    inb_array_update(array, first, first + count);
    inb_array_assign(array, first, first + count, NULL);
    if (!values) return INB_OK;
    memmove(array->values + (size_t)first * array->width, values, floats * sizeof *values);
    array->changed = true;
    return INB_OK;
}

const float *inb_array_values(inb_array *array, bool *changed) {
    if (array) inb_array_update(array, 0, array->count);
    if (changed) *changed = array && array->changed;
    if (!array) return NULL;
    array->changed = false;
    return array->values;
}
