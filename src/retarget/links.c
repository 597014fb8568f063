/* Makes single links, and links the pairs of nodes that the caller gives. */
#include "retarget/retargeter.h"

inb_lead inb_lead_of(const inb_retargeter *r, int32_t source, int32_t target, quat turn) {
    const quat matched = quat_multiply(turn, r->target.nodes[target].placed.rotation);
    const quat to_source = quat_inverse(r->source.nodes[source].placed.rotation);
    return (inb_lead){source, quat_multiply(to_source, matched)};
}

void inb_aim_link(inb_retargeter *r, int32_t node, int32_t source_end, int32_t target_end) {
    const quat to_node = quat_inverse(r->target.nodes[node].placed.rotation);
    r->links[node].aim = source_end;
    r->links[node].axis = quat_rotate(to_node, inb_body_direction(&r->target, node, target_end));
}

/* Where a pair's nodes are, from those of the first pair. */
static void offsets_of(const inb_retargeter *r, const inb_node_pair *pairs, uint32_t i,
                       vec3 *source, vec3 *target) {
    *source = vec3_sub(inb_body_position(&r->source, pairs[i].source),
                       inb_body_position(&r->source, pairs[0].source));
    *target = vec3_sub(inb_body_position(&r->target, pairs[i].target),
                       inb_body_position(&r->target, pairs[0].target));
}

/* Tries the 24 ways to turn axes into axes. A later way must fit clearly better, and the first
 * ways keep +Y up.
 */
void inb_align_by_pairs(inb_retargeter *r, const inb_retargeter_def *def) {
    static const vec3 axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    similarity *space = &r->source.nodes[INB_NO_NODE].placed;
    double best = -DBL_MAX;
    for (int way = 0; way < 36; way++) {
        const vec3 x = axes[way % 6];
        const vec3 y = axes[(way / 6 + 1) % 6];
        if (vec3_dot(x, y) != 0) continue;
        const quat turn = inb_quat_from_axes(x, y);
        double fit = 0;
        double source_size = 0;
        double target_size = 0;
        for (uint32_t i = 1; i < def->pair_count; i++) {
            vec3 source;
            vec3 target;
            offsets_of(r, def->pairs, i, &source, &target);
            fit += vec3_dot(quat_rotate(turn, source), target);
            source_size += vec3_dot(source, source);
            target_size += vec3_dot(target, target);
        }
        if (fit <= best) continue;
        best = fit + 0.05 * inb_sqrt(source_size * target_size);
        space->rotation = turn;
        space->scale = source_size > 0 && target_size > 0 ? inb_sqrt(target_size / source_size) : 1;
    }
    inb_body_place(&r->source);
}

/* The nearest node above `node` that follows the source. */
static int32_t linked_ancestor(const inb_retargeter *r, int32_t node) {
    do node = r->target.nodes[node].parent;
    while (node != INB_NO_NODE && r->links[node].leads[0].node == INB_NO_NODE);
    return node;
}

void inb_link_pairs(inb_retargeter *r, const inb_retargeter_def *def) {
    for (uint32_t i = 0; i < def->pair_count; i++) {
        const inb_node_pair pair = def->pairs[i];
        inb_link *link = &r->links[pair.target];
        if (link->leads[0].node != INB_NO_NODE) continue;
        link->leads[0] = inb_lead_of(r, pair.source, pair.target, NO_ROTATION);
        link->is_paired = true;
    }
    /* A paired bone with one child points at that child as the source's bone does. */
    for (int32_t node = 0; node < r->target.count; node++) {
        inb_link *link = &r->links[node];
        if (!link->is_paired) continue;
        link->travels = linked_ancestor(r, node) == INB_NO_NODE;
        const int32_t child = r->target.nodes[node].first_child;
        if (child == INB_NO_NODE || r->target.nodes[child].next_sibling != INB_NO_NODE) continue;
        const int32_t source_child = r->links[child].leads[0].node;
        if (source_child != INB_NO_NODE &&
            inb_body_contains(&r->source, link->leads[0].node, source_child))
            inb_aim_link(r, node, source_child, child);
    }
}
