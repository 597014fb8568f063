#include "reader/clips.h"

#include "reader/accessor.h"

/* In the order of inb_track_property, and of inb_track_curve. */
static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};

/* Where a track comes from. */
typedef struct source {
    uint32_t channel;    /* its index in the file, where some may not be played */
    bool has_one_weight; /* it moves only the morph weight whose index is `weight` */
    uint32_t weight;
    inb_gltf_accessor times, keys;
} source;

/* A clip that has been checked and counted, but whose keys have not been read. */
typedef struct plan {
    inb_track_def *tracks;
    source *sources;
} plan;

/* `count` if it is none of them. */
static uint32_t index_of(const char *word, const char *const *words, uint32_t count) {
    uint32_t index = 0;
    while (index < count && strcmp(word, words[index]) != 0) index++;
    return index;
}

static void about_channel(inb_gltf_reader *reader, const inb_gltf_clip *clip, uint32_t index) {
    inb_gltf_about(reader, "clip \"%s\", channel %u: ", clip->name, index);
}

/* Reads `prefix` and an index under `count` from a pointer. Returns what follows, or NULL. */
static const char *read_index(const char *pointer, const char *prefix, uint32_t count,
                              uint32_t *index) {
    if (strncmp(pointer, prefix, strlen(prefix)) != 0) return NULL;
    const char *digits = pointer + strlen(prefix);
    const char *at = digits;
    for (*index = 0; *at >= '0' && *at <= '9' && *index < count; at++) {
        *index = 10 * *index + (uint32_t)(*at - '0');
    }
    return at > digits && *index < count ? at : NULL;
}

/* The path that a pointer names on a node; or "" for any other pointer. */
static const char *follow_pointer(const inb_gltf_reader *reader, const char *pointer,
                                  uint32_t *node, source *from) {
    const inb_gltf_info *info = &reader->model->info;
    const char *path = read_index(pointer, "/nodes/", info->node_count, node);
    if (!path || *path != '/') return "";
    uint32_t weight = 0;
    const char *end = read_index(path, "/weights/", info->nodes[*node].weight_count, &weight);
    if (!end || *end) return path + 1;
    from->has_one_weight = true;
    from->weight = weight;
    return "weights";
}

/* Sets the node and the property. A channel that cannot be played gets a warning. */
static bool read_target(inb_gltf_reader *reader, const inb_json *target, inb_gltf_channel *channel,
                        source *from, bool *plays) {
    if (!target) return inb_gltf_damaged(reader, "it has no target");
    const inb_json *node = inb_gltf_get(target, "node");
    const char *path = inb_gltf_word(target, "path");
    const char *pointer = inb_gltf_word(
        inb_gltf_get(inb_gltf_get(target, "extensions"), "KHR_animation_pointer"), "pointer");
    if (*pointer) {
        path = follow_pointer(reader, pointer, &channel->node, from);
    } else if (node && !inb_gltf_follow(reader, node, inb_gltf_get(reader->root, "nodes"), "node",
                                        &channel->node)) {
        return false;
    }
    uint32_t property = index_of(path, paths, INB_COUNT_OF(paths));
    if (property == INB_COUNT_OF(paths) && *pointer) {
        inb_gltf_warn(reader, "the pointer \"%s\" (KHR_animation_pointer) is not played", pointer);
    } else if (property == INB_COUNT_OF(paths)) {
        inb_gltf_warn(reader, "the path \"%s\" is not played", path);
    } else if (!node && !*pointer) {
        inb_gltf_warn(reader, "it has no node, so it is not played");
    } else if (property == INB_TRACK_VALUES &&
               reader->model->info.nodes[channel->node].weight_count == 0) {
        inb_gltf_warn(reader, "node %u has no morph targets, so it is not played", channel->node);
    } else {
        channel->property = (inb_track_property)property;
        *plays = true;
    }
    return true;
}

static bool plan_track(inb_gltf_reader *reader, const inb_json *sampler, inb_gltf_channel *channel,
                       inb_track_def *track, source *from) {
    const char *name =
        inb_gltf_get(sampler, "interpolation") ? inb_gltf_word(sampler, "interpolation") : "LINEAR";
    uint32_t curve = index_of(name, interpolations, INB_COUNT_OF(interpolations));
    if (curve == INB_COUNT_OF(interpolations)) {
        return inb_gltf_damaged(reader, "glTF has no interpolation \"%s\"", name);
    }
    const inb_gltf_node *node = &reader->model->info.nodes[channel->node];
    bool morphs = channel->property == INB_TRACK_VALUES;
    uint32_t width = channel->property == INB_TRACK_ROTATION ? 4 : morphs ? 1 : 3;
    if (!inb_gltf_find_accessor(reader, inb_gltf_get(sampler, "input"), 1, &from->times)) {
        return false;
    }
    uint32_t count = from->times.count;
    if (count > INB_MAX_KEYS) {
        return inb_gltf_refuse(reader, INB_ERROR_LIMIT, "it has %u keys, and the limit is %u",
                               count, INB_MAX_KEYS);
    }
    if (!inb_gltf_find_accessor(reader, inb_gltf_get(sampler, "output"), width, &from->keys)) {
        return false;
    }
    const uint32_t weights = from->has_one_weight ? 1 : node->weight_count;
    uint32_t each = (curve == INB_TRACK_CUBIC ? 3 : 1) * (morphs ? weights : 1);
    if (from->keys.count != (uint64_t)count * each) {
        return inb_gltf_damaged(reader, "it has %u times that need %u each, but %u values", count,
                                each, from->keys.count);
    }
    channel->curve = (inb_track_curve)curve;
    channel->key_count = count;
    *track = (inb_track_def){.property = channel->property,
                             .curve = channel->curve,
                             .target = morphs ? node->first_weight + from->weight : channel->node,
                             .width = morphs ? weights : 0,
                             .key_count = count};
    return true;
}

static bool plan_clip(inb_gltf_reader *reader, uint32_t index, inb_gltf_clip *clip, plan *work) {
    const inb_json *animation = inb_json_item(inb_gltf_get(reader->root, "animations"), index);
    inb_error unnamed;
    inb_gltf_fail(&unnamed, INB_OK, "animation_%u", index);
    clip->name = inb_gltf_keep_name(reader, animation, unnamed.message);
    if (!clip->name) return false;
    inb_gltf_about(reader, "clip \"%s\": ", clip->name);
    uint32_t count = 0;
    if (!inb_gltf_list(reader, animation, "channels", INB_MAX_TRACKS, &count)) return false;
    inb_gltf_channel *channels = inb_gltf_keep(reader, count, sizeof *channels);
    work->tracks = inb_gltf_borrow(reader, count, sizeof *work->tracks);
    work->sources = inb_gltf_borrow(reader, count, sizeof *work->sources);
    if (!channels || !work->tracks || !work->sources) return false;
    clip->channels = channels;
    for (uint32_t i = 0; i < count; i++) {
        const inb_json *channel = inb_json_item(inb_gltf_get(animation, "channels"), i);
        uint32_t next = clip->channel_count;
        bool plays = false;
        about_channel(reader, clip, i);
        work->sources[next] = (source){.channel = i};
        if (!read_target(reader, inb_gltf_get(channel, "target"), &channels[next],
                         &work->sources[next], &plays)) {
            return false;
        }
        if (!plays) continue;
        uint32_t unused = 0;
        const inb_json *sampler =
            inb_gltf_follow(reader, inb_gltf_get(channel, "sampler"),
                            inb_gltf_get(animation, "samplers"), "sampler", &unused);
        if (!sampler || !plan_track(reader, sampler, &channels[next], &work->tracks[next],
                                    &work->sources[next])) {
            return false;
        }
        clip->channel_count++;
    }
    return true;
}

static bool read_keys(inb_gltf_reader *reader, const source *from, inb_track_def *track) {
    track->times = inb_gltf_unpack(reader, &from->times);
    if (!track->times) return false;
    for (uint32_t key = 1; key < track->key_count; key++) {
        if (track->times[key] >= track->times[key - 1]) continue;
        return inb_gltf_damaged(reader, "its times fall at key %u, in accessor %u", key,
                                from->times.index);
    }
    if (track->times[0] < -INB_MAX_TIME / 1000 ||
        track->times[track->key_count - 1] > INB_MAX_TIME / 1000) {
        return inb_gltf_refuse(reader, INB_ERROR_LIMIT, "its times pass the limit of 4e9 seconds");
    }
    track->keys = inb_gltf_unpack(reader, &from->keys);
    return track->keys != NULL;
}

static bool build_clip(inb_gltf_reader *reader, inb_gltf_clip *clip, const plan *work) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        about_channel(reader, clip, work->sources[i].channel);
        if (!read_keys(reader, &work->sources[i], &work->tracks[i])) return false;
    }
    inb_tracks_def def = inb_tracks_defaults();
    def.tracks = work->tracks;
    def.track_count = clip->channel_count;
    def.time_unit = 1000;
    inb_error cause;
    inb_status status =
        inb_tracks_create(reader->model->info.skeleton, &def, &clip->tracks, &cause);
    clip->duration = inb_tracks_describe(clip->tracks).duration;
    inb_gltf_about(reader, "clip \"%s\": ", clip->name);
    return inb_gltf_pass_on(reader, status, &cause);
}

bool inb_gltf_read_clips(inb_gltf_reader *reader) {
    uint32_t count = 0;
    if (!inb_gltf_list(reader, reader->root, "animations", INB_GLTF_MAX_CLIPS, &count))
        return false;
    /* Each track set is laid out for the whole skeleton, however little of it moves. */
    inb_skeleton_info skeleton = inb_skeleton_describe(reader->model->info.skeleton);
    uint32_t parts = skeleton.node_count + skeleton.value_count;
    if ((uint64_t)count * parts > INB_GLTF_MAX_CLIP_NODES) {
        return inb_gltf_refuse(
            reader, INB_ERROR_LIMIT,
            "its %u clips times its %u nodes and morph weights pass the limit of %u", count, parts,
            INB_GLTF_MAX_CLIP_NODES);
    }
    inb_gltf_clip *clips = inb_gltf_keep(reader, count, sizeof *clips);
    plan *plans = inb_gltf_borrow(reader, count, sizeof *plans);
    if (!clips || !plans) return false;
    reader->model->info.clips = clips;
    reader->model->info.clip_count = count;
    for (uint32_t i = 0; i < count; i++) {
        if (!plan_clip(reader, i, &clips[i], &plans[i])) return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!build_clip(reader, &clips[i], &plans[i])) return false;
    }
    return true;
}
