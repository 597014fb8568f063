#include "check/html.h"

#include <stdlib.h>

/* A browser drops a tag that the page's end cuts short. This closes one, so that it can be named.
 */
#define TAG_CLOSER "'\"'>"

/* Gumbo frees its tree by recursion, which a deep page would overflow. So its blocks form a ring.
 */
typedef struct block {
    _Alignas(max_align_t) struct block *previous;
    struct block *next;
} block;

static void *allocate(void *user, size_t size) {
    block *ring = user;
    block *added = cli_allocate(NULL, 1, sizeof *added + size);
    *added = (block){ring, ring->next};
    ring->next->previous = added;
    ring->next = added;
    return added + 1;
}

static void deallocate(void *user, void *memory) {
    (void)user;
    if (!memory) return;
    block *gone = (block *)memory - 1;
    gone->previous->next = gone->next;
    gone->next->previous = gone->previous;
    free(gone);
}

static bool is_element(const GumboNode *node) {
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

/* Where scripts run, what is in a <noscript> is only text. */
static const GumboNode *next_node(const GumboNode *node) {
    const GumboElement *element = &node->v.element;
    if (is_element(node) && element->tag != GUMBO_TAG_NOSCRIPT && element->children.length > 0) {
        return element->children.data[0];
    }
    for (; is_element(node->parent); node = node->parent) {
        const GumboVector *siblings = &node->parent->v.element.children;
        size_t next = node->index_within_parent + 1;
        if (next < siblings->length) return siblings->data[next];
    }
    return NULL;
}

bool html_visit_elements(cli_input *input, html_visitor *visit, void *user) {
    input->bytes = cli_allocate(input->bytes, input->length + sizeof TAG_CLOSER, 1);
    const char *end = memcpy(input->bytes + input->length, TAG_CLOSER, sizeof TAG_CLOSER);
    block ring = {&ring, &ring};
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = deallocate;
    options.userdata = &ring;
    options.max_errors = 0;
    const GumboOutput *document =
        gumbo_parse_with_options(&options, input->bytes, strlen(input->bytes));
    bool whole = true;
    for (const GumboNode *node = document->root; node; node = next_node(node)) {
        if (!is_element(node)) continue;
        const GumboElement *element = &node->v.element;
        const GumboStringPiece *tag = &element->original_tag;
        if (tag->length > 0 && tag->data + tag->length > end) {
            cli_fail("%s:%u: the page ends inside this tag; is a closing quote missing?",
                     input->name, element->start_pos.line);
            whole = false;
        } else {
            visit(user, element);
        }
    }
    for (block *at = ring.next, *next; at != &ring; at = next) {
        next = at->next;
        free(at);
    }
    input->bytes[input->length] = '\0';
    return whole;
}
