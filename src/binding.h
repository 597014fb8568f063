/*
 * The one internal header that js/wasm may use. It has what a binding needs beyond the public
 * headers, because the binding shares the engine's memory and its host collects garbage.
 */
#ifndef INB_BINDING_H
#define INB_BINDING_H

#include <inbetween/inbetween.h>

#include "bulk/host.h"
#include "crowd/host.h"
#include "motion/host.h"
#include "motion/saved_state.h"
#include "pose/host.h"
#include "pose/ik/host.h"
#include "rig/host.h"
#include "sharing/anchor.h"
#include "sharing/replay.h"
#include "sharing/state.h"
#include "timeline/host.h"

/* A binding gives the readers of definitions their fields directly, with no text to split. */
#include "base/support.h"
#include "text/fields.h"
#include "text/number.h"
#include "text/parser.h"
#include "text/readers.h"
#include "text/scan.h"
#include "text/split.h"
#include "text/values.h"

#endif
