/* Characters, lists and keywords: the smallest pieces of the syntax. */
#ifndef INB_TEXT_SCAN_H
#define INB_TEXT_SCAN_H

#include <inbetween/base.h>

/* Part of a text. A function that "takes" something moves `at` past it. */
typedef struct inb_slice {
    const char *at, *end;
} inb_slice;

/* What inb_next gives, beside printable ASCII. */
enum { INB_CHAR_END = 0, INB_CHAR_INVALID = 1, INB_CHAR_OTHER = 0x7f };

/* Takes one character. Every kind of space comes out as ' ', and every dash or minus as '-'. */
int inb_next(inb_slice *text);
int inb_peek(const inb_slice *text);
void inb_skip_spaces(inb_slice *text);

/*
 * Skips to the last digit of a run of ASCII from `lowest` to '9'; from ' ', the run includes spaces
 * and commas. Numbers are most of a long text, and this avoids a call for each of their characters.
 */
void inb_skip_numbers(inb_slice *text, char lowest);

/* Takes `character` if it comes next, with the spaces on both sides. */
bool inb_accept(inb_slice *text, int character);

bool inb_contains(const inb_slice *text, int character);

/* Takes the letters, digits, dashes and underscores that come next. */
inb_slice inb_next_word(inb_slice *text);

/*
 * Takes an item of a list, without the spaces round it; false at the end. An item ends at a comma
 * outside brackets, or also at a space if `separator` is ' '.
 */
bool inb_next_item(inb_slice *list, int separator, inb_slice *item);

static inline bool inb_is_printable(int character) { return character >= ' ' && character <= '~'; }
static inline bool inb_is_digit(int character) { return character >= '0' && character <= '9'; }
static inline bool inb_is_letter(int character) { return (unsigned)((character | 32) - 'a') < 26; }
static inline bool inb_is_empty(const inb_slice *text) { return text->at == text->end; }
static inline size_t inb_length(const inb_slice *text) { return (size_t)(text->end - text->at); }

/*
 * A word list is a string such as "normal=none reverse": spaces separate entries, and '='
 * separates the spellings of one entry. Letter case, inner dashes and inner underscores are
 * ignored.
 */
#define INB_WORD_SIZE 32

/* The form in which words are compared. A longer word is cut, and so matches no keyword. */
void inb_fold(const inb_slice *word, char folded[INB_WORD_SIZE]);

/* The index of the word's entry, or -1. */
int inb_match(const inb_slice *word, const char *words);

/* The first spelling of an entry; empty past the last. */
inb_slice inb_entry(const char *words, int index);

/* The index of the entry that the word most likely misspells, or -1 if none is near. */
int inb_nearest(const inb_slice *word, const char *words);

#endif
