// The hills, the trees, the training dummies, the light and the camera. Only a dummy's wobble is inbetween's.
import * as THREE from 'three';
import { makeRenderer } from '../common/view.js';

const SKY = 0xc4e2f4;
/** Metres from the middle to the ring of trees. */
const ARENA = 17;
const DUMMY_PLACES = [[-2, 3.5], [4, 9], [-7, 10], [8, -2], [-6, -6]];
/** From the character to the sun, and in the character's own space to the camera and to what that looks at. */
const SUN = new THREE.Vector3(-9, 13, -5);
const EYE = new THREE.Vector3(0, 2.3, -4.6);
const FOCUS = new THREE.Vector3(0, 1.05, 0.6);

export function groundAt(x, z) {
  const hills = 0.9 * Math.sin(0.31 * x + 0.6) * Math.cos(0.27 * z - 1.9) + 0.35 * Math.sin(0.7 * x - 0.45 * z);
  const bumps = 0.11 * Math.sin(1.7 * x + 1) * Math.sin(1.5 * z);
  return hills + bumps + 0.012 * Math.max(Math.hypot(x, z) - 14, 0) ** 2;
}

/** From 0 to 1, and the same on each visit. */
const scatter = (index) => Math.abs(Math.sin(12.9898 * index) * 43758.5453) % 1;

function solid(geometry, color) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }));
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

function makeGround() {
  const geometry = new THREE.PlaneGeometry(64, 64, 128, 128).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const [low, high] = [0x5d9c4c, 0xb9c96a].map((hex) => new THREE.Color(hex));
  const colors = Array.from({ length: position.count }, (_, i) => {
    const height = groundAt(position.getX(i), position.getZ(i));
    position.setY(i, height);
    return low.clone().lerp(high, THREE.MathUtils.clamp(0.4 + 0.35 * height + 0.12 * scatter(i), 0, 1)).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3)).computeVertexNormals();
  const ground = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true }));
  return Object.assign(ground, { receiveShadow: true });
}

/** They stand beyond where the camera can go. */
function makeTrees(count = 70) {
  const parts = [
    [new THREE.CylinderGeometry(0.14, 0.2, 1.6, 6).translate(0, 0.4, 0), 0x7a5236],
    [new THREE.ConeGeometry(1.2, 2.4, 7).translate(0, 2.2, 0), 0x2f7250],
    [new THREE.ConeGeometry(0.85, 1.9, 7).translate(0, 3.3, 0), 0x3b8659],
  ].map(([geometry, color]) => new THREE.InstancedMesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }), count));
  for (let i = 0; i < count; i++) {
    const { x, z } = new THREE.Vector3().setFromCylindricalCoords(ARENA + 6.5 + 6 * scatter(i + 1), (2 * Math.PI * i) / count, 0);
    const matrix = new THREE.Matrix4().makeScale(...Array(3).fill(0.8 + 0.6 * scatter(i + 99))).setPosition(x, groundAt(x, z), z);
    for (const part of parts) part.setMatrixAt(i, matrix);
  }
  return parts;
}

function makeDummy([x, z]) {
  const head = solid(new THREE.IcosahedronGeometry(0.17, 1), 0xe9d3a1);
  head.position.y = 1.55;
  const post = new THREE.Group().add(
    head,
    solid(new THREE.CylinderGeometry(0.045, 0.055, 1.6, 6).translate(0, 0.6, 0), 0x7a5236),
    solid(new THREE.BoxGeometry(0.95, 0.07, 0.07).translate(0, 1.22, 0), 0x7a5236),
    solid(new THREE.CapsuleGeometry(0.21, 0.32, 3, 8).translate(0, 1.02, 0), 0xd9534a),
  );
  const base = Object.assign(new THREE.Group(), { name: 'Dummy' }).add(post);
  base.position.set(x, groundAt(x, z), z);
  return { base, post, head };
}

/** Frees what the GPU holds of a model. */
function disposeOf(body) {
  body.removeFromParent().traverse(({ geometry, material = [], skeleton }) => {
    for (const part of [geometry, skeleton]) part?.dispose();
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value?.isTexture) value.dispose();
      each.dispose();
    }
  });
}

export function makeWorld(animator) {
  const sun = new THREE.DirectionalLight(0xfff1dc, 2.4);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.02;
  Object.assign(sun.shadow.camera, { left: -13, right: 13, top: 13, bottom: -13, far: 40 });

  const dummies = DUMMY_PLACES.map(makeDummy);
  const scene = new THREE.Scene().add(makeGround(), ...makeTrees(), ...dummies.map(({ base }) => base));
  scene.add(sun, sun.target, new THREE.HemisphereLight(0xdcecff, 0x7d8a5a, 1.3));
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 14, 55);

  const camera = new THREE.PerspectiveCamera(45, 1, 0.2, 60);
  const renderer = makeRenderer(camera, { aspect: 0.8 });
  // The camera hangs from this, which trails the character.
  const boom = new THREE.Object3D();
  const point = new THREE.Vector3();

  const nearestTo = (position) => dummies.reduce((best, dummy) =>
    (dummy.base.position.distanceTo(position) < best.base.position.distanceTo(position) ? dummy : best));

  return {
    renderer,

    nearestSight: (position) => nearestTo(position).head,

    /** Keeps a position out of the dummies and inside the arena. */
    keepClear(position) {
      const { position: post } = nearestTo(position).base;
      point.subVectors(position, post).setY(0).clampLength(0.55, Infinity).add(post).setY(0).clampLength(0, ARENA);
      position.set(point.x, position.y, point.z);
    },

    /** Knocks a dummy back if it is just ahead of `body`, and returns whether there was one. */
    strikeFrom(body) {
      const { base, post } = nearestTo(body.position);
      if (base.position.distanceTo(body.localToWorld(point.set(0, 0, 0.6))) > 0.75) return false;
      const { x, z } = point.subVectors(base.position, body.position).setLength(28);
      animator.set(post, { rotation: [z, 0, -x] });
      animator.to(post, { rotation: [0, 0, 0] }, { spring: { stiffness: 120, damping: 5 }, delay: 90 });
      return true;
    },

    /** Puts a new character where the former one stood. */
    replaceBody(former, body) {
      scene.add(body);
      if (!former) return;
      body.position.copy(former.position);
      body.quaternion.copy(former.quaternion);
      disposeOf(former);
    },

    draw({ position, quaternion }, seconds) {
      boom.position.lerp(position, 1 - Math.exp(-9 * seconds));
      boom.quaternion.slerp(quaternion, 1 - Math.exp(-7 * seconds));
      const eye = boom.localToWorld(camera.position.copy(EYE));
      eye.y = Math.max(eye.y, groundAt(eye.x, eye.z) + 1);
      camera.lookAt(boom.localToWorld(point.copy(FOCUS)));
      // A shadow map that moved at every frame would make the shadows' edges crawl.
      sun.position.addVectors(sun.target.position.copy(position).divideScalar(4).round().multiplyScalar(4), SUN);
      renderer.render(scene, camera);
    },
  };
}
