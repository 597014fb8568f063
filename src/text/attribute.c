/* The attribute that keyframes move, and the types of well-known attributes. */
#include "text/values.h"

#define TARGET_PREFIX " for "

static const char known_names[] = "position scale rotation quaternion visible object3D material "
                                  "light color opacity intensity offset repeat x y z";
/* clang-format off */
enum {
    POSITION, SCALE, ROTATION, QUATERNION, VISIBLE, OBJECT, MATERIAL, LIGHT, COLOR,
    OPACITY, INTENSITY, OFFSET, REPEAT, AXIS
};
/* clang-format on */

/* The type of `name` inside `parent`. COLOR has none here: the values decide that. */
static inb_type type_inside(int parent, inb_type parent_type, int name) {
    if (parent_type) return name >= AXIS ? INB_TYPE_NUMBER : INB_TYPE_NONE;
    if (name == VISIBLE) return INB_TYPE_BOOLEAN;
    if (name == OPACITY || name == INTENSITY) return INB_TYPE_NUMBER;
    if (parent == MATERIAL && (name == OFFSET || name == REPEAT)) return INB_TYPE_VEC2;
    if (parent != OBJECT || name > QUATERNION) return INB_TYPE_NONE;
    if (name == QUATERNION) return INB_TYPE_QUATERNION;
    return name == ROTATION ? INB_TYPE_EULER : INB_TYPE_VEC3;
}

inb_type inb_spell_attribute(const inb_slice *attribute, char *buffer, size_t capacity) {
    inb_type type = INB_TYPE_NONE;
    int parent = OBJECT;
    size_t length = 0;
    for (inb_slice part = *attribute;; part.at = part.end + 1) {
        for (part.end = part.at; part.end < attribute->end && *part.end != '.';) part.end++;
        int name = parent < 0 ? -1 : inb_match(&part, known_names);
        inb_slice spelling = inb_entry(known_names, name);
        if (inb_length(&spelling) != inb_length(&part) || (name >= AXIS && !type)) name = -1;
        type = name < 0 ? INB_TYPE_NONE : type_inside(parent, type, name);
        parent = name;
        for (size_t i = 0; i < inb_length(&part) && length < capacity; i++) {
            buffer[length++] = (name < 0 ? part.at : spelling.at)[i];
        }
        if (part.end == attribute->end) return type;
        if (length < capacity) buffer[length++] = '.';
    }
}

inb_type inb_read_attribute(inb_parser *parser) {
    bool given = inb_select(parser, INB_FIELD_ATTRIBUTE);
    inb_slice attribute = given ? parser->field.value : inb_entry(INB_DEFAULT_ATTRIBUTE, 0);
    inb_slice rest = attribute;
    inb_slice first;
    inb_next_item(&rest, ' ', &first);
    if (first.end != attribute.end) inb_reject(parser, NULL, "expected one name", NULL);

    /* One string serves as the attribute and, with its prefix, in messages. */
    size_t length = inb_length(&attribute);
    char *phrase = inb_keep(parser, sizeof TARGET_PREFIX + length);
    if (!phrase) return INB_TYPE_NONE;
    char *name = phrase + sizeof TARGET_PREFIX - 1;
    memcpy(phrase, TARGET_PREFIX, sizeof TARGET_PREFIX);
    parser->result->spec.attribute = name;
    parser->target = !given                   ? " for rotation, the default attribute"
                     : length < INB_WORD_SIZE ? phrase
                                              : NULL;
    return inb_spell_attribute(&attribute, name, length);
}
