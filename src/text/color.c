/* CSS colours: #rgb, #rrggbb, names, rgb(), hsl() and color(srgb ...). */
#include "text/color_names.h"
#include "text/values.h"

/* "false" and "true" come last, as suggestions for a misspelt value whose type is unknown. */
#define NAME(name, hex) #name " "
static const char names[] = INB_COLOR_NAMES(NAME) INB_BOOLEAN_WORDS;

#define BYTES(name, hex) {(hex) >> 16, (hex) >> 8 & 255, (hex)&255},
static const uint8_t named_colors[][3] = {INB_COLOR_NAMES(BYTES)};

enum { FUNCTION_RGB, FUNCTION_HSL, FUNCTION_COLOR };

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static bool read_hex(inb_slice digits, double rgba[4]) {
    size_t count = inb_length(&digits);
    if (count != 3 && count != 4 && count != 6 && count != 8) return false;
    for (int channel = 0; !inb_is_empty(&digits); channel++) {
        int byte = 0;
        for (int half = 0; half < 2; half++) {
            int c = (uint8_t)*digits.at;
            bool letter = inb_is_letter(c) && (c | 32) <= 'f';
            if (!letter && !inb_is_digit(c)) return false;
            byte = byte * 16 + (c & 15) + 9 * letter;
            digits.at += half == 1 || count > 4;
        }
        rgba[channel] = byte / 255.0;
    }
    return true;
}

static void hsl_to_rgb(double color[3]) {
    double turns = inb_within(color[0], 1e15) ? color[0] / 360 : 0;
    double hue = (turns - (double)(int64_t)turns + 1) * 12;
    double lightness = color[2];
    double reach = color[1] * (lightness < 0.5 ? lightness : 1 - lightness);
    for (int i = 0; i < 3; i++) {
        double hour = hue + 12 - 4 * i;
        while (hour >= 12) hour -= 12;
        color[i] = lightness - reach * clamp(hour < 6 ? hour - 3 : 9 - hour, -1, 1);
    }
}

/* Reads what follows the opening bracket, with commas or with spaces and a slash. */
static bool read_arguments(inb_slice rest, int function, double rgba[4]) {
    if (function == FUNCTION_COLOR) {
        inb_slice space = inb_next_word(&rest);
        if (inb_match(&space, "srgb") < 0) return false;
        inb_skip_spaces(&rest);
    }
    for (int i = 0; i < 4; i++) {
        if (i > 0 && !inb_accept(&rest, ',') && i == 3 && !inb_accept(&rest, '/')) break;
        bool is_hue = function == FUNCTION_HSL && i == 0;
        bool is_unit = function == FUNCTION_COLOR || i == 3;
        unsigned form = is_hue ? INB_NUMBER_ANGLE : INB_NUMBER_PERCENT;
        const char *start = rest.at;
        double *number = &rgba[i];
        if (!inb_scan_number(&rest, is_unit ? form | INB_NUMBER_SINGLE : form, number)) {
            return false;
        }
        if (is_hue) continue;
        bool percent = inb_contains(&(inb_slice){start, rest.at}, '%');
        if (!percent && !is_unit) *number /= function == FUNCTION_RGB ? 255 : 100;
        if (function != FUNCTION_COLOR) *number = clamp(*number, 0, 1);
        if (!inb_within(*number, INB_MAX_VALUE)) return false;
    }
    if (function == FUNCTION_HSL) hsl_to_rgb(rgba);
    return inb_accept(&rest, ')') && inb_is_empty(&rest);
}

void inb_read_color(inb_parser *parser, const inb_slice *text, const char *reason, double rgb[3]) {
    double rgba[4] = {0, 0, 0, 1};
    inb_slice rest = *text;
    inb_slice word = inb_next_word(&rest);
    int function = inb_match(&word, "rgb=rgba hsl=hsla color");
    if (*text->at == '#') {
        if (!read_hex((inb_slice){text->at + 1, text->end}, rgba)) {
            inb_reject(parser, text, "expected a colour such as #f80 or #ff8800", NULL);
        }
    } else if (function >= 0) {
        if (!inb_accept(&rest, '(') || !read_arguments(rest, function, rgba)) {
            inb_reject(parser, text, "expected a colour such as ",
                       "rgb(255, 136, 0) or hsl(32, 100%, 50%)");
        }
    } else if (inb_match(text, "transparent") == 0) {
        rgba[3] = 0;
    } else {
        int index = inb_match(text, names);
        if (index < 0 || index >= (int)INB_COUNT_OF(named_colors)) {
            inb_reject_word(parser, text, reason, names);
            return;
        }
        for (int i = 0; i < 3; i++) rgba[i] = named_colors[index][i] / 255.0;
    }
    if (rgba[3] < 1 && !parser->warned_of_alpha) {
        parser->warned_of_alpha = true;
        inb_warn(parser, text, "a colour's alpha is ignored; animate opacity for that");
    }
    memcpy(rgb, rgba, 3 * sizeof *rgb);
}
