/* The nodes and ROUTEs of an X3D file. Each function that fails has printed why. */
#ifndef CLI_X3D_SCENE_H
#define CLI_X3D_SCENE_H

#include <libxml/hash.h>

#include "x3d/interpolator.h"

typedef struct x3d_route x3d_route;

/* A node that has a name, or that animates. */
typedef struct x3d_node {
    struct x3d_node *next;
    const xmlNode *element;
    const char *type, *name; /* the name is empty if it has none */
    x3d_route *first_in, *last_in;
    xmlHashTable *inputs;           /* the first ROUTE into each field */
    x3d_interpolator *interpolator; /* once it has been read */
    bool feeds;                     /* a ROUTE leaves it */
    bool visited;                   /* it is carried over, or has been reported */
} x3d_node;

struct x3d_route {
    x3d_route *next, *next_in;
    const xmlNode *element;
    x3d_node *from, *to;
    char from_field[64], to_field[64]; /* with no "set_" or "_changed" */
    bool shares_field;                 /* it is the first of several into one field */
    bool visited;
};

typedef struct x3d_scene {
    x3d_node *nodes; /* these lists are in the file's order */
    x3d_route *routes;
    double metres, radians; /* in its units of length and of angle */
} x3d_scene;

/* It points into the document. It must be freed even after a failure. */
bool x3d_read_scene(xmlDoc *document, const char *file, x3d_scene *scene);
void x3d_free_scene(x3d_scene *scene);

/* The first ROUTE into that field, or NULL. */
x3d_route *x3d_route_into(const x3d_node *node, const char *field);

/* Whether it is an interpolator or a sequencer of any kind. */
bool x3d_has_keys(const x3d_node *node);

#endif
