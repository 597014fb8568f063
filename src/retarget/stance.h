/*
 * A stance says how a humanoid's reference pose differs from the standard T-pose: upright along +Y,
 * facing +Z, with straight limbs, palms down and feet flat. Two skeletons are compared through that
 * pose, which takes out their bone axes, their rest poses and the way that they face.
 */
#ifndef INB_RETARGET_STANCE_H
#define INB_RETARGET_STANCE_H

#include "humanoid/search.h"

#define STANCE_LEFT ((vec3){1, 0, 0})
#define STANCE_UP ((vec3){0, 1, 0})
#define STANCE_FORWARD ((vec3){0, 0, 1})

/* A cosine. A clip bends a knee or an elbow only on its hinge, so even this bend shows the hinge.
 */
#define POSED_BEND 0.995

typedef struct inb_stance {
    int32_t roles[INB_ROLE_COUNT];
    quat turns[INB_ROLE_COUNT]; /* from each bone in the T-pose to the bone in the reference pose */
    int32_t toes[2];            /* the toes, or else the end bone of each foot, or INB_NO_NODE */
    double leg_length;          /* from the hip joint, by the knee, to the ankle */
    vec3 ground;                /* the point on the ground beneath the hip joints */
    bool is_posed; /* the reference pose is the middle of a clip, so the turns are estimates */
    bool has_axes; /* the body is posed, and its bones' own axes correct those estimates */
    bool is_ground_known; /* false if the feet are not near the height of the origin */
    double ankle_height;  /* of a flat foot, above the ground */
} inb_stance;

#endif
