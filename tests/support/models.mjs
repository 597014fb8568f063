// Models as three.js loads them, for the tests and the benchmarks. Images are left out.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { makeCharacter } from '../../examples/character.js';

// three.js's file loader reports progress with this, which Node lacks.
globalThis.ProgressEvent ??= Event;

/** `source` is the path of a .glb or .gltf, or `character` for the project's own, with 65 joints. */
export async function loadModel(source) {
  if (source === 'character') return makeCharacter(THREE, { fingers: true });
  const beside = (url) => readFileSync(join(dirname(source), decodeURIComponent(url)), 'base64');
  const manager = new THREE.LoadingManager().setURLModifier((url) => (url.startsWith('data:') ? url : `data:;base64,${beside(url)}`));
  const loader = new GLTFLoader(manager).register(() => ({ name: 'no images', loadTexture: async () => new THREE.Texture() }));
  return loader.parseAsync(new Uint8Array(readFileSync(source)).buffer, '');
}

/** Every node of a model, parents first. */
export function nodesOf(root) {
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export const skeletonsOf = (root) => [...new Set(nodesOf(root).flatMap((node) => node.skeleton ?? []))];
