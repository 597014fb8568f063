/* The names of easings: ease-in-quad, easeInQuad, EF_EASEINQUAD, and the functions of CSS. */
#include "text/values.h"

/* In the order of inb_curve, where each family has three curves in the order of `sides`. */
static const char families[] = "quad sine expo elastic bounce cubic quart quint circ back elastic";
static const char sides[] = "-in- -out- -in-out-";
enum { FAMILY_ELASTIC = 3, FAMILY_CUBIC = 5, FAMILY_WIDE_ELASTIC = 10 };
enum { SIDE_IN, SIDE_OUT, SIDE_IN_OUT };

char *inb_write_curve_name(char *at, inb_curve curve, bool camel_case) {
    int index = (int)curve - 1;
    inb_slice parts[] = {inb_entry("ease linear", index < 0), inb_entry(sides, index % 3),
                         inb_entry(families, index / 3)};
    bool capital = false;
    for (int i = 0; i < (index < 0 ? 1 : 3); i++) {
        for (const char *letter = parts[i].at; letter < parts[i].end; letter++) {
            bool joins = camel_case && *letter == '-';
            if (!joins) *at++ = (char)(capital ? *letter - 32 : *letter);
            capital = joins;
        }
    }
    return at;
}

/* Takes `prefix` if it comes next. `text` must have a terminator. */
static bool take_prefix(inb_slice *text, const char *prefix) {
    const char *at = text->at;
    for (; *prefix && *at == *prefix; prefix++) at++;
    if (!*prefix) text->at = at;
    return !*prefix;
}

/* A name with dashes means what it did in <a-animation>: elastic is wider, ease-cubic eases in. */
static int find_curve(const inb_slice *name, bool dashed) {
    char folded[INB_WORD_SIZE];
    inb_fold(name, folded);
    inb_slice rest = {folded, folded + strlen(folded)};
    take_prefix(&rest, "ef");
    if (inb_match(&rest, "linear") == 0) return INB_EASE_LINEAR;
    if (!take_prefix(&rest, "ease")) return -1;
    bool in = take_prefix(&rest, "in");
    bool out = take_prefix(&rest, "out");
    int side = in == out ? SIDE_IN_OUT : out ? SIDE_OUT : SIDE_IN;
    int family = inb_is_empty(&rest) ? FAMILY_CUBIC : inb_match(&rest, families);
    if (dashed && family == FAMILY_ELASTIC) family = FAMILY_WIDE_ELASTIC;
    if (dashed && family == FAMILY_CUBIC && !in && !out && !inb_is_empty(&rest)) side = SIDE_IN;
    return family < 0 ? -1 : 1 + 3 * family + side;
}

static void reject_name(inb_parser *parser, const inb_slice *name, bool dashed) {
    char known[800] = "ease ease-in ease-out ease-in-out cubic-bezier steps";
    char *at = known + strlen(known);
    for (int curve = INB_EASE_LINEAR; curve <= INB_EASE_IN_OUT_BACK; curve++) {
        *at++ = ' ';
        at = inb_write_curve_name(at, (inb_curve)curve, !dashed);
    }
    inb_reject_word(parser, name, "expected an easing such as ease-in-quad", known);
}

/* Reads what follows the name of cubic-bezier() or steps(). */
static bool read_arguments(inb_slice rest, inb_easing *easing) {
    if (!inb_accept(&rest, '(')) return false;
    bool steps = easing->curve == INB_EASE_STEPS;
    for (int i = 0; i < (steps ? 1 : 4); i++) {
        double number = 0;
        if (i > 0) inb_accept(&rest, ',');
        if (!inb_scan_number(&rest, INB_NUMBER_SINGLE, &number)) return false;
        easing->parameters[i] = (float)number;
    }
    if (steps && inb_accept(&rest, ',')) {
        inb_slice word = inb_next_word(&rest);
        int jump = inb_match(&word, INB_JUMP_WORDS);
        if (jump < 0) return false;
        easing->parameters[1] = (float)jump;
    }
    return inb_accept(&rest, ')') && inb_is_empty(&rest);
}

/* Gives each point since `known` a progress, evenly spaced up to that of `point`. */
static void space_points(float *known, const float *point) {
    for (float *between = known + 2; between < point; between += 2) {
        *between = inb_spaced(*known, *point, (size_t)(between - known), (size_t)(point - known));
    }
}

/* Reads what follows "linear(": heights, each with up to two percentages before or after it. */
static bool read_points(inb_parser *parser, inb_slice rest, inb_easing *easing) {
    /* A point takes two bytes of text or more. */
    float *const points = inb_keep(parser, (inb_length(&rest) / 2 + 2) * sizeof(float[2]));
    if (!points) return false;
    float *point = points;
    float *known = points;
    for (bool more = true; more;) {
        float places[3];
        float height = 0;
        int count = 0;
        int heights = 0;
        double number;
        for (const char *start = rest.at;
             count < 3 && inb_scan_number(&rest, INB_NUMBER_PERCENT | INB_NUMBER_SINGLE, &number);
             start = rest.at) {
            bool percent = inb_contains(&(inb_slice){start, rest.at}, '%');
            if (percent) {
                places[count++] = (float)number;
            } else {
                height = (float)number;
                heights++;
            }
        }
        if (heights != 1 || count > 2) return false;
        more = inb_accept(&rest, ',');
        if (count == 0 && (point == points || !more)) places[count++] = point == points ? 0 : 1;
        for (int i = 0; i == 0 || i < count; i++, point += 2) {
            point[1] = height;
            if (count == 0) continue;
            point[0] = point == points || places[i] > *known ? places[i] : *known;
            space_points(known, point);
            known = point;
        }
    }
    *easing = inb_easing_from_points(points, (uint32_t)(point - points) / 2);
    return inb_accept(&rest, ')') && inb_is_empty(&rest);
}

/* Each of the field's values is a progress and a height. */
static void copy_points(inb_parser *parser, inb_easing *easing) {
    const inb_field *field = &parser->field;
    const size_t length = (size_t)2 * field->count;
    float *points = inb_keep(parser, length * sizeof *points);
    for (size_t i = 0; points && i < length; i++) points[i] = (float)field->numbers[i];
    *easing = inb_easing_from_points(points, field->count);
}

void inb_read_easing(inb_parser *parser, const inb_slice *text, inb_easing *easing) {
    if (parser->field.numbers && parser->field.type == INB_TYPE_VEC2) {
        copy_points(parser, easing);
        return;
    }
    inb_slice rest = *text;
    inb_slice name = inb_next_word(&rest);
    if (inb_match(&name, "linear") == 0 && inb_accept(&rest, '(')) {
        if (!read_points(parser, rest, easing)) {
            inb_reject(parser, text, "expected ", "heights as in linear(0, 0.8 25%, 1)");
        }
        return;
    }
    int function = inb_match(&name, "cubic-bezier steps");
    if (function >= 0) {
        easing->curve = (inb_curve)(INB_EASE_CUBIC_BEZIER + function);
        if (read_arguments(rest, easing)) return;
        inb_reject(parser, text, "expected ",
                   function ? "steps(count) or steps(count, jump-start, -end, -none or -both)"
                            : "cubic-bezier(x1, y1, x2, y2)");
        return;
    }
    bool dashed = inb_contains(text, '-');
    int curve = find_curve(text, dashed);
    if (curve >= 0) {
        easing->curve = (inb_curve)curve;
    } else {
        bool called = inb_contains(text, '(');
        reject_name(parser, called && !inb_is_empty(&name) ? &name : text, dashed);
    }
}
