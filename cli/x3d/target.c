#include "x3d/target.h"

#include <stdlib.h>

#include "fit/vector.h"

typedef enum conversion { SAME, LENGTH, ANGLE, COMPLEMENT } conversion;

#define TRANSFORMS                                                                                 \
    "Transform CADPart EspduTransform GeoTransform HAnimHumanoid HAnimJoint HAnimSite"
#define VIEWPOINTS "Viewpoint OrthoViewpoint"
#define LIGHTS "DirectionalLight PointLight SpotLight EnvironmentLight"
#define MATERIALS "Material PhysicalMaterial UnlitMaterial TwoSidedMaterial"

static const struct counterpart {
    const char *nodes, *field, *attribute;
    inb_type type;
    conversion conversion;
} counterparts[] = {
    {TRANSFORMS, "translation", "position", INB_TYPE_VEC3, LENGTH},
    {TRANSFORMS, "rotation", "rotation", INB_TYPE_QUATERNION, SAME},
    {TRANSFORMS, "scale", "scale", INB_TYPE_VEC3, SAME},
    {VIEWPOINTS, "position", "position", INB_TYPE_VEC3, LENGTH},
    {VIEWPOINTS, "orientation", "rotation", INB_TYPE_QUATERNION, SAME},
    {"Viewpoint", "fieldOfView", "camera.fov", INB_TYPE_NUMBER, ANGLE},
    {"UnlitMaterial", "emissiveColor", "material.color", INB_TYPE_COLOR, SAME},
    {MATERIALS, "diffuseColor", "material.color", INB_TYPE_COLOR, SAME},
    {MATERIALS, "baseColor", "material.color", INB_TYPE_COLOR, SAME},
    {MATERIALS, "emissiveColor", "material.emissive", INB_TYPE_COLOR, SAME},
    {MATERIALS, "transparency", "material.opacity", INB_TYPE_NUMBER, COMPLEMENT},
    {MATERIALS, "metallic", "material.metalness", INB_TYPE_NUMBER, SAME},
    {MATERIALS, "roughness", "material.roughness", INB_TYPE_NUMBER, SAME},
    {"TextureTransform", "translation", "material.offset", INB_TYPE_VEC2, SAME},
    {"TextureTransform", "scale", "material.repeat", INB_TYPE_VEC2, SAME},
    {LIGHTS, "color", "light.color", INB_TYPE_COLOR, SAME},
    {LIGHTS, "intensity", "light.intensity", INB_TYPE_NUMBER, SAME},
    {LIGHTS, "radius", "light.distance", INB_TYPE_NUMBER, LENGTH},
    {LIGHTS, "cutOffAngle", "light.angle", INB_TYPE_NUMBER, ANGLE},
    {LIGHTS " Sound SpatialSound", "location", "position", INB_TYPE_VEC3, LENGTH},
    {"Sound SpatialSound", "intensity", "sound.volume", INB_TYPE_NUMBER, SAME},
    {"Fog", "color", "fog.color", INB_TYPE_COLOR, SAME},
    {"Fog", "visibilityRange", "fog.far", INB_TYPE_NUMBER, LENGTH},
};

static bool is_among(const char *names, const char *name) {
    int length = xmlStrlen(BAD_CAST name);
    for (const char *at = names; *at; at += strspn(at, " ")) {
        int own = (int)strcspn(at, " ");
        if (own == length && xmlStrncasecmp(BAD_CAST at, BAD_CAST name, length) == 0) return true;
        at += own;
    }
    return false;
}

/* Leaves alone those of the value's numbers that the field does not give. */
static bool read_vector(const x3d_node *node, const char *field, vector *value) {
    number_list numbers;
    bool read = x3d_numbers(node->element, field, 1, &numbers);
    for (size_t i = 0; read && i < numbers.count && i < 4; i++) value->at[i] = numbers.at[i];
    free(numbers.at);
    return read;
}

/* X3D moves a texture and then scales it about its center; A-Frame scales it and then moves it. */
static bool fit_texture(const x3d_node *node, bool scales, x3d_target *target) {
    vector translation = {{0}};
    vector rotation = {{0}};
    vector center = {{0}};
    if (!read_vector(node, "translation", &translation) ||
        !read_vector(node, "rotation", &rotation) || !read_vector(node, "center", &center)) {
        return false;
    }
    bool displaced = vector_length(translation) > 0 || vector_length(center) > 0;
    if (vector_length(rotation) > 0) {
        target->caveat = "its rotation is not carried over";
    } else if (scales && displaced && !x3d_route_into(node, "translation")) {
        target->caveat = "its translation and center are not carried over; in X3D they move the "
                         "texture as its scale changes";
    }
    if (scales) return true;
    target->shift = center;
    target->offset = vector_scale(center, -1);
    target->follows_scale = x3d_route_into(node, "scale") != NULL;
    return read_vector(node, "scale", &target->factor);
}

static bool fit_transform(const x3d_node *node, bool scales, x3d_target *target) {
    vector center = {{0}};
    vector axes = {{0}};
    if (!read_vector(node, "center", &center) || !read_vector(node, "scaleOrientation", &axes)) {
        return false;
    }
    if (vector_length(center) > 0) {
        target->caveat = "its center is not carried over; put the entity there, and its contents "
                         "in a child that is moved back";
    } else if (scales && axes.at[3] != 0) {
        target->caveat = "its scaleOrientation is not carried over";
    }
    return true;
}

/* What the node's other fields do to this one. */
static bool fit_node(const x3d_node *node, const char *field, x3d_target *target) {
    bool scales = strcmp(field, "scale") == 0;
    if (x3d_is(node->element, "TextureTransform")) return fit_texture(node, scales, target);
    if (scales || strcmp(field, "rotation") == 0) return fit_transform(node, scales, target);
    if (!x3d_is(node->element, "Fog")) return true;
    target->home = X3D_SCENE;
    if (target->type == INB_TYPE_NUMBER && strstr(x3d_field(node->element, "fogType"), "EXP")) {
        target->caveat = "its visibilityRange is carried over as that of a linear fog";
    }
    return true;
}

bool x3d_find_target(const x3d_scene *scene, const x3d_route *route, x3d_target *target) {
    const double factors[] = {[SAME] = 1,
                              [LENGTH] = scene->metres,
                              [ANGLE] = scene->radians / RADIANS_PER_DEGREE,
                              [COMPLEMENT] = -1};
    *target = (x3d_target){.attribute = "object3D.userData.", .factor = {{1, 1, 1, 1}}};
    for (size_t i = 0; i < sizeof counterparts / sizeof *counterparts; i++) {
        const struct counterpart *known = &counterparts[i];
        if (strcmp(known->field, route->to_field) != 0) continue;
        if (!is_among(known->nodes, route->to->type)) continue;
        snprintf(target->attribute, sizeof target->attribute, "%s", known->attribute);
        target->type = known->type;
        target->factor = vector_scale(target->factor, factors[known->conversion]);
        target->offset.at[0] = known->conversion == COMPLEMENT;
        return fit_node(route->to, route->to_field, target);
    }
    size_t length = strlen(target->attribute);
    x3d_plain_name(route->to_field, target->attribute + length, sizeof target->attribute - length);
    target->home = X3D_NOWHERE;
    return true;
}
