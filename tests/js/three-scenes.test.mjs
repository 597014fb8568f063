// Moving a camera through a scene: looks, curves as paths, and fades of whole objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { print } from 'inbetween';
import { createAnimator, lookAt } from 'inbetween/three';
import * as THREE from 'three';
import { animator, linear, object } from './support/animator.mjs';

const { CatmullRomCurve3, Group, Mesh, MeshBasicMaterial, PerspectiveCamera, Vector3 } = THREE;

function assertNear(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** The angle between where a camera faces and a point. */
function missBy(camera, point) {
  return camera.getWorldDirection(new Vector3()).angleTo(point.clone().sub(camera.getWorldPosition(new Vector3())));
}

test('a look gives the same rotation at any frame rate, and after a seek', () => {
  const rotations = [(a) => a.step(700), (a) => Array.from({ length: 70 }, () => a.step(10)), (_, tour) => tour.seek(900).seek(700)].map((run) => {
    const own = createAnimator();
    const camera = new PerspectiveCamera().translateZ(5);
    const focus = new Vector3();
    new Group().translateY(2).rotateY(1).add(camera);
    lookAt(own, camera, focus);
    run(own, own.timeline().to(camera, { position: [4, 1, -6] }, linear(1000)).to(focus, { x: 3 }, linear(1000, { at: 0 })));
    assertNear(missBy(camera, focus), 0);
    own.dispose();
    return camera.quaternion.toArray();
  });
  assert.deepEqual(rotations.slice(1), [rotations[0], rotations[0]]);
});

test('a look follows an object in world space, and ends with remove or revert', () => {
  const camera = new PerspectiveCamera().translateZ(5).rotateX(0.5);
  const parent = new Group().add(object);
  const look = lookAt(animator, camera, object);
  animator.set(parent, { 'position.x': 5 });
  assertNear(missBy(camera, new Vector3(5, 0, 0)), 0);
  look.target = [0, 5, 0];
  assertNear(missBy(camera, new Vector3(0, 5, 0)), 0);
  assert.throws(() => (look.target = [1, 2]), { code: 'argument', message: /lookAt: the target/ });

  const second = lookAt(animator, camera, [0, 0, 9]);
  look.revert();
  animator.step(16);
  assertNear(missBy(camera, new Vector3(0, 0, 9)), 0);
  second.revert();
  assertNear(camera.rotation.x, 0.5);

  lookAt(animator, camera, [9, 0, 5]).remove();
  animator.set(camera, { 'position.z': 0 });
  assertNear(camera.rotation.y, -Math.PI / 2, 1e-3);
  animator.step(0);
  assert.equal(animator.active, false);
});

test('a look lies beneath the motions on its rotation', () => {
  const camera = new PerspectiveCamera().translateZ(5);
  lookAt(animator, camera, [0, 0, 0]);
  animator.to(camera, { 'position.x': 5 }, linear(1000));
  animator.to(camera, { rotation: [10, 0, 0] }, linear(1000, { composite: 'add' }));
  for (let i = 0; i < 5; i++) animator.step(100);
  assertNear(THREE.MathUtils.radToDeg(missBy(camera, new Vector3())), 5, 1e-3);
});

test('a curve is followed at an even speed, in a call, a timeline and a definition', () => {
  const curve = new CatmullRomCurve3([[0, 0, 0], [1, 0, 0], [6, 2, -3], [0, 3, -9]].map((point) => new Vector3(...point)));
  curve.arcLengthDivisions = 5000;
  const starts = [
    () => animator.to(object, { position: curve }, linear(1000)),
    () => animator.timeline().to(object, { position: curve }, linear(1000)),
    () => animator.play(object, { attribute: 'position', to: curve }),
    () => animator.play(object, print({ attribute: 'position', to: curve })),
  ];
  for (const start of starts) {
    object.position.set(9, 9, 9);
    const motion = start().pause();
    for (const fraction of [0, 0.001, 0.3, 0.77, 0.999, 1]) {
      motion.fraction = fraction;
      assertNear(object.position.distanceTo(curve.getPointAt(fraction)), 0, 1e-3);
    }
    motion.remove();
  }
});

test('orient turns along a curve, and leaves the other values of the call alone', () => {
  const curve = new THREE.QuadraticBezierCurve3(new Vector3(), new Vector3(5, 0, 0), new Vector3(5, 0, 5));
  animator.to(object, { position: curve, scale: 2 }, linear(1000, { orient: '+z' }));
  animator.step(400);
  assertNear(object.getWorldDirection(new Vector3()).angleTo(curve.getTangentAt(0.4)), 0, 1e-3);
  assertNear(object.scale.x, 1.4);
});

test('an object fades all that it holds, and nothing that shares its materials', () => {
  const [paint, glass] = [new MeshBasicMaterial(), new MeshBasicMaterial({ opacity: 0.5, transparent: true })];
  const [body, door, other] = [paint, [paint, glass], paint].map((material) => new Mesh(undefined, material));
  const car = new Group().add(body, new Group().add(door));
  const fade = animator.to(car, { opacity: 0 }, linear(1000));
  animator.step(500);
  assert.deepEqual([body.material, ...door.material].map(({ opacity, transparent }) => [opacity, transparent]), [[0.5, true], [0.5, true], [0.25, true]]);
  assert.deepEqual([other.material.opacity, other.material.transparent], [1, false]);

  body.material.wireframe = true;
  animator.set(body, { 'material.opacity': 0.5 });
  animator.set(door, { opacity: 0.5 });
  assert.deepEqual([paint.wireframe, paint.opacity, body.material.opacity, door.material[0].opacity], [true, 0.5, 0.25, 0.125]);
  animator.step(500);
  assert.equal(body.material.visible, false);

  door.opacity = 1;
  car.remove(body);
  fade.seek(0);
  assert.ok(body.material === paint && door.material[0] === paint && door.material[1] === glass);
});

test('a path through a list of materials moves each', () => {
  const materials = [new MeshBasicMaterial(), new MeshBasicMaterial()];
  const mesh = new Mesh(undefined, [...materials, materials[0]]);
  animator.to(mesh, { material: { opacity: 0 } }, linear(1000));
  animator.play(mesh, 'attribute: material.color; to: red; dur: 100');
  animator.step(500);
  animator.stop(mesh, 'material.opacity');
  animator.step(500);
  assert.deepEqual(materials.map(({ opacity, transparent, color }) => [opacity, transparent, color.getHex()]), Array(2).fill([0.5, true, 0xff0000]));
  assert.throws(() => animator.to(mesh, { 'material.glow': 1 }), { code: 'value', message: /material\.glow/ });
});
