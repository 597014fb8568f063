/* Definitions as text. A property that has its default is left out. */
#include "text/values.h"

/* Counts what does not fit, as snprintf does. */
typedef struct printer {
    char *buffer;
    size_t capacity, length;
} printer;

static printer begin(char *buffer, size_t capacity) {
    if (capacity > 0) buffer[0] = '\0';
    return (printer){buffer, capacity, 0};
}

static void put_slice(printer *out, inb_slice text) {
    for (; text.at < text.end; text.at++, out->length++) {
        if (out->length + 1 >= out->capacity) continue;
        out->buffer[out->length] = *text.at;
        out->buffer[out->length + 1] = '\0';
    }
}

static void put(printer *out, const char *text) {
    put_slice(out, (inb_slice){text, text + strlen(text)});
}

static void put_name(printer *out, const char *name) {
    if (out->length > 0) put(out, "; ");
    put(out, name);
    put(out, ": ");
}

static void put_floats(printer *out, const float *numbers, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        char digits[32];
        inb_print_float(numbers[i], digits, sizeof digits);
        put(out, i > 0 ? separator : "");
        put(out, digits);
    }
}

static void put_doubles(printer *out, const char *name, const double *numbers, size_t count,
                        const char *separator) {
    for (size_t i = 0; numbers && i < count; i++) {
        char digits[32];
        inb_print_double(numbers[i], digits, sizeof digits);
        if (i == 0) put_name(out, name);
        put(out, i > 0 ? separator : "");
        put(out, digits);
    }
}

static void put_number(printer *out, const char *name, double number, double usual) {
    if (number != usual) put_doubles(out, name, &number, 1, "");
}

static void put_word(printer *out, const char *name, const char *words, unsigned index) {
    if (index == 0) return;
    put_name(out, name);
    put_slice(out, inb_entry(words, (int)(index & 0xff)));
}

/* Prints in hex if that is exact, and otherwise as color(srgb ...). */
static void put_color(printer *out, const float rgb[3]) {
    char hex[8] = "#";
    bool exact = true;
    for (int i = 0; i < 3; i++) {
        int byte = rgb[i] >= 0 && rgb[i] <= 1 ? (int)(rgb[i] * 255 + 0.5F) : 0;
        exact &= (float)(byte / 255.0) == rgb[i];
        hex[1 + 2 * i] = "0123456789abcdef"[byte / 16];
        hex[2 + 2 * i] = "0123456789abcdef"[byte % 16];
    }
    put(out, exact ? hex : "color(srgb ");
    if (exact) return;
    put_floats(out, rgb, 3, " ");
    put(out, ")");
}

/* Prints += before relative components, and = where an absolute one would be read as relative. */
static void put_relative(printer *out, const float *numbers, size_t width, unsigned mask) {
    bool whole = mask + 1 == 1U << width;
    for (size_t i = 0; i < width; i++) {
        put(out, i > 0 ? " " : "");
        put(out, whole && i > 0 ? "" : mask >> i & 1 ? "+=" : mask == 1 ? "=" : "");
        put_floats(out, numbers + i, 1, "");
    }
}

static void put_value(printer *out, inb_type type, const float *value, unsigned relative) {
    if (relative) {
        put_relative(out, value, inb_type_width(type), relative);
    } else if (type == INB_TYPE_COLOR) {
        put_color(out, value);
    } else if (type == INB_TYPE_BOOLEAN) {
        put(out, value[0] != 0 ? "true" : "false");
    } else {
        put_floats(out, value, inb_type_width(type), " ");
    }
}

static void put_field(printer *out, const char *name, inb_type type, const float *value,
                      unsigned relative) {
    if (!value) return;
    put_name(out, name);
    put_value(out, type, value, relative);
}

static void put_to(printer *out, const inb_keyframes_def *def) {
    for (size_t i = 0; def->to && i < def->to_count; i++) {
        if (i == 0) put_name(out, "to");
        put(out, i > 0 ? ", " : "");
        if (def->to_initial && i + 1 == def->to_count) {
            put(out, "initial");
        } else {
            put_value(out, def->type, def->to + i * inb_type_width(def->type),
                      def->relative ? def->relative[i + 1] : 0);
        }
    }
}

static void put_spring(printer *out, const inb_keyframes_def *def) {
    const inb_spring *spring = &def->spring;
    const double feel[] = {spring->duration == INB_AUTO ? INB_NAMED_SPRING_DURATION
                                                        : spring->duration,
                           spring->bounce};
    unsigned name = 3;
    while (name > 0 && feel[1] != INB_NAMED_SPRING_BOUNCE * (name - 1)) name--;
    if (name && feel[0] == INB_NAMED_SPRING_DURATION) {
        put_word(out, "spring", "~ " INB_SPRING_WORDS, name);
    } else {
        put_doubles(out, "spring", feel,
                    spring->bounce != INB_AUTO ? 2 : spring->duration != INB_AUTO, " ");
    }
    put_number(out, "stiffness", spring->stiffness, INB_AUTO);
    put_number(out, "damping", spring->damping, INB_AUTO);
    put_number(out, "mass", spring->mass, INB_AUTO);
    put_field(out, "velocity", def->type > INB_TYPE_VEC4 ? INB_TYPE_VEC3 : def->type, def->velocity,
              0);
}

static void put_layer(printer *out, inb_composite composite, float weight) {
    put_word(out, "composite", INB_COMPOSITE_WORDS, composite);
    put_field(out, "weight", INB_TYPE_NUMBER, weight != 1 ? &weight : NULL, 0);
}

/* Prints four decimals if they read back as the same progress, and otherwise every digit. */
static void put_percentage(printer *out, float progress) {
    char digits[40];
    double rounded = (progress * 1e6 + 0x1.8p52) - 0x1.8p52;
    size_t length = inb_print_double(rounded / 1e4, digits, sizeof digits);
    digits[length] = '%';
    double read = 0;
    inb_scan_number(&(inb_slice){digits, digits + length + 1},
                    INB_NUMBER_PERCENT | INB_NUMBER_SINGLE, &read);
    if (read != progress) length = inb_print_double(progress * 100.0, digits, sizeof digits);
    put(out, " ");
    put_slice(out, (inb_slice){digits, digits + length});
    put(out, "%");
}

static void put_points(printer *out, const inb_easing *easing) {
    uint32_t count;
    const float *points = inb_easing_get_points(easing, &count);
    bool even = true;
    for (size_t i = 0; i < count; i++) even &= points[2 * i] == inb_spaced(0, 1, i, count - 1);
    put(out, "linear(");
    for (size_t i = 0; i < count; i++) {
        put(out, i > 0 ? ", " : "");
        put_floats(out, points + 2 * i + 1, 1, "");
        bool implied = (i == 0 && points[0] == 0) || (i + 1 == count && points[2 * i] == 1);
        if (!even && !implied) put_percentage(out, points[2 * i]);
    }
    put(out, ")");
}

static void put_easing(printer *out, const inb_easing *easing) {
    inb_curve curve = easing->curve;
    if ((unsigned)curve < INB_EASE_CUBIC_BEZIER) {
        /* With dashes, these three would name the wide curves. */
        bool camel_case = curve >= INB_EASE_IN_ELASTIC && curve <= INB_EASE_IN_OUT_ELASTIC;
        char name[INB_WORD_SIZE];
        put_slice(out, (inb_slice){name, inb_write_curve_name(name, curve, camel_case)});
        return;
    }
    if (curve == INB_EASE_POINTS) {
        put_points(out, easing);
        return;
    }
    bool steps = curve == INB_EASE_STEPS;
    put(out, steps ? "steps(" : "cubic-bezier(");
    put_floats(out, easing->parameters, steps ? 1 : 4, ", ");
    float jump = easing->parameters[1];
    if (steps && jump >= INB_JUMP_START && jump <= INB_JUMP_BOTH) {
        put(out, ", ");
        put_slice(out, inb_entry(INB_JUMP_WORDS, (int)jump));
    }
    put(out, ")");
}

static void put_easings(printer *out, const inb_easing *easings, size_t count) {
    if (!easings || (count == 1 && easings->curve == INB_EASE_LINEAR)) return;
    for (size_t i = 0; i < count; i++) {
        if (i == 0) put_name(out, "easing");
        put(out, i > 0 ? ", " : "");
        put_easing(out, &easings[i]);
    }
}

size_t inb_print_keyframes(const inb_keyframes_def *def, const char *attribute, char *buffer,
                           size_t capacity) {
    printer out = begin(buffer, capacity);
    inb_keyframes_def whole = inb_keyframes_defaults();
    if (!inb_adopt_def(&whole, def)) return 0;
    def = &whole;
    if (attribute && *attribute) {
        put_name(&out, "attribute");
        put(&out, attribute);
    }
    put_field(&out, "from", def->type, def->from, def->relative ? def->relative[0] : 0);
    put_to(&out, def);
    put_word(&out, "shortest", INB_BOOLEAN_WORDS, def->shortest);
    put_spring(&out, def);
    put_word(&out, "clamp", INB_BOOLEAN_WORDS, def->clamp);
    put_doubles(&out, "keys", def->keys, def->key_count, ", ");
    put_doubles(&out, "durations", def->durations, def->duration_count, ", ");
    put_number(&out, "dur", def->duration, INB_AUTO);
    put_number(&out, "delay", def->delay, 0);
    put_word(&out, "repeat", "~ indefinite", def->repeat == INB_FOREVER);
    if (def->repeat != INB_FOREVER) put_number(&out, "repeat", def->repeat, 0);
    put_number(&out, "repeatDelay", def->repeat_delay, INB_AUTO);
    put_word(&out, "accumulate", INB_BOOLEAN_WORDS, def->accumulate);
    put_word(&out, "direction", INB_DIRECTION_WORDS, def->direction);
    put_word(&out, "yoyo", INB_BOOLEAN_WORDS, def->yoyo);
    put_word(&out, "fill", INB_FILL_WORDS, def->fill);
    put_easings(&out, def->easings, def->easing_count);
    put_word(&out, "easeOver", INB_EASE_OVER_WORDS, def->ease_over);
    put_word(&out, "interpolation", INB_INTERPOLATION_WORDS, def->interpolation);
    put_word(&out, "pace", INB_PACE_WORDS, def->pace);
    put_word(&out, "orient", INB_ORIENT_WORDS, def->orient);
    put_word(&out, "colorSpace", INB_COLOR_SPACE_WORDS, def->color_space);
    put_word(&out, "frameEvents", INB_BOOLEAN_WORDS, def->frame_events);
    put_layer(&out, def->composite, def->weight);
    return out.length;
}

static void put_spans(printer *out, const inb_tween_def *def) {
    const struct {
        const inb_span *span;
        inb_type type;
        const char *start, *end;
    } channels[] = {
        {&def->position, INB_TYPE_VEC3, "positionStart", "positionEnd"},
        {&def->rotation, INB_TYPE_QUATERNION, "rotationStart", "rotationEnd"},
        {&def->scale, INB_TYPE_VEC3, "scaleStart", "scaleEnd"},
        {&def->texture, INB_TYPE_VEC2, NULL, NULL},
    };
    bool all = def->mode == INB_TWEEN_MOVE_ROTATE_SCALE;
    for (unsigned i = 0; i < INB_COUNT_OF(channels); i++) {
        const inb_span *span = channels[i].span;
        if (!span->has_end || !(all ? i < 3 : def->mode == INB_TWEEN_MOVE + i)) continue;
        put_field(out, all ? channels[i].start : "start", channels[i].type,
                  span->has_start ? span->start : NULL, 0);
        put_field(out, all ? channels[i].end : "end", channels[i].type, span->end, 0);
    }
}

size_t inb_print_tween(const inb_tween_def *def, char *buffer, size_t capacity) {
    printer out = begin(buffer, capacity);
    inb_tween_def whole = inb_tween_defaults();
    if (!inb_adopt_def(&whole, def)) return 0;
    def = &whole;
    bool texture =
        def->mode == INB_TWEEN_TEXTURE_MOVE || def->mode == INB_TWEEN_TEXTURE_MOVE_CONTINUOUS;
    size_t width = texture ? 2 : 3;
    put_word(&out, "mode", "~ " INB_MODE_WORDS, def->mode);
    if (def->mode <= INB_TWEEN_MOVE_ROTATE_SCALE) {
        put_spans(&out, def);
    } else if (def->has_movement) {
        put_doubles(&out, "movement", def->movement, width, " ");
    } else {
        bool quaternion = def->mode == INB_TWEEN_ROTATE_CONTINUOUS && def->direction[3] != 0;
        put_doubles(&out, "direction", def->direction, width + quaternion, " ");
        put_doubles(&out, "speed", &def->speed, 1, "");
    }
    put_number(&out, "duration", def->duration, 0);
    put_easings(&out, &def->easing, 1);
    put_word(&out, "movementType", INB_MOVEMENT_TYPE_WORDS, texture ? def->movement_type : 0);
    put_word(&out, "faceDirection", INB_BOOLEAN_WORDS,
             def->face_direction && def->mode == INB_TWEEN_MOVE);
    put_word(&out, "ignoreContinuousEasing", INB_BOOLEAN_WORDS, def->ignore_continuous_easing);
    put_number(&out, "currentTime", def->current_time, 0);
    put_word(&out, "playing", "true false", def->paused);
    put_layer(&out, def->composite, def->weight);
    return out.length;
}
