#include "check/attribute.h"

#include <strings.h>

typedef struct known_value {
    const char *path;
    const char *axes; /* the one-letter names of its parts */
    bool is_transform;
} known_value;

static const known_value known_values[] = {
    {"position", "xyz", true},
    {"rotation", "xyz", true},
    {"scale", "xyz", true},
    {"quaternion", "xyzw", true},
    {"visible", "", true},
    {"material.offset", "xy", false},
    {"material.repeat", "xy", false},
    {"material.opacity", "", false},
    {"material.color", "", false},
    {"material.visible", "", false},
    {"light.color", "", false},
    {"light.intensity", "", false},
};

/* What follows `prefix` and a dot at the start of a path; or NULL. */
static const char *part_after(const char *path, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncasecmp(path, prefix, length) == 0 && path[length] == '.' ? path + length + 1 : NULL;
}

void attribute_check(entity_motion *motion, faults *told) {
    const inb_spec *spec = motion->spec;
    if (!spec->keyframes || !spec->attribute) return;
    const char *in_object = part_after(spec->attribute, "object3D");
    for (size_t i = 0; i < sizeof known_values / sizeof *known_values; i++) {
        const known_value *value = &known_values[i];
        /* A node's path leads into three.js objects, where a colour has parts. */
        if (!value->is_transform && (in_object || *spec->node)) continue;
        const char *part = part_after(in_object ? in_object : spec->attribute, value->path);
        if (!part || (strlen(part) == 1 && strchr(value->axes, *part | 0x20))) continue;
        const bool is_animation = spec->kind == INB_SPEC_ANIMATION;
        entity_property property =
            entity_find_property(motion, is_animation ? "property" : "attribute");
        faults_say(told, entity_line_at(motion, property.at), FAULT_ERROR,
                   "%.80s: %s: %s has no part \"%.80s\"", motion->attribute->name, property.name,
                   value->path, part);
    }
}
