// What is drawn round the objects: the floor, and the path with its keys and inbetweens.
import type { BufferGeometry, Material, Mesh, Object3D, Vector3 } from 'three';
import { THREE } from '../aframe';
import { niceStep } from '../numbers';
import { everyBead, grounded, type Path } from './path';

export interface Palette {
  path: string;
  key: string;
  floor: string;
}

const FLOOR_CELLS = 12;

/** A soft patch for the ground under an object. */
export function createShadow(): Object3D {
  const geometry = new THREE.RingGeometry(0, 1, 24, 6).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, index) =>
    [0, 0, 0.005, 0.3 * (1 - THREE.MathUtils.smoothstep(Math.hypot(position.getX(index), position.getZ(index)), 0, 1))]);
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 4));
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }));
}

function lines(points: Vector3[], color: string, alphaOf: (point: Vector3) => number): Object3D {
  const geometry = new THREE.BufferGeometry().setFromPoints(points);
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(points.flatMap((point) => [1, 1, 1, alphaOf(point)]), 4));
  return new THREE.LineSegments(geometry, new THREE.LineBasicMaterial({ color, vertexColors: true, transparent: true, depthWrite: false }));
}

/** A grid at height 0, which fades away from `centre`. */
function floorOf(centre: Vector3, radius: number, color: string): Object3D {
  const cell = niceStep(radius / 6);
  const middle = centre.clone().setY(0).divideScalar(cell).round();
  const at = (x: number, z: number): Vector3 => new THREE.Vector3(x, 0, z).add(middle).multiplyScalar(cell);
  const points = [];
  for (let i = -FLOOR_CELLS; i <= FLOOR_CELLS; i++) {
    for (let j = -FLOOR_CELLS; j < FLOOR_CELLS; j++) points.push(at(i, j), at(i, j + 1), at(j, i), at(j + 1, i));
  }
  return lines(points, color, (point) => 0.5 * Math.max(0, 1 - Math.hypot(point.x - centre.x, point.z - centre.z) / (2 * radius)));
}

function scatter(geometry: BufferGeometry, color: string, points: Vector3[]): Object3D {
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial({ color }), points.length);
  points.forEach((point, index) => mesh.setMatrixAt(index, new THREE.Matrix4().setPosition(point)));
  return mesh;
}

const segments = (points: Vector3[]): Vector3[] => points.slice(1).flatMap((point, index) => [points[index], point]);

type Drawn = Mesh<BufferGeometry, Material> & { dispose?(): void };

export class Drawing {
  readonly group = new THREE.Group();
  private readonly spent: Drawn[] = [];

  /** Draws afresh, at a size that suits a view of `radius` round `centre`. */
  show({ points, keys, travels }: Path, centre: Vector3, radius: number, palette: Palette): void {
    this.spent.push(...(this.group.children as Drawn[]));
    this.group.clear().add(
      floorOf(centre, radius, palette.floor),
      lines(travels ? segments(points.map(grounded)) : [], palette.path, () => 0.3),
      lines(travels ? keys.flatMap((key) => [key, grounded(key)]) : [], palette.key, (point) => (point.y ? 0.7 : 0.15)),
      Object.assign(lines(segments(points), palette.path, () => 1), { name: 'path' }),
      scatter(new THREE.SphereGeometry(radius / 100, 10, 6), palette.path, everyBead(points)),
      scatter(new THREE.OctahedronGeometry(radius / 30), palette.key, keys),
    );
  }

  /** Frees what has been replaced. Before a render, three.js would also drop the shaders that are about to be used. */
  sweep(): void {
    for (const object of this.spent.splice(0)) {
      object.geometry.dispose();
      object.material.dispose();
      object.dispose?.();
    }
  }
}
