// Targets that misbehave, and use that must not pile up.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createClip as createCoreClip, parse } from 'inbetween';
import { createAnimator, createClip } from 'inbetween/three';
import { Euler, MeshBasicMaterial, Object3D, Quaternion, Vector3 } from 'three';
import { collectGarbage, memoryOf, near, sameTurn, thrown } from './support/checks.mjs';

const memory = memoryOf(() => createAnimator().dispose());
const SLIDE = 'attribute: position; from: 0 0 0; to: 10 10 10';
const RADIANS = Math.PI / 180;

/** Makes a property an accessor, which calls `act` once, at its first write. */
function onFirstWrite(object, name, act) {
  let value = object[name];
  Object.defineProperty(object, name, { get: () => value, set: (given) => { value = given; const once = act; act = undefined; once?.(); } });
}

test('a write that throws leaves the other targets moving, and later steps working', () => {
  for (const [source, frozen] of [
    [SLIDE, (object) => object.position],
    ['to: 0 90 0', (object) => object.rotation],
    ['mode: rotate-continuous; direction: 0 1 0; speed: 9', (object) => object.quaternion],
    ['attribute: material.color; to: red', (object) => object.material.color],
  ]) {
    const animator = createAnimator();
    const [before, broken, behind] = [0, 1, 2].map(() => Object.assign(new Object3D(), { material: new MeshBasicMaterial() }));
    const motions = [animator.play(before, SLIDE), animator.play(broken, source), animator.play(behind, SLIDE)];
    Object.freeze(frozen(broken));
    assert.match(thrown(() => animator.step(250)).message, /read only/);
    assert.deepEqual([before.position.x, behind.position.x], [2.5, 2.5]);
    motions[1].remove();
    animator.step(250);
    assert.deepEqual([before.position.x, behind.position.x], [5, 5]);
    animator.dispose();
  }
});

test('a setter that starts motions, or grows the memory, spoils no write', () => {
  for (const disturb of [(animator) => { for (let i = 0; i < 1000; i++) animator.play(new Object3D(), SLIDE); }, () => memory.grow(1)]) {
    const animator = createAnimator();
    const objects = Array.from({ length: 300 }, () => new Object3D());
    let x = 0;
    for (const object of objects) animator.play(object, `${SLIDE}; dur: 2000`);
    Object.defineProperty(objects[5].position, 'x', { get: () => x, set: (value) => { x = value; disturb(animator); } });
    for (const expected of [5, 10]) {
      animator.step(1000);
      assert.ok(objects.every(({ position }) => position.equals(new Vector3(expected, expected, expected))));
    }
    animator.dispose();
  }
});

test('nor does one on a colour or a rotation', () => {
  const crowd = (animator) => { for (let i = 0; i < 1000; i++) animator.play(new Object3D(), SLIDE); };
  for (const [source, pick, name] of [
    ['attribute: material.color; from: black; to: #8040c0', ({ material }) => material.color, 'r'],
    ['attribute: rotation; to: 40 50 60', ({ rotation }) => rotation, '_x'],
    ['mode: rotate-continuous; direction: 1 2 3; speed: 50', ({ rotation }) => rotation, '_x'],
  ]) {
    const [calm, ...disturbed] = [() => {}, crowd, () => memory.grow(1)].map((disturb) => {
      const animator = createAnimator();
      const object = Object.assign(new Object3D(), { material: new MeshBasicMaterial() });
      animator.play(object, source);
      onFirstWrite(pick(object), name, () => disturb(animator));
      animator.step(500);
      animator.dispose();
      return [object.material.color, object.rotation, object.quaternion].map((value) => value.toArray());
    });
    assert.deepEqual(disturbed, [calm, calm], source);
  }
});

test("a setter's command writes no target for a second time", () => {
  const animator = createAnimator();
  const objects = Array.from({ length: 200 }, () => new Object3D());
  for (const object of objects) animator.play(object, SLIDE);
  onFirstWrite(objects[150].position, 'x', () => {
    objects[5].position.y = -1;
    animator.set({ level: 0 }, { level: 1 });
  });
  animator.step(500);
  assert.deepEqual(objects.map(({ position }) => position.y), objects.map((_, i) => (i === 5 ? -1 : 5)));
  animator.dispose();
});

test("two animators whose setters command each other's motions both write all that they should", () => {
  const [animator, other] = [createAnimator(), createAnimator()];
  const [first, second, third] = [0, 1, 2].map(() => Array.from({ length: 5 }, () => ({ level: 0 })));
  animator.to(first, { level: 8 }, { dur: 1000, easing: 'linear' });
  onFirstWrite(first[2], 'level', () => other.set(second, { level: 3 }));
  onFirstWrite(second[2], 'level', () => animator.set(third, { level: 77 }));
  animator.step(250);
  assert.deepEqual([first, second, third].map((all) => all.map(({ level }) => level)), [2, 3, 77].map((level) => Array(5).fill(level)));
  animator.dispose();
  other.dispose();
});

test('the lists of a parse or a clip are its own, and a clip made from another outlives that', () => {
  parse('attribute: x; to: 1').begin.push('click');
  assert.deepEqual(parse('attribute: x; to: 2').begin, []);
  const [one, two] = [1, 2].map((to) => createClip({ attribute: 'position', to: [to, to, to] }));
  one.warnings.push({ message: 'mine' });
  assert.deepEqual(two.warnings, []);
  const colour = createCoreClip(one, { type: 'color' });
  const animator = createAnimator();
  for (const object of [new Object3D(), new Object3D()]) {
    animator.play(object, colour, { time: 500 });
    assert.equal(object.position.x, 0.5);
    one.dispose();
  }
  for (const made of [two, colour, animator]) made.dispose();
});

test('long rows of targets are each written right, whatever breaks the row', () => {
  const animator = createAnimator();
  const objects = Array.from({ length: 600 }, () => new Object3D());
  const plain = { position: { x: 0, y: 0, z: 0 } };
  objects[70] = plain;
  const spins = (i) => i >= 300 && i !== 400;
  const play = (i) => animator.play(objects[i], spins(i) ? { mode: 'rotate-continuous', direction: [0, 1, 0], speed: i / 10 }
    : { attribute: 'position', from: [0, 0, 0], to: [i, 2 * i, -i], dur: 1000 });
  const motions = objects.map((_, i) => play(i));
  const since = objects.map(() => 0);
  const check = () => objects.forEach(({ position, quaternion }, i) => {
    const seconds = (i === 150 ? Math.min(animator.time, 250) : animator.time - since[i]) / 1000;
    if (spins(i)) sameTurn(quaternion, new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (i / 10) * seconds * RADIANS));
    else near([position.x, position.y, position.z], [i * seconds, 2 * i * seconds, -i * seconds]);
  });
  animator.step(250);
  check();
  motions[150].pause();
  // These two take each other's slots and ids, and the host turns one in the middle of a row.
  for (const i of [10, 200]) motions[i].remove();
  for (const i of [10, 200]) play(i);
  objects[500].quaternion.identity();
  since[10] = since[200] = since[500] = 250;
  for (let i = 0; i < 2; i++) {
    animator.step(125);
    check();
  }
  animator.dispose();
});

test("a setter that commands another animator spoils neither one's writes", () => {
  const [animator, other] = [createAnimator(), createAnimator()];
  const [ours, theirs] = [0, 1].map(() => Array.from({ length: 20 }, () => ({ level: 0 })));
  let level = 0;
  Object.defineProperty(ours[10], 'level', { get: () => level, set: (value) => { level = value; other.set(theirs, { level: -value }); } });
  const motion = animator.to(ours, { level: 8 }, { dur: 1000, easing: 'linear' });
  for (const [move, expected] of [[() => animator.step(250), 2], [() => motion.seek(750), 6]]) {
    move();
    assert.deepEqual([ours, theirs].map((all) => [...new Set(all.map((each) => each.level))]), [[expected], [-expected]]);
  }
  animator.dispose();
  other.dispose();
});

test('a setter that aims at a target which is still to be written starts from its present value', () => {
  const animator = createAnimator();
  const later = { x: 0 };
  let aimed = false;
  const trigger = { get level() { return 0; }, set level(value) { if (value > 0 && !aimed) aimed = animator.to(later, { x: '+=1' }, { dur: 0 }); } };
  for (const [target, attribute] of [[trigger, 'level'], [later, 'x']]) animator.play(target, { attribute, to: 10 });
  animator.step(500);
  assert.equal(later.x, 6);
  animator.dispose();
});

test('an angle goes on from the heading that a turn left, and an order that the host sets stays', () => {
  const animator = createAnimator();
  const [turned, spinning] = [new Object3D(), new Object3D()];
  animator.play(turned, 'mode: rotate; end: 0 120 0; duration: 100');
  animator.play(spinning, 'mode: rotate-continuous; direction: 1 2 3; speed: 50');
  animator.step(100);
  animator.play(turned, 'attribute: rotation.y; to: 150; dur: 100');
  spinning.rotation.reorder('YXZ');
  for (let i = 0; i < 2; i++) animator.step(50);
  sameTurn(turned.quaternion, new Quaternion().setFromEuler(new Euler(0, 150 * RADIANS, 0)));
  assert.equal(spinning.rotation.order, 'YXZ');
  sameTurn(spinning.quaternion, new Quaternion().setFromAxisAngle(new Vector3(1, 2, 3).normalize(), 10 * RADIANS));
  sameTurn(new Quaternion().setFromEuler(spinning.rotation), spinning.quaternion);
  animator.dispose();
});

test('messages name the cause, the limit or the thing', () => {
  const animator = createAnimator();
  const object = new Object3D();
  const motion = animator.play(object, SLIDE);
  assert.match(thrown(() => animator.play(object.position, { to: [1, 2, 3] })).message, /default.*attribute: 'position'/);
  assert.match(thrown(() => (motion.speed = 2e6)).message, /1000000/);
  motion.remove();
  assert.match(thrown(() => motion.seek(1)).message, /seek: the motion has been removed/);
  animator.dispose();
  for (const use of [() => animator.to(object, {}), () => animator.step(1), () => animator.timeline(), () => motion.pause()]) {
    assert.match(thrown(use).message, /the animator has been disposed of/);
  }
});

test('a motion at rest keeps all that it knew', () => {
  const animator = createAnimator();
  const object = new Object3D();
  const clip = createClip('mode: move-continuous; movement: 1 0 0; duration: 4000');
  const motion = animator.play(object, clip, { speed: 2 });
  clip.dispose();
  animator.step(500);
  object.position.y = 7;
  animator.step(500);
  motion.stop().pause().weight = 1;
  assert.deepEqual([motion.state, motion.time, motion.speed, motion.paused], ['idle', 2000, 2, true]);
  motion.seek(3000);
  near(object.position, [3, 7, 0]);
  animator.dispose();
});

/** The growth of the heap and of wasm memory over `count` turns, once 20,000 have warmed it up. */
function growthOver(count, turn) {
  const sizeAfter = (first, turns) => {
    for (let i = first; i < first + turns; i++) turn(i);
    collectGarbage();
    return process.memoryUsage().heapUsed + memory.buffer.byteLength;
  };
  const before = sizeAfter(0, 20_000);
  return sizeAfter(20_000, count) - before;
}

test('memory is flat in a loop that never yields', () => {
  const animator = createAnimator();
  const object = new Object3D();
  const bag = {};
  for (const [what, turn] of Object.entries({
    'finished motions': () => (animator.play(new Object3D(), `${SLIDE}; dur: 1`), animator.step(1)),
    'springs aimed anew': (i) => (animator.to(object, { position: [i, 0, 0], scale: i }, { spring: 'snappy' }), animator.step(1)),
    'distinct names': (i) => {
      bag[`name${i}`] = 0;
      animator.play(bag, { attribute: `name${i}`, to: 1 }).remove();
      delete bag[`name${i}`];
    },
  })) {
    const growth = growthOver(40_000, turn);
    assert.ok(growth < 2e6, `${what}: ${growth} bytes more`);
  }
  animator.dispose();
});
