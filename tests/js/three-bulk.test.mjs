// Whole arrays, and instances with ends of their own, against objects that are given the same calls.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { animateInstances, createAnimator } from 'inbetween/three';
import * as THREE from 'three';
import { memoryOf, near, RELEASES, seeded, thrown } from './support/checks.mjs';

const LINEAR = { dur: 1000, easing: 'linear' };
const MOVE = 'attribute: position; from: 0 0 0; to: 10 0 0';
const floats = (count, random) => Float32Array.from({ length: count }, () => random(-5, 5));

function points(count = 2) {
  return { animator: createAnimator(), attribute: new THREE.BufferAttribute(new Float32Array(3 * count), 3) };
}

function crowd(count, { InstancedMesh, BoxGeometry, MeshBasicMaterial } = THREE, material = new MeshBasicMaterial()) {
  const mesh = new InstancedMesh(new BoxGeometry(), material, count);
  const animator = createAnimator();
  const xs = () => Array.from({ length: count }, (_, index) => mesh.instanceMatrix.array[16 * index + 12]);
  return { mesh, animator, xs, instances: animateInstances(animator, mesh) };
}

const memory = memoryOf(() => createAnimator().dispose());

describe('arrays', () => {
  for (const options of [
    {},
    { dur: 300, easing: 'ease-out-back', stagger: { total: 200, from: 'center' } },
    { dur: 100, easing: (t) => t * t, repeat: 2, yoyo: true, delay: 40, stagger: (index) => 3 * index },
    { spring: 'bouncy', stagger: 2, speed: 1.5 },
  ]) {
    test(`each element moves as an object does: ${JSON.stringify(options)}`, () => {
      const count = 70;
      const { animator, attribute } = points(count);
      const ends = floats(3 * count, seeded(3));
      const twins = Array.from({ length: count }, () => new THREE.Object3D());
      const bulk = animator.to(attribute, { array: ends }, options);
      const each = animator.to(twins, { position: (index) => [...ends.subarray(3 * index, 3 * index + 3)] }, options);
      near(bulk.duration, each.duration, 0.01);
      for (let frame = 0; frame < 40; frame++) {
        animator.step(37);
        near(attribute.array, twins.flatMap(({ position }) => position.toArray()), 2e-5);
      }
      assert.deepEqual([attribute.array, bulk.state, animator.active], [ends, 'finished', false]);
    });
  }

  test('a second call takes over with no jump, and a spring keeps the velocity', async () => {
    const { animator, attribute } = points(1);
    const twin = new THREE.Object3D();
    const both = (value, options) => (animator.to(twin, { position: value }, options), animator.to(attribute, { array: value }, options));
    const first = both([10, 0, 4], { dur: 1000 });
    const { finished } = first;
    for (const ends of [[-3, 1, 0], [5, 5, 5], [0, 0, 0]]) {
      animator.step(130);
      both(ends, { spring: 'snappy' });
      animator.step(40);
      near(attribute.array, twin.position, 2e-5);
    }
    assert.deepEqual([await finished, await first.finished, first.state], [false, false, 'idle']);
    first.pause().stop();
    assert.match(thrown(() => first.reverse()).message, /later calls have taken/);
    first.restart();
    animator.step(1000);
    assert.deepEqual([[...attribute.array], await first.finished], [[10, 0, 4], true]);
  });

  test('its handle pauses, seeks, turns back after the end and reports, and only a change is uploaded', async () => {
    const { animator, attribute } = points();
    const events = [];
    const motion = animator.to(attribute, { array: 8 }, LINEAR);
    for (const type of ['update', 'end']) motion.on(type, () => events.push(`${type} ${attribute.array[5]}`));
    animator.step(250);
    motion.pause().fraction = 0.75;
    const { version } = attribute;
    animator.step(100);
    assert.deepEqual([attribute.array[0], attribute.version, animator.active], [6, version, false]);
    motion.play();
    animator.step(500);
    assert.equal(await motion.finished, true);
    animator.step(500);
    motion.reverse();
    animator.step(500);
    assert.deepEqual(events, ['update 2', 'update 8', 'end 8', 'update 4']);
  });

  test('a motion that has ended stays so when a listener starts the next, and its other listeners are called', async () => {
    const { animator, attribute } = points();
    const heard = [];
    const first = animator.to({ position: attribute }, { position: 8 }, LINEAR)
      .on('end', () => animator.to(attribute, { array: 0 }, LINEAR))
      .on('end', ({ type }) => heard.push(type));
    animator.step(1000);
    animator.step(250);
    assert.deepEqual([heard, first.state, first.duration, await first.finished, attribute.array[0]], [['end'], 'finished', 1000, true, 6]);
    assert.match(thrown(() => animator.timeline().add(first)).message, /later calls have taken/);
    assert.match(thrown(() => animator.timeline().to(attribute, { array: 1 })).message, /a timeline can `add`/);
  });

  test("from and set show at once, the host's edits are read, and stop leaves the values", async () => {
    const { animator, attribute } = points();
    animator.set(attribute, { array: [1, 2, 3] });
    assert.deepEqual([...attribute.array], [1, 2, 3, 1, 2, 3]);
    attribute.setX(1, 11);
    const motion = animator.from(attribute, { array: 1 }, { ...LINEAR, delay: 100 });
    assert.deepEqual([...attribute.array], [1, 1, 1, 1, 1, 1]);
    animator.step(600);
    animator.stop(attribute, 'array');
    animator.step(600);
    assert.deepEqual([[...attribute.array], await motion.finished, animator.count], [[1, 1.5, 2, 6, 1.5, 2], false, 0]);
  });

  test('arrays under any path share one handle with other values', async () => {
    const animator = createAnimator();
    const clouds = [0, 1].map(() => {
      const cloud = new THREE.Points(new THREE.BufferGeometry().setAttribute('position', points().attribute));
      cloud.userData.weights = new Float32Array(5);
      return cloud;
    });
    const seen = ({ geometry, userData, position }) => [geometry.attributes.position.array[4], userData.weights[4], position.x];
    const values = { 'geometry.attributes.position.array': (index) => 10 + 10 * index, userData: { weights: 4 }, position: { x: 2 } };
    const motion = animator.to(clouds, values, LINEAR);
    animator.step(500);
    assert.deepEqual(clouds.map(seen), [[5, 2, 1], [10, 2, 1]]);
    animator.stop(clouds[0]);
    animator.step(500);
    assert.deepEqual([clouds.map(seen), await motion.finished], [[[5, 2, 1], [20, 4, 2]], true]);
  });

  test('a data texture and an interleaved buffer are told of each change', () => {
    const animator = createAnimator();
    const texture = new THREE.DataTexture(new Float32Array(8), 2, 1);
    const buffer = new THREE.InterleavedBuffer(new Float32Array(10), 5);
    animator.to(texture, { 'image.data': 2 }, LINEAR);
    animator.to(buffer, { array: [1, 2, 3, 4, 5] }, { ...LINEAR, stagger: 500 });
    const versions = [texture.version, buffer.version];
    animator.step(1000);
    assert.deepEqual([texture.image.data[7], buffer.array[4], buffer.array[9]], [2, 5, 2.5]);
    assert.ok(texture.version > versions[0] && buffer.version > versions[1]);
  });

  test('a timeline holds one, and reduced motion ends it', () => {
    const { animator, attribute } = points();
    const timeline = animator.timeline({ paused: true }).add(animator.to(attribute, { array: 8 }, LINEAR), { at: 500 });
    animator.step(100);
    assert.deepEqual([1000, 1500, 200, 750].map((time) => (timeline.seek(time), attribute.array[0])), [4, 8, 0, 2]);
    createAnimator({ reducedMotion: true }).to(attribute, { array: 3 }, { stagger: 100 });
    assert.deepEqual([...attribute.array], [3, 3, 3, 3, 3, 3]);
  });

  test('bad input names its cause, and what was playing goes on', () => {
    const { animator, attribute } = points();
    const other = points().attribute;
    other.array[2] = NaN;
    animator.to(attribute, { array: 8 }, LINEAR);
    for (const [target, array, options, message] of [
      [attribute, new Float32Array(5), {}, /array: expected 6 numbers \(2 × 3\), or 3 for all, not 5/],
      [attribute, [0, 0, 0, 0, NaN, 0], {}, /the value has NaN at index 4/],
      [attribute, '+=1', {}, /not \+=1/],
      [[attribute, other], 1, {}, /the target has NaN at index 2/],
      [new THREE.BufferAttribute(new Uint8Array(6), 3), 1, {}, /Float32Array.*Uint8Array/],
      [attribute, 1, { dur: -1 }, /dur/],
      [attribute, 1, { composite: 'add' }, /cannot add/],
      [attribute, 1, { stagger: () => NaN }, /stagger/],
    ]) assert.match(thrown(() => animator.to(target, { array }, options)).message, message);
    animator.step(500);
    assert.deepEqual([[...attribute.array], animator.count], [[4, 4, 4, 4, 4, 4], 1]);
  });
});

for (const release of RELEASES.filter(({ InstancedMesh }) => InstancedMesh)) {
  describe(`instances, three.js r${release.REVISION}`, () => {
    for (const turn of ['rotation', 'quaternion']) {
      test(`position, ${turn} and scale are as on objects, in the space of the base`, () => {
        const count = 21;
        const random = seeded(5);
        const { mesh, animator, instances } = crowd(count, release);
        const base = new release.Matrix4().makeRotationX(1).setPosition(1, 2, 3);
        const twins = Array.from({ length: count }, (_, index) => (instances.setBaseAt(index, base), new release.Object3D()));
        for (const twin of twins) twin.rotation.order = 'YXZ';
        for (const [names, first] of [[['position', turn, 'scale'], 0], [['position'], 9], [[turn], 3]]) {
          const options = { dur: 500, ...(names.length > 1 ? { stagger: 5 } : {}) };
          const values = {};
          for (const name of names) {
            const width = name === 'quaternion' ? 4 : 3;
            const ends = (values[name] = floats(width * (count - first), random).map((number) => (name === 'rotation' ? 80 * number : number)));
            const own = name === 'quaternion' ? { interpolation: 'slerp' } : {};
            animator.to(twins.slice(first), { [name]: (index) => [...ends.subarray(width * index, width * index + width)] }, { ...options, ...own });
          }
          instances.to(values, { ...options, first });
          for (let frame = 0; frame < 4; frame++) {
            animator.step(40);
            twins.forEach((twin, index) => {
              twin.updateMatrix();
              near(mesh.instanceMatrix.array.subarray(16 * index, 16 * index + 16), twin.matrix.premultiply(base), 1e-4);
            });
          }
        }
      });
    }

    test('one colour is stored as setColorAt would, whatever the material, and a list is stored as it is', () => {
      for (const material of [new release.ShaderMaterial(), [new release.MeshNormalMaterial()], undefined]) {
        const { mesh, animator, instances } = crowd(4, release, material);
        instances.play('attribute: color; to: #808080', { count: 1 });
        instances.to({ color: '#808080' }, { first: 1, count: 1 });
        instances.to({ color: [0.5, 0.5, 0.5, 4, 2, 0] }, { first: 2 });
        animator.step(1000);
        const grey = new release.Color('#808080').toArray();
        near(mesh.instanceColor.array, [...grey, ...grey, 0.5, 0.5, 0.5, 4, 2, 0]);
      }
    });
  });
}

describe('instances', () => {
  test('to and play take over from each other with no jump', async () => {
    const { mesh, animator, instances, xs } = crowd(3);
    const played = instances.play(MOVE);
    instances.play('attribute: color; to: black');
    animator.step(400);
    const colors = [...mesh.instanceColor.array];
    const aimed = instances.to({ position: '-6 0 0', color: 0xff0000 }, { ...LINEAR, first: 1 });
    animator.step(0);
    near(mesh.instanceColor.array, colors);
    animator.step(500);
    near(xs(), [9, -1, -1]);
    played.remove();
    const later = [...mesh.instanceColor.array];
    instances.play('attribute: position; to: 1 0 0', { first: 1 });
    assert.equal(aimed.state, 'running');
    instances.play('attribute: color; to: blue');
    animator.step(0);
    near(mesh.instanceColor.array, later);
    animator.step(500);
    near(xs(), [0, 0, 0]);
    assert.equal(await aimed.finished, false);
  });

  test('colours start from what setColorAt gave, which holds once they are at rest', () => {
    const { mesh, animator, instances } = crowd(2);
    instances.to({ color: 'black' }, { dur: 0 });
    animator.step(0);
    mesh.setColorAt(0, new THREE.Color('red'));
    instances.to({ color: 'white' }, { ...LINEAR, first: 1 });
    animator.step(500);
    assert.deepEqual([...mesh.instanceColor.array], [1, 0, 0, 0.5, 0.5, 0.5]);
    instances.to({ color: 'blue' }, LINEAR);
    animator.step(500);
    assert.deepEqual([...mesh.instanceColor.array], [0.5, 0, 0.5, 0.25, 0.25, 0.75]);
  });

  test('a handle on several parts seeks at once, goes on a timeline, and is let go with the mesh', async () => {
    const { mesh, animator, instances, xs } = crowd(2);
    const motion = instances.to({ position: [4, 0, 0, 8, 0, 0], scale: [3, 5] }, { ...LINEAR, paused: true });
    motion.seek(500);
    assert.deepEqual([xs(), mesh.instanceMatrix.array[16]], [[2, 4], 3]);
    const timeline = animator.timeline().add(motion, { at: 100 });
    animator.step(350);
    assert.deepEqual(xs(), [1, 2]);
    timeline.seek(850);
    assert.deepEqual(xs(), [3, 6]);
    const { finished } = instances.from({ position: { x: 9, y: 0, z: 0 } });
    assert.deepEqual(xs(), [9, 9]);
    instances.dispose();
    animator.step(100);
    assert.deepEqual([await finished, thrown(() => instances.to({ scale: 2 })).code], [false, 'handle']);
  });

  test('an animator that sleeps is woken by their motions', () => {
    const { animator, instances } = crowd(1);
    let commands = 0;
    animator.onCommand(() => commands++);
    instances.play(MOVE);
    assert.deepEqual([commands, animator.active], [1, true]);
    animator.step(1000);
    assert.equal(animator.active, false);
  });

  test('a call that fails changes none of them', () => {
    const { mesh, animator, instances, xs } = crowd(3);
    const all = instances.play(MOVE);
    for (const [use, message] of [
      [() => all.seek([500, 500]), /time: instance 2 is given undefined/],
      [() => all.setSpeed([2, 2, 2e6]), /speed: instance 2 .* 1000000/],
      [() => all.seek((index) => (index ? assert.fail('mine') : 900)), /mine/],
      [() => instances.to({ position: [1, 1, 1], color: [0, 0, 0, 0, 0, 0, 0, 0, NaN] }), /color: the value has NaN at index 8/],
      [() => instances.to({ position: [1, 1, 1], color: 'reddish' }), /color: .*reddish/],
      [() => instances.to({ position: new Float32Array(6) }), /position: expected 9 numbers/],
      [() => instances.to({ position: '+=1 0 0' }), /position: expected one value/],
      [() => instances.to({ rotation: '0 1 0', quaternion: [0, 0, 0, 1] }), /one of/],
      [() => instances.to({ opacity: 1 }), /opacity: an instance has only/],
      [() => instances.to({ scale: 2 }, { first: 2, count: 2 }), /2 instances from 2/],
    ]) assert.match(thrown(use).message, message);
    animator.step(100);
    assert.deepEqual([xs(), mesh.instanceColor, animator.count], [[1, 1, 1], null, 1]);
  });

  test('meshes that share their matrices keep them whole', () => {
    const { mesh, animator, instances, xs } = crowd(2);
    const shadow = new THREE.InstancedMesh(mesh.geometry, mesh.material, 2);
    shadow.instanceMatrix = mesh.instanceMatrix;
    const shadows = animateInstances(animator, shadow);
    instances.play(MOVE);
    shadows.play('attribute: color; to: black');
    animator.step(500);
    shadows.dispose();
    animator.step(100);
    near(xs(), [6, 6]);
    instances.dispose();
    assert.equal(mesh.instanceMatrix.array.buffer.byteLength, 128);
    near(xs(), [6, 6]);
  });
});

test('memory stays flat over any number of calls, and of arrays', () => {
  const { animator, instances } = crowd(200);
  const { attribute } = points(200);
  const random = seeded(2);
  const calls = (count) => {
    for (let i = 0; i < count; i++) {
      animator.to(attribute, { array: i }, { spring: 'bouncy', stagger: 1 });
      animator.to({ attribute, x: 0 }, { attribute: i, x: 1 }, { dur: 30 });
      animator.to(new THREE.BufferAttribute(new Float32Array(900), 3), { array: i }, { dur: 20 });
      instances.to({ position: [i, 0, 0], color: i }, { first: Math.floor(random(0, 198)), count: 3, dur: 50 });
      animator.step(10);
    }
    return memory.buffer.byteLength;
  };
  const before = calls(300);
  assert.equal(calls(2000), before);
  assert.ok(animator.count < 20);
});

test('calls that run out of memory leave the running motions as they were', () => {
  const script = `
    import { animateInstances, createAnimator } from 'inbetween/three';
    import { InstancedMesh } from 'three';
    const mesh = new InstancedMesh(undefined, undefined, 40000);
    const animator = createAnimator();
    const instances = animateInstances(animator, mesh);
    instances.play('${MOVE}', { count: 2 });
    const codes = [() => instances.play('attribute: position; to: 0 5 0'), () => animator.to({ a: new Float32Array(1e6) }, { a: 1 })].map((call) => {
      try { call(); } catch (error) { return error.code; }
    });
    animator.step(500);
    console.log(...codes, ...mesh.instanceMatrix.array.subarray(28, 30), ...mesh.instanceMatrix.array.subarray(44, 46));`;
  const printed = execFileSync(process.execPath, ['--wasm-max-mem-pages=200', '--input-type=module', '-e', script], { encoding: 'utf8' });
  assert.equal(printed, 'memory memory 5 0 0 0\n');
});
