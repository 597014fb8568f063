/* Root motion: how far the clips take the root joint over the ground. */
#include "rig/rig.h"

/* Adds `factor` times a clip's root at some phase, with the whole cycles behind it. */
static void add_phase(const inb_play *play, const inb_blend_input *input, uint32_t node,
                      double phase, double factor, double *sum) {
    double place;
    const double cycle = (double)inb_play_cycle(play, phase, false, &place);
    const double cycles = play->def.yoyo ? 0 : cycle * factor;
    inb_add_translation(input, node, place * input->tracks->duration, factor, sum);
    inb_add_translation(input, node, input->tracks->duration, cycles, sum);
    inb_add_translation(input, node, 0, -cycles, sum);
}

static double weight_at(uint32_t node, const inb_blend_input *input) {
    const bool drives = inb_set_has(input->tracks->moving, 3 * node) ||
                        inb_set_has(input->tracks->resting, 3 * node);
    return !drives ? 0 : input->mask ? input->weight * input->mask[node] : input->weight;
}

inb_vector inb_rig_stride(const inb_rig *rig, bool in_pose) {
    /* Strides blend as the translations that they come from do. */
    inb_vector stride = {{0}};
    const uint32_t root = rig->root;
    const inb_play *play = rig->plays;
    for (uint32_t i = 0; play;) {
        inb_vector sums[2] = {{{0}}, {{0}}}; /* of those that blend, and those that add */
        double total = 0;
        for (const int32_t layer = play->def.layer; play && play->def.layer == layer; i++) {
            const inb_blend_input *input = &rig->inputs[i];
            const double weight = weight_at(root, input);
            double *sum = sums[play->def.additive].v;
            if (!play->def.additive) total += weight;
            if (play->def.root_motion && in_pose) {
                inb_add_translation(input, root, input->time, weight, sum);
                inb_add_translation(input, root, 0, -weight, sum);
            } else if (play->def.root_motion) {
                add_phase(play, input, root, play->goal.phase, weight, sum);
                add_phase(play, input, root, play->anchor.phase, -weight, sum);
            }
            if (i % 2) play = play->next;
        }
        stride = inb_add_scaled(&sums[1], &stride, total < 1 ? 1 - total : 0);
        stride = inb_add_scaled(&stride, &sums[0], total < 1 ? 1 : 1 / total);
    }
    return inb_add_scaled(&stride, &rig->up, -inb_dot(&stride, &rig->up));
}
