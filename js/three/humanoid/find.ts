// `findHumanoid`, and the names of a humanoid's bones.
import { codeOf, InbetweenError } from '../../engine/errors';
import { HumanoidLayout } from '../../engine/exports';
import { checkOptions, nearestOf } from '../../engine/unknown';
import type { Loose } from '../../host';
import { loadHumanoids } from '../../wasm/engine.wasm';
import { unknownName } from '../models/track-bindings';
import { roleNames, type HumanoidEngine } from './exports';
import { Figure } from './figure';

type Side = 'left' | 'right';
type FingerBone = `Thumb${'Metacarpal' | 'Proximal' | 'Distal'}` | `${'Index' | 'Middle' | 'Ring' | 'Little'}${'Proximal' | 'Intermediate' | 'Distal'}`;
type RequiredRole = 'hips' | 'spine' | 'head' | `${Side}${'UpperLeg' | 'LowerLeg' | 'Foot' | 'UpperArm' | 'LowerArm' | 'Hand'}`;
type OptionalRole = 'chest' | 'upperChest' | 'neck' | 'jaw' | `${Side}${'Toes' | 'Shoulder' | 'Eye' | FingerBone}`;

/** The name that VRM 1.0 gives a bone of a humanoid. */
export type Role = RequiredRole | OptionalRole;

export type Humanoid<Node = object> = Record<RequiredRole, Node> & Partial<Record<OptionalRole, Node>>;

export interface HumanoidOptions {
  /** Bones to use as they are, each a node or its name. The others are searched for. */
  bones?: Partial<Record<Role, string | object>>;
}

export interface Search {
  readonly bones: Humanoid<Loose>;
  /** Unit vectors in the space of the model's root. */
  readonly up: number[];
  readonly forward: number[];
}

/** `findHumanoid`, with the way that the model stands. */
export function searchHumanoid(model: object, options: HumanoidOptions = {}): Search {
  const engine = loadHumanoids() as unknown as HumanoidEngine;
  checkOptions(options, ['bones=map']);
  const roles = roleNames(engine);
  const figure = new Figure(engine, model, 'findHumanoid');
  for (const [role, given] of Object.entries(options.bones ?? {})) {
    const index = figure.indexOf(given);
    if (!roles.includes(role)) throw new InbetweenError('value', `bones: "${role}" is not a role, such as "${nearestOf(role, roles) ?? 'leftHand'}"`);
    if (index < 0) throw unknownName('node', (given as Loose)?.name ?? given, figure.nodes.map(({ name }) => name));
    figure.known[roles.indexOf(role)] = index;
  }

  return figure.withDef((def) => engine.withBlock(HumanoidLayout.SIZE, (found) => {
    const status = engine.wasm.humanoid_find(def, found);
    if (status) {
      const { message } = engine.problem('');
      const advice = "Name a bone with findHumanoid(model, { bones: { role: 'its name' } })";
      throw new InbetweenError(codeOf(status), `the model is not a whole humanoid: ${message}. ${advice}`);
    }
    const nodes = roles.map((_, i) => figure.nodes[engine.sync().word(found + HumanoidLayout.nodes + 4 * i) | 0]);
    const bones = Object.fromEntries(roles.map((role, i) => [role, nodes[i]]).filter(([, node]) => node));
    const vectorAt = (offset: number): number[] => [...engine.f32.subarray((found + offset) >>> 2, ((found + offset) >>> 2) + 3)];
    return { bones, up: vectorAt(HumanoidLayout.up), forward: vectorAt(HumanoidLayout.forward) };
  }));
}

/** The type of a model's nodes, which is Object3D where three.js's types are installed. */
type NodeOf<Model> = Model extends { children: (infer Node)[] } | { scene: { children: (infer Node)[] } } ? Node : object;

/** Finds the bones of an Object3D, a loaded glTF or a VRM. Throws if a required bone is missing. */
export function findHumanoid<Model extends object>(model: Model, options?: HumanoidOptions): Humanoid<NodeOf<Model>> {
  return searchHumanoid(model, options).bones as Humanoid<NodeOf<Model>>;
}
