// Root motion moves a carrier, such as the model's root. The engine computes the travel and adds it to the carrier's
// position, which is one of its targets. This file links the carrier's targets, and passes on the user's changes to them.
import { InbetweenError } from '../../engine/errors';
import { TrackProperty, Type } from '../../engine/exports';
import type { Loose, Stage, Target } from '../../host';
import type { Link } from '../../host/target';
import { VectorTarget } from '../../host/targets/plain';
import { checksumOf, RotationTarget } from '../objects/rotations';
import type { RigEngine } from './exports';
import type { RootMotionOptions } from './options';
import type { ClipLike, TrackBindings } from './track-bindings';

/** The highest node whose position the clips move; or with `turn`, whose position or rotation they move. */
function highestMoved(bindings: TrackBindings, clips: readonly ClipLike[], turn?: boolean): Loose | undefined {
  const movedNodes = clips.flatMap(({ tracks }) => tracks as readonly Loose[]).flatMap((track) => {
    const [property, target] = bindings.bindingOf(track.name) ?? [];
    const width = property === TrackProperty.Translation ? 3 : turn && property === TrackProperty.Rotation ? 4 : 0;
    const moves = width && track.values.some((part: number, i: number) => Math.abs(part - track.values[i % width]) > 1e-5);
    return moves ? bindings.nodes[target!] : [];
  });
  // Of two that are side by side, such as the hips and a foot's control, the root joint is the one that carries more.
  const sizeOf = ({ children }: Loose): number => children.reduce((size: number, child: Loose) => size + sizeOf(child), 1);
  return bindings.objects.filter((node) => node !== bindings.root && movedNodes.includes(node)).sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

/** The joint that is named, or else the highest that the clips move. Clips that stand still take the model's. */
export function findRootJoint(bindings: TrackBindings, clips: readonly ClipLike[], { joint: name, turn }: RootMotionOptions): Loose {
  const joint = name ? bindings.findObject(name) : (highestMoved(bindings, clips, turn) ?? highestMoved(bindings, bindings.clips, turn));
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

interface RootJoint {
  /** Its index among the skeleton's nodes. */
  readonly node: number;
  /** Its ancestors below the carrier, from the top down, and their checksum as the engine last knew them. */
  readonly ancestors: Loose[];
  knownAncestors: number;
  /** In the space of its parent. */
  readonly up: Loose;
}

export class RootMotion {
  private readonly joints: RootJoint[] = [];
  /** The joint that the engine was last given. */
  private named: RootJoint | undefined = undefined;
  /** Of the carrier's position, rotation and scale. */
  private readonly links: Link[];
  /** Checksums of what the engine last knew. */
  private knownPosition = NaN;
  private knownOrientation = NaN;

  constructor(private readonly stage: Stage, private readonly rig: number, private readonly carrier: Loose) {
    const { writer } = stage;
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
  }

  /** Makes this object, whose index in the skeleton is `node`, the root joint of the next clip. */
  useJoint(object: Loose, node: number): void {
    const { carrier, joints } = this;
    const known = joints.find((each) => each.node === node);
    if (known) return this.name(known);
    const ancestors: Loose[] = [];
    for (let { parent } = object; parent !== carrier; parent = parent.parent) ancestors.unshift(parent);
    const up = carrier.position.clone().set(0, 1, 0);
    for (const { quaternion, scale } of [carrier, ...ancestors]) up.applyQuaternion(quaternion.clone().conjugate()).multiply(scale);
    const joint = { node, ancestors, up, knownAncestors: NaN };
    this.name(joint);
    joints.push(joint);
    this.beforeStep();
    this.name(joint);
  }

  /** Tells the engine of any change that the user has made to the carrier, or to the nodes between it and a joint. */
  beforeStep(): void {
    const { carrier, links: [position, rotation, scale], stage: { writer } } = this;
    if (vectorChecksum(carrier.position) !== this.knownPosition) writer.read(position);
    if (orientationChecksum(carrier) !== this.knownOrientation) {
      writer.read(rotation);
      writer.read(scale);
    }
    for (const joint of this.joints) {
      let checksum = 0;
      for (const node of joint.ancestors) checksum = Math.E * checksum + orientationChecksum(node);
      if (checksum !== joint.knownAncestors) this.setCarrier(joint);
      joint.knownAncestors = checksum;
    }
  }

  /** A command may have moved the carrier in the engine, so even a place that the engine once knew is news. */
  placed(): void {
    this.knownPosition = this.knownOrientation = NaN;
    this.beforeStep();
  }

  afterStep(): void {
    this.knownPosition = vectorChecksum(this.carrier.position);
    this.knownOrientation = orientationChecksum(this.carrier);
  }

  dispose(): void {
    for (const link of this.links) this.stage.writer.release(link);
  }

  private name(joint: RootJoint): void {
    const engine = this.stage.engine as RigEngine;
    const { node, up } = joint;
    if (joint !== this.named) engine.check(engine.wasm.rig_set_root(this.rig, node, up.x, up.y, up.z), 'rootMotion');
    this.named = joint;
  }

  private setCarrier(joint: RootJoint): void {
    this.name(joint);
    const { carrier, stage, links: [position, rotation, scale] } = this;
    const jointSpace = carrier.matrix.clone().identity();
    for (const node of joint.ancestors) jointSpace.multiply(jointSpace.clone().compose(node.position, node.quaternion, node.scale));
    const engine = stage.engine.sync() as RigEngine;
    engine.f32.set(jointSpace.elements, engine.poseAt);
    engine.wasm.rig_set_carrier(stage.pointer, this.rig, position.id, rotation.id, scale.id);
  }
}
