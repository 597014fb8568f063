/*
 * The optional library that loads a glTF 2.0 model's skeleton and clips. It reads no meshes or
 * images, and keeps the file's numbering of nodes, skins and clips, so it works beside whatever
 * loads those. A model is immutable, and threads can share it.
 */
#ifndef INBETWEEN_GLTF_H
#define INBETWEEN_GLTF_H

#include <inbetween/humanoid.h>
#include <inbetween/tracks.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Anything above one of these, or a skeleton's or track set's, is refused with INB_ERROR_LIMIT. */
#define INB_GLTF_MAX_BYTES 536870912 /* in a model, and again in all the files that it names */
#define INB_GLTF_MAX_JSON_BYTES 134217728
#define INB_GLTF_MAX_CLIPS 65536
#define INB_GLTF_MAX_CLIP_NODES 16777216 /* the clips, times the nodes and morph weights */
#define INB_GLTF_MAX_FLOATS 67108864     /* of times, keys and inverse binds, counted at each use */

#define INB_GLTF_NONE (-1)

typedef struct inb_gltf inb_gltf;

typedef struct inb_gltf_options {
    uint32_t size;
    inb_kernels kernels;
    const inb_allocator *allocator; /* for all but jansson's own memory and the C library's */
    /*
     * Gives the bytes of a buffer's file, which must last until the model is loaded, or NULL.
     * `path` is its URI with the escapes undone. Only files with keys or inverse binds are needed.
     */
    const void *(*find_file)(void *user, const char *path, size_t *length);
    void *user;
} inb_gltf_options;

INB_DEFAULTS inb_gltf_options inb_gltf_defaults(void) {
    inb_gltf_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

/*
 * Loads a .glb or a .gltf. Without `find_file`, it opens buffers' files by their paths from the
 * model's folder. `options` may be NULL. After a failure, `model` is NULL.
 */
INB_API inb_status inb_gltf_load(const char *path, const inb_gltf_options *options,
                                 inb_gltf **model, inb_error *error);

/* The same from either's bytes, which it does not keep. It opens no file. */
INB_API inb_status inb_gltf_read(const void *bytes, size_t length, const inb_gltf_options *options,
                                 inb_gltf **model, inb_error *error);

/* With its skeleton and track sets, so call it once nothing plays them. It accepts NULL. */
INB_API void inb_gltf_destroy(inb_gltf *model);

typedef struct inb_gltf_node {
    const char *name;                    /* UTF-8; empty if it has none */
    int32_t mesh, skin;                  /* or INB_GLTF_NONE */
    uint32_t first_weight, weight_count; /* its morph weights, among the skeleton's values */
    uint32_t reserved[4];
} inb_gltf_node;

typedef struct inb_gltf_skin {
    const char *name;
    uint32_t first_joint, joint_count; /* its part of the palette, in the skin's own order */
    uint32_t reserved[4];
} inb_gltf_skin;

typedef struct inb_gltf_channel {
    uint32_t node;
    inb_track_property property; /* INB_TRACK_VALUES for its morph weights */
    inb_track_curve curve;
    uint32_t key_count;
    uint32_t reserved[2];
} inb_gltf_channel;

typedef struct inb_gltf_clip {
    const char *name; /* "animation_2" if the third has none, as in three.js */
    inb_tracks *tracks;
    double duration;                  /* ms, from 0 to the last key */
    const inb_gltf_channel *channels; /* those that it plays */
    uint32_t channel_count;
    uint32_t reserved[5];
} inb_gltf_clip;

/* All of it belongs to the model. Later releases only append fields. */
typedef struct inb_gltf_info {
    inb_skeleton *skeleton; /* of every node in the file, whichever scene it is in */
    const inb_gltf_node *nodes;
    const inb_gltf_skin *skins;
    const inb_gltf_clip *clips;
    const inb_error *warnings; /* what it has left out, or plays only roughly */
    uint32_t node_count, skin_count, clip_count, warning_count;
    /* For inb_humanoid_find and inb_retargeter_def. It has the bones that a VRM states. */
    const inb_humanoid_def *humanoid;
} inb_gltf_info;

INB_API const inb_gltf_info *inb_gltf_describe(const inb_gltf *model);

/* The index of the first with that name, or INB_GLTF_NONE. */
INB_API int32_t inb_gltf_find_node(const inb_gltf *model, const char *name);
INB_API int32_t inb_gltf_find_clip(const inb_gltf *model, const char *name);

#ifdef __cplusplus
}
#endif
#endif
