/* What a binding needs of a crowd beyond the public header. */
#ifndef INB_CROWD_HOST_H
#define INB_CROWD_HOST_H

#include <inbetween/crowd.h>

/* 16 floats for each member. A host may write finite numbers there, and then has them taken. */
const float *inb_crowd_bases(const inb_crowd *crowd);
void inb_crowd_take_bases(inb_crowd *crowd, uint32_t first, uint32_t count);

/* Whether any member has had a base that mirrors it. */
bool inb_crowd_has_mirrored(const inb_crowd *crowd);

/* The center and the radius of a sphere that holds the visible members, in any pose. */
void inb_crowd_sphere(inb_crowd *crowd, float sphere[4]);

/* Whether any member may still show this clock's clip or its `then`, or has an end to report. */
bool inb_crowd_shows(inb_crowd *crowd, inb_motion motion);

/* Whether other clips have taken any of the members of the clip on this clock. */
bool inb_crowd_has_lost_members(inb_crowd *crowd, inb_motion motion);

/* Takes every clip off every member, or with a motion that is not all zeros, that motion's clips.
 */
void inb_crowd_take_off(inb_crowd *crowd, inb_motion motion);

/* A member's exact pose, in buffers that last until the next call on the crowd. */
typedef struct inb_member_matrices {
    const float *nodes, *palette;
    inb_box box;
} inb_member_matrices;

inb_member_matrices inb_crowd_member_matrices(inb_crowd *crowd, uint32_t member);

/*
 * All that a shader needs of one entry. js/three/crowds/records.ts decodes it. Each number of the
 * base's 3 by 3 part is (ten bits - 511) * step.
 */
typedef struct inb_member_record {
    float translation[3];
    uint32_t step_and_palette; /* the upper half of a float, and below that the palette */
    uint32_t rows[3];          /* column 0 is in the lowest bits */
    uint32_t color;            /* as inb_pack_color gives it */
} inb_member_record;

/* Nine bits for each of red, green and blue, and then a shared exponent: OpenGL's RGB9_E5. */
uint32_t inb_pack_color(const float rgb[3]);

/*
 * Writes a record for each entry, and the exact palettes. Each exact palette undoes the rounding of
 * its member's base. `colors` has a packed colour for each member.
 */
void inb_crowd_write_records(inb_crowd *crowd, const inb_crowd_entry *entries,
                             const inb_selection *selection, const uint32_t *colors,
                             inb_member_record *records, float *palettes);

#endif
