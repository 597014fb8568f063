/* libxml2, set up to read nothing but the bytes that it is given. */
#ifndef CLI_XML_H
#define CLI_XML_H

#include <libxml/tree.h>

#include "support/input.h"

/*
 * Parses what cli_read_file gave; XML declares its own encoding. Free the result with xmlFreeDoc.
 * NULL after a message with the line.
 */
xmlDoc *cli_parse_xml(const cli_input *input);

#endif
