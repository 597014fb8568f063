#include "reader/reader.h"

#define MOST_WARNINGS 16

static inb_error *next_warning(inb_gltf_reader *reader) {
    inb_gltf_info *info = &reader->model->info;
    if (!reader->warnings) {
        reader->warnings = inb_gltf_keep(reader, MOST_WARNINGS + 1, sizeof(inb_error));
        info->warnings = reader->warnings;
    }
    if (!reader->warnings || info->warning_count > MOST_WARNINGS) return NULL;
    inb_error *warning = &reader->warnings[info->warning_count++];
    if (info->warning_count <= MOST_WARNINGS) return warning;
    inb_gltf_fail(warning, INB_OK, "there are more warnings than these %u", MOST_WARNINGS);
    return NULL;
}

void inb_gltf_report(inb_gltf_reader *reader, inb_status status, const char *format, ...) {
    inb_error *report = status ? &reader->error : next_warning(reader);
    if (!report) return;
    *report = reader->subject;
    report->status = status;
    va_list arguments;
    va_start(arguments, format);
    inb_gltf_append(report, format, arguments);
    va_end(arguments);
}

bool inb_gltf_pass_on(inb_gltf_reader *reader, inb_status status, const inb_error *cause) {
    return !status || inb_gltf_refuse(reader, status, "%s", cause->message);
}

static void *add_block(inb_gltf_reader *reader, inb_gltf_block **blocks, uint64_t bytes) {
    inb_gltf_block *block = NULL;
    if (bytes <= INT32_MAX) {
        block = inb_allocate_zeroed(reader->model->allocator, sizeof *block + (size_t)bytes);
    }
    if (!block) {
        inb_fail(&reader->error, INB_ERROR_MEMORY, NULL, NULL);
        return NULL;
    }
    block->next = *blocks;
    *blocks = block;
    return block + 1;
}

void *inb_gltf_keep(inb_gltf_reader *reader, size_t count, size_t size) {
    return add_block(reader, &reader->model->blocks, (uint64_t)count * size);
}

void *inb_gltf_borrow(inb_gltf_reader *reader, size_t count, size_t size) {
    return add_block(reader, &reader->scratch, (uint64_t)count * size);
}

void inb_gltf_free_blocks(const inb_allocator *allocator, inb_gltf_block *blocks) {
    while (blocks) {
        inb_gltf_block *next = blocks->next;
        inb_free(allocator, blocks);
        blocks = next;
    }
}

const char *inb_gltf_keep_name(inb_gltf_reader *reader, const inb_json *object,
                               const char *otherwise) {
    const char *name = inb_gltf_word(object, "name");
    if (!*name) name = otherwise;
    size_t size = strlen(name) + 1;
    char *copy = inb_gltf_keep(reader, size, 1);
    return copy ? memcpy(copy, name, size) : NULL;
}

const inb_json *inb_gltf_get(const inb_json *object, const char *name) {
    const inb_json *member = inb_json_member(object, name);
    return inb_json_kind_of(member) ? member : NULL;
}

const char *inb_gltf_word(const inb_json *object, const char *name) {
    const char *word = inb_json_string(inb_json_member(object, name));
    return word ? word : "";
}

bool inb_gltf_list(inb_gltf_reader *reader, const inb_json *object, const char *name, uint32_t most,
                   uint32_t *count) {
    inb_error cause;
    *count = inb_json_count(inb_json_member(object, name));
    if (!inb_gltf_pass_on(reader, inb_gltf_check_list(object, name, &cause), &cause)) return false;
    return *count <= most ||
           inb_gltf_refuse(reader, INB_ERROR_LIMIT, "it has %u %s, and the limit is %u", *count,
                           name, most);
}

static bool to_whole(const inb_json *value, uint32_t *whole) {
    double number = inb_json_number(value);
    if (inb_json_kind_of(value) != INB_JSON_NUMBER || number < 0 || number > UINT32_MAX) {
        return false;
    }
    *whole = (uint32_t)number;
    return *whole == number;
}

bool inb_gltf_whole(inb_gltf_reader *reader, const inb_json *object, const char *name,
                    uint32_t *number) {
    const inb_json *value = inb_gltf_get(object, name);
    return !value || to_whole(value, number) ||
           inb_gltf_damaged(reader, "a %s is not a whole number from 0 to 4294967295", name);
}

const inb_json *inb_gltf_follow(inb_gltf_reader *reader, const inb_json *reference,
                                const inb_json *list, const char *what, uint32_t *index) {
    if (!to_whole(reference, index)) {
        inb_gltf_report(reader, INB_ERROR_VALUE, "the index of its %s is %s", what,
                        reference ? "not a whole number, 0 or more" : "missing");
        return NULL;
    }
    const inb_json *item = inb_json_item(list, *index);
    if (!item) {
        inb_gltf_report(reader, INB_ERROR_VALUE, "%s %u is out of range: there are %u", what,
                        *index, inb_json_count(list));
    }
    return item;
}
