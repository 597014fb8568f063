// A component's motion: it follows the text, begins and stops on the entity's events, and emits its own.
import { BoundMotion, Kind as TextKind, type Loose, type MotionEvent, type Spec } from '../three/host';
import type { TextComponent as Component } from './aframe';
import type { Kind, Plan } from './kinds';
import { report } from './report';
import { clockOf } from './system';
import { tweenTarget } from './targets/find';
import { essenceOf } from './text';

const EMITTED = { end: 'animationend', repeat: 'animationstart', key: 'keyframe' } as const;

/** Calls `change`. The result puts back each part of the pose that has stayed as `change` left it. */
function undoable({ position, rotation, scale }: Loose, change: () => unknown): () => void {
  const parts = [position, rotation, scale];
  const copy = (): Loose[] => parts.map((part) => part.clone());
  const before = copy();
  change();
  const after = copy();
  return () => parts.forEach((part, i) => part.equals(after[i]) && part.copy(before[i]));
}

export class Player {
  private motion: BoundMotion | undefined = undefined;
  private spec: Spec | undefined = undefined;
  /** The texts that it last acted on; and the same, less what can change with no restart. */
  private texts = '';
  private essence = '';
  /** Where the present run of keyframes began, and the `attribute` and `to` that it had. */
  private start: Float32Array | undefined = undefined;
  private goal = '';
  /** Takes back a tween's jump to its start, for a sequence that claims it before it has moved on. */
  private undo: (() => void) | undefined = undefined;
  private held = true;
  private removed = false;

  constructor(private readonly component: Component, private readonly kind: Kind) {}

  /** Acts on whatever has changed in the texts. */
  refresh(): void {
    const { component, kind, motion } = this;
    const texts = kind.texts(component);
    const key = JSON.stringify(texts);
    if (key === this.texts || this.removed) return;
    // A text that has gone with its mixin is no fault.
    const idle = !texts.length || (!texts[0] && this.texts);
    this.texts = key;
    if (idle) {
      const undo = this.running && !texts.length && this.undo;
      this.end();
      return void (undo && undo());
    }
    try {
      const plan = kind.plan(component);
      const essence = JSON.stringify(texts.map((text, i) => essenceOf(text!, i ? TextKind.Tween : kind.syntax, kind.live)));
      if (motion && essence === this.essence) {
        motion.speed = (this.spec = plan.spec).speed;
        this.applyPause();
      } else {
        this.essence = essence;
        this.replace(plan);
      }
    } catch (error) {
      this.end();
      // Properties that are set one by one may be wrong on the way.
      queueMicrotask(() => this.texts === key && !this.removed && report(component, 'error', error as Error));
    }
  }

  /** Freezes it while the entity is paused. */
  hold(held: boolean): void {
    this.held = held;
    this.applyPause();
    this.refresh();
  }

  seek(time: number): void {
    this.refresh();
    this.motion?.seek(time);
  }

  restart(): void {
    this.refresh();
    if (this.motion) this.begin(true);
  }

  remove(): void {
    this.removed = true;
    this.end();
  }

  handleEvent({ type, target, detail }: CustomEvent): void {
    const { begin, end } = this.spec!;
    // 0.6 wraps the state's name in an object. A child's states are not this entity's.
    const state = target === this.component.el && begin.includes(detail?.state ?? detail);
    if (!this.running) {
      if (begin.includes(type) || (state && type === 'stateadded')) this.begin(false);
    } else if (end.includes(type) || (state && type === 'stateremoved')) {
      this.motion!.stop();
      this.emit('animationstop');
    }
  }

  private get running(): boolean {
    return this.motion?.state === 'running';
  }

  private replace({ clip, spec, target }: Plan): void {
    const { el, text, missed } = this.component;
    this.component.missed = undefined;
    const { running } = this;
    const goal = `${spec.attribute} ${essenceOf(text, this.kind.syntax, []).find((said) => said.startsWith('to:'))}`;
    // With the same goal it is the same motion over again. A new goal is made for from where the target is.
    const start = goal === this.goal ? this.nextStart() : undefined;
    this.release();
    const motion = new BoundMotion(clockOf(el).open(), clip, (channel) =>
      channel ? tweenTarget(el, channel, spec.continuous) : target!, { idle: true });
    this.motion = motion;
    this.spec = spec;
    this.goal = goal;
    this.applyPause();
    const forward = ({ type, index }: MotionEvent): void =>
      this.emit(EMITTED[type as keyof typeof EMITTED], type === 'key' ? { index } : {});
    for (const type in EMITTED) motion.on(type as keyof typeof EMITTED, forward);
    this.listen('addEventListener');
    for (const warning of spec.warnings) report(this.component, 'warn', warning);
    if (running || !spec.begin.length || spec.begin.some((name) => el.is(name) || missed?.includes(name))) this.begin(true, start);
  }

  private begin(afresh: boolean, start?: Float32Array): void {
    const motion = this.motion!;
    const { target } = motion.outputs[0];
    const { read } = target;
    this.start = start ?? this.nextStart();
    if (start) target.read = (floats, at) => floats.set(start, at);
    const run = (): unknown => (afresh ? motion.restart() : motion.begin());
    if (this.component.name === 'tween') this.undo = undoable(this.component.el.object3D, run);
    else run();
    if (start) target.read = read;
    this.emit('animationstart');
  }

  /** Where keyframes would begin now. The engine knows, but only for as long as it has the motion. */
  private nextStart(): Float32Array | undefined {
    const { motion, start } = this;
    if (this.spec?.kind !== 'keyframes' || !motion) return undefined;
    const { target, slot } = motion.outputs[0];
    const at = motion.world.valueAt(slot);
    const left = motion.world.engine.f32.slice(at, at + 4);
    const present = left.slice();
    target.read(present, 0);
    // A colour comes back rounded to 8 bits.
    return start && present.every((part, i) => Math.abs(part - left[i]) < 0.002) ? start : present;
  }

  private applyPause(): void {
    if (this.held || this.spec?.paused) this.motion?.pause();
    else this.motion?.play();
  }

  private listen(method: 'addEventListener' | 'removeEventListener'): void {
    const { begin, end } = this.spec!;
    for (const type of [...begin, ...end, ...(begin.length ? ['stateadded', 'stateremoved'] : [])]) {
      this.component.el[method](type, this);
    }
  }

  /** Stops the run, frees the motion, and only then lets listeners know. */
  private end(): void {
    const { running } = this;
    this.release();
    if (running) this.emit('animationstop');
  }

  private release(): void {
    const { motion } = this;
    if (!motion) return;
    this.listen('removeEventListener');
    this.motion = this.start = undefined;
    motion.stop().remove();
    clockOf(this.component.el).sweep();
  }

  private emit(type: string, detail?: object): void {
    const { el, attrName, id } = this.component;
    el.emit(type, { name: attrName, id, ...detail });
  }
}
