// The example character as a glTF file, written by three.js's own exporter.
import * as THREE from 'three';
import { GLTFExporter } from 'three/examples/jsm/exporters/GLTFExporter.js';
import { makeCharacter } from '../../examples/character.js';

// The exporter reads its blobs back with this, which Node lacks.
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }

  async readAsDataURL(blob) {
    this.result = `data:${blob.type};base64,${Buffer.from(await blob.arrayBuffer()).toString('base64')}`;
    this.onloadend();
  }
};

export function exportScene(root, options, plugin) {
  const exporter = new GLTFExporter();
  if (plugin) exporter.register(plugin);
  return exporter.parseAsync(root, options);
}

/** A Buffer of a .glb, or of a .gltf with `binary: false`. Other options are makeCharacter's. */
export async function exportCharacter({ binary = true, ...options } = {}) {
  const { scene, animations } = makeCharacter(THREE, options);
  // glTF wants a skinned mesh at the root, so the group becomes the file's scene.
  const root = new THREE.Scene().add(...scene.children);
  root.name = scene.name;
  const file = await exportScene(root, { binary, animations });
  return Buffer.from(binary ? file : JSON.stringify(file));
}
