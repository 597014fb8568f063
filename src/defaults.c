/* The headers' defaults functions once more, as symbols for languages that cannot read a header. */
#define INB_DEFAULTS INB_API

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#include <inbetween/inbetween.h>
