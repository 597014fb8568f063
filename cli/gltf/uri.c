#include "gltf/uri.h"

#include <errno.h>
#include <libgen.h>
#include <libxml/uri.h>
#include <stdlib.h>

#include "support/report.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

json_t *uri_from_data(const unsigned char *bytes, size_t length) {
    static const char head[] = "data:application/octet-stream;base64,";
    char *text = cli_allocate(NULL, sizeof head + (length + 2) / 3 * 4, 1);
    char *at = stpcpy(text, head);
    for (size_t i = 0; i < length; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++) bits = bits << 8 | (j < length ? bytes[j] : 0);
        for (size_t j = 0; j < 4; j++) {
            *at++ = (char)(i + j <= length ? digits[bits >> (18 - 6 * j) & 63] : '=');
        }
    }
    json_t *uri = json_stringn_nocheck(text, (size_t)(at - text));
    free(text);
    return uri;
}

static bool is_relative(const char *uri) {
    return uri && uri[0] != '\0' && uri[0] != '/' && uri[strcspn(uri, ":/?#")] != ':';
}

void uri_prefix_all(json_t *tree, const char *prefix) {
    for (size_t i = 0; i < json_array_size(tree); i++) {
        uri_prefix_all(json_array_get(tree, i), prefix);
    }
    for (void *i = json_object_iter(tree); i; i = json_object_iter_next(tree, i)) {
        const char *name = json_object_iter_key(i);
        json_t *value = json_object_iter_value(i);
        bool names_file = strcmp(name, "uri") == 0 || strcmp(name, "schemaUri") == 0;
        if (names_file && is_relative(json_string_value(value))) {
            json_object_iter_set_new(tree, i, json_pack("s+", prefix, json_string_value(value)));
        } else if (strcmp(name, "extras") != 0) {
            uri_prefix_all(value, prefix);
        }
    }
}

/* The real path of the file's folder, ending in a slash. */
static char *find_folder(const char *file) {
    size_t size = strlen(file) + 1;
    char *copy = memcpy(cli_allocate(NULL, size, 1), file, size);
    char *real = realpath(dirname(copy), NULL);
    if (!real) cli_fail("cannot find the folder of %s: %s", file, strerror(errno));
    free(copy);
    if (!real || strcmp(real, "/") == 0) return real;
    size_t length = strlen(real);
    real = cli_allocate(real, length + 2, 1);
    memcpy(real + length, "/", 2);
    return real;
}

static void follow(json_t *tree, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        if (from[i] == '/') shared = i + 1;
    }
    xmlChar *way = NULL;
    for (const char *at = to + shared; *at; at++) {
        if (*at == '/') way = xmlStrcat(way, BAD_CAST "../");
    }
    xmlChar *down = xmlURIEscapeStr(BAD_CAST from + shared, BAD_CAST "/");
    way = xmlStrcat(way, down);
    if (way && *way) uri_prefix_all(tree, (const char *)way);
    xmlFree(down);
    xmlFree(way);
}

bool uri_follow_move(json_t *tree, const char *from_file, const char *to_file) {
    char *from = find_folder(from_file);
    char *to = from ? find_folder(to_file) : NULL;
    bool found = to != NULL;
    if (found) follow(tree, from, to);
    free(from);
    free(to);
    return found;
}
