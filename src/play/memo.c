#include "play/memo.h"

uint32_t inb_memo_save(const inb_world *world, uint32_t first, inb_memo *memos) {
    inb_memo *memo = memos;
    INB_EACH_SLOT (slot, world, first) {
        const inb_record *record = &world->records[slot];
        const inb_layer *layer = &world->layers[slot];
        *memo = (inb_memo){.record = *record,
                           .speed = inb_slot_speed(world, slot),
                           .duration = record->clip->duration,
                           .weight = layer->weight,
                           .driven = layer->driven,
                           .reads = layer->reads,
                           .folded = layer->folded,
                           .dead = world->nodes && world->nodes[slot].dead,
                           .moved = world->seeds && world->seeds[slot]};
        memcpy(memo->initial, inb_four(world->initials, slot), sizeof memo->initial);
        memcpy(memo->left, inb_four(world->values, slot), sizeof memo->left);
        if (record->resumes) memcpy(memo->first, inb_four(world->firsts, slot), sizeof memo->first);
        if (record->clip->flags & INB_CLIP_BOUND) {
            memcpy(memo->velocity, inb_binding_of(record->clip)->velocity, sizeof memo->velocity);
        }
        if (world->seeds && memo->moved) memo->seed = *world->seeds[slot];
        memo++;
    }
    return (uint32_t)(memo - memos);
}

void inb_memo_load_start(inb_world *world, uint32_t first, const inb_memo *memo) {
    world->records[first].touched = memo->record.touched;
    inb_slot_set_start(world, first, memo->initial, memo->velocity);
    inb_slot_store(world, first, memo->left);
}

static bool load_seed(inb_world *world, uint32_t slot, const inb_seed *seed) {
    if (!inb_column_open(world, INB_COLUMN_SEEDS, sizeof(inb_seed *))) return false;
    world->seeds[slot] = inb_allocate_zeroed(world->allocator, sizeof *seed);
    if (world->seeds[slot]) *world->seeds[slot] = *seed;
    return world->seeds[slot] != NULL;
}

bool inb_memo_load(inb_world *world, uint32_t first, const inb_memo *memos) {
    if (memos->speed != 1 && !inb_run_allow_speed(world, first)) return false;
    inb_run_set_clock(world, first, memos->record.paused, memos->speed);
    const inb_memo *memo = memos;
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->records[slot];
        inb_layer *layer = &world->layers[slot];
        if (memo->moved && !load_seed(world, slot, &memo->seed)) return false;
        record->offset = memo->record.offset;
        record->state = memo->record.state;
        record->begun = memo->record.begun;
        record->flipped = memo->record.flipped;
        record->resumes = memo->record.resumes;
        record->turned = memo->record.turned;
        if (record->resumes) memcpy(inb_four(world->firsts, slot), memo->first, sizeof memo->first);
        layer->weight = memo->weight;
        layer->driven = memo->driven;
        layer->reads = memo->reads;
        layer->folded = memo->folded;
        inb_memo_load_start(world, slot, memo++);
    }
    if (inb_holds_children(world, first)) inb_timeline_set_duration(world, first, memos->duration);
    uint32_t parent = inb_parent_of(world, first);
    if (parent != INB_NONE) {
        world->nodes[first].dead = memos->dead;
        world->nodes[parent].alive -= memos->dead;
        inb_child_measure(world, first);
    }
    return true;
}
