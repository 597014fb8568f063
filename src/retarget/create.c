/* Builds a retargeter: finds both humanoids, applies the caller's pairs, and orders the links. */
#include "retarget/retargeter.h"

/* One of the two skeletons, while its bones are being found. */
typedef struct party {
    inb_body *body;
    int32_t *roles;
    int32_t known[INB_ROLE_COUNT];
    inb_status status;
    inb_error error;
} party;

static inb_status open_party(party *p, const inb_humanoid_def *given, inb_error *error) {
    inb_humanoid_def def = inb_humanoid_defaults();
    if (!inb_adopt_def(&def, given)) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    const inb_status status = inb_body_open(p->body, &def, error);
    return status != INB_OK ? status : inb_read_known_roles(&def, p->body, p->known, error);
}

static void search(party *p) {
    memcpy(p->roles, p->known, sizeof p->known);
    p->status = inb_find_roles(p->body, p->roles, &p->error);
}

static int role_of(const party *p, int32_t node) {
    for (int role = 0; role < INB_ROLE_COUNT; role++)
        if (p->roles[role] == node) return role;
    return -1;
}

/* A pair's role is that of its source node, unless only the target is a whole humanoid. */
static void apply_pairs(party parties[2], const inb_retargeter_def *def) {
    const int first = parties[0].status != INB_OK && parties[1].status == INB_OK;
    for (uint32_t i = 0; i < def->pair_count; i++) {
        const int32_t nodes[2] = {def->pairs[i].source, def->pairs[i].target};
        int role = role_of(&parties[first], nodes[first]);
        if (role < 0) role = role_of(&parties[1 - first], nodes[1 - first]);
        for (int k = 0; k < 2 && role >= 0; k++) parties[k].known[role] = nodes[k];
    }
    search(&parties[0]);
    search(&parties[1]);
}

/* Whether the search missed only a few bones, so that the skeleton is a humanoid all the same. */
static bool is_mostly_humanoid(const party *p) {
    int balance = 0;
    for (int role = 0; role < INB_ROLE_COUNT; role++)
        if (inb_role_is_required(role)) balance += p->roles[role] != INB_NO_NODE ? 1 : -1;
    return balance > 0;
}

static inb_status choose_method(inb_retargeter *r, const party parties[2], bool has_pairs,
                                inb_error *error) {
    r->is_humanoid = parties[0].status == INB_OK && parties[1].status == INB_OK;
    const bool has_humanoid = parties[0].status == INB_OK || parties[1].status == INB_OK;
    for (int i = 0; i < 2; i++) {
        const party *p = &parties[i];
        if (p->status != INB_OK && (!has_pairs || (has_humanoid && is_mostly_humanoid(p))))
            return inb_fail(error, p->status, i ? "target" : "source", p->error.message);
    }
    return INB_OK;
}

static inb_status find_both(inb_retargeter *r, const inb_retargeter_def *def, inb_error *error) {
    party parties[2] = {{.body = &r->source, .roles = r->source_stance.roles},
                        {.body = &r->target, .roles = r->target_stance.roles}};
    for (int i = 0; i < 2; i++) {
        const inb_status status = open_party(&parties[i], i ? def->target : def->source, error);
        if (status != INB_OK) return status;
        search(&parties[i]);
    }
    for (uint32_t i = 0; i < def->pair_count; i++) {
        if ((uint32_t)def->pairs[i].source >= (uint32_t)r->source.count ||
            (uint32_t)def->pairs[i].target >= (uint32_t)r->target.count)
            return inb_fail(error, INB_ERROR_ARGUMENT, "pairs", "a node is not in its skeleton");
    }
    if (def->sample && def->sample->layout != &r->source.skeleton->layout)
        return inb_fail(error, INB_ERROR_ARGUMENT, "sample", "is not a track set of the source");
    if (def->pair_count) apply_pairs(parties, def);
    return choose_method(r, parties, def->pair_count > 0, error);
}

/* Lists the used target nodes. Each pass adds the nodes whose holders are in the list already. */
static bool order_target(inb_retargeter *r, bool *is_listed) {
    int32_t used = 0;
    for (int32_t place = r->target.count - 1; place >= 0; place--) {
        const int32_t node = inb_body_node_at(&r->target, place);
        const int32_t parent = r->target.nodes[node].parent;
        inb_link *link = &r->links[node];
        link->is_used |= link->leads[0].node != INB_NO_NODE;
        if (link->is_used && parent != INB_NO_NODE) r->links[parent].is_used = true;
        used += link->is_used;
    }
    while (r->target_count < used) {
        const int32_t before = r->target_count;
        for (int32_t place = 0; place < r->target.count; place++) {
            const int32_t node = inb_body_node_at(&r->target, place);
            const inb_link *link = &r->links[node];
            if (!link->is_used || is_listed[node]) continue;
            if (link->holder != INB_NO_NODE && !is_listed[link->holder]) continue;
            is_listed[node] = true;
            r->target_order[r->target_count++] = node;
        }
        if (r->target_count == before) return false;
    }
    return true;
}

/* Adds a source node to the order, with its ancestors ahead of it. */
static void use_source_node(inb_retargeter *r, int32_t node, bool *is_listed) {
    int32_t end = r->source_count;
    for (int32_t up = node; up != INB_NO_NODE && !is_listed[up]; up = r->source.nodes[up].parent)
        end++;
    for (int32_t i = end - 1; i >= r->source_count; i--, node = r->source.nodes[node].parent) {
        r->source_order[i] = node;
        is_listed[node] = true;
    }
    r->source_count = end;
}

static void order_source(inb_retargeter *r, bool *is_listed) {
    /* The toes show where the ground is, even if the target has none. */
    for (int side = INB_LEFT; side <= INB_RIGHT && r->is_humanoid; side++)
        use_source_node(r, r->source_stance.toes[side], is_listed);
    for (int32_t i = 0; i < r->target_count; i++) {
        const inb_link *link = &r->links[r->target_order[i]];
        if (link->aim != INB_NO_NODE || link->travels)
            use_source_node(r, link->leads[0].node, is_listed);
        use_source_node(r, link->aim, is_listed);
    }
    r->source_placed_count = r->source_count;
    for (int32_t i = 0; i < 2 * r->target_count; i++)
        use_source_node(r, r->links[r->target_order[i / 2]].leads[i % 2].node, is_listed);
}

/* A node comes after its holder in the order, so going backwards passes each need upwards. */
static void mark_positions(inb_retargeter *r) {
    for (int side = INB_LEFT; side <= INB_RIGHT && r->is_humanoid; side++)
        r->links[r->target_stance.roles[inb_sided(INB_ROLE_LEFT_FOOT, side)]].carries_feet = true;
    for (int32_t i = 0; i < r->target_count; i++) {
        inb_link *link = &r->links[r->target_order[i]];
        const int32_t parent = r->target.nodes[r->target_order[i]].parent;
        if (!link->travels && link->holder == parent) continue;
        link->needs_position = true;
        if (parent != INB_NO_NODE) r->links[parent].needs_position = true;
    }
    for (int32_t i = r->target_count - 1; i >= 0; i--) {
        const inb_link *link = &r->links[r->target_order[i]];
        if (link->holder == INB_NO_NODE) continue;
        r->links[link->holder].carries_feet |= link->carries_feet;
        r->links[link->holder].needs_position |= link->needs_position;
    }
}

static inb_status link_nodes(inb_retargeter *r, const inb_retargeter_def *def, inb_error *error) {
    const size_t both = (size_t)r->source.count + (size_t)r->target.count;
    const size_t bytes =
        r->target.count * sizeof *r->links + both * (sizeof(int32_t) + sizeof(bool));
    r->links = inb_allocate_zeroed(r->allocator, bytes);
    if (!r->links) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    r->target_order = (int32_t *)(r->links + r->target.count);
    r->source_order = r->target_order + r->target.count;
    bool *flags = (bool *)(r->source_order + r->source.count);

    for (int32_t node = 0; node < r->target.count; node++) {
        inb_link *link = &r->links[node];
        link->leads[0].node = link->leads[1].node = link->aim = INB_NO_NODE;
        link->holder = r->target.nodes[node].parent;
        link->held = r->target.nodes[node].local;
    }
    if (r->is_humanoid) {
        const inb_status status = inb_link_humanoids(r, def->sample, error);
        if (status != INB_OK) return status;
    } else {
        inb_align_by_pairs(r, def);
    }
    inb_link_pairs(r, def);
    if (!order_target(r, flags))
        return inb_fail(error, INB_ERROR_VALUE, "target",
                        "a bone is above the bone that it should hang from");
    order_source(r, flags + r->target.count);
    mark_positions(r);
    return INB_OK;
}

static void release(inb_retargeter *r) {
    inb_body_close(&r->source);
    inb_body_close(&r->target);
    inb_free(r->allocator, r->links);
}

inb_status inb_retargeter_create(const inb_retargeter_def *given, inb_retargeter **retargeter,
                                 inb_error *error) {
    inb_retargeter_def def = inb_retargeter_defaults();
    if (!retargeter || !inb_adopt_def(&def, given) || (def.pair_count && !def.pairs))
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    *retargeter = NULL;
    inb_retargeter made = {0};
    inb_status status = find_both(&made, &def, error);
    if (status == INB_OK) {
        made.allocator = made.target.skeleton->layout.allocator;
        status = link_nodes(&made, &def, error);
    }
    if (status == INB_OK) {
        *retargeter = inb_allocate_zeroed(made.allocator, sizeof made);
        if (!*retargeter) status = inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    }
    if (*retargeter) {
        **retargeter = made;
    } else {
        release(&made);
    }
    return status;
}

void inb_retargeter_destroy(inb_retargeter *retargeter) {
    if (!retargeter) return;
    release(retargeter);
    inb_free(retargeter->allocator, retargeter);
}
