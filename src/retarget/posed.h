/*
 * A skeleton with no skin has no bind pose, and may have been left in the middle of a clip. These
 * functions notice that, and recover what they can from the bones' offsets, which clips leave
 * alone.
 */
#ifndef INB_RETARGET_POSED_H
#define INB_RETARGET_POSED_H

#include <inbetween/tracks.h>

#include "humanoid/search.h"

typedef enum inb_posing { INB_NOT_POSED, INB_POSE_UNDONE, INB_STILL_POSED } inb_posing;

/* Puts the body's rotations back at rest, if they are posed and their rest is known. */
inb_posing inb_undo_posing(inb_body *body, const int32_t *roles);

/* Whether the pose is clearly one of action, and not just an unusual rest pose. */
bool inb_is_far_from_rest(const inb_body *body, const int32_t *roles);

/*
 * Whether the body has no rotations, and legs that do not hang from its trunk. A BVH is like that
 * if each bone runs along its own axis, so that only its clips put it in the shape of a body.
 */
bool inb_is_folded(const inb_body *body, const int32_t *roles);

/* Gives a folded body the first pose of a clip. False if there is no memory. */
bool inb_unfold(inb_body *body, const inb_tracks *clip);

/* inb_body_orientation, for a body that may be leaning or lying. */
quat inb_posed_orientation(const inb_body *body, const int32_t *roles);

/* Estimates each role's turn from the T-pose. A limb gets the chest's. */
void inb_measure_posed_trunk(const inb_body *body, const int32_t *roles, quat *turns);

#endif
