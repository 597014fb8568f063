// `model.plantFeet`.
import { InbetweenError } from '../../../engine/errors';
import { FeetLayout, GroundLayout, JobKind, JobLayout, LimbLayout } from '../../../engine/exports';
import { checkOptions } from '../../../engine/unknown';
import { isObject, type Loose } from '../../../host';
import { checkNumber } from '../options';
import type { ModelPlayer } from '../player';
import { NodeFinder } from './node-finder';
import { constrain, CONSTRAINT_OPTIONS, type ConstraintMotion, type ConstraintOptions } from './constraint';
import type { Solver } from './solver';

type Normal = { x: number; y: number; z: number } | ArrayLike<number>;
type AtPoint<T> = (x: number, z: number) => T | null | undefined;

/** The ground at a point in world space: its height, or that with its normal. No height means that there is no ground. */
export type Ground =
  | AtPoint<number | { height: number; normal?: Normal | null }>
  | { height: number | AtPoint<number>; normal?: Normal | AtPoint<Normal> };

export interface FeetOptions extends ConstraintOptions {
  /** In leg lengths: how far below the model's floor the ground is followed. At twice that depth it is ignored. */
  drop?: number;
}

/** The distance between the heights from which a slope is worked out, in leg lengths. */
const SLOPE_STEP = 0.05;

function valueAt(source: Loose[string], x: number, z: number): Loose[string] {
  return typeof source === 'function' ? source(x, z) : source;
}

function heightOf(sample: Loose[string], x: number, z: number): number {
  return (typeof sample === 'number' ? sample : valueAt(sample?.height, x, z)) ?? NaN;
}

/** The gentler of the slopes on the two sides of a point, so that the edge of a stair is no slope at all. */
function slopeAt(ground: Loose, x: number, z: number, height: number, dx: number, dz: number): number {
  const ahead = heightOf(valueAt(ground, x + dx, z + dz), x + dx, z + dz) - height;
  const behind = height - heightOf(valueAt(ground, x - dx, z - dz), x - dx, z - dz);
  return ahead * behind > 0 ? (Math.abs(ahead) < Math.abs(behind) ? ahead : behind) / (dx + dz) : 0;
}

/** Fills the inb_ground at an index in wasm floats, for the ground under a foot. */
function readGround({ engine, pose, origin, player }: Solver, ground: Loose, foot: number, step: number, at: number): void {
  engine.wasm.ik_locate(pose.address, foot);
  const x = origin[0] + engine.sync().f32[engine.poseAt];
  const z = origin[2] + engine.f32[engine.poseAt + 2];
  const sample = valueAt(ground, x, z);
  const height = heightOf(sample, x, z);
  const hasGround = Number.isFinite(height);
  const normal = hasGround && typeof sample !== 'number' ? valueAt(sample.normal, x, z) : undefined;
  const normalX = normal ? (normal.x ?? normal[0]) : hasGround ? -slopeAt(ground, x, z, height, step, 0) : 0;
  const normalZ = normal ? (normal.z ?? normal[2]) : hasGround ? -slopeAt(ground, x, z, height, 0, step) : 0;
  if (!player.rig) return;
  const { f32 } = engine.sync();
  f32[at + GroundLayout.point / 4] = x - origin[0];
  f32[at + GroundLayout.point / 4 + 1] = hasGround ? height - origin[1] : 0;
  f32[at + GroundLayout.point / 4 + 2] = z - origin[2];
  f32[at + GroundLayout.normal / 4] = normalX;
  f32[at + GroundLayout.normal / 4 + 1] = normal ? (normal.y ?? normal[1]) : +hasGround;
  f32[at + GroundLayout.normal / 4 + 2] = normalZ;
}

function checkGround(ground: unknown): Loose {
  if (typeof ground === 'function' || (isObject(ground) && (typeof ground.height === 'function' || Number.isFinite(ground.height)))) return ground as Loose;
  throw new InbetweenError('argument', 'plantFeet: the ground must be a function of x and z, or { height, normal }');
}

export function plantFeet(player: ModelPlayer, ground: Ground, options: FeetOptions = {}): ConstraintMotion<Ground> {
  checkOptions(options, [...CONSTRAINT_OPTIONS, 'drop']);
  const finder = new NodeFinder(player, 'plantFeet', options.humanoid);
  const { solver } = finder;
  const { engine, tree } = solver;
  const drop = checkNumber('drop', options.drop ?? 1, 0, Infinity);
  const legs = ['leftFoot', 'rightFoot'].map((role) => finder.limbTo(finder.find(role, 'use reach for each foot')));
  let hips = finder.roles.hips!;
  while (hips >= 0 && !legs.every(({ upper }) => tree.isBelow(upper, hips))) hips = tree.parents[hips];
  if (hips < 0) throw new InbetweenError('value', 'plantFeet: the legs hang from no common node');
  return constrain(solver, {
    kind: JobKind.Feet,
    node: hips,
    nodes: legs.flatMap(({ lower, end }) => [lower, end]),
    checkTarget: checkGround,
    setUp(address) {
      legs.forEach((leg, i) => finder.measure(address, i, leg));
      engine.sync().f32[(address + JobLayout.feet + FeetLayout.drop) >>> 2] = drop;
    },
    read(address, present) {
      const step = SLOPE_STEP * engine.sync().f32[(address + JobLayout.limbs + LimbLayout.length) >>> 2] * solver.scale;
      const grounds = address + JobLayout.feet + FeetLayout.ground;
      for (let i = 0; i < 2 && player.rig; i++) readGround(solver, present, legs[i].end, step, (grounds + GroundLayout.SIZE * i) >>> 2);
    },
  }, ground, options);
}
