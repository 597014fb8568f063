#include "support/wire_input.h"

#include <ctype.h>
#include <unistd.h>

/* Room for the longest message as "0x0d, 0x00, ...". */
#define MAX_FILE_BYTES ((size_t)INB_MAX_MESSAGE_BYTES * 6)

/* Every payload holds a control byte other than white space, as a tag or a length. */
static bool is_text(const cli_input *input) {
    for (size_t i = 0; i < input->length; i++) {
        unsigned char byte = (unsigned char)input->bytes[i];
        if (!isprint(byte) && !isspace(byte)) return false;
    }
    return true;
}

static const char *name_of(const cli_input *input) {
    return input->name ? input->name : "the argument";
}

static int digit_value(int digit) {
    return isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10;
}

/* In place. White space, commas, colons and "0x" go between bytes, and "0xd" is a whole one. */
static bool decode_hex(cli_input *input) {
    static const char digits[] = "0123456789abcdefABCDEF";
    const char *end = input->bytes + input->length;
    size_t count = 0; /* of digits, with the zeros that were left out */
    for (const char *at = input->bytes; (at += strspn(at, " \t\r\n\f\v,:")) < end;) {
        size_t place = (size_t)(at - input->bytes);
        bool prefixed = at[0] == '0' && tolower((unsigned char)at[1]) == 'x';
        at += prefixed ? 2 : 0;
        size_t run = strspn(at, digits);
        if (run == 0) {
            cli_fail("%s: byte %zu is not a hex digit", name_of(input), place + (prefixed ? 2 : 0));
            return false;
        }
        /* A run that ends in the "0" of another "0x". */
        if (run > 1 && at[run - 1] == '0' && tolower((unsigned char)at[run]) == 'x') run--;
        if (prefixed && run == 1) input->bytes[count++ / 2] = 0;
        for (; run > 0; run--, count++) {
            int high = count % 2 ? input->bytes[count / 2] << 4 : 0;
            input->bytes[count / 2] = (char)(high | digit_value(*at++));
        }
        /* A long line may be wrapped anywhere. */
        if (count % 2 && at < end && strchr(" \t,:", *at)) {
            cli_fail("%s: the hex at byte %zu has an odd number of digits", name_of(input), place);
            return false;
        }
    }
    if (count % 2) cli_fail("%s: the hex has an odd number of digits", name_of(input));
    input->length = count / 2;
    return count % 2 == 0;
}

static bool is_inline_hex(const char *argument) {
    return argument[strspn(argument, "0123456789abcdefABCDEFxX,: \t\r\n")] == 0 &&
           access(argument, F_OK) != 0;
}

bool cli_read_wire(const char *argument, cli_input *payload) {
    bool read = is_inline_hex(argument)
                    ? cli_read_text(argument, payload)
                    : cli_read_file(argument + (argument[0] == '@'), MAX_FILE_BYTES, payload);
    /* No payload begins as a byte order mark does, so one means text. */
    bool marked = false;
    if (!read || !cli_decode_marked(payload, &marked)) return false;
    if (!(marked || is_text(payload)) || decode_hex(payload)) return true;
    cli_input_free(payload);
    return false;
}

int cli_report_wire(const cli_input *payload, const inb_error *error) {
    return cli_fail("%s: at byte %u of the message: %s", name_of(payload), error->offset,
                    error->message);
}

bool cli_read_wire_tween(const char *argument, inb_tween_def *tween) {
    cli_input payload;
    if (!cli_read_wire(argument, &payload)) return false;
    inb_error error;
    *tween = inb_tween_defaults();
    inb_status status =
        inb_dcl_decode_tween((uint8_t *)payload.bytes, payload.length, tween, &error);
    if (status != INB_OK) cli_report_wire(&payload, &error);
    cli_input_free(&payload);
    return status == INB_OK;
}
