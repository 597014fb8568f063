/* meshoptimizer asserts that each stride suits its mode and filter, so this checks them first. */
#include "native/meshopt.h"

#include <meshoptimizer.h>
#include <string.h>

/* Debian has no static meshoptimizer. Weak symbols let a wholly static program link without it. */
#ifdef __linux__
#pragma weak meshopt_decodeVertexBuffer
#pragma weak meshopt_decodeIndexSequence
#pragma weak meshopt_decodeFilterQuat
#pragma weak meshopt_decodeFilterOct
#pragma weak meshopt_decodeFilterExp
#endif

#define BAD_STRIDE "its byteStride does not suit its mode and filter"
#define BAD_DATA "its data is damaged, or needs a later release of meshoptimizer"

static const char *apply_filter(const inb_gltf_compressed *view, void *plain) {
    if (strcmp(view->filter, "QUATERNION") == 0) {
        if (view->stride != 8) return BAD_STRIDE;
        meshopt_decodeFilterQuat(plain, view->count, view->stride);
    } else if (strcmp(view->filter, "OCTAHEDRAL") == 0) {
        if (view->stride > 8) return BAD_STRIDE;
        meshopt_decodeFilterOct(plain, view->count, view->stride);
    } else if (strcmp(view->filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(plain, view->count, view->stride);
    } else if (*view->filter && strcmp(view->filter, "NONE") != 0) {
        return "its filter is not one for keys";
    }
    return NULL;
}

const char *inb_gltf_decode_meshopt(const inb_gltf_compressed *view, void *plain) {
#ifdef __linux__
    if (!meshopt_decodeVertexBuffer) return "the program was linked without meshoptimizer";
#endif
    const uint32_t stride = view->stride;
    const inb_bytes bytes = view->bytes;
    /* A sparse accessor's indices may have this mode. */
    if (strcmp(view->mode, "INDICES") == 0) {
        if (stride != 2 && stride != 4) return BAD_STRIDE;
        if (meshopt_decodeIndexSequence(plain, view->count, stride, bytes.at, bytes.length))
            return BAD_DATA;
        return NULL;
    }
    if (strcmp(view->mode, "ATTRIBUTES") != 0) return "its mode is not ATTRIBUTES or INDICES";
    if (stride == 0 || stride > 256 || stride % 4 != 0) return BAD_STRIDE;
    if (meshopt_decodeVertexBuffer(plain, view->count, stride, bytes.at, bytes.length))
        return BAD_DATA;
    return apply_filter(view, plain);
}
