#include "reader/skeleton.h"

#include "reader/accessor.h"
#include "reader/matrix.h"

static const inb_json *item_of(const inb_gltf_reader *reader, const char *list, uint32_t index) {
    return inb_json_item(inb_gltf_get(reader->root, list), index);
}

static const inb_json *about_node(inb_gltf_reader *reader, uint32_t index) {
    const inb_json *node = item_of(reader, "nodes", index);
    const char *name = inb_gltf_word(node, "name");
    if (*name) inb_gltf_about(reader, "node %u \"%s\": ", index, name);
    if (!*name) inb_gltf_about(reader, "node %u: ", index);
    return node;
}

static bool is_usable(const inb_json *number) {
    return inb_json_kind_of(number) == INB_JSON_NUMBER &&
           inb_within(inb_json_number(number), INB_MAX_VALUE / 2);
}

/* If the member is absent, `numbers` stay. */
static bool read_numbers(inb_gltf_reader *reader, const inb_json *node, const char *name,
                         uint32_t count, double *numbers) {
    const inb_json *array = inb_gltf_get(node, name);
    for (uint32_t i = 0; array && i < count; i++) {
        if (!is_usable(inb_json_item(array, i)) || inb_json_item(array, count)) {
            return inb_gltf_damaged(reader, "its %s is not %u usable numbers", name, count);
        }
        numbers[i] = inb_json_number(inb_json_item(array, i));
    }
    return true;
}

static bool read_matrix(inb_gltf_reader *reader, const inb_json *node, inb_transform *rest) {
    double matrix[16] = {0};
    inb_pose pose = {0};
    if (!read_numbers(reader, node, "matrix", 16, matrix)) return false;
    if (!inb_gltf_take_apart(matrix, &pose)) {
        inb_gltf_warn(reader, "its matrix shears or projects, and that is left out");
    }
    memcpy(rest->translation, pose.position, sizeof pose.position);
    memcpy(rest->rotation, pose.rotation, sizeof pose.rotation);
    memcpy(rest->scale, pose.scale, sizeof pose.scale);
    return true;
}

static bool read_rest(inb_gltf_reader *reader, const inb_json *node, inb_transform *rest) {
    if (inb_gltf_get(node, "matrix")) return read_matrix(reader, node, rest);
    double translation[4] = {0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[4] = {1, 1, 1};
    if (!read_numbers(reader, node, "translation", 3, translation) ||
        !read_numbers(reader, node, "rotation", 4, rotation) ||
        !read_numbers(reader, node, "scale", 3, scale)) {
        return false;
    }
    double square = 0;
    for (int i = 0; i < 4; i++) square += rotation[i] * rotation[i];
    if (square < DBL_MIN) {
        inb_gltf_warn(reader, "its rotation is 0 0 0 0, and is taken as none");
        rotation[3] = square = 1;
    }
    for (int i = 0; i < 4; i++) {
        rest->translation[i] = (float)translation[i];
        rest->rotation[i] = (float)(rotation[i] / __builtin_sqrt(square));
        rest->scale[i] = (float)scale[i];
    }
    return true;
}

static bool adopt_children(inb_gltf_reader *reader, const inb_json *node, uint32_t index,
                           int32_t *parents) {
    const inb_json *children = inb_gltf_get(node, "children");
    if (children && inb_json_kind_of(children) != INB_JSON_ARRAY) {
        return inb_gltf_damaged(reader, "its children are not an array");
    }
    for (uint32_t i = 0, child = 0; inb_json_item(children, i); i++) {
        if (!inb_gltf_follow(reader, inb_json_item(children, i),
                             inb_gltf_get(reader->root, "nodes"), "child node", &child)) {
            return false;
        }
        if (parents[child] != INB_NO_NODE && parents[child] != (int32_t)index) {
            return inb_gltf_damaged(reader, "its child %u is also a child of node %u", child,
                                    (unsigned)parents[child]);
        }
        parents[child] = (int32_t)index;
    }
    return true;
}

/* Each climb marks its way and stops at a mark. Only a cycle leads it back to one of its own. */
static bool check_for_cycles(inb_gltf_reader *reader, const inb_skeleton_def *def) {
    uint32_t *marks = inb_gltf_borrow(reader, def->node_count, sizeof *marks);
    for (uint32_t climb = 1; marks && climb <= def->node_count; climb++) {
        int32_t node = (int32_t)climb - 1;
        for (; node != INB_NO_NODE && !marks[node]; node = def->parents[node]) marks[node] = climb;
        if (node == INB_NO_NODE || marks[node] != climb) continue;
        about_node(reader, (uint32_t)node);
        return inb_gltf_damaged(reader, "it is its own ancestor, in a cycle of nodes");
    }
    return marks != NULL;
}

/* A member that may be absent, and otherwise is an index into the root's `list`. */
static bool read_link(inb_gltf_reader *reader, const inb_json *node, const char *name,
                      const char *list, int32_t *link) {
    const inb_json *reference = inb_gltf_get(node, name);
    uint32_t index = 0;
    if (reference &&
        !inb_gltf_follow(reader, reference, inb_gltf_get(reader->root, list), name, &index)) {
        return false;
    }
    *link = reference ? (int32_t)index : INB_GLTF_NONE;
    return true;
}

static const inb_json *mesh_of(const inb_gltf_reader *reader, const inb_gltf_node *node) {
    return node->mesh == INB_GLTF_NONE ? NULL : item_of(reader, "meshes", (uint32_t)node->mesh);
}

static bool describe_node(inb_gltf_reader *reader, const inb_json *json, inb_gltf_node *node,
                          uint32_t *value_count) {
    node->name = inb_gltf_keep_name(reader, json, "");
    if (!node->name || !read_link(reader, json, "mesh", "meshes", &node->mesh) ||
        !read_link(reader, json, "skin", "skins", &node->skin)) {
        return false;
    }
    /* All of a mesh's primitives have the same number of targets. */
    const inb_json *primitive = inb_json_item(inb_gltf_get(mesh_of(reader, node), "primitives"), 0);
    node->first_weight = *value_count;
    node->weight_count = inb_json_count(inb_gltf_get(primitive, "targets"));
    *value_count += node->weight_count;
    return *value_count <= INB_MAX_NODES ||
           inb_gltf_refuse(reader, INB_ERROR_LIMIT,
                           "the model's morph weights pass the limit of %u", INB_MAX_NODES);
}

static bool read_nodes(inb_gltf_reader *reader, inb_skeleton_def *def) {
    if (!inb_gltf_list(reader, reader->root, "nodes", INB_MAX_NODES, &def->node_count))
        return false;
    inb_gltf_node *nodes = inb_gltf_keep(reader, def->node_count, sizeof *nodes);
    int32_t *parents = inb_gltf_borrow(reader, def->node_count, sizeof *parents);
    inb_transform *rest = inb_gltf_borrow(reader, def->node_count, sizeof *rest);
    if (!nodes || !parents || !rest) return false;
    for (uint32_t i = 0; i < def->node_count; i++) parents[i] = INB_NO_NODE;
    for (uint32_t i = 0; i < def->node_count; i++) {
        const inb_json *node = about_node(reader, i);
        if (!describe_node(reader, node, &nodes[i], &def->value_count) ||
            !read_rest(reader, node, &rest[i]) || !adopt_children(reader, node, i, parents)) {
            return false;
        }
    }
    reader->model->info.nodes = nodes;
    reader->model->info.node_count = def->node_count;
    def->parents = parents;
    def->rest = rest;
    return check_for_cycles(reader, def);
}

/* A node's own weights replace its mesh's. Any that are not given are 0. */
static bool read_weights(inb_gltf_reader *reader, inb_skeleton_def *def) {
    float *values = inb_gltf_borrow(reader, def->value_count, sizeof *values);
    int32_t *owners = inb_gltf_borrow(reader, def->value_count, sizeof *owners);
    if (!values || !owners) return false;
    for (uint32_t index = 0; index < def->node_count; index++) {
        const inb_gltf_node *node = &reader->model->info.nodes[index];
        if (node->weight_count == 0) continue;
        const inb_json *weights = inb_gltf_get(about_node(reader, index), "weights");
        if (!weights) weights = inb_gltf_get(mesh_of(reader, node), "weights");
        for (uint32_t i = 0; i < node->weight_count; i++) {
            const inb_json *weight = inb_json_item(weights, i);
            if (weight && !is_usable(weight)) {
                return inb_gltf_damaged(reader, "its morph weight %u is not a usable number", i);
            }
            values[node->first_weight + i] = (float)inb_json_number(weight);
            owners[node->first_weight + i] = (int32_t)index;
        }
    }
    def->values = values;
    def->value_nodes = owners;
    return true;
}

static bool read_joints(inb_gltf_reader *reader, const inb_json *skin, uint32_t count,
                        uint32_t *joints, float *inverse_binds) {
    for (uint32_t i = 0; i < count; i++) {
        if (!inb_gltf_follow(reader, inb_json_item(inb_gltf_get(skin, "joints"), i),
                             inb_gltf_get(reader->root, "nodes"), "joint node", &joints[i])) {
            return false;
        }
        for (uint32_t j = 0; j < 16; j += 5) inverse_binds[16 * i + j] = 1;
    }
    const inb_json *reference = inb_gltf_get(skin, "inverseBindMatrices");
    inb_gltf_accessor accessor;
    if (!reference) return true;
    if (!inb_gltf_find_accessor(reader, reference, 16, &accessor)) return false;
    if (accessor.count < count) {
        return inb_gltf_damaged(reader, "it has %u joints, but %u inverse bind matrices", count,
                                accessor.count);
    }
    const float *matrices = inb_gltf_unpack(reader, &accessor);
    if (matrices) memcpy(inverse_binds, matrices, count * sizeof(float[16]));
    return matrices != NULL;
}

static bool read_skins(inb_gltf_reader *reader, inb_skeleton_def *def) {
    inb_gltf_info *info = &reader->model->info;
    reader->subject = (inb_error){0};
    if (!inb_gltf_list(reader, reader->root, "skins", INB_MAX_NODES, &info->skin_count)) {
        return false;
    }
    inb_gltf_skin *skins = inb_gltf_keep(reader, info->skin_count, sizeof *skins);
    if (!skins) return false;
    for (uint32_t i = 0; i < info->skin_count; i++) {
        const inb_json *skin = item_of(reader, "skins", i);
        skins[i].name = inb_gltf_keep_name(reader, skin, "");
        if (!skins[i].name) return false;
        skins[i].first_joint = def->joint_count;
        skins[i].joint_count = inb_json_count(inb_gltf_get(skin, "joints"));
        def->joint_count += skins[i].joint_count;
    }
    if (def->joint_count > INB_MAX_NODES) {
        return inb_gltf_refuse(reader, INB_ERROR_LIMIT, "it has %u joints, and the limit is %u",
                               def->joint_count, INB_MAX_NODES);
    }
    uint32_t *joints = inb_gltf_borrow(reader, def->joint_count, sizeof *joints);
    float *inverse_binds = inb_gltf_borrow(reader, def->joint_count, sizeof(float[16]));
    if (!joints || !inverse_binds) return false;
    for (uint32_t i = 0; i < info->skin_count; i++) {
        inb_gltf_about(reader, "skin %u: ", i);
        if (skins[i].joint_count == 0) return inb_gltf_damaged(reader, "it has no joints");
        if (!read_joints(reader, item_of(reader, "skins", i), skins[i].joint_count,
                         joints + skins[i].first_joint,
                         inverse_binds + 16 * skins[i].first_joint)) {
            return false;
        }
    }
    info->skins = skins;
    def->joints = joints;
    def->inverse_binds = inverse_binds;
    return true;
}

bool inb_gltf_read_skeleton(inb_gltf_reader *reader) {
    inb_skeleton_def def = inb_skeleton_defaults();
    def.kernels = reader->options->kernels;
    def.allocator = reader->options->allocator;
    if (!read_nodes(reader, &def) || !read_weights(reader, &def) || !read_skins(reader, &def)) {
        return false;
    }
    inb_error cause;
    reader->subject = (inb_error){0};
    return inb_gltf_pass_on(
        reader, inb_skeleton_create(&def, &reader->model->info.skeleton, &cause), &cause);
}
