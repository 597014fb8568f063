/*
 * The stages of inb_humanoid_find, in order. `roles` has a node for each role, and a stage fills
 * only the roles that are still INB_NO_NODE.
 */
#ifndef INB_HUMANOID_SEARCH_H
#define INB_HUMANOID_SEARCH_H

#include "humanoid/body.h"

/* The three bones of each arm and leg. */
void inb_find_limbs_by_name(const inb_body *body, int32_t *roles);

/* False if it has found the limbs, but nothing says which side is the left. */
bool inb_find_limbs_by_shape(const inb_body *body, int32_t *roles);

/* The hips, the spine, the neck and the head. This needs the upper bone of every limb. */
void inb_find_trunk(const inb_body *body, int32_t *roles);

/* Toes, shoulders, fingers, eyes and the jaw. This needs every required role. */
void inb_find_extremities(const inb_body *body, int32_t *roles);

/* From the middle of a hand's other fingers to its thumb, by shape; or zero. */
vec3 inb_way_to_thumb(const inb_body *body, int32_t hand);

/*
 * The highest bone under `top` whose name has this word and side, or INB_NO_NODE. A joint is
 * preferred. With a `side` of INB_NO_SIDE, the name must have none.
 */
int32_t inb_find_named(const inb_body *body, int32_t top, inb_body_word word, int side);

static inline void inb_fill_role(int32_t *roles, int role, int32_t node) {
    if (roles[role] == INB_NO_NODE) roles[role] = node;
}

/* Copies the known roles of a definition, and checks them. */
inb_status inb_read_known_roles(const inb_humanoid_def *def, const inb_body *body, int32_t *roles,
                                inb_error *error);

/* All of inb_humanoid_find but its checks of arguments. A mirrored body is turned the right way. */
inb_status inb_find_roles(inb_body *body, int32_t *roles, inb_error *error);

/* The rotation from +Y up and +Z forward to the way that the humanoid stands. */
quat inb_body_orientation(const inb_body *body, const int32_t *roles);

#endif
