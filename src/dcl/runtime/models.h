/* The models that the host has added, looked up by the `src` of a GltfContainer. */
#ifndef INB_DCL_RUNTIME_MODELS_H
#define INB_DCL_RUNTIME_MODELS_H

#include "dcl/runtime/state.h"

/* NULL if `source` is NULL, or the host has not added that model. */
const inb_dcl_model_def *inb_model_named(const inb_dcl_runtime *runtime, const char *source);

static inline const inb_dcl_model_def *inb_model_of(const inb_dcl_runtime *runtime,
                                                    const inb_entity *entity) {
    return inb_model_named(runtime, entity->source.count ? entity->source.items : NULL);
}

/* NULL if `model` is NULL, or has no clip of that name. */
const inb_dcl_clip *inb_model_clip(const inb_dcl_model_def *model, const char *name);

#endif
