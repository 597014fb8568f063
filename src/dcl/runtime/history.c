#include "dcl/runtime/history.h"

/* A snapshot in a history's bytes. Its animations and then its source follow it. */
typedef struct entry {
    inb_snapshot snapshot;
    size_t size, previous_size;
} entry;

static entry *entry_at(const inb_history *history, size_t offset) {
    return (entry *)((char *)history->bytes.items + offset);
}

bool inb_history_add(const inb_dcl_runtime *runtime, inb_history *history,
                     const inb_snapshot *snapshot) {
    inb_dcl_buffer *bytes = &history->bytes;
    const size_t extra = (size_t)snapshot->animation_bytes + snapshot->source_bytes;
    const size_t size = sizeof(entry) + (extra + 7) / 8 * 8;
    const entry last = bytes->count ? *entry_at(history, history->last) : (entry){0};
    const bool replaces = last.size && last.snapshot.since == snapshot->since;
    const size_t offset = replaces ? history->last : bytes->count;
    if (!inb_dcl_buffer_reserve(runtime, bytes, offset + size, 1)) return false;

    inb_clip_retain(snapshot->clip);
    if (replaces) inb_clip_release(last.snapshot.clip);
    entry *added = entry_at(history, offset);
    *added = (entry){*snapshot, size, replaces ? last.previous_size : last.size};
    inb_pb_output tail = {(uint8_t *)(added + 1), extra, 0};
    inb_pb_append(&tail, snapshot->animations, snapshot->animation_bytes);
    inb_pb_append(&tail, snapshot->source, snapshot->source_bytes);
    history->last = offset;
    bytes->count = offset + size;
    return true;
}

void inb_history_expire(inb_history *history, double time) {
    while (history->first < history->last) {
        const entry *oldest = entry_at(history, history->first);
        if (entry_at(history, history->first + oldest->size)->snapshot.since > time) break;
        inb_clip_release(oldest->snapshot.clip);
        history->first += oldest->size;
    }
    /* Waiting until half of the bytes have expired keeps the cost for each snapshot constant. */
    const size_t kept = history->bytes.count - history->first;
    if (history->first <= kept) return;
    memmove(history->bytes.items, entry_at(history, history->first), kept);
    history->bytes.count = kept;
    history->last -= history->first;
    history->first = 0;
}

bool inb_history_find(const inb_history *history, double time, inb_snapshot *snapshot) {
    if (history->bytes.count == 0) return false;
    size_t offset = history->last;
    while (entry_at(history, offset)->snapshot.since > time) {
        if (offset == history->first) return false;
        offset -= entry_at(history, offset)->previous_size;
    }
    const entry *found = entry_at(history, offset);
    const char *tail = (const char *)(found + 1);
    *snapshot = found->snapshot;
    snapshot->animations = tail;
    snapshot->source = snapshot->source_bytes ? tail + snapshot->animation_bytes : NULL;
    return true;
}

void inb_history_retain_clips(const inb_history *history) {
    for (size_t at = history->first; at < history->bytes.count; at += entry_at(history, at)->size) {
        inb_clip_retain(entry_at(history, at)->snapshot.clip);
    }
}

void inb_history_release_clips(const inb_history *history) {
    for (size_t at = history->first; at < history->bytes.count; at += entry_at(history, at)->size) {
        inb_clip_release(entry_at(history, at)->snapshot.clip);
    }
}
