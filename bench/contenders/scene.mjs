// What the Node contenders share: the objects that they move, and reading those back.
import { BufferGeometry, Color, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, Object3D, Quaternion, Scene, Vector3 } from 'three';
import { list } from '../workloads/tracks.mjs';

/**
 * A contender's `prepare` makes what is to be moved, and gives a function that starts the motions.
 * @typedef {{name: string, count: number, track: (i: number) => import('../workloads/tracks.mjs').Track, replaces?: number}} Workload
 * @typedef {(workload: Workload) => () => import('../harness/player.mjs').Contender} Prepare
 */

/** An object for each track. @param {Workload} workload */
export function createObjects({ count, track }) {
  const tracks = list(count, track);
  const geometry = new BufferGeometry();
  const objects = tracks.map(({ kind }) => (kind === 'color' ? new Mesh(geometry, new MeshBasicMaterial()) : new Object3D()));
  const scene = new Scene();
  for (const object of objects) scene.add(object);
  const read = (i) => ({
    position: objects[i].position.toArray(),
    quaternion: objects[i].quaternion.toArray(),
    euler: new Quaternion().setFromEuler(objects[i].rotation).toArray(),
    color: objects[i].material?.color.toArray(),
  });
  return { tracks, objects, scene, read };
}

/**
 * What starting each track takes, in objects of one shape. The tracks have many shapes, and reading those would be timed too.
 * @param {import('../workloads/tracks.mjs').Track[]} tracks
 */
export function startsOf(tracks) {
  return tracks.map(({ kind, phase, duration }) => ({ idle: kind === 'idle', phase, duration }));
}

/** An instance for each track. @param {Workload} workload */
export function createInstances({ count }) {
  const mesh = new InstancedMesh(new BufferGeometry(), new MeshBasicMaterial(), count);
  function read(i) {
    const [matrix, position, quaternion] = [new Matrix4(), new Vector3(), new Quaternion()];
    mesh.getMatrixAt(i, matrix);
    matrix.decompose(position, quaternion, new Vector3());
    return { position: position.toArray(), quaternion: quaternion.toArray() };
  }
  return { mesh, scene: new Scene().add(mesh), read };
}

/** The same, all black. @param {number} count */
export function createColoredInstances(count) {
  const { mesh, read } = createInstances({ count });
  const black = new Color(0);
  for (let i = 0; i < count; i++) mesh.setColorAt(i, black);
  return { mesh, read: (i) => ({ ...read(i), color: [...mesh.instanceColor.array.subarray(3 * i, 3 * i + 3)] }) };
}

/**
 * Gives a function that calls `replace` on a frame's share of the tracks, scattered over them all.
 * @type {(workload: Workload, replace: (track: number) => void) => () => void}
 */
export function replacer({ count, replaces = 0 }, replace) {
  const each = Math.round(count * replaces);
  let next = 0;
  return () => {
    for (let n = 0; n < each; n++) replace((next = (next + 7919) % count));
  };
}
