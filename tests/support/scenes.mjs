// Whole models in three.js, for the tests and the benchmarks.
import * as THREE from 'three';
import { makeCharacter } from '../../examples/character.js';
import { parseWithThree } from './models.mjs';

/** The project's character as a game would ship it: rigid meshes on its bones, and an empty node at the end of each chain. */
function armedCharacter() {
  const model = makeCharacter(THREE, { detail: 0.5 });
  const [geometry, material] = [new THREE.BoxGeometry(0.05, 0.4, 0.05), new THREE.MeshStandardMaterial()];
  const part = (name) => Object.assign(new THREE.Mesh(geometry, material), { name }).translateY(0.1).rotateX(0.4);
  const ends = nodesOf(model.scene).filter(({ isBone, children }) => isBone && !children.length);
  for (const bone of ends) bone.add(Object.assign(new THREE.Object3D(), { name: `${bone.name}End` }).translateY(0.1));
  const gear = { Head: part('Helmet'), Spine: part('Cape'), LeftHand: part('Shield'), RightHand: new THREE.Group().add(part('Blade'), part('Hilt')) };
  for (const [bone, object] of Object.entries(gear)) model.scene.getObjectByName(bone).add(object);
  return model;
}

/** `source` is the path of a .glb or .gltf; `character` for the project's own, with 65 joints; or `armed` for one with attachments. */
export async function loadModel(source) {
  if (source === 'armed') return armedCharacter();
  return source === 'character' ? makeCharacter(THREE, { fingers: true }) : parseWithThree(source);
}

/** Every node of a model, parents first. */
export function nodesOf(root) {
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export const skeletonsOf = (root) => [...new Set(nodesOf(root).flatMap((node) => node.skeleton ?? []))];
