/* Checks tracks, drops the keys of tracks that hold still, and bundles the rest. */
#include "clip/check.h"
#include "clip/clip.h"
#include "clip/tracks/tracks.h"
#include "math/vector.h"

/* Exporters leave about this much relative noise in a track that holds still. */
#define STILL 2e-6
/* How many bundles back a track looks for its own times, which keeps the build linear. */
#define LOOK_BACK 32

/* What drives one slot. */
typedef struct source {
    const inb_track_def *track;
    const float *keys; /* this slot's column of the track's keys */
    uint32_t bundle, lane;
} source;

/* A bundle before it is filled. Its `times` still points to the caller's array. */
typedef struct draft {
    inb_bundle bundle;
    uint32_t first_slot;
} draft;

static uint32_t key_width(const inb_track_def *track) {
    if (track->property == INB_TRACK_VALUES) return track->width;
    return track->property == INB_TRACK_ROTATION ? 4 : 3;
}

static uint32_t row_count(uint32_t key_count, uint32_t curve) {
    return curve == INB_TRACK_CUBIC ? 3 * key_count : key_count;
}

static size_t float_count(const inb_bundle *bundle) {
    return bundle->key_count + (size_t)row_count(bundle->key_count, bundle->curve) *
                                   bundle->track_count * bundle->width;
}

static inb_status check_track(const inb_pose_layout *layout, const inb_track_def *track,
                              double *floats, inb_error *error) {
    const bool values = track->property == INB_TRACK_VALUES;
    if (!track->times || !track->keys || !track->key_count || !key_width(track) ||
        (uint32_t)track->property > INB_TRACK_VALUES || (uint32_t)track->curve > INB_TRACK_SMOOTH) {
        return refuse(error, "tracks", "a track has no keys, or an unknown kind");
    }
    if ((uint64_t)track->target + (values ? track->width : 1) >
        (values ? layout->value_count : layout->node_count)) {
        return refuse(error, "target", "is not in the skeleton");
    }
    const double count = (double)row_count(track->key_count, track->curve) * key_width(track);
    *floats += count;
    if (track->key_count > INB_MAX_KEYS || *floats > INB_MAX_TRACK_FLOATS) {
        return inb_fail(error, INB_ERROR_LIMIT, "keys", NULL);
    }
    for (uint32_t i = 0; i < track->key_count; i++) {
        if (!inb_within(track->times[i], INB_MAX_TIME) ||
            (i && track->times[i] < track->times[i - 1])) {
            return refuse(error, "times", "must be finite, and never fall");
        }
    }
    return inb_values_allowed(track->keys, (size_t)count) ? INB_OK
                                                          : refuse(error, "keys", VALUE_RANGE);
}

static inb_status find_sources(const inb_pose_layout *layout, const inb_tracks_def *def,
                               source *sources, double *end, inb_error *error) {
    double floats = 0;
    for (uint32_t i = 0; i < def->track_count; i++) {
        const inb_track_def *track = &def->tracks[i];
        inb_status status = check_track(layout, track, &floats, error);
        if (status) {
            if (error) error->offset = i;
            return status;
        }
        const bool values = track->property == INB_TRACK_VALUES;
        source *first =
            sources + track->target +
            (values ? 3 * layout->node_count : 2 * track->target + (uint32_t)track->property);
        for (uint32_t column = 0; column < (values ? track->width : 1); column++) {
            first[column] = (source){.track = track, .keys = track->keys + column};
        }
        const double last = track->times[track->key_count - 1] * def->time_unit;
        if (last > *end) *end = last;
    }
    return INB_OK;
}

/* A row of a source, as a bundle holds it. A bundle of a single key takes no tangents. */
static inb_vector read_row(const source *from, const inb_bundle *bundle, uint32_t row) {
    const bool cubic = bundle->curve == INB_TRACK_CUBIC;
    if (!cubic && from->track->curve == INB_TRACK_CUBIC) row = 1;
    const float *key = from->keys + (size_t)row * key_width(from->track);
    return bundle->width == 4 && !cubic ? inb_unit_quaternion(key) : inb_widen(key, bundle->width);
}

static bool is_near(const inb_vector *a, const inb_vector *b, double sign) {
    const inb_vector gap = inb_add_scaled(a, b, -sign);
    return inb_dot(&gap, &gap) <= STILL * STILL * inb_dot(b, b);
}

static bool holds_still(const source *from, const inb_bundle *bundle) {
    const bool cubic = bundle->curve == INB_TRACK_CUBIC;
    const inb_vector first = read_row(from, bundle, cubic);
    for (uint32_t row = 0; row < row_count(bundle->key_count, bundle->curve); row++) {
        const inb_vector key = read_row(from, bundle, row);
        if (!is_near(&key, &first, !cubic || row % 3 == 1)) return false;
    }
    return true;
}

/* The bundle that would hold this source alone. It has no keys if the source stays at `rest`. */
static inb_bundle bundle_for(const source *from, const float *rest) {
    static const float at_once = 0;
    const inb_track_def *track = from->track;
    inb_bundle bundle = {track->times, track->key_count, 0, 1, (uint8_t)track->curve};
    if (track->property != INB_TRACK_VALUES) bundle.width = (uint8_t)key_width(track);
    if (bundle.width == 4 && bundle.curve == INB_TRACK_SMOOTH) bundle.curve = INB_TRACK_LINEAR;
    if (!holds_still(from, &bundle)) return bundle;

    bundle = (inb_bundle){&at_once, 1, 0, bundle.width, INB_TRACK_STEP};
    if (rest) {
        const inb_vector key = read_row(from, &bundle, 0);
        const inb_vector resting = inb_widen(rest, bundle.width);
        if (is_near(&key, &resting, 1) || (bundle.width == 4 && is_near(&key, &resting, -1))) {
            bundle.key_count = 0;
        }
    }
    return bundle;
}

static uint32_t find_draft(const draft *drafts, uint32_t count, const inb_bundle *wanted) {
    for (uint32_t i = count; i-- > 0 && count - i <= LOOK_BACK;) {
        const inb_bundle *bundle = &drafts[i].bundle;
        if (bundle->width == wanted->width && bundle->curve == wanted->curve &&
            bundle->key_count == wanted->key_count && bundle->track_count < INB_BUNDLE_TRACKS &&
            memcmp(bundle->times, wanted->times, wanted->key_count * sizeof(float)) == 0) {
            return i;
        }
    }
    return count;
}

/* Gives each source its bundle and lane, or no keys. Returns how many bundles there are. */
static uint32_t draft_bundles(const inb_pose_layout *layout, bool differences, source *sources,
                              draft *drafts) {
    uint32_t count = 0;
    for (int rotations = 1; rotations >= 0; rotations--) {
        for (uint32_t slot = 0; slot < layout->slot_count; slot++) {
            source *from = &sources[slot];
            if (!from->track || inb_slot_is_rotation(layout, slot) != rotations) continue;
            const inb_bundle wanted =
                bundle_for(from, differences ? NULL : layout->rest + 4 * slot);
            if (!wanted.key_count) {
                from->keys = NULL;
                continue;
            }
            from->bundle = find_draft(drafts, count, &wanted);
            if (from->bundle == count) drafts[count++].bundle = wanted;
            from->lane = drafts[from->bundle].bundle.track_count++;
        }
    }
    return count;
}

static inb_tracks *assemble(const inb_pose_layout *layout, const source *sources, draft *drafts,
                            uint32_t count) {
    uint32_t slots = 0;
    size_t floats = INB_SPARE_LANES;
    for (uint32_t i = 0; i < count; i++) {
        drafts[i].first_slot = slots;
        slots += drafts[i].bundle.track_count;
        floats += float_count(&drafts[i].bundle);
    }
    slots += INB_SPARE_LANES;
    const size_t bytes = sizeof(inb_tracks) + count * sizeof(inb_bundle) +
                         (2 * layout->word_count + slots + floats) * sizeof(float);
    inb_tracks *tracks = inb_allocate_zeroed(layout->allocator, bytes);
    if (!tracks) return NULL;
    tracks->layout = layout;
    tracks->bytes = bytes;
    tracks->bundle_count = count;
    tracks->moving = (uint32_t *)(tracks->bundles + count);
    tracks->resting = tracks->moving + layout->word_count;
    tracks->slots = tracks->resting + layout->word_count;

    float *room = (float *)(tracks->slots + slots);
    for (uint32_t i = 0; i < count; i++) {
        inb_bundle *bundle = &tracks->bundles[i];
        *bundle = drafts[i].bundle;
        bundle->times = memcpy(room, bundle->times, bundle->key_count * sizeof(float));
        room += float_count(bundle);
    }
    for (uint32_t slot = 0; slot < layout->slot_count; slot++) {
        const source *from = &sources[slot];
        if (!from->track) continue;
        (from->keys ? tracks->moving : tracks->resting)[slot / 32] |= 1U << slot % 32;
        if (!from->keys) continue;
        const inb_bundle *bundle = &tracks->bundles[from->bundle];
        tracks->slots[drafts[from->bundle].first_slot + from->lane] = slot;
        float *cell = (float *)bundle->times + bundle->key_count + from->lane;
        for (uint32_t row = 0; row < row_count(bundle->key_count, bundle->curve); row++) {
            const inb_vector key = read_row(from, bundle, row);
            for (uint32_t i = 0; i < bundle->width; i++, cell += bundle->track_count) {
                *cell = (float)key.v[i];
            }
        }
    }
    return tracks;
}

inb_status inb_tracks_build(const inb_pose_layout *layout, const inb_tracks_def *def,
                            inb_tracks **tracks, inb_error *error) {
    if (def->track_count > INB_MAX_TRACKS) return inb_fail(error, INB_ERROR_LIMIT, "tracks", NULL);
    source *sources = inb_allocate_zeroed(layout->allocator,
                                          layout->slot_count * (sizeof(source) + sizeof(draft)));
    if (!sources) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    draft *drafts = (draft *)(sources + layout->slot_count);

    double duration = 0;
    inb_status status = find_sources(layout, def, sources, &duration, error);
    if (def->duration != INB_AUTO) duration = def->duration;
    if (!status && !(is_time(duration) && is_time(def->time_unit) && def->time_unit > 0)) {
        status = refuse(error, "duration", TIME_RANGE);
    }
    if (!status) {
        const uint32_t count = draft_bundles(layout, def->differences, sources, drafts);
        *tracks = assemble(layout, sources, drafts, count);
        if (*tracks) {
            (*tracks)->time_unit = def->time_unit;
            (*tracks)->duration = duration;
            (*tracks)->differences = def->differences;
            (*tracks)->activity = inb_tracks_measure_activity(*tracks);
        } else {
            status = inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
        }
    }
    inb_free(layout->allocator, sources);
    return status;
}

void inb_tracks_destroy(inb_tracks *tracks) {
    if (tracks) inb_free(tracks->layout->allocator, tracks);
}

inb_tracks_info inb_tracks_describe(const inb_tracks *tracks) {
    if (!tracks) return (inb_tracks_info){0};
    return (inb_tracks_info){.duration = tracks->duration, .bytes = tracks->bytes};
}
