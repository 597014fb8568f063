/* What an X3D field is called in A-Frame. */
#ifndef CLI_X3D_TARGET_H
#define CLI_X3D_TARGET_H

#include "x3d/scene.h"

/* Where a motion can play. */
typedef enum x3d_home { X3D_ENTITY, X3D_SCENE, X3D_NOWHERE, X3D_HOME_COUNT } x3d_home;

typedef struct x3d_target {
    char attribute[96];
    x3d_home home;
    inb_type type; /* INB_TYPE_NONE if A-Frame has no such thing, and any value will do */
    vector shift, factor,
        offset;         /* each of A-Frame's numbers is (X3D's + shift) × factor + offset */
    bool follows_scale; /* the factor is the node's scale, which a ROUTE changes */
    const char *caveat; /* or NULL */
} x3d_target;

/* For the field that the route ends on. False after a message. */
bool x3d_find_target(const x3d_scene *scene, const x3d_route *route, x3d_target *target);

#endif
