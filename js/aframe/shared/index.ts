// What the full script adds for rooms with several visitors: `clock: shared`, snapshots and `shared-motions`.
import type { Handle } from '../../host';
import { sharedTime, syncClock } from '../../shared/clock';
import { Follower } from '../../shared/follower';
import { aframe, type TextComponent } from '../aframe';
import { valuesOf } from '../text';
import { registerSharedMotions } from './shared-motions';
import { restore, snapshot, watchRemoval } from './snapshots';

function onMotion(this: TextComponent, motion: Handle): void {
  watchRemoval(this, motion);
  if (/clock/i.test(this.text) && /^shared$/i.test(valuesOf(this.text, this.kind, 'clock')[0])) Follower.of(motion).countFromOrigin();
}

/** `names` are the components that have been registered for motions. */
export function installSharing(names: readonly string[]): void {
  for (const name of names) Object.assign(aframe.components[name].Component.prototype, { onMotion, snapshot, restore });
  registerSharedMotions();
  Object.assign(aframe, { inbetween: { sharedTime, syncClock } });
}
