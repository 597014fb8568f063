#include "reader/data_uri.h"

/* 64 if it is no digit. */
static uint32_t digit_value(char digit) {
    if (digit >= 'A' && digit <= 'Z') return (uint32_t)(digit - 'A');
    if (digit >= 'a' && digit <= 'z') return (uint32_t)(digit - 'a' + 26);
    if (digit >= '0' && digit <= '9') return (uint32_t)(digit - '0' + 52);
    return digit == '+' ? 62 : digit == '/' ? 63 : 64;
}

size_t inb_gltf_decode_uri(const char *uri, uint8_t *bytes) {
    static const char mark[] = ";base64,";
    if (!uri || strncmp(uri, "data:", 5) != 0) return 0;
    while (*uri && strncmp(uri, mark, sizeof mark - 1) != 0) uri++;
    if (!*uri) return 0;
    uri += sizeof mark - 1;
    size_t length = 0;
    uint32_t bits = 0;
    for (size_t i = 0; digit_value(*uri) < 64; i++) {
        bits = bits << 6 | digit_value(*uri++);
        if (i % 4 == 0) continue;
        if (bytes) bytes[length] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
        length++;
    }
    while (*uri == '=') uri++;
    return *uri ? 0 : length;
}
