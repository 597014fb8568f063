/* The numbers that js/host passes to the exports of worlds.c and targets.c. See layout.def. */
#ifndef INB_WASM_COMMANDS_H
#define INB_WASM_COMMANDS_H

/* For motion_command. js/host/commands.ts depends on their order. */
typedef enum inb_js_command {
    INB_JS_COMMAND_BEGIN,
    INB_JS_COMMAND_RESTART,
    INB_JS_COMMAND_BEGIN_AT,
    INB_JS_COMMAND_SEEK,
    INB_JS_COMMAND_SEEK_FRACTION,
    INB_JS_COMMAND_REVERSE,
    INB_JS_COMMAND_PLAY,
    INB_JS_COMMAND_PAUSE,
    INB_JS_COMMAND_SET_SPEED,
    INB_JS_COMMAND_DRIVE_SPEED,
    INB_JS_COMMAND_STOP,
    INB_JS_COMMAND_REVERT, /* it has its own export, which a build may leave out */
    INB_JS_COMMAND_SET_WEIGHT,
    INB_JS_COMMAND_DRIVE_WEIGHT,
    INB_JS_COMMAND_REPORT_STEPS,
    INB_JS_COMMAND_REBASE,
    INB_JS_COMMAND_REMOVE
} inb_js_command;

/* For target_command. */
typedef enum inb_js_target_action {
    INB_JS_TARGET_SET,
    INB_JS_TARGET_SET_LATE,
    INB_JS_TARGET_SET_ORDER,
    INB_JS_TARGET_STOP,
    INB_JS_TARGET_REPUBLISH,
    INB_JS_TARGET_REMOVE
} inb_js_target_action;

/* The boolean fields of a motion's or a timeline's definition. */
typedef enum inb_js_flag {
    INB_JS_FLAG_PAUSED = 1,
    INB_JS_FLAG_IDLE = 2,
    INB_JS_FLAG_LATE_START = 4,
    INB_JS_FLAG_RIVAL = 8,
    INB_JS_FLAG_YOYO = 16
} inb_js_flag;

/* Where motion_describe leaves each field among the results. The first five are the progress. */
typedef enum inb_js_info {
    INB_JS_INFO_PHASE,
    INB_JS_INFO_STEP,
    INB_JS_INFO_CYCLE,
    INB_JS_INFO_CYCLE_FRACTION,
    INB_JS_INFO_MIRRORED,
    INB_JS_INFO_TIME,
    INB_JS_INFO_SPEED,
    INB_JS_INFO_WEIGHT,
    INB_JS_INFO_DURATION,
    INB_JS_INFO_FRACTION,
    INB_JS_INFO_LENGTH
} inb_js_info;

#endif
