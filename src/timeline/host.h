#ifndef INB_TIMELINE_HOST_H
#define INB_TIMELINE_HOST_H

#include <inbetween/timeline.h>

/*
 * As inb_timeline_place_def, for a motion that may have played already. The motion takes back what
 * others took from it, and a group becomes a timeline that still speaks for its members.
 */
inb_status inb_timeline_adopt(inb_world *world, inb_motion timeline, inb_motion child,
                              const inb_placement_def *def);

/* As inb_timeline_mark. With `lengthens`, the timeline lasts until the mark even if that is a
 * label. */
inb_status inb_timeline_add_mark(inb_world *world, inb_motion timeline, const char *name, double at,
                                 bool lengthens, inb_motion *mark);

#endif
