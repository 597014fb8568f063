// Root motion moves a carrier, such as the model's root. The engine computes the travel and adds it to the carrier's
// position, which is one of its targets. This file links the carrier's targets, and passes on the user's changes to them.
import { InbetweenError } from '../../engine/errors';
import { TrackProperty, Type } from '../../engine/exports';
import type { Loose, Stage, Target } from '../../host';
import type { Link } from '../../host/target';
import { VectorTarget } from '../../host/targets/plain';
import { checksumOf, RotationTarget } from '../objects/rotations';
import type { RigEngine } from './exports';
import type { ClipLike, TrackBindings } from './track-bindings';

/** The joint with this name; or with `true`, the highest node whose position the clips move. */
export function findRootJoint(bindings: TrackBindings, clips: readonly ClipLike[], name: true | string): Loose {
  const movedNodes = clips.flatMap(({ tracks }) => tracks as readonly Loose[]).flatMap((track) => {
    const [property, target] = bindings.bindingOf(track.name) ?? [];
    const moves = property === TrackProperty.Translation && track.values.some((part: number, i: number) => Math.abs(part - track.values[i % 3]) > 1e-5);
    return moves ? bindings.nodes[target!] : [];
  });
  const joint = name === true ? bindings.objects.find((node) => node !== bindings.root && movedNodes.includes(node)) : bindings.findObject(name);
  if (joint && joint !== bindings.root && bindings.indices.has(joint)) return joint;
  throw new InbetweenError('value', 'rootMotion: the clip moves no joint from its place');
}

/** One number that changes when the vector does: the weights have no simple ratio for a change to hide in. */
function vectorChecksum({ x, y, z }: Loose): number {
  return Math.LN2 * x + Math.SQRT1_2 * y + Math.LN10 * z;
}

function orientationChecksum({ quaternion, scale }: Loose): number {
  return checksumOf(quaternion) + vectorChecksum(scale);
}

export class RootMotion {
  /** The joint's ancestors below the carrier, from the top down. */
  private readonly ancestors: Loose[] = [];
  /** Of the carrier's position, rotation and scale. */
  private readonly links: Link[];
  /** Checksums of what the engine last knew. */
  private knownPosition = NaN;
  private knownOrientation = NaN;
  private knownAncestors = NaN;

  constructor(private readonly stage: Stage, private readonly rig: number, private readonly carrier: Loose, joint: Loose, jointIndex: number) {
    const { writer } = stage;
    const engine = stage.engine as RigEngine;
    for (let node = joint.parent; node !== carrier; node = node.parent) this.ancestors.unshift(node);
    const up = carrier.position.clone().set(0, 1, 0);
    for (const { quaternion, scale } of [carrier, ...this.ancestors]) up.applyQuaternion(quaternion.clone().conjugate()).multiply(scale);
    engine.check(engine.wasm.rig_set_root(rig, jointIndex, up.x, up.y, up.z), 'rootMotion');

    const targets: Target[] = [
      new VectorTarget(carrier.position, Type.Vec3),
      new RotationTarget(carrier.rotation, carrier.quaternion),
      new VectorTarget(carrier.scale, Type.Vec3),
    ];
    this.links = targets.map((target) => {
      // Acquiring a link again would replace the target that a running motion has given it.
      const link = writer.find(target);
      if (link) link.users++;
      return link ?? writer.acquire(target, 0, false);
    });
    this.beforeStep();
  }

  /** Tells the engine of any change that the user has made to the carrier, or to the nodes between it and the joint. */
  beforeStep(): void {
    const { carrier, ancestors, links: [position, rotation, scale], stage: { writer } } = this;
    if (vectorChecksum(carrier.position) !== this.knownPosition) writer.read(position);
    if (orientationChecksum(carrier) !== this.knownOrientation) {
      writer.read(rotation);
      writer.read(scale);
    }
    let checksum = 0;
    for (const node of ancestors) checksum = Math.E * checksum + orientationChecksum(node);
    if (checksum !== this.knownAncestors) this.setCarrier();
    this.knownAncestors = checksum;
  }

  afterStep(): void {
    this.knownPosition = vectorChecksum(this.carrier.position);
    this.knownOrientation = orientationChecksum(this.carrier);
  }

  dispose(): void {
    for (const link of this.links) this.stage.writer.release(link);
  }

  private setCarrier(): void {
    const { carrier, stage, links: [position, rotation, scale] } = this;
    const jointSpace = carrier.matrix.clone().identity();
    for (const node of this.ancestors) jointSpace.multiply(jointSpace.clone().compose(node.position, node.quaternion, node.scale));
    const engine = stage.engine.sync() as RigEngine;
    engine.f32.set(jointSpace.elements, engine.poseAt);
    engine.wasm.rig_set_carrier(stage.pointer, this.rig, position.id, rotation.id, scale.id);
  }
}
