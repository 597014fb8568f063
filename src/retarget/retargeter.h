/*
 * A retargeter holds both bodies in one space: each stands along +Y and faces +Z, and the source is
 * scaled to the target's leg length and stands on the target's ground. Each target node that moves
 * has a link, which says which source nodes it follows.
 */
#ifndef INB_RETARGET_RETARGETER_H
#define INB_RETARGET_RETARGETER_H

#include <inbetween/retarget.h>

#include "retarget/stance.h"

/* The target node's rotation is the source node's, times `offset`. Both are in the shared space. */
typedef struct inb_lead {
    int32_t node;
    quat offset;
} inb_lead;

typedef struct inb_link {
    bool is_used;        /* the node follows the source, or is above a node that does */
    bool carries_feet;   /* the node's place affects where the feet are */
    bool needs_position; /* the node's place affects a track of positions */
    bool travels;        /* the node takes its position from the source */
    bool is_paired;      /* the link comes from a pair of nodes that have no roles */
    /* A node of the spine may lie between two of the source's. INB_NO_NODE is no lead. */
    inb_lead leads[2];
    double share; /* of the second lead */
    /* The node is swung so that `axis`, in its own space, points from its lead to this node. */
    int32_t aim;
    vec3 axis;
    /* The node that gives this one its position: the parent, unless the rig keeps the bone apart.
     */
    int32_t holder;
    similarity held; /* the node's reference transform, in the holder's space */
} inb_link;

struct inb_retargeter {
    const inb_allocator *allocator; /* the target skeleton's */
    inb_body source, target;
    bool is_humanoid;
    inb_stance source_stance, target_stance;
    inb_link *links; /* for each node of the target */
    /* The used nodes of each body. A node comes after its parent, or in the target its holder. */
    int32_t *source_order, *target_order;
    int32_t source_count, target_count;
    /* the first nodes of the source's order, whose positions are needed */
    int32_t source_placed_count;
};

/* Has a target node follow a source node. `turn` takes the target's bone to the source's, at rest.
 */
inb_lead inb_lead_of(const inb_retargeter *retargeter, int32_t source, int32_t target, quat turn);

/* Has a node that follows the source point at `target_end` as its lead points at `source_end`. */
void inb_aim_link(inb_retargeter *retargeter, int32_t node, int32_t source_end, int32_t target_end);

/* Puts two humanoids in the shared space, and links the bones that both have. */
inb_status inb_link_humanoids(inb_retargeter *retargeter, const inb_tracks *sample,
                              inb_error *error);

/* Puts two other skeletons in a shared space, in which their paired nodes lie most alike. */
void inb_align_by_pairs(inb_retargeter *retargeter, const inb_retargeter_def *def);

/* Links the pairs whose target nodes have no lead yet. */
void inb_link_pairs(inb_retargeter *retargeter, const inb_retargeter_def *def);

#endif
