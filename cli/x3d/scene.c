#include "x3d/scene.h"

#include <libxml/entities.h>
#include <stdlib.h>

typedef struct scene_reader {
    x3d_scene *scene;
    xmlHashTable *names;
    x3d_node **next_node;
    x3d_route **next_route;
    size_t entity_room; /* bytes that internal entities may still expand to */
} scene_reader;

static bool has_keys(const xmlNode *element) {
    return xmlStrcasestr(element->name, BAD_CAST "Interpolator") ||
           xmlStrcasestr(element->name, BAD_CAST "Sequencer") || x3d_is(element, "EaseInEaseOut");
}

bool x3d_has_keys(const x3d_node *node) { return has_keys(node->element); }

x3d_route *x3d_route_into(const x3d_node *node, const char *field) {
    return xmlHashLookup(node->inputs, BAD_CAST field);
}

/* libxml2 bounds how far entities nest, and not how often a large one is used. */
static bool has_room_for(const xmlNode *parts, size_t *room) {
    for (const xmlNode *part = parts; part; part = part->next) {
        bool refers = part->type == XML_ENTITY_REF_NODE;
        size_t size = 1 + (refers ? 0 : (size_t)xmlStrlen(part->content));
        if (size > *room) return false;
        *room -= size;
        const xmlEntity *entity = refers ? xmlGetDocEntity(part->doc, part->name) : NULL;
        if (entity && !has_room_for(entity->children, room)) return false;
    }
    return true;
}

/* Leaves each attribute as one piece of text. */
static bool expand_entities(scene_reader *reader, xmlNode *element) {
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const xmlNode *first = attribute->children;
        if (!first || (first->type == XML_TEXT_NODE && !first->next)) continue;
        if (!has_room_for(first, &reader->entity_room)) {
            return x3d_refuse(element, "entities expand to more than 64 MiB");
        }
        xmlChar *value = xmlNodeGetContent((xmlNode *)attribute);
        xmlSetNsProp(element, attribute->ns, attribute->name, value);
        xmlFree(value);
    }
    return true;
}

static void add_node(scene_reader *reader, const xmlNode *element) {
    x3d_node *node = cli_allocate(NULL, 1, sizeof *node);
    *node = (x3d_node){
        .element = element, .type = (const char *)element->name, .name = x3d_field(element, "DEF")};
    *reader->next_node = node;
    reader->next_node = &node->next;
    if (*node->name) xmlHashUpdateEntry(reader->names, BAD_CAST node->name, node, NULL);
}

static void copy_field_name(const xmlNode *element, const char *attribute, char name[64]) {
    const char *text = x3d_field(element, attribute);
    text += strspn(text, " ");
    if (strncmp(text, "set_", 4) == 0) text += 4;
    size_t length = strcspn(text, " ");
    if (length > 8 && strncmp(text + length - 8, "_changed", 8) == 0) length -= 8;
    snprintf(name, 64, "%.*s", (int)length, text);
}

/* A name that is defined twice means the latest node before the ROUTE. */
static void find_ends(const scene_reader *reader, x3d_route *route) {
    const xmlChar *from = BAD_CAST x3d_field(route->element, "fromNode");
    const xmlChar *to = BAD_CAST x3d_field(route->element, "toNode");
    if (!route->from) route->from = xmlHashLookup(reader->names, from);
    if (!route->to) route->to = xmlHashLookup(reader->names, to);
}

static void add_route(scene_reader *reader, const xmlNode *element) {
    x3d_route *route = cli_allocate(NULL, 1, sizeof *route);
    route->element = element;
    copy_field_name(element, "fromField", route->from_field);
    copy_field_name(element, "toField", route->to_field);
    find_ends(reader, route);
    *reader->next_route = route;
    reader->next_route = &route->next;
}

static bool read_unit(x3d_scene *scene, const xmlNode *element) {
    const char *category = x3d_field(element, "category");
    double *factor = strcmp(category, "length") == 0  ? &scene->metres
                     : strcmp(category, "angle") == 0 ? &scene->radians
                                                      : NULL;
    if (!factor) return true;
    if (!x3d_number(element, "conversionFactor", factor)) return false;
    return *factor > 0 || x3d_refuse(element, "conversionFactor must be above 0");
}

static bool read_children(scene_reader *reader, const xmlNode *parent, bool in_prototype) {
    x3d_scene *scene = reader->scene;
    for (xmlNode *child = parent->children; child; child = child->next) {
        if (child->type == XML_ENTITY_REF_NODE) {
            x3d_warn(parent, "the entity &%.60s; is not loaded", child->name);
        }
        if (child->type != XML_ELEMENT_NODE) continue;
        if (!expand_entities(reader, child)) return false;
        if (*x3d_field(child, "USE")) continue;
        if (in_prototype) {
            if (has_keys(child)) x3d_warn(child, "not carried over: it is in a prototype");
        } else if (x3d_is(child, "ROUTE")) {
            add_route(reader, child);
        } else if (x3d_is(child, "unit")) {
            if (!read_unit(scene, child)) return false;
        } else if (*x3d_field(child, "DEF") || has_keys(child)) {
            add_node(reader, child);
        }
        if (x3d_is(child, "Inline") || x3d_is(child, "ExternProtoDeclare")) {
            x3d_warn(child, "its file is not read, nor any motion in it");
        }
        if (!read_children(reader, child, in_prototype || x3d_is(child, "ProtoDeclare"))) {
            return false;
        }
    }
    return true;
}

/* X3D ignores a ROUTE that repeats another. */
static bool is_repeat(xmlHashTable *seen, x3d_route *route) {
    char ends[64];
    snprintf(ends, sizeof ends, "%p %p", (void *)route->from, (void *)route->to);
    return xmlHashAddEntry3(seen, BAD_CAST ends, BAD_CAST route->from_field,
                            BAD_CAST route->to_field, route) != 0;
}

static void connect_routes(const scene_reader *reader) {
    xmlHashTable *seen = xmlHashCreate(0);
    for (x3d_route *route = reader->scene->routes; route; route = route->next) {
        find_ends(reader, route);
        bool broken = !route->from || !route->to;
        if (broken) {
            x3d_warn(route->element, "not carried over: no node is called \"%.60s\"",
                     x3d_field(route->element, route->from ? "toNode" : "fromNode"));
        }
        route->visited = broken || is_repeat(seen, route);
        if (route->visited) continue;
        x3d_node *to = route->to;
        *(to->last_in ? &to->last_in->next_in : &to->first_in) = route;
        to->last_in = route;
        route->from->feeds = true;
        if (!to->inputs) to->inputs = xmlHashCreate(4);
        x3d_route *first = x3d_route_into(to, route->to_field);
        if (first) {
            first->shares_field = true;
        } else {
            xmlHashAddEntry(to->inputs, BAD_CAST route->to_field, route);
        }
    }
    xmlHashFree(seen, NULL);
}

bool x3d_read_scene(xmlDoc *document, const char *file, x3d_scene *scene) {
    x3d_name_file(document, file);
    *scene = (x3d_scene){.metres = 1, .radians = 1};
    const xmlNode *root = xmlDocGetRootElement(document);
    if (!x3d_is(root, "X3D") && !x3d_is(root, "Scene")) {
        return x3d_refuse(root, "not X3D, whose root element is <X3D>");
    }
    scene_reader reader = {scene, xmlHashCreate(0), &scene->nodes, &scene->routes,
                           CLI_MAX_DOCUMENT_BYTES};
    bool read = read_children(&reader, root, false);
    if (read) connect_routes(&reader);
    xmlHashFree(reader.names, NULL);
    return read;
}

void x3d_free_scene(x3d_scene *scene) {
    while (scene->nodes) {
        x3d_node *node = scene->nodes;
        scene->nodes = node->next;
        x3d_free_interpolator(node->interpolator);
        xmlHashFree(node->inputs, NULL);
        free(node);
    }
    while (scene->routes) {
        x3d_route *route = scene->routes;
        scene->routes = route->next;
        free(route);
    }
}
