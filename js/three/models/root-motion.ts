// Root motion: moves a model by the way that its root joint has gone.
import type { Loose } from '../../host';

export class RootMotion {
  /** Up, in the space of the joint's parent. */
  readonly up: Loose;
  /** The joint's ancestors, as far as the model's root. */
  private readonly chain: Loose[] = [];
  private readonly way: Loose;
  /** The root's place and the travel when the user last moved it; and both as they were left. */
  private readonly base: Loose;
  private readonly baseTravel: Loose;
  private readonly travel: Loose;
  private readonly left: Loose[];

  constructor(private readonly root: Loose, joint: Loose) {
    for (let node = joint; node !== root;) this.chain.push((node = node.parent));
    [this.up, this.way, this.baseTravel, this.travel] = [1, 0, 0, 0].map((y) => root.position.clone().set(0, y, 0));
    for (const { quaternion, scale } of [...this.chain].reverse()) this.up.applyQuaternion(quaternion.clone().conjugate()).multiply(scale);
    this.base = root.position.clone();
    this.left = [root.position.clone(), root.quaternion.clone(), root.scale.clone()];
  }

  /** All the travel so far is at `numbers[at]`. Until the user steers, nothing is added up frame by frame. */
  go(numbers: Float64Array, at: number): void {
    const { position, quaternion, scale } = this.root;
    const { left, travel, way } = this;
    if (!(left[0].equals(position) && left[1].equals(quaternion) && left[2].equals(scale))) {
      this.base.copy(position);
      this.baseTravel.copy(travel);
      left[1].copy(quaternion);
      left[2].copy(scale);
    }
    way.subVectors(travel.fromArray(numbers, at), this.baseTravel);
    for (const node of this.chain) way.multiply(node.scale).applyQuaternion(node.quaternion);
    left[0].copy(position.addVectors(this.base, way));
  }
}
