/* Memory, the scratch area and errors. */
#include "exports.h"

#include <stdlib.h>

inb_js_scratch inb_js;

EXPORT(void *, allocate, (size_t size)) { return malloc(size); }
EXPORT(void, release, (void *block)) { free(block); }

EXPORT(double *, results, (void)) { return inb_js.results; }
EXPORT(inb_pose *, pose, (void)) { return &inb_js.pose; }
EXPORT(void, pose_reset, (void)) { inb_js.pose = inb_pose_identity(); }

EXPORT(const char *, status_message, (inb_status status)) { return inb_status_message(status); }

/* Describes a warning, or with NULL the last error. */
EXPORT(void, error_describe, (const inb_error *warning)) {
    const inb_error *error = warning ? warning : &inb_js.error;
    RESULTS(error->status, error->offset, error->length, error->line, error->column,
            ADDRESS(error->property), ADDRESS(error->message));
}
