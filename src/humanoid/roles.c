#include "humanoid/roles.h"

#define FINGER(name) name "Proximal", name "Intermediate", name "Distal"
#define SIDE(side)                                                                                 \
    side "UpperLeg", side "LowerLeg", side "Foot", side "Toes", side "Shoulder", side "UpperArm",  \
        side "LowerArm", side "Hand", side "ThumbMetacarpal", side "ThumbProximal",                \
        side "ThumbDistal", FINGER(side "Index"), FINGER(side "Middle"), FINGER(side "Ring"),      \
        FINGER(side "Little"), side "Eye"

const char *inb_role_name(inb_role role) {
    static const char *const names[INB_ROLE_COUNT] = {
        "hips", "spine", "chest", "upperChest", "neck", "head", "jaw", SIDE("left"), SIDE("right")};
    return (unsigned)role < INB_ROLE_COUNT ? names[role] : NULL;
}

static int on_left(int role) {
    return role >= INB_ROLE_RIGHT_UPPER_LEG ? inb_sided(role, -1) : role;
}

bool inb_role_is_required(int role) {
    const int left = on_left(role);
    return left <= INB_ROLE_SPINE || left == INB_ROLE_HEAD ||
           (left >= INB_ROLE_LEFT_UPPER_LEG && left <= INB_ROLE_LEFT_FOOT) ||
           (left >= INB_ROLE_LEFT_UPPER_ARM && left <= INB_ROLE_LEFT_HAND);
}

static int direct_parent(int role) {
    const int left = on_left(role);
    if (left == INB_ROLE_LEFT_UPPER_LEG) return INB_ROLE_HIPS;
    if (left == INB_ROLE_LEFT_SHOULDER) return INB_ROLE_UPPER_CHEST;
    if (left == INB_ROLE_LEFT_EYE) return INB_ROLE_HEAD;
    const int finger_bone = left - INB_ROLE_LEFT_THUMB_METACARPAL;
    return finger_bone >= 0 && finger_bone % INB_FINGER_BONES == 0 ? role - finger_bone - 1
                                                                   : role - 1;
}

int inb_role_parent(const int32_t *nodes, int role) {
    do role = direct_parent(role);
    while (role >= 0 && nodes[role] == INB_NO_NODE);
    return role;
}
