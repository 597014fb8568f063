/* A crowd: many rigs on one skeleton, in a world of their own, and all their palettes in a row. */
#include "exports.h"

typedef struct member {
    inb_rig *rig;
    float base[16];
    double fades_until; /* when, on the world's clock, there is next a clip to free */
} member;

EXPORT(inb_status, crowd_play,
       (const inb_world *world, member *it, const inb_tracks *tracks, double time, double speed,
        double fade, int32_t repeat, bool yoyo)) {
    const inb_play_clip clip = {tracks, 0};
    inb_play_def def = inb_play_defaults(&clip);
    def.time = time;
    def.speed = speed;
    def.fade = fade;
    def.repeat = repeat;
    def.yoyo = yoyo;
    for (inb_rig_event event; inb_rig_next_event(it->rig, &event);) continue;
    it->fades_until = inb_world_time(world) + fade;
    return inb_rig_play(it->rig, &def, NULL);
}

EXPORT(void, crowd_write,
       (double time, const inb_skeleton *skeleton, member *members, uint32_t count, void *scratch,
        inb_transform *pose, float *matrices, float *palettes)) {
    const size_t floats = (size_t)16 * inb_skeleton_describe(skeleton).joint_count;
    for (member *it = members; it < members + count; it++, palettes += floats) {
        if (time >= it->fades_until) {
            it->fades_until = DBL_MAX;
            for (inb_rig_event event; inb_rig_next_event(it->rig, &event);) continue;
        }
        inb_rig_pose(it->rig, scratch, pose);
        inb_skeleton_matrices(skeleton, pose, it->base, matrices);
        inb_skeleton_palette(skeleton, matrices, palettes);
    }
}
