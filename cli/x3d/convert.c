/* Follows the ROUTEs back from each target to the TimeSensors that drive it. */
#include "x3d/convert.h"

#include <stdlib.h>

#include "support/output.h"
#include "x3d/keyframes.h"

typedef struct x3d_converter {
    x3d_scene scene;
    double tolerance;
    size_t key_limit, budget; /* each ROUTE that is followed counts as a key too */
    FILE *stream;
    size_t written, written_here; /* motions in all, and on the present entity */
    x3d_motion motion;
    x3d_route *path[X3D_MAX_CHAIN + 1]; /* from the target back */
} x3d_converter;

static bool carries(const x3d_route *route, const char *field) {
    return strcmp(route->from_field, field) == 0;
}

static bool comes_from_timer(const x3d_route *route) {
    return x3d_is(route->from->element, "TimeSensor") && carries(route, "fraction");
}

/* NULL unless the route carries the output of an interpolator that we know. */
static const x3d_kind *source_kind(const x3d_route *route) {
    const x3d_kind *kind = x3d_kind_of(route->from->element);
    return kind && carries(route, kind->eases ? "modifiedFraction" : "value") ? kind : NULL;
}

static void print_escaped(FILE *stream, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"", *text)) {
            fprintf(stream, "&#%d;", *text);
        } else {
            fputc(*text, stream);
        }
    }
}

/* What would only raise an error on an entity goes in a comment. */
static const struct {
    const char *before_name, *after_name, *end;
} wrappers[X3D_HOME_COUNT] = {
    [X3D_ENTITY] = {"<a-entity id=\"", "\"", "></a-entity>\n"},
    [X3D_SCENE] = {"<!-- \"", "\": put these on the scene", " -->\n"},
    [X3D_NOWHERE] = {"<!-- \"", "\": give these an attribute and an entity", " -->\n"},
};

static void print_attribute(x3d_converter *converter, const char *text) {
    FILE *stream = converter->stream;
    x3d_home home = converter->motion.target.home;
    if (converter->written_here == 0) {
        fputs(wrappers[home].before_name, stream);
        print_escaped(stream, converter->path[0]->to->name);
        fputs(wrappers[home].after_name, stream);
    }
    fputs("\n  keyframes", stream);
    if (++converter->written_here > 1) fprintf(stream, "__%zu", converter->written_here);
    fputs("=\"", stream);
    print_escaped(stream, text);
    fputc('"', stream);
    converter->written++;
}

static bool refuse_size(const x3d_converter *converter) {
    return x3d_refuse(converter->path[0]->from->element,
                      "the file's motions need more than %zu keys and routes in all",
                      converter->key_limit);
}

static void explain(const x3d_motion *motion, const x3d_route *route,
                    const x3d_keyframes *keyframes) {
    const x3d_target *target = &motion->target;
    const xmlNode *element = route->to->element;
    if (keyframes->fitted) {
        x3d_warn(route->from->element,
                 "%s, so it is written as %zu keys that stay within %.3g of it",
                 motion->factor       ? "the texture's scale multiplies it"
                 : motion->length > 1 ? "another node shapes its timing"
                                      : "X3D's curve through these keys is not ours",
                 keyframes->key_count, keyframes->within);
    }
    if (route->visited) return;
    if (target->caveat) x3d_warn(element, "%s", target->caveat);
    if (target->follows_scale && !motion->factor) {
        x3d_warn(element, "X3D multiplies its translation by its scale; that is carried over only "
                          "if the same TimeSensor drives the scale through one interpolator");
    }
    if (target->home == X3D_SCENE) {
        x3d_warn(element,
                 "A-Frame has fog only on <a-scene>, so the motion of its %s is in a comment; "
                 "move it there",
                 route->to_field);
    } else if (target->home == X3D_NOWHERE) {
        x3d_warn(element,
                 "A-Frame has nothing like its %s, so the motion is in a comment; change %s to an "
                 "attribute of yours",
                 route->to_field, target->attribute);
    }
}

static bool load_interpolator(const x3d_converter *converter, x3d_node *node) {
    return node->interpolator ||
           x3d_read_interpolator(node->element, converter->scene.radians, &node->interpolator);
}

/* Finds the interpolator of the target's scale, if that keeps time with `timer` and nothing else.
 */
static bool find_factor(const x3d_converter *converter, const x3d_node *timer, x3d_motion *motion) {
    const x3d_route *out = x3d_route_into(converter->path[0]->to, "scale");
    const x3d_kind *kind = source_kind(out);
    if (out->shares_field || !kind || kind->type != INB_TYPE_VEC2) return true;
    const x3d_route *in = x3d_route_into(out->from, "fraction");
    if (!in || in->shares_field || in->from != timer || !comes_from_timer(in)) return true;
    if (!load_interpolator(converter, out->from)) return false;
    if (out->from->interpolator->count > 0) motion->factor = out->from->interpolator;
    return true;
}

/* The path is whole: its route at `depth` comes from a timer. */
static bool write_motion(x3d_converter *converter, size_t depth) {
    static const x3d_kind scalar = {.type = INB_TYPE_NUMBER};
    double ends[] = {0, 1};
    vector values[] = {{{0}}, {{1}}};
    x3d_interpolator ramp = {.kind = &scalar, .count = 2, .keys = ends, .values = values};
    x3d_motion *motion = &converter->motion;
    motion->length = depth > 0 ? depth : 1;
    x3d_motion whole = *motion;
    if (depth == 0) whole.chain[0] = &ramp;
    x3d_node *timer = converter->path[depth]->from;
    if (!x3d_read_timer(timer, &whole.timer)) return false;
    if (whole.target.follows_scale && !find_factor(converter, timer, &whole)) return false;

    x3d_keyframes keyframes = x3d_write_keyframes(&whole, converter->tolerance, &converter->budget);
    if (!keyframes.text && !keyframes.error.message[0]) return refuse_size(converter);
    if (!keyframes.text) {
        return x3d_refuse(converter->path[0]->from->element,
                          "it cannot be written as keyframes: %s", keyframes.error.message);
    }
    print_attribute(converter, keyframes.text);
    free(keyframes.text);
    explain(&whole, converter->path[0], &keyframes);
    for (size_t i = 0; i <= depth; i++) {
        converter->path[i]->visited = converter->path[i]->from->visited = true;
    }
    return true;
}

static bool follow(x3d_converter *converter, x3d_route *route, size_t depth, inb_type type) {
    converter->path[depth] = route;
    if (converter->budget == 0) return refuse_size(converter);
    converter->budget--;
    if (depth > 0 && strcmp(route->to_field, "fraction") != 0) return true;
    if (comes_from_timer(route)) return type != INB_TYPE_NUMBER || write_motion(converter, depth);
    const x3d_kind *kind = source_kind(route);
    if (!kind || (type != INB_TYPE_NONE && kind->type != type) || depth == X3D_MAX_CHAIN) {
        return true;
    }
    x3d_node *node = route->from;
    for (size_t i = 0; i < depth; i++) {
        if (converter->path[i]->from == node) return true;
    }
    if (!load_interpolator(converter, node)) return false;
    if (node->interpolator->count == 0) return true;
    converter->motion.chain[depth] = node->interpolator;
    for (x3d_route *in = node->first_in; in; in = in->next_in) {
        if (!follow(converter, in, depth + 1, INB_TYPE_NUMBER)) return false;
    }
    return true;
}

static bool write_node(x3d_converter *converter, const x3d_node *node) {
    x3d_target *target = &converter->motion.target;
    for (x3d_home home = X3D_ENTITY; home < X3D_HOME_COUNT; home++) {
        converter->written_here = 0;
        for (x3d_route *route = node->first_in; route; route = route->next_in) {
            if (!x3d_find_target(&converter->scene, route, target)) return false;
            if (target->home == home && !follow(converter, route, 0, target->type)) return false;
        }
        if (converter->written_here > 0) fputs(wrappers[home].end, converter->stream);
    }
    return true;
}

static const char *why_left_behind(const x3d_node *node) {
    if (!x3d_kind_of(node->element)) return "keyframes have nothing of this kind";
    if (node->interpolator && node->interpolator->count == 0) return "it has no keys or no values";
    if (!node->feeds) return "no ROUTE takes its value anywhere";
    if (!node->interpolator) return "its value goes to no field that can take it";
    return "no TimeSensor drives it";
}

static bool is_left_behind(const x3d_node *node) { return !node->visited && x3d_has_keys(node); }

static void name_the_rest(const x3d_scene *scene) {
    for (const x3d_node *node = scene->nodes; node; node = node->next) {
        if (!is_left_behind(node)) continue;
        x3d_warn(node->element, "not carried over: %s", why_left_behind(node));
    }
    for (const x3d_route *route = scene->routes; route; route = route->next) {
        if (route->visited || is_left_behind(route->from) || is_left_behind(route->to)) continue;
        x3d_warn(route->element, "not carried over: %.60s.%s to %.60s.%s", route->from->name,
                 route->from_field, route->to->name, route->to_field);
    }
}

/* NULL unless the bytes are X3D or VRML in some encoding other than XML. */
static const char *other_encoding(const cli_input *input) {
    const char *start = input->bytes + strspn(input->bytes, "\xef\xbb\xbf \t\r\n");
    if (*start == '#') return "this is VRML's syntax; save it as X3D in XML";
    return *start == '{' ? "this is JSON; save it as X3D in XML" : NULL;
}

bool x3d_convert(const cli_input *input, double tolerance, size_t key_limit, FILE *stream) {
    if (other_encoding(input)) {
        cli_fail("%s: %s", input->name, other_encoding(input));
        return false;
    }
    xmlDoc *document = cli_parse_xml(input);
    if (!document) return false;
    x3d_converter converter = {
        .tolerance = tolerance, .key_limit = key_limit, .budget = key_limit, .stream = stream};
    bool done = x3d_read_scene(document, input->name, &converter.scene);
    for (const x3d_node *node = converter.scene.nodes; done && node; node = node->next) {
        done = x3d_has_keys(node) || write_node(&converter, node);
    }
    if (done) name_the_rest(&converter.scene);
    if (done && converter.written == 0) {
        cli_fail("%s: it has no motion that keyframes can play", input->name);
    }
    x3d_free_scene(&converter.scene);
    xmlFreeDoc(document);
    return done && converter.written > 0;
}

bool x3d_convert_file(const char *path, double tolerance, const char *output) {
    cli_input input;
    if (!cli_read_unpacked(path, CLI_MAX_DOCUMENT_BYTES, &input)) return false;
    cli_output entities;
    cli_output_open(&entities);
    bool converted = x3d_convert(&input, tolerance, INB_MAX_KEYS, entities.stream);
    cli_input_free(&input);
    if (converted) return cli_output_save(&entities, output);
    cli_output_discard(&entities);
    return false;
}
