// What a binding builds on: targets, writing and listeners. Not public.
//
//   const stage = new Stage();
//   const aim = new Aim(target);                         // any Target; or one component of it
//   const part = new Part(stage, root, recipe, aim.type, (channel, spec) => aim);
//   const motion = new ClipMotion(part, { idle: true }).on('end', ({ time }) => next.beginAt(time));
//   new Timeline(stage).adopt(motion, '<+=200');
//   stage.advance(time);                                 // writes the targets, then calls the listeners
//
// A motion that the binding has added to the world by itself gets a handle by `new Handle(stage).attach()`, and
// what has to be written after each step goes in `stage.extras`.
export { ClipMotion, type ClipMotionOptions } from './clip-motion';
export { Handle, type Listener, type Motion, type MotionEvent } from './handle';
export { Part, type Aimer } from './part';
export { Stage, type Extra } from './stage';
export { Aim, isObject, type Loose, type Target } from './target';
export { holderOf, namesIn } from './targets/paths';
export { fromCSS, plainAim, toHex } from './targets/plain';
export { Timeline, type Position, type TimelineSettings } from './timeline';
export { Writer } from './writer';
