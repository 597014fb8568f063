// inbetween-keyframes.min.js: `keyframes`, `tween` and `tween-sequence`. Other markup gets an error that names the full script.
import { InbetweenError } from '../engine/errors';
import { loadMarkup } from '../wasm/engine.wasm';
import { aframe, type TextComponent } from './aframe';
import { motionKinds } from './kinds';
import { register, runScript } from './register';

const FULL_SCRIPT_ONLY = ['keyframes-timeline', 'ik-look', 'ik-reach', 'ik-feet', 'ik-follow'];

function lacking(markup: string): string {
  return `${markup} needs inbetween-aframe.min.js in place of inbetween-keyframes.min.js`;
}

function refuse(markup: string): never {
  throw new InbetweenError('unsupported', lacking(markup));
}

const kinds = motionKinds({ clipPlan: () => refuse('clip'), joinTimeline: () => refuse('timeline') });

runScript(() => {
  const replace = (): void => console.error(`inbetween: ${lacking('data-replace')}`);
  if (!register({ parts: [loadMarkup], kinds, replace, yields: [...Object.keys(kinds), ...FULL_SCRIPT_ONLY] })) return;
  for (const name of FULL_SCRIPT_ONLY) {
    aframe.registerComponent(name, {
      schema: { default: '' },
      multiple: true,
      init(this: TextComponent): void {
        console.error(`inbetween: ${lacking(name)}`, this.el);
      },
    });
  }
});
