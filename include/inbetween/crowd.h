/*
 * A crowd is many copies of one skeleton, each with its own place and clip. Its cost follows what
 * is seen. Each clip that is played is sampled into shared palettes, and a member gets an exact
 * palette only where a shared palette would be visibly wrong. For each view of a frame:
 *
 *     inb_crowd_select(crowd, &view, entries, &selection);
 *     inb_crowd_write_palettes(crowd, entries, &selection, exact_palettes);
 *
 * Then draw each batch of the selection as instances. A vertex is skinned by its entry's palette,
 * and then multiplied by its member's base. A crowd belongs to its world's thread. Only
 * inb_crowd_create and inb_crowd_play allocate. A copy of a world has none of its crowds.
 */
#ifndef INBETWEEN_CROWD_H
#define INBETWEEN_CROWD_H

#include "clock.h"
#include "tracks.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_MAX_MEMBERS 2097152
#define INB_MAX_PALETTES                                                                           \
    65536 /* shared by one crowd; the limit on a view's exact ones is the same */
#define INB_MAX_LEVELS 8
#define INB_MAX_CAMERAS 64 /* frusta in one view; the limit on its eyes is the same */
#define INB_NO_MEMBER UINT32_MAX

typedef struct inb_crowd inb_crowd;

/* A box is empty if any `low` is above its `high`. */
typedef struct inb_box {
    float low[3], high[3];
} inb_box;

typedef struct inb_crowd_def {
    uint32_t size;
    uint32_t count;
    /* For each joint, the box around the vertices that it moves, before any skinning. */
    const inb_box *joint_boxes;
    /* The most memory for shared palettes. Where clips would need more, they get fewer samples. */
    size_t shared_bytes;
} inb_crowd_def;

INB_DEFAULTS inb_crowd_def inb_crowd_defaults(uint32_t count, const inb_box *joint_boxes) {
    inb_crowd_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.count = count;
    def.joint_boxes = joint_boxes;
    def.shared_bytes = (size_t)32 << 20;
    return def;
}

/*
 * Each member starts visible and at rest, with the identity as its base. The crowd uses the
 * skeleton's allocator. Destroy it before the world, the skeleton, and any track set it has played.
 */
INB_API inb_status inb_crowd_create(inb_world *world, const inb_skeleton *skeleton,
                                    const inb_crowd_def *def, inb_crowd **crowd);
INB_API void inb_crowd_destroy(inb_crowd *crowd);

/* Places `count` members by matrices `stride` bytes apart. Row 4 is ignored. */
INB_API inb_status inb_crowd_set_bases(inb_crowd *crowd, uint32_t first, uint32_t count,
                                       const void *matrices, size_t stride);

/* A hidden member plays on, but is not selected, hit by a ray, or held by the bounds. */
INB_API inb_status inb_crowd_set_visible(inb_crowd *crowd, uint32_t first, uint32_t count,
                                         bool visible);

/* The lists are copied. Times are in milliseconds. */
typedef struct inb_crowd_play_def {
    uint32_t size;
    uint32_t first, count;
    bool keeps_clock; /* you remove the clock. Until then, a new run brings the clip back */
    uint8_t reserved[3];
    const inb_tracks *tracks;
    /*
     * NULL, or the clip that follows a finite run and then loops. It begins one fade before a
     * member's run ends, or at the end if the run is no longer than the fade.
     */
    const inb_tracks *then;
    /* NULL, or a number for each of the `count` members. A speed multiplies the clock's. */
    const double *times, *speeds, *fades;
    double fade; /* if `fades` is NULL: for this clip to come in, and those it replaces to go */
    /*
     * The timing. Its `duration` is ignored, and with `times` its `time` is too. With a `fill` of
     * NONE or BACKWARDS, a finite run covers the member's other clips and then fades out.
     */
    const inb_clock_def *clock;
} inb_crowd_play_def;

/* With no `clock`, the clip loops for ever. */
INB_DEFAULTS inb_crowd_play_def inb_crowd_play_defaults(const inb_tracks *tracks, uint32_t first,
                                                        uint32_t count) {
    inb_crowd_play_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.tracks = tracks;
    def.first = first;
    def.count = count;
    return def;
}

/*
 * Plays a clip on some members, by the rules of a rig with one layer. They all read one new clock,
 * which ends with the last member's run, and stops once other clips have taken all the members.
 * The crowd removes the clock after that. `motion` may be NULL.
 */
INB_API inb_status inb_crowd_play(inb_crowd *crowd, const inb_crowd_play_def *def,
                                  inb_motion *motion);

typedef struct inb_crowd_end {
    inb_motion motion;
    uint32_t member;
    uint32_t count; /* 1, unless the member ended this clip again before the event was taken */
    double time;    /* the exact ms on the world's clock */
} inb_crowd_end;

/* Takes the next end of a member's run, if there is one. A clip that was replaced gives none. */
INB_API bool inb_crowd_next_end(inb_crowd *crowd, inb_crowd_end *end);

/* Where detail is judged from, in the space that the bases lead to. */
typedef struct inb_eye {
    float position[3];
    float pixels; /* covered by one unit of length: at a distance of 1, unless `is_parallel` */
    bool is_parallel;
    uint8_t reserved[3];
} inb_eye;

typedef struct inb_view_def {
    uint32_t size;
    uint32_t frustum_count, eye_count, level_count;
    /* Each is 16 numbers, column by column: to clip space. With none, no member is culled. */
    const double *frusta;
    /* The eye that needs the most detail counts. For a shadow map, give the viewer's eyes. */
    const inb_eye *eyes;
    /* For each level of detail after the first, the distance at which it begins; rising. */
    const float *distances;
    float tolerance;     /* the pixels by which a shared palette may be off */
    uint32_t most_exact; /* if more members need exact palettes, the tolerance is raised */
} inb_view_def;

INB_DEFAULTS inb_view_def inb_view_defaults(const double *frustum, const inb_eye *eye) {
    inb_view_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.frustum_count = frustum ? 1 : 0;
    def.eye_count = def.level_count = 1;
    def.frusta = frustum;
    def.eyes = eye;
    def.tolerance = 1;
    def.most_exact = INB_MAX_PALETTES;
    return def;
}

/* One member to draw. `palette` counts among the shared or the exact palettes, as its batch says.
 */
typedef struct inb_crowd_entry {
    uint32_t member, palette;
} inb_crowd_entry;

/* A batch's number is the sum of these. Mirrored members have their triangles' winding reversed. */
#define INB_BATCH_MIRRORED 1
#define INB_BATCH_LEVEL 2 /* times the level */
#define INB_BATCH_EXACT 16
#define INB_BATCH_COUNT 32

/* The entries of batch b are those from starts[b] up to starts[b + 1], in order of member. */
typedef struct inb_selection {
    uint32_t starts[INB_BATCH_COUNT + 1];
} inb_selection;

/* Lists the members in view. `entries` has room for all the members. */
INB_API inb_status inb_crowd_select(inb_crowd *crowd, const inb_view_def *view,
                                    inb_crowd_entry *entries, inb_selection *selection);

/* Writes a palette of joint_count matrices for each entry from starts[INB_BATCH_EXACT] on. */
INB_API inb_status inb_crowd_write_palettes(inb_crowd *crowd, const inb_crowd_entry *entries,
                                            const inb_selection *selection, float *palettes);

/* The shared palettes change only in inb_crowd_play, when it is given a new clip. */
typedef struct inb_shared_palettes {
    const float *matrices; /* zeros follow, up to a multiple of INB_PALETTE_PAGE matrices */
    uint32_t count;
    uint32_t version;
} inb_shared_palettes;

#define INB_PALETTE_PAGE 256

INB_API inb_shared_palettes inb_crowd_shared_palettes(const inb_crowd *crowd);

/* Writes a member's exact pose, of the skeleton's pose_length. */
INB_API inb_status inb_crowd_pose(inb_crowd *crowd, uint32_t member, inb_transform *pose);

/* A box around the visible members in their present poses. */
INB_API inb_box inb_crowd_bounds(inb_crowd *crowd);

/* The first visible member, from `first` on, whose pose's box a ray meets; or INB_NO_MEMBER. */
INB_API uint32_t inb_crowd_next_on_ray(inb_crowd *crowd, uint32_t first, const double origin[3],
                                       const double direction[3]);

#ifdef __cplusplus
}
#endif
#endif
