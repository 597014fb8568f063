/* Retargeting. JavaScript reads each result as an inb_tracks_def, by layout.ts. */
#include "exports.h"

EXPORT(inb_retargeter *, retargeter_create,
       (const inb_humanoid_def *source, const inb_humanoid_def *target, const inb_node_pair *pairs,
        uint32_t pair_count, const inb_tracks *sample)) {
    const inb_retargeter_def def = {sizeof def, pair_count, source, target, pairs, sample};
    inb_retargeter *retargeter = NULL;
    inb_retargeter_create(&def, &retargeter, &inb_js.error);
    return retargeter;
}

EXPORT(void, retargeter_destroy, (inb_retargeter * retargeter)) {
    inb_retargeter_destroy(retargeter);
}

EXPORT(inb_tracks_def *, retarget, (const inb_retargeter *retargeter, const inb_tracks *clip)) {
    inb_tracks_def *result = NULL;
    inb_retarget(retargeter, clip, &result, &inb_js.error);
    return result;
}

EXPORT(void, retarget_free, (const inb_retargeter *retargeter, inb_tracks_def *result)) {
    inb_retarget_free(retargeter, result);
}
