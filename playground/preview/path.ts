// The points that a motion takes its object through, and the room that a whole scene needs.
import type { Box3, Object3D, Vector3 } from 'three';
import type { Pose } from '../../js/index';
import { THREE } from '../aframe';
import type { Motion } from '../motion/motion';
import { sceneTime, type Cue, type Role, type Score } from '../scene/score';

/** A bead on every so many samples: they are evenly spaced in time, so their gaps show the speed. */
const BEAD_EVERY = 10;
const MOST_MARKERS = 256;
const OUTLINE_STEPS = 48;
const LAST_FRACTION = 1 - 1e-6;
const NEAR_GROUND = 5;
/** Where the tip of the box's nose is. */
export const NOSE = 0.95;

export interface Path {
  points: Vector3[];
  keys: Vector3[];
  /** Whether the object goes anywhere, and does not just turn. */
  travels: boolean;
}

export const NO_PATH: Path = { points: [], keys: [], travels: false };

export const grounded = (point: Vector3): Vector3 => point.clone().setY(0);
export const everyBead = <T>(samples: T[]): T[] => samples.filter((_, index) => index % BEAD_EVERY === 0);

export function turns({ target, clip }: Motion): boolean {
  return target?.type === 'euler' || target?.type === 'quaternion' || clip.channels.includes('rotation');
}

function pointOn(object: Object3D, x: number, y: number, z: number): Vector3 {
  object.updateMatrix();
  return new THREE.Vector3(x, y, z).applyMatrix4(object.matrix);
}

/** Lays a motion's own pose over what the whole scene gives. */
function overlay(object: Object3D, { target }: Motion, { value, position, rotation }: Pose): void {
  if (position) object.position.fromArray(position);
  if (rotation) object.quaternion.fromArray(rotation);
  if (target?.component === 'quaternion') object.quaternion.fromArray(value!);
  if (target?.component !== 'position' && target?.component !== 'rotation') return;
  const { component, axis = 0 } = target;
  value!.forEach((part, index) => {
    object[component][(['x', 'y', 'z'] as const)[axis + index]] = component === 'rotation' ? THREE.MathUtils.degToRad(part) : part;
  });
}

/** It follows the object's centre over the motion's first cycle; or if that stays put, its nose as it turns. */
export function trace(score: Score, cue: Cue): Path {
  const { motion } = cue;
  const { object } = score.roles[cue.place[0]].puppet;
  const probe = new THREE.Object3D();
  const pointsAt = (fraction: number, pose: Pose): Vector3[] => {
    // At the very end of a cycle, the next one has begun.
    score.seek(Math.max(0, sceneTime(cue, motion.timeAt(Math.min(fraction, LAST_FRACTION)))));
    probe.copy(object);
    // Among other motions, the path is where the object really goes, which a later motion may decide.
    if (score.solo && motion.parsed.properties.composite !== 'add') overlay(probe, motion, pose);
    return [pointOn(probe, 0, 0, 0), pointOn(probe, 0, 0, NOSE)];
  };
  const samples = motion.poses.map((pose, index, { length }) => pointsAt(index / (length - 1), pose));
  const moves = (which: number): boolean => samples.some((points) => points[which].distanceTo(samples[0][which]) > 1e-4);
  const travels = moves(0);
  if (cue.still || (!travels && !(turns(motion) && moves(1)))) return NO_PATH;
  const which = travels ? 0 : 1;
  const keys = motion.keys.slice(0, MOST_MARKERS).map(({ at, value }) => pointsAt(at, { value: [...value] })[which]);
  return { points: samples.map((points) => points[which]), keys, travels };
}

function cornersOf({ puppet: { object }, model }: Role, modelRoom: Box3): Vector3[] {
  const sides = model ? [modelRoom.min, modelRoom.max] : [-0.5, 0.5].map((side) => new THREE.Vector3().setScalar(side));
  const corners = sides.flatMap(({ x }) => sides.flatMap(({ y }) => sides.map(({ z }) => pointOn(object, x, y, z))));
  return Math.abs(object.position.y) < NEAR_GROUND ? [...corners, grounded(object.position)] : corners;
}

/** The objects' corners along the way, and the ground below them if that is near. */
export function outlineOf(score: Score, { points }: Path): Vector3[] {
  return Array.from({ length: OUTLINE_STEPS + 1 }, (_, step) => {
    score.seek((step / OUTLINE_STEPS) * score.span);
    return score.roles.flatMap((role) => cornersOf(role, score.modelRoom));
  }).flat().concat(everyBead(points));
}
