/*
 * usage: contender best|simd128|scalar K|R|shared|idle|churn COUNT
 *        contender plain|general K COUNT
 *        contender parse|build|play long KEYS
 *        contender rig-best|rig-simd128|rig-ozz FILE CHARACTERS
 *        contender ik-engine|ik-ozz two-bone|aim COUNT
 *
 * Answers each line of its input with a line of JSON, as bench/harness/player.mjs describes.
 * To profile one: echo run 5000 | perf record build/bench/native/contender best K 10000
 */
#include "contender.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static contender subject;
static uint32_t count, frames_done;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void run(uint32_t frames) {
    double *marks = allocate((frames + 1) * sizeof *marks);
    size_t calls = used.calls;
    marks[0] = now();
    for (uint32_t i = 1; i <= frames; i++) {
        subject.frame();
        marks[i] = now();
    }
    if (!subject.holds_time) frames_done += frames;
    printf("{\"allocations\":%zu,\"times\":[", used.calls - calls);
    for (uint32_t i = 0; i < frames; i++) printf("%s%.6f", i ? "," : "", marks[i + 1] - marks[i]);
    puts("]}");
    free(marks);
}

static void read_values(uint32_t stride) {
    printf("{\"time\":%.6f,\"poses\":[", frames_done * FRAME_MS);
    for (uint32_t i = 0; i < count; i += stride) {
        const float *value = subject.read(i);
        printf("%s{\"%s\":[", i ? "," : "", subject.rotates ? "quaternion" : "position");
        for (int c = 0; c < 3 + subject.rotates; c++) printf("%s%.9g", c ? "," : "", value[c]);
        printf("]}");
    }
    puts("]}");
}

static void remove_tracks(void) {
    if (!subject.remove) {
        puts("{}");
        return;
    }
    double start = now();
    subject.remove();
    printf("{\"ms\":%.6f}\n", now() - start);
}

static contender create(const char *name, const char *workload) {
    if (strcmp(workload, "long") == 0) return long_clip_contender(name, count);
    if (strncmp(name, "rig-", 4) == 0) return model_contender(name, workload, count);
    if (strncmp(name, "ik-", 3) == 0) return ik_contender(name, workload, count);
    if (strcmp(name, "plain") == 0) return plain_contender(count);
    if (strcmp(name, "general") == 0) return general_contender(count);
    return engine_contender(name, workload, count);
}

int main(int argc, char **argv) {
    count = argc == 4 ? (uint32_t)strtoul(argv[3], NULL, 10) : 0;
    if (count == 0) {
        (void)fputs("usage: contender NAME WORKLOAD COUNT\n", stderr);
        return 2;
    }
    double start = now();
    subject = create(argv[1], argv[2]);
    printf("{\"ms\":%.6f,\"bytes\":%zu,\"peak\":%zu,\"kernels\":\"%s\",\"compiler\":\"%s\"}\n",
           now() - start, used.bytes, used.peak, subject.kernels ? subject.kernels : "", COMPILER);

    char line[64];
    while (fflush(stdout) == 0 && fgets(line, sizeof line, stdin)) {
        const char *space = strchr(line, ' ');
        uint32_t number = space ? (uint32_t)strtoul(space, NULL, 10) : 0;
        if (strncmp(line, "run ", 4) == 0) {
            run(number);
        } else if (strncmp(line, "read ", 5) == 0 && number > 0) {
            read_values(number);
        } else if (strncmp(line, "remove", 6) == 0) {
            remove_tracks();
        } else {
            (void)fprintf(stderr, "contender: unknown request: %s", line);
            return 2;
        }
    }
    return 0;
}
