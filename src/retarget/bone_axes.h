/*
 * Riggers run each bone along one of its own axes, and put its hinge on another. Clips change
 * neither. So a rough estimate of a posed bone's turn from the T-pose can be made exact.
 */
#ifndef INB_RETARGET_BONE_AXES_H
#define INB_RETARGET_BONE_AXES_H

#include "retarget/stance.h"

/* The one of the six unit vectors along the axes that is nearest to `v`. */
vec3 inb_nearest_axis(vec3 v);

/* Whether the bones of the limbs run along their own axes, and leave no doubt of their rolls. */
bool inb_has_bone_axes(const inb_body *body, const int32_t *roles);

/*
 * A node's turn, if it rests with the same axes as the bone `before`, as most do. If that is far
 * from `estimate`, this gives the nearest turn by which the node's axes lie along the T-pose's.
 * `along` is the bone's direction in the T-pose, or zero if the estimate does not know where it
 * points.
 */
quat inb_continue_turn(const inb_body *body, int32_t before, quat before_turn, int32_t node,
                       quat estimate, vec3 along);

/* Each corrects the estimates in `turns`. The limbs need the trunk's, and the fingers the hands'.
 */
void inb_fit_trunk(const inb_body *body, inb_stance *stance);
void inb_fit_limb(const inb_body *body, inb_stance *stance, int upper_role, vec3 along);
void inb_fit_hand(const inb_body *body, inb_stance *stance, int side);
void inb_fit_fingertips(const inb_body *body, inb_stance *stance, int side);
void inb_fit_feet(const inb_body *body, inb_stance *stance, int lower_side);

#endif
