#include "model/names.h"

#include <jansson.h>
#include <stdlib.h>

#include "support/report.h"

#define MOST_LISTED 20

static const char *clip_name(const void *clips, uint32_t index) {
    return ((const inb_gltf_clip *)clips)[index].name;
}

static const char *node_name(const void *nodes, uint32_t index) {
    return ((const inb_gltf_node *)nodes)[index].name;
}

model_names model_clip_names(const char *file, const inb_gltf_info *info) {
    return (model_names){file, "clip", info->clips, info->clip_count, clip_name};
}

model_names model_node_names(const char *file, const inb_gltf_info *info) {
    return (model_names){file, "node", info->nodes, info->node_count, node_name};
}

void model_print_name(const char *name, FILE *stream) {
    json_t *string = json_string(name);
    json_dumpf(string, stream, JSON_ENCODE_ANY);
    json_decref(string);
}

static void list(model_names names, const char *only) {
    uint32_t listed = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.name_of(names.items, i);
        if ((only && strcmp(name, only) != 0) || listed++ >= MOST_LISTED) continue;
        fprintf(stderr, "  %u ", i);
        if (*name) model_print_name(name, stderr);
        fputs(*name ? "\n" : "(no name)\n", stderr);
    }
    if (listed > MOST_LISTED) {
        fprintf(stderr, "  and %u more, which inbetween clips lists\n", listed - MOST_LISTED);
    }
}

bool model_choose(model_names names, const char *wanted, uint32_t *index) {
    uint32_t matches = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        if (wanted && strcmp(names.name_of(names.items, i), wanted) != 0) continue;
        *index = i;
        matches++;
    }
    if (matches == 1) return true;
    bool numeral = wanted && *wanted && wanted[strspn(wanted, "0123456789")] == '\0';
    if (numeral && strtoull(wanted, NULL, 10) < names.count) {
        *index = (uint32_t)strtoull(wanted, NULL, 10);
        return true;
    }
    const char *file = names.file;
    const char *kind = names.kind;
    if (names.count == 0) {
        cli_fail("%s: it has no %ss", file, kind);
    } else if (!wanted) {
        cli_fail("%s: choose a %s with --%s, by name or number:", file, kind, kind);
    } else if (matches == 0) {
        cli_fail("%s: no %s is called \"%s\"; give one of these names or numbers:", file, kind,
                 wanted);
    } else {
        cli_fail("%s: %u %ss are called \"%s\"; give the number of one:", file, matches, kind,
                 wanted);
    }
    list(names, matches > 0 ? wanted : NULL);
    return false;
}
