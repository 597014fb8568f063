/*
 * A name is split into tokens at separators, digits and changes of case. Markers of the side and
 * filler are taken out, and the remaining letters must end in a word for a part of the body. So any
 * prefix is allowed, and "ArmTwist" and "HandSlot" name no part.
 */
#include "humanoid/names.h"

#include "base/support.h"

/* Only the end of a longer name is read. */
#define MAX_LETTERS 96

/* Each list has a space after each word. The first row that fits is used. */
static const struct {
    uint8_t word;
    const char *spellings;
} WORDS[] = {
    {INB_WORD_HIP, "hips hip pelvis "},
    {INB_WORD_SPINE, "spine chest torso abdomen waist "},
    {INB_WORD_NECK, "neck "},
    {INB_WORD_HEAD, "head "},
    {INB_WORD_JAW, "jaw "},
    {INB_WORD_EYE, "eye "},
    {INB_WORD_THIGH, "upperleg upleg legupper thigh femur "},
    {INB_WORD_SHIN, "lowerleg lowleg loleg leglower shin calf knee tibia "},
    {INB_WORD_LEG, "leg "},
    {INB_WORD_ANKLE, "ankle "},
    {INB_WORD_FOOT, "foot "},
    {INB_WORD_TOES, "toebase toes toe ball "},
    {INB_WORD_SHOULDER, "shoulder shldr "},
    {INB_WORD_UPPER_ARM, "upperarm uparm armupper humerus "},
    {INB_WORD_FOREARM, "lowerarm lowarm loarm armlower forearm elbow radius "},
    {INB_WORD_ARM, "arm "},
    {INB_WORD_WRIST, "wrist "},
    {INB_WORD_HAND, "hand "},
    {INB_WORD_THUMB, "thumb thumbmetacarpal "},
    {INB_WORD_INDEX, "index "},
    {INB_WORD_MIDDLE, "middle mid "},
    {INB_WORD_RING, "ring "},
    {INB_WORD_LITTLE, "little pinky "},
};
static const char FILLER[] = "joint jnt bone bind def bend finger proximal intermediate distal ";
static const char HELPERS[] = "ik fk ctrl ctl control pole target mch org twist roll end nub tip ";

typedef struct letters {
    char text[MAX_LETTERS];
    size_t length;
} letters;

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/* The length of the first word of `list` that the text ends with, or 0. */
static size_t ending_among(const char *text, size_t length, const char *list) {
    for (size_t size = 0; *list; list += size + 1) {
        for (size = 0; list[size] != ' ';) size++;
        if (size <= length && text[length - 1] == list[size - 1] &&
            memcmp(text + length - size, list, size) == 0)
            return size;
    }
    return 0;
}

/* The length of the token at `name`: "Left" in "LeftArm", "L" in "LArm", and all of "ARM". */
static size_t token_length(const char *name) {
    size_t length = 0;
    while (is_upper(name[length])) length++;
    if (length > 1 && is_lower(name[length])) return length - 1;
    while (is_lower(name[length])) length++;
    return length;
}

/* Adds a token to the letters, unless it marks a side. */
static void read_token(const char *token, size_t length, letters *kept, inb_bone_name *result) {
    char *start = kept->text + kept->length;
    for (size_t i = 0; i < length; i++) start[i] = (char)(token[i] | ('a' - 'A'));
    if (ending_among(start, length, HELPERS) == length) result->is_helper = true;
    if (ending_among(start, length, "def ") == length) result->deforms = true;
    if (ending_among(start, length, "l lf r rt ") == length) {
        result->side = *start == 'l' ? INB_LEFT : INB_RIGHT;
        return;
    }
    for (size_t i = 0; i < length; i++) {
        kept->text[kept->length++] = start[i];
        const size_t marker = ending_among(kept->text, kept->length, "left right ");
        if (marker) result->side = marker == strlen("left") ? INB_LEFT : INB_RIGHT;
        kept->length -= marker;
    }
}

/* Finds the word that the letters end with, and leaves only the letters before that word. */
static uint8_t take_word(letters *kept) {
    for (size_t filler; (filler = ending_among(kept->text, kept->length, FILLER));)
        kept->length -= filler;
    for (size_t i = 0; i < INB_COUNT_OF(WORDS); i++) {
        const size_t length = ending_among(kept->text, kept->length, WORDS[i].spellings);
        kept->length -= length;
        if (length) return WORDS[i].word;
    }
    return INB_WORD_NONE;
}

static uint8_t take_side(letters *kept) {
    if (!ending_among(kept->text, kept->length, "l r ")) return INB_NO_SIDE;
    return kept->text[--kept->length] == 'l' ? INB_LEFT : INB_RIGHT;
}

inb_bone_name inb_read_bone_name(const char *name) {
    inb_bone_name result = {.side = INB_NO_SIDE};
    if (!name) return result;
    const size_t size = strlen(name);
    if (size > MAX_LETTERS) name += size - MAX_LETTERS;

    letters kept = {.length = 0};
    while (*name) {
        const size_t length = token_length(name);
        if (length) read_token(name, length, &kept, &result);
        name += length ? length : 1;
    }
    result.word = take_word(&kept);
    if (result.side != INB_NO_SIDE) return result;

    /* A side's letter may be joined to the word, as in "handl" and "lhand". */
    if (result.word != INB_WORD_NONE) {
        if (kept.length == 1) result.side = take_side(&kept);
        return result;
    }
    const uint8_t side = take_side(&kept);
    if (side != INB_NO_SIDE) result.word = take_word(&kept);
    if (result.word != INB_WORD_NONE) result.side = side;
    return result;
}
