#ifndef INB_TIMELINE_HOST_H
#define INB_TIMELINE_HOST_H

#include <inbetween/timeline.h>

/*
 * As inb_timeline_place_def, for a motion that may have played already. The motion takes back what
 * others took from it, and a group becomes a timeline that still speaks for its members.
 */
inb_status inb_timeline_adopt(inb_world *world, inb_motion timeline, inb_motion child,
                              const inb_placement_def *def);

#endif
