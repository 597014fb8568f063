// A running track along z, with a fence and trees on its far side. None of this is inbetween's.
import * as THREE from 'three';

/** Metres after which the scenery repeats. */
export const PERIOD = 12;
const LENGTH = 8 * PERIOD;

function add(group, geometry, color, ...position) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }));
  mesh.position.set(...position);
  // The trees are at the edge of the shadow map, where their shadows would come and go.
  const castShadow = mesh.position.y > 0 && mesh.position.x > -4;
  group.add(Object.assign(mesh, { receiveShadow: true, castShadow }));
  return mesh;
}

/** The lawn, the track and its lines are all at one height, so they are drawn in order of `level` and not by depth. */
export function layFlat(mesh, level) {
  mesh.renderOrder = level - 3;
  mesh.material.depthWrite = false;
}

export function makeTrack() {
  const track = new THREE.Group();
  const paint = (width, length) => new THREE.PlaneGeometry(width, length).rotateX(-Math.PI / 2);
  layFlat(add(track, paint(4, LENGTH), 0xd9775a, 0, 0, 0), 1);
  for (const x of [-1.8, -0.6, 0.6, 1.8]) layFlat(add(track, paint(0.05, LENGTH), 0xfff6ea, x, 0, 0), 2);
  for (const y of [0.3, 0.58]) add(track, new THREE.BoxGeometry(0.03, 0.07, LENGTH), 0xfff6ea, -3, y, 0);
  for (let z = -3 * PERIOD; z < 2 * PERIOD; z += 1.5) {
    add(track, new THREE.BoxGeometry(0.08, 0.72, 0.08), 0xfff6ea, -3, 0.36, z);
    for (const x of [-0.45, 0.45]) layFlat(add(track, paint(0.25, 0.04), 0xfff6ea, x, 0, z), 2);
  }
  for (let start = -3 * PERIOD; start < 2 * PERIOD; start += PERIOD) {
    for (const [x, z, radius, color] of [[-7, 0, 0.9, 0x4f9e58], [-11, 2.5, 1.3, 0x3b8659], [-8, 6, 1, 0x8fbf4f], [-13, 9, 1.5, 0x4f9e58]]) {
      add(track, new THREE.CylinderGeometry(0.08 * radius, 0.12 * radius, radius, 6), 0x7a5236, x, radius / 2, start + z);
      add(track, new THREE.IcosahedronGeometry(radius, 1), color, x, 1.7 * radius, start + z);
    }
  }
  return track;
}
