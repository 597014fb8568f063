/*
 * A module's one import. js/engine/loader.ts gives each function that a bundle lacks a body that
 * calls the import, which throws. No C calls it, so this export makes the linker keep it.
 */
#include "exports.h"

__attribute__((import_module("js"), import_name("missing"))) void inb_js_throw_missing(void);

EXPORT(void, missing, (void)) { inb_js_throw_missing(); }
