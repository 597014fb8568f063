// A small skinned character with Idle, Walk, Run and Wave clips, made in code.
// It is 1.75 m tall, stands on y = 0 and faces +Z, so its left is +X.
import { makeBody } from './character/body.js';
import { BASIC_MOVES, makeClips } from './character/clips.js';
import { makeSkeleton } from './character/skeleton.js';

export { SPEEDS } from './character/clips.js';

/**
 * Gives what GLTFLoader would, and the one mesh, `Body`, with its morphs `Smile` and `Blink`.
 * @param {typeof import('three')} THREE
 * @param {object} [options]
 * @param {boolean} [options.fingers] 65 joints in place of 25
 * @param {boolean} [options.travel] Walk and Run carry the hips forward, for root motion
 * @param {import('./character/clips.js').Move[]} [options.moves] more clips, such as those of character/game-moves.js
 * @param {number} [options.detail] scales the number of vertices round each part
 */
export function makeCharacter(THREE, { fingers = false, travel = false, moves = [], detail = 1 } = {}) {
  const joints = makeSkeleton(THREE, fingers);
  const bones = [...joints.values()].map(({ bone }) => bone);
  const material = new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.75 });
  const mesh = new THREE.SkinnedMesh(makeBody(THREE, joints, detail), material);
  mesh.name = 'Body';
  const scene = new THREE.Group();
  scene.name = 'Character';
  scene.add(bones[0], mesh).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton(bones));
  return { scene, animations: makeClips(THREE, joints, travel, [...BASIC_MOVES, ...moves]), mesh };
}
