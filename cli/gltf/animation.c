#include "gltf/animation.h"

#include "gltf/node.h"

json_t *gltf_add_animation(gltf_model *model, const char *name) {
    json_t *animations = json_list(model->json.root, "animations");
    json_t *taken = json_object();
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const char *own = json_string_value(json_object_get(json_array_get(animations, i), "name"));
        if (own) json_object_set_new(taken, own, json_true());
    }
    json_t *unique = json_string(name);
    for (size_t i = 2; json_object_get(taken, json_string_value(unique)); i++) {
        json_decref(unique);
        unique = json_sprintf("%s-%zu", name, i);
    }
    json_decref(taken);
    json_t *animation = json_pack("{so}", "name", unique);
    json_array_append_new(animations, animation);
    return animation;
}

void gltf_link_channel(json_t *animation, size_t node, inb_channel channel,
                       const char *interpolation, json_int_t input, json_int_t output) {
    json_int_t index = json_list_add(
        animation, "samplers",
        json_pack("{sI ss sI}", "input", input, "interpolation", interpolation, "output", output));
    json_list_add(animation, "channels",
                  json_pack("{sI s{sI ss}}", "sampler", index, "target", "node", (json_int_t)node,
                            "path", gltf_path(channel)));
}

void gltf_add_channel(gltf_model *model, json_t *animation, size_t node, inb_channel channel,
                      const gltf_sampler *sampler) {
    size_t count = sampler->key_count;
    json_int_t input = gltf_add_floats(model, sampler->times, count, 1, true);
    json_int_t output = gltf_add_floats(model, sampler->values, count * sampler->values_per_key,
                                        sampler->width, false);
    gltf_link_channel(animation, node, channel, sampler->interpolation, input, output);
}
