// One of the engine's motions with its targets, which can be taken out of wasm memory and made again.
import { Channel, CHANNELS, Command, TargetCommand, Type } from '../engine/exports';
import type { BuiltClip, Recipe } from '../engine/recipe';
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
  readonly aims: readonly Aim[];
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
    keepBuilt(this, clip);
    let aims: Aim[] | undefined;
    for (let channel = 0; channel < CHANNELS.length; channel++) {
      if (!((clip.channelBits >> channel) & 1)) continue;
      const aim = aimer(channel, clip.spec);
      aim.channel = channel;
      // A push would take room for sixteen more.
      aims = aims?.concat(aim) ?? [aim];
    }
    this.spec = clip.spec;
    this.aims = aims!;
  }

  /** Links its targets, and with `begins` tells the engine where they are as a run begins. */
  link(begins: boolean): void {
    const { writer } = this.stage;
    for (const aim of this.aims) {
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
    const clip = built?.part === this ? built.clip : keepBuilt(this, this.recipe.build(engine, this.type));
    for (const { channel, link } of this.aims) wasm.layer_aim(address, channel, link!.id);
    const status = wasm.layer_add(address, clip.address, time, speed, flags, this.aims[0].components);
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
    for (const aim of this.aims) {
      if (aim.link) writer.release(aim.link);
      aim.link = undefined;
    }
  }

  /** Has its present values written again, as for a target that has only now become ready. */
  republish(): void {
    for (const { link } of this.aims) if (link) this.stage.writer.command(link, TargetCommand.Republish);
  }
}

let built: { part: Part; stage: Stage; clip: BuiltClip } | undefined;

function keepBuilt(part?: Part, clip?: BuiltClip): BuiltClip {
  built?.stage.engine.wasm.clip_release(built.clip.address);
  built = part && { part, stage: part.stage, clip: clip! };
  return clip!;
}
