/*
 * Saved state: all that a motion which is not ticking knows beyond its definition.
 *
 * A host with a garbage collector cannot tell when a handle has been dropped. So it saves a motion
 * that does not tick, removes the motion from the world, and keeps the bytes in the handle. When a
 * command comes, it adds the motion again from its definition and restores the state.
 *
 * The bytes are valid only for the same world.
 */
#ifndef INB_MOTION_SAVED_STATE_H
#define INB_MOTION_SAVED_STATE_H

#include <inbetween/world.h>

/* Enough for one motion with every channel. */
#define INB_SAVED_STATE_BYTES 4096

/* Saves one motion, and none of its children. Returns the number of bytes, a multiple of 4. */
uint32_t inb_state_save(inb_world *world, inb_motion motion, void *bytes);

/*
 * Restores a motion that has been added idle and, if it is a child, placed as before. Restore
 * children before their parents. A run that was paused is put back in play, and publishes nothing.
 * For that, call inb_state_restore_targets on each motion of the tree afterwards.
 */
inb_status inb_state_restore(inb_world *world, inb_motion motion, const void *bytes);
void inb_state_restore_targets(inb_world *world, inb_motion motion, const void *bytes);

/*
 * Gives an idle motion with one channel only what the saved run started from and what it left, so
 * that its next run can start from the same value. The two may have different clips.
 */
void inb_state_restore_start(inb_world *world, inb_motion motion, const void *bytes);

/*
 * A `from` that was removed midway leaves its destination with the target, for the next `from`.
 * This saves that before the target is removed, or restores it to the target that has been added
 * in its place. Returns the number of bytes, which is 0 if there is nothing to save.
 */
uint32_t inb_state_transfer_destination(inb_world *world, inb_target target, void *bytes,
                                        bool restores);

/* For the parts of the engine that keep state of their own: saves or restores one field. */
void inb_state_transfer(void *stream, void *field, size_t size);

#endif
