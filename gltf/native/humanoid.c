#include "native/humanoid.h"

static const inb_json *bones_of(const inb_json *root, const char *extension) {
    const inb_json *vrm = inb_gltf_get(inb_gltf_get(root, "extensions"), extension);
    return inb_gltf_get(inb_gltf_get(vrm, "humanoid"), "humanBones");
}

/* VRM 0 lists its bones, and names the bones of a thumb as it does those of a finger. */
static const inb_json *find_in_vrm0(const inb_json *bones, inb_role role) {
    const char *name = inb_role_name(role);
    if (role == INB_ROLE_LEFT_THUMB_METACARPAL) name = "leftThumbProximal";
    if (role == INB_ROLE_LEFT_THUMB_PROXIMAL) name = "leftThumbIntermediate";
    if (role == INB_ROLE_RIGHT_THUMB_METACARPAL) name = "rightThumbProximal";
    if (role == INB_ROLE_RIGHT_THUMB_PROXIMAL) name = "rightThumbIntermediate";
    const inb_json *bone = NULL;
    for (uint32_t i = 0; (bone = inb_json_item(bones, i)); i++)
        if (strcmp(inb_gltf_word(bone, "bone"), name) == 0) break;
    return bone;
}

/* An entry that names no node of the model is left to the search. */
static int32_t stated_node(const inb_json *root, inb_role role, uint32_t node_count) {
    const inb_json *bone = inb_gltf_get(bones_of(root, "VRMC_vrm"), inb_role_name(role));
    if (!bone) bone = inb_gltf_get(bones_of(root, "VRMC_vrm_animation"), inb_role_name(role));
    if (!bone) bone = find_in_vrm0(bones_of(root, "VRM"), role);
    const inb_json *node = inb_gltf_get(bone, "node");
    const double index = inb_json_kind_of(node) == INB_JSON_NUMBER ? inb_json_number(node) : -1;
    return index >= 0 && index < node_count ? (int32_t)index : INB_NO_NODE;
}

bool inb_gltf_describe_humanoid(const inb_json *root, const inb_gltf_options *options,
                                inb_gltf *model) {
    inb_gltf_reader reader = {.model = model, .options = options, .root = root};
    inb_gltf_info *info = &model->info;
    inb_humanoid_def *def = inb_gltf_keep(&reader, 1, sizeof *def);
    const char **names = inb_gltf_keep(&reader, info->node_count, sizeof *names);
    bool *meshes = inb_gltf_keep(&reader, info->node_count, sizeof *meshes);
    int32_t *known = inb_gltf_keep(&reader, INB_ROLE_COUNT, sizeof *known);
    if (!def || !names || !meshes || !known) return false;
    for (uint32_t i = 0; i < info->node_count; i++) {
        names[i] = info->nodes[i].name;
        meshes[i] = info->nodes[i].mesh != INB_GLTF_NONE;
    }
    for (inb_role role = 0; role < INB_ROLE_COUNT; role++)
        known[role] = stated_node(root, role, info->node_count);
    *def = (inb_humanoid_def){sizeof *def, 0, info->skeleton, names, meshes, known};
    info->humanoid = def;
    return true;
}
