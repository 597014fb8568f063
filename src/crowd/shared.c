/* The shared palettes: each clip that a crowd has played, sampled at even times. */
#include "crowd/crowd.h"

/* A multiple of the rates at which clips are keyed, so that samples fall on keys. */
#define SAMPLES_A_SECOND 120

/* A blend of two poses can swing a limb beyond both. */
#define REACH_MARGIN 1.25F

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_bits __attribute__((vector_size(16)));

const inb_box inb_empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static four load(const float *floats) {
    four vector;
    memcpy(&vector, floats, sizeof vector);
    return vector;
}

static four magnitude(four vector) { return (four)((four_bits)vector & INT32_MAX); }

static four carry_center(const four columns[4], const float *center) {
    return (columns[0] * center[0] + columns[1] * center[1]) +
           (columns[2] * center[2] + columns[3]);
}

static four carry_half(const four columns[4], const float *half) {
    return magnitude(columns[0]) * half[0] + magnitude(columns[1]) * half[1] +
           magnitude(columns[2]) * half[2];
}

static void include(inb_box *box, const float *center, const float *half, const float *matrix) {
    const four columns[4] = {load(matrix), load(matrix + 4), load(matrix + 8), load(matrix + 12)};
    const four low = carry_center(columns, center) - carry_half(columns, half);
    const four high = carry_center(columns, center) + carry_half(columns, half);
    for (int axis = 0; axis < 3; axis++) {
        if (low[axis] < box->low[axis]) box->low[axis] = low[axis];
        if (high[axis] > box->high[axis]) box->high[axis] = high[axis];
    }
}

void inb_box_include(inb_box *box, const inb_box *other, const float *matrix) {
    if (other->low[0] > other->high[0]) return;
    float center[3];
    float half[3];
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = (other->high[axis] + other->low[axis]) / 2;
        half[axis] = (other->high[axis] - other->low[axis]) / 2;
    }
    include(box, center, half, matrix);
}

inb_box inb_palette_box(const inb_crowd *crowd, const float *palette) {
    inb_box box = inb_empty_box;
    for (uint32_t i = 0; i < crowd->extent_count; i++) {
        const inb_joint_extent *extent = &crowd->extents[i];
        include(&box, extent->center, extent->half, palette + (size_t)16 * extent->joint);
    }
    return box;
}

static float measure_distance(const inb_crowd *crowd, uint32_t a, uint32_t b) {
    const float *from = crowd->shared.matrices + a * inb_palette_floats(crowd);
    const float *to = crowd->shared.matrices + b * inb_palette_floats(crowd);
    float farthest = 0;
    for (uint32_t i = 0; i < crowd->extent_count; i++) {
        const inb_joint_extent *extent = &crowd->extents[i];
        const size_t at = (size_t)16 * extent->joint;
        four change[4];
        for (size_t c = 0; c < 4; c++) change[c] = load(to + at + 4 * c) - load(from + at + 4 * c);
        four move =
            magnitude(carry_center(change, extent->center)) + carry_half(change, extent->half);
        move *= move;
        const float squared = move[0] + move[1] + move[2];
        if (squared > farthest) farthest = squared;
    }
    return __builtin_sqrtf(farthest);
}

float inb_shared_distance(const inb_crowd *crowd, uint32_t a, uint32_t b) {
    const uint32_t pair = a < b ? a << 16 | b : b << 16 | a;
    const uint32_t hash = pair * 2654435769U;
    inb_known_distance *known =
        &crowd->shared.known[(uint64_t)hash * crowd->shared.known_count >> 32];
    if (known->pair != pair) *known = (inb_known_distance){pair, measure_distance(crowd, a, b)};
    return known->distance;
}

void inb_crowd_skin(inb_crowd *crowd, const float *root, float *palette) {
    inb_skeleton_matrices(crowd->skeleton, crowd->pose, root, crowd->node_matrices);
    inb_skeleton_palette(crowd->skeleton, crowd->node_matrices, palette);
}

/* Appends the palette of one input, or with no input of the rest pose. */
static void append(inb_crowd *crowd, const inb_blend_input *input) {
    inb_shared_poses *shared = &crowd->shared;
    const uint32_t index = shared->count++;
    float *palette = shared->matrices + index * inb_palette_floats(crowd);
    inb_skeleton_blend(crowd->skeleton, input, input ? 1 : 0, crowd->scratch, crowd->pose);
    inb_crowd_skin(crowd, NULL, palette);
    shared->strides[index] = 0;
    const inb_box box = shared->boxes[index] = inb_palette_box(crowd, palette);
    float squared = 0;
    for (int axis = 0; axis < 3 && crowd->extent_count; axis++) {
        const float farthest = box.high[axis] > -box.low[axis] ? box.high[axis] : box.low[axis];
        squared += farthest * farthest;
    }
    const float reach = REACH_MARGIN * __builtin_sqrtf(squared);
    if (reach > shared->reach) shared->reach = reach;
}

static uint32_t steps_of(const inb_tracks *tracks, uint32_t halvings) {
    const double steps = tracks->duration * SAMPLES_A_SECOND / 1000 / (double)(1ULL << halvings);
    return (uint32_t)inb_clamp(steps + 0.99, 1, INB_MAX_PALETTES);
}

static void sample_clip(inb_crowd *crowd, inb_shared_clip *clip) {
    inb_shared_poses *shared = &crowd->shared;
    clip->first = shared->count;
    clip->steps = steps_of(clip->tracks, shared->halvings);
    for (uint32_t step = 0; step <= clip->steps; step++) {
        /* A nanosecond late, so that rounding cannot fall short of a key. */
        const double time = clip->tracks->duration * step / clip->steps + 1e-6;
        append(crowd, &(inb_blend_input){.tracks = clip->tracks, .time = time, .weight = 1});
        if (!step) continue;
        const uint32_t last = shared->count - 1;
        shared->strides[last - 1] = measure_distance(crowd, last - 1, last);
    }
}

static size_t padded_matrices(const inb_crowd *crowd, uint32_t palettes) {
    const size_t matrices = (size_t)palettes * crowd->skeleton->joint_count;
    return (matrices + INB_PALETTE_PAGE - 1) / INB_PALETTE_PAGE * INB_PALETTE_PAGE;
}

/* Never shrinks, so a failure leaves the palettes whole. */
static bool make_room(inb_crowd *crowd, uint32_t count) {
    inb_shared_poses *shared = &crowd->shared;
    const inb_allocator *allocator = inb_crowd_allocator(crowd);
    if (count <= shared->count) return true;
    float *matrices = inb_reallocate(allocator, shared->matrices, padded_matrices(crowd, count),
                                     sizeof(float[16]));
    if (matrices) shared->matrices = matrices;
    float *strides = inb_reallocate(allocator, shared->strides, count, sizeof *strides);
    if (strides) shared->strides = strides;
    inb_box *boxes = inb_reallocate(allocator, shared->boxes, count, sizeof *boxes);
    if (boxes) shared->boxes = boxes;
    return matrices && strides && boxes;
}

static void publish(inb_crowd *crowd) {
    inb_shared_poses *shared = &crowd->shared;
    const size_t used = shared->count * inb_palette_floats(crowd);
    const size_t padding = 16 * padded_matrices(crowd, shared->count) - used;
    memset(shared->matrices + used, 0, padding * sizeof(float));
    shared->version++;
}

bool inb_shared_open(inb_crowd *crowd) {
    if (!make_room(crowd, 1)) return false;
    append(crowd, NULL);
    publish(crowd);
    return true;
}

void inb_shared_close(inb_crowd *crowd) {
    const inb_shared_poses *shared = &crowd->shared;
    void *const blocks[] = {shared->clips, shared->matrices, shared->strides, shared->boxes};
    for (size_t i = 0; i < INB_COUNT_OF(blocks); i++)
        inb_free(inb_crowd_allocator(crowd), blocks[i]);
}

/* The palettes that the rest pose, the present clips and one more clip would take. */
static uint64_t count_with(const inb_shared_poses *shared, const inb_tracks *tracks,
                           uint32_t halvings) {
    uint64_t count = 2 + steps_of(tracks, halvings);
    for (uint32_t i = 0; i < shared->clip_count; i++) {
        count += 1 + steps_of(shared->clips[i].tracks, halvings);
    }
    return count;
}

inb_status inb_shared_find(inb_crowd *crowd, const inb_tracks *tracks, uint32_t *clip) {
    inb_shared_poses *shared = &crowd->shared;
    for (*clip = 0; *clip < shared->clip_count; ++*clip) {
        if (shared->clips[*clip].tracks == tracks) return INB_OK;
    }
    /* The rest pose, and both ends of each clip. */
    if (1 + 2 * (shared->clip_count + 1) > shared->most) return INB_ERROR_LIMIT;
    uint32_t halvings = shared->halvings;
    while (count_with(shared, tracks, halvings) > shared->most) halvings++;
    inb_shared_clip *clips =
        inb_reallocate(inb_crowd_allocator(crowd), shared->clips, *clip + 1, sizeof *clips);
    if (clips) shared->clips = clips;
    if (!clips || !make_room(crowd, (uint32_t)count_with(shared, tracks, halvings)))
        return INB_ERROR_MEMORY;

    clips[shared->clip_count++].tracks = tracks;
    const bool resamples = halvings != shared->halvings;
    shared->halvings = halvings;
    if (resamples) {
        shared->count = 1;
        memset(shared->known, 0, shared->known_count * sizeof *shared->known);
        inb_members_outdate(crowd, 0, crowd->count);
    }
    for (uint32_t i = resamples ? 0 : *clip; i < shared->clip_count; i++)
        sample_clip(crowd, &clips[i]);
    publish(crowd);
    return INB_OK;
}

inb_shared_palettes inb_crowd_shared_palettes(const inb_crowd *crowd) {
    if (!crowd) return (inb_shared_palettes){0};
    return (inb_shared_palettes){crowd->shared.matrices, crowd->shared.count,
                                 crowd->shared.version};
}
