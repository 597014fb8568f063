// `ik-follow` carries an avatar's entity along under a headset: it moves it, turns it, and lowers it for a crouch.
import type { Loose } from '../../host';
import { NodeFinder } from '../../three/models/ik/node-finder';
import { updateWorldMatrix } from '../../three/models/ik/objects';
import { aframe, type HostComponent } from '../aframe';
import { Rig } from '../clips/rig';
import { systemOf, type Member } from './system';

interface Component extends HostComponent, Member {
  /** Of the model at rest, in the entity's space: where its head is, and the angle about Y at which it faces. */
  measured?: { mesh: Loose; head: Loose; facing: number };
}

function measure({ el, mesh }: Component): NonNullable<Component['measured']> {
  const { Quaternion, Vector3 } = aframe.THREE;
  const finder = new NodeFinder(Rig.of(el, mesh!), 'the avatar');
  const { parents, rest } = finder.solver.tree;
  const head = new Vector3();
  for (let node = finder.find('head', 'use another model'); node >= 0; node = parents[node]) {
    const rotation = new Quaternion().fromArray(rest, 12 * node + 4);
    head.multiply(new Vector3().fromArray(rest, 12 * node + 8)).applyQuaternion(rotation).add(new Vector3().fromArray(rest, 12 * node));
  }
  mesh!.updateMatrix();
  const forward = new Vector3().fromArray(finder.forward).transformDirection(mesh!.matrix);
  return { mesh: mesh!, head: head.applyMatrix4(mesh!.matrix), facing: Math.atan2(forward.x, forward.z) };
}

export const follow = {
  schema: {
    target: { default: '' },
    offset: { type: 'vec3', default: { x: 0, y: 0.1, z: -0.1 } },
    slack: { default: 40 },
    enabled: { default: true },
  },

  init(this: Component): void {
    systemOf(this.el).members.add(this);
  },

  update(this: Component): void {
    this.hasFailed = false;
  },

  place(this: Component): void {
    const { el, data, mesh } = this;
    const target = data.enabled && mesh && systemOf(el).find(data.target);
    if (!target) return;
    if (!target.isObject3D) throw new Error('the target must be a selector');
    const isFirstFrame = this.measured?.mesh !== mesh;
    if (isFirstFrame) this.measured = measure(this);
    const { head, facing } = this.measured!;
    const { position, rotation, quaternion, scale, parent } = el.object3D;

    updateWorldMatrix(target);
    updateWorldMatrix(parent);
    const pointOfHeadset = (x: number, y: number, z: number): Loose => parent.worldToLocal(target.localToWorld(new aframe.THREE.Vector3(x, y, z)));
    const eyes = pointOfHeadset(0, 0, 0);
    const [right, ahead] = [pointOfHeadset(1, 0, 0).sub(eyes), pointOfHeadset(0, 0, -1).sub(eyes)];
    // The way to the right stays level as the head nods, and the way ahead as it leans. Together they give a heading in either case.
    const heading = Math.atan2(ahead.x + right.z, ahead.z - right.x) - facing;
    const behind = Math.atan2(Math.sin(heading - rotation.y), Math.cos(heading - rotation.y));
    const slack = isFirstFrame ? 0 : (data.slack * Math.PI) / 180;
    rotation.y += behind - Math.min(Math.max(behind, -slack), slack);

    const { x, y, z } = data.offset;
    position.copy(pointOfHeadset(-x, -y, -z)).sub(head.clone().multiply(scale).applyQuaternion(quaternion));
    position.y = Math.min(position.y, 0);
  },

  remove(this: Component): void {
    systemOf(this.el).members.delete(this);
  },
};
