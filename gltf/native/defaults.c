/* Exports the defaults function, for other languages. The engine's own stay inline here. */
#include <inbetween/inbetween.h>

#undef INB_DEFAULTS
#define INB_DEFAULTS INB_API
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#include <inbetween-gltf/gltf.h>
