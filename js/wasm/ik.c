/* Looks, reaches and planted feet. A model's forward and up come in the scratch pose. */
#include "exports.h"

#include "binding.h"
#include "ik.h"

#define FORWARD (inb_js.pose.value)
#define UP (inb_js.pose.value + 3)

/* Adds an idle, endless clock with a fade-in, and leaves it among the results. */
EXPORT(inb_status, ik_clock_add, (inb_world * world, double fade, double weight)) {
    inb_clock_def def = inb_clock_defaults(1000);
    def.repeat = INB_FOREVER;
    def.weight = weight;
    def.idle = true;
    inb_motion clock;
    inb_status status = inb_clock_add(world, &def, &clock);
    if (!status) status = inb_motion_set_fade_in(world, clock, fade);
    if (status) inb_motion_remove(world, clock);
    RESULTS(clock.index, clock.generation);
    return status;
}

EXPORT(inb_status, ik_clock_fade_out,
       (inb_world * world, uint32_t index, uint32_t generation, double fade)) {
    return inb_motion_fade_out(world, (inb_motion){index, generation}, fade);
}

EXPORT(double, ik_clock_weight, (const inb_world *world, uint32_t index, uint32_t generation)) {
    return inb_motion_running_weight(world, (inb_motion){index, generation});
}

/* `node` is the hips, the head or the end of the limb. */
EXPORT(void, ik_job_init, (inb_js_job * job, inb_js_job_kind kind, uint32_t node)) {
    job->kind = kind;
    job->feet = inb_feet_defaults(node);
    job->look = inb_look_defaults(node);
    job->reach = inb_reach_defaults();
}

EXPORT(inb_status, ik_job_measure_head, (const inb_solver *solver, inb_js_job *job)) {
    inb_look_def *look = &job->look;
    inb_ik_rest_direction(solver->skeleton, look->head, UP, look->up);
    return inb_ik_rest_direction(solver->skeleton, look->head, FORWARD, look->forward);
}

EXPORT(inb_status, ik_job_measure_limb,
       (const inb_solver *solver, inb_js_job *job, uint32_t index, inb_limb_kind kind,
        uint32_t upper, uint32_t lower, uint32_t end)) {
    inb_limb_def def = inb_limb_defaults(upper, lower, end);
    def.kind = kind;
    memcpy(def.forward, FORWARD, sizeof def.forward);
    memcpy(def.up, UP, sizeof def.up);
    return inb_limb_measure(solver->skeleton, &def, &job->limbs[index]);
}

EXPORT(void, ik_job_run, (const inb_solver *solver, inb_js_job *job, float weight)) {
    const inb_skeleton *skeleton = solver->skeleton;
    job->feet.weight = job->look.weight = job->reach.weight = weight;
    if (job->kind == INB_JS_JOB_FEET) {
        inb_ik_plant_feet(skeleton, solver->output, solver->root, job->limbs, &job->feet);
    } else if (job->kind == INB_JS_JOB_LOOK) {
        inb_ik_look(skeleton, solver->output, solver->root, &job->look);
    } else {
        inb_ik_reach(skeleton, solver->output, solver->root, job->limbs, &job->reach);
    }
}

/* Leaves the node's position in the scratch pose. */
EXPORT(void, ik_locate, (const inb_solver *solver, uint32_t node)) {
    inb_ik_locate(solver->skeleton, solver->output, solver->root, node, inb_js.pose.value);
}

EXPORT(void, ik_undo, (inb_solver * solver)) { inb_solver_undo(solver); }

EXPORT(void, ik_gather, (inb_solver * solver)) { inb_solver_gather(solver); }

EXPORT(void, ik_scatter, (inb_solver * solver)) { inb_solver_scatter(solver); }

EXPORT(void, ik_mix, (inb_solver * solver, float weight, float before, bool last)) {
    inb_solver_mix(solver, weight, before, last);
}
