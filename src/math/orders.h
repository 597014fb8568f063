#ifndef INB_MATH_ORDERS_H
#define INB_MATH_ORDERS_H

/*
 * Added to an inb_euler_order. Each rotation has two sets of angles, and this takes the one that
 * people would write: 120 degrees about the middle axis is 0 120 0, and not 180 60 180.
 */
#define INB_ORDER_PLAIN 6

#endif
