/* Errors and warnings with numbers and names in them, made without stdio. */
#ifndef INB_GLTF_MESSAGE_H
#define INB_GLTF_MESSAGE_H

#include <inbetween-gltf/gltf.h>
#include <stdarg.h>

/*
 * Returns `status`, having set `error`. The format knows %u and %s. A file's own words go in by %s,
 * which shortens them and keeps them on one line.
 */
inb_status inb_gltf_fail(inb_error *error, inb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds to the end of the message. */
void inb_gltf_append(inb_error *error, const char *format, va_list arguments);

#endif
