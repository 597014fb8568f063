// `model.lookAt`.
import { InbetweenError } from '../../../engine/errors';
import { JobKind, JobLayout, LookLayout } from '../../../engine/exports';
import { checkOptions } from '../../../engine/unknown';
import type { LookTarget } from '../../look-at';
import { checkNumber } from '../options';
import type { ModelPlayer } from '../player';
import { NodeFinder } from './node-finder';
import { constrain, CONSTRAINT_OPTIONS, type ConstraintMotion, type ConstraintOptions } from './constraint';
import { checkObject, checkPoint } from './job';

export interface LookOptions extends ConstraintOptions {
  /** The most degrees by which the head turns from where the clips have it. */
  limit?: number;
  /** The shares of the turn that the spine and the neck take. The head takes the rest. */
  spine?: number;
  neck?: number;
  /** Face the way that the target does, along its -Z as a camera or a headset, in place of looking at it. */
  rotation?: boolean;
  /** For a model that is not a humanoid: the node to turn, and the way that the model faces at rest. */
  head?: string | object;
  forward?: { x: number; y: number; z: number } | ArrayLike<number>;
}

export function lookAt(player: ModelPlayer, target: LookTarget, options: LookOptions = {}): ConstraintMotion<LookTarget> {
  checkOptions(options, [...CONSTRAINT_OPTIONS, 'limit=maxAngle', 'spine', 'neck', 'rotation', 'head', 'forward']);
  const finder = new NodeFinder(player, 'lookAt', options.humanoid);
  const { solver } = finder;
  const { engine, pose, tree } = solver;
  const limit = checkNumber('limit', options.limit ?? 70, 0, 180);
  const spineShare = checkNumber('spine', options.spine ?? Math.min(0.3, 1 - (options.neck || 0)), 0, 1);
  const neckShare = checkNumber('neck', options.neck ?? Math.min(0.3, 1 - spineShare), 0, 1);
  if (spineShare + neckShare > 1 + 1e-9) throw new InbetweenError('value', 'lookAt: the shares of the spine and the neck add up to more than 1');
  const { forward, rotation } = options;
  if (forward) checkPoint('lookAt: forward', forward);

  const head = finder.find(options.head ?? 'head', 'give the node to turn as "head"');
  const isHumanoid = head === finder.roles.head;
  const ifAbove = (node: number | undefined, below: number): number => (node !== undefined && tree.isBelow(below, node) ? node : -1);
  const neck = isHumanoid ? ifAbove(finder.roles.neck, head) : tree.parents[head];
  const spine = isHumanoid ? ifAbove(finder.roles.spine, neck < 0 ? head : neck) : -1;
  return constrain(solver, {
    kind: JobKind.Look,
    node: head,
    nodes: [],
    checkTarget: (given) => (rotation ? checkObject : checkPoint)('lookAt: the target', given),
    setUp(address) {
      finder.writeAxes(forward);
      if (engine.wasm.ik_job_measure_head(pose.address, address)) throw new InbetweenError('value', 'lookAt: forward has no length');
      const at = (address + JobLayout.look) >>> 2;
      const { f32, u32 } = engine.sync();
      u32[at + LookLayout.neck / 4] = neck;
      u32[at + LookLayout.spine / 4] = spine;
      f32[at + LookLayout.neckShare / 4] = neckShare;
      f32[at + LookLayout.spineShare / 4] = spineShare;
      f32[at + LookLayout.limit / 4] = limit;
    },
    read(address, present) {
      const at = (address + JobLayout.look) >>> 2;
      solver.readPoint(present, at + LookLayout.target / 4, rotation ? at + LookLayout.rotation / 4 : 0);
    },
  }, target, options);
}
