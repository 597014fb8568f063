// The parts of A-Frame that the playground uses. The page loads it ahead of this bundle.
import type * as Three from 'three';
import type { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

export type Schema = Record<string, { type: string; default: string | number | boolean | object }>;

export interface Entity extends HTMLElement {
  object3D: Three.Object3D;
  getObject3D(name: 'mesh'): Three.Mesh<Three.BufferGeometry, Three.MeshStandardMaterial>;
  hasLoaded: boolean;
  setAttribute(component: string, value: unknown, propertyValue?: unknown): void;
}

export interface Primitive extends HTMLElement {
  /** From its short attributes, such as `color`, to the properties that they stand for. */
  mappings: Record<string, string>;
}

export interface Scene extends Entity {
  renderer: Three.WebGLRenderer;
  camera: Three.PerspectiveCamera;
  resize(): void;
}

interface AFrame {
  THREE: typeof Three & { GLTFLoader: typeof GLTFLoader };
  components: Record<string, { schema: Schema }>;
  shaders: Record<string, { schema: Schema }>;
  geometries: Record<string, { schema: Schema }>;
}

export const { AFRAME } = window as unknown as { AFRAME: AFrame };
export const { THREE } = AFRAME;
