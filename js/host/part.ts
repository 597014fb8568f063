// One of the engine's motions with its targets, which can be taken out of wasm memory and made again.
import { Channel, Command, TargetCommand, Type } from '../engine/exports';
import type { Recipe } from '../engine/recipe';
import type { Spec } from '../engine/spec';
import type { Stage } from './stage';
import type { Aim } from './target';

/** Finds what a channel moves, or throws. */
export type Aimer = (channel: Channel, spec: Spec) => Aim;

/** A motion at rest, as the engine has written it down. */
export type Memo = number[];

export function saveMemo({ engine, pointer }: Stage, index: number): Memo {
  const length = engine.wasm.memo_save(pointer, index);
  const { u32 } = engine.sync();
  const memo = new Array<number>(length);
  for (let i = 0, at = engine.wasm.memos_address() >>> 2; i < length; i++) memo[i] = u32[at + i] | 0;
  return memo;
}

export function loadMemo({ engine, pointer }: Stage, index: number, memo: Memo, startOnly = false): void {
  engine.sync().u32.set(memo, engine.wasm.memos_address() >>> 2);
  engine.check(engine.wasm.memo_load(pointer, index, +startOnly), 'motion');
}

export class Part {
  readonly spec: Spec;
  /** That of its first channel. */
  readonly aim!: Aim;
  /** Negative while it is not in the engine. */
  index = -1;
  generation = 0;
  /** Its delay in a group. */
  at = 0;
  memo: Memo | undefined = undefined;

  /** Builds a clip once, to check the recipe and to learn what it drives. `type` is what its target holds. */
  constructor(readonly stage: Stage, readonly root: object, readonly recipe: Recipe, private readonly type: Type, aimer: Aimer) {
    const clip = recipe.build(stage.engine, type);
    // It is kept for the `open` that comes next. Holding no more than one, a failed call leaks nothing.
    keepBuilt(this, clip.address);
    this.spec = clip.spec;
    let last: Aim | undefined;
    for (let bits = clip.channelBits; bits; bits &= bits - 1) {
      const channel = 31 - Math.clz32(bits & -bits);
      const aim = aimer(channel, clip.spec);
      aim.channel = channel;
      aim.next = undefined;
      if (last) last.next = aim;
      else this.aim = aim;
      last = aim;
    }
  }

  get aims(): Aim[] {
    const aims = [this.aim];
    for (let aim; (aim = aims[aims.length - 1].next); ) aims.push(aim);
    return aims;
  }

  /** Links its targets, and with `begins` tells the engine where they are as a run begins. */
  link(begins: boolean): void {
    const { writer } = this.stage;
    for (let aim: Aim | undefined = this.aim; aim; aim = aim.next) {
      if (begins) aim.ready?.(aim.target);
      const { channel } = aim;
      const link = (aim.link ??= writer.acquire(aim.target, +(channel === Channel.Scale || channel === Channel.Tiling), this.spec.continuous));
      link.turns = aim.type === Type.Quaternion;
      writer.read(link);
    }
  }

  /** Adds it to the engine. Its targets have been linked. */
  open(flags: number, time = 0, speed = 1): void {
    const { engine, address } = this.stage;
    const { wasm } = engine;
    if (builtFor !== this) keepBuilt(this, this.recipe.build(engine, this.type).address);
    for (let aim: Aim | undefined = this.aim; aim; aim = aim.next) wasm.layer_aim(address, aim.channel, aim.link!.id);
    const status = wasm.layer_add(address, built, time, speed, flags, this.aim.components);
    keepBuilt();
    engine.check(status, 'time or speed');
    this.index = engine.result(0) | 0;
    this.generation = engine.result(1) | 0;
  }

  /** Takes it out of the engine, unless it has gone with its timeline, and lets its targets go. */
  close(): void {
    const { engine, pointer, writer } = this.stage;
    if (this.index >= 0) engine.wasm.motion_command(pointer, this.index, this.generation, Command.Remove, 0);
    this.index = -1;
    for (let aim: Aim | undefined = this.aim; aim; aim = aim.next) {
      if (aim.link) writer.release(aim.link);
      aim.link = undefined;
    }
  }

  /** Has its present values written again, as for a target that has only now become ready. */
  republish(): void {
    for (const { link } of this.aims) if (link) this.stage.writer.command(link, TargetCommand.Republish);
  }
}

/** The address of a clip that is held for a part. */
let built = 0;
let builtFor: Part | undefined;

function keepBuilt(part?: Part, address = 0): void {
  builtFor?.stage.engine.wasm.clip_release(built);
  builtFor = part;
  built = address;
}
