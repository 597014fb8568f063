#include "pose/ik/host.h"

#include "pose/ik/ik.h"

/* A transform's translation, rotation or scale. */
static float *part_of(inb_transform *transform, size_t part) {
    return (float *)transform + 4 * part;
}

static bool same_bits(const float *a, const float *b) {
    uint64_t words[4];
    memcpy(words, a, 2 * sizeof *words);
    memcpy(words + 2, b, 2 * sizeof *words);
    return words[0] == words[2] && words[1] == words[3];
}

void inb_solver_undo(inb_solver *solver) {
    for (uint32_t i = 0; i < solver->link_count; i++) {
        const inb_solver_link *link = &solver->links[i];
        for (size_t part = 0; part < 2; part++) {
            if (!(link->shared >> part & 1)) continue;
            float *shared = part_of(&solver->shared[link->source], part);
            if (same_bits(shared, part_of(&solver->output[link->node], part))) {
                store4(shared, load4(part_of(&solver->input[link->node], part)));
            }
        }
    }
}

void inb_solver_gather(inb_solver *solver) {
    for (uint32_t i = 0; i < solver->link_count; i++) {
        const inb_solver_link *link = &solver->links[i];
        for (size_t part = 0; part < 3; part++) {
            float *input = part_of(&solver->input[link->node], part);
            const bool is_shared = link->shared >> part & 1;
            const vec4 value =
                load4(is_shared ? part_of(&solver->shared[link->source], part) : input);
            store4(input, value);
            store4(part_of(&solver->output[link->node], part), value);
        }
    }
}

void inb_solver_scatter(inb_solver *solver) {
    for (uint32_t i = 0; i < solver->link_count; i++) {
        const inb_solver_link *link = &solver->links[i];
        for (size_t part = 0; part < 2; part++) {
            if (!(link->shared >> part & 1)) continue;
            store4(part_of(&solver->shared[link->source], part),
                   load4(part_of(&solver->output[link->node], part)));
        }
    }
}

/* Leaves a transform's bits as they are if both are the same. */
static void mix_transform(inb_transform *sum, const inb_transform *next, float share) {
    const vec4 translation = load4(sum->translation);
    store4(sum->translation, translation + (load4(next->translation) - translation) * share);
    if (same_bits(sum->rotation, next->rotation)) return;
    const vec4 from = load4(sum->rotation);
    const vec4 to = load4(next->rotation);
    store4(sum->rotation, unit4(from * (1 - share) + to * (dot4(from, to) < 0 ? -share : share)));
}

void inb_solver_mix(inb_solver *solver, float weight, float before, bool last) {
    for (uint32_t i = 0; i < solver->link_count; i++) {
        const inb_solver_link *link = &solver->links[i];
        inb_transform *output = &solver->output[link->node];
        inb_transform *mixed = &solver->mixed[link->node];
        if (weight == 0) {
            solver->unmixed[link->node] = *output;
        } else if (before == 0) {
            *mixed = *output;
        } else {
            mix_transform(mixed, output, weight / (before + weight));
        }
        *output = last ? *mixed : solver->unmixed[link->node];
    }
}
