// `inbetween/react`: hooks for React Three Fiber. The bundles leave '../three' outside, so there is one engine.
export { useAnimator } from './animator';
export { useModel } from './model';
export { useMotion } from './motion';
