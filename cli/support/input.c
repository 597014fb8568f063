#include "support/input.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unistd.h>
#include <zlib.h>

void cli_input_free(cli_input *input) {
    free(input->bytes);
    input->bytes = NULL;
    input->length = 0;
}

/* Gives the number of bytes that it read, which is less than `size` only at the end or a fault. */
typedef size_t read_function(void *file, char *into, size_t size);

static size_t read_plain(void *file, char *into, size_t size) { return fread(into, 1, size, file); }
static size_t read_gzip(void *file, char *into, size_t size) {
    return gzfread(into, 1, size, file);
}

/* Stops one byte past the limit. */
static void read_all(read_function *read_some, void *file, size_t limit, cli_input *input) {
    size_t capacity = 0;
    while (input->length == capacity && capacity <= limit) {
        capacity = capacity * 2 + 4096 > limit ? limit + 1 : capacity * 2 + 4096;
        input->bytes = cli_allocate(input->bytes, capacity + 1, 1);
        input->length += read_some(file, input->bytes + input->length, capacity - input->length);
    }
    input->bytes[input->length] = '\0';
}

/* A descriptor that the caller closes, or -1. */
static int open_input(const char *path, cli_input *input) {
    bool standard = strcmp(path, "-") == 0;
    *input = (cli_input){.name = standard ? "standard input" : path};
    return standard ? dup(STDIN_FILENO) : open(path, O_RDONLY);
}

static bool accept_input(cli_input *input, size_t limit, const char *fault, const char *state) {
    if (!fault && input->length <= limit) return true;
    if (fault) {
        cli_fail("cannot read %s: %s", input->name, fault);
    } else {
        cli_fail("%s is larger than the limit of %zu MiB%s", input->name, limit >> 20, state);
    }
    cli_input_free(input);
    return false;
}

bool cli_read_file(const char *path, size_t limit, cli_input *input) {
    int descriptor = open_input(path, input);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (!file) return accept_input(input, limit, strerror(errno), "");
    read_all(read_plain, file, limit, input);
    const char *fault = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    return accept_input(input, limit, fault, "");
}

bool cli_read_unpacked(const char *path, size_t limit, cli_input *input) {
    int descriptor = open_input(path, input);
    gzFile file = gzdopen(descriptor, "rb");
    if (!file) return accept_input(input, limit, strerror(errno), "");
    read_all(read_gzip, file, limit, input);
    int code = Z_OK;
    gzerror(file, &code);
    const char *fault = code == Z_OK          ? NULL
                        : code == Z_ERRNO     ? strerror(errno)
                        : code == Z_BUF_ERROR ? "its compressed data is cut short"
                                              : "its compressed data is damaged";
    const char *state = gzdirect(file) ? "" : " once it is unpacked";
    gzclose(file);
    return accept_input(input, limit, fault, state);
}

bool cli_decode_marked(cli_input *input, bool *marked) {
    int32_t skip = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char *encoding =
        ucnv_detectUnicodeSignature(input->bytes, (int32_t)input->length, &skip, &status);
    if (marked) *marked = encoding != NULL;
    if (!encoding) return true;
    iconv_t converter = iconv_open("UTF-8", encoding);
    bool opened = (intptr_t)converter != -1;
    char *from = input->bytes + skip;
    size_t left = input->length - (size_t)skip;
    size_t room = left * 2;
    char *text = cli_allocate(NULL, room + 1, 1);
    char *to = text;
    bool whole = opened && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    if (opened) iconv_close(converter);
    if (!whole) {
        cli_fail("%s: byte %zu is not %s", input->name, (size_t)(from - input->bytes), encoding);
    }
    free(input->bytes);
    input->bytes = text;
    input->length = (size_t)(to - text);
    if (!whole) cli_input_free(input);
    return whole;
}

bool cli_read_text_file(const char *path, size_t limit, cli_input *input) {
    if (!cli_read_file(path, limit, input) || !cli_decode_marked(input, NULL)) return false;
    if (strlen(input->bytes) == input->length) return true;
    cli_fail("%s is not text, or is UTF-16 with no byte order mark", input->name);
    cli_input_free(input);
    return false;
}

bool cli_read_text(const char *argument, cli_input *input) {
    if (argument[0] == '@' || strcmp(argument, "-") == 0) {
        return cli_read_text_file(argument + (argument[0] == '@'), INB_MAX_TEXT_BYTES, input);
    }
    *input = (cli_input){.length = strlen(argument)};
    input->bytes = memcpy(cli_allocate(NULL, input->length + 1, 1), argument, input->length);
    return true;
}
