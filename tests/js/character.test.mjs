// The example character is sound: other tests, and the benchmarks, stand on it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import validator from 'gltf-validator';
import * as THREE from 'three';
import { makeCharacter, SPEEDS } from '../../examples/character.js';
import { exportCharacter } from '../support/character.mjs';

test('it has 25 joints, or 65 with fingers, and exports as valid glTF', async () => {
  for (const [options, count] of [[{}, 25], [{ fingers: true, binary: false }, 65]]) {
    assert.equal(makeCharacter(THREE, options).mesh.skeleton.bones.length, count);
    const { issues, info } = await validator.validateBytes(new Uint8Array(await exportCharacter(options)));
    assert.deepEqual(issues.messages.filter(({ severity }) => severity <= 1), []);
    assert.deepEqual([info.animationCount, info.hasSkins, info.hasMorphTargets], [4, true, true]);
  }
});

test('each clip ends as it begins, and no joint jumps between keys', () => {
  for (const clip of makeCharacter(THREE, { fingers: true }).animations) {
    for (const track of clip.tracks) {
      const [width, label] = [track.getValueSize(), `${clip.name} ${track.name}`];
      assert.deepEqual(track.values.slice(-width), track.values.slice(0, width), label);
      const turnAt = (key) => new THREE.Quaternion().fromArray(track.values, 4 * key);
      for (let key = 1; width === 4 && key < track.times.length; key++) assert.ok(turnAt(key).dot(turnAt(key - 1)) > 0.9, label);
    }
  }
});

for (const [name, leastContact] of [['Idle', 1], ['Wave', 1], ['Walk', 1], ['Run', 0.5]]) {
  test(`in ${name}, what touches the ground neither sinks nor slides`, () => {
    const { scene, animations, mesh } = makeCharacter(THREE, { travel: true });
    const clip = THREE.AnimationClip.findByName(animations, name);
    const mixer = new THREE.AnimationMixer(scene);
    mixer.clipAction(clip).play();
    const { position } = mesh.geometry.attributes;
    const soles = Array.from({ length: position.count }, (_, i) => i).filter((i) => position.getY(i) < 0.04);
    const frames = [...clip.tracks[0].times.slice(0, -1)].map((time) => {
      mixer.setTime(time);
      scene.updateMatrixWorld(true);
      return soles.map((i) => mesh.getVertexPosition(i, new THREE.Vector3()));
    });
    const touches = ({ y }) => y < 0.002;
    for (const [frame, points] of frames.entries()) {
      for (const [i, point] of points.entries()) {
        const before = frames[frame - 1]?.[i] ?? point;
        assert.ok(point.y > -0.006, `frame ${frame} sinks to ${point.y}`);
        if (touches(point) && touches(before)) assert.ok(point.distanceTo(before) < 0.008, `frame ${frame} slides ${point.distanceTo(before)}`);
      }
    }
    assert.ok(frames.filter((points) => points.some(touches)).length >= leastContact * frames.length);
    assert.ok(Math.abs(clip.tracks[0].values.at(-1) - clip.tracks[0].values[2] - (SPEEDS[name] ?? 0) * clip.duration) < 1e-5);
  });
}
