// Arrays and instances have the handles, timing options and lifetimes of any other motion.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { animateInstances, createAnimator } from 'inbetween/three';
import * as THREE from 'three';
import { collectGarbage, memoryOf, near, thrown } from './support/checks.mjs';

const LINEAR = { dur: 1000, easing: 'linear' };
const MOVE = 'attribute: position; from: 0 0 0; to: 10 0 0';
const memory = memoryOf(() => createAnimator().dispose());
const points = (count = 2) => new THREE.BufferAttribute(new Float32Array(3 * count), 3);

function animated(count = 3, animator = createAnimator()) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), count);
  const xs = () => Array.from({ length: count }, (_, index) => mesh.instanceMatrix.array[16 * index + 12]);
  return { mesh, animator, xs, instances: animateInstances(animator, mesh) };
}

describe('an endless call that is played backwards', () => {
  /** Each starts a call that takes two numbers from 0 to 10, and returns its handle and a reader of those numbers. */
  const CALLS = {
    array(animator, options) {
      const attribute = points();
      return [animator.to({ attribute }, { attribute: 10 }, options), () => [attribute.getX(0), attribute.getX(1)]];
    },
    instances(animator, options) {
      const { instances, xs } = animated(2, animator);
      return [instances.to({ position: [10, 0, 0] }, options), xs];
    },
    'clips of instances'(animator, { stagger }) {
      const { instances, xs } = animated(2, animator);
      return [instances.play(`${MOVE}; dur: 1000; repeat: indefinite`, { stagger }), xs];
    },
    objects(animator, options) {
      const objects = [{ x: 0 }, { x: 0 }];
      return [animator.to(objects, { x: 10 }, options), () => objects.map(({ x }) => x)];
    },
  };

  for (const [name, start] of Object.entries(CALLS)) {
    test(`goes on below time 0, and comes forwards again: ${name}`, () => {
      for (const [stagger, frames] of [[0, 1], [0, 25], [100, 1], [100, 25]]) {
        const animator = createAnimator();
        const [motion, read] = start(animator, { ...LINEAR, repeat: Infinity, stagger });
        const run = (ms) => Array.from({ length: frames }, () => animator.step(ms / frames));
        const shows = (x) => near(read(), [x, Math.max(0, x - stagger / 100)], 1e-4);
        let updates = 0;
        run(300);
        motion.reverse();
        run(1500);
        shows(8);
        motion.on('update', () => updates++);
        run(100);
        assert.deepEqual([motion.state, motion.time, motion.progress.phase, updates], ['running', -1300, 'active', frames]);
        motion.pause();
        for (let i = 0; i < 300; i++) animator.to({ x: 0 }, { x: 1 }, { paused: true });
        motion.seek(-2500).play();
        animator.step(0);
        shows(5);
        motion.reverse();
        run(2550);
        shows(0.5);
        run(250);
        shows(3);
        animator.dispose();
      }
    });
  }

  test('stops at the start of a timeline', () => {
    const animator = createAnimator();
    const [motion, read] = CALLS.objects(animator, { ...LINEAR, repeat: Infinity });
    const timeline = animator.timeline({ delay: 100 }).add(motion);
    animator.step(400);
    timeline.reverse();
    animator.step(350);
    assert.deepEqual(read(), [0, 0]);
    animator.step(100);
    assert.deepEqual([read(), timeline.state], [[0, 0], 'finished']);
  });
});

describe('attributes', () => {
  function interleavedGeometry() {
    const buffer = new THREE.InterleavedBuffer(new Float32Array(12).fill(2), 6);
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute('uv', new THREE.InterleavedBufferAttribute(buffer, 2, 4));
    return { buffer, geometry, attributes: geometry.attributes, animator: createAnimator() };
  }

  test('stop takes an attribute or an array itself', async () => {
    const animator = createAnimator();
    const [attribute, array] = [points(), new Float32Array(5)];
    const motions = [animator.to({ attribute }, { attribute: 8 }, LINEAR), animator.to({ array }, { array: 8 }, LINEAR)];
    animator.step(500);
    animator.stop([attribute, array]);
    animator.step(500);
    assert.deepEqual([attribute.array[0], array[0], await motions[0].finished, await motions[1].finished], [4, 4, false, false]);
  });

  test('interleaved attributes move and stop each by itself', () => {
    const { buffer, attributes, animator } = interleavedGeometry();
    animator.to(attributes, { position: [4, 4, 4, 6, 6, 6] }, LINEAR);
    animator.to(attributes, { uv: 0 }, LINEAR);
    const { version } = buffer;
    animator.step(500);
    assert.deepEqual([...buffer.array], [3, 3, 3, 2, 1, 1, 4, 4, 4, 2, 1, 1]);
    assert.ok(buffer.version > version);
    animator.stop(attributes.uv);
    animator.step(500);
    assert.deepEqual([...buffer.array], [4, 4, 4, 2, 1, 1, 6, 6, 6, 2, 1, 1]);
  });

  test('a call on a whole interleaved buffer replaces those on its attributes', async () => {
    const { buffer, attributes, animator } = interleavedGeometry();
    const first = animator.to(attributes, { position: 100, uv: 100 }, { dur: 5000 });
    animator.to(buffer, { array: 0 }, LINEAR);
    animator.step(1000);
    animator.step(1000);
    assert.deepEqual([buffer.array.some(Boolean), await first.finished], [false, false]);
  });
});

describe('arrays at rest', () => {
  test('the first of many can be reversed and sought', () => {
    const animator = createAnimator();
    const attributes = Array.from({ length: 200 }, () => points());
    const motions = attributes.map((attribute) => (attribute.array.fill(2), animator.to(attribute, { array: 10 }, { ...LINEAR, stagger: 500 })));
    animator.step(2000);
    motions[0].reverse();
    motions[1].seek(750);
    near(attributes[1].array, [8, 8, 8, 4, 4, 4]);
    animator.step(750);
    near(attributes[0].array, [8, 8, 8, 4, 4, 4]);
  });

  test('a spring that took over a velocity goes the same way after a pause, and after its end', () => {
    const animator = createAnimator();
    const pair = [points(1), points(1)];
    for (const attribute of pair) animator.to(attribute, { array: 10 }, LINEAR);
    animator.step(300);
    const [paused, steady] = pair.map((attribute) => animator.to(attribute, { array: 3 }, { spring: 'bouncy' }));
    animator.step(50);
    paused.pause();
    animator.step(0);
    paused.play();
    animator.step(50);
    const value = pair[1].array[0];
    assert.ok(value > 3.1);
    assert.deepEqual([pair[0].array[0], paused.duration], [value, steady.duration]);
    animator.step(10_000);
    steady.seek(100);
    assert.equal(pair[1].array[0], value);
  });

  test('a paused call is replaced by a later one', async () => {
    const { animator, instances } = animated();
    const attribute = points();
    for (const call of [() => animator.to(attribute, { array: 1 }), () => instances.to({ scale: 2 }), () => instances.play(MOVE)]) {
      const first = call().pause();
      const { finished } = first;
      animator.step(10);
      call();
      animator.step(10);
      assert.deepEqual([first.state, await finished], ['idle', false]);
    }
  });

  test('a finished call on instances turns back, but leaves those that a later call has taken', () => {
    const { animator, instances, xs } = animated();
    const first = instances.to({ position: [8, 0, 0], scale: 2 }, LINEAR);
    animator.step(1000);
    instances.to({ position: [1, 0, 0] }, { ...LINEAR, first: 2 });
    animator.step(1000);
    first.reverse();
    animator.step(500);
    near(xs(), [4, 4, 1]);
  });
});

test('of two calls on one array in a timeline, the later plays', () => {
  const { animator, instances, xs } = animated(1);
  const attribute = points(1);
  const timeline = animator.timeline();
  for (const end of [100, 8]) {
    timeline.add(animator.to(attribute, { array: end }, LINEAR), { at: 0 });
    timeline.add(instances.to({ position: [end, 0, 0] }, LINEAR), { at: 0 });
  }
  animator.step(500);
  assert.deepEqual([attribute.array[0], xs(), timeline.state], [4, [4], 'running']);
});

test('a jump on a timeline is made and undone in steps of any length', () => {
  for (const steps of [1, 20]) {
    const animator = createAnimator();
    const attribute = points(1);
    const timeline = animator.timeline().add(animator.set(attribute, { array: 8 }), { at: 100 });
    const after = (ms) => {
      for (let i = 0; i < steps; i++) animator.step(ms / steps);
      return attribute.array[0];
    };
    assert.deepEqual([after(0), after(400)], [0, 8]);
    timeline.reverse();
    assert.equal(after(400), 0);
  }
});

describe('instances.play', () => {
  test('gives a handle with events, a promise and all the commands', async () => {
    const { animator, instances, xs } = animated();
    const events = [];
    const motion = instances.play(`${MOVE}; repeat: 1`);
    for (const type of ['repeat', 'end']) motion.on(type, ({ time }) => events.push(`${type} ${time}`));
    assert.equal(motion.constructor, animator.to({ x: 0 }, { x: 1 }).constructor);
    animator.step(2500);
    assert.deepEqual([events, await motion.finished, motion.duration], [['repeat 1000', 'end 2000'], true, 2000]);
    motion.reverse();
    animator.step(250);
    near(xs(), [7.5, 7.5, 7.5]);
    motion.stop();
    animator.step(250);
    near(xs(), [7.5, 7.5, 7.5]);
  });

  test('is replaced by a later play, or by to', async () => {
    const { animator, instances } = animated();
    const motions = [instances.play(MOVE), instances.play(MOVE)];
    animator.step(100);
    instances.to({ position: [0, 0, 0] });
    assert.deepEqual([await Promise.all(motions.map(({ finished }) => finished)), animator.count], [[false, false], 1]);
  });

  test('takes a delay, a stagger and time texts', () => {
    const { animator, instances, xs } = animated();
    const motion = instances.play(MOVE, { delay: '0.1s', stagger: 200 });
    animator.step(400);
    near(xs(), [3, 1, 0]);
    assert.equal(motion.duration, 1500);
    instances.play(MOVE, { time: '0.5s' });
    animator.step(100);
    near(xs(), [6, 6, 6]);
  });

  test('warns of an unknown option', (t) => {
    const { mock } = t.mock.method(console, 'warn', () => {});
    animated().instances.play(MOVE, { staggr: 100 });
    assert.match(mock.calls[0].arguments[0], /unknown option "staggr"; did you mean "stagger"/);
  });

  test('ends at once, or holds if it is endless, when motion is reduced', () => {
    const { animator, instances, xs } = animated(4, createAnimator({ reducedMotion: true }));
    instances.play(MOVE, { count: 2, stagger: 100 });
    instances.play(`${MOVE}; repeat: indefinite`, { first: 2, time: (index) => 100 * index });
    animator.step(16);
    animator.step(100);
    near(xs(), [10, 10, 2, 3]);
    assert.equal(animator.active, false);
  });

  test('goes on a timeline', () => {
    const { animator, instances, xs } = animated(2);
    const timeline = animator.timeline().add(instances.play(MOVE, { stagger: 100 }), { at: 500 });
    animator.step(1000);
    near(xs(), [5, 4]);
    timeline.seek(700);
    near(xs(), [2, 1]);
  });

  test('can be sought and removed after its end, and removing leaves a later call alone', () => {
    const { animator, instances, xs } = animated();
    const first = instances.play('attribute: position; to: 10 0 0');
    animator.step(2000);
    first.seek([100, 200, 300]);
    animator.step(100);
    near(xs(), [2, 3, 4]);
    animator.step(2000);
    instances.play('attribute: position; to: 7 0 0', { first: 2 });
    animator.step(2000);
    first.remove();
    animator.step(0);
    near(xs(), [0, 0, 7]);
  });

  test('leaves alone the instances that later calls have taken, until it is restarted', () => {
    const { animator, instances, xs } = animated();
    const first = instances.play(MOVE);
    animator.step(1000);
    instances.play('attribute: position; to: -1 0 0', { count: 1 });
    instances.to({ position: [-2, 0, 0] }, { first: 1, count: 1 });
    animator.step(1000);
    first.seek(500);
    animator.step(0);
    near(xs(), [-1, -2, 5]);
    instances.to({ position: [-3, 0, 0] }, { dur: 0 });
    first.seek(100).setSpeed(-1);
    animator.step(100);
    near(xs(), [-3, -3, -3]);
    first.restart();
    animator.step(100);
    near(xs(), [1, 1, 1]);
  });

  test('does not upload a mesh because something else moves', () => {
    const { mesh, animator, instances } = animated();
    instances.play(MOVE).pause();
    animated(3, animator).instances.play(MOVE);
    animator.to({ x: 0 }, { x: 1 });
    animator.step(10);
    const { version } = mesh.instanceMatrix;
    animator.step(10);
    assert.equal(mesh.instanceMatrix.version, version);
  });
});

test('instances beyond the first few hundred are written where they change', () => {
  const { mesh, animator, instances, xs } = animated(1500);
  instances.play(MOVE, { first: 250, count: 300 });
  instances.play('attribute: color; to: black', { first: 250, count: 300 });
  instances.to({ position: [10, 0, 0], color: 'black' }, { ...LINEAR, first: 1000 });
  animator.step(1000);
  const moved = (index) => (index >= 250 && index < 550) || index >= 1000;
  assert.deepEqual(xs(), xs().map((_, index) => (moved(index) ? 10 : 0)));
  assert.deepEqual(mesh.instanceColor.array, mesh.instanceColor.array.map((_, at) => (moved(Math.floor(at / 3)) ? 0 : 1)));
});

test('memory is flat when finished, paused and replaced calls are dropped', () => {
  const { animator, instances } = animated(50);
  const sizeAfter = (rounds, round) => {
    for (let i = 0; i < rounds; i++) {
      round(i);
      animator.step(20);
    }
    collectGarbage();
    return [memory.buffer.byteLength, process.memoryUsage().heapUsed];
  };
  for (const [what, round] of Object.entries({
    'finished arrays': () => animator.to(points(300), { array: 1 }, { dur: 10, stagger: 0.01 }),
    'paused arrays': () => animator.to(points(300), { array: 1 }).pause(),
    'finished clips': () => instances.play(`${MOVE}; dur: 10`),
    'replaced clips': () => instances.play(MOVE),
    'paused clips': () => instances.play(MOVE, { paused: true }),
    'clips and ends in turn': (i) => (i % 2 ? instances.play(MOVE) : instances.to({ position: [1, 0, 0], scale: 2 }, { dur: 10 })),
    'disposed meshes': () => {
      const other = animated(50, animator).instances;
      other.play(`${MOVE}; repeat: indefinite`);
      other.to({ scale: 2, color: 'red' }, { repeat: Infinity });
      other.dispose();
    },
  })) {
    const before = sizeAfter(1000, round);
    const after = sizeAfter(3000, round);
    assert.equal(after[0], before[0], what);
    assert.ok(after[1] - before[1] < 1e6, `${what}: the heap grew by ${after[1] - before[1]} bytes`);
  }
});

test('numbers that cannot be used are refused at the call', () => {
  const { animator, instances, xs } = animated();
  const motion = instances.play(MOVE);
  for (const use of [
    () => instances.play(MOVE, { speed: 1e30 }),
    () => instances.play(MOVE, { delay: NaN }),
    () => instances.play(MOVE, { time: [0, 0, Infinity] }),
    () => instances.to({ scale: 2 }, { speed: 1e30 }),
    () => instances.setBaseAt(0, {}),
    () => instances.setBaseAt(0, new THREE.Matrix4().makeTranslation(1e30, 0, 0)),
    () => motion.setSpeed([1, 1, NaN]),
  ]) assert.equal(thrown(use).name, 'InbetweenError', String(use));
  animator.step(500);
  assert.deepEqual(xs(), [5, 5, 5]);
});

test('a finished clip whose instances a `to` has taken gives no repeats when it is reversed, however many steps have passed', () => {
  for (const steps of [0, 200]) {
    const { animator, instances } = animated();
    const motion = instances.play(`${MOVE}; dur: 400; repeat: 2`, { time: (index) => 20 * index });
    animator.step(2000);
    instances.to({ position: [0, 1, 0] });
    for (let i = 0; i < steps; i++) animator.step(1);
    motion.on('repeat', () => assert.fail(`a repeat after ${steps} steps`)).reverse();
    animator.step(2000);
    assert.equal(motion.state, 'finished');
  }
});
