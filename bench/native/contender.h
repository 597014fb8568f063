/* What main.c times. A process holds one contender, so each keeps its state in statics. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include <inbetween/inbetween.h>

#define FRAME_MS (1000.0 / 60)

typedef struct contender {
    void (*frame)(void);
    const float *(*read)(uint32_t track);
    void (*remove)(void); /* removes every track; may be NULL */
    const char *kernels;  /* may be NULL */
    bool rotates;         /* `read` gives a quaternion, and not a position */
    bool holds_time;      /* a frame leaves the clock where it is */
} contender;

contender engine_contender(const char *kernels, const char *workload, uint32_t count);
contender plain_contender(uint32_t count);
contender general_contender(uint32_t count);
contender long_clip_contender(const char *stage, uint32_t keys);
contender model_contender(const char *name, const char *path, uint32_t count);
contender ik_contender(const char *name, const char *workload, uint32_t count);

/* These two end the process on a failure. */
void require(inb_status status);
void *allocate(size_t size);

/* What the engine has asked of `counting_allocator`. */
typedef struct usage {
    size_t bytes, peak, calls;
} usage;

extern usage used;
extern const inb_allocator counting_allocator;

#endif
