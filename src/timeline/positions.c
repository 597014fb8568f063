/* Labels, and positions on a timeline that are written as text. */
#include "text/number.h"
#include "timeline/timeline.h"

/* FNV-1a. Names are not kept, because a collision in 63 bits is too unlikely to matter. */
static int64_t hash_name(const char *name, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)name[i]) * 0x100000001b3U;
    return (int64_t)(hash >> 1);
}

void inb_label_add(inb_world *world, uint32_t mark, const char *name) {
    const uint32_t timeline = inb_parent_of(world, mark);
    inb_sorted_insert(world, &inb_timeline_at(world, timeline)->labels, mark, timeline,
                      hash_name(name, strlen(name)));
}

static bool scan_whole_time(inb_slice text, double *time) {
    inb_skip_spaces(&text);
    return inb_scan_number(&text, INB_NUMBER_TIME, time) && inb_is_empty(&text);
}

/* The time that a position counts from; -1 for a label that is not there. */
static int64_t find_reference(const inb_world *world, uint32_t timeline, inb_slice name) {
    const inb_timeline_state *state = inb_timeline_at(world, timeline);
    inb_skip_spaces(&name);
    while (name.end > name.at && name.end[-1] == ' ') name.end--;
    if (inb_is_empty(&name)) return inb_placement_at(world, timeline)->extent;
    if (inb_length(&name) == 1 && *name.at == '<') return state->last_start;
    if (inb_length(&name) == 1 && *name.at == '>') return state->last_end;
    const uint32_t label =
        inb_sorted_find(world, state->labels, timeline, hash_name(name.at, inb_length(&name)));
    return label == INB_NONE ? -1 : inb_placement_at(world, label)->at;
}

inb_status inb_timeline_find(const inb_world *world, inb_motion timeline, const char *text,
                             size_t length, double *at, inb_error *error) {
    inb_status status =
        !at || (!text && length) ? INB_ERROR_ARGUMENT : inb_timeline_check(world, timeline);
    if (status) return inb_fail(error, status, NULL, NULL);
    inb_slice name = {text ? text : "", (text ? text : "") + length};
    double time = 0;
    if (!scan_whole_time(name, &time)) {
        const char *end = name.end;
        const char *sign = name.at;
        while (end - sign > 1 && !((*sign == '+' || *sign == '-') && sign[1] == '=')) sign++;
        time = 0;
        if (end - sign > 1) {
            name.end = sign;
            if (!scan_whole_time((inb_slice){sign + 2, end}, &time)) {
                return inb_fail(error, INB_ERROR_SYNTAX, "at", "expected a time after += or -=");
            }
            if (*sign == '-') time = -time;
        }
        int64_t reference = find_reference(world, timeline.index, name);
        if (reference < 0) return inb_fail(error, INB_ERROR_VALUE, "at", "there is no such label");
        time += inb_milliseconds(reference);
    }
    if (!inb_within(time, INB_MAX_TIME))
        return inb_fail(error, INB_ERROR_TIME, "at", "must be at most 4e12 ms");
    *at = time > 0 ? time : 0;
    return INB_OK;
}
