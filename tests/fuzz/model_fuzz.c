/* Loads any bytes as a model. A refusal must say why, and whatever loads must play. */
#include <inbetween-gltf/gltf.h>
#include <jansson.h>
#include <stdlib.h>

/* A few bytes can ask for much within the limits, which would only slow the search. */
static void *reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) free(block);
    return size == 0 || size > 1 << 20 ? NULL : realloc(block, size);
}

static const void *find_file(void *user, const char *path, size_t *length) {
    static const float counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    (void)user;
    *length = sizeof counting;
    return strlen(path) % 4 ? counting : NULL;
}

static void check_message(const inb_error *error) {
    if (!error->message[0] || strchr(error->message, '\n')) abort();
    json_t *utf8 = json_string(error->message);
    if (!utf8) abort();
    json_decref(utf8);
}

static void play(const inb_gltf_info *info) {
    inb_skeleton_info skeleton = inb_skeleton_describe(info->skeleton);
    inb_transform *pose = calloc(skeleton.pose_length + 1, sizeof *pose);
    float *matrices = calloc(skeleton.node_count + 1, sizeof(float[16]));
    float *palette = calloc(skeleton.joint_count + 1, sizeof(float[16]));
    if (!pose || !matrices || !palette) abort();
    for (uint32_t i = 0; i < info->clip_count * 4; i++) {
        memcpy(pose, skeleton.rest, skeleton.pose_length * sizeof *pose);
        inb_tracks_sample(info->clips[i / 4].tracks, info->clips[i / 4].duration * 0.4 * (i % 4),
                          pose);
        inb_skeleton_matrices(info->skeleton, pose, NULL, matrices);
        inb_skeleton_palette(info->skeleton, matrices, palette);
    }
    free(pose);
    free(matrices);
    free(palette);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const inb_allocator allocator = {reallocate, NULL};
    inb_gltf_options options = inb_gltf_defaults();
    options.allocator = &allocator;
    options.find_file = find_file;
    inb_gltf *model = NULL;
    inb_error error;
    inb_status status = inb_gltf_read(data, size, &options, &model, &error);
    if (status) {
        if (model || error.status != status) abort();
        check_message(&error);
        return 0;
    }
    const inb_gltf_info *info = inb_gltf_describe(model);
    for (uint32_t i = 0; i < info->warning_count; i++) check_message(&info->warnings[i]);
    play(info);
    inb_gltf_destroy(model);
    return 0;
}
