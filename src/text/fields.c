#include "text/fields.h"

#define OF_KEYFRAMES(id, keyframes, tween, sequence) keyframes " "
#define OF_TWEEN(id, keyframes, tween, sequence) tween " "
#define OF_SEQUENCE(id, keyframes, tween, sequence) sequence " "

const inb_syntax inb_keyframes_syntax = {.kind = INB_SPEC_KEYFRAMES,
                                         .names = INB_FIELD_TABLE(OF_KEYFRAMES)};
const inb_syntax inb_tween_syntax = {.kind = INB_SPEC_TWEEN, .names = INB_FIELD_TABLE(OF_TWEEN)};
const inb_syntax inb_sequence_syntax = {.kind = INB_SPEC_SEQUENCE,
                                        .names = INB_FIELD_TABLE(OF_SEQUENCE)};

int inb_find_field(const inb_syntax *syntax, const inb_slice *name) {
    /* "~" marks a missing field in a word list, and is no name. */
    int entry = inb_peek(name) == '~' ? -1 : inb_match(name, syntax->names);
    return entry >= 0 && syntax->ids ? syntax->ids[entry] : entry;
}

#define BIT INB_FIELD_BIT

uint64_t inb_numeric_fields(const inb_syntax *syntax) {
    const uint64_t shared =
        BIT(DURATION) | BIT(EASING) | BIT(SPEED) | BIT(FROM) | BIT(TO) | BIT(WEIGHT);
    if (syntax->kind == INB_SPEC_KEYFRAMES) {
        return shared | BIT(KEYS) | BIT(DURATIONS) | BIT(DELAY) | BIT(REPEAT) | BIT(REPEAT_DELAY) |
               BIT(SPRING) | BIT(STIFFNESS) | BIT(DAMPING) | BIT(MASS) | BIT(VELOCITY);
    }
    if (syntax->kind != INB_SPEC_TWEEN) return 0;
    return shared | BIT(DIRECTION) | BIT(MOVEMENT) | BIT(CURRENT_TIME) | INB_START_AND_END_FIELDS;
}
