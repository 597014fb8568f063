/*
 * The first error found in a message. It is much smaller than an inb_error, so that a scene which
 * sends many bad messages stays cheap.
 */
#ifndef INB_DCL_WIRE_FAULT_H
#define INB_DCL_WIRE_FAULT_H

#include "base/support.h"

typedef struct inb_fault {
    inb_status status;
    size_t offset;
    const char *message; /* a constant */
} inb_fault;

static inline void inb_fault_raise(inb_fault *fault, inb_status status, size_t offset,
                                   const char *message) {
    if (fault->status == INB_OK) *fault = (inb_fault){status, offset, message};
}

/* Returns the fault's status, and fills in `error` unless that is INB_OK. */
static inline inb_status inb_fault_report(const inb_fault *fault, inb_error *error) {
    if (fault->status == INB_OK) return INB_OK;
    inb_fail(error, fault->status, NULL, fault->message);
    if (error) error->offset = (uint32_t)fault->offset;
    return fault->status;
}

#endif
