// What a solve has read from the scene: the model's place, the targets and the poles. A game may move any of them between
// the step and the render. They are compared by their own numbers and their ancestors', which needs no matrix.
import type { Loose } from '../../../host';
import { nodeOf } from '../kept-node';

/** The solvers, as the inputs of one solver see them. */
export interface Solvers {
  /** Whether a solver reads or writes an object. The count of solves stands for all such objects of a model. */
  isSolved(object: Loose): boolean;
  /** Brings the model with this root up to date, and returns how often it has been solved. */
  solvesOf(root: Loose): number;
}

export class SceneInputs {
  /** Objects and points. Only the first `count` are in use, so that a solve allocates nothing. */
  private readonly sources: Loose[] = [];
  private count = 0;
  /** The numbers and the ancestors of the sources, at the last `update`. */
  private readonly numbers: number[] = [];
  private readonly ancestors: Loose[] = [];
  private cursor = 0;
  private differs = false;

  constructor(private readonly solvers: Solvers) {}

  clear(): void {
    this.count = 0;
  }

  add(source: Loose): void {
    this.sources[this.count++] = source;
  }

  /** Returns whether any source has moved since the last call. */
  update(): boolean {
    const { sources, ancestors } = this;
    this.cursor = 0;
    this.differs = false;
    for (let i = 0, depth = 0; i < this.count; i++) {
      const source = sources[i];
      if (!source.isObject3D) {
        this.take(source.x ?? source[0], source.y ?? source[1], source.z ?? source[2]);
        continue;
      }
      for (let object = source; object; object = object.parent, depth++) {
        this.differs ||= ancestors[depth] !== object;
        ancestors[depth] = object;
        this.takeObject(object);
      }
    }
    return this.differs;
  }

  /** The first three numbers end with a tag for the case, since the cases differ in length. */
  private takeObject(object: Loose): void {
    const solves = this.solvers.solvesOf(object);
    const node = nodeOf(object);
    if (this.solvers.isSolved(object)) {
      this.take(solves, 0, 0);
    } else if (node?.localValues) {
      // Reading a kept node's transform would hand the node back.
      this.take(solves, node.trees.commandVersion, 3);
    } else if (object.matrixAutoUpdate) {
      const { position, quaternion, scale } = object;
      this.take(solves, quaternion.w, 1);
      this.take(quaternion.x, quaternion.y, quaternion.z);
      this.take(position.x, position.y, position.z);
      this.take(scale.x, scale.y, scale.z);
    } else {
      const { elements } = object.matrix;
      this.take(solves, 0, 2);
      for (let i = 0; i < 16; i += 4) this.take(elements[i], elements[i + 1], elements[i + 2]);
    }
  }

  private take(x: number, y: number, z: number): void {
    const { numbers, cursor } = this;
    this.cursor += 3;
    if (numbers[cursor] === x && numbers[cursor + 1] === y && numbers[cursor + 2] === z) return;
    this.differs = true;
    numbers[cursor] = x;
    numbers[cursor + 1] = y;
    numbers[cursor + 2] = z;
  }
}

/**
 * Calls `prepare` whenever three.js is about to update the world matrix of `root`, as it does for a render and for
 * `getWorldPosition` on any descendant. `prepare` returns whether it changed anything. Returns a function that ends this.
 */
export function beforeMatrixUpdates(root: Loose, prepare: () => boolean): () => void {
  const originals: Loose = { updateMatrixWorld: root.updateMatrixWorld, updateWorldMatrix: root.updateWorldMatrix };
  const wrappers: Loose = {
    updateMatrixWorld: (force?: boolean) => originals.updateMatrixWorld.call(root, prepare() || force),
    updateWorldMatrix: (parents: boolean, children: boolean, force?: boolean) => originals.updateWorldMatrix.call(root, parents, children, prepare() || force),
  };
  for (const name in wrappers) if (originals[name]) root[name] = wrappers[name];
  return () => {
    for (const name in wrappers) if (root[name] === wrappers[name]) root[name] = originals[name];
  };
}
