/*
 * Finds which node of a skeleton is the hips, the left hand and so on, from the nodes' names and
 * the skeleton's shape. The roles are those of VRM 1.0.
 *
 * If the skeleton has inverse bind matrices and its rest pose differs from its bind pose, the bind
 * pose is the one that is measured.
 */
#ifndef INBETWEEN_HUMANOID_H
#define INBETWEEN_HUMANOID_H

#include "skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_SIDE_ROLES(SIDE)                                                                       \
    INB_ROLE_##SIDE##_UPPER_LEG, INB_ROLE_##SIDE##_LOWER_LEG, INB_ROLE_##SIDE##_FOOT,              \
        INB_ROLE_##SIDE##_TOES, INB_ROLE_##SIDE##_SHOULDER, INB_ROLE_##SIDE##_UPPER_ARM,           \
        INB_ROLE_##SIDE##_LOWER_ARM, INB_ROLE_##SIDE##_HAND, INB_ROLE_##SIDE##_THUMB_METACARPAL,   \
        INB_ROLE_##SIDE##_THUMB_PROXIMAL, INB_ROLE_##SIDE##_THUMB_DISTAL,                          \
        INB_FINGER_ROLES(SIDE##_INDEX), INB_FINGER_ROLES(SIDE##_MIDDLE),                           \
        INB_FINGER_ROLES(SIDE##_RING), INB_FINGER_ROLES(SIDE##_LITTLE), INB_ROLE_##SIDE##_EYE
#define INB_FINGER_ROLES(FINGER)                                                                   \
    INB_ROLE_##FINGER##_PROXIMAL, INB_ROLE_##FINGER##_INTERMEDIATE, INB_ROLE_##FINGER##_DISTAL

/* The hips, spine, head, and the three bones of each arm and leg are required. */
typedef enum inb_role {
    INB_ROLE_HIPS,
    INB_ROLE_SPINE,
    INB_ROLE_CHEST,
    INB_ROLE_UPPER_CHEST,
    INB_ROLE_NECK,
    INB_ROLE_HEAD,
    INB_ROLE_JAW,
    INB_SIDE_ROLES(LEFT),  /* INB_ROLE_LEFT_UPPER_LEG to INB_ROLE_LEFT_EYE */
    INB_SIDE_ROLES(RIGHT), /* the same, in the same order */
    INB_ROLE_COUNT
} inb_role;

#undef INB_SIDE_ROLES
#undef INB_FINGER_ROLES

typedef struct inb_humanoid {
    int32_t nodes[64];       /* by inb_role; INB_NO_NODE for a bone that the skeleton lacks */
    float up[3], forward[3]; /* unit vectors in the model's space */
    uint32_t reserved[10];
} inb_humanoid;

/* Every array may be NULL. */
typedef struct inb_humanoid_def {
    uint32_t size;
    uint32_t reserved;
    const inb_skeleton *skeleton;
    const char *const *names; /* for each node; a name may be NULL */
    const bool *meshes;       /* true for a node that holds a mesh, a camera or a light */
    const int32_t *known;     /* INB_ROLE_COUNT nodes to use as they are; INB_NO_NODE to search */
} inb_humanoid_def;

INB_DEFAULTS inb_humanoid_def inb_humanoid_defaults(void) {
    inb_humanoid_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/*
 * If a required bone is not found, this fails with INB_ERROR_VALUE. The message then lists the
 * missing roles, and `humanoid` has the bones that were found.
 */
INB_API inb_status inb_humanoid_find(const inb_humanoid_def *def, inb_humanoid *humanoid,
                                     inb_error *error);

/* VRM's name for a role, such as "leftUpperArm"; NULL for a number that is not a role. */
INB_API const char *inb_role_name(inb_role role);

#ifdef __cplusplus
}
#endif
#endif
