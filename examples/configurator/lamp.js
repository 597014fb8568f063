// The product and its studio, made in code. In your page the lamp would be a glTF model with named parts.
import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { mergeGeometries, toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

const BACKDROP = 0x2c3345;

/** `profile` has a radius and a height for each point, from the bottom up. */
const turned = (...profile) => new THREE.LatheGeometry(profile.map((point) => new THREE.Vector2(...point)), 64);

function makeArm() {
  const rods = [-0.07, 0.07].map((x) => new THREE.CapsuleGeometry(0.032, 1.4, 4, 16).translate(x, 0, 0));
  const ties = [-0.45, 0.45].map((y) => new THREE.CapsuleGeometry(0.05, 0.14, 4, 16).rotateZ(Math.PI / 2).translate(0, y, 0));
  return mergeGeometries([...rods, ...ties]);
}

/** Each part's `userData` has its places, `together` and `apart`, and whether it is `painted`. */
export function makeLamp(color) {
  const paint = new THREE.MeshStandardMaterial({ color, roughness: 0.22 });
  const brass = new THREE.MeshStandardMaterial({ color: 0xe2b667, roughness: 0.28, metalness: 1 });
  const glass = new THREE.MeshBasicMaterial({ color: 0xfffbe8, toneMapped: false });
  const part = (name, geometry, material, position, degrees, offset) => {
    const mesh = Object.assign(new THREE.Mesh(geometry, material.clone()), { name, castShadow: true });
    mesh.position.fromArray(position);
    mesh.rotation.z = THREE.MathUtils.degToRad(degrees);
    mesh.userData = { painted: material === paint, together: position, apart: position.map((at, axis) => at + offset[axis]) };
    return mesh;
  };

  const base = turned([0, -0.1], [0.76, -0.1], [0.8, -0.07], [0.8, 0], [0.77, 0.05], [0.7, 0.075], [0.22, 0.11], [0.17, 0.15], [0, 0.15]);
  const knob = turned([0, -0.17], [0.07, -0.16], [0.08, -0.11], [0.15, -0.11], [0.17, -0.09], [0.17, 0.09], [0.15, 0.11], [0.08, 0.11], [0.07, 0.16], [0, 0.17]);
  const hinge = toCreasedNormals(knob.rotateX(Math.PI / 2), 0.5);
  const dome = Array.from({ length: 12 }, (_, step) => [0.62 * Math.cos(step / 9), 0.6 * Math.sin(step / 9) - 0.42]);
  const shade = part('Shade', turned([0.65, -0.44], ...dome, [0.2, 0.18], [0.2, 0.4], [0.17, 0.46], [0.1, 0.49], [0, 0.5]), paint, [0.66, 2.58, 0], 42, [0.75, 1.05, 0]);
  shade.add(new THREE.Mesh(shade.geometry, new THREE.MeshStandardMaterial({ color: 0xfff1d6, emissive: 0x8a6228, side: THREE.BackSide })));

  const bulb = part('Bulb', new THREE.SphereGeometry(0.19), glass, [0.84, 2.38, 0], 42, [1.35, 0.45, 0]);
  const beam = new THREE.SpotLight(0xffb860, 130, 0, 0.48, 0.9);
  beam.position.set(0, 0, 0);
  beam.target.position.set(-0.6, -1, 0);
  bulb.add(beam, beam.target, new THREE.Mesh(new THREE.CylinderGeometry(0.08, 0.1, 0.18).translate(0, 0.23, 0), brass));

  return [
    part('Base', base, paint, [-0.4, 0.1, 0], 0, [0, 0, 0]),
    part('Swivel', hinge, brass, [-0.4, 0.36, 0], 0, [0, 0.25, 0]),
    part('Lower arm', makeArm(), paint, [-0.68, 1.08, 0], 21, [-0.2, 0.55, 0]),
    part('Elbow', hinge, brass, [-0.95, 1.8, 0], 0, [-0.4, 0.9, 0]),
    part('Upper arm', makeArm(), paint, [-0.35, 2.35, 0], -48, [-0.1, 1.1, 0]),
    part('Wrist', hinge, brass, [0.25, 2.9, 0], 0, [0.25, 1.3, 0]),
    shade,
    bulb,
  ];
}

export function makeStudio(renderer) {
  const floor = new THREE.Mesh(new THREE.CircleGeometry(40).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial({ color: 0x555e78 }));
  const sun = new THREE.DirectionalLight(0xfff4e6, 1.6);
  floor.receiveShadow = sun.castShadow = true;
  sun.position.set(4, 8, 2.5);
  sun.shadow.mapSize.setScalar(1024);
  sun.shadow.radius = 4;
  const environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 }).texture;
  return Object.assign(new THREE.Scene().add(floor, sun), {
    environment, environmentIntensity: 0.5, background: new THREE.Color(BACKDROP), fog: new THREE.Fog(BACKDROP, 9, 22),
  });
}
