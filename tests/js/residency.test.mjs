// Handles that do not tick leave wasm memory and come back. Nobody can tell, and what is dropped is freed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { Object3D } from 'three';
import { collectGarbage, heapInUse, memoryOf, seeded } from './support/checks.mjs';

const memory = memoryOf(() => createAnimator().dispose());
const TO = { position: [1, 2, 3], 'rotation.y': 90 };
const shared = new Object3D();

const DROPPED = {
  "a finished timeline that its target's userData holds": (animator, object) => {
    object.userData.timeline = animator.timeline().to(object, TO).label('end').call(() => object);
    animator.step(600);
  },
  'a timeline that was made paused': (animator, object) => animator.timeline({ paused: true }).to(object, TO),
  'a timeline that was made paused, on a target that lives on': (animator) => animator.timeline({ paused: true }).to(shared, TO),
  'a timeline that was scrubbed': (animator, object) => (object.userData.timeline = animator.timeline({ paused: true }).to(object, TO).seek(200)),
  'a stopped timeline with a nested one': (animator, object) => animator.timeline().add(animator.timeline().to(object, TO)).stop(),
  'an empty timeline': (animator) => animator.timeline({ paused: true }),
  'a paused motion': (animator, object) => animator.to(object, TO).on('update', () => object).pause(),
  'a paused motion on a target that lives on': (animator) => animator.to(shared, TO).pause(),
  'a motion that was made paused': (animator, object) => animator.to(object, TO, { paused: true }),
  'two paused layers on one value': (animator, object) => {
    animator.play(object, 'attribute: position; to: 1 0 0').seek(300).pause();
    animator.to(object, { position: [0, 1, 0] }, { composite: 'add' }).seek(100).pause();
  },
  'a motion that has faded out': (animator, object) => {
    animator.to(animator.to(object, TO, { dur: 50 }), { weight: 0 }, { dur: 100 });
    animator.step(200);
  },
  'calls that fail halfway': (animator, object) => {
    assert.throws(() => animator.to(object, { ...TO, nothing: 1 }));
    assert.throws(() => animator.timeline().stop().to(object, TO, { speed: 0 }));
  },
};

for (const [what, make] of Object.entries(DROPPED)) {
  test(`memory is flat over thousands of rounds, in a loop that never yields: ${what}`, () => {
    const animator = createAnimator();
    const measure = (rounds) => {
      for (let round = 0; round < rounds; round++) make(animator, new Object3D());
      collectGarbage();
      return [heapInUse(memory), process.memoryUsage().heapUsed];
    };
    const [wasmBefore, heapBefore] = measure(2048);
    const [wasmAfter, heapAfter] = measure(4096);
    animator.dispose();
    assert.ok(wasmAfter - wasmBefore < 20e3, `wasm memory grew by ${wasmAfter - wasmBefore} bytes`);
    assert.ok(heapAfter - heapBefore < 1.5e6, `the heap grew by ${heapAfter - heapBefore} bytes`);
  });
}

/** Plays a random script. With `crowds`, other handles come and go all the time, which pushes its own out of the engine. */
async function play(seed, crowds) {
  const random = seeded(seed * 7919);
  const whole = (limit) => Math.floor(random(0, limit));
  const pick = (list) => list[whole(list.length)];
  const animator = createAnimator();
  const objects = Array.from({ length: 5 }, () => new Object3D());
  const handles = [];
  const log = [];
  const vector = () => [whole(9), whole(9), whole(9)];
  const values = () => pick([{ position: vector() }, { 'position.x': '+=2' }, { 'position.y': whole(9), scale: 1 + whole(3) }]);
  const timing = () => ({
    ...pick([{ dur: 100 + whole(500) }, { spring: 'bouncy' }, { dur: 200, repeat: 2, yoyo: true }, { dur: 300, direction: 'alternate' }]),
    ...pick([{}, {}, { delay: whole(200) }, { composite: 'add' }, { weight: 0.5 }, { composite: 'cover' }]),
  });
  const targets = () => pick([pick(objects), pick(objects), [pick(objects), pick(objects)]]);
  const extend = (timeline) => timeline[pick(['to', 'to', 'from'])](targets(), values(), { ...timing(), stagger: whole(2) * 40, at: pick([undefined, '<', whole(400)]) });
  const timeline = (options) => extend(extend(animator.timeline(options))).call(({ time }) => log.push(`call ${time}`), { at: 1 + whole(300), onSeek: random() < 0.5 });
  const makers = [
    () => animator.to(targets(), values(), { ...timing(), stagger: whole(2) * 50 }),
    () => animator.to(targets(), values(), timing()).seek(whole(200)).pause(),
    () => animator.play(pick(objects), 'mode: move-continuous; direction: 1 0 0; speed: 2').seek(whole(500)).pause(),
    () => timeline({ paused: true }),
    () => timeline({ repeat: whole(2) }).seek(whole(600)).pause(),
    () => timeline().add(timeline({ yoyo: true, repeat: 1 })).label('last'),
  ];
  const commands = [
    (handle) => handle.pause(), (handle) => handle.pause(), (handle) => handle.play(), (handle) => handle.stop(), (handle) => handle.reverse(),
    (handle) => handle.restart(), (handle) => handle.begin(), (handle) => handle.seek(whole(700)), (handle) => (handle.weight = 0.25),
    (handle) => (handle.speed = 2), (handle) => handle.to && extend(handle), (handle) => handle.remove(),
    (handle) => handle.revert(), (handle) => (handle.speed = -1), (handle) => (handle.fraction = random()), () => random() < 0.3 && animator.revert(),
    () => animator.stop(pick(objects)), () => animator.stop(pick(objects), 'position.x'),
  ];
  for (let turn = 0; turn < 60; turn++) {
    if (turn < 3 || random() < 0.2) {
      const id = handles.length;
      handles.push(pick(makers)().on('end', ({ time }) => log.push(`${id} ends ${time}`)));
    } else {
      const [command, handle] = [pick(commands), pick(handles)];
      if (handle.state !== 'removed') command(handle);
    }
    for (let i = 0; crowds && i < 200; i++) animator.timeline({ paused: true });
    animator.step(whole(300));
    log.push(objects.flatMap(({ position, scale }) => [...position, ...scale]).map((number) => +number.toFixed(3) + 0).join());
    // A dormant timeline learns of `animator.stop` only when it is next used.
    log.push(handles.map(({ state, time, duration, paused, speed, weight }) => (state === 'removed' ? '' : [time, duration, paused, speed, weight].join())).join(' '));
  }
  animator.revert();
  const transforms = objects.map(({ position, scale }) => [...position, ...scale].join());
  assert.deepEqual(transforms, Array(5).fill('0,0,0,1,1,1'), `seed ${seed}: the animator's revert`);
  const outcomes = handles.map(({ finished }) => finished);
  animator.dispose();
  return [...log, ...(await Promise.all(outcomes))];
}

test('a handle that has left the engine and come back does all that it would have done had it stayed', async () => {
  const seeds = Number(process.env.SEEDS ?? 40);
  for (let seed = 1; seed <= seeds; seed++) {
    const [stayed, left] = [await play(seed, false), await play(seed, true)];
    const first = stayed.findIndex((line, i) => line !== left[i]);
    assert.equal(left[first], stayed[first], `seed ${seed}, line ${first}:\n${left[first]}\n${stayed[first]}`);
  }
});

test('a paused motion that has left the engine writes nothing when it comes back, and is still replaced', async () => {
  const animator = createAnimator();
  const object = new Object3D();
  const { finished } = animator.to(object.position, { x: 10 }, { dur: 1000, easing: 'linear' }).seek(500).pause();
  for (let i = 0; i < 500; i++) animator.timeline({ paused: true });
  object.position.x = 100;
  animator.to(object.position, { x: 0 }, { dur: 1000, easing: 'linear' });
  animator.step(250);
  assert.deepEqual([object.position.x, await finished], [75, false]);
  animator.dispose();
});

test('a call of several values on a timeline that was made paused leaves a running motion alone', () => {
  const animator = createAnimator();
  const object = new Object3D();
  const running = animator.to(object, { 'position.y': 10 }, { dur: 1000, easing: 'linear' });
  animator.timeline({ paused: true }).from(object, { 'position.y': 8, scale: 2 }).to([object], TO);
  animator.step(500);
  assert.deepEqual([running.state, object.position.y], ['running', 5]);
  animator.dispose();
});
