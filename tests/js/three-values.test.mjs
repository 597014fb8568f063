// What a value means on the objects of three.js: rotations, units, colours, arrays and morph targets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator as createPlainAnimator, print } from 'inbetween';
import { createAnimator as createMiniAnimator } from 'inbetween/mini';
import { animateInstances, createClip } from 'inbetween/three';
import * as THREE from 'three';
import { along, animator, linear, object, warningsOf } from './support/animator.mjs';

const { Color, Euler, Group, Mesh, MeshBasicMaterial, Object3D, Quaternion, Vector3 } = THREE;
const { degToRad, radToDeg } = THREE.MathUtils;

function assertNear(actual, expected, tolerance = 1e-4) {
  const wanted = [expected].flat();
  assert.ok([actual].flat().every((number, i) => Math.abs(number - wanted[i]) <= tolerance), `${actual} is not ${expected}`);
}

const yaw = (degrees) => new Quaternion().setFromEuler(new Euler(0, degToRad(degrees), 0));
const xyzw = ({ x, y, z, w }) => ({ x, y, z, w });
const assertTurned = ({ quaternion }, expected) => assertNear(quaternion.clone().normalize().angleTo(expected), 0, 1e-3);

const TURNS = {
  to: (end) => animator.to(object, { quaternion: end }, linear(1000)),
  from(end) {
    object.quaternion.copy(end);
    animator.from(object, { quaternion: yaw(170) }, linear(1000));
  },
  play: (end) => animator.play(object, { attribute: 'quaternion', to: end }),
  'a timeline': (end) => animator.timeline().to(object, { quaternion: end }, linear(1000)),
  'its four numbers': (end) => animator.to(object.quaternion, xyzw(end), linear(1000)),
  'two of its numbers': ({ y, w }) => animator.to(object, { quaternion: { y, w } }, linear(1000)),
  'a Quaternion as the values': (end) => animator.to(object.quaternion, end, linear(1000)),
};

for (const [name, start] of Object.entries(TURNS)) {
  test(`a quaternion turns the short way, evenly and at unit length, by ${name}`, () => {
    object.quaternion.copy(yaw(170));
    start(yaw(-170));
    for (const degrees of [175, 180, 185, 190]) {
      animator.step(250);
      assertTurned(object, yaw(degrees));
      assertNear(object.quaternion.length(), 1, 1e-6);
    }
  });
}

test('a heading beyond 90° that three.js has worked out is moved as a heading', () => {
  const turns = [(o) => o.rotateY(degToRad(120)), (o) => o.lookAt(Math.sin(degToRad(120)), 0, Math.cos(degToRad(120))), (o) => o.quaternion.copy(yaw(120))];
  const moves = [
    (o) => animator.to(o, { 'rotation.y': 150 }, linear(100)),
    (o) => animator.to(o, { 'rotation.y': '+=30' }, linear(100)),
    (o) => animator.to(o.rotation, { y: 150 }, linear(100)),
    (o) => animator.to(o, { rotation: [0, 150, 0] }, linear(100)),
    (o) => animator.to(o, { rotation: new Object3D().rotateY(degToRad(150)).rotation }, linear(100)),
    (o) => animator.play(o, 'attribute: rotation.y; to: 150; dur: 100'),
    (o) => animator.timeline().to(o, { 'rotation.y': 150 }, linear(100)),
  ];
  for (const turn of turns) {
    for (const move of moves) {
      const turned = new Object3D();
      turn(turned);
      move(turned);
      animator.step(50);
      assertTurned(turned, yaw(135));
    }
  }
  for (let degrees = 91; degrees < 270; degrees++) {
    const turned = new Object3D().rotateY(degToRad(degrees));
    animator.set(turned, { 'rotation.y': '+=30' });
    assertTurned(turned, yaw(degrees + 30));
  }
});

test('angles that the user or a motion wrote stay as they are', () => {
  for (const angles of [[170, 20, 170], [180, 0, 180], [180, 60, 180], [-100, 0, 120]]) {
    for (const write of [() => object.rotation.set(...angles.map(degToRad)), () => animator.set(object, { rotation: angles })]) {
      write();
      animator.set(object, { 'rotation.y': 30 });
      assertNear(object.rotation.toArray().slice(0, 3).map(radToDeg), [angles[0], 30, angles[2]]);
    }
  }
  const { rotation } = new Object3D();
  animator.to(rotation, { x: 180, z: 180 }, linear(100)).seek(100).seek(0);
  assertNear(rotation.toArray().slice(0, 3), [0, 0, 0]);
});

test('a value with a unit is converted to the radians that a property holds', () => {
  const holders = [[new THREE.SpotLight(), 'angle'], [new THREE.SpriteMaterial(), 'rotation'], [new THREE.Texture(), 'rotation'], [new THREE.Spherical(), 'theta']];
  for (const [holder, name] of holders) {
    for (const [value, expected] of [['0.5rad', 0.5], ['+=90deg', 0.5 + Math.PI / 2], [0.25, 0.25]]) {
      animator.set(holder, { [name]: value });
      assertNear(holder[name], expected, 1e-6);
    }
    animator.play(holder, `attribute: ${name}; to: 0.125turn; dur: 0`);
    assertNear(holder[name], Math.PI / 4, 1e-6);
    animator.set(holder, { [name]: 6 }, { shortest: true });
    assertNear(holder[name], 6 - 2 * Math.PI, 1e-6);
  }
});

test('a multiple of π on a rotation gets one warning', (t) => {
  const fine = () => [3, 3.14, `${Math.PI}rad`, 0, 90].forEach((y) => animator.to(object.rotation, { y }));
  assert.deepEqual(warningsOf(t, fine), []);
  assert.deepEqual(warningsOf(t, () => animator.to(object, { rotation: new Euler(Math.PI), 'position.x': Math.PI })), []);
  const warnings = warningsOf(t, () => [Math.PI, -Math.PI / 2].forEach((y) => animator.to(object.rotation, { y })));
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /angles are degrees/);
});

test('r, g and b are the numbers that the target holds', () => {
  const color = { r: 0.2, g: 0, b: 0 };
  const moves = [
    (material) => animator.set(material, { color }),
    (material) => animator.set(material, { color: [{ r: 1, g: 1, b: 1 }, color] }),
    (material) => animator.set(material, { color: { r: '-=0.8', g: 0, b: 0 } }),
    (material) => animator.set(material.color, color),
    (material) => animator.play(material, { attribute: 'color', to: color, dur: 0 }),
    (material) => animator.play(material, createClip({ attribute: 'color', to: color, dur: 0 })),
  ];
  for (const move of moves) {
    const material = new MeshBasicMaterial();
    move(material);
    assertNear(material.color.toArray(), [0.2, 0, 0], 1e-6);
  }
  for (const move of [(all) => all.to({ color }, { dur: 1 }), (all) => all.play({ attribute: 'color', to: color, dur: 1 })]) {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new MeshBasicMaterial(), 2);
    move(animateInstances(animator, mesh));
    animator.step(1);
    assertNear(mesh.instanceColor.array[3], 0.2, 1e-6);
  }
});

test('three bytes on a colour are refused, with both readings', () => {
  const material = { color: new Color() };
  const instances = animateInstances(animator, new THREE.InstancedMesh(new THREE.BoxGeometry(), new MeshBasicMaterial(), 2));
  const calls = [
    () => animator.to(material, { color: [255, 128, 0] }),
    () => animator.to(material, { color: ['red', [255, 128, 0]] }),
    () => animator.play(material, { attribute: 'color', from: [255, 128, 0], to: 'red' }),
    () => instances.to({ color: [255, 128, 0] }),
    () => print({ attribute: 'color', to: [255, 128, 0] }),
  ];
  for (const call of calls) assert.throws(call, { code: 'value', message: /one colour in bytes, or a list of three hex colours; write 'rgb\(255, 128, 0\)'/ });
  animator.set(material, { color: [0xff0000, 0x00ff00, 0x0000ff] });
  assert.equal(material.color.getHex(), 0x0000ff);
});

test('a plain array of any length moves, in every animator', () => {
  for (const own of [animator, createPlainAnimator(), createMiniAnimator()]) {
    for (const length of [1, 3, 4, 5, 52]) {
      const filled = (number) => Array(length).fill(number);
      const face = { morphTargetInfluences: filled(0) };
      own.to(face, { morphTargetInfluences: [filled(4), filled(2)] }, linear(100));
      own.step(75);
      own.stop(face, 'morphTargetInfluences');
      own.step(25);
      assert.deepEqual(face.morphTargetInfluences, filled(3));
      own.set(face, { morphTargetInfluences: filled(5) });
      assert.deepEqual(face.morphTargetInfluences, filled(5));
      own.set(face, { morphTargetInfluences: 0 });
      assert.deepEqual(face.morphTargetInfluences, filled(0));
      own.set(face.morphTargetInfluences, filled(1));
      assert.deepEqual(face.morphTargetInfluences, filled(1));
    }
    assert.throws(() => own.to({ weights: [0, 0, 0, 0, 0] }, { weights: [1, 1] }), { code: 'value', message: /weights: expected 5 numbers/ });
    own.dispose();
  }
});

test('a morph target is found by its name, in every mesh that has it', () => {
  const meshOf = (...names) => Object.assign(new Mesh(), {
    morphTargetInfluences: names.map(() => 0), morphTargetDictionary: Object.fromEntries(names.map((name, i) => [name, i])),
  });
  const [face, teeth] = [meshOf('blink', 'shapes.jaw open'), meshOf('shapes.jaw open')];
  const head = new Group().add(face, new Group().add(teeth));
  animator.to(head, { 'morphTargetInfluences.shapes.jaw open': 1 }, linear(100));
  animator.play(head, 'attribute: morphTargetInfluences.blink; to: 1; dur: 200');
  animator.step(50);
  animator.stop(teeth, 'morphTargetInfluences.shapes.jaw open');
  animator.step(50);
  assert.deepEqual([face.morphTargetInfluences, teeth.morphTargetInfluences], [[0.5, 1], [0.5]]);
  animator.set(face, { morphTargetInfluences: { blink: 0.25 } });
  animator.set(head, { morphTargetInfluences: { 'shapes.jaw open': 0 } });
  assert.deepEqual(face.morphTargetInfluences, [0.25, 0]);
  assert.throws(() => animator.to(head, { 'morphTargetInfluences.frown': 1 }), { code: 'value', message: /frown/ });
});

test('shortest is for the angles of a call', () => {
  object.rotation.y = degToRad(10);
  animator.to(object, { 'rotation.y': 350, 'position.x': 500 }, linear(100, { shortest: true }));
  const compass = { heading: 350 };
  animator.to(compass, { heading: 10 }, linear(100, { shortest: true }));
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new MeshBasicMaterial(), 1);
  animateInstances(animator, mesh).to({ rotation: [0, 340, 0], position: [500, 0, 0] }, linear(100, { shortest: true }));
  animator.step(50);
  assertNear([object.rotation.y, object.position.x, compass.heading], [0, 250, 360]);
  const expected = new THREE.Matrix4().compose(new Vector3(250, 0, 0), yaw(-10), new Vector3(1, 1, 1));
  assertNear([...mesh.instanceMatrix.array], expected.elements);
});

test('a clamped spring never passes its end, though it takes over a velocity', () => {
  const array = new Float32Array(6).fill(1);
  for (const [target, values, read] of [[object, { scale: 0 }, () => object.scale.x], [{ array }, { array: 0 }, () => array[5]]]) {
    animator.to(target, values, linear(100));
    animator.step(80);
    const spring = animator.to(target, values, { spring: 'bouncy', clamp: true });
    const seen = along(Array(200).fill(5), read);
    assert.ok(seen[0] > 0 && seen.every((value) => value >= 0) && seen.at(-1) === 0 && spring.state === 'finished');
  }
});

test('repeats accumulate, at any frame rate and in bulk', () => {
  const array = new Float32Array(6);
  const options = { dur: 100, easing: 'ease-in-quad', repeat: Infinity, accumulate: true };
  const steps = animator.to(object, { 'position.x': ['+=3', '-=1'] }, options);
  animator.to({ array }, { array: 2 }, options);
  along([30, 100, 7, 213]);
  assertNear([object.position.x, array[0]], [7.5, 6.5]);
  steps.seek(150);
  assertNear(object.position.x, 3.5);
});

test('the options print, and parse back', () => {
  const text = 'attribute: rotation.y; to: 350; shortest: true; spring: bouncy; clamp: true; repeat: 2; accumulate: true';
  assert.equal(print({ attribute: 'rotation.y', to: 350, spring: 'bouncy', repeat: 2, shortest: true, clamp: true, accumulate: true }), text);
  assert.equal(print(text), text);
});

test('play does what three.js needs for a change to show, and a material is opaque again after its fade', () => {
  const [camera, material] = [new THREE.PerspectiveCamera(50), new MeshBasicMaterial()];
  animator.play(camera, 'attribute: fov; to: 90; dur: 100');
  animator.play(material, 'attribute: opacity; to: 0, 1; dur: 200');
  animator.step(100);
  assertNear(camera.projectionMatrix.elements[5], 1);
  assert.equal(material.transparent, true);
  animator.step(100);
  assert.equal(material.transparent, false);
});

test('the values of three.js mean the same to every animator', () => {
  for (const own of [animator, createPlainAnimator(), createMiniAnimator()]) {
    const light = new THREE.SpotLight().rotateY(degToRad(120));
    own.to(light, { 'rotation.y': '+=60', angle: '0.5rad', color: '#808080' }, linear(100));
    own.step(100);
    assertTurned(light, yaw(180));
    assert.deepEqual([light.angle, light.color.getHex()], [0.5, 0x808080]);
    own.dispose();
  }
});
