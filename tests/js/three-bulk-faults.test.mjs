// Misuse of arrays and instances: use after dispose, and buffers of other types and sizes.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { animateInstances, createAnimator } from 'inbetween/three';
import * as THREE from 'three';
import { memoryOf, near, thrown } from './support/checks.mjs';

const LINEAR = { dur: 1000, easing: 'linear' };
const MOVE = 'attribute: position; from: 0 0 0; to: 10 0 0';
const memory = memoryOf(() => createAnimator().dispose());

function animated(count = 3, animator = createAnimator()) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), count);
  const xs = () => Array.from({ length: mesh.instanceMatrix.count }, (_, index) => mesh.instanceMatrix.array[16 * index + 12]);
  return { mesh, animator, xs, instances: animateInstances(animator, mesh) };
}

const points = () => new THREE.BufferAttribute(new Float32Array(6), 3);

describe('use after dispose', () => {
  for (const disposed of ['instances', 'animator']) {
    test(`a handle refuses after the ${disposed}, and the mesh that takes the memory stays still`, async () => {
      const first = animated();
      const moved = first.instances.to({ position: [5, 0, 0] }, LINEAR);
      const played = first.instances.play('attribute: scale; to: 2 2 2');
      const { finished } = moved;
      first[disposed].dispose();
      const next = animated(3, disposed === 'animator' ? undefined : first.animator);
      for (const use of [() => moved.restart(), () => moved.reverse(), () => played.seek(1), () => played.setSpeed(2)]) {
        assert.equal(thrown(use).code, 'handle');
      }
      next.animator.step(500);
      assert.deepEqual([next.xs(), await finished], [[0, 0, 0], false]);
    });

    for (const [where, call] of Object.entries({
      'a stagger function': ({ instances }, zero) => instances.to({ position: [5, 0, 0], color: 'red' }, { stagger: zero }),
      'a getter of the values': ({ instances }, zero) => instances.to({ scale: 2, get position() { return [zero(), 0, 0]; } }),
      'a getter of the options': ({ instances }, zero) => instances.to({ color: 'red' }, { get delay() { return zero(); } }),
      'a number of a list': ({ instances }, zero) => instances.to({ position: [0, { valueOf: zero }, 0] }),
      'a time function': ({ instances }, zero) => instances.play('attribute: color; to: red', { time: zero }),
      'a seek function': ({ instances }, zero) => instances.play(MOVE).seek(zero),
      'a speed function': ({ instances }, zero) => instances.play(MOVE).setSpeed(zero),
      'a base matrix': ({ instances }, zero) => instances.setBaseAt(0, { get elements() { return Array(16).fill(zero()); } }),
    })) {
      test(`the ${disposed} disposed of in ${where}`, () => {
        const first = animated();
        let next;
        const zero = () => {
          first[disposed].dispose();
          next ??= animated();
          return 0;
        };
        assert.equal(thrown(() => call(first, zero)).code, 'handle');
        next.animator.step(500);
        assert.deepEqual([next.xs(), next.mesh.instanceColor, first.mesh.instanceColor], [[0, 0, 0], null, null]);
      });
    }

    test(`the ${disposed} disposed of in a listener`, () => {
      const first = animated();
      const codes = [];
      const motion = first.instances.to({ position: [5, 0, 0] }, LINEAR).on('end', () => {
        first[disposed].dispose();
        codes.push(thrown(() => motion.restart()).code);
      });
      first.animator.step(1000);
      assert.deepEqual([codes, first.xs()], [['handle'], [5, 5, 5]]);
    });
  }

  test('the animator disposed of in the middle of a call on an array', () => {
    for (const call of [
      (animator, zero) => animator.to(points(), { array: 1 }, { stagger: zero }),
      (animator, zero) => animator.to(points(), { array: zero }),
      (animator, zero) => animator.to(points(), { array: [0, { valueOf: zero }, 0] }),
    ]) {
      const animator = createAnimator();
      const zero = () => {
        animator.dispose();
        return 0;
      };
      assert.equal(thrown(() => call(animator, zero)).code, 'handle');
    }
  });

  test('a handle still refuses after thousands of other instances have come and gone', () => {
    const { animator, instances } = animated();
    const motion = instances.to({ scale: 2 });
    instances.dispose();
    for (let i = 0; i < 2100; i++) {
      const next = animated(3, animator);
      assert.equal(thrown(() => motion.restart()).code, 'handle');
      next.instances.dispose();
    }
  });
});

describe('buffers of other types', () => {
  const { InstancedBufferAttribute: Attribute } = THREE;
  const interleaved = (array, stride, size, offset) => new THREE.InterleavedBufferAttribute(new THREE.InstancedInterleavedBuffer(array, stride), size, offset);

  for (const [name, make, tolerance] of [
    ['normalised bytes', () => new Attribute(new Uint8Array(9), 3, true), 0.004],
    ['normalised signed shorts with alpha', () => new Attribute(new Int16Array(12).fill(7), 4, true), 1e-4],
    ['floats with alpha', () => new Attribute(new Float32Array(12).fill(7), 4), 1e-6],
    ['interleaved floats', () => interleaved(new Float32Array(15).fill(7), 5, 3, 2), 1e-6],
  ]) {
    test(`instanceColor of ${name} gets the colour, and keeps its other numbers`, () => {
      const { mesh, animator, instances } = animated();
      const colors = (mesh.instanceColor = make());
      const colorAt = (index) => new THREE.Color().fromBufferAttribute(colors, index);
      for (const index of [0, 1, 2]) colors.setXYZ(index, 1, 0, 0);
      instances.to({ color: 'blue' }, { ...LINEAR, count: 1 });
      instances.play('attribute: color; to: blue', { first: 2 });
      animator.step(500);
      near(colorAt(0), [0.5, 0, 0.5], tolerance);
      near(colorAt(1), [1, 0, 0], tolerance);
      near(colorAt(2), new THREE.Color().setRGB(0.5, 0, 0.5, THREE.SRGBColorSpace), tolerance + 1e-4);
      assert.equal(colors.array.filter((number) => number === 7).length, colors.array.length - 9);
    });
  }

  test('a colour beyond white does not wrap round in bytes', () => {
    const { mesh, animator, instances } = animated(1);
    mesh.instanceColor = new Attribute(new Uint8Array(3), 3, true);
    instances.to({ color: Float32Array.of(2, -1, 1) });
    animator.step(1000);
    assert.deepEqual([...mesh.instanceColor.array], [255, 0, 255]);
  });

  test('an instanceColor that cannot hold the colours is refused, and nothing changes', () => {
    for (const [colors, message] of [
      [new Attribute(new Uint8Array(9), 3), /instanceColor must be floats or normalised integers.*Uint8Array/],
      // Older releases keep half floats as their bits.
      [Object.assign(new Attribute(new Uint16Array(9), 3, true), { isFloat16BufferAttribute: true }), /Uint16Array/],
      [new Attribute(new Float32Array(6), 2), /itemSize of 3 or more/],
      [new Attribute(new Float32Array(6), 3), /instanceColor has no room for instance 2/],
    ]) {
      const { mesh, animator, instances, xs } = animated();
      mesh.instanceColor = colors;
      instances.play(MOVE);
      assert.match(thrown(() => instances.to({ position: [0, 0, 0], color: 'red' })).message, message);
      assert.match(thrown(() => instances.play('attribute: color; to: red')).message, message);
      animator.step(500);
      assert.deepEqual([xs(), colors.array.some(Boolean)], [[5, 5, 5], false]);
    }
  });

  test('an instanceMatrix of another type is refused', () => {
    for (const matrices of [new Attribute(new Float64Array(32), 16), new Attribute(new Float32Array(24), 12), interleaved(new Float32Array(40), 20, 16, 0)]) {
      const mesh = Object.assign(new THREE.InstancedMesh(undefined, undefined, 2), { instanceMatrix: matrices });
      assert.match(thrown(() => animateInstances(createAnimator(), mesh)).message, /instanceMatrix must be a Float32Array/);
    }
  });

  test('replaced buffers are written as far as they have room', () => {
    const { mesh, animator, instances, xs } = animated();
    instances.to({ position: [10, 0, 0], color: 'black' }, LINEAR);
    for (const [count, expected] of [[2, [1, 1]], [4, [2, 2, 2, 0]]]) {
      mesh.instanceMatrix = new Attribute(new Float32Array(16 * count), 16);
      mesh.instanceColor = new Attribute(new Float32Array(3 * count), 3);
      animator.step(100);
      near(xs(), expected);
      near([mesh.instanceMatrix.array[0], mesh.instanceColor.array[5]], [1, 1 - expected[0] / 10]);
    }
    mesh.instanceColor = null;
    animator.step(100);
    assert.equal(mesh.instanceColor, null);
    assert.match(thrown(() => instances.to({ scale: 2 }, { first: 3, count: 1 })).message, /not among the mesh's 3/);
  });
});

test("an array kept from an animated mesh stays the mesh's own when wasm memory grows", () => {
  const { mesh, animator, instances } = animated();
  instances.to({ position: [10, 0, 0], color: 'black' }, LINEAR);
  const kept = [mesh.instanceMatrix.array, mesh.instanceColor.array];
  const { buffer } = memory;
  animated(200_000).animator.dispose();
  assert.notEqual(memory.buffer, buffer);
  animator.step(500);
  assert.deepEqual([kept[0][12], kept[1][0]], [5, 0.5]);
});

test("the user's update ranges, added before or after a step, do not keep the step's changes from the GPU", () => {
  const animator = createAnimator();
  const mesh = new THREE.InstancedMesh(undefined, undefined, 8);
  const attribute = new THREE.BufferAttribute(new Float32Array(12), 3);
  animateInstances(animator, mesh).to({ color: 'red', position: [1, 0, 0] }, { dur: 100 });
  animator.to(attribute, { array: Array(12).fill(1) }, { dur: 100 });
  animator.step(50);
  const buffers = [mesh.instanceColor, mesh.instanceMatrix, attribute];
  for (const buffer of buffers) {
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, 3);
  }
  for (let i = 0; i < 5; i++) animator.step(10);
  for (const buffer of buffers) {
    assert.deepEqual(buffer.updateRanges, []);
    buffer.addUpdateRange(0, 3);
    buffer.addUpdateRange(3, 3);
    assert.deepEqual(buffer.updateRanges.map(({ count }) => count), [buffer.array.length, 3, 3]);
  }
});
