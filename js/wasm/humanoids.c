/* Finds a humanoid's bones. JavaScript writes the public structs, by layout.ts. */
#include "exports.h"

EXPORT(inb_status, humanoid_find, (const inb_humanoid_def *def, inb_humanoid *humanoid)) {
    return inb_humanoid_find(def, humanoid, &inb_js.error);
}

EXPORT(const char *, role_name, (inb_role role)) { return inb_role_name(role); }
