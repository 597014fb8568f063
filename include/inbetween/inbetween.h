/*
 * inbetween: keyframes and tweens, with the same numbers on every platform.
 *
 *   text or structs  ->  clip (checked, immutable)  ->  world (many motions)  ->  values, events
 *
 * A motion's value is a pure function of its own time. Times are milliseconds in this API and
 * whole nanoseconds inside, so equal clock values give equal bits however they were reached.
 * The library has no global state and never aborts. A function that can fail returns an inb_status.
 */
#ifndef INBETWEEN_H
#define INBETWEEN_H

#include "array.h"
#include "base.h"
#include "clip.h"
#include "clock.h"
#include "copy.h"
#include "crowd.h"
#include "dcl.h"
#include "easing.h"
#include "humanoid.h"
#include "ik.h"
#include "instances.h"
#include "keyframes.h"
#include "mix.h"
#include "play.h"
#include "retarget.h"
#include "rig.h"
#include "skeleton.h"
#include "text.h"
#include "timeline.h"
#include "tracks.h"
#include "tween.h"
#include "world.h"

#endif
