// One for each scene: it turns the scene's ticks into the clock of one stage.
import { Stage } from '../three/host';
import type { Entity } from './aframe';

export class Clock {
  private stage: Stage | undefined = undefined;
  private time = 0;
  /** The scene's time at the last tick, and at which this clock would have read 0. */
  private last: number | undefined = undefined;
  private origin = 0;
  private interrupted = false;
  private sweeping = false;

  constructor(scene: Entity) {
    scene.addEventListener('pause', (event) => (this.interrupted ||= event.target === scene));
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
    this.time = Math.max(this.time, time - this.origin);
    this.last = time;
    this.interrupted = false;
    try {
      this.stage?.advance(this.time);
    } catch (error) {
      // A component's `update` has thrown. Letting that through would end the render loop.
      console.error(error);
    }
  }

  open(): Stage {
    return (this.stage ??= new Stage(this.time));
  }

  /** Frees the stage once it is empty, as a system never hears that its scene has gone. */
  sweep(): void {
    if (this.sweeping) return;
    this.sweeping = true;
    setTimeout(() => {
      this.sweeping = false;
      if (this.stage?.count) return;
      this.stage?.dispose();
      this.stage = undefined;
    });
  }
}

interface System {
  sceneEl: Entity;
  clock: Clock;
}

export const system = {
  init(this: System): void {
    this.clock = new Clock(this.sceneEl);
  },
  tick(this: System, time: number, delta: number): void {
    this.clock.tick(time, delta);
  },
};

/** A component's own `system` field is shared by all scenes, so it will not do. */
export function clockOf(el: Entity): Clock {
  return el.sceneEl.systems.inbetween.clock;
}
