#include "support/xml.h"

#include <libxml/parser.h>
#include <limits.h>

static xmlParserInput *refuse(const char *url, const char *id, xmlParserCtxt *context) {
    (void)url, (void)id, (void)context;
    return NULL;
}

static void keep_quiet(void *context, const char *format, ...) { (void)context, (void)format; }

/* Makes libxml2 refuse every external entity and DTD. */
static void isolate(void) {
    xmlInitParser();
    xmlSetExternalEntityLoader(refuse);
    xmlSetGenericErrorFunc(NULL, keep_quiet);
}

/* Later errors only follow from the first. */
static void keep_first(void *first, xmlError *error) {
    if (error->level == XML_ERR_FATAL && !((xmlError *)first)->message) xmlCopyError(error, first);
}

xmlDoc *cli_parse_xml(const cli_input *input) {
    isolate();
    xmlError error = {.line = 1};
    xmlSetStructuredErrorFunc(&error, (xmlStructuredErrorFunc)keep_first);
    /* Without XML_PARSE_HUGE, libxml2 also bounds nesting and the growth of internal entities. */
    int options = XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    int length = input->length < INT_MAX ? (int)input->length : 0;
    xmlDoc *document = xmlReadMemory(input->bytes, length, NULL, NULL, options);
    xmlSetStructuredErrorFunc(NULL, NULL);
    if (!document) {
        const char *cause = error.message ? error.message : "it is empty";
        bool huge = strstr(cause, "Huge input") || strstr(cause, "AttValue length");
        if (huge) cause = "a tag is longer than the limit of 10 MB";
        cli_fail("%s:%d: %s%.*s", input->name ? input->name : "text", error.line,
                 huge ? "" : "not XML: ", (int)strcspn(cause, "\n"), cause);
    }
    xmlResetError(&error);
    return document;
}
