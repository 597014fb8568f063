#include "dcl/runtime/models.h"

#include "dcl/runtime/snapshots.h"

/* A binary search. `*index` is where the source is, or where it would be inserted. */
static bool find(const inb_dcl_runtime *runtime, const char *source, size_t *index) {
    const inb_dcl_model_def *models = runtime->models.items;
    size_t high = runtime->models.count;
    for (*index = 0; *index < high;) {
        size_t middle = (*index + high) / 2;
        if (strcmp(models[middle].source, source) < 0) {
            *index = middle + 1;
        } else {
            high = middle;
        }
    }
    return *index < runtime->models.count && strcmp(models[*index].source, source) == 0;
}

const inb_dcl_model_def *inb_model_named(const inb_dcl_runtime *runtime, const char *source) {
    size_t index;
    if (!source || !find(runtime, source, &index)) return NULL;
    return (const inb_dcl_model_def *)runtime->models.items + index;
}

const inb_dcl_clip *inb_model_clip(const inb_dcl_model_def *model, const char *name) {
    for (uint32_t i = 0; model && i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0) return &model->clips[i];
    }
    return NULL;
}

static size_t scratch_for(const inb_skeleton *skeleton) {
    if (!skeleton) return 0;
    inb_skeleton_info info = inb_skeleton_describe(skeleton);
    return info.pose_length * sizeof(inb_transform) + info.scratch_bytes;
}

static inb_status check(const inb_dcl_model_def *model, inb_error *error) {
    if (!model->source) return inb_fail(error, INB_ERROR_ARGUMENT, "source", "the model has none");
    if (model->clip_count && !model->clips)
        return inb_fail(error, INB_ERROR_ARGUMENT, "clips", NULL);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const inb_dcl_clip *clip = &model->clips[i];
        if (!clip->name) return inb_fail(error, INB_ERROR_ARGUMENT, "clips", "one has no name");
        if (!(clip->duration >= 0 && clip->duration <= INB_MAX_TIME)) {
            return inb_fail(error, INB_ERROR_TIME, "clips", "a duration is not 0 to 4e12 ms");
        }
        if (model->skeleton && !clip->tracks) {
            return inb_fail(error, INB_ERROR_ARGUMENT, "clips", "one has no tracks to move a node");
        }
    }
    return INB_OK;
}

inb_status inb_dcl_add_model(inb_dcl_runtime *runtime, const inb_dcl_model_def *def,
                             inb_error *error) {
    inb_dcl_model_def model = inb_dcl_model_defaults();
    if (!runtime || !inb_adopt_def(&model, def)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_status status = check(&model, error);
    if (status != INB_OK) return status;
    inb_dcl_buffer *list = &runtime->models;
    if (!inb_dcl_buffer_reserve(runtime, list, list->count + 1, sizeof model) ||
        !inb_dcl_buffer_reserve(runtime, &runtime->scratch, scratch_for(model.skeleton), 1)) {
        return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    }
    inb_dcl_model_def *models = list->items;
    size_t index;
    if (!find(runtime, model.source, &index)) {
        memmove(models + index + 1, models + index, (list->count++ - index) * sizeof model);
    }
    models[index] = model;
    return INB_OK;
}

void inb_dcl_remove_model(inb_dcl_runtime *runtime, const char *source) {
    size_t index;
    if (!runtime || !source || !find(runtime, source, &index)) return;
    inb_dcl_model_def *models = runtime->models.items;
    memmove(models + index, models + index + 1, (--runtime->models.count - index) * sizeof *models);
}

inb_status inb_dcl_model_source_at(const inb_dcl_runtime *runtime, uint32_t entity, double time,
                                   const char **source) {
    if (!runtime || !source) return INB_ERROR_ARGUMENT;
    if (!inb_runtime_query_time(runtime, &time)) return INB_ERROR_TIME;
    *source = inb_snapshot_at(runtime, entity, time).source;
    return INB_OK;
}

const char *inb_dcl_model_source(const inb_dcl_runtime *runtime, uint32_t entity) {
    const char *source = NULL;
    inb_dcl_model_source_at(runtime, entity, INB_DCL_NOW, &source);
    return source;
}
