/* The model that a motion is baked on when the user gives none. */
#include "gltf/model.h"

enum { CORNERS = 36, ARRAY_BUFFER = 34962 };

/* The +Z face has a colour of its own, to show which way the cube is turned. */
static const char outline[] =
    "{\"asset\": {\"version\": \"2.0\", \"generator\": \"inbetween " INB_VERSION "\"},"
    " \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"name\": \"Cube\", \"mesh\": 0}],"
    " \"meshes\": [{\"primitives\": [{\"material\": 0,"
    "   \"attributes\": {\"POSITION\": 0, \"NORMAL\": 1, \"COLOR_0\": 2}}]}],"
    " \"materials\": [{\"pbrMetallicRoughness\":"
    "   {\"metallicFactor\": 0, \"roughnessFactor\": 0.6}}]}";

void gltf_make_cube(gltf_model *model) {
    static const float square[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    static const float orange[3] = {0.9F, 0.3F, 0.05F};
    static const float blue[3] = {0.05F, 0.3F, 0.9F};
    float positions[CORNERS * 3];
    float normals[CORNERS * 3] = {0};
    float colors[CORNERS * 3];
    for (int i = 0; i < CORNERS; i++) {
        int axis = i / 12;
        float side = i % 12 < 6 ? 1 : -1;
        positions[3 * i + axis] = side / 2;
        positions[3 * i + (axis + 1) % 3] = side * square[i % 6][0] / 2;
        positions[3 * i + (axis + 2) % 3] = square[i % 6][1] / 2;
        normals[3 * i + axis] = side;
        memcpy(colors + 3 * i, axis == 2 && side > 0 ? blue : orange, sizeof orange);
    }
    *model = (gltf_model){.name = "the cube"};
    spelled_parse(&model->json, (inb_bytes){(const uint8_t *)outline, sizeof outline - 1}, NULL);
    gltf_add_floats(model, positions, CORNERS, 3, true);
    gltf_add_floats(model, normals, CORNERS, 3, false);
    gltf_add_floats(model, colors, CORNERS, 3, false);
    json_t *views = json_list(model->json.root, "bufferViews");
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_object_set_new(json_array_get(views, i), "target", json_integer(ARRAY_BUFFER));
    }
}
