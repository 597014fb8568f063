/* A crowd's memory, and its members' places. */
#include "crowd/crowd.h"

#include "bulk/host.h"

/* The most distances between shared palettes that are cached. Each fading member needs one. */
#define MOST_KNOWN 32768

/* Hands out the parts of one allocation. With no block, it only counts their bytes. */
typedef struct carver {
    char *block;
    size_t used;
} carver;

static void *carve(carver *from, size_t count, size_t size) {
    void *part = from->block ? from->block + from->used : NULL;
    from->used += (count * size + 15) & ~(size_t)15;
    return part;
}

static void lay_out(inb_crowd *crowd, carver *from) {
    const inb_skeleton_info info = inb_skeleton_describe(crowd->skeleton);
    const size_t count = (size_t)crowd->count + INB_MEMBER_LANES;
    inb_members *members = &crowd->members;
    carve(from, 1, sizeof *crowd);
    members->starts = carve(from, count, sizeof(double));
    members->rates = carve(from, count, sizeof(double));
    members->untils = carve(from, count, sizeof(double));
    for (int axis = 0; axis < 3; axis++) members->places[axis] = carve(from, count, sizeof(float));
    members->middles = carve(from, count, sizeof(float));
    members->spans = carve(from, count, sizeof(float));
    members->scales = carve(from, count, sizeof(float));
    members->bases = carve(from, count, sizeof(float[16]));
    members->tops = (inb_playing **)carve(from, count, sizeof(inb_playing *));
    members->flags = carve(from, count, 1);
    crowd->unsorted = carve(from, count, sizeof *crowd->unsorted);
    crowd->shared.known_count = crowd->count < MOST_KNOWN ? crowd->count : MOST_KNOWN;
    crowd->shared.known = carve(from, crowd->shared.known_count, sizeof *crowd->shared.known);
    crowd->extents = carve(from, info.joint_count, sizeof *crowd->extents);
    crowd->scratch = carve(from, info.scratch_bytes, 1);
    crowd->pose = carve(from, info.pose_length, sizeof *crowd->pose);
    crowd->node_matrices = carve(from, info.node_count, sizeof(float[16]));
    crowd->palette = carve(from, info.joint_count, sizeof(float[16]));
}

static bool is_empty(const inb_box *box) {
    return box->low[0] > box->high[0] || box->low[1] > box->high[1] || box->low[2] > box->high[2];
}

static inb_status check(const inb_skeleton *skeleton, const inb_crowd_def *def) {
    if (!def->joint_boxes) return INB_ERROR_ARGUMENT;
    if (!def->count || !skeleton->joint_count) return INB_ERROR_VALUE;
    for (const inb_box *box = def->joint_boxes; box < def->joint_boxes + skeleton->joint_count;
         box++) {
        if (!is_empty(box) &&
            !(inb_values_allowed(box->low, 3) && inb_values_allowed(box->high, 3)))
            return INB_ERROR_VALUE;
    }
    const bool holds_rest = def->shared_bytes >= skeleton->joint_count * sizeof(float[16]);
    return def->count <= INB_MAX_MEMBERS && holds_rest ? INB_OK : INB_ERROR_LIMIT;
}

static void read_extents(inb_crowd *crowd, const inb_box *boxes) {
    for (uint32_t joint = 0; joint < crowd->skeleton->joint_count; joint++) {
        const inb_box *box = &boxes[joint];
        if (is_empty(box)) continue;
        inb_joint_extent *extent = &crowd->extents[crowd->extent_count++];
        extent->joint = joint;
        for (int axis = 0; axis < 3; axis++) {
            extent->center[axis] = (box->high[axis] + box->low[axis]) / 2;
            extent->half[axis] = (box->high[axis] - box->low[axis]) / 2;
        }
    }
}

inb_status inb_crowd_create(inb_world *world, const inb_skeleton *skeleton,
                            const inb_crowd_def *given, inb_crowd **result) {
    inb_crowd_def def = inb_crowd_defaults(0, NULL);
    if (result) *result = NULL;
    if (!world || !skeleton || !result || !inb_adopt_def(&def, given)) return INB_ERROR_ARGUMENT;
    inb_status status = check(skeleton, &def);
    if (status) return status;

    inb_crowd header = {.observer.see = inb_crowd_see,
                        .world = world,
                        .skeleton = skeleton,
                        .count = def.count,
                        .epoch = world->time.now};
    carver size = {0};
    lay_out(&header, &size);
    inb_crowd *crowd = inb_allocate_zeroed(skeleton->layout.allocator, size.used);
    if (!crowd) return INB_ERROR_MEMORY;
    *crowd = header;
    lay_out(crowd, &(carver){(char *)crowd, 0});
    read_extents(crowd, def.joint_boxes);
    for (size_t i = 0; i < def.count; i++) {
        memcpy(crowd->members.bases + 16 * i, inb_identity_matrix, sizeof inb_identity_matrix);
        crowd->members.scales[i] = 1;
    }
    const size_t most = def.shared_bytes / (skeleton->joint_count * sizeof(float[16]));
    crowd->shared.most = most < INB_MAX_PALETTES ? (uint32_t)most : INB_MAX_PALETTES;
    status = inb_shared_open(crowd) ? inb_alarm_open(crowd) : INB_ERROR_MEMORY;
    if (status) inb_crowd_destroy(crowd);
    *result = status ? NULL : crowd;
    return status;
}

void inb_crowd_destroy(inb_crowd *crowd) {
    if (!crowd) return;
    inb_calls_destroy(crowd);
    inb_alarm_close(crowd);
    inb_observer_forget(crowd->world, &crowd->observer);
    inb_shared_close(crowd);
    inb_free(inb_crowd_allocator(crowd), crowd);
}

static float dot(const float *a, const float *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/* At least the most that a matrix stretches a length, and exactly that if it has no shear. */
static float stretch_of(const float *matrix) {
    const float *x = matrix;
    const float *y = matrix + 4;
    const float *z = matrix + 8;
    const float shear =
        __builtin_fabsf(dot(x, y)) + __builtin_fabsf(dot(y, z)) + __builtin_fabsf(dot(z, x));
    float longest = dot(x, x);
    if (dot(y, y) > longest) longest = dot(y, y);
    if (dot(z, z) > longest) longest = dot(z, z);
    return __builtin_sqrtf(longest + shear);
}

static bool is_mirrored(const float *m) {
    const float across[3] = {m[5] * m[10] - m[6] * m[9], m[6] * m[8] - m[4] * m[10],
                             m[4] * m[9] - m[5] * m[8]};
    return dot(m, across) < 0;
}

static bool has_members(const inb_crowd *crowd, uint32_t first, uint32_t count) {
    return first <= crowd->count && count <= crowd->count - first;
}

void inb_members_place(inb_crowd *crowd, uint32_t first, uint32_t count) {
    const inb_members members = crowd->members;
    uint8_t mirrored = 0;
    for (uint32_t member = first; member < first + count; member++) {
        float base[16];
        memcpy(base, members.bases + (size_t)16 * member, sizeof base);
        for (int axis = 0; axis < 3; axis++) members.places[axis][member] = base[12 + axis];
        const float scale = stretch_of(base);
        const uint8_t hidden = members.flags[member] & INB_MEMBER_HIDDEN;
        members.scales[member] = hidden ? 0 : scale;
        mirrored |= members.flags[member] = hidden | (is_mirrored(base) ? INB_MEMBER_MIRRORED : 0);
    }
    crowd->has_origins = false;
    crowd->has_mirrored |= mirrored & INB_MEMBER_MIRRORED;
}

inb_status inb_crowd_set_bases(inb_crowd *crowd, uint32_t first, uint32_t count,
                               const void *matrices, size_t stride) {
    if (!crowd || (!matrices && count)) return INB_ERROR_ARGUMENT;
    if (!has_members(crowd, first, count) || stride < sizeof(float[16])) return INB_ERROR_VALUE;
    for (uint32_t i = 0; i < count; i++) {
        float matrix[16];
        memcpy(matrix, (const char *)matrices + i * stride, sizeof matrix);
        matrix[3] = matrix[7] = matrix[11] = matrix[15] = 0;
        if (!inb_floats_allowed(matrix, 16)) return INB_ERROR_VALUE;
    }
    for (uint32_t i = 0; i < count; i++) {
        memcpy(crowd->members.bases + (size_t)16 * (first + i), (const char *)matrices + i * stride,
               sizeof(float[16]));
    }
    inb_members_place(crowd, first, count);
    return INB_OK;
}

inb_status inb_crowd_set_visible(inb_crowd *crowd, uint32_t first, uint32_t count, bool visible) {
    if (!crowd) return INB_ERROR_ARGUMENT;
    if (!has_members(crowd, first, count)) return INB_ERROR_VALUE;
    memset(crowd->members.flags + first, visible ? 0 : INB_MEMBER_HIDDEN, count);
    inb_members_place(crowd, first, count);
    return INB_OK;
}
