#include "x3d/timer.h"

#include <math.h>

/* Marks the TouchSensor's route that it finds as carried over. */
static bool follows_touch(const x3d_node *timer, const char *from_field, const char *to_field) {
    for (x3d_route *route = timer->first_in; route; route = route->next_in) {
        if (x3d_is(route->from->element, "TouchSensor") &&
            strcmp(route->from_field, from_field) == 0 && strcmp(route->to_field, to_field) == 0) {
            route->visited = true;
            return true;
        }
    }
    return false;
}

static void choose_events(const x3d_node *node, bool enabled, x3d_timer *timer) {
    const char *advice = "the entity must hear those events from the TouchSensor's shapes";
    char name[64];
    x3d_plain_name(node->name, name, sizeof name);
    if (enabled && follows_touch(node, "touchTime", "startTime")) {
        snprintf(timer->control, sizeof timer->control, "; begin: click");
    } else if (timer->loops && follows_touch(node, "isOver", "enabled")) {
        snprintf(timer->control, sizeof timer->control, "; begin: mouseenter; end: mouseleave");
    } else {
        snprintf(timer->control, sizeof timer->control, "; begin: start-%s", name);
        advice = "emit that event on the entity, or take it out to play at once";
    }
    if (node->visited) return;
    x3d_warn(node->element, "it does not start by itself, so its motions have \"%s\"; %s",
             timer->control + 2, advice);
}

bool x3d_read_timer(x3d_node *node, x3d_timer *timer) {
    enum { INTERVAL, START, STOP, PAUSE, RESUME, COUNT };
    static const char *const fields[COUNT] = {"cycleInterval", "startTime", "stopTime", "pauseTime",
                                              "resumeTime"};
    double seconds[COUNT] = {1};
    bool enabled = true;
    *timer = (x3d_timer){0};
    for (int i = 0; i < COUNT; i++) {
        if (!x3d_number(node->element, fields[i], &seconds[i])) return false;
    }
    if (!x3d_flag(node->element, "enabled", &enabled)) return false;
    if (!x3d_flag(node->element, "loop", &timer->loops)) return false;
    timer->duration = round(seconds[INTERVAL] * 1e9) / 1e6; /* 1.1 × 1000 is not quite 1100 */
    if (timer->duration <= 0 || timer->duration > INB_MAX_TIME) {
        return x3d_refuse(node->element, "cycleInterval must be above 0 and at most %g",
                          INB_MAX_TIME / 1000);
    }
    /* Its times count from 1970, so a run that they describe is over before the file is opened. */
    if (!enabled || !timer->loops || seconds[STOP] > seconds[START]) {
        choose_events(node, enabled, timer);
    } else if (seconds[PAUSE] > seconds[RESUME]) {
        snprintf(timer->control, sizeof timer->control, "; paused: true");
        if (!node->visited) x3d_warn(node->element, "it is paused, and so are its motions");
    }
    node->visited = true;
    return true;
}
