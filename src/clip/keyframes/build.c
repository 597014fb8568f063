/* From a keyframes definition to a clip, and back. */
#include "clip/keyframes/path.h"
#include "math/easing.h"

#define DEFAULT_DURATION 1000

static const inb_details default_details = {.weight = 1};

static int64_t time_at(double fraction, int64_t duration) {
    int64_t time = (int64_t)(fraction * (double)duration + 0.5);
    return fraction >= 1 || time > duration ? duration : time;
}

static void sift_down(int64_t *times, uint32_t root, uint32_t count) {
    int64_t time = times[root];
    for (uint32_t child = 2 * root + 1; child < count; child = 2 * root + 1) {
        if (child + 1 < count && times[child + 1] > times[child]) child++;
        if (times[child] <= time) break;
        times[root] = times[child];
        root = child;
    }
    times[root] = time;
}

/* A heap sort: it needs no memory, and no order of keys makes it slow. */
static void sort_times(int64_t *times, uint32_t count) {
    for (uint32_t root = count / 2; root-- > 0;) sift_down(times, root, count);
    while (--count > 0) {
        int64_t last = times[0];
        times[0] = times[count];
        times[count] = last;
        sift_down(times, 0, count);
    }
}

static void set_times(inb_clip *clip, const inb_keyframes_def *def) {
    double total = 0;
    for (uint32_t i = 0; i < def->duration_count; i++) total += def->durations[i];
    double given = def->duration_count ? total : DEFAULT_DURATION;
    clip->duration = inb_nanoseconds(def->duration == INB_AUTO ? given : def->duration);

    double reached = 0;
    bool sorted = true;
    for (uint32_t i = 0; i < clip->count; i++) {
        double fraction = (double)i / def->to_count;
        if (def->key_count) fraction = i < def->key_count ? def->keys[i] : 1;
        if (total > 0) {
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a total needs durations. */
            reached += i ? def->durations[i - 1] : 0;
            fraction = reached / total;
        }
        clip->times[i] = time_at(fraction, clip->duration);
        sorted = sorted && (i == 0 || clip->times[i] >= clip->times[i - 1]);
    }
    if (!sorted) sort_times(clip->times, clip->count);
}

/* The first loop stores the cumulative lengths in `times`, to avoid an allocation. */
void inb_keyframes_pace(inb_clip *clip, const float *initial) {
    inb_keys keys = {.clip = clip, .initial = initial};
    double total = 0;
    for (uint32_t i = 1; i < clip->count; i++) {
        total += inb_path_length(&keys, i - 1);
        memcpy(&clip->times[i], &total, sizeof total);
    }
    for (uint32_t i = 1; i < clip->count; i++) {
        double length;
        memcpy(&length, &clip->times[i], sizeof length);
        clip->times[i] =
            time_at(total > 0 ? length / total : i / (clip->count - 1.0), clip->duration);
    }
}

/* Drops the easings that change nothing: a repeated last one, and a lone linear. */
static uint32_t count_easings(const inb_keyframes_def *def) {
    uint32_t count = def->easing_count;
    const inb_easing *easings = def->easings;
    while (count > 1 && easings[count - 1].curve == easings[count - 2].curve &&
           !inb_easing_has_parameters(&easings[count - 1])) {
        count--;
    }
    return count == 1 && easings[0].curve == INB_EASE_LINEAR ? 0 : count;
}

static bool eases_cycle(const inb_keyframes_def *def) {
    bool timed = def->key_count || def->duration_count;
    if (def->ease_over == INB_EASE_OVER_SEGMENT) return false;
    if (def->ease_over == INB_EASE_OVER_AUTO && (timed || def->easing_count > 1)) return false;
    /*
     * With one segment, both choices are the same, except that these two interpolations treat
     * overshoot past the cycle's ends differently.
     */
    return def->to_count > 1 || timed || def->interpolation == INB_INTERPOLATION_CATMULL_ROM ||
           def->interpolation == INB_INTERPOLATION_STEP;
}

static inb_interpolation interpolation_of(const inb_keyframes_def *def, bool is_spring) {
    if (def->type == INB_TYPE_BOOLEAN && def->interpolation) return INB_INTERPOLATION_STEP;
    bool turns = def->type == INB_TYPE_QUATERNION && !def->interpolation && !is_spring;
    return turns ? INB_INTERPOLATION_SLERP : def->interpolation;
}

static void set_details(inb_details *details, const inb_keyframes_def *def, bool is_spring) {
    memset(details, 0, sizeof *details);
    details->delay = inb_nanoseconds(def->delay);
    double gap = def->repeat_delay == INB_AUTO ? def->delay : def->repeat_delay;
    details->gap = gap > 0 ? inb_nanoseconds(gap) : 0;
    details->easing_count = count_easings(def);
    if (details->easing_count) details->easings = def->easings;
    details->direction = def->to_count == 1 ? def->direction : INB_DIRECTION_NORMAL;
    details->fill = def->fill;
    details->interpolation = interpolation_of(def, is_spring);
    details->pace = def->pace;
    details->orient = def->orient;
    details->color_space = def->color_space;
    details->eases_cycle = details->easing_count && eases_cycle(def) &&
                           (def->type != INB_TYPE_BOOLEAN || def->to_count > 1);
    details->yoyo = def->yoyo;
    details->frame_events = def->frame_events;
    details->composite = def->composite;
    details->weight = def->weight;
    details->to_initial = def->to_initial;
    details->shortest = def->shortest && def->type != INB_TYPE_QUATERNION;
    details->radians = details->shortest && def->radians;
    details->clamp = def->clamp;
    details->accumulate = def->accumulate;
    for (uint32_t i = !def->from; def->relative && i <= def->to_count; i++) {
        if (def->relative[i]) details->relative = def->relative;
    }
}

/* Whether all segments have the same colour ceiling (see inb_ceiling_at), or none has one. */
static bool has_one_ceiling(const inb_keyframes_def *def) {
    if (def->type != INB_TYPE_COLOR || def->to_count == 1) return true;
    bool ordinary = def->from && !def->relative && !def->to_initial;
    for (size_t i = 0; ordinary && i < (size_t)3 * def->to_count; i++) {
        ordinary = def->to[i] <= 1 && def->from[i % 3] <= 1;
    }
    return ordinary;
}

static uint8_t find_flags(const inb_keyframes_def *def, const inb_details *details) {
    uint32_t flags = def->from ? INB_CLIP_HAS_FROM : 0;
    if (!def->key_count && !def->duration_count) flags |= INB_CLIP_EVEN_KEYS;
    if (!def->from || inb_fill_restores(def->fill) || details->delay > 0) {
        flags |= INB_CLIP_NEEDS_INITIAL;
    }
    if ((def->pace && !def->from) || details->spring || details->relative || details->to_initial ||
        details->shortest) {
        flags |= INB_CLIP_NEEDS_BINDING | INB_CLIP_NEEDS_INITIAL;
    }
    if (details->easing_count <= 1 && !details->eases_cycle && !details->direction &&
        !details->yoyo && !details->frame_events && !details->orient && !details->spring &&
        !details->accumulate) {
        flags |= INB_CLIP_PLAIN_KEYS;
        if (!details->interpolation && !details->color_space && has_one_ceiling(def))
            flags |= INB_CLIP_STRAIGHT;
        if (def->repeat == INB_FOREVER && details->gap == 0 && details->delay <= 0) {
            flags |= INB_CLIP_SEAMLESS;
        }
    }
    return (uint8_t)flags;
}

/* Copies the details to `room`, followed by the spring and the easings that they point to. */
static const inb_details *copy_details(inb_details *details, char *room) {
    char *tail = room + sizeof *details;
    if (details->spring) {
        details->spring = memcpy(tail, details->spring, sizeof *details->spring);
        tail += sizeof *details->spring;
    }
    if (details->easing_count) {
        inb_easing *easings =
            memcpy(tail, details->easings, details->easing_count * sizeof *easings);
        details->easings = easings;
        tail = (char *)(easings + details->easing_count);
        for (uint32_t i = 0; i < details->easing_count; i++)
            tail = inb_easing_keep_points(&easings[i], tail);
    }
    return memcpy(room, details, sizeof *details);
}

static size_t size_of_details(const inb_details *details) {
    size_t size = sizeof *details + (details->spring ? sizeof *details->spring : 0);
    for (uint32_t i = 0; i < details->easing_count; i++) {
        size += sizeof(inb_easing) + inb_easing_points_size(&details->easings[i]);
    }
    return size;
}

inb_clip *inb_keyframes_build(const inb_keyframes_def *def, const inb_spring_details *spring,
                              const inb_allocator *allocator) {
    inb_details details;
    set_details(&details, def, spring);
    details.spring = spring;
    details.kind = spring ? INB_CLIP_SPRING : INB_CLIP_KEYFRAMES;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the padding of both is zeroed
    bool plain = memcmp(&details, &default_details, sizeof details) == 0;
    uint32_t count = def->to_count + 1;
    size_t value_size = inb_type_width(def->type) * sizeof(float);
    size_t values_size = inb_values_size(count, inb_type_width(def->type));
    size_t masks_at = values_size + (plain ? 0 : size_of_details(&details));
    inb_clip *clip = inb_clip_allocate(allocator, count, masks_at + (details.relative ? count : 0));
    if (!clip) return NULL;

    char *tail = (char *)(clip->times + count);
    if (def->from) memcpy(tail, def->from, value_size);
    memcpy(tail + value_size, def->to, def->to_count * value_size);
    if (details.relative) details.relative = memcpy(tail + masks_at, def->relative, count);
    clip->details = plain ? &default_details : copy_details(&details, tail + values_size);
    clip->repeat = def->repeat;
    clip->type = (uint8_t)def->type;
    clip->width = (uint8_t)inb_type_width(def->type);
    clip->channels = 1 << INB_CHANNEL_VALUE | (def->orient ? 1 << INB_CHANNEL_ROTATION : 0);
    clip->flags = find_flags(def, &details);
    set_times(clip, def);
    if (def->pace && def->from) inb_keyframes_pace(clip, NULL);
    return clip;
}

static inb_keyframes_def definition_of(const inb_clip *clip, double *keys) {
    const inb_details *details = clip->details;
    inb_keyframes_def def = inb_keyframes_defaults();
    def.type = clip->type;
    def.from = clip->flags & INB_CLIP_HAS_FROM ? inb_clip_values(clip) : NULL;
    def.to = inb_clip_values(clip) + clip->width;
    def.to_count = clip->count - 1;
    if (keys && !(clip->flags & INB_CLIP_EVEN_KEYS)) {
        for (uint32_t i = 0; i < clip->count; i++) {
            keys[i] = clip->duration ? (double)clip->times[i] / (double)clip->duration : 0;
        }
        def.keys = keys;
        def.key_count = clip->count;
    }
    def.easings = details->easings;
    def.easing_count = details->easing_count;
    def.duration = inb_milliseconds(clip->duration);
    def.delay = inb_milliseconds(details->delay);
    if (details->gap != (details->delay > 0 ? details->delay : 0)) {
        def.repeat_delay = inb_milliseconds(details->gap);
    }
    def.repeat = clip->repeat;
    def.direction = details->direction;
    def.fill = details->fill;
    def.interpolation = details->interpolation;
    def.pace = details->pace;
    def.orient = details->orient;
    def.color_space = details->color_space;
    def.yoyo = details->yoyo;
    def.frame_events = details->frame_events;
    def.composite = details->composite;
    def.weight = details->weight;
    def.relative = details->relative;
    def.to_initial = details->to_initial;
    def.shortest = details->shortest;
    def.radians = details->radians;
    def.clamp = details->clamp;
    def.accumulate = details->accumulate;
    if (details->spring) {
        def.duration = INB_AUTO;
        def.spring = details->spring->given;
        if (details->spring->has_velocity) def.velocity = details->spring->velocity;
    }
    if (def.easing_count && eases_cycle(&def) != details->eases_cycle) {
        def.ease_over = details->eases_cycle ? INB_EASE_OVER_CYCLE : INB_EASE_OVER_SEGMENT;
    }
    return def;
}

inb_status inb_clip_get_keyframes(const inb_clip *clip, inb_keyframes_def *def, double *keys) {
    if (!clip || inb_clip_is_tween(clip)) return INB_ERROR_ARGUMENT;
    inb_keyframes_def whole = definition_of(inb_clip_source(clip), keys);
    return inb_return_def(def, &whole) ? INB_OK : INB_ERROR_ARGUMENT;
}
