/* Samples track sets and blends them, layer on layer, a batch of slots at a time. */
#include "pose/kernels/kernels.h"

/* Weights that should sum to 1 may round to a little less. */
static bool is_partial(float total) { return total > 0 && total < 0.999999F; }

typedef struct blender {
    inb_batch batch;
    inb_sheet origin;                /* the reference that an additive input is subtracted from */
    uint32_t slots[INB_SHEET_LANES]; /* the slots of a batch that comes from a pose */
    const inb_skeleton *skeleton;
    float *pose;
    float *totals;    /* the weight that each slot has had on this layer; NULL to overwrite */
    uint32_t *moving; /* the slots that any input moves from rest. Other slots need no work */
    /* Where a layer's inputs all drive every moving slot, with no mask, one total serves. */
    bool even;
    float total;
    /* The input being applied. NULL while the layers beneath fill this layer's missing weight. */
    const inb_blend_input *input;
    float weight;
    bool adds;
    bool skips_rotations;
} blender;

static bool adds(const inb_blend_input *input) {
    return input->additive || (input->tracks && input->tracks->differences);
}

/* Sets how far each slot moves toward the batch. Returns whether any share is under 1. */
static bool find_shares(blender *work) {
    const inb_skeleton *skeleton = work->skeleton;
    inb_batch *batch = &work->batch;
    const float *mask = work->input ? work->input->mask : NULL;
    if (work->even) {
        const float share = work->input ? work->weight / work->total : 1 - work->total;
        for (uint32_t i = 0, end = (batch->count + 7) & ~7U; i < end; i++) batch->shares[i] = share;
        return share < 1;
    }
    bool partial = false;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        float share = work->weight;
        if (mask) share *= skeleton->owners[slot] < 0 ? 0 : mask[skeleton->owners[slot]];
        const float total = work->totals[slot];
        if (!work->input) {
            share = 1 - total;
        } else if (!work->adds && share > 0) {
            work->totals[slot] = total + share;
            share = total > 0 ? share / (total + share) : 1;
        }
        batch->shares[i] = share;
        partial |= share < 1;
    }
    /* Kernels also compute the lanes past the end, where a denormal could be slow. */
    memset(batch->shares + batch->count, 0, INB_SPARE_LANES * sizeof(float));
    return partial;
}

/* Takes the batch's `to` into the pose. */
static void apply(blender *work) {
    const inb_skeleton *skeleton = work->skeleton;
    const inb_pose_kernels *kernels = skeleton->kernels;
    inb_batch *batch = &work->batch;
    if (work->totals && (find_shares(work) || work->adds)) {
        kernels->gather(batch, work->pose, &batch->from);
        for (uint32_t i = 0; skeleton->has_switches && i < batch->count; i++) {
            if (!inb_set_has(skeleton->switches, batch->slots[i])) continue;
            if (batch->shares[i] >= 0.5F) batch->from.part[0][i] = batch->to.part[0][i];
            batch->shares[i] = 0;
        }
        if (work->adds) {
            if (!work->input->tracks || !work->input->tracks->differences) {
                kernels->add(batch, &work->origin, true, &batch->to);
            }
            kernels->add(batch, &batch->from, false, &batch->to);
        }
        kernels->mix(batch);
    }
    kernels->scatter(batch, work->pose);
}

static void apply_bundles(blender *work) {
    const inb_pose_kernels *kernels = work->skeleton->kernels;
    const inb_blend_input *input = work->input;
    const inb_tracks *tracks = input->tracks;
    const double time = input->time / tracks->time_unit;
    inb_batch *batch = &work->batch;
    batch->slots = tracks->slots;
    for (const inb_bundle *next = tracks->bundles; next < tracks->bundles + tracks->bundle_count;) {
        if (work->skips_rotations && next->width == 4) {
            batch->slots += next++->track_count;
            continue;
        }
        if (work->adds) {
            kernels->load(batch, input, next, -DBL_MAX);
            work->origin = batch->from;
        }
        next = kernels->load(batch, input, next, time);
        kernels->mix(batch);
        apply(work);
        batch->slots += batch->count;
    }
}

/* Applies the moving slots of a whole pose. With a `set`, only the slots in that set. */
static void apply_pose(blender *work, const float *pose, const uint32_t *set) {
    const inb_skeleton *skeleton = work->skeleton;
    const uint32_t words = skeleton->layout.word_count;
    inb_batch *batch = &work->batch;
    uint32_t *slots = work->slots;
    batch->slots = slots;
    /* The first pass takes the rotations, and the second all the other slots. */
    for (uint32_t others = work->skips_rotations ? 1 : 0; others < 2; others++) {
        uint32_t count = 0;
        for (uint32_t word = 0; word < words; word++) {
            uint32_t bits = work->moving[word] & (skeleton->rotations[word] ^ -others);
            for (bits &= set ? set[word] : ~0U; bits; bits &= bits - 1) {
                const uint32_t slot = 32 * word + (uint32_t)__builtin_ctz(bits);
                if (work->input || work->even || is_partial(work->totals[slot])) {
                    slots[count++] = slot;
                }
            }
            if (count == 0 || (count + 32 <= INB_BUNDLE_TRACKS && word + 1 < words)) continue;
            memset(slots + count, 0, INB_SPARE_LANES * sizeof *slots);
            batch->count = count;
            batch->rotations = !others;
            count = 0;
            skeleton->kernels->gather(batch, pose, &batch->to);
            if (work->adds) skeleton->kernels->gather(batch, skeleton->layout.rest, &work->origin);
            apply(work);
        }
    }
}

/* Applies either the additive inputs of one layer or its other inputs, by `work->adds`. */
static void apply_inputs(blender *work, const inb_blend_input *input, const inb_blend_input *end) {
    for (; input < end; input++) {
        if (adds(input) != work->adds) continue;
        work->input = input;
        /* Slerp stops at its ends, so a difference is added at most once at a time. */
        float left = input->weight;
        while (left > 0) {
            work->weight = work->adds && left > 1 ? 1 : left;
            left -= work->weight;
            work->total += work->weight;
            if (!input->tracks) {
                apply_pose(work, (const float *)input->pose, NULL);
                continue;
            }
            apply_bundles(work);
            if (!work->adds) apply_pose(work, work->skeleton->layout.rest, input->tracks->resting);
        }
    }
}

static bool is_even(const blender *work, const inb_blend_input *input, const inb_blend_input *end) {
    for (; input < end; input++) {
        if (adds(input) || input->weight == 0) continue;
        if (input->mask || !input->tracks) return false;
        for (uint32_t word = 0; word < work->skeleton->layout.word_count; word++) {
            const uint32_t driven = input->tracks->moving[word] | input->tracks->resting[word];
            if (work->moving[word] & ~driven) return false;
        }
    }
    return true;
}

static inb_status find_moving(const inb_pose_layout *layout, const inb_blend_input *inputs,
                              uint32_t count, uint32_t *moving) {
    memset(moving, 0, layout->word_count * sizeof *moving);
    for (const inb_blend_input *input = inputs; count--; input++) {
        if (input->tracks ? input->tracks->layout != layout : !input->pose) {
            return INB_ERROR_ARGUMENT;
        }
        if (!inb_within(input->time, DBL_MAX)) return INB_ERROR_TIME;
        if (!(input->weight >= 0 && input->weight <= INB_MAX_BLEND_WEIGHT) ||
            (input > inputs && input->layer < input[-1].layer)) {
            return INB_ERROR_VALUE;
        }
        for (uint32_t word = 0; word < layout->word_count && input->weight > 0; word++) {
            const uint32_t left = layout->slot_count - 32 * word;
            moving[word] |= input->tracks ? input->tracks->moving[word]
                            : left < 32   ? (1U << left) - 1
                                          : ~0U;
        }
    }
    return INB_OK;
}

inb_status inb_blend_over(const inb_skeleton *skeleton, const float *base,
                          const inb_blend_input *inputs, uint32_t count, bool skips_rotations,
                          void *scratch, inb_transform *pose) {
    if (!skeleton || (count && !inputs) || !scratch || !pose) return INB_ERROR_ARGUMENT;
    const inb_pose_layout *layout = &skeleton->layout;
    const size_t pose_bytes = skeleton->pose_length * sizeof *pose;
    blender work;
    work.skeleton = skeleton;
    work.pose = (float *)pose;
    work.weight = 0;
    work.skips_rotations = skips_rotations;
    work.totals = (float *)((char *)scratch + pose_bytes);
    work.moving = (uint32_t *)(work.totals + layout->slot_count);
    const inb_status status = find_moving(layout, inputs, count, work.moving);
    if (status) return status;

    for (uint32_t i = 0; base && i < 4 * layout->slot_count; i++) {
        const uint32_t slot = i / 4;
        if (base[i] != layout->rest[i]) work.moving[slot / 32] |= 1U << slot % 32;
    }
    if (!base) base = layout->rest;
    memcpy(pose, base, pose_bytes);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && inputs[end].layer == inputs[first].layer) end++;
        const float *beneath = first ? memcpy(scratch, pose, pose_bytes) : base;
        work.even = is_even(&work, inputs + first, inputs + end);
        work.total = 0;
        if (!work.even) memset(work.totals, 0, layout->slot_count * sizeof(float));
        work.adds = false;
        apply_inputs(&work, inputs + first, inputs + end);
        work.input = NULL;
        if (!work.even || is_partial(work.total)) apply_pose(&work, beneath, NULL);
        work.even = false;
        work.adds = true;
        apply_inputs(&work, inputs + first, inputs + end);
    }
    return INB_OK;
}

inb_status inb_skeleton_blend(const inb_skeleton *skeleton, const inb_blend_input *inputs,
                              uint32_t count, void *scratch, inb_transform *pose) {
    return inb_blend_over(skeleton, NULL, inputs, count, false, scratch, pose);
}

void inb_tracks_sample(const inb_tracks *tracks, double time, inb_transform *pose) {
    if (!tracks || !pose) return;
    const inb_blend_input input = {.tracks = tracks, .time = time};
    blender work;
    work.skeleton = (const inb_skeleton *)tracks->layout;
    work.pose = (float *)pose;
    work.totals = NULL;
    work.moving = tracks->resting;
    work.input = &input;
    work.adds = false;
    work.skips_rotations = false;
    apply_bundles(&work);
    apply_pose(&work, tracks->layout->rest, NULL);
}
