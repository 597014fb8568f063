/* The weight of each clip at the present instant. */
#include "rig/rig.h"

/* A clip that keeps less than this part of its weight is wholly covered. */
#define UNCOVERED_MINIMUM 1e-6

/* The weight of the instance's clock, with its fade. */
static double weight_of(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    if (!inb_record_of(world, instance->motion)) return 0;
    return inb_clamp(inb_effective_weight(world, first, 0), 0, INB_MAX_BLEND_WEIGHT);
}

/* The part of their weight that earlier clips on the layer keep, beneath this instance. */
static double uncovered_by(const inb_clip_instance *instance, double weight) {
    const inb_play_def *def = &instance->def;
    if (def->cue == INB_AUTO || def->additive || (def->timed && def->beside)) return 1;
    return weight < 1 ? 1 - weight : 0;
}

static bool lies_beneath(const inb_stacking *a, const inb_stacking *b) {
    if (a->layer != b->layer) return a->layer < b->layer;
    if (a->command != b->command) return a->command < b->command;
    return a->start != b->start ? a->start < b->start : a->order < b->order;
}

uint32_t inb_shown_index(const inb_rig *rig, const inb_stacking *stacking) {
    uint32_t low = 0;
    for (uint32_t high = rig->shown_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (lies_beneath(&rig->shown[middle]->stacking, stacking)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool inb_instance_rests(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    if (!inb_record_of(world, instance->motion)) return true;
    return !inb_record_ticks(&world->slots.records[inb_root_of(world, instance->motion.index)]);
}

bool inb_instance_is_covered(const inb_clip_instance *instance, bool at_rest) {
    const inb_rig *rig = instance->rig;
    double uncovered = 1;
    for (uint32_t i = inb_shown_index(rig, &instance->stacking) + 1; i < rig->shown_count; i++) {
        const inb_clip_instance *above = rig->shown[i];
        if (above->stacking.layer != instance->stacking.layer) break;
        if (at_rest && !inb_instance_rests(above)) continue;
        const double weight = weight_of(above);
        if (!at_rest && weight >= 1 && inb_is_one_shot(above) && !inb_is_one_shot(instance))
            return true;
        uncovered *= uncovered_by(above, weight);
        if (uncovered < UNCOVERED_MINIMUM) return true;
    }
    return false;
}

void inb_rig_weigh(inb_rig *rig) {
    rig->visible = NULL;
    double uncovered = 1;
    /* One-shots crossfade with each other, so it is the sum of their weights that covers. */
    double one_shots = 0;
    for (uint32_t i = rig->shown_count; i-- > 0;) {
        inb_clip_instance *instance = rig->shown[i];
        const int64_t layer = instance->stacking.layer;
        if (rig->visible && rig->visible->stacking.layer != layer) {
            uncovered = 1;
            one_shots = 0;
        }
        instance->next_visible = rig->visible;
        rig->visible = instance;

        const double weight = weight_of(instance);
        if (inb_is_blend(instance)) inb_blend_find_shares(instance);
        const bool is_one_shot = inb_is_one_shot(instance);
        const double kept = is_one_shot ? uncovered : uncovered * inb_clamp(1 - one_shots, 0, 1);
        if (is_one_shot) one_shots += weight;
        for (uint32_t clip = 0; clip < instance->def.clip_count; clip++) {
            instance->clips[clip].weight = weight * kept * instance->clips[clip].share;
        }
        /* A timeline may have left any number of covered clips, so they are not visited. */
        uncovered *= uncovered_by(instance, weight);
        if (uncovered < UNCOVERED_MINIMUM)
            i = inb_shown_index(rig, &(inb_stacking){.layer = layer});
    }
}

bool inb_target_is_moving(const inb_world *world, inb_target target) {
    const inb_stack *stack = inb_stack_of(world, target);
    return stack && inb_stack_is_moving(world, stack);
}

bool inb_weight_is_moving(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    uint32_t first = instance->motion.index;
    if (!inb_record_of(world, instance->motion)) return false;
    if (inb_fade_is_moving(world, first)) return true;
    for (; first != INB_NONE; first = inb_parent_of(world, first)) {
        if (inb_target_is_moving(world, inb_clock_at(world, first)->weight_driver)) return true;
    }
    return false;
}
