// Whole models in three.js, for the tests and the benchmarks.
import * as THREE from 'three';
import { makeCharacter } from '../../examples/character.js';
import { parseWithThree } from './models.mjs';

/** `source` is the path of a .glb or .gltf, or `character` for the project's own, with 65 joints. */
export const loadModel = async (source) => (source === 'character' ? makeCharacter(THREE, { fingers: true }) : parseWithThree(source));

/** Every node of a model, parents first. */
export function nodesOf(root) {
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export const skeletonsOf = (root) => [...new Set(nodesOf(root).flatMap((node) => node.skeleton ?? []))];
