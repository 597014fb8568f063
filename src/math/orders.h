#ifndef INB_MATH_ORDERS_H
#define INB_MATH_ORDERS_H

/*
 * A flag to add to an inb_euler_order. Every rotation has two sets of Euler angles, and this
 * selects the set that a person would write: 120 degrees about the middle axis is 0 120 0, not 180
 * 60 180.
 */
#define INB_ORDER_PLAIN 6

#endif
