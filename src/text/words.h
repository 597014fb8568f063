/* The keywords that the parser and the printers share, as word lists in the order of each enum. */
#ifndef INB_TEXT_WORDS_H
#define INB_TEXT_WORDS_H

#define INB_BOOLEAN_WORDS "false true"
#define INB_DIRECTION_WORDS "normal=none reverse alternate alternate-reverse"
#define INB_FILL_WORDS "forwards backwards both none"
#define INB_INTERPOLATION_WORDS "linear catmullrom bezier step slerp spline squad"
#define INB_EASE_OVER_WORDS "auto segment cycle"
#define INB_PACE_WORDS "keys constant"
#define INB_ORIENT_WORDS "none +z=z -z"
#define INB_COLOR_SPACE_WORDS "srgb linear hsv oklab"
#define INB_COMPOSITE_WORDS "auto cover replace add"
#define INB_SPRING_WORDS "smooth snappy bouncy"
#define INB_JUMP_WORDS "jump-end=end jump-start=start jump-none jump-both"
#define INB_MOVEMENT_TYPE_WORDS "offset=TMT_OFFSET tiling=TMT_TILING"
#define INB_LOOP_WORDS "none=false restart=true=TL_RESTART yoyo=TL_YOYO"

/* JavaScript prints a failed calculation as these. They are never read as a colour or an event. */
#define INB_NOT_FINITE_WORDS "NaN Infinity"

/* Each of INB_SPRING_WORDS has this duration, and this much more bounce than the one before. */
#define INB_NAMED_SPRING_DURATION 500
#define INB_NAMED_SPRING_BOUNCE 0.15

/* From INB_TWEEN_MOVE on. */
#define INB_MODE_WORDS                                                                             \
    "move rotate scale texture-move move-rotate-scale rotate-continuous move-continuous "          \
    "texture-move-continuous"

#endif
