// inbetween-keyframes.min.js: `keyframes`, `tween` and `tween-sequence`. Other markup gets an error that names the full script.
import { InbetweenError } from '../engine/errors';
import { loadMarkup } from '../wasm/engine.wasm';
import { aframe, type TextComponent } from './aframe';
import { motionKinds } from './kinds';
import { register, runScript } from './register';

const TIMELINE = 'keyframes-timeline';

function lacking(markup: string): string {
  return `${markup} needs inbetween-aframe.min.js in place of inbetween-keyframes.min.js`;
}

function refuse(markup: string): never {
  throw new InbetweenError('unsupported', lacking(markup));
}

const kinds = motionKinds({ clipPlan: () => refuse('clip'), joinTimeline: () => refuse('timeline') });

runScript(() => {
  const replace = (): void => console.error(`inbetween: ${lacking('data-replace')}`);
  if (!register({ parts: [loadMarkup], kinds, replace, yields: [...Object.keys(kinds), TIMELINE] })) return;
  aframe.registerComponent(TIMELINE, {
    schema: { default: '' },
    init(this: TextComponent): void {
      console.error(`inbetween: ${lacking(TIMELINE)}`, this.el);
    },
  });
});
