/* Prints a line of JSON for moments of each of a model's clips: its matrices, palette and weights.
 */
#include <stdio.h>
#include <stdlib.h>

#include <inbetween-gltf/gltf.h>

enum { MOMENTS = 12 };

static void print_list(const char *name, const float *numbers, uint32_t count) {
    printf(", \"%s\": [", name);
    for (uint32_t i = 0; i < count; i++) printf("%s%.9g", i ? "," : "", numbers[i]);
    putchar(']');
}

int main(int count, char **words) {
    inb_gltf *model = NULL;
    if (count != 2 || inb_gltf_load(words[1], NULL, &model, NULL)) return 1;
    const inb_gltf_info *info = inb_gltf_describe(model);
    inb_skeleton_info skeleton = inb_skeleton_describe(info->skeleton);
    inb_transform *pose = calloc(skeleton.pose_length + 1, sizeof *pose);
    float *matrices = calloc(skeleton.node_count + 1, sizeof(float[16]));
    float *palette = calloc(skeleton.joint_count + 1, sizeof(float[16]));
    float *weights = calloc(skeleton.value_count + 1, sizeof(float));
    for (uint32_t i = 0; pose && i < info->clip_count * MOMENTS; i++) {
        const inb_gltf_clip *clip = &info->clips[i / MOMENTS];
        /* These fall on no round time, where a step might be. The last is past the end. */
        double time = clip->duration * 0.0971 * (i % MOMENTS);
        memcpy(pose, skeleton.rest, skeleton.pose_length * sizeof *pose);
        inb_tracks_sample(clip->tracks, time, pose);
        inb_skeleton_matrices(info->skeleton, pose, NULL, matrices);
        inb_skeleton_palette(info->skeleton, matrices, palette);
        inb_skeleton_values(info->skeleton, pose, weights);
        printf("{\"clip\": %u, \"duration\": %.17g, \"time\": %.17g", i / MOMENTS, clip->duration,
               time);
        print_list("matrices", matrices, 16 * skeleton.node_count);
        print_list("palette", palette, 16 * skeleton.joint_count);
        print_list("weights", weights, skeleton.value_count);
        puts("}");
    }
    free(pose);
    free(matrices);
    free(palette);
    free(weights);
    inb_gltf_destroy(model);
    return 0;
}
