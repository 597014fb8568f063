#include "reader/message.h"

#define LONGEST_WORDS 90

typedef struct pen {
    char *at, *end;
} pen;

static void put(pen *out, char character) {
    if (out->at < out->end) *out->at++ = character;
}

static void put_number(pen *out, unsigned number) {
    if (number >= 10) put_number(out, number / 10);
    put(out, (char)('0' + number % 10));
}

static void put_words(pen *out, const char *words) {
    size_t length = 0;
    while (words[length] && length < LONGEST_WORDS) length++;
    while (length > 0 && (words[length] & 0xc0) == 0x80) length--;
    for (size_t i = 0; i < length; i++) {
        put(out, (char)((unsigned char)words[i] < ' ' || words[i] == 0x7f ? ' ' : words[i]));
    }
    for (int i = 0; words[length] && i < 3; i++) put(out, '.');
}

void inb_gltf_append(inb_error *error, const char *format, va_list arguments) {
    pen out = {error->message + strlen(error->message), error->message + sizeof error->message - 1};
    for (; *format; format++) {
        if (*format != '%') {
            put(&out, *format);
        } else if (*++format == 'u') {
            put_number(&out, va_arg(arguments, unsigned));
        } else {
            put_words(&out, va_arg(arguments, const char *));
        }
    }
}

inb_status inb_gltf_fail(inb_error *error, inb_status status, const char *format, ...) {
    if (!error) return status;
    *error = (inb_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    inb_gltf_append(error, format, arguments);
    va_end(arguments);
    return status;
}
