/* What a binding needs of a rig beyond <inbetween/rig.h>. Such a rig cannot be copied. */
#ifndef INB_RIG_HOST_H
#define INB_RIG_HOST_H

#include <inbetween/rig.h>

/*
 * Lays a target's layers over the rig's pose. `slot` is three times a node plus an
 * inb_track_property, or else three times the node count plus the target's first value. What an
 * ended layer leaves stays over the pose until a clip that drives that slot comes in, and then
 * fades out over that clip's fade. Detach the target, or destroy the rig, before removing the
 * target.
 */
inb_status inb_rig_underlie(inb_rig *rig, inb_target target, uint32_t slot);
void inb_rig_detach_target(inb_rig *rig, inb_target target);

/* Fades out what ended layers have left in these components, if a clip drives the target. */
void inb_rig_release_target(inb_rig *rig, inb_target target, uint32_t components, double fade);

/* How much of what ended layers have left lies over the pose. */
typedef enum inb_cover { INB_COVER_NONE, INB_COVER_STEADY, INB_COVER_FADING } inb_cover;

inb_cover inb_rig_target_cover(const inb_rig *rig, inb_target target);

/*
 * Puts a pose of the caller's beneath the clips, in place of the rest pose, until the rig grows.
 * The pose is not copied. Call this again after changing it.
 */
void inb_rig_set_base(inb_rig *rig, const float *base);

/*
 * For the pose that inb_rig_refresh keeps: brings only its values up to date, and leaves its
 * transforms wrong until the next refresh.
 */
void inb_rig_blend_values(inb_rig *rig, void *scratch, inb_transform *pose);

/*
 * Moves the rig to a skeleton that has its nodes and values, and then more of either. Before its
 * next pose, give it each of its track sets again, built for the new skeleton.
 */
inb_status inb_rig_grow(inb_rig *rig, const inb_skeleton *skeleton);
void inb_rig_replace_tracks(inb_rig *rig, const inb_tracks *former, const inb_tracks *tracks);

#endif
