// The box and the sphere around a crowd's visible members, which three.js reads from each of the crowd's meshes.
import type { Loose } from '../../host';
import type { Members } from './members';

export class CrowdBounds {
  private readonly box: Loose;
  /** The members' version when the box was measured. */
  private boxVersion = -1;
  private readonly sphere: Loose;

  constructor(private readonly members: Members) {
    this.box = new members.classes.Box3();
    this.sphere = new members.classes.Sphere();
  }

  measureBox(): Loose {
    const { members, box } = this;
    members.refresh();
    if (!members.id || this.boxVersion === members.version) return box;
    this.boxVersion = members.version;
    members.engine.wasm.crowd_box(members.id);
    const corners = members.engine.results(6);
    box.min.fromArray(corners);
    box.max.fromArray(corners, 3);
    return box.isEmpty() ? box.makeEmpty() : box;
  }

  measureSphere(): Loose {
    const { members, sphere } = this;
    members.refresh();
    if (!members.id) return sphere;
    members.engine.wasm.crowd_sphere(members.id);
    const [x, y, z, radius] = members.engine.results(4);
    sphere.center.set(x, y, z);
    sphere.radius = radius;
    return sphere;
  }
}
