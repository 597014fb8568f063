/* What a node's name says about it, in the naming schemes of the common tools. */
#ifndef INB_HUMANOID_NAMES_H
#define INB_HUMANOID_NAMES_H

#include "humanoid/roles.h"

/* A word for a part of the body. Schemes differ on which bone an arm, leg, shoulder or hip is. */
typedef enum inb_body_word {
    INB_WORD_NONE,
    INB_WORD_HIP,
    INB_WORD_SPINE,
    INB_WORD_NECK,
    INB_WORD_HEAD,
    INB_WORD_JAW,
    INB_WORD_EYE,
    INB_WORD_THIGH,
    INB_WORD_LEG,
    INB_WORD_SHIN,
    INB_WORD_ANKLE,
    INB_WORD_FOOT,
    INB_WORD_TOES,
    INB_WORD_SHOULDER,
    INB_WORD_UPPER_ARM,
    INB_WORD_ARM,
    INB_WORD_FOREARM,
    INB_WORD_WRIST,
    INB_WORD_HAND,
    INB_WORD_THUMB, /* the other fingers follow in order */
    INB_WORD_INDEX,
    INB_WORD_MIDDLE,
    INB_WORD_RING,
    INB_WORD_LITTLE
} inb_body_word;

typedef struct inb_bone_name {
    uint8_t word;   /* an inb_body_word */
    uint8_t side;   /* INB_LEFT, INB_RIGHT or INB_NO_SIDE */
    bool deforms;   /* marked DEF, as Rigify marks the bones that move the skin */
    bool is_helper; /* a control, twist or end bone */
} inb_bone_name;

/* `name` may be NULL. */
inb_bone_name inb_read_bone_name(const char *name);

#endif
