/* How the roles relate to each other. */
#ifndef INB_HUMANOID_ROLES_H
#define INB_HUMANOID_ROLES_H

#include <inbetween/humanoid.h>

enum { INB_LEFT, INB_RIGHT, INB_NO_SIDE };
enum { INB_FINGERS = 5, INB_FINGER_BONES = 3 };

/* The role on `side` that matches a role of the left side. */
static inline int inb_sided(int left_role, int side) {
    return left_role + side * (INB_ROLE_RIGHT_UPPER_LEG - INB_ROLE_LEFT_UPPER_LEG);
}

/* The first role of a finger. The thumb is finger 0. */
static inline int inb_finger_role(int finger, int side) {
    return inb_sided(INB_ROLE_LEFT_THUMB_METACARPAL + INB_FINGER_BONES * finger, side);
}

bool inb_role_is_required(int role);

/* The nearest role towards the hips that has a node, or -1 for the hips. */
int inb_role_parent(const int32_t *nodes, int role);

#endif
