/* Creating and destroying an array, and the ranges that say which transition has each element. */
#include "bulk/array.h"

void *inb_array_allocate_list(const inb_array *array, size_t element_size) {
    return inb_allocate_zeroed(array->world->allocator, inb_array_list_size(array, element_size));
}

inb_status inb_array_create(inb_world *world, uint32_t count, uint32_t width, inb_array **array) {
    if (array) *array = NULL;
    if (!world || !array) return INB_ERROR_ARGUMENT;
    if (width == 0) return INB_ERROR_VALUE;
    if (count > INB_MAX_ARRAY_FLOATS / width) return INB_ERROR_LIMIT;
    inb_array *made = inb_allocate_zeroed(world->allocator, sizeof *made);
    if (!made) return INB_ERROR_MEMORY;
    *made = (inb_array){.world = world, .count = count, .width = width};
    made->values = inb_array_allocate_list(made, width * sizeof(float));
    made->from = inb_array_allocate_list(made, width * sizeof(float));
    made->to = inb_array_allocate_list(made, width * sizeof(float));
    if (!made->values || !made->from || !made->to || !inb_array_reserve(made)) {
        inb_array_destroy(made);
        return INB_ERROR_MEMORY;
    }
    *array = made;
    return INB_OK;
}

static void release_range(inb_array *array, const inb_range *range) {
    inb_transition *transition = &array->transitions[range->transition];
    if (--transition->range_count == 0) inb_transition_free(array, transition);
}

void inb_array_destroy(inb_array *array) {
    if (!array) return;
    for (uint32_t i = 0; i < array->range_count; i++) release_range(array, &array->ranges[i]);
    const inb_allocator *allocator = array->world->allocator;
    void *const blocks[] = {
        array->values,  array->from,        array->to,     array->velocities,  array->delays,
        array->origins, array->quaternions, array->ranges, array->transitions, array};
    for (size_t i = 0; i < INB_COUNT_OF(blocks); i++) inb_free(allocator, blocks[i]);
}

inb_range *inb_array_find_range(const inb_array *array, uint32_t element) {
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

bool inb_array_reserve(inb_array *array) {
    if (array->range_count + 2 <= array->capacity) return true;
    const inb_allocator *allocator = array->world->allocator;
    const uint32_t capacity = 2 * array->range_count + 4;
    inb_range *ranges = inb_reallocate(allocator, array->ranges, capacity, sizeof *ranges);
    if (!ranges) return false;
    array->ranges = ranges;
    inb_transition *transitions =
        inb_reallocate(allocator, array->transitions, capacity, sizeof *transitions);
    if (!transitions) return false;
    array->transitions = transitions;
    array->capacity = capacity;
    return true;
}

void inb_array_assign(inb_array *array, uint32_t first, uint32_t end, inb_transition *transition) {
    if (first == end) return;
    inb_range *const start = inb_array_find_range(array, first);
    inb_range *past = start;
    INB_EACH_RANGE (range, array, first, end) past++;

    /* The overlapped ranges give way to the head of the first, a new range and the last's tail. */
    inb_range kept[3];
    uint32_t count = 0;
    if (past > start && start->first < first) {
        kept[count] = *start;
        kept[count++].end = first;
    }
    if (transition) {
        const uint32_t index = (uint32_t)(transition - array->transitions);
        kept[count++] = (inb_range){INB_NOT_EVALUATED, first, end, index, false};
    }
    if (past > start && past[-1].end > end) {
        kept[count] = past[-1];
        kept[count++].first = end;
    }
    for (uint32_t i = 0; i < count; i++) array->transitions[kept[i].transition].range_count++;
    for (const inb_range *range = start; range < past; range++) release_range(array, range);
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
    if (!inb_array_reserve(array)) return INB_ERROR_MEMORY;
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
