// `model.reach`.
import { InbetweenError } from '../../../engine/errors';
import { Hold, JobKind, JobLayout, ReachLayout } from '../../../engine/exports';
import { checkOptions } from '../../../engine/unknown';
import type { LookTarget } from '../../look-at';
import { checkNumber } from '../options';
import type { ModelPlayer } from '../player';
import { NodeFinder } from './node-finder';
import { constrain, CONSTRAINT_OPTIONS, type ConstraintMotion, type ConstraintOptions } from './constraint';
import { checkObject, checkPoint } from './job';

export interface ReachOptions extends ConstraintOptions {
  /** An object or a point in world space, which the elbow or the knee turns to. */
  pole?: LookTarget;
  /** `true` gives the end the target's rotation. `grip` closes a hand on the target, as on a WebXR controller. */
  rotation?: boolean | 'grip';
  /** The share of the limb's length, either side of full reach, over which it straightens. */
  soften?: number;
  /** The two nodes that turn, the upper first. By default a humanoid's, or else the end's parent and grandparent. */
  joints?: readonly [upper: string | object, lower: string | object];
}

export function reach(player: ModelPlayer, end: string | object, target: LookTarget, options: ReachOptions = {}): ConstraintMotion<LookTarget> {
  checkOptions(options, [...CONSTRAINT_OPTIONS, 'pole=hint', 'rotation', 'soften', 'joints']);
  const finder = new NodeFinder(player, 'reach', options.humanoid);
  const { solver } = finder;
  const { rotation = false } = options;
  const hold = [false, true, 'grip'].indexOf(rotation) as Hold;
  if (hold < 0) throw new InbetweenError('value', `rotation: expected true, false or "grip", not ${String(rotation)}`, { property: 'rotation' });
  const pole = options.pole == null ? undefined : checkPoint('reach: the pole', options.pole);
  const soften = options.soften === undefined ? undefined : checkNumber('soften', options.soften, 0, 1);
  const limb = finder.limbTo(finder.find(end, 'give a node or its name'), options.joints);
  return constrain(solver, {
    kind: JobKind.Reach,
    node: limb.end,
    nodes: [limb.lower],
    checkTarget: (given) => (hold === Hold.None ? checkPoint : checkObject)('reach: the target', given),
    setUp(address) {
      finder.measure(address, 0, limb);
      const def = address + JobLayout.reach;
      const { f32, u32, u8 } = solver.engine.sync();
      u32[(def + ReachLayout.hold) >>> 2] = hold;
      u8[def + ReachLayout.hasPole] = +!!pole;
      if (soften !== undefined) f32[(def + ReachLayout.soften) >>> 2] = soften;
    },
    read(address, present) {
      const at = (address + JobLayout.reach) >>> 2;
      solver.readPoint(present, at + ReachLayout.target / 4, hold === Hold.None ? 0 : at + ReachLayout.rotation / 4);
      if (pole) solver.readPoint(pole, at + ReachLayout.pole / 4);
    },
  }, target, options);
}
