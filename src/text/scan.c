#include "text/scan.h"

static int classify(uint32_t code) {
    if ((code >= '\t' && code <= '\r') || code == 0xa0 || (code >= 0x2000 && code <= 0x200b) ||
        code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x2060 ||
        code == 0x3000 || code == 0xfeff) {
        return ' ';
    }
    if ((code >= 0x2010 && code <= 0x2014) || code == 0x2212) return '-';
    bool is_character = code > 0xa0 && code < 0x110000 && (code < 0xd800 || code > 0xdfff);
    return is_character ? INB_CHAR_OTHER : INB_CHAR_INVALID;
}

int inb_next(inb_slice *text) {
    if (inb_is_empty(text)) return INB_CHAR_END;
    uint32_t code = (uint8_t)*text->at++;
    if (inb_is_printable((int)code)) return (int)code;
    if (code >= 0x80) {
        if (code < 0xc2 || code > 0xf4) return INB_CHAR_INVALID;
        uint32_t more = 1U + (code >= 0xe0) + (code >= 0xf0);
        uint32_t least = 1U << (5 * more + 1); /* a lower code has a shorter form */
        for (code &= 0x3fU >> more; more > 0; more--) {
            if (inb_is_empty(text) || (*text->at & 0xc0) != 0x80) return INB_CHAR_INVALID;
            code = code << 6 | (*text->at++ & 0x3f);
        }
        if (code < least) return INB_CHAR_INVALID;
    }
    return classify(code);
}

int inb_peek(const inb_slice *text) {
    if (!inb_is_empty(text) && inb_is_printable(*text->at)) return *text->at;
    inb_slice copy = *text;
    return inb_next(&copy);
}

void inb_skip_spaces(inb_slice *text) {
    while (inb_peek(text) == ' ') inb_next(text);
}

void inb_skip_numbers(inb_slice *text, char lowest) {
    for (const char *at = text->at; at < text->end && *at >= lowest && *at <= '9';) {
        if (*at++ >= '0') text->at = at;
    }
}

bool inb_accept(inb_slice *text, int character) {
    inb_slice rest = *text;
    inb_skip_spaces(&rest);
    if (inb_next(&rest) != character) return false;
    inb_skip_spaces(&rest);
    *text = rest;
    return true;
}

bool inb_contains(const inb_slice *text, int character) {
    for (inb_slice rest = *text; !inb_is_empty(&rest);) {
        if (inb_next(&rest) == character) return true;
    }
    return false;
}

inb_slice inb_next_word(inb_slice *text) {
    const char *start = text->at;
    for (;; inb_next(text)) {
        int c = inb_peek(text);
        if (!inb_is_letter(c) && !inb_is_digit(c) && c != '-' && c != '_') break;
    }
    return (inb_slice){start, text->at};
}

bool inb_next_item(inb_slice *list, int separator, inb_slice *item) {
    inb_skip_spaces(list);
    item->at = item->end = list->at;
    if (inb_is_empty(list)) return false;
    for (int depth = 0, c; (c = inb_peek(list)) != INB_CHAR_END;) {
        if (depth <= 0 && (c == ',' || c == separator)) break;
        depth += (c == '(') - (c == ')');
        inb_next(list);
        if (c == ' ') continue;
        inb_skip_numbers(list, '-');
        item->end = list->at;
    }
    inb_accept(list, ',');
    return true;
}

void inb_fold(const inb_slice *word, char folded[INB_WORD_SIZE]) {
    inb_slice rest = *word;
    size_t length = 0;
    for (int c; length + 1 < INB_WORD_SIZE && (c = inb_next(&rest)) != INB_CHAR_END;) {
        bool joins = (c == '-' || c == '_') && length > 0 && !inb_is_empty(&rest);
        if (!joins) folded[length++] = (char)(inb_is_letter(c) ? c | 32 : c);
    }
    folded[length] = '\0';
}

/* Takes one spelling from a word list. After an entry's last spelling, adds 1 to `index`. */
static inb_slice next_spelling(const char **words, int *index) {
    inb_slice spelling = {*words, *words};
    while (*spelling.end > ' ' && *spelling.end != '=') spelling.end++;
    *index += *spelling.end != '=';
    *words = spelling.end + (*spelling.end != '\0');
    return spelling;
}

inb_slice inb_entry(const char *words, int index) {
    int passed = 0;
    while (passed < index) next_spelling(&words, &passed);
    return next_spelling(&words, &passed);
}

/* Insertions, deletions and changes; swapping two neighbours is one change. */
static int count_edits(const char *a, const char *b) {
    uint8_t edits[INB_WORD_SIZE][INB_WORD_SIZE];
    int least = 0;
    for (int i = 0; i == 0 || a[i - 1]; i++) {
        for (int j = 0; j == 0 || b[j - 1]; j++) {
            least = i + j;
            if (i > 0 && j > 0) {
                least = edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
                if (edits[i - 1][j] < least) least = edits[i - 1][j] + 1;
                if (edits[i][j - 1] < least) least = edits[i][j - 1] + 1;
                bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                if (swapped && edits[i - 2][j - 2] < least) least = edits[i - 2][j - 2] + 1;
            }
            edits[i][j] = (uint8_t)least;
        }
    }
    return least;
}

/* Whether a spelling from a word list, which is ASCII, folds to `folded`. */
static bool spells(inb_slice spelling, const char *folded) {
    for (const char *at = spelling.at; at < spelling.end; at++) {
        bool joins = (*at == '-' || *at == '_') && at > spelling.at && at + 1 < spelling.end;
        if (!joins && (inb_is_letter(*at) ? *at | 32 : *at) != *folded++) return false;
    }
    return !*folded;
}

int inb_match(const inb_slice *word, const char *words) {
    char wanted[INB_WORD_SIZE];
    inb_fold(word, wanted);
    for (int next = 0; *words;) {
        int index = next;
        if (spells(next_spelling(&words, &next), wanted)) return index;
    }
    return -1;
}

int inb_nearest(const inb_slice *word, const char *words) {
    char wanted[INB_WORD_SIZE] = {0};
    char known[INB_WORD_SIZE] = {0};
    inb_fold(word, wanted);
    size_t length = strlen(wanted);
    int best = -1;
    int limit = 2 + (length > 5) + (length > 10);
    for (int next = 0; *words && limit > 0;) {
        int index = next;
        inb_slice spelling = next_spelling(&words, &next);
        inb_fold(&spelling, known);
        int edits = count_edits(wanted, known);
        /* A word that was cut short, as "attr", is near however much is missing. */
        if (edits > 1 && length > 3 && memcmp(wanted, known, length) == 0) edits = 1;
        if (edits < limit) {
            best = index;
            limit = edits;
        }
    }
    return best;
}
