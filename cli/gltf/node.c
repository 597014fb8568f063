#include "gltf/node.h"

#include "fit/vector.h"
#include "model/names.h"
#include "reader/matrix.h"

const char *gltf_path(inb_channel channel) {
    if (channel == INB_CHANNEL_POSITION) return "translation";
    return channel == INB_CHANNEL_ROTATION ? "rotation" : "scale";
}

static const char *node_name(const void *nodes, uint32_t index) {
    const char *name = json_string_value(json_object_get(json_array_get(nodes, index), "name"));
    return name ? name : "";
}

bool gltf_find_node(const gltf_model *model, const char *name, size_t *node) {
    const json_t *nodes = json_object_get(model->json.root, "nodes");
    model_names names = {model->name, "node", nodes, (uint32_t)json_array_size(nodes), node_name};
    uint32_t index = 0;
    bool found = model_choose(names, name, &index);
    *node = index;
    return found;
}

static bool read_numbers(const gltf_model *model, const json_t *node, const char *name,
                         size_t count, double *numbers) {
    const json_t *array = json_object_get(node, name);
    bool sound = !array || spelled_numbers(&model->json, array, count, numbers);
    for (size_t i = 0; array && sound && i < count; i++) {
        sound = fabs(numbers[i]) <= INB_MAX_VALUE / 2;
    }
    if (!sound) cli_fail("%s: the node's %s is not %zu usable numbers", model->name, name, count);
    return sound;
}

static bool replace_matrix(gltf_model *model, json_t *node, inb_pose *rest) {
    double matrix[16] = {0};
    if (!read_numbers(model, node, "matrix", 16, matrix)) return false;
    if (!inb_gltf_take_apart(matrix, rest)) {
        cli_fail("%s: the node's matrix shears or projects, which an animated node cannot; put the "
                 "node in a parent and animate that",
                 model->name);
        return false;
    }
    json_object_del(node, "matrix");
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        size_t width = channel == INB_CHANNEL_ROTATION ? 4 : 3;
        json_object_set_new(node, gltf_path(channel),
                            spelled_floats(&model->json, rest->channel[channel], width));
    }
    return true;
}

bool gltf_prepare_node(gltf_model *model, size_t node, inb_pose *rest) {
    json_t *object = json_array_get(json_object_get(model->json.root, "nodes"), node);
    *rest = inb_pose_identity();
    if (json_object_get(object, "skin")) {
        cli_warn("%s: glTF ignores the motion of a skinned mesh's own node; animate the root of "
                 "its skeleton",
                 model->name);
    }
    if (json_object_get(object, "matrix")) return replace_matrix(model, object, rest);
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        bool turns = channel == INB_CHANNEL_ROTATION;
        vector value = vector_from_floats(rest->channel[channel]);
        if (!read_numbers(model, object, gltf_path(channel), turns ? 4 : 3, value.at)) return false;
        vector_to_floats(turns ? quaternion_normalize(value) : value, rest->channel[channel]);
    }
    return true;
}
