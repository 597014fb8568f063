#include "base/support.h"

const char *inb_version(void) { return INB_VERSION; }

const char *inb_status_message(inb_status status) {
#define MESSAGE(name, message) message,
    static const char *const messages[] = {INB_STATUS_TABLE(MESSAGE)};
#undef MESSAGE
    return (size_t)status < INB_COUNT_OF(messages) ? messages[status] : "unknown status";
}

uint32_t inb_type_width(inb_type type) {
    static const uint8_t widths[] = {
        [INB_TYPE_NUMBER] = 1, [INB_TYPE_VEC2] = 2,       [INB_TYPE_VEC3] = 3,
        [INB_TYPE_VEC4] = 4,   [INB_TYPE_COLOR] = 3,      [INB_TYPE_BOOLEAN] = 1,
        [INB_TYPE_EULER] = 3,  [INB_TYPE_QUATERNION] = 4,
    };
    return (size_t)type < INB_COUNT_OF(widths) ? widths[type] : 0;
}

const inb_pose inb_identity = {.channel = {
                                   [INB_CHANNEL_ROTATION] = {0, 0, 0, 1},
                                   [INB_CHANNEL_SCALE] = {1, 1, 1},
                                   [INB_CHANNEL_TILING] = {1, 1},
                               }};

inb_pose inb_pose_identity(void) { return inb_identity; }
