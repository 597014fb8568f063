// `inbetween/react`: hooks for React Three Fiber. '../three' is external to this bundle, so both share one engine.
export { useAnimator } from './animator';
export { useModel } from './model';
export { useMotion } from './motion';
