// What a binding builds on: targets, writing, handles and listeners. None of it is public.
//
//   const stage = new Stage();
//   const binding = new PropertyBinding(target);          // any Target, or one component of it
//   const motion = new ValueMotion(stage, root, recipe, binding.recipeType, (channel, spec) => binding);
//   const handle = new Handle(motion, { idle: true }).on('end', ({ time }) => next.beginAt(time));
//   stage.advance(time);                                  // writes the targets, then calls the listeners
//
// Anything else that follows a clock, such as an array or a model's clip, is a subclass of Playable. What has to be
// written after each step goes in `stage.extensions`.
export { Handle, type HandleOptions } from './handle';
export type { Listener, Motion, MotionEvent } from './motion';
export { flagsOf, Group, grouped, Playable } from './playable';
export { Stage, type Extension } from './stage';
export { isObject, PropertyBinding, type Loose, type Target } from './target';
export { holderOf, namesIn } from './targets/paths';
export { fromCSS, plainBinding, toHex } from './targets/plain';
export { Timeline, type Position, type TimelineTiming } from './timeline';
export { ValueMotion, type Binder } from './value-motion';
export { Writer } from './writer';
