/*
 * Retargets a clip in two passes over its frames. The first has the target follow the source, and
 * notes where the feet land. Once the feet have been planted over the whole clip, the second pass
 * corrects the legs, and turns the transforms from the shared space into each parent's space.
 */
#include "retarget/frame.h"
#include "retarget/key_times.h"

/* A key that differs from another by less is the same; for a translation, relative to its size. */
#define SAME 2e-6

typedef struct job {
    const inb_retargeter *retargeter;
    const inb_tracks *clip;
    /* An additive clip has one frame more, of the rest pose, from which its keys then differ. */
    uint32_t key_count, frame_count;
    inb_tracks_def *result;
    inb_track_def *tracks; /* a translation and a rotation for each used node, in their order */
    similarity *source, *target;
    inb_feet_frame *feet; /* NULL if the feet are not planted */
    inb_transform *pose;
    float *matrices;
    void *scratch;
} job;

static uint32_t width_of(const inb_track_def *track) {
    return track->property == INB_TRACK_ROTATION ? 4 : 3;
}

static float *key_of(const inb_track_def *track, uint32_t frame) {
    return (float *)track->keys + (size_t)width_of(track) * frame;
}

static void store_position(float *key, vec3 v) {
    key[0] = (float)v.x;
    key[1] = (float)v.y;
    key[2] = (float)v.z;
}

static void store_rotation(float *key, quat q) {
    store_position(key, (vec3){q.x, q.y, q.z});
    key[3] = (float)q.w;
}

static vec3 load_position(const float *key) { return (vec3){key[0], key[1], key[2]}; }
static quat load_rotation(const float *key) { return (quat){key[0], key[1], key[2], key[3]}; }

static bool is_animated(const inb_retargeter *r, int32_t node, inb_track_property property) {
    const inb_link *link = &r->links[node];
    const bool is_led = link->leads[0].node != INB_NO_NODE;
    if (link->holder != r->target.nodes[node].parent) return true;
    return property == INB_TRACK_ROTATION ? is_led : link->travels;
}

/* The result is one block: the definition, its tracks, the times, and then the keys. */
static inb_status allocate_result(job *j, const float *times) {
    const inb_retargeter *r = j->retargeter;
    const uint32_t track_count = 2 * (uint32_t)r->target_count;
    uint64_t floats = j->key_count;
    for (uint32_t i = 0; i < track_count; i++)
        floats += (uint64_t)(3 + i % 2) *
                  (is_animated(r, r->target_order[i / 2], i % 2) ? j->frame_count : 1);
    if (floats > INB_MAX_TRACK_FLOATS) return INB_ERROR_LIMIT;
    const size_t bytes =
        sizeof *j->result + track_count * sizeof *j->tracks + (size_t)floats * sizeof(float);
    j->result = inb_reallocate(r->allocator, NULL, 1, bytes);
    if (!j->result) return INB_ERROR_MEMORY;

    j->tracks = (inb_track_def *)(j->result + 1);
    const float *own_times = memcpy(j->tracks + track_count, times, j->key_count * sizeof *times);
    const float *keys = own_times + j->key_count;
    for (uint32_t i = 0; i < track_count; i++) {
        const int32_t node = r->target_order[i / 2];
        inb_track_def *track = &j->tracks[i];
        *track = (inb_track_def){.property = i % 2 ? INB_TRACK_ROTATION : INB_TRACK_TRANSLATION,
                                 .target = (uint32_t)node,
                                 .times = own_times,
                                 .keys = keys};
        /* Until the end, a count of 0 marks a track that is not animated. */
        if (is_animated(r, node, track->property)) track->key_count = j->key_count;
        keys += (size_t)width_of(track) * (track->key_count ? j->frame_count : 1);
    }
    *j->result = inb_tracks_defaults();
    j->result->tracks = j->tracks;
    j->result->time_unit = j->clip->time_unit;
    j->result->duration = j->clip->duration;
    j->result->differences = j->clip->differences;
    return INB_OK;
}

/* The working memory is one block, which starts at `source` - 1. */
static inb_status allocate_work(job *j) {
    const inb_retargeter *r = j->retargeter;
    const inb_skeleton_info info = inb_skeleton_describe(r->source.skeleton);
    const size_t feet_count = r->is_humanoid && !j->clip->differences ? j->frame_count : 0;
    const size_t places = (size_t)r->source.count + (size_t)r->target.count + 2;
    const size_t bytes = places * sizeof(similarity) + feet_count * sizeof *j->feet +
                         info.pose_length * sizeof *j->pose + info.node_count * sizeof(float[16]) +
                         info.scratch_bytes;
    similarity *block = inb_allocate_zeroed(r->allocator, bytes);
    if (!block) return INB_ERROR_MEMORY;
    j->source = block + 1;
    j->target = j->source + r->source.count + 1;
    inb_feet_frame *feet = (inb_feet_frame *)(block + places);
    j->feet = feet_count ? feet : NULL;
    j->pose = (inb_transform *)(feet + feet_count);
    j->matrices = (float *)(j->pose + info.pose_length);
    j->scratch = j->matrices + 16 * info.node_count;

    memcpy(j->pose, info.rest, info.pose_length * sizeof *j->pose);
    j->source[INB_NO_NODE] = r->source.nodes[INB_NO_NODE].placed;
    for (int32_t node = INB_NO_NODE; node < r->target.count; node++)
        j->target[node] = r->target.nodes[node].placed;
    return INB_OK;
}

static void sample_source(job *j, double time, bool is_rest) {
    if (j->clip->differences) {
        const inb_blend_input input = {.tracks = j->clip, .time = time, .weight = 1};
        inb_skeleton_blend(j->retargeter->source.skeleton, &input, !is_rest, j->scratch, j->pose);
    } else {
        inb_tracks_sample(j->clip, time, j->pose);
    }
    inb_place_source(j->retargeter, j->pose, j->matrices, j->source);
}

/* Between the passes, the tracks hold transforms in the shared space. */
static void follow_frame(job *j, uint32_t frame, double time) {
    const inb_retargeter *r = j->retargeter;
    sample_source(j, time, frame == j->key_count);
    inb_follow_source(r, j->source, j->target);
    for (int32_t i = 0; i < r->target_count; i++) {
        const inb_track_def *pair = &j->tracks[2 * i];
        const similarity *placed = &j->target[pair->target];
        if (pair[0].key_count) store_position(key_of(&pair[0], frame), placed->position);
        if (pair[1].key_count) store_rotation(key_of(&pair[1], frame), placed->rotation);
    }
    if (!j->feet) return;
    inb_place_target(r, true, j->target);
    j->feet[frame].time = time / 1000;
    inb_measure_feet(r, j->source, j->target, &j->feet[frame]);
}

/* A mirrored node's half turn belongs to its scale, and not to its rotation. */
static quat without_half_turn(const inb_transform *rest, quat rotation) {
    const float *scale = rest->scale;
    if (scale[0] >= 0 && scale[1] >= 0 && scale[2] >= 0) return rotation;
    return quat_multiply(rotation, quat_inverse(inb_half_turn_of_scale(scale)));
}

static void finish_frame(job *j, uint32_t frame, const inb_transform *rest) {
    const inb_retargeter *r = j->retargeter;
    for (int32_t i = 0; i < r->target_count; i++) {
        const inb_track_def *pair = &j->tracks[2 * i];
        similarity *placed = &j->target[pair->target];
        if (pair[0].key_count) placed->position = load_position(key_of(&pair[0], frame));
        if (pair[1].key_count) placed->rotation = load_rotation(key_of(&pair[1], frame));
    }
    if (j->feet) inb_correct_legs(r, &j->feet[frame], j->target);
    inb_place_target(r, false, j->target);

    for (int32_t i = 0; i < r->target_count; i++) {
        const inb_track_def *pair = &j->tracks[2 * i];
        const similarity *placed = &j->target[pair->target];
        const similarity *parent = &j->target[r->target.nodes[pair->target].parent];
        if (pair[0].key_count) {
            const similarity to_parent = inb_similarity_invert(parent);
            store_position(key_of(&pair[0], frame),
                           inb_similarity_apply(&to_parent, placed->position));
        }
        if (!pair[1].key_count) continue;
        quat q = quat_multiply(quat_inverse(parent->rotation), placed->rotation);
        q = without_half_turn(&rest[pair->target], q);
        /* Neighbouring keys take the same sign, for players that do not check it. */
        const float *before = frame ? key_of(&pair[1], frame - 1) : rest[pair->target].rotation;
        if (quat_dot(q, load_rotation(before)) < 0) q = (quat){-q.x, -q.y, -q.z, -q.w};
        store_rotation(key_of(&pair[1], frame), q);
    }
}

static void subtract_last_frame(const inb_track_def *track) {
    const float *base = key_of(track, track->key_count);
    for (uint32_t frame = 0; frame < track->key_count; frame++) {
        float *key = key_of(track, frame);
        if (track->property == INB_TRACK_ROTATION) {
            store_rotation(key,
                           quat_multiply(quat_inverse(load_rotation(base)), load_rotation(key)));
        } else {
            store_position(key, vec3_sub(load_position(key), load_position(base)));
        }
    }
}

static bool are_same(const inb_track_def *track, const float *a, const float *b) {
    const double size = track->property == INB_TRACK_ROTATION ? 1 : vec3_length(load_position(a));
    for (uint32_t i = 0; i < width_of(track); i++)
        if (inb_abs((double)a[i] - b[i]) > SAME * size) return false;
    return true;
}

/* A node that is not animated needs a track only if its rest pose is not its reference pose. */
static void hold_at_reference(const job *j, inb_track_def *track, const inb_transform *rest) {
    const similarity *local = &j->retargeter->target.nodes[track->target].local;
    const bool is_rotation = track->property == INB_TRACK_ROTATION;
    if (is_rotation) {
        store_rotation(key_of(track, 0), without_half_turn(rest, local->rotation));
    } else {
        store_position(key_of(track, 0), local->position);
    }
    track->key_count =
        !are_same(track, track->keys, is_rotation ? rest->rotation : rest->translation);
}

/* One track keeps all its keys even if nothing moves, since a glTF clip ends at its last key. */
static void list_tracks(job *j, const inb_transform *rest) {
    inb_track_def *animated = NULL;
    bool moves = false;
    for (int32_t i = 0; i < 2 * j->retargeter->target_count; i++) {
        inb_track_def track = j->tracks[i];
        if (j->clip->differences) {
            subtract_last_frame(&track);
        } else if (!track.key_count) {
            hold_at_reference(j, &track, &rest[track.target]);
        }
        if (!track.key_count) continue;
        uint32_t same = 1;
        while (same < track.key_count && are_same(&track, track.keys, key_of(&track, same))) same++;
        if (track.key_count == j->key_count) animated = &j->tracks[j->result->track_count];
        moves |= same < track.key_count;
        if (same == track.key_count) track.key_count = 1;
        j->tracks[j->result->track_count++] = track;
    }
    if (animated && !moves) animated->key_count = j->key_count;
}

static void run(job *j, const float *times) {
    const inb_transform *rest = inb_skeleton_describe(j->retargeter->target.skeleton).rest;
    for (uint32_t frame = 0; frame < j->frame_count; frame++) {
        /* The factor keeps a key's time from rounding to just before a step. */
        const double time = frame < j->key_count ? times[frame] * j->clip->time_unit : 0;
        follow_frame(j, frame, time * (1 + 1e-12));
    }
    if (j->feet) inb_plant_clip_feet(j->retargeter, j->feet, j->frame_count);
    for (uint32_t frame = 0; frame < j->frame_count; frame++) finish_frame(j, frame, rest);
    list_tracks(j, rest);
}

inb_status inb_retarget(const inb_retargeter *retargeter, const inb_tracks *clip,
                        inb_tracks_def **result, inb_error *error) {
    if (!retargeter || !clip || !result) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    *result = NULL;
    if (clip->layout != &retargeter->source.skeleton->layout)
        return inb_fail(error, INB_ERROR_VALUE, "clip", "is not a track set of the source");
    job j = {.retargeter = retargeter, .clip = clip};
    float *times = NULL;
    inb_status status = inb_key_times(retargeter, clip, &times, &j.key_count);
    j.frame_count = j.key_count + clip->differences;
    if (status == INB_OK) status = allocate_result(&j, times);
    if (status == INB_OK) status = allocate_work(&j);
    if (status == INB_OK) {
        run(&j, times);
        *result = j.result;
        inb_free(retargeter->allocator, j.source - 1);
    } else {
        inb_free(retargeter->allocator, j.result);
        inb_fail(error, status, NULL,
                 status == INB_ERROR_LIMIT ? "would have too many keys" : NULL);
    }
    inb_free(retargeter->allocator, times);
    return status;
}

void inb_retarget_free(const inb_retargeter *retargeter, inb_tracks_def *result) {
    if (retargeter) inb_free(retargeter->allocator, result);
}
