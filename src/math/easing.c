#include "math/easing.h"

#include "base/support.h"

#define MAX_OVERSHOOT 1000
#define MAX_STEPS 1000000
/* An address is stored in floats as 24-bit digits, which a float holds exactly. */
#define DIGIT 0xffffff

static bool is_whole(float value, float low, float high) {
    return value >= low && value <= high && value == (float)(int32_t)value;
}

inb_easing inb_easing_from_points(const float *points, uint32_t count) {
    inb_easing easing = {INB_EASE_POINTS, {(float)count}};
    uint64_t address = (uintptr_t)points;
    for (int i = 1; i < 4; i++, address >>= 24) easing.parameters[i] = (float)(address & DIGIT);
    return easing;
}

static const float *points_of(const float parameters[4]) {
    uint64_t address = 0;
    for (int i = 3; i > 0; i--) address = address << 24 | (uint32_t)parameters[i];
    return (const float *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

static bool has_points(const inb_easing *easing) {
    const float *p = easing->parameters;
    bool whole = easing->curve == INB_EASE_POINTS && is_whole(p[0], 2, INB_MAX_EASING_POINTS);
    for (int i = 1; i < 4; i++) whole = whole && is_whole(p[i], 0, DIGIT);
    return whole && points_of(p);
}

const float *inb_easing_get_points(const inb_easing *easing, uint32_t *count) {
    bool found = easing && has_points(easing);
    if (count) *count = found ? (uint32_t)easing->parameters[0] : 0;
    return found ? points_of(easing->parameters) : NULL;
}

char *inb_easing_keep_points(inb_easing *easing, char *room) {
    size_t size = inb_easing_points_size(easing);
    if (size) {
        *easing = inb_easing_from_points(memcpy(room, points_of(easing->parameters), size),
                                         (uint32_t)easing->parameters[0]);
    }
    return room + size;
}

/* The height or slope of the line from `point` to the next point. A line of no width is a jump. */
static double line_at(const float *point, double x, bool slope) {
    double width = (double)point[2] - point[0];
    double gradient = width > 0 ? ((double)point[3] - point[1]) / width : 0;
    if (slope) return gradient;
    return x < point[2] ? point[1] + gradient * (x - point[0])
                        : point[3] + gradient * (x - point[2]);
}

double inb_ease_points(uint32_t code, const float parameters[4], double progress) {
    const float *points = points_of(parameters);
    /*
     * Find the last line that begins at or before `progress`. The first and last lines extrapolate.
     */
    size_t line = 0;
    for (size_t high = (size_t)parameters[0] - 1; line + 1 < high;) {
        size_t middle = (line + high) / 2;
        if (points[2 * middle] <= progress) {
            line = middle;
        } else {
            high = middle;
        }
    }
    if (!(code & INB_EASE_AREA)) return line_at(points + 2 * line, progress, code & INB_EASE_SLOPE);
    double area = 0;
    for (; progress > 0; line--) {
        double begin = line && points[2 * line] > 0 ? points[2 * line] : 0;
        area += (progress - begin) * line_at(points + 2 * line, (begin + progress) / 2, false);
        progress = begin;
    }
    return area;
}

static const char *points_fault(const inb_easing *easing) {
    if (!has_points(easing)) return "linear() needs from 2 to 4,096 points";
    const float *points = points_of(easing->parameters);
    for (size_t i = 0; i < 2 * (size_t)easing->parameters[0]; i++) {
        if (!inb_within(points[i], MAX_OVERSHOOT) ||
            (i && i % 2 == 0 && points[i] < points[i - 2])) {
            return "linear() needs points in order, from -1000 to 1000";
        }
    }
    return NULL;
}

const char *inb_easing_fault(const inb_easing *easing) {
    const float *p = easing->parameters;
    if (easing->curve == INB_EASE_POINTS) return points_fault(easing);
    if ((uint32_t)easing->curve >= INB_EASE_COUNT) return "is not a known curve";
    if (easing->curve == INB_EASE_CUBIC_BEZIER) {
        for (int i = 0; i < 4; i += 2) {
            if (!(p[i] >= 0 && p[i] <= 1 && inb_within(p[i + 1], MAX_OVERSHOOT))) {
                return "cubic-bezier needs x from 0 to 1, and y from -1000 to 1000";
            }
        }
    }
    if (easing->curve == INB_EASE_STEPS &&
        !(is_whole(p[1], 0, INB_JUMP_BOTH) &&
          is_whole(p[0], p[1] == INB_JUMP_NONE ? 2 : 1, MAX_STEPS))) {
        return "steps needs a whole number from 1 (2 for jump-none) to 1,000,000";
    }
    return NULL;
}
