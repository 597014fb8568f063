/* Checks and builds a skeleton. */
#include "clip/check.h"
#include "math/vector.h"
#include "pose/kernels/kernels.h"

static const inb_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static inb_skeleton *allocate(const inb_skeleton_def *def) {
    const uint32_t nodes = def->node_count;
    const uint32_t slots = 3 * nodes + def->value_count;
    const uint32_t words = (slots + 31) / 32;
    const uint32_t length = (slots + 2) / 3;
    const size_t items =
        12 * length + 17 * def->joint_count + 4 * nodes + INB_SPARE_LANES + slots + 2 * words;
    inb_skeleton *skeleton = inb_allocate_zeroed(def->allocator, sizeof *skeleton + 4 * items);
    if (!skeleton) return NULL;
    skeleton->layout = (inb_pose_layout){def->allocator, nodes, def->value_count,
                                         slots,          words, (float *)(skeleton + 1)};
    skeleton->joint_count = def->joint_count;
    skeleton->pose_length = length;
    skeleton->inverse_binds = skeleton->layout.rest + 12 * length;
    skeleton->parents = (int32_t *)(skeleton->inverse_binds + 16 * def->joint_count);
    skeleton->owners = skeleton->parents + nodes;
    skeleton->order = (uint32_t *)(skeleton->owners + slots);
    skeleton->branches = (inb_branch *)(skeleton->order + nodes + INB_SPARE_LANES);
    skeleton->joints = (uint32_t *)(skeleton->branches + nodes);
    skeleton->rotations = skeleton->joints + def->joint_count;
    skeleton->switches = skeleton->rotations + words;
    return skeleton;
}

static bool is_node_or_none(const inb_skeleton_def *def, int32_t node) {
    return node >= INB_NO_NODE && node < (int32_t)def->node_count;
}

/* Lists each node after its ancestors, and makes it the owner of its slots. False for a cycle. */
static bool order_nodes(inb_skeleton *skeleton, const inb_skeleton_def *def) {
    uint32_t placed = 0;
    for (int32_t node = 0; node < (int32_t)def->node_count; node++) {
        /* A node has been placed once its rotation is in the set. */
        uint32_t end = placed;
        for (int32_t up = node; up >= 0 && !inb_set_has(skeleton->rotations, 3 * (uint32_t)up + 1);
             up = def->parents[up]) {
            if (++end > def->node_count || !is_node_or_none(def, def->parents[up])) return false;
        }
        int32_t up = node;
        for (uint32_t i = end; i-- > placed; up = def->parents[up]) {
            const uint32_t slot = 3 * (uint32_t)up;
            skeleton->order[i] = slot;
            skeleton->parents[up] = def->parents[up];
            skeleton->rotations[(slot + 1) / 32] |= 1U << (slot + 1) % 32;
            for (uint32_t part = 0; part < 3; part++) skeleton->owners[slot + part] = up;
        }
        placed = end;
    }
    return true;
}

/* Sorts the list depth first, so that a node and its descendants are one range. */
static void find_branches(inb_skeleton *skeleton) {
    const uint32_t node_count = skeleton->layout.node_count;
    inb_branch *branches = skeleton->branches;
    /* Children first: count each branch, and put its start relative to the parent's end. */
    uint32_t top_count = 0;
    for (uint32_t i = node_count; i-- > 0;) {
        const uint32_t node = skeleton->order[i] / 3;
        const int32_t parent = skeleton->parents[node];
        uint32_t *siblings = parent < 0 ? &top_count : &branches[parent].count;
        branches[node].count++;
        *siblings += branches[node].count;
        branches[node].first = *siblings;
    }
    for (uint32_t i = 0; i < node_count; i++) {
        const uint32_t node = skeleton->order[i] / 3;
        const int32_t parent = skeleton->parents[node];
        const uint32_t end =
            parent < 0 ? node_count : branches[parent].first + branches[parent].count;
        branches[node].first = end - branches[node].first;
    }
    for (uint32_t node = 0; node < node_count; node++) {
        skeleton->order[branches[node].first] = 3 * node;
    }
}

static inb_status fill(inb_skeleton *skeleton, const inb_skeleton_def *def, inb_error *error) {
    if (!order_nodes(skeleton, def)) return refuse(error, "parents", "must form a tree of nodes");
    find_branches(skeleton);
    inb_transform *rest = (inb_transform *)skeleton->layout.rest;
    for (uint32_t node = 0; node < def->node_count; node++) {
        rest[node] = def->rest ? def->rest[node] : identity;
        rest[node].translation[3] = rest[node].scale[3] = 0;
    }
    for (uint32_t value = 0; value < def->value_count; value++) {
        const uint32_t slot = 3 * def->node_count + value;
        if (def->values) skeleton->layout.rest[4 * slot] = def->values[value];
        skeleton->owners[slot] = def->value_nodes ? def->value_nodes[value] : INB_NO_NODE;
        if (!is_node_or_none(def, skeleton->owners[slot])) {
            return refuse(error, "value_nodes", "is not in the skeleton");
        }
        if (def->value_switches && def->value_switches[value]) {
            skeleton->switches[slot / 32] |= 1U << slot % 32;
            skeleton->has_switches = true;
        }
    }
    for (uint32_t joint = 0; joint < def->joint_count; joint++) {
        skeleton->joints[joint] = def->joints ? def->joints[joint] : joint;
        if (skeleton->joints[joint] >= def->node_count) {
            return refuse(error, "joints", "is not in the skeleton");
        }
        memcpy(skeleton->inverse_binds + 16 * joint,
               def->inverse_binds ? def->inverse_binds + 16 * joint : inb_identity_matrix,
               sizeof inb_identity_matrix);
    }
    /* The inverse binds follow the rest pose in memory, so one check covers both. */
    if (!inb_values_allowed(skeleton->layout.rest,
                            12 * skeleton->pose_length + 16 * def->joint_count)) {
        return refuse(error, "skeleton", VALUE_RANGE);
    }
    for (uint32_t node = 0; node < def->node_count; node++) {
        const inb_vector rotation = inb_unit_quaternion(rest[node].rotation);
        inb_narrow(&rotation, 4, rest[node].rotation);
    }
    return INB_OK;
}

inb_status inb_skeleton_create(const inb_skeleton_def *given, inb_skeleton **skeleton,
                               inb_error *error) {
    inb_skeleton_def def = inb_skeleton_defaults();
    if (!skeleton || !inb_adopt_def(&def, given) || (def.node_count && !def.parents)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    *skeleton = NULL;
    if (def.node_count > INB_MAX_NODES || def.value_count > INB_MAX_NODES ||
        def.joint_count > INB_MAX_NODES) {
        return inb_fail(error, INB_ERROR_LIMIT, "skeleton", NULL);
    }
    const inb_pose_kernels *kernels = inb_choose_pose_kernels(def.kernels);
    if (!kernels) return inb_fail(error, INB_ERROR_UNSUPPORTED, "kernels", NULL);
    inb_skeleton *made = allocate(&def);
    if (!made) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    made->kernels = kernels;
    const inb_status status = fill(made, &def, error);
    if (status) {
        inb_skeleton_destroy(made);
    } else {
        *skeleton = made;
    }
    return status;
}

void inb_skeleton_destroy(inb_skeleton *skeleton) {
    if (skeleton) inb_free(skeleton->layout.allocator, skeleton);
}
