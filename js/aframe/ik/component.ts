// What `ik-look`, `ik-reach` and `ik-feet` share. Each has a constraint while its model and its target are there.
import type { Loose } from '../../host';
import type { ConstraintMotion, ConstraintOptions } from '../../three/models/ik/constraint';
import { Solver } from '../../three/models/ik/solver';
import type { HostComponent } from '../aframe';
import { Rig } from '../clips/rig';
import { systemOf, type IkSystem, type Member } from './system';

interface Definition {
  readonly multiple?: boolean;
  readonly schema: object;
  /** What the constraint is made from, its target first. If any of them changes, a new constraint takes over. */
  inputs(component: HostComponent, scene: IkSystem): (Loose | undefined)[];
  start(rig: Rig, component: HostComponent, inputs: Loose[string][], options: ConstraintOptions): ConstraintMotion<unknown>;
}

interface Component extends HostComponent, Member {
  /** The present constraint, and what it was made from. */
  motion?: ConstraintMotion<unknown>;
  made?: { rig: Rig; inputs: (Loose | undefined)[] };
  /** Whether a property has changed that needs a new constraint. */
  isStale?: boolean;
}

const LIVE_PROPERTIES = ['weight', 'fade', 'enabled'];

/** A point is a new array each time. */
const isSame = (a: unknown, b: unknown): boolean => a === b || (Array.isArray(a) && String(a) === String(b));

function stop(component: Component, fade: number): void {
  const { motion, made } = component;
  component.motion = component.made = undefined;
  if (motion?.state !== 'running') return;
  motion.stop({ fade });
  made!.rig.disposeIfUnused();
}

export function constraintComponent({ multiple, schema, inputs, start }: Definition): object {
  return {
    multiple,
    schema: { ...schema, weight: { default: 1 }, fade: { default: 200 }, enabled: { default: true } },

    init(this: Component): void {
      systemOf(this.el).members.add(this);
    },

    update(this: Component, old: Loose): void {
      const { data, motion } = this;
      this.hasFailed = false;
      this.isStale ||= Object.keys(data).some((name) => !LIVE_PROPERTIES.includes(name) && data[name] !== old[name]);
      if (motion?.state === 'running' && Number.isFinite(data.weight)) motion.weight = data.weight;
    },

    review(this: Component): void {
      const { el, data, mesh, made } = this;
      const present = data.enabled && mesh ? inputs(this, systemOf(el)) : [];
      const keepsModel = made?.rig.bindings.root === mesh;
      if (made && keepsModel && !this.isStale && made.inputs.every((input, i) => isSame(input, present[i]))) return;
      stop(this, keepsModel ? data.fade : 0);
      this.isStale = false;
      if (!present[0]) return;
      const rig = Rig.of(el, mesh!);
      const motion = start(rig, this, present, { fade: data.fade, weight: Math.min(Math.max(data.weight, 0), 1) });
      rig.users.add({
        get needsRig() {
          return motion.state === 'running';
        },
      });
      this.motion = motion;
      this.made = { rig, inputs: present };
      Solver.of(rig).onIdle = () => rig.disposeIfUnused();
    },

    // The step at the start of the frame has solved for the targets of the frame before.
    place(this: Component): void {
      if (this.made) Solver.of(this.made.rig).outdate();
    },

    solve(this: Component): void {
      if (this.made) Solver.of(this.made.rig).solveIfDue();
    },

    remove(this: Component): void {
      systemOf(this.el).members.delete(this);
      stop(this, this.el.isConnected ? this.data.fade : 0);
    },
  };
}
