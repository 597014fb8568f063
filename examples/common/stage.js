// What the three.js pages with characters share, none of which is inbetween's: a sunlit lawn and a camera.
import * as THREE from 'three';
import { makeRenderer } from './view.js';

/** Metres after which the floor's pattern repeats. */
const TILE = 2;
const SKY = 0xcfe6f5;

function makeFloor(size) {
  const [pale, dark] = [[150, 196, 104, 255], [136, 184, 96, 255]];
  const map = new THREE.DataTexture(new Uint8Array([pale, dark].flat()), 1, 2);
  Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
  Object.assign(map, { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter });
  map.repeat.setScalar(size / TILE);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial({ map }));
  floor.receiveShadow = true;
  return floor;
}

/** The camera is at `from` and looks `at` a point. Shadows fall within `reach` metres of the origin, and haze hides all beyond `haze`. */
export function makeStage({ from, at, reach, haze, Renderer }) {
  const sun = new THREE.DirectionalLight(0xfff3e0, 2.3);
  sun.position.set(-0.25, 1.1, 0.9).multiplyScalar(reach);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 3 * reach });

  const floor = makeFloor(4 * haze);
  const scene = new THREE.Scene().add(floor, sun, sun.target, new THREE.HemisphereLight(0xe6f0ff, 0xb8a888, 1.7));
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, haze / 4, haze);

  const camera = new THREE.PerspectiveCamera(35, 1, 0.5, haze);
  camera.position.set(...from);
  camera.lookAt(...at);
  const renderer = makeRenderer(camera, { aspect: 0.7, Renderer });
  return { renderer, scene, camera, sun, floor };
}
