/* From a text to a motion in one call, with all that the text says. */
#ifndef INBETWEEN_PLAY_H
#define INBETWEEN_PLAY_H

#include "text.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The pose of a target that nothing has moved, as a new A-Frame entity has it: the identity, and a
 * value of 1 for a colour, `scale`, `visible`, `opacity`, `intensity` or `repeat`.
 */
INB_API inb_pose inb_resting_pose(const char *attribute, inb_type type);

/*
 * Adds a motion that does what `inbetween sample` prints for the text. Unlike a clip, it has the
 * text's `speed` and `playing`. It begins at once, as events are the host's. A null `initial` is
 * inb_resting_pose, and `options` may be NULL.
 */
INB_API inb_status inb_play_text(inb_world *world, const char *text, size_t length,
                                 const inb_parse_options *options, const inb_pose *initial,
                                 inb_motion *motion, inb_error *error);

#ifdef __cplusplus
}
#endif
#endif
