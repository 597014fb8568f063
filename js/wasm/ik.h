/* The jobs of js/wasm/ik.c, as JavaScript writes them. See layout.def. */
#ifndef INB_WASM_IK_H
#define INB_WASM_IK_H

#include <inbetween/ik.h>

/* In the order in which they run: the feet move the hips, and a look moves the shoulders. */
typedef enum inb_js_job_kind { INB_JS_JOB_FEET, INB_JS_JOB_LOOK, INB_JS_JOB_REACH } inb_js_job_kind;

/* A job uses the definition of its own kind. */
typedef struct inb_js_job {
    inb_js_job_kind kind;
    inb_feet_def feet;
    inb_look_def look;
    inb_reach_def reach;
    inb_limb limbs[2];
} inb_js_job;

#endif
