/*
 * Loads a model, and prints where one of its joints is as a clip plays:
 *
 *     cc joint.c $(pkg-config --cflags --libs inbetween-gltf) -o joint
 *     ./joint character.glb Wave RightHand
 */
#include <stdio.h>
#include <stdlib.h>

#include <inbetween-gltf/gltf.h>

static int follow(const inb_skeleton *skeleton, const inb_gltf_clip *clip, int32_t node) {
    inb_skeleton_info info = inb_skeleton_describe(skeleton);
    inb_transform *pose = malloc(info.pose_length * sizeof *pose);
    float *matrices = malloc(info.node_count * sizeof(float[16]));
    bool ready = pose && matrices;
    for (int step = 0; ready && step <= 4; step++) {
        double time = clip->duration * step / 4;
        memcpy(pose, info.rest, info.pose_length * sizeof *pose);
        inb_tracks_sample(clip->tracks, time, pose);
        inb_skeleton_matrices(skeleton, pose, NULL, matrices);
        const float *place = matrices + 16 * node + 12;
        printf("%4.0f ms: %.4f %.4f %.4f\n", time, place[0], place[1], place[2]);
    }
    free(pose);
    free(matrices);
    return ready ? 0 : 1;
}

int main(int count, char **words) {
    if (count != 4) {
        fputs("Usage: joint MODEL CLIP NODE\n", stderr);
        return 2;
    }
    inb_gltf *model = NULL;
    inb_error error;
    if (inb_gltf_load(words[1], NULL, &model, &error)) {
        fprintf(stderr, "%s: %s\n", words[1], error.message);
        return 1;
    }
    const inb_gltf_info *info = inb_gltf_describe(model);
    for (uint32_t i = 0; i < info->warning_count; i++) {
        fprintf(stderr, "%s: warning: %s\n", words[1], info->warnings[i].message);
    }
    int32_t clip = inb_gltf_find_clip(model, words[2]);
    int32_t node = inb_gltf_find_node(model, words[3]);
    int status = 1;
    if (clip == INB_GLTF_NONE || node == INB_GLTF_NONE) {
        fprintf(stderr, "%s has no \"%s\"\n", words[1], words[clip == INB_GLTF_NONE ? 2 : 3]);
    } else {
        status = follow(info->skeleton, &info->clips[clip], node);
    }
    inb_gltf_destroy(model);
    return status;
}
