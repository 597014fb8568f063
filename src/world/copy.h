/* The parts of a world's copy, in the order in which src/play/copy.c takes them. */
#ifndef INB_WORLD_COPY_H
#define INB_WORLD_COPY_H

#include "base/copier.h"
#include "world/world.h"

/* Gives `to` every column of `from`, long enough. What it holds stays. */
void inb_columns_fit(inb_copier *copier, inb_world *to, const inb_world *from);

/* Copies all but the targets, which stay `to`'s own. The records' clips are not retained. */
void inb_contents_copy(inb_copier *copier, inb_world *to, const inb_world *from);

/* src/mix/copy.c */
void inb_targets_copy(inb_copier *copier, inb_world *to, const inb_world *from);

/* src/play/copy.c: the whole, from one inb_world to another. */
inb_copy_function inb_world_transcribe;

#endif
