/*
 * What every other header shares: limits, errors, memory and values.
 *
 * A definition struct starts with `size`, and you get it from its defaults function. Later releases
 * only append fields, and read only the first `size` bytes of your struct.
 */
#ifndef INBETWEEN_BASE_H
#define INBETWEEN_BASE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(__wasm__) && !defined(_WIN32)
#define INB_API __attribute__((visibility("default")))
#else
#define INB_API
#endif

/*
 * A defaults function is compiled into your program, so it returns the struct as your headers
 * declare it. The library also exports each defaults function, for other languages. An exported
 * function returns the library's own struct, which a later release may have made longer, so receive
 * it in a buffer of INB_MAX_DEF_BYTES.
 */
#ifndef INB_DEFAULTS
#define INB_DEFAULTS static inline
#endif
#define INB_MAX_DEF_BYTES 1024

/* Anonymous structs are standard in C11, and an extension in C++. */
#ifdef __GNUC__
#define INB_NAMELESS __extension__
#else
#define INB_NAMELESS
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define INB_VERSION "0.1.0"

/* Anything above a limit is refused with INB_ERROR_LIMIT. */
#define INB_MAX_TEXT_BYTES 16777216
#define INB_MAX_KEYS 1000000
#define INB_MAX_BEZIER_POINTS 4096
#define INB_MAX_STEPS 65536
#define INB_MAX_MESSAGE_BYTES 16777216
#define INB_MAX_TIME 4e12  /* ms, about 126 years: any time, duration or delay */
#define INB_MAX_VALUE 1e30 /* the magnitude of any value, direction or tween speed */
#define INB_MAX_SPEED 1e6  /* the magnitude of a motion's speed */

/* In a time field: derive the time from the other fields. */
#define INB_AUTO (-DBL_MAX)

#define INB_STATUS_TABLE(X)                                                                        \
    X(INB_OK, "no error")                                                                          \
    X(INB_ERROR_MEMORY, "out of memory")                                                           \
    X(INB_ERROR_ARGUMENT, "a pointer is null, or a struct is not from its defaults function")      \
    X(INB_ERROR_VALUE, "a value is not allowed")                                                   \
    X(INB_ERROR_SYNTAX, "the text cannot be read")                                                 \
    X(INB_ERROR_LIMIT, "the input is above a limit")                                               \
    X(INB_ERROR_TIME, "the time is not finite, is out of range or goes backwards")                 \
    X(INB_ERROR_HANDLE, "the motion has been removed, or never existed")                           \
    X(INB_ERROR_MESSAGE, "the message is malformed")                                               \
    X(INB_ERROR_UNSUPPORTED, "this machine or format cannot do that")

#define INB_STATUS_NAME(name, message) name,
typedef enum inb_status { INB_STATUS_TABLE(INB_STATUS_NAME) } inb_status;
#undef INB_STATUS_NAME

/* The cause of a failure, or a warning. Every `inb_error *` parameter may be NULL. */
typedef struct inb_error {
    inb_status status;     /* INB_OK in a warning */
    uint32_t offset;       /* bytes into the text or message */
    uint32_t length;       /* bytes at fault; may be 0 */
    uint32_t line, column; /* from 1, in characters; 0 where the input was not text */
    uint32_t reserved[3];
    char property[32]; /* the property at fault, as text spells it; may be empty */
    char message[320]; /* one line of UTF-8, complete in itself */
} inb_error;

/* A custom allocator, which must outlive its allocations. Passing NULL for one selects malloc. */
typedef struct inb_allocator {
    /* As realloc: a null block allocates, a size of 0 frees, and failure returns NULL. */
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} inb_allocator;

typedef enum inb_type {
    INB_TYPE_NONE,
    INB_TYPE_NUMBER,
    INB_TYPE_VEC2,
    INB_TYPE_VEC3,
    INB_TYPE_VEC4,
    INB_TYPE_COLOR,     /* sRGB red, green and blue, 0 to 1 */
    INB_TYPE_BOOLEAN,   /* 0 or 1 */
    INB_TYPE_EULER,     /* x y z in degrees, order YXZ */
    INB_TYPE_QUATERNION /* x y z w */
} inb_type;

/*
 * One value that a clip drives. Keyframes drive VALUE, and with `orient` also ROTATION. Tweens
 * drive the channels from POSITION on.
 */
typedef enum inb_channel {
    INB_CHANNEL_VALUE,
    INB_CHANNEL_POSITION,
    INB_CHANNEL_ROTATION,
    INB_CHANNEL_SCALE,
    INB_CHANNEL_OFFSET,
    INB_CHANNEL_TILING,
    INB_CHANNEL_COUNT
} inb_channel;

/* Four floats for each channel, in the order of inb_channel. Unused floats are 0. */
typedef union inb_pose {
    INB_NAMELESS struct {
        float value[4];    /* of the clip's inb_type */
        float position[4]; /* x y z */
        float rotation[4]; /* quaternion x y z w */
        float scale[4];    /* x y z */
        float offset[4];   /* texture u v, then u v wrapped to 0..1 (optional as input) */
        float tiling[4];   /* texture u v */
    };
    float channel[8][4];
} inb_pose;

/* The release of the library that is linked, which may be later than INB_VERSION. */
INB_API const char *inb_version(void);

INB_API const char *inb_status_message(inb_status status);

/* The floats in one value, 1 to 4; 0 for INB_TYPE_NONE or an unknown type. */
INB_API uint32_t inb_type_width(inb_type type);

/* No translation or rotation, a scale and tiling of 1, and a value of 0. */
INB_API inb_pose inb_pose_identity(void);

/* Convert between Euler angles, in degrees and order YXZ, and a unit quaternion. */
INB_API void inb_euler_to_quaternion(const float euler[3], float quaternion[4]);
INB_API void inb_quaternion_to_euler(const float quaternion[4], float euler[3]);

#ifdef __cplusplus
}
#endif
#endif
