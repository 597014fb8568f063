/* An HTML page's elements, as gumbo reads them by the standard that browsers follow. */
#ifndef CLI_CHECK_HTML_H
#define CLI_CHECK_HTML_H

#include <gumbo.h>

#include "support/input.h"

/* The element lasts only for the call. */
typedef void html_visitor(void *user, const GumboElement *element);

/* Visits each in the document's order. False after a message, if the page ends inside a tag. */
bool html_visit_elements(cli_input *input, html_visitor *visit, void *user);

#endif
