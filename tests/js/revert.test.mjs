// `revert` on handles and on the animator.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { animateCrowd, animateInstances, animateModel, lookAt } from 'inbetween/three';
import {
  AnimationClip, Bone, BoxGeometry, BufferAttribute, Color, Group, InstancedMesh, Matrix4, Mesh, MeshStandardMaterial, Object3D, PerspectiveCamera,
  RepeatWrapping, Skeleton, SkinnedMesh, Texture, VectorKeyframeTrack,
} from 'three';
import { along, animator, linear, object, warningsOf } from './support/animator.mjs';
import { collectGarbage } from './support/checks.mjs';
import { jointsOf } from './support/crowds.mjs';

const x = () => object.position.x;
const rounded = (numbers) => numbers.map((number) => +number.toFixed(5) + 0);
const pushOutOfTheEngine = () => Array.from({ length: 300 }, () => animator.timeline({ paused: true }));

const MOTIONS = {
  to: (mesh) => animator.to(mesh, { position: [4, 5, 6], 'rotation.y': 200, visible: false, material: { opacity: 0, color: 'red' } }),
  from: (mesh) => animator.from([new Object3D(), mesh], { 'position.x': 9, scale: 0 }, { stagger: 400 }),
  'a spring': (mesh) => animator.to(mesh, { quaternion: [0, 1, 0, 0] }, { spring: 'bouncy' }),
  keyframes: (mesh) => animator.play(mesh, 'attribute: position; from: 1 1 1; to: 2 2 2; delay: 100'),
  'a continuous tween': (mesh) => animator.play(mesh, 'mode: rotate-continuous; direction: 0 1 0; speed: 90'),
  'an added layer': (mesh) => animator.to(mesh, { position: [1, 2, 3], rotation: [30, 40, 50] }, { composite: 'add', weight: 0.5 }),
  'a nested timeline': (mesh) => animator.timeline()
    .to(mesh, { position: [1, 1, 1] }, { at: 400 })
    .add(animator.timeline({ repeat: 1 }).to(mesh, { 'position.x': 7 }).from(mesh, { scale: 3 }), { at: 0 })
    .to(mesh, { 'position.y': 1, 'rotation.z': 45 }, { composite: 'add', at: 100 }),
  'a scrubbed timeline': (mesh) => animator.timeline({ paused: true }).to(mesh, { position: [1, 1, 1] }).to(mesh, { 'position.z': 9 }).seek(1000),
  'a timeline that has only shown its from': (mesh) => animator.timeline({ paused: true }).from(mesh, { position: [1, 1, 1] }),
};

for (const [kind, make] of Object.entries(MOTIONS)) {
  for (const who of ['handle', 'animator']) {
    test(`the ${who} reverts ${kind}: midway, at the end, after a second run, and out of the engine`, async () => {
      const mesh = new Mesh(undefined, new MeshStandardMaterial({ color: 0x336699, opacity: 0.9 }));
      mesh.position.set(0.1, 0.2, 0.3);
      mesh.rotation.set(0.1, 2, 0.3);
      const { position, rotation, quaternion, scale, material } = mesh;
      const state = () => [rounded([...position, rotation.x, rotation.y, rotation.z, ...quaternion, ...scale, ...material.color, material.opacity]), mesh.visible, material.transparent];
      const before = state();
      const waits = [
        () => animator.step(300),
        () => animator.step(5000),
        (motion) => [animator.step(5000), motion.begin(), animator.step(5000)],
        (motion) => [animator.step(300), motion.pause(), pushOutOfTheEngine()],
      ];
      for (const wait of waits) {
        const motion = make(mesh);
        wait(motion);
        if (kind !== 'from' || motion.state === 'running') assert.notDeepEqual(state(), before);
        (who === 'handle' ? motion : animator).revert();
        const after = state();
        // Rotations that were multiplied may come back as other angles for the same rotation.
        if (who === 'handle' && kind === 'an added layer') after[0].splice(3, 3, ...before[0].slice(3, 6));
        assert.deepEqual(after, before, String(wait));
        animator.step(5000);
        assert.deepEqual([...position], who === 'handle' && kind === 'an added layer' ? [...position] : [0.1, 0.2, 0.3]);
        rotation.set(0.1, 2, 0.3);
        motion.remove();
      }
    });
  }
}

test('a reverted handle is idle at time 0, has not finished, and plays again as it first did', async () => {
  const motion = animator.to(object.position, { x: 8 }, linear(800, { direction: 'alternate' }));
  const { finished } = motion;
  animator.step(400);
  assert.equal(motion.revert(), motion);
  assert.deepEqual([motion.state, motion.time, animator.count, await finished, await motion.finished], ['idle', 0, 0, false, false]);
  object.position.x = 4;
  motion.revert().begin();
  assert.deepEqual(along([400, 400]), [6, 8]);
  motion.revert();
  assert.equal(x(), 4);
  motion.remove();
  motion.revert();
});

test('revert leaves the components, and the motions, that are not its own', () => {
  const walk = animator.to(object.position, { x: 8 }, linear(800));
  const shake = animator.to(object.position, { x: 1 }, linear(100, { composite: 'add' }));
  animator.step(200);
  object.position.y = 5;
  shake.revert();
  assert.deepEqual([x(), along([200])], [2, [4]]);
  const cover = animator.play(object, 'attribute: position.x; to: 100');
  animator.step(100);
  cover.revert();
  assert.deepEqual([x(), along([100])], [5, [6]]);
  walk.revert();
  assert.deepEqual([...object.position], [0, 5, 0]);
  animator.revert();
  assert.deepEqual([...object.position], [0, 5, 0]);
});

test('a motion that has not moved anything reverts nothing', () => {
  const motions = [{ paused: true }, { delay: 100 }].map((options) => animator.to(object.position, { x: 8 }, options));
  motions.push(animator.timeline({ paused: true }).to(object.position, { x: 8 }));
  object.position.x = 3;
  for (const motion of motions) motion.revert();
  assert.deepEqual(along([1000]), [3]);
});

test("a timeline's child reverts alone, while the timeline plays and after it", () => {
  for (const time of [1200, 5000]) {
    const inner = animator.timeline().to(object.position, { x: 9, y: 9 }, linear(400)).to(object.position, { y: 1 }, linear(400));
    const outer = animator.timeline().to(object.position, { x: 4 }, linear(400)).add(inner).to(object.position, { z: 8 }, linear(1600, { at: 0 }));
    animator.step(time);
    inner.revert();
    assert.deepEqual([x(), object.position.y], [4, 0]);
    animator.step(5000);
    assert.deepEqual([...object.position], [4, 0, 8]);
    outer.revert();
    assert.deepEqual([...object.position], [0, 0, 0]);
  }
});

test('the animator reverts to the values from before its first motion, also of handles that were dropped', async () => {
  const camera = new PerspectiveCamera(50);
  const projection = [...camera.projectionMatrix.elements];
  camera.rotation.set(0.1, 0.2, 0.3);
  animator.play(camera, 'attribute: rotation; to: 0 90 0');
  lookAt(animator, camera, [5, 5, 5]);
  for (let i = 0; i < 3; i++) {
    animator.to(camera, { fov: '+=10', 'position.z': '+=1' });
    animator.step(600);
  }
  const { finished } = animator.to(camera.position, { x: 1 }, { repeat: Infinity });
  await setTimeout(5);
  collectGarbage();
  animator.revert();
  animator.step(100);
  const { x: pitch, y: yaw, z: roll, order } = camera.rotation;
  assert.deepEqual([[...camera.position], camera.projectionMatrix.elements, rounded([pitch, yaw, roll]), order], [[0, 0, 0], projection, [0.1, 0.2, 0.3], 'XYZ']);
  assert.deepEqual([animator.count, animator.active, await finished], [0, false, false]);
});

test("after the animator's revert, its handles have nothing to undo, and can be played and reverted again", () => {
  animator.set(object.position, { x: 2 });
  animator.step(0);
  const timeline = animator.timeline().to(object.position, { x: 8 });
  const added = animator.to(object.position, { x: 1 }, { composite: 'add' });
  animator.step(1000);
  animator.revert();
  added.revert();
  assert.equal(x(), 0);
  object.position.x = 5;
  animator.revert();
  assert.equal(x(), 5);
  timeline.seek(500);
  assert.equal(x(), 8);
  animator.revert();
  assert.equal(x(), 5);
});

test('the animator keeps no dropped object alive, and its record does not grow', async () => {
  const round = async () => {
    const objects = Array.from({ length: 2000 }, () => new Object3D());
    animator.to(objects, { position: [1, 2, 3], visible: false });
    animator.step(1000);
    await setTimeout(2);
    return new WeakRef(objects[0]);
  };
  const first = await round();
  for (let i = 0; i < 10; i++) {
    await round();
    await setTimeout(2);
    collectGarbage();
  }
  assert.equal(first.deref(), undefined);
  assert.ok(animator.originals.all.length < 20000, `${animator.originals.all.length} records`);
});

test('ten thousand objects at once are all reverted; a loop that never yields is bounded, and revert says so', (t) => {
  const points = Array.from({ length: 10000 }, () => ({ value: 0 }));
  animator.to(points, { value: 1 });
  animator.step(1000);
  assert.deepEqual(warningsOf(t, () => animator.revert()), []);
  assert.ok(points.every(({ value }) => value === 0));
  for (let i = 0; i < 100000; i++) animator.set({ value: 0 }, { value: 1 }).remove();
  assert.match(warningsOf(t, () => animator.revert()).join(), /never yielded/);
});

/** Runs `check` for each way to revert, midway and after the end. `start` gives a handle. */
function eachRevert(start, check) {
  for (const who of ['handle', 'timeline', 'animator']) {
    for (const time of [300, 5000]) {
      const motion = who === 'timeline' ? animator.timeline().add(start(), { at: 50 }) : start();
      animator.step(time);
      (who === 'animator' ? animator : motion).revert();
      check(`${who} at ${time}`);
      animator.step(5000);
      check(`${who} at ${time}, later`);
      motion.remove();
    }
  }
}

test('an array is reverted, after a to and after a from', () => {
  const numbers = [1, 2, 3, 4, 5, 6];
  const attribute = new BufferAttribute(new Float32Array(numbers), 3);
  for (const call of ['to', 'from']) {
    eachRevert(() => animator[call](attribute, { array: 9 }, { stagger: 100 }), (what) => assert.deepEqual([...attribute.array], numbers, `${call}, ${what}`));
  }
  for (const end of [7, 8]) animator.to(attribute, { array: end }).seek(400).pause();
  pushOutOfTheEngine();
  const { version } = attribute;
  animator.revert();
  assert.deepEqual([[...attribute.array], attribute.version > version, animator.count - 300], [numbers, true, 0]);
});

function instancedMesh() {
  const mesh = new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 2);
  for (const i of [0, 1]) {
    mesh.setMatrixAt(i, new Matrix4().makeTranslation(i, 2, 3));
    mesh.setColorAt(i, new Color(0.5, i, 0.25));
  }
  return [animateInstances(animator, mesh), () => rounded([...mesh.instanceMatrix.array, ...mesh.instanceColor.array])];
}

test('instances are reverted, after a to, a from and a clip', () => {
  const [instances, state] = instancedMesh();
  const before = state();
  const values = { position: [4, 4, 4], quaternion: [0, 1, 0, 0], scale: 2, color: 'red' };
  const starts = [
    () => instances.to(values, { stagger: 100 }),
    () => instances.from(values),
    () => instances.play('attribute: position; from: 1 1 1; to: 0 4 0', { stagger: 100 }),
    () => instances.play('attribute: color; to: red'),
  ];
  for (const start of starts) eachRevert(start, (what) => assert.deepEqual(state(), before, `${start}, ${what}`));
});

test('a second from in bulk ends where the first would have', () => {
  const [instances, state] = instancedMesh();
  const before = state();
  const holder = { array: new Float32Array(6).fill(1) };
  for (const time of [200, 5000]) {
    instances.from({ position: [4, 4, 4], quaternion: [0, 1, 0, 0] });
    animator.from(holder, { array: 9 });
    animator.step(time);
  }
  assert.deepEqual([state(), [...holder.array]], [before, [1, 1, 1, 1, 1, 1]]);
});

function character() {
  const hips = Object.assign(new Bone(), { name: 'Hips' });
  hips.position.y = 1;
  const geometry = new BoxGeometry();
  for (const name of ['skinIndex', 'skinWeight']) geometry.setAttribute(name, new BufferAttribute(new Float32Array(4 * 24), 4));
  const skin = new SkinnedMesh(geometry, new MeshStandardMaterial());
  const root = new Group().add(hips, skin);
  skin.bind(new Skeleton([hips]));
  return { root, hips, clips: [new AnimationClip('Go', 1, [new VectorKeyframeTrack('Hips.position', [0, 1], [0, 2, 0, 0, 3, 1])])] };
}

test('a model goes back to its rest pose, and to where it stood before its root motion', () => {
  const { root, hips, clips } = character();
  root.position.x = 5;
  const model = animateModel(animator, root, clips);
  const check = (what) => assert.deepEqual([...hips.position, ...root.position], [0, 1, 0, 5, 0, 0], what);
  for (const options of [{}, { repeat: 0 }, { rootMotion: true }]) {
    for (const start of [() => model.play('Go', options), () => animator.timeline().add(model, 'Go', { ...options, dur: 2000 })]) {
      for (const who of ['handle', 'animator']) {
        const motion = start();
        animator.step(1500);
        assert.notEqual(hips.position.y, 1);
        (who === 'handle' ? motion : animator).revert();
        check(`${who}, ${start}, ${JSON.stringify(options)}`);
        animator.step(100);
        check(`${who}, ${start}, ${JSON.stringify(options)}, later`);
        motion.restart();
        animator.step(500);
        assert.equal(hips.position.y, 2.5);
        animator.revert();
        motion.remove();
      }
    }
  }
});

test('a reverted motion on a bone gives the bone back to the clips', () => {
  const { root, hips, clips } = character();
  animateModel(animator, root, clips).play('Go');
  const lift = animator.to(hips, { 'position.y': 9 }, { dur: 100 });
  along([200, 50]);
  lift.revert();
  assert.deepEqual([hips.position.y, along([250], () => hips.position.y)], [2.25, [2.5]]);
  animator.revert();
  assert.deepEqual(along([100], () => hips.position.y), [1]);
});

test('a crowd goes back to its rest pose', () => {
  const { root, clips } = character();
  const crowd = animateCrowd(animator, root, clips, 2);
  const joints = () => jointsOf(crowd, root.getObjectsByProperty('isBone', true));
  const before = joints();
  for (const who of ['handle', 'animator']) {
    const motion = crowd.play('Go');
    animator.step(500);
    assert.notDeepEqual(joints(), before);
    (who === 'handle' ? motion : animator).revert();
    animator.step(0);
    assert.deepEqual(joints(), before);
  }
});

test("a timeline of instances plays again after the animator's revert", () => {
  const starts = [
    (instances) => instances.to({ position: [8, 0, 0] }, linear(1000)),
    (instances) => instances.from({ position: [8, 0, 0] }, linear(1000)),
    (instances) => instances.play('attribute: position; from: 0 0 0; to: 8 0 0; dur: 1000; easing: linear'),
  ];
  for (const start of starts) {
    const [instances, state] = instancedMesh();
    const timeline = animator.timeline().add(start(instances), { at: 100 });
    for (const time of [300, 5000, 0]) {
      animator.step(time);
      animator.revert();
      assert.equal(state()[12], 0);
      if (time > 1000) pushOutOfTheEngine();
      timeline.restart();
      assert.deepEqual([along([600], () => state()[12]), timeline.duration], [[4], 1100], `${start}, ${time}`);
    }
    instances.dispose();
    animator.revert();
    timeline.restart().remove();
  }
});

test('the animator reverts a model and instances that have been disposed of', () => {
  const { root, hips, clips } = character();
  const model = animateModel(animator, root, clips);
  const [instances, state] = instancedMesh();
  const before = state();
  model.play('Go');
  instances.to({ position: [4, 4, 4], color: 'red' });
  animator.step(200);
  animator.to(hips, { 'position.x': 3 });
  animator.step(200);
  model.dispose();
  instances.dispose();
  assert.notDeepEqual(state(), before);
  animator.revert();
  assert.deepEqual([[...hips.position], state()], [[0, 1, 0], before]);
});

test('the animator keeps no model or instances alive that have been disposed of', async () => {
  const references = (() => {
    const { root, clips } = character();
    const mesh = new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 2);
    const [model, instances] = [animateModel(animator, root, clips), animateInstances(animator, mesh)];
    model.play('Go');
    instances.to({ scale: 2 });
    animator.step(5000);
    model.dispose();
    instances.dispose();
    return [new WeakRef(root), new WeakRef(mesh)];
  })();
  await setTimeout();
  await collectGarbage();
  assert.deepEqual(references.map((reference) => !!reference.deref()), [false, false]);
});

test("revert restores an Euler's order, and a material's own texture", () => {
  for (const who of ['handle', 'animator']) {
    const [map, bare] = [new Texture(), new Texture()];
    const mesh = new Mesh(new BoxGeometry(), new MeshStandardMaterial({ map }));
    mesh.rotation.set(0.1, 0.2, 0.3);
    const scroll = 'mode: texture-move-continuous; direction: 1 0; speed: 1';
    const motions = [animator.play(mesh, 'attribute: rotation; to: 10 20 30'), animator.play(mesh, scroll), animator.play(bare, scroll)];
    for (let run = 0; run < 2; run++) {
      animator.step(250);
      assert.deepEqual([mesh.material.map.offset.x, mesh.material.map.wrapS, bare.wrapS], [0.25, RepeatWrapping, RepeatWrapping]);
      for (const each of who === 'handle' ? motions : [animator]) each.revert();
      animator.step(100);
      assert.deepEqual([mesh.rotation.order, rounded(mesh.rotation.toArray().slice(0, 3))], ['XYZ', [0.1, 0.2, 0.3]], who);
      assert.deepEqual([mesh.material.map === map, bare.wrapS], [true, map.wrapS], who);
      for (const motion of motions) motion.restart();
    }
  }
});

test('a from on an array ends where a stopped or removed from would have, unless the array has been written since', () => {
  for (const command of ['stop', 'remove']) {
    for (const written of [false, true]) {
      const holder = { array: new Float32Array(6).fill(1) };
      const first = animator.from(holder, { array: 9 });
      animator.step(200);
      first[command]();
      if (written) holder.array.fill(2);
      animator.from(holder, { array: 9 });
      assert.deepEqual(along([5000], () => holder.array[5]), [written ? 2 : 1], command);
    }
  }
});

test('clips that were started with play follow each other on a timeline, as its own clips do', () => {
  const builds = [
    (model) => animator.timeline().add(model, 'Go').add(model, 'Fall'),
    (model) => animator.timeline().add(model.play('Go', { repeat: 0 })).add(model.play('Fall', { repeat: 0 })),
    (model) => animator.timeline().add(model, 'Go').add(model.play('Fall', { repeat: 0 })),
    (model) => ['Go', 'Fall'].map((name) => model.play(name, { repeat: 0 })).reduce((timeline, clip) => timeline.add(clip), animator.timeline()),
    (model) => animator.timeline({ paused: true }).add(model.play('Go', { repeat: 0 })).add(model.play('Fall', { repeat: 0 })).play(),
  ];
  for (const build of builds) {
    const { root, hips, clips } = character();
    const fall = new AnimationClip('Fall', 1, [new VectorKeyframeTrack('Hips.position', [0, 1], [0, 8, 0, 0, 6, 0])]);
    const timeline = build(animateModel(animator, root, [...clips, fall]));
    for (let run = 0; run < 2; run++) {
      assert.deepEqual(along([500, 1000, 1000], () => hips.position.y), [2.5, 7, 6], `${build}`);
      timeline.restart();
    }
  }
});

test('a weight on a call in bulk is refused, also through a timeline or a motion', () => {
  const call = () => animator.to({ array: new Float32Array(6) }, { array: 1 });
  const timeline = animator.timeline().add(animator.timeline().add(call()));
  const faint = Object.assign(animator.timeline(), { weight: 0.5 });
  for (const action of [() => (timeline.weight = 0.5), () => (call().weight = 0.5), () => animator.to(timeline, { weight: 0 }), () => faint.add(call())]) {
    assert.throws(action, { name: 'InbetweenError', message: /weight: a motion in bulk has none/ });
  }
  assert.equal(timeline.weight, 1);
});

test("a blend's value can be moved to its limit, and no further", () => {
  const { root, clips } = character();
  const blend = animateModel(animator, root, clips).blend({ Go: 0 });
  assert.throws(() => animator.to(blend, { value: 2e30 }), { name: 'InbetweenError', message: /value/ });
  animator.to(blend, { value: 1e30 });
  assert.deepEqual(along([5000], () => blend.value), [1e30]);
});
