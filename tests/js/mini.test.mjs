// inbetween/mini, as a bundler makes it: in Node's own import, other entries could lend it their parts of the engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as full from 'inbetween/three';
import { BoxGeometry, Color, Mesh, MeshBasicMaterial, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { importBundled } from './support/bundle.mjs';

const mini = importBundled("export * from 'inbetween/mini';");

const newMesh = () => new Mesh(new BoxGeometry(), new MeshBasicMaterial());

/** Uses every option and command of `to`, `from` and `set`, and gives all that can be seen at each frame. */
function playScene({ createAnimator }) {
  const animator = createAnimator();
  const [meshes, camera] = [[newMesh(), newMesh(), newMesh()], new PerspectiveCamera()];
  const plain = { level: 0, point: { x: 0, y: 0 }, list: [1, 2, 3], css: '#ff0000', shown: false };
  const seen = [];
  const note = ({ type, time }) => seen.push([type, time]);
  const rising = animator.to(meshes, { position: [0, 2, 0], 'material.color': 'gold' }, { dur: '0.4s', stagger: { each: 50, from: 'center' } });
  const turning = animator.to(meshes[0], { quaternion: new Quaternion(0, 1, 0, 0) }, { repeat: 2, yoyo: true, dur: 200, easing: (t) => t * t });
  const flying = { interpolation: 'catmullrom', pace: 'constant', orient: '-z', dur: 900 };
  animator.to(camera, { position: [new Vector3(1, 0, 0), new Vector3(1, 2, 3), new Vector3(0, 0, 5)] }, flying);
  animator.from(meshes[1], { scale: 2, 'rotation.y': 90, 'material.opacity': 0 }, { easing: 'cubic-bezier(0.3, 0, 0.2, 1)' });
  animator.to(plain, { point: { x: '+=4' }, list: [3, 2, 1] }, { spring: 'bouncy' });
  animator.to(plain, { css: new Color(0, 0, 1) }, { colorSpace: 'oklab' });
  animator.set(plain, { level: 5, shown: true }, { delay: 100 });
  for (const motion of [rising, turning]) motion.on('end', note).on('repeat', note);
  const commands = [
    () => animator.to(meshes[2], { position: [3, 0, 0] }, { spring: { duration: 300, bounce: 0.2 } }),
    () => animator.to(plain, { level: 2 }, { composite: 'add' }),
    () => animator.to(turning, { speed: 2 }, { dur: 100 }),
    () => rising.pause().seek(100),
    () => rising.play().reverse(),
    () => animator.stop(plain, 'list'),
  ];
  for (let frame = 0; frame < 30; frame++) {
    animator.step(50);
    commands[frame - 2]?.();
    if (frame === 25) turning.restart();
    for (const { position, quaternion, scale, material } of [...meshes, camera]) seen.push([...position, ...quaternion, ...scale, material?.color.r, material?.opacity]);
    seen.push(JSON.stringify(plain), animator.active);
  }
  animator.dispose();
  return seen;
}

test('it moves plain objects and the objects of three.js exactly as inbetween/three does', () => {
  const seen = playScene(mini);
  assert.deepEqual(seen, playScene(full));
  assert.equal(JSON.parse(seen.at(-2)).point.x, 4);
});

test('play, timeline and arrays are refused with the entry to use, and change nothing', () => {
  const animator = mini.createAnimator();
  const mesh = newMesh();
  const { attributes } = mesh.geometry;
  const calls = [
    () => animator.play(mesh, 'attribute: position; to: 1 0 0'),
    () => animator.timeline(),
    () => animator.to(attributes.position, { array: new Float32Array(72) }),
    () => animator.from(attributes, { position: new Float32Array(72) }),
    () => animator.set({ level: 0, heights: new Float32Array(8) }, { level: 1, heights: Array(8).fill(1) }),
  ];
  for (const call of calls) assert.throws(call, { name: 'InbetweenError', message: /inbetween\/three/ });
  assert.equal(animator.count, 0);
  animator.dispose();
});

test('a wrong option gets the same error as in inbetween/three', () => {
  const errorOf = ({ createAnimator }) => {
    const animator = createAnimator();
    try {
      return animator.to({ x: 0 }, { x: 1 }, { easing: 'ease-in-qaud' });
    } catch ({ code, message }) {
      return [code, message];
    } finally {
      animator.dispose();
    }
  };
  assert.deepEqual(errorOf(mini), errorOf(full));
  assert.match(errorOf(mini)[1], /ease-in-quad/);
});
