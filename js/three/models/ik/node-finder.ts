// Finds the nodes that a constraint needs: by a humanoid's roles, or by name.
import { InbetweenError } from '../../../engine/errors';
import { LimbKind } from '../../../engine/exports';
import type { Loose } from '../../../host';
import type { HumanoidOptions } from '../../humanoid/find';
import type { ModelPlayer } from '../player';
import { unknownName } from '../track-bindings';
import { humanoidOf, type RestHumanoid } from './humanoid';
import { Solver } from './solver';

/** The nodes are those of the solver's skeleton. */
export interface Limb {
  readonly kind: LimbKind;
  readonly upper: number;
  readonly lower: number;
  readonly end: number;
}

/** The roles of the end, the lower bone and the upper bone. */
const LIMBS = [
  ['leftHand', 'leftLowerArm', 'leftUpperArm', LimbKind.LeftArm],
  ['rightHand', 'rightLowerArm', 'rightUpperArm', LimbKind.RightArm],
  ['leftFoot', 'leftLowerLeg', 'leftUpperLeg', LimbKind.Leg],
  ['rightFoot', 'rightLowerLeg', 'rightUpperLeg', LimbKind.Leg],
] as const;

export class NodeFinder {
  readonly solver: Solver;
  private readonly humanoid: RestHumanoid;

  /** `call` is the name of the model's method, for messages. */
  constructor(player: ModelPlayer, private readonly call: string, bones?: HumanoidOptions['bones']) {
    this.solver = Solver.of(player);
    this.humanoid = humanoidOf(this.solver, bones);
  }

  /** It is empty if the model is not a humanoid. */
  get roles(): RestHumanoid['roles'] {
    return this.humanoid.roles;
  }

  get forward(): readonly number[] {
    return this.humanoid.forward;
  }

  /** Takes a role, a node's name or the node. `advice` is for a role on a model that is not a humanoid. */
  find(given: string | object, advice: string): number {
    const { solver } = this;
    const { roles, problem } = this.humanoid;
    const role = typeof given === 'string' ? roles[given] : undefined;
    if (role !== undefined) return role;
    const objects: Loose[] = [];
    solver.player.bindings.root.traverse((object: Loose) => object !== solver.tree.space && objects.push(object));
    const found = objects.find((object) => object === given || object.name === given);
    if (found) return solver.nodeOf(found);
    if (problem && (given === 'head' || LIMBS.some(([role]) => role === given))) {
      throw new InbetweenError('value', `${this.call}: ${problem}. Name the missing bones in the option "humanoid", or ${advice}`);
    }
    throw unknownName('role or node', (given as Loose)?.name ?? given, objects.map(({ name }) => name));
  }

  limbTo(end: number, joints?: readonly (string | object)[]): Limb {
    const { roles } = this;
    const [, lowerRole, upperRole, kind = LimbKind.Other] = LIMBS.find(([role]) => roles[role] === end) ?? [];
    if (joints) {
      if (joints.length !== 2) throw new InbetweenError('value', 'joints: expected two nodes, the upper first', { property: 'joints' });
      const [upper, lower] = joints.map((joint) => this.find(joint, 'give a node or its name'));
      return { kind, upper, lower, end };
    }
    const lower = lowerRole ? roles[lowerRole]! : this.jointAbove(end);
    return { kind, upper: upperRole ? roles[upperRole]! : this.jointAbove(lower), lower, end };
  }

  /** Leaves the model's forward and up in the engine's scratch pose. */
  writeAxes(forward: Loose = this.forward): void {
    const { f32, poseAt } = this.solver.engine.sync();
    f32.set([forward.x ?? forward[0], forward.y ?? forward[1], forward.z ?? forward[2], ...this.humanoid.up], poseAt);
  }

  /** Fills one of the limbs of the inb_js_job at `address`. */
  measure(address: number, index: number, { kind, upper, lower, end }: Limb): void {
    const { engine, pose, tree } = this.solver;
    this.writeAxes();
    if (!engine.wasm.ik_job_measure_limb(pose.address, address, index, kind, upper, lower, end)) return;
    throw new InbetweenError('value', `${this.call}: "${tree.objects[end].name}" is not the end of two bones, one below the other, that each have a length`);
  }

  /** A node's parent, past any twist bones. */
  private jointAbove(node: number): number {
    const { objects, parents } = this.solver.tree;
    do node = parents[node] ?? -1;
    while (/twist|roll(?!er)/i.test(objects[node]?.name ?? ''));
    return node;
  }
}
