#include "model/bone_map.h"

#include <stdlib.h>

#include "model/names.h"
#include "support/report.h"

/* A node's name comes before a role's. */
static int role_named(const inb_gltf_info *model, const char *name) {
    for (uint32_t i = 0; i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0) return -1;
    for (inb_role role = 0; role < INB_ROLE_COUNT; role++)
        if (strcmp(inb_role_name(role), name) == 0) return (int)role;
    return -1;
}

static bool read_entry(bone_map *map, char *entry) {
    char *equals = strchr(entry, '=');
    if (!equals) {
        cli_fail("--map: expected SOURCE=TARGET, and found \"%s\"", entry);
        return false;
    }
    *equals = '\0';
    const char *names[2] = {entry, equals + 1};
    int roles[2] = {role_named(map->models[0], names[0]), -1};
    if (roles[0] < 0) roles[1] = role_named(map->models[1], names[1]);
    uint32_t nodes[2] = {0};
    for (int i = 0; i < 2; i++) {
        if (roles[i] >= 0) continue;
        if (!model_choose(model_node_names(map->files[i], map->models[i]), names[i], &nodes[i]))
            return false;
        if (roles[1 - i] >= 0) map->known[i][roles[1 - i]] = (int32_t)nodes[i];
    }
    if (roles[0] >= 0 || roles[1] >= 0) return true;
    map->pairs = cli_allocate(map->pairs, map->pair_count + 1, sizeof *map->pairs);
    map->pairs[map->pair_count++] = (inb_node_pair){(int32_t)nodes[0], (int32_t)nodes[1]};
    return true;
}

bool bone_map_read(bone_map *map, const char *text) {
    for (int i = 0; i < 2; i++)
        memcpy(map->known[i], map->models[i]->humanoid->known, sizeof map->known[i]);
    if (!text) return true;
    char *copy = memcpy(cli_allocate(NULL, strlen(text) + 1, 1), text, strlen(text));
    char *rest = NULL;
    bool is_sound = true;
    for (char *entry = strtok_r(copy, ",", &rest); entry && is_sound;
         entry = strtok_r(NULL, ",", &rest))
        is_sound = read_entry(map, entry);
    free(copy);
    return is_sound;
}
