// Runs a motion a little faster or slower than its user has asked, to make up a lag. The handle's `speed` still reads as given.
import { Info } from '../engine/exports';
import { describeMotion } from '../engine/world';
import { Handle, type Loose } from '../host';

const slews = /* @__PURE__ */ new WeakMap<Handle, Slew>();

export class Slew {
  /** The size of the speed that the user gave, and of the slewed speed that the engine has in its place. */
  private givenSpeed = NaN;
  private slewedSpeed = NaN;

  private constructor(private readonly handle: Handle) {
    // This is set on the instance, so that a bundle with no shared motions has no code for it.
    const { get, set } = Object.getOwnPropertyDescriptor(Handle.prototype, 'speed')!;
    Object.defineProperty(handle, 'speed', { get: () => this.withoutSlew(get!.call(handle)), set });
  }

  static of(handle: Handle): Slew {
    if (!slews.has(handle)) slews.set(handle, new Slew(handle));
    return slews.get(handle)!;
  }

  /** The speed in the engine, as a multiple of the given speed. */
  get factor(): number {
    return this.slewedSpeed / this.givenSpeed || 1;
  }

  /** Sets the speed for the coming steps, which are about `step` ms long. Returns false if `lag` is too large to slew. */
  makeUp(lag: number, step: number): boolean {
    const { stage, playable, speed } = this.handle;
    const animatorSpeed: number = (stage as Loose).speed || 1;
    const fits = stage.engine.wasm.motion_slew(stage.address, playable.index, playable.generation, speed / animatorSpeed, lag, step / animatorSpeed);
    this.givenSpeed = Math.abs(speed);
    this.slewedSpeed = Math.abs(describeMotion(stage, playable)[Info.Speed]);
    return !!fits;
  }

  /** The engine has been given a speed with no slew. */
  forget(): void {
    this.slewedSpeed = NaN;
  }

  private withoutSlew(speed: number): number {
    return Math.abs(speed) === this.slewedSpeed ? Math.sign(speed) * this.givenSpeed : speed;
  }
}
