#include "gltf/node.h"

#include <stdlib.h>

#include "fit/vector.h"
#include "reader/matrix.h"

#define MOST_LISTED 20

const char *gltf_path(inb_channel channel) {
    if (channel == INB_CHANNEL_POSITION) return "translation";
    return channel == INB_CHANNEL_ROTATION ? "rotation" : "scale";
}

static bool is_called(const json_t *node, const char *name) {
    const char *own = json_string_value(json_object_get(node, "name"));
    return own && strcmp(own, name) == 0;
}

/* Names are shown as JSON, so that no control character in one reaches the terminal. */
static void list_nodes(const json_t *nodes, const char *only) {
    size_t listed = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        if ((only && !is_called(node, only)) || listed++ >= MOST_LISTED) continue;
        const json_t *name = json_object_get(node, "name");
        fprintf(stderr, "  %zu ", i);
        if (json_is_string(name)) json_dumpf(name, stderr, JSON_ENCODE_ANY);
        fputs(json_is_string(name) ? "\n" : "(no name)\n", stderr);
    }
    if (listed > MOST_LISTED) fprintf(stderr, "  and %zu more\n", listed - MOST_LISTED);
}

bool gltf_find_node(const gltf_model *model, const char *name, size_t *node) {
    const json_t *nodes = json_object_get(model->json.root, "nodes");
    size_t count = json_array_size(nodes);
    size_t matches = 0;
    for (size_t i = 0; i < count; i++) {
        if (name && !is_called(json_array_get(nodes, i), name)) continue;
        *node = i;
        matches++;
    }
    if (matches == 1) return true;
    if (matches == 0 && name && *name && name[strspn(name, "0123456789")] == '\0') {
        *node = strtoull(name, NULL, 10);
        if (*node < count) return true;
    }
    if (count == 0) {
        cli_fail("%s: it has no nodes to animate", model->name);
    } else if (!name) {
        cli_fail("%s: choose a node with --node, by name or number:", model->name);
    } else if (matches == 0) {
        cli_fail("%s: no node is called \"%s\"; give one of these names or numbers:", model->name,
                 name);
    } else {
        cli_fail("%s: %zu nodes are called \"%s\"; give the number of one:", model->name, matches,
                 name);
    }
    list_nodes(nodes, matches > 0 ? name : NULL);
    return false;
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
