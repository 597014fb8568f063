// Finds what is to move in plain objects and arrays.
import { InbetweenError } from '../engine/errors';
import { Channel, CHANNELS, Type } from '../engine/exports';
import type { Finder } from './calls';
import type { Aim, Loose } from './target';
import { plainAim } from './targets/plain';

/** Aims at the `position`, `quaternion` or `scale` that a tween moves, or throws. */
export function transformAim(property: Finder['property'], root: Loose, channel: Channel): Aim {
  const turns = channel === Channel.Rotation;
  const name = turns ? 'quaternion' : CHANNELS[channel];
  const aim = channel < Channel.Offset ? property(root, name, false) : undefined;
  if (aim?.type === (turns ? Type.Quaternion : Type.Vec3)) return aim;
  throw new InbetweenError('value', `the target has no ${channel < Channel.Offset ? name : 'texture or material'} for this motion to move`);
}

export const plainFinder: Finder = { property: plainAim, channel: (root, channel) => transformAim(plainAim, root, channel) };
