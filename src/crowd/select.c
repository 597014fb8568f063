/* The loop over members: which are in view, at what level, and with which palette. */
#include "crowd/kernels/survey.h"
#include "value/kernels/kernels.h"

/* No shared palette counts as nearer than this part of the reach, so a host may round the bases. */
#define BASE_ROUNDING (1.0F / 512)

/* A blend moves a vertex on an arc, which may be this much longer than the straight way. */
#define ARC_OVER_CHORD 1.25F

/* A cached line is not trusted within this many nanoseconds of either end of a cycle. */
#define CYCLE_MARGIN 2000.0

/* While entries are unsorted, the batch is in the bits of `palette` from this bit up. */
#define BATCH_SHIFT 24

#define NEEDS_EXACT UINT32_MAX

static double fraction_at(const inb_call *call, double offset) {
    return call->timing.duration > 0 ? offset / (double)call->timing.duration : 0;
}

static float position_at(const inb_call *call, int64_t offset) {
    const inb_shared_clip *clip = &call->crowd->shared.clips[call->clip];
    return (float)(clip->first + clip->steps * fraction_at(call, (double)offset));
}

/* The same bits as the survey kernel gives. */
static float position_on_line(const inb_crowd *crowd, uint32_t member) {
    const inb_members *members = &crowd->members;
    const double now = inb_crowd_time(crowd, crowd->world->time.now);
    const double cycles = members->starts[member] + members->rates[member] * now;
    const double phase = cycles - ((cycles + INB_ROUNDER) - INB_ROUNDER);
    const float position = members->middles[member] + members->spans[member] * (float)phase;
    return (float)inb_clamp(position, 0, crowd->shared.count - 1);
}

/* The nanoseconds of a playing's own time for which its playhead goes on in a straight line. */
static double time_left(const inb_playhead *playhead, int64_t time, bool is_clamped, double speed) {
    if (is_clamped) return speed < 0 ? (double)UINT64_MAX : (double)-time;
    return (double)(speed < 0 ? playhead->validity.before : playhead->validity.after);
}

/*
 * Caches a member's line: for good if its clip simply loops, and otherwise for the present cycle.
 * The line is worked out from the call's anchor, so it is the same at whichever frame it is loaded.
 */
static void load_line(inb_crowd *crowd, uint32_t member, const inb_playing *playing) {
    const inb_world *world = crowd->world;
    const inb_call *call = playing->call;
    const inb_timing *timing = &call->timing;
    const uint32_t slot = call->motion.index;
    const bool ticks = inb_record_ticks(&world->slots.records[slot]);
    const double speed = ticks ? inb_slot_speed(world, slot) * playing->speed : 0;
    const bool wraps = timing->repeat < 0 && !timing->yoyo && !timing->gap && !timing->delay;

    const int64_t anchor_time = inb_playing_time(playing, call->anchor);
    const int64_t time = wraps ? anchor_time : inb_playing_time(playing, world->time.now);
    const inb_playhead playhead = inb_timing_playhead(timing, time);
    const bool is_clamped = time < 0 && !timing->runs_backwards;
    const int moves = playhead.phase == INB_PHASE_ACTIVE && !is_clamped;
    const int direction = playhead.mirrored ? -moves : moves;
    /* Half a nanosecond keeps the first instant of a cycle from wrapping back to the last. */
    const double offset = (double)(playhead.offset - direction * (time - anchor_time)) + 0.5;

    /* A line that must not wrap is spread over two cycles' worth of palettes. */
    const double cycles = wraps ? 1 : 2;
    const inb_shared_clip *clip = &crowd->shared.clips[call->clip];
    const inb_members *members = &crowd->members;
    const double rate = fraction_at(call, direction * speed) / cycles;
    members->rates[member] = rate;
    members->starts[member] =
        (fraction_at(call, offset) - 0.5) / cycles - rate * inb_crowd_time(crowd, call->anchor);
    members->middles[member] = (float)(clip->first + clip->steps / 2.0);
    members->spans[member] = (float)(clip->steps * cycles);
    members->untils[member] = DBL_MAX;
    if (wraps || speed == 0) return;
    const double left = time_left(&playhead, time, is_clamped, speed) - CYCLE_MARGIN;
    members->untils[member] = inb_crowd_time(crowd, world->time.now) + left / inb_abs(speed);
}

float inb_member_position(inb_crowd *crowd, uint32_t member, inb_shown *shown) {
    const inb_members *members = &crowd->members;
    inb_member_weigh(crowd, member, shown);
    if (!shown->is_steady || shown->count > 1 || (shown->count && shown->weights[0] != 1))
        return -1;
    if (shown->count) {
        load_line(crowd, member, shown->playings[0]);
        return position_on_line(crowd, member);
    }
    members->starts[member] = members->rates[member] = 0;
    members->middles[member] = members->spans[member] = 0;
    members->untils[member] = DBL_MAX;
    return 0;
}

/* The nearest shared palette. What is left of the allowance after its error may be negative. */
static inline uint32_t nearest_palette(const inb_shared_poses *shared, float position,
                                       float *allowance) {
    const uint32_t last = shared->count - 1;
    const int32_t before = position < (float)last ? (int32_t)position : (int32_t)last;
    const int32_t nearest = position < (float)last ? (int32_t)(position + 0.5F) : (int32_t)last;
    *allowance -= __builtin_fabsf(position - (float)nearest) * shared->strides[before];
    return (uint32_t)nearest;
}

/* For a blend: the palette of its heaviest clip, if the other clips cannot move it too far. */
static uint32_t palette_of_blend(const inb_crowd *crowd, const inb_shown *shown, float allowance) {
    /* The rest pose comes last, with whatever weight the clips leave. */
    float positions[INB_MAX_SHOWN + 1];
    double weights[INB_MAX_SHOWN + 1];
    double total = 0;
    for (uint32_t i = 0; i < shown->count; i++) {
        const inb_playing *playing = shown->playings[i];
        const int64_t time = inb_playing_time(playing, crowd->world->time.now);
        const int64_t offset = inb_timing_playhead(&playing->call->timing, time).offset;
        positions[i] = position_at(playing->call, offset);
        total += weights[i] = playing->call->is_additive ? 0 : shown->weights[i];
        if (!playing->call->is_additive) continue;
        /* An additive clip moves any pose by about as much as it moves the rest pose. */
        const float move = inb_shared_distance(crowd, 0, (uint32_t)(positions[i] + 0.5F));
        allowance -= (float)shown->weights[i] * move * ARC_OVER_CHORD;
    }
    positions[shown->count] = 0;
    weights[shown->count] = total < 1 - 1e-6 ? 1 - total : 0;
    total += weights[shown->count];
    uint32_t heaviest = 0;
    for (uint32_t i = 1; i <= shown->count; i++) {
        if (weights[i] > weights[heaviest]) heaviest = i;
    }
    const uint32_t palette = nearest_palette(&crowd->shared, positions[heaviest], &allowance);
    if (allowance < 0) return NEEDS_EXACT;
    const float others = (float)(1 - weights[heaviest] / total) * ARC_OVER_CHORD;
    for (uint32_t i = 0; i <= shown->count && others > 0; i++) {
        if (i == heaviest || weights[i] == 0) continue;
        const uint32_t other = (uint32_t)(positions[i] + 0.5F);
        if (others * inb_shared_distance(crowd, palette, other) > allowance) return NEEDS_EXACT;
    }
    return palette;
}

static __attribute__((noinline)) uint32_t uncached_palette(inb_crowd *crowd, uint32_t member,
                                                           float allowance) {
    inb_shown shown;
    const float position = inb_member_position(crowd, member, &shown);
    if (position < 0) return palette_of_blend(crowd, &shown, allowance);
    const uint32_t palette = nearest_palette(&crowd->shared, position, &allowance);
    return allowance < 0 ? NEEDS_EXACT : palette;
}

/* Fills the crowd's unsorted entries, and adds to each batch's count. Returns how many there are.
 */
static uint32_t list_members(inb_crowd *crowd, inb_survey *survey, uint32_t *counts) {
    const bool is_scalar = crowd->world->values.kernels == inb_scalar_kernels;
    inb_survey_kernel *kernel = is_scalar ? inb_scalar_survey : inb_simd128_survey;
    const inb_shared_poses shared = crowd->shared;
    const uint8_t *flags = crowd->members.flags;
    const float rounding = shared.reach * BASE_ROUNDING;
    inb_crowd_entry *entry = crowd->unsorted;
    for (uint32_t first = 0; first < crowd->count; first += INB_SURVEY_MEMBERS) {
        const uint32_t left = crowd->count - first;
        const uint32_t count = left < INB_SURVEY_MEMBERS ? left : INB_SURVEY_MEMBERS;
        kernel(survey, first, count);
        for (uint32_t i = 0; i < count; i++) {
            if (survey->allowances[i] < 0) continue;
            float allowance = survey->allowances[i] - rounding;
            uint32_t palette;
            if (survey->positions[i] < 0) {
                palette =
                    allowance < 0 ? NEEDS_EXACT : uncached_palette(crowd, first + i, allowance);
            } else {
                palette = nearest_palette(&shared, survey->positions[i], &allowance);
                if (allowance < 0) palette = NEEDS_EXACT;
            }
            const uint32_t batch = (uint32_t)(int32_t)survey->levels[i] * INB_BATCH_LEVEL +
                                   (flags[first + i] & INB_MEMBER_MIRRORED) +
                                   (palette == NEEDS_EXACT ? INB_BATCH_EXACT : 0);
            counts[batch]++;
            *entry++ = (inb_crowd_entry){first + i, batch << BATCH_SHIFT | (palette & 0xFFFF)};
        }
    }
    return (uint32_t)(entry - crowd->unsorted);
}

/* Clip space is taken to run from -w to w, which holds the clip space that starts at 0 too. */
static void find_planes(const double *matrix, float planes[6][4]) {
    for (size_t side = 0; side < 6; side++) {
        double plane[4];
        for (size_t i = 0; i < 4; i++) {
            const double row = matrix[4 * i + side / 2];
            plane[i] = matrix[4 * i + 3] + (side % 2 ? -row : row);
        }
        const double length =
            __builtin_sqrt(plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]);
        /* A far plane at infinity has no normal, and culls nothing. */
        for (size_t i = 0; i < 4; i++) {
            planes[side][i] =
                length > 0 ? (float)inb_clamp(plane[i] / length, -FLT_MAX, FLT_MAX) : 0;
        }
    }
}

static inb_status check_view(const inb_view_def *view) {
    if ((view->frustum_count && !view->frusta) || !view->eyes ||
        (view->level_count > 1 && !view->distances)) {
        return INB_ERROR_ARGUMENT;
    }
    if (view->frustum_count > INB_MAX_CAMERAS || view->eye_count > INB_MAX_CAMERAS ||
        view->level_count > INB_MAX_LEVELS || view->most_exact > INB_MAX_PALETTES) {
        return INB_ERROR_LIMIT;
    }
    bool allowed = view->eye_count && view->level_count && view->tolerance >= 0;
    for (uint32_t i = 0; i < 16 * view->frustum_count; i++) {
        allowed &= inb_within(view->frusta[i], FLT_MAX);
    }
    for (const inb_eye *eye = view->eyes; eye < view->eyes + view->eye_count; eye++) {
        allowed &= inb_values_allowed(eye->position, 3) && eye->pixels > 0;
    }
    for (uint32_t i = 0; i + 1 < view->level_count; i++) {
        allowed &= view->distances[i] >= (i ? view->distances[i - 1] : 0);
    }
    return allowed ? INB_OK : INB_ERROR_VALUE;
}

static uint32_t count_exact(const uint32_t *counts) {
    uint32_t total = 0;
    for (uint32_t batch = INB_BATCH_EXACT; batch < INB_BATCH_COUNT; batch++) total += counts[batch];
    return total;
}

/* No tolerance helps members that surround an eye, so those past the limit get a shared palette. */
static void share_surplus(inb_crowd *crowd, uint32_t total, uint32_t most, uint32_t *counts) {
    for (inb_crowd_entry *entry = crowd->unsorted; entry < crowd->unsorted + total; entry++) {
        const uint32_t batch = entry->palette >> BATCH_SHIFT;
        if (batch < INB_BATCH_EXACT) continue;
        if (most) {
            most--;
            continue;
        }
        counts[batch]--;
        counts[batch - INB_BATCH_EXACT]++;
        entry->palette = (batch - INB_BATCH_EXACT) << BATCH_SHIFT |
                         uncached_palette(crowd, entry->member, __builtin_inff());
    }
}

static void sort_entries(const inb_crowd *crowd, const uint32_t *counts, inb_crowd_entry *entries,
                         inb_selection *selection) {
    uint32_t next[INB_BATCH_COUNT];
    uint32_t total = 0;
    for (uint32_t batch = 0; batch < INB_BATCH_COUNT; batch++) {
        selection->starts[batch] = next[batch] = total;
        total += counts[batch];
    }
    selection->starts[INB_BATCH_COUNT] = total;
    for (const inb_crowd_entry *entry = crowd->unsorted; entry < crowd->unsorted + total; entry++) {
        entries[next[entry->palette >> BATCH_SHIFT]++] =
            (inb_crowd_entry){entry->member, entry->palette & 0xFFFF};
    }
    const uint32_t first_exact = selection->starts[INB_BATCH_EXACT];
    for (uint32_t i = first_exact; i < total; i++) entries[i].palette = i - first_exact;
}

inb_status inb_crowd_select(inb_crowd *crowd, const inb_view_def *given, inb_crowd_entry *entries,
                            inb_selection *selection) {
    inb_view_def view = inb_view_defaults(NULL, NULL);
    if (!crowd || !entries || !selection || !inb_adopt_def(&view, given)) return INB_ERROR_ARGUMENT;
    const inb_status status = check_view(&view);
    if (status) return status;
    inb_crowd_settle(crowd);

    inb_survey survey;
    survey.members = &crowd->members;
    survey.view = &view;
    survey.time = inb_crowd_time(crowd, crowd->world->time.now);
    survey.reach = crowd->shared.reach;
    survey.tolerance = view.tolerance;
    for (size_t i = 0; i < view.frustum_count; i++)
        find_planes(view.frusta + 16 * i, survey.planes[i]);

    uint32_t counts[INB_BATCH_COUNT] = {0};
    uint32_t total = list_members(crowd, &survey, counts);
    while (count_exact(counts) > view.most_exact && survey.tolerance < 256) {
        survey.tolerance = survey.tolerance < 0.5F ? 1 : 2 * survey.tolerance;
        memset(counts, 0, sizeof counts);
        total = list_members(crowd, &survey, counts);
    }
    if (count_exact(counts) > view.most_exact) share_surplus(crowd, total, view.most_exact, counts);
    sort_entries(crowd, counts, entries, selection);
    return INB_OK;
}
