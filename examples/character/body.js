// The character's skin: one geometry of turned shapes, with colours, weights and two morphs.
import { FINGERS, jointOf, SIDES, smooth } from './skeleton.js';

/** @typedef {[x: number, y: number, z: number]} Point */
/** @typedef {[height: number, radius: number, color?: number]} Ring A colour holds until the next. */
/** @typedef {(point: Point) => [joint: string, weight: number][]} Weights */
/** @typedef {(point: Point, morph?: string) => Point} Shape From the turned shape into the model. */

const MORPHS = ['Smile', 'Blink'];
const [SKIN, CHEEK, DARK, CREAM] = [0xf6c9a0, 0xf29a8a, 0x2b2233, 0xfff4e0];
const [JUMPER, TROUSERS, HAT, SHOE] = [0xf2762e, 0x35507d, 0x1fa39a, 0xd9433b];
const HEAD = { y: 1.43, width: 0.205, height: 0.19, depth: 0.19 };

/** A unit ball. @type {(color: number, steps?: number) => Ring[]} */
const ball = (color, steps = 4) =>
  Array.from({ length: steps + 1 }, (_, i) => [-Math.cos((Math.PI * i) / steps), Math.sin((Math.PI * i) / steps), color]);

/** @type {(centre: Point, size: Point) => Shape} */
const at = (centre, size) => ([x, y, z]) => [centre[0] + x * size[0], centre[1] + y * size[1], centre[2] + z * size[2]];

/** From the middle of the face, and above its surface. @type {(x: number, y: number, out: number) => Point} */
const onFace = (x, y, out) => [x, HEAD.y + y, HEAD.depth * Math.sqrt(1 - (x / HEAD.width) ** 2 - (y / HEAD.height) ** 2) + out];

/** @type {(joint: string) => Weights} */
const rigid = (joint) => () => [[joint, 1]];

/**
 * @param {typeof import('three')} THREE
 * @param {Map<string, import('./skeleton.js').Joint>} joints
 * @param {number} detail
 */
export function makeBody(THREE, joints, detail) {
  /** @type {Record<string, number[]>} */
  const data = { position: [], color: [], skinIndex: [], skinWeight: [], index: [], Smile: [], Blink: [] };

  /** Turns the rings, lowest first, about Y. @type {(rings: Ring[], round: number, shape: Shape, weights: Weights) => void} */
  const turn = (rings, round, shape, weights) => {
    const sides = Math.max(3, Math.round(round * detail));
    const color = new THREE.Color();
    for (const [row, [height, radius, paint]] of rings.entries()) {
      if (paint) color.set(paint);
      const first = data.position.length / 3;
      for (let i = 0; i < sides; i++) {
        /** @type {Point} */
        const plain = [radius * Math.sin((2 * Math.PI * i) / sides), height, radius * Math.cos((2 * Math.PI * i) / sides)];
        const point = shape(plain);
        data.position.push(...point);
        data.color.push(color.r, color.g, color.b);
        for (const morph of MORPHS) data[morph].push(...shape(plain, morph).map((moved, axis) => moved - point[axis]));
        const shares = weights(point).filter(([, weight]) => weight > 0);
        for (let slot = 0; slot < 4; slot++) {
          data.skinIndex.push(shares[slot] ? jointOf(joints, shares[slot][0]).index : 0);
          data.skinWeight.push(shares[slot]?.[1] ?? 0);
        }
        const [here, next] = [first + i, first + ((i + 1) % sides)];
        if (row > 0) data.index.push(here - sides, next - sides, next, here - sides, next, here);
      }
    }
  };

  /** Each joint takes over from the one before, within `reach` of its height. @type {(names: string[], reach: number) => Weights} */
  const along = (names, reach) => ([, y]) => {
    const heights = names.map((name) => jointOf(joints, name).place.y);
    const onward = Math.sign(heights[heights.length - 1] - heights[0]) * reach;
    const past = heights.map((height, i) => (i === 0 ? 1 : smooth(height - onward, height + onward, y)));
    return names.map((name, i) => [name, past[i] - (past[i + 1] ?? 0)]);
  };

  /** Leans a shape onto the line through two joints. @type {(from: string, to: string) => Shape} */
  const through = (from, to) => ([x, y, z]) => {
    const [a, b] = [jointOf(joints, from).place, jointOf(joints, to).place];
    const centre = a.clone().lerp(b, (y - a.y) / (b.y - a.y));
    return [centre.x + x, y, centre.z + z];
  };

  turn(
    [[0.7, 0, TROUSERS], [0.72, 0.1], [0.77, 0.162], [0.83, 0.172], [0.832, 0.185, JUMPER], [0.89, 0.188], [0.96, 0.184],
      [1.02, 0.178], [1.022, 0.178, CREAM], [1.07, 0.172], [1.072, 0.172, JUMPER], [1.14, 0.172], [1.19, 0.15], [1.215, 0.08],
      [1.217, 0.09, CREAM], [1.25, 0.095], [1.28, 0.06]],
    14, at([0, 0, 0], [1, 1, 0.8]), along(['Hips', 'Spine', 'Spine1', 'Spine2', 'Neck'], 0.06),
  );

  const head = rigid('Head');
  turn(ball(SKIN, 10), 16, at([0, HEAD.y, 0], [HEAD.width, HEAD.height, HEAD.depth]), head);
  turn(
    [[1.49, 0.19, CREAM], [1.495, 0.212], [1.54, 0.205], [1.545, 0.197, HAT], [1.6, 0.168], [1.645, 0.1], [1.665, 0]],
    16, ([x, y, z]) => [x, y + 0.14 * z, 0.95 * z - 0.14 * (y - 1.47)], head,
  );
  turn(ball(CREAM, 5), 8, at([0, 1.7, -0.03], [0.05, 0.05, 0.05]), rigid('HeadTop'));
  turn(ball(CHEEK), 6, ([x, y, z]) => onFace(0.02 * x, 0.015 * y - 0.025, 0.02 * z), head);
  // The mouth is turned about X, to have rings along its curve.
  turn(ball(DARK, 6), 6, ([down, across, z], morph) => {
    const [width, open] = morph === 'Smile' ? [0.062, 0.024] : [0.045, 0.006];
    return onFace(width * across, -0.078 + 0.02 * across ** 2 - open * (down + 0.5 * Math.hypot(down, z)), 0.006 * z);
  }, head);

  for (const [side, mirror] of SIDES) {
    turn(ball(DARK), 8, ([x, y, z], morph) =>
      onFace(mirror * 0.072 + 0.019 * x, 0.012 + (morph === 'Blink' ? 0.004 : 0.03) * y, 0.01 * z), head);
    turn(ball(CHEEK), 6, ([x, y, z], morph) =>
      onFace(mirror * 0.115 + 0.026 * x, (morph === 'Smile' ? -0.036 : -0.046) + 0.018 * y, 0.005 * z), head);
    turn(ball(SKIN), 6, at([mirror * 0.2, HEAD.y - 0.01, 0], [0.025, 0.04, 0.028]), head);

    const named = (/** @type {string[]} */ ...names) => names.map((name) => side + name);
    turn(
      [[0.755, 0, CREAM], [0.757, 0.047], [0.785, 0.048], [0.787, 0.052, JUMPER], [0.88, 0.054], [0.92, 0.055], [0.95, 0.056],
        [0.98, 0.057], [1.02, 0.058], [1.13, 0.062], [1.172, 0.05], [1.195, 0]],
      8, through(`${side}Arm`, `${side}Hand`), along(named('Arm', 'ForeArm'), 0.06),
    );

    const hand = rigid(`${side}Hand`);
    if (joints.has(`${side}HandThumb1`)) {
      turn(ball(SKIN, 5), 8, at([mirror * 0.269, 0.712, 0], [0.028, 0.055, 0.056]), hand);
      for (const finger of [...FINGERS, 'Thumb']) {
        const chain = [1, 2, 3, 4].map((link) => `${side}Hand${finger}${link}`);
        const rings = chain.map((name) => /** @type {Ring} */ ([jointOf(joints, name).place.y, 0.014])).reverse();
        turn([[rings[0][0] - 0.01, 0, SKIN], ...rings, [rings[3][0] + 0.02, 0.01]], 5, through(chain[0], chain[3]),
          along([`${side}Hand`, ...chain.slice(0, 3)], 0.012));
      }
    } else {
      turn(ball(SKIN, 5), 8, at([mirror * 0.271, 0.7, 0], [0.036, 0.068, 0.054]), hand);
      turn(ball(SKIN), 6, at([mirror * 0.262, 0.715, 0.052], [0.02, 0.024, 0.03]), hand);
    }

    turn(
      [[0.07, 0.04, CREAM], [0.14, 0.043], [0.142, 0.06, TROUSERS], [0.34, 0.064], [0.39, 0.066], [0.43, 0.068], [0.47, 0.07],
        [0.52, 0.072], [0.68, 0.08], [0.77, 0.08], [0.83, 0.05]],
      8, through(`${side}UpLeg`, `${side}Foot`), along(['Hips', ...named('UpLeg', 'Leg', 'Foot')], 0.07),
    );
    // A shoe is turned about Z, from heel to toe, and flattened onto the ground.
    turn(
      [[-0.075, 0, SHOE], [-0.068, 0.65], [-0.04, 0.95], [0.02, 1], [0.08, 0.9], [0.11, 0.86], [0.125, 0.84], [0.127, 0.84, CREAM],
        [0.17, 0.66], [0.19, 0.35], [0.195, 0]],
      10, ([x, z, down]) => [mirror * 0.09 + 0.066 * x, Math.max(0.03 - 0.082 * down, 0), z],
      ([, , z]) => [[`${side}Foot`, smooth(0.13, 0.09, z)], [`${side}ToeBase`, smooth(0.09, 0.13, z)]],
    );
  }

  const geometry = new THREE.BufferGeometry().setIndex(data.index);
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(data.position, 3));
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(data.color, 3));
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(data.skinIndex, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(data.skinWeight, 4));
  geometry.computeVertexNormals();
  geometry.morphAttributes.position = MORPHS.map((name) => Object.assign(new THREE.Float32BufferAttribute(data[name], 3), { name }));
  geometry.morphTargetsRelative = true;
  return geometry;
}
