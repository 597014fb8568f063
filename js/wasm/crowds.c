/* Crowds. JavaScript checks each member's index, and never uses the id of a destroyed crowd. */
#include <stdlib.h>

#include "binding.h"
#include "exports.h"
#include "objects.h"

/* The engine's crowd, with what only drawing needs. Both lists follow it in one allocation. */
typedef struct drawn_crowd {
    inb_crowd *crowd;
    inb_selection selection;
    inb_crowd_entry *entries;
    uint32_t *colors;
} drawn_crowd;

static drawn_crowd *drawn_of(inb_js_id id) { return inb_js_object(INB_JS_CROWD, id); }

static inb_crowd *crowd_of(inb_js_id id) {
    const drawn_crowd *found = drawn_of(id);
    return found ? found->crowd : NULL;
}

/* Leaves the crowd's id among the results. */
EXPORT(inb_status, crowd_create,
       (inb_world * world, const inb_skeleton *skeleton, uint32_t count, const inb_box *boxes)) {
    const inb_crowd_def def = inb_crowd_defaults(count, boxes);
    inb_crowd *crowd;
    const inb_status status = inb_crowd_create(world, skeleton, &def, &crowd);
    if (status) return status;
    drawn_crowd *made =
        malloc(sizeof *made + count * (sizeof *made->entries + sizeof *made->colors));
    const inb_js_id id = inb_js_object_add(INB_JS_CROWD, made);
    if (!id) {
        inb_crowd_destroy(crowd);
        free(made);
        return INB_ERROR_MEMORY;
    }
    *made = (drawn_crowd){.crowd = crowd, .entries = (inb_crowd_entry *)(made + 1)};
    made->colors = (uint32_t *)(made->entries + count);
    const uint32_t white = inb_pack_color((const float[]){1, 1, 1});
    for (uint32_t i = 0; i < count; i++) made->colors[i] = white;
    RESULTS(id);
    return INB_OK;
}

EXPORT(void, crowd_destroy, (inb_js_id id)) {
    drawn_crowd *removed = inb_js_object_remove(INB_JS_CROWD, id);
    if (removed) inb_crowd_destroy(removed->crowd);
    free(removed);
}

/* The address of the members' bases. JavaScript may write them, and then calls crowd_take_bases. */
EXPORT(const float *, crowd_bases, (inb_js_id id)) { return inb_crowd_bases(crowd_of(id)); }

EXPORT(void, crowd_take_bases, (inb_js_id id, uint32_t first, uint32_t count)) {
    inb_crowd_take_bases(crowd_of(id), first, count);
}

EXPORT(void, crowd_set_visible, (inb_js_id id, uint32_t member, bool visible)) {
    inb_crowd_set_visible(crowd_of(id), member, 1, visible);
}

/* `colors` has three floats for each member. */
EXPORT(void, crowd_set_colors,
       (inb_js_id id, uint32_t first, uint32_t count, const float *colors)) {
    uint32_t *packed = drawn_of(id)->colors + first;
    for (size_t i = 0; i < count; i++) packed[i] = inb_pack_color(colors + 3 * i);
}

/* `then` and each list may be NULL. Leaves the motion among the results. */
EXPORT(inb_status, crowd_play,
       (inb_js_id id, uint32_t first, uint32_t count, const inb_tracks *tracks,
        const inb_tracks *then, const double *times, const double *speeds, const double *fades,
        double fade, double time, double speed, double weight, double delay, int32_t repeat,
        double repeat_delay, bool yoyo, inb_fill fill, uint32_t flags)) {
    inb_clock_def clock = inb_clock_defaults(0);
    clock.time = time;
    clock.speed = speed;
    clock.weight = weight;
    clock.delay = delay;
    clock.repeat = repeat;
    clock.repeat_delay = repeat_delay;
    clock.yoyo = yoyo;
    clock.fill = fill;
    clock.paused = flags & INB_JS_FLAG_PAUSED;
    clock.idle = flags & INB_JS_FLAG_IDLE;
    inb_crowd_play_def def = inb_crowd_play_defaults(tracks, first, count);
    def.keeps_clock = true;
    def.then = then;
    def.times = times;
    def.speeds = speeds;
    def.fades = fades;
    def.fade = fade;
    def.clock = &clock;
    inb_motion motion;
    const inb_status status = inb_crowd_play(crowd_of(id), &def, &motion);
    RESULTS(motion.index, motion.generation);
    return status;
}

EXPORT(bool, crowd_shows, (inb_js_id id, uint32_t index, uint32_t generation)) {
    return crowd_of(id) && inb_crowd_shows(crowd_of(id), (inb_motion){index, generation});
}

EXPORT(bool, crowd_has_lost_members, (inb_js_id id, uint32_t index, uint32_t generation)) {
    return inb_crowd_has_lost_members(crowd_of(id), (inb_motion){index, generation});
}

EXPORT(void, crowd_take_off, (inb_js_id id, uint32_t index, uint32_t generation)) {
    if (crowd_of(id)) inb_crowd_take_off(crowd_of(id), (inb_motion){index, generation});
}

/* Leaves the fields of an inb_crowd_end among the results. */
EXPORT(bool, crowd_next_end, (inb_js_id id)) {
    inb_crowd_end end;
    if (!inb_crowd_next_end(crowd_of(id), &end)) return false;
    RESULTS(end.motion.index, end.motion.generation, end.member, end.count, end.time);
    return true;
}

/* Leaves the shared palettes' fields among the results, then whether any member is mirrored. */
EXPORT(void, crowd_describe, (inb_js_id id)) {
    const inb_shared_palettes shared = inb_crowd_shared_palettes(crowd_of(id));
    RESULTS(ADDRESS(shared.matrices), shared.count, shared.version,
            inb_crowd_has_mirrored(crowd_of(id)));
}

/*
 * `numbers` has 16 for each frustum; then for each eye its position, its pixels, and whether it is
 * parallel; then the distances. Returns the address of the selection, or NULL if a number is bad.
 */
EXPORT(const inb_selection *, crowd_select,
       (inb_js_id id, const double *numbers, uint32_t frustum_count, uint32_t eye_count,
        uint32_t level_count, float tolerance, uint32_t most_exact)) {
    inb_eye eyes[INB_MAX_CAMERAS];
    float distances[INB_MAX_LEVELS];
    if (eye_count > INB_MAX_CAMERAS || level_count > INB_MAX_LEVELS) return NULL;
    inb_view_def view = inb_view_defaults(numbers, eyes);
    const double *next = numbers + (size_t)16 * frustum_count;
    for (uint32_t i = 0; i < eye_count; i++, next += 5) {
        eyes[i] = (inb_eye){.position = {(float)next[0], (float)next[1], (float)next[2]},
                            .pixels = (float)next[3],
                            .is_parallel = next[4] != 0};
    }
    for (uint32_t i = 0; i + 1 < level_count; i++) distances[i] = (float)next[i];
    view.frustum_count = frustum_count;
    view.eye_count = eye_count;
    view.level_count = level_count;
    view.distances = distances;
    view.tolerance = tolerance;
    view.most_exact = most_exact;
    drawn_crowd *drawn = drawn_of(id);
    const inb_status status =
        inb_crowd_select(drawn->crowd, &view, drawn->entries, &drawn->selection);
    return status ? NULL : &drawn->selection;
}

/* Writes what the last crowd_select has chosen. */
EXPORT(void, crowd_write, (inb_js_id id, inb_member_record *records, float *palettes)) {
    const drawn_crowd *drawn = drawn_of(id);
    inb_crowd_write_records(drawn->crowd, drawn->entries, &drawn->selection, drawn->colors, records,
                            palettes);
}

/* Leaves the pose's box among the results, then the addresses of its node matrices and palette. */
EXPORT(void, crowd_pose, (inb_js_id id, uint32_t member)) {
    const inb_member_matrices pose = inb_crowd_member_matrices(crowd_of(id), member);
    const inb_box box = pose.box;
    RESULTS(box.low[0], box.low[1], box.low[2], box.high[0], box.high[1], box.high[2],
            ADDRESS(pose.nodes), ADDRESS(pose.palette));
}

EXPORT(void, crowd_box, (inb_js_id id)) {
    const inb_box box = inb_crowd_bounds(crowd_of(id));
    RESULTS(box.low[0], box.low[1], box.low[2], box.high[0], box.high[1], box.high[2]);
}

EXPORT(void, crowd_sphere, (inb_js_id id)) {
    float sphere[4];
    inb_crowd_sphere(crowd_of(id), sphere);
    RESULTS(sphere[0], sphere[1], sphere[2], sphere[3]);
}

/* Returns -1 if there is none. */
EXPORT(int32_t, crowd_next_on_ray,
       (inb_js_id id, uint32_t first, double x, double y, double z, double dx, double dy,
        double dz)) {
    return (int32_t)inb_crowd_next_on_ray(crowd_of(id), first, (const double[]){x, y, z},
                                          (const double[]){dx, dy, dz});
}
