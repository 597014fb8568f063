// Plays one component's motion. A player follows the component's text and targets, begins and stops the motion on the
// entity's events, and emits the motion's own events.
import { Flag, Kind as Syntax } from '../engine/exports';
import { grouped, Handle, type Loose, type MotionEvent, type PropertyBinding, ValueMotion } from '../host';
import type { ComponentPlayer, TextComponent } from './aframe';
import type { Kind } from './kinds';
import type { ClipRun, Plan } from './plan';
import { report } from './report';
import { clockOf, emitCue, type Clock, type Waiter } from './system';
import { Missing } from './targets/models';
import { normalizedProperties } from './text';
import type { Member } from './timelines';
import { begins, stops, typesOf } from './triggers';

/** Calls `change`. Returns a function that undoes the change, in each part of the transform that nothing has moved since. */
function undoable({ position, rotation, scale }: Loose, change: () => unknown): () => void {
  const parts = [position, rotation, scale];
  const copy = (): Loose[] => parts.map((part) => part.clone());
  const before = copy();
  change();
  const after = copy();
  return () => parts.forEach((part, i) => part.equals(after[i]) && part.copy(before[i]));
}

const ownersOf = (parts: readonly ValueMotion[]): object[] => parts.flatMap(({ bindings }) => bindings.map(({ target }) => target.owner));

/** Gives a model's clips the values that a motion has left over them. */
function returnToClips({ playable, stage }: Handle): void {
  playable.visit(({ binding }) => {
    for (; binding; binding = binding.next) stage.writer.underlays?.get(binding.target.owner)?.takeBack(binding.target, binding.components);
  });
}

/** Has the next run of `motion` start where the last run of `earlier` did, if each moves a single target. */
function inheritStart(motion: Handle | undefined, earlier: Handle | undefined): void {
  if (motion?.playable instanceof ValueMotion && earlier?.playable instanceof ValueMotion) motion.playable.inheritStart(earlier.playable);
}

/** Frees a motion. A model's clip fades out first. */
function discard(motion: Handle | ClipRun | undefined): void {
  if (!motion) return;
  motion.onReplaced = undefined;
  if ('fadeOut' in motion) motion.fadeOut();
  else motion.remove();
}

let runCount = 0;

export class Player implements ComponentPlayer, Waiter {
  /** The order of this player's last begin among all players. Motions move to a new model in this order. 0 before the first begin. */
  order = 0;
  private readonly clock: Clock;
  private plan: Plan | undefined = undefined;
  /** A player has either a motion of its own or a place on a timeline, unless its target is missing. */
  private motion: Handle | undefined = undefined;
  private member: Member | undefined = undefined;
  private owners: object[] = [];
  /** A clip's earlier run, which may still be showing. */
  private outgoing: ClipRun | undefined = undefined;
  /** The texts that the player last acted on, and the same texts without the properties that can change with no restart. */
  private texts = '';
  private restartKey = '';
  /** Whether the targets may have appeared, or been replaced. */
  private stale = false;
  /** While a run waits for its target: the ms that it has waited, a seek to do when the target appears, and why it waits. */
  private waited: number | undefined = undefined;
  private pendingSeek: ((motion: Handle) => void) | undefined = undefined;
  private missing: Missing | undefined = undefined;
  private reportedMissing = false;
  /** Undoes a tween's jump to its start value, in case a sequence claims the tween before it has moved any further. */
  private undo: (() => void) | undefined = undefined;
  /** Whether the entity is paused, and whether one of `pauseEvents` has paused the motion. */
  private held = true;
  suspended = false;
  private removed = false;
  /** Whether the entity has been returned to a pool since it last played. */
  private recycled = false;

  constructor(private readonly component: TextComponent, private readonly kind: Kind) {
    (this.clock = clockOf(component.el)).use(1);
  }

  refresh(): void {
    const { component, kind } = this;
    const texts = kind.texts(component);
    const key = JSON.stringify(texts);
    if (key === this.texts || this.removed) return;
    // A text that has gone with its mixin is not an error.
    const idle = !texts.length || (!texts[0] && this.texts);
    this.texts = key;
    if (idle) {
      const undo = this.running && !texts.length && this.undo;
      this.end();
      if (undo) undo();
      return;
    }
    this.attempt(() => {
      const plan = kind.plan(component);
      const live = plan.perform ? [...kind.live, 'weight', 'value'] : kind.live;
      const restartKey = JSON.stringify(texts.map((text, i) => normalizedProperties(text!, i ? Syntax.Tween : kind.syntax, live)));
      if (!plan.markup.enabled) {
        this.end();
      } else if (this.plan && !this.member && restartKey === this.restartKey) {
        this.plan = plan;
        this.applyRate();
      } else {
        this.restartKey = restartKey;
        this.replace(plan);
      }
    });
  }

  hold(held: boolean): void {
    this.held = held;
    this.applyRate();
    this.refresh();
    if (held || !this.recycled) return;
    this.recycled = false;
    const markup = this.plan?.markup;
    if (markup && !this.running && (markup.begin.length ? markup.begin.some((name) => this.component.el.is(name)) : markup.autoplay)) this.restart();
  }

  recycle(): void {
    this.recycled = true;
    this.stop();
  }

  invalidate(): void {
    if (this.member) return this.member.invalidate();
    this.stale = true;
    if (this.plan) this.clock.waiters.add(this);
  }

  current(): Handle | undefined {
    this.refresh();
    this.catchUp();
    return this.motion;
  }

  move(seek: (motion: Handle) => void): void {
    const motion = this.current();
    if (motion) return seek(motion);
    if (!this.plan || this.member) return;
    this.wait();
    this.pendingSeek = seek;
  }

  restart(): void {
    this.refresh();
    if (this.plan && !this.member) this.attempt(() => this.begin(true));
  }

  remove(): void {
    this.removed = true;
    // A-Frame has paused the component, but a clip plays on as it fades out.
    if (this.plan?.perform) this.hold(!this.component.el.isPlaying);
    this.end();
    this.clock.use(-1);
  }

  poll(elapsed: number): void {
    this.catchUp();
    if (this.waited === undefined) {
      this.clock.waiters.delete(this);
      return;
    }
    if (!this.held) this.waited += elapsed;
    if (this.reportedMissing || this.missing!.modelLoading || this.waited < this.plan!.markup.delay) return;
    this.reportedMissing = true;
    report(this.component, 'error', this.missing!);
  }

  handleEvent(event: CustomEvent): void {
    const { el } = this.component;
    const { markup, replaces } = this.plan!;
    const { type } = event;
    if (type === 'object3dset' && event.target === el) this.invalidate();
    if (this.member) return;
    const going = this.running || this.waited !== undefined;
    const moves = going || this.follower?.state === 'running';
    if (moves && stops(el, markup, event)) {
      this.stop();
    } else if (begins(el, markup, event) && (!going || replaces || this.overtaken(event))) {
      this.attempt(() => this.begin(false));
    } else if (moves && (this.suspended ? markup.resume : markup.pause).includes(type)) {
      this.suspended = !this.suspended;
      this.applyRate();
    } else if (!going && !this.order && markup.resume.includes(type)) {
      this.restart();
    }
  }

  private get running(): boolean {
    return this.motion?.state === 'running';
  }

  private get follower(): Handle | undefined {
    return (this.motion as ClipRun | undefined)?.follower;
  }

  /** If `action` throws, the motion ends and the error is reported. */
  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      const { texts } = this;
      this.end();
      // Properties that are set one by one may be invalid until the last is set, so the report waits.
      queueMicrotask(() => this.texts === texts && !this.removed && report(this.component, 'error', error as Error));
    }
  }

  private replace(plan: Plan): void {
    const { component } = this;
    const { el, missedEvents } = component;
    const { markup } = plan;
    const going = this.running || this.waited !== undefined;
    // With the same goal, the new motion starts where the last run started. With a new goal, it starts from where the target is.
    const earlier = plan.goal && plan.goal === this.plan?.goal ? this.motion : undefined;
    if (earlier) this.motion = undefined;
    const crossfades = !!plan.perform && !markup.timeline;
    if (crossfades) this.handOver();
    component.missedEvents = undefined;
    try {
      earlier?.stop();
      this.release(false, !!plan.build, crossfades);
      this.plan = plan;
      this.listen('addEventListener');
      if (markup.timeline) this.member = this.kind.joinTimeline(component, plan);
      // A timeline is laid out later, since its children may not have loaded yet.
      else if (plan.build) this.invalidate();
      else this.attach();
      inheritStart(this.motion, earlier);
    } finally {
      earlier?.remove();
    }
    for (const warning of markup.warnings) report(component, 'warn', warning);
    const cued = markup.begin.length ? markup.begin.some((name) => el.is(name) || missedEvents?.includes(name)) : markup.autoplay;
    if (this.member || !(going || cued)) return;
    if (plan.build) this.waited = 0;
    else this.begin(true);
  }

  /** Makes the motion on the targets as they are now. If there was a motion on earlier targets, the new motion takes over its time. */
  private attach(): void {
    const { motion: old, clock } = this;
    const plan = this.plan!;
    const [state, time] = [old?.state, old?.time ?? 0];
    const shown = old && (state !== 'idle' || time > 0);
    let motion: Handle;
    this.stale = false;
    try {
      const parts = plan.parts(clock.open());
      const before = this.owners;
      const after = (this.owners = ownersOf(parts));
      if (old && after.length && before.length === after.length && before.every((owner, i) => owner === after[i])) return;
      // A timeline reads each target's value when it is laid out, so the old timeline puts those values back.
      if (plan.build && shown) old.seek(0);
      if (plan.build) old?.stop();
      motion = plan.build?.(clock.open()) ?? plan.perform?.(old as ClipRun, (run) => this.giveWay(run)) ?? this.moveValues(parts);
      if (motion === old) return;
      if (shown) inheritStart(motion, old);
    } catch (error) {
      this.fadeOutOutgoing();
      if (!(error instanceof Missing)) throw error;
      this.missing = error;
      // A timeline plays on without the child that waits.
      if (old && plan.build) return;
      if (state === 'running') this.wait();
      this.motion = undefined;
      discard(old);
      return;
    }
    discard(old);
    motion.onReplaced = plan.build ? undefined : () => this.emit('animationstop');
    this.motion = motion.on('end', (event) => this.finish(event)).on('repeat', ({ count }) => this.emit('animationstart', { count }))
      .on('key', ({ index, count }) => this.emit('keyframe', { index, count }));
    this.applyRate();
    this.component.onMotion?.(motion);
    if (!shown) return;
    motion.restart().seek(time);
    if (state === 'idle' || (state === 'finished' && time >= motion.duration)) motion.stop();
  }

  /** An idle motion on the values of the entity or its model. */
  private moveValues(parts: ValueMotion[]): Handle {
    const { speed, paused } = parts[0].spec;
    for (const part of parts) part.flags = this.plan!.rival ? Flag.Rival : 0;
    return new Handle(grouped(parts[0].stage, parts), { idle: true, speed, paused });
  }

  /** Looks for the targets again if need be, and begins a run that was waiting for them. */
  private catchUp(): void {
    if (!this.plan || this.member || (this.motion && !this.stale)) return;
    this.attempt(() => {
      this.attach();
      const { waited, motion, pendingSeek } = this;
      if (waited === undefined || !motion) return;
      this.begin(true);
      if (this.running && pendingSeek) pendingSeek(motion);
      else if (this.running && waited) motion.seek(Math.min(waited, this.plan!.markup.delay));
    });
  }

  private wait(): void {
    this.waited = 0;
    this.pendingSeek = undefined;
    this.reportedMissing = false;
    this.clock.waiters.add(this);
  }

  private begin(afresh: boolean): void {
    if (!afresh && this.overtaken()) {
      // A new motion has no last start to go back to, so it starts from where the rival has left the target.
      this.motion!.remove();
      this.motion = undefined;
    }
    if (this.order && !this.plan!.alternates && this.motion?.time) this.handOver();
    if (this.stale || !this.motion) this.attach();
    const { motion, component, clock: { cue } } = this;
    this.order = ++runCount;
    this.suspended = false;
    if (!motion) return this.wait();
    this.waited = undefined;
    this.applyRate();
    const run = (): unknown => (afresh ? motion.restart() : cue === undefined ? motion.begin() : motion.beginAt(cue));
    if (component.name === 'tween') this.undo = undoable(component.el.object3D, run);
    else run();
    this.emit('animationstart', { count: 1 });
  }

  /** A clip's next run is a new motion, so that the two runs can crossfade. */
  private handOver(): void {
    if (!this.plan?.perform || !this.motion) return;
    this.outgoing = this.motion as ClipRun;
    this.outgoing.abandon();
    this.outgoing.onReplaced = this.motion = undefined;
  }

  private fadeOutOutgoing(): void {
    const { outgoing } = this;
    this.outgoing = undefined;
    outgoing?.fadeOut();
  }

  /** Another clip has taken the run's layer. The engine fades the run out. */
  private giveWay(run: ClipRun): void {
    if (this.motion !== run) return;
    this.outgoing = run;
    this.motion = undefined;
    run.abandon();
  }

  /**
   * Whether a rival has begun on this motion's target since this motion last began, even if that rival is still in its
   * delay. A rival that `event` also begins does not count.
   */
  private overtaken(event?: CustomEvent): boolean {
    const { el } = this.component;
    const bindingOf = ({ plan, motion }: Player): PropertyBinding | undefined =>
      (plan?.rival ? (motion?.playable.children[0] ?? motion?.playable)?.binding : undefined);
    const own = bindingOf(this);
    return !!own && !this.plan!.alternates && Object.values(el.components).some((component) => {
      const other = component!.player;
      const binding = other instanceof Player && other.order > this.order && !(event && begins(el, other.plan!.markup, event)) && bindingOf(other);
      return binding && binding.target.owner === own.target.owner && binding.target.key === own.target.key && (binding.components || 15) & (own.components || 15);
    });
  }

  stop(): void {
    const { running } = this;
    this.waited = undefined;
    this.motion?.stop();
    this.follower?.stop();
    if (running) this.emit('animationstop');
  }

  private finish({ time }: MotionEvent): void {
    const { el, attrName: name, id } = this.component;
    // A timeline has no id, and so no `animationend__id`. Other motions chain from its `animationend`.
    if (this.plan?.build) emitCue(el, 'animationend', { name }, time, true);
    else this.emit('animationend');
    if (id) emitCue(el, `animationend__${id}`, { name, id }, time, false);
  }

  private applyRate(): void {
    if (!this.motion) return;
    const { markup, weight, value } = this.plan!;
    const paused = this.held || this.suspended || markup.paused;
    if (value !== undefined) this.motion.value = value;
    for (const motion of this.follower ? [this.motion, this.follower] : [this.motion]) {
      if (motion.speed !== markup.speed) motion.speed = markup.speed;
      if (weight !== undefined && motion.weight !== weight) motion.weight = weight;
      if (motion.paused !== paused) motion[paused ? 'pause' : 'play']();
    }
  }

  private listen(method: 'addEventListener' | 'removeEventListener'): void {
    for (const type of ['object3dset', ...typesOf(this.plan!.markup)]) this.component.el[method](type, this);
  }

  /** Stops the run, frees the motion, and only then lets listeners know. */
  private end(): void {
    const { running } = this;
    this.release(true);
    if (running) this.emit('animationstop');
  }

  /**
   * Frees the motion. With `forGood`, a timeline's member leaves its targets where they are. With `rewinds`, a timeline
   * first puts its targets back. With `keepsOutgoing`, a clip's earlier run plays on until the next run replaces it.
   */
  private release(forGood: boolean, rewinds = false, keepsOutgoing = false): void {
    const { motion, member, plan } = this;
    if (plan) this.listen('removeEventListener');
    this.clock.waiters.delete(this);
    this.plan = this.motion = this.member = this.waited = this.pendingSeek = undefined;
    this.order = 0;
    member?.leave(forGood);
    if (rewinds && motion?.time) motion.seek(0);
    if (!plan?.perform) motion?.stop();
    if (forGood && motion) returnToClips(motion);
    // A run fades out together with the component's earlier runs.
    if (plan?.perform && motion) this.outgoing = undefined;
    if (!keepsOutgoing) this.fadeOutOutgoing();
    discard(motion);
  }

  private emit(type: string, detail?: object): void {
    const { el, attrName, id } = this.component;
    el.emit(type, { name: attrName, id, ...detail });
  }
}
