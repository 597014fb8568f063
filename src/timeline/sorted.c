/*
 * Sorted sets of slots. Each set is a treap: a binary search tree that is also a heap of
 * pseudo-random priorities, which keeps its depth near log n. Nodes know their neighbours too.
 */
#include "timeline/timeline.h"

static inb_node *node_at(const inb_world *world, uint32_t slot) {
    return &inb_row_at(world, slot)->node;
}

static uint32_t priority_of(uint32_t slot) {
    uint32_t bits = (slot + 1) * 0x9e3779b1U;
    bits ^= bits >> 15;
    return bits * 0x85ebca6bU;
}

static bool precedes(const inb_node *a, const inb_node *b) {
    if (a->owner != b->owner) return a->owner < b->owner;
    return a->key != b->key ? a->key < b->key : a->serial < b->serial;
}

/* The slot of the same owner that lies just before `node`, or with `after` just after it. */
static uint32_t neighbour_of(const inb_world *world, uint32_t tree, const inb_node *node,
                             bool after) {
    uint32_t found = INB_NONE;
    while (tree != INB_NONE) {
        const inb_node *visited = node_at(world, tree);
        const bool goes_right = precedes(visited, node);
        if (goes_right != after) found = visited->owner == node->owner ? tree : INB_NONE;
        tree = goes_right ? visited->right : visited->left;
    }
    return found;
}

void inb_sorted_insert(inb_world *world, uint32_t *tree, uint32_t slot, uint32_t owner,
                       int64_t key) {
    inb_node *node = node_at(world, slot);
    *node = (inb_node){.key = key, .serial = world->clocks.command_count, .owner = owner};
    node->earlier = neighbour_of(world, *tree, node, false);
    node->later = neighbour_of(world, *tree, node, true);
    if (node->earlier != INB_NONE) node_at(world, node->earlier)->later = slot;
    if (node->later != INB_NONE) node_at(world, node->later)->earlier = slot;

    while (*tree != INB_NONE && priority_of(*tree) > priority_of(slot)) {
        inb_node *above = node_at(world, *tree);
        tree = precedes(above, node) ? &above->right : &above->left;
    }
    /* The subtree that the node displaces is split into the node's two children. */
    uint32_t *left = &node->left;
    uint32_t *right = &node->right;
    for (uint32_t rest = *tree; rest != INB_NONE;) {
        inb_node *visited = node_at(world, rest);
        if (precedes(visited, node)) {
            *left = rest;
            left = &visited->right;
            rest = *left;
        } else {
            *right = rest;
            right = &visited->left;
            rest = *right;
        }
    }
    *left = *right = INB_NONE;
    *tree = slot;
}

void inb_sorted_remove(inb_world *world, uint32_t *tree, uint32_t slot) {
    const inb_node *node = node_at(world, slot);
    if (node->earlier != INB_NONE) node_at(world, node->earlier)->later = node->later;
    if (node->later != INB_NONE) node_at(world, node->later)->earlier = node->earlier;

    while (*tree != slot) {
        inb_node *above = node_at(world, *tree);
        tree = precedes(above, node) ? &above->right : &above->left;
    }
    /* The node's two children are merged in its place. */
    uint32_t left = node->left;
    uint32_t right = node->right;
    while (left != INB_NONE && right != INB_NONE) {
        if (priority_of(left) > priority_of(right)) {
            *tree = left;
            tree = &node_at(world, left)->right;
            left = *tree;
        } else {
            *tree = right;
            tree = &node_at(world, right)->left;
            right = *tree;
        }
    }
    *tree = left != INB_NONE ? left : right;
}

uint32_t inb_sorted_find(const inb_world *world, uint32_t tree, uint32_t owner, int64_t key) {
    const inb_node after_all = {.key = key, .serial = UINT64_MAX, .owner = owner};
    const uint32_t slot = neighbour_of(world, tree, &after_all, false);
    return slot != INB_NONE && node_at(world, slot)->key == key ? slot : INB_NONE;
}
