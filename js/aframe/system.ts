// The `inbetween` system. Each scene has one, which turns the scene's ticks into the clock of one stage.
import { Stage, type Loose } from '../host';
import { ObjectWriter } from '../three/objects/writer';
import type { Entity } from './aframe';
import { noteFailure } from './targets/models';

/** What has something to do ahead of the next step, which will take `elapsed` ms. */
export interface Waiter {
  /** The lower goes first. */
  readonly order: number;
  poll(elapsed: number): void;
}

export const inOrder = <T extends { order: number }>(items: Iterable<T>): T[] => [...items].sort((a, b) => a.order - b.order);

export class Clock {
  readonly waiters = new Set<Waiter>();
  /** Called after each step, with the delta that A-Frame gave. */
  after: ((delta: number) => void) | undefined = undefined;
  /** While an event that others can follow with no seam is emitted, its exact time. */
  cue: number | undefined = undefined;
  /** The ms for which the scene has played. */
  time = 0;

  private stage: Stage | undefined = undefined;
  private users = 0;
  /** The scene's time at the last tick, and at which this clock would have read 0. */
  private last: number | undefined = undefined;
  private origin = 0;
  private interrupted = false;

  constructor(scene: Entity) {
    scene.addEventListener('pause', (event) => (this.interrupted ||= event.target === scene));
    scene.addEventListener('model-error', noteFailure, true);
  }

  /**
   * The scene's time also runs before its first frame and while it is paused, with no ticks. That time does not
   * count, and neither does a step backwards.
   */
  tick(time: number, delta: number): void {
    if (!isFinite(time)) return;
    const elapsed = time - (this.last ?? NaN);
    const counted = elapsed > 0 ? (this.interrupted && delta < elapsed ? delta : elapsed) : 0;
    if (counted !== elapsed) this.origin = time - this.time - counted;
    this.last = time;
    this.interrupted = false;
    if (this.waiters.size) for (const waiter of inOrder(this.waiters)) guard(() => this.waiters.has(waiter) && waiter.poll(counted));
    this.time = Math.max(this.time, time - this.origin);
    try {
      this.stage?.advance(this.time);
    } catch (error) {
      console.error(error);
    }
    this.after?.(delta);
  }

  open(): Stage {
    return (this.stage ??= new Stage(this.time, ObjectWriter));
  }

  /** Counts what may have motions. With none left the stage is freed, as a system never hears that its scene has gone. */
  use(change: 1 | -1): void {
    if ((this.users += change)) return;
    setTimeout(() => {
      if (this.users) return;
      this.stage?.dispose();
      this.stage = undefined;
    });
  }
}

/** A component's `update` may throw as it is written to. Letting that through would end the render loop. */
export function guard(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    console.error(error);
  }
}

interface System {
  sceneEl: Entity;
  clock: Clock;
}

/** A-Frame ticks systems after components, where every component that reads a moving value would be a frame behind. */
function tickBeforeComponents(scene: Loose, clock: Clock): void {
  const { behaviors, callComponentBehaviors } = scene;
  if (callComponentBehaviors) {
    // From 1.6 on, A-Frame sorts the components again whenever one is registered.
    scene.callComponentBehaviors = (behavior: string, time: number, delta: number): void => {
      if (behavior === 'tick') clock.tick(time, delta);
      callComponentBehaviors.call(scene, behavior, time, delta);
    };
  } else {
    // 0.5 has no `tock`, and so only one list.
    (behaviors.tick ?? behaviors).unshift({ el: scene, tick: clock.tick.bind(clock) });
  }
}

export const system = {
  init(this: System): void {
    this.clock = new Clock(this.sceneEl);
    tickBeforeComponents(this.sceneEl, this.clock);
  },
};

/** A component's own `system` field is shared by all scenes, so it will not do. */
export function clockOf(el: Entity): Clock {
  return el.sceneEl.systems.inbetween.clock;
}

/** Emits an event of an exact time, at which the motions that it begins will start. */
export function emitCue(el: Entity, type: string, detail: object, time: number, bubbles: boolean): void {
  const clock = clockOf(el);
  clock.cue = time;
  el.emit(type, detail, bubbles);
  clock.cue = undefined;
}
