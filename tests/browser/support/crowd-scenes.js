// In a page: draws a crowd, and the same characters one by one with AnimationMixer, for crowd-cases.mjs.
import * as THREE from 'three';
import { animateCrowd, createAnimator } from '/dist/three.mjs';
import { makeCharacter } from '/examples/character.js';
import { clone } from '/node_modules/three/examples/jsm/utils/SkeletonUtils.js';

const SIZE = 128;
const addon = (path) => import(`/node_modules/three/examples/jsm/${path}.js`);
const { scene: original, animations } = makeCharacter(THREE, { detail: 0.5 });
const renderers = {};

async function openRenderer(name) {
  const renderer = name === 'webgl' ? new THREE.WebGLRenderer() : new THREE.WebGPURenderer({ forceWebGL: name === 'fallback' });
  await renderer.init?.();
  if (name === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('it fell back on WebGL');
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;
  return renderer;
}

const NEIGHBOURS = [-SIZE, 0, SIZE].flatMap((row) => [row - 1, row, row + 1]);

/** How many pixels clearly differ from the same pixel, or from each of the pixels at these offsets. */
function difference(a, b, offsets = [0]) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) count += offsets.every((offset) => [0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + 4 * offset + c]) > 12));
  return count;
}

function prop(name, color) {
  const geometry = new THREE.ConeGeometry(0.16, 0.6, 3).translate(0.1, 0.2, 0);
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color })), { name });
}

function place(x, z, turn = 0, scale = [1, 1, 1]) {
  return new THREE.Matrix4().makeRotationY(turn).scale(new THREE.Vector3(...scale)).setPosition(x, 0, z);
}

/** A lit floor and three members, 400 ms into their clips. The last is fading. A case changes any of it. */
function makeSetting(renderer) {
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
  const light = new THREE.DirectionalLight('white', 2);
  floor.receiveShadow = light.castShadow = true;
  light.position.set(2, 4, 2);
  light.shadow.mapSize.set(256, 256);
  const camera = new THREE.PerspectiveCamera(40);
  camera.position.set(0, 3, 4);
  camera.lookAt(0, 0.7, 0);
  const model = clone(original);
  const body = model.getObjectByName('Body');
  body.material = body.material.clone();
  body.morphTargetInfluences.fill(1);
  model.getObjectByName('RightHand').add(prop('Held', 'red'));
  const setting = {
    renderer, light, camera, model, body, levels: [],
    scene: new THREE.Scene().add(floor, light, new THREE.AmbientLight('white', 0.4)),
    members: [{ base: place(-1, 0), time: 0 }, { base: place(0, 0, 1), time: 200 }, { base: place(1, 0, 2), time: 400, waves: true }],
    render: () => renderer.render(setting.scene, setting.camera),
  };
  return setting;
}

function twoCameras(camera) {
  return [-1, 1].map((side, i) => {
    const eye = Object.assign(camera.clone(), { aspect: 0.4, viewport: new THREE.Vector4((i * SIZE) / 2, 0, SIZE / 2, SIZE) });
    eye.position.x += 2 * side;
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    return eye;
  });
}

/** Two groups that are far apart, each of which only one of two cameras sees. */
function splitMembers(setting) {
  setting.members = [-2, 2, 30].flatMap((x, i) => [{ base: place(x, 0.5 - 0.6 * i), time: 100 + 250 * i }, { base: place(x, -1 - 0.3 * i, 1), time: 300, waves: true }]);
}

const CASES = {
  plain() {},
  shared(setting) {
    setting.members[2].waves = false;
    setting.tolerance = 1;
  },
  colors({ members }) {
    members[0].color = new THREE.Color(0.2, 1, 0.4);
    members[1].isHidden = true;
    members[2].color = new THREE.Color(2, 0.5, 0.1);
  },
  bases(setting) {
    setting.members[0].base = place(-1, 0, 0.5, [-1, 1, 1]);
    setting.members[1].base = place(0, 0, 1, [1.6, 0.6, 0.9]);
    setting.members[2].base = place(1, 0, 2, [1, 1, -1]);
    setting.space = place(0.2, -0.3, 0.4, [1.1, 1.1, 1.1]);
  },
  rigidParts({ model }) {
    const [mirrored, pivoted, byHand, stretched] = ['blue', 'green', 'orange', 'purple'].map((color) => prop(color, color));
    mirrored.scale.x = -1;
    pivoted.pivot = new THREE.Vector3(0.3, 0.2, 0);
    pivoted.rotation.z = 2;
    byHand.matrixAutoUpdate = false;
    byHand.matrix.makeShear(0.5, 0, 0, 0, 0, 0).setPosition(0, 0.3, 0);
    stretched.scale.set(3, 0.4, 1);
    model.getObjectByName('LeftHand').add(mirrored, pivoted.add(prop('OnPivot', 'cyan').translateZ(0.3)));
    model.getObjectByName('Head').add(byHand, stretched);
  },
  manyAttributes({ body }) {
    body.geometry = body.geometry.clone();
    for (const name of ['uv', 'uv1', 'uv2', 'uv3']) body.geometry.setAttribute(name, body.geometry.attributes.position.clone());
  },
  levels(setting) {
    const level = clone(setting.model);
    const body = level.getObjectByName('Body');
    // As a tool that quantizes would: the vertices are moved, and the inverse binds undo that.
    const moved = place(0.3, 0.1, 0, [2, 2, 2]);
    body.geometry = body.geometry.clone().applyMatrix4(moved);
    body.skeleton.boneInverses = body.skeleton.boneInverses.map((inverse) => inverse.clone().multiply(moved.clone().invert()));
    body.material = new THREE.MeshLambertMaterial({ color: 'green' });
    level.getObjectByName('Held').translateY(0.2);
    level.getObjectByName('Head').add(prop('Hat', 'blue').translateY(0.3));
    setting.levels = [[level, 6]];
    setting.members.push({ base: place(0.5, -3), time: 100, model: level }, { base: place(-1.5, -2.5), time: 0, waves: true, model: level });
  },
  shadowFromOutside({ light, members }) {
    light.position.set(8, 2, 0);
    members.push({ base: place(5.5, 1), time: 0 }, { base: place(40, 0), time: 0 });
  },
  pointLight(setting) {
    const light = Object.assign(new THREE.PointLight('white', 30), { castShadow: true });
    light.position.set(0.5, 2.4, 1);
    light.shadow.mapSize.set(128, 128);
    setting.scene.add(light);
  },
  override({ scene }) {
    scene.overrideMaterial = new THREE.MeshNormalMaterial();
  },
  twoCameras(setting) {
    const { renderer, scene, camera } = setting;
    splitMembers(setting);
    setting.render = () => {
      for (const [i, eye] of twoCameras(camera).entries()) {
        renderer.autoClear = !i;
        renderer.render(scene, eye);
      }
      renderer.autoClear = true;
    };
  },
  arrayCamera(setting) {
    splitMembers(setting);
    setting.camera = new THREE.ArrayCamera(twoCameras(setting.camera));
    // WebGLRenderer leaves the last camera's viewport set.
    setting.finish = () => setting.renderer.setViewport(0, 0, SIZE, SIZE);
  },
  orthographic(setting) {
    const { position, quaternion } = setting.camera;
    setting.camera = new THREE.OrthographicCamera(-2, 2, 2, -2, 0.1, 20);
    setting.camera.position.copy(position);
    setting.camera.quaternion.copy(quaternion);
  },
  depth({ scene, camera }) {
    Object.assign(camera, { near: 3, far: 8 }).updateProjectionMatrix();
    scene.overrideMaterial = new THREE.MeshDepthMaterial();
  },
  onBeforeCompile(setting) {
    const swell = (amount) => Function('shader', `shader.vertexShader = shader.vertexShader.replace('<begin_vertex>', '<begin_vertex>\\ntransformed += ${amount} * normal;')`);
    setting.body.material.onBeforeCompile = swell(0.05);
    // After a first render, on the materials that are drawn.
    setting.later = (root) => root.traverse(({ name, material }) => name === 'Held' && Object.assign(material, { onBeforeCompile: swell(0.15), needsUpdate: true }));
  },
  async outline(setting) {
    const { renderer, scene, camera } = setting;
    const [{ EffectComposer }, { RenderPass }, { OutlinePass }, { OutputPass }] =
      await Promise.all(['EffectComposer', 'RenderPass', 'OutlinePass', 'OutputPass'].map((name) => addon(`postprocessing/${name}`)));
    const composer = new EffectComposer(renderer);
    const outline = new OutlinePass(new THREE.Vector2(SIZE, SIZE), scene, camera);
    for (const pass of [new RenderPass(scene, camera), outline, new OutputPass()]) composer.addPass(pass);
    setting.render = (root) => {
      outline.selectedObjects = [root];
      composer.render();
    };
  },
  async nodePasses(setting) {
    const { renderer, scene, camera } = setting;
    const [{ mrt, output, pass, velocity }, { outline }] = await Promise.all([import('three/tsl'), addon('tsl/display/OutlineNode')]);
    const selectedObjects = [];
    const scenePass = pass(scene, camera).setMRT(mrt({ output, velocity }));
    const { visibleEdge } = outline(scene, camera, { selectedObjects });
    // Nothing has a velocity: the camera is still, and so is each of the characters that are drawn one by one.
    const pipeline = new THREE.RenderPipeline(renderer, scenePass.getTextureNode().add(visibleEdge).add(scenePass.getTextureNode('velocity').xy.length().mul(9)));
    setting.render = (root) => {
      selectedObjects[0] = root;
      pipeline.render();
    };
  },
  async cascades(setting) {
    const { renderer, scene, camera, light, model } = setting;
    Object.assign(camera, { far: 12 }).updateProjectionMatrix();
    if (renderer.backend) {
      light.shadow.shadowNode = new (await addon('csm/CSMShadowNode')).CSMShadowNode(light, { cascades: 2, maxFar: 12, lightMargin: 10 });
      return;
    }
    const csm = new (await addon('csm/CSM')).CSM({ camera, parent: scene, cascades: 2, maxFar: 12, shadowMapSize: 256 });
    light.removeFromParent();
    for (const root of [scene, model]) root.traverse(({ material }) => material && csm.setupMaterial(material));
    camera.updateMatrixWorld();
    csm.update();
  },
};

function mixedCopy({ base, time, waves, color, model }) {
  const root = clone(model);
  const mixer = new THREE.AnimationMixer(root);
  for (const [name, at, weight] of waves ? [['Walk', time + 400, 0.6], ['Wave', 400, 0.4]] : [['Walk', time + 400, 1]]) {
    Object.assign(mixer.clipAction(animations.find((clip) => clip.name === name)).play(), { time: at / 1000, weight });
  }
  mixer.update(0);
  root.traverse((node) => {
    // A crowd's clips do not move its morph weights.
    node.morphTargetInfluences?.fill(1);
    node.castShadow = node.receiveShadow = true;
    node.frustumCulled = false;
    if (color && node.material) (node.material = node.material.clone()).color.multiply(color);
  });
  return Object.assign(new THREE.Group().add(root), { matrixAutoUpdate: false, matrix: base });
}

export async function compare(rendererName, caseName) {
  const renderer = (renderers[rendererName] ??= await openRenderer(rendererName));
  const setting = makeSetting(renderer);
  await CASES[caseName](setting);
  const { scene, model, members, levels, tolerance, space = new THREE.Matrix4() } = setting;

  const animator = createAnimator();
  const crowd = animateCrowd(animator, model, animations, members.length);
  for (const level of levels) crowd.addLevel(...level);
  if (tolerance) crowd.tolerance = tolerance;
  crowd.object.castShadow = crowd.object.receiveShadow = true;
  crowd.play('Walk', { time: members.map(({ time }) => time) });
  members.forEach(({ base, waves, color, isHidden }, index) => {
    crowd.setBaseAt(index, base);
    if (waves) crowd.play('Wave', { first: index, count: 1, fade: 1000 });
    if (color) crowd.setColorAt(index, color);
    if (isHidden) crowd.setVisibleAt(index, false);
  });
  const theirs = new THREE.Group().add(...members.filter(({ isHidden }) => !isHidden).map((member) => mixedCopy({ model, ...member })));

  const target = renderer.backend && new THREE.RenderTarget(SIZE, SIZE);
  const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });
  async function draw(root) {
    // WebGPURenderer updates a skeleton once for each animation frame.
    await new Promise(requestAnimationFrame);
    scene.add(root);
    if (target) renderer.setRenderTarget(target);
    setting.render(root);
    scene.remove(root);
    if (target) return renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE);
    context.drawImage(renderer.domElement, 0, 0);
    return context.getImageData(0, 0, SIZE, SIZE).data;
  }
  for (const root of [crowd.object, theirs]) root.applyMatrix4(space);
  const early = await draw(crowd.object);
  for (const root of [crowd.object, theirs]) setting.later?.(root);
  // The wasm memory grows, and the textures must follow.
  if (caseName === 'plain') animateCrowd(animator, model, animations, 200_000).dispose();
  animator.step(400);
  const late = await draw(crowd.object);
  const { calls, drawCalls = calls } = renderer.info.render;
  const expected = await draw(theirs);
  const drawn = [];
  crowd.object.traverse(({ name, count }) => name === 'Body' && drawn.push(count));
  setting.finish?.();
  animator.dispose();
  return { moved: difference(early, late), wrong: difference(late, expected, tolerance ? NEIGHBOURS : [0]), drawCalls, drawn };
}
