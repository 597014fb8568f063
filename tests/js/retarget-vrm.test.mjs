// VRM 0, VRM 1 and VRM animations, with and without @pixiv/three-vrm.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { findHumanoid, retarget } from 'inbetween/three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { assertFollows, exportHumanoid, makeHumanoid } from './support/humanoids.mjs';

const T_POSE = { names: 'none', armDrop: 0, elbow: 0, zUp: false, unit: 1, armatureScale: 1, facing: 0, twists: '', fingers: false, spines: 1, necks: 1 };

async function load(humanoid, options, Plugin) {
  const loader = new GLTFLoader();
  if (Plugin) loader.register((parser) => new Plugin(parser));
  return loader.parseAsync(await exportHumanoid(humanoid, options), '');
}

/** Has a humanoid's truth describe its loaded copy. */
function adopt(humanoid, { scene }) {
  humanoid.scene = scene;
  for (const key in humanoid.nodes) humanoid.nodes[key] = scene.getObjectByName(humanoid.nodes[key].name);
}

for (const [extension, facing] of [['VRM', 180], ['VRMC_vrm', 0]]) {
  test(`${extension}: the file's own map is used`, async () => {
    const humanoid = makeHumanoid(1, { ...T_POSE, necks: 2, facing });
    for (const Plugin of [undefined, VRMLoaderPlugin]) {
      const gltf = await load(humanoid, { extension, stated: { head: humanoid.nodes.neck1 } }, Plugin);
      for (const model of Plugin ? [gltf, gltf.userData.vrm, gltf.scene] : [gltf]) assert.equal(findHumanoid(model).head.name, humanoid.nodes.neck1.name);
      assert.equal(findHumanoid(gltf.scene).leftHand.name, humanoid.nodes.leftHand.name);
    }
  });

  test(`${extension}: a scene from three-vrm shows the whole map`, async () => {
    for (let seed = 0; seed < 4; seed++) {
      const humanoid = makeHumanoid(seed, { ...T_POSE, facing, necks: seed % 2, shoulders: seed < 2, twists: 'chain' });
      const { nodes } = humanoid;
      // No search would take the twist bone for the hand, or the sides the other way round.
      const stated = Object.fromEntries(Object.keys(nodes).map((key) => [key, nodes[key.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left'))]]));
      const { scene, userData } = await load(humanoid, { extension, stated: { ...stated, leftHand: nodes.rightLowerArmTwist } }, VRMLoaderPlugin);
      const found = findHumanoid(scene);
      for (const [role, { node }] of Object.entries(userData.vrm.humanoid.rawHumanBones)) assert.ok(found[role] === node, `seed ${seed}: ${role}`);
    }
  });

  test(`${extension}: a clip plays with or without three-vrm's update`, async () => {
    const [source, target] = [makeHumanoid(2), makeHumanoid(3, { ...T_POSE, facing, skinned: true })];
    const gltf = await load(target, { extension }, VRMLoaderPlugin);
    const { vrm } = gltf.userData;
    adopt(target, gltf);
    const clips = [vrm, vrm.scene].map((to) => retarget([source.walk()], { from: source.scene, to })[0]);
    assertFollows(source, target, clips[0]);
    target.update = () => vrm.update(0);
    for (const clip of clips) assertFollows(source, target, clip);
  });
}

test("a VRM animation is a source, as it is loaded, or as three-vrm's clip for a VRM", async (t) => {
  t.mock.method(console, 'warn', () => {});
  const [source, target] = [makeHumanoid(4, { ...T_POSE, skinned: false }), makeHumanoid(5)];
  const options = { extension: 'VRMC_vrm_animation', animations: [source.walk()] };
  const plain = await load(source, options);
  assertFollows(source, target, retarget(plain.animations, { from: plain, to: target.scene })[0]);

  options.animations[0].tracks = options.animations[0].tracks.filter(({ name }) => name.endsWith('quaternion') || name === `${source.nodes.hips.name}.position`);
  const [animation] = (await load(source, options, VRMAnimationLoaderPlugin)).userData.vrmAnimations;
  const { vrm } = (await load(source, { extension: 'VRMC_vrm' }, VRMLoaderPlugin)).userData;
  assertFollows(source, target, retarget([createVRMAnimationClip(animation, vrm)], { from: vrm, to: target.scene })[0]);
});
