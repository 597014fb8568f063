// Finds what a tween's channel moves on any object that has a transform.
import { InbetweenError } from '../../engine/errors';
import { Channel, CHANNELS, Type } from '../../engine/exports';
import type { Finder } from '../../host/calls';
import type { PropertyBinding, Loose } from '../../host/target';

/** Binds the `position`, `quaternion` or `scale` that a tween moves, or throws. */
export function transformBinding(property: Finder['property'], root: Loose, channel: Channel): PropertyBinding {
  const turns = channel === Channel.Rotation;
  const name = turns ? 'quaternion' : CHANNELS[channel];
  const binding = channel < Channel.Offset ? property(root, name, false) : undefined;
  if (binding?.type === (turns ? Type.Quaternion : Type.Vec3)) return binding;
  throw new InbetweenError('value', `the target has no ${channel < Channel.Offset ? name : 'texture or material'} for this motion to move`);
}
