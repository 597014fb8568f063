/* A shortcut from text to a playing motion, for hosts that do not need the clip itself. */
#ifndef INBETWEEN_PLAY_H
#define INBETWEEN_PLAY_H

#include "text.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The pose of a new A-Frame entity: the identity, with a value of 1 for a colour, `scale`,
 * `visible`, `opacity`, `intensity` or `repeat`.
 */
INB_API inb_pose inb_resting_pose(const char *attribute, inb_type type);

/*
 * Adds a motion with the values that `inbetween sample` prints for the text. It applies the text's
 * `speed` and `playing`, which a clip does not hold. It begins at once, because only the host can
 * listen for `begin` events. A null `initial` means inb_resting_pose, and `options` may be NULL.
 */
INB_API inb_status inb_play_text(inb_world *world, const char *text, size_t length,
                                 const inb_parse_options *options, const inb_pose *initial,
                                 inb_motion *motion, inb_error *error);

#ifdef __cplusplus
}
#endif
#endif
