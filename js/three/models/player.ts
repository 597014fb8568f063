// One model's rig: which clips are on it and on which clocks, and what a step does for it.
import { disposedOf, InbetweenError } from '../../engine/errors';
import type { Extra, Loose, Stage } from '../../host';
import type { Stepper } from '../../host/stage';
import { Body } from './body';
import { Cast } from './cast';
import { Property, RigEvent, withArrays, type RigEngine } from './exports';
import { checkNumber, FILLS, markerList, maskWeights, nodeNamed, type ClipOptions } from './options';
import { Overlay } from './overlays';
import { Stride } from './stride';
import { Survey, type ClipLike } from './survey';

export const MAX_TIME = 4e12;
/** ms of one cycle of a blend's clock. */
const BLEND_CYCLE = 1000;

/** One clip, or a blend's clips with their values. */
export type Entries = readonly (readonly [clip: string | ClipLike, value: number])[];

/** A clip or a blend that has been checked, and can be put on a clock. */
export interface Play {
  readonly clips: readonly ClipLike[];
  /** ms of one cycle of its clock. */
  readonly cycle: number;
  /** The name of each marker. */
  readonly markers: readonly string[];
  /** Whether it is a timeline's child, and whether every step may bring it markers or travel. */
  readonly cued: boolean;
  readonly watched: boolean;
  value: number;
  fade: number;
  attach(index: number, generation: number): void;
}

/** A motion of the model's world, whose value goes from 0 to 1 in each cycle. */
export interface Clock {
  readonly index: number;
  readonly generation: number;
  readonly clips: Play;
  mark(index: number): void;
  leave(): void;
  remove(): void;
}

export class ModelPlayer implements Extra, Stepper {
  readonly body: Body;
  /** Whether a step may bring it events or travel. */
  private busy = false;
  private readonly cast: Cast;
  readonly survey: Survey;
  /** With the index and generation that the rig knows each by. */
  readonly playing = new Map<Clock, string>();
  private readonly engine: RigEngine;
  private stride: Stride | undefined = undefined;
  private overlays: Map<object, Overlay> | undefined = undefined;
  /** Those that were passed in this step. */
  private readonly passed: [Clock, number][] = [];

  /** `carrier` is what root motion moves. */
  constructor(readonly stage: Stage, root: Loose, clips: readonly ClipLike[], keeps: boolean, private readonly carrier = root) {
    this.engine = stage.engine as RigEngine;
    this.survey = new Survey(root, clips, ({ isBone }) => isBone);
    this.cast = Cast.of(stage);
    this.body = new Body(this.engine, stage.enter(), this.cast, this.survey, keeps);
    this.cast.all.add(this);
    this.eachPart((owner, slot) => (stage.writer.wrappers ??= new WeakMap()).set(owner, (target) => {
      this.wake();
      const overlays = (this.overlays ??= new Map());
      return (overlays.get(owner) ?? overlays.set(owner, new Overlay(slot)).get(owner)).wrap(target);
    }));
  }

  get active(): boolean {
    return this.busy && !!this.engine.wasm.rig_is_fading(this.body.rig);
  }

  /** It throws before anything has changed. With a `cue`, it is a timeline's child that starts there; if `timed`, its clock has the timing. */
  prepare(entries: Entries, options: ClipOptions, beside: boolean, cue?: number, timed?: boolean): Play {
    const { engine, survey, body } = this;
    const { fade = 0, layer = 0, weight = 1, repeat = Infinity, time = 0, speed = 1, composite, mask, rootMotion } = options;
    if (!body.rig) throw disposedOf('the model');
    const sorted = [...entries].sort((a, b) => a[1] - b[1]);
    const clips = sorted.map(([clip]) => survey.clip(clip));
    if (!clips.length) throw new InbetweenError('value', 'a blend needs clips, each with a number, such as { Walk: 1, Run: 4 }');
    const { value = sorted[0][1] } = options;
    for (const each of [value, ...sorted.map(([, place]) => place)]) checkNumber('value', each, -1e30, 1e30);
    checkNumber('fade', fade, 0, MAX_TIME);
    checkNumber('layer', layer, -1e9, 1e9);
    checkNumber('weight', weight, 0, 1000);
    checkNumber('time', time, -MAX_TIME, MAX_TIME);
    checkNumber('speed', speed, -1e6, 1e6);
    if (composite && composite !== 'add') throw new InbetweenError('value', `composite: a clip takes only "add", not "${composite}"`);
    const markers = markerList(options.markers, 1000 * clips[0].duration);
    // An inb_play_clip is an address, then a double.
    const list = new Float64Array(sorted.flatMap(([, place]) => [0, place]));
    clips.forEach((clip, i) => (new Uint32Array(list.buffer)[4 * i] = body.compiled.tracksOf(survey, clip)));
    const arrays = [list, new Float64Array(markers.map(([at]) => at)), new Float32Array(mask ? maskWeights(survey, mask) : [])];
    if (rootMotion) this.stride ??= this.findStride(clips, rootMotion);

    const play: Play = {
      clips,
      cycle: clips.length > 1 ? BLEND_CYCLE : 1000 * clips[0].duration,
      markers: markers.map(([, name]) => name),
      cued: cue !== undefined,
      watched: !!(markers.length || rootMotion),
      value,
      fade,
      attach: (index, generation) => engine.check(withArrays(engine, arrays, ([first, times, weights]) => engine.wasm.rig_attach(
        body.rig, index, generation, first, clips.length, times, markers.length, mask ? weights : 0,
        layer, play.value, play.fade, cue ?? -Number.MAX_VALUE, time, speed, repeat < 2 ** 31 ? repeat : -1, FILLS.indexOf(options.fill!),
        options.yoyo, beside, !!composite, !!rootMotion, timed,
      )), 'play'),
    };
    return play;
  }

  attach(clock: Clock): void {
    if (!this.body.rig) return;
    clock.clips.attach(clock.index, clock.generation);
    this.playing.set(clock, `${clock.index},${clock.generation}`);
    this.drive();
    this.wake();
  }

  /** Has the next step look at it. */
  wake(): void {
    if (!this.body.rig) return;
    this.busy = true;
    this.cast.working.add(this);
  }

  /** The fades that `command` starts have been going for `ago` ms. */
  backdate(ago: number, command: () => void): void {
    const { engine: { wasm }, body } = this;
    if (body.rig) wasm.rig_backdate(body.rig, ago);
    try {
      command();
    } finally {
      if (body.rig) wasm.rig_backdate(body.rig, 0);
    }
  }

  stop({ index, generation }: Clock, fade: number): void {
    this.engine.wasm.rig_stop(this.body.rig, index, generation, fade);
    this.wake();
  }

  /** `driver` is the engine's target that moves it, or -1. */
  setValue({ index, generation, clips }: Clock, value: number, driver: number): void {
    checkNumber('value', value, -1e30, 1e30);
    this.engine.wasm.rig_set_value(this.stage.pointer, this.body.rig, index, generation, (clips.value = value), driver);
    this.body.stale = true;
  }

  /** Drops what the animator's motions have left over the clips on a node, or on all. */
  release(node?: string | object): void {
    const { position, rotation, scale } = node ? nodeNamed(this.survey, node) : ({} as Loose);
    this.overlays?.forEach((overlay, owner) => (!node || [position, rotation, scale].includes(owner)) && overlay.release());
    this.show();
  }

  update(): void {
    this.show();
    if (this.passed.length) this.stage.steppers.add(this);
    if (!(this.busy || this.body.outputs || this.overlays?.size)) this.cast.working.delete(this);
  }

  afterStep(): void {
    this.stage.steppers.delete(this);
    for (const [clock, marker] of this.passed.splice(0)) clock.mark(marker);
  }

  /** After a step or a command: takes the rig's events, and writes the objects. */
  show(): void {
    const { body, overlays } = this;
    if (!body.rig) return;
    const left = this.busy && this.takeEvents();
    body.stale = true;
    if (overlays?.size) body.touch();
    // What has left is written once more, as it is at rest.
    body.write();
    if (left) this.drive();
    if (!overlays?.size) return;
    const { writer } = this.stage;
    for (const [owner, overlay] of overlays) if (!overlay.apply(writer, body.drives(overlay.slot))) overlays.delete(owner);
    writer.flush();
  }

  dispose(): void {
    const { stage, body } = this;
    if (!body.rig) return;
    this.cast.all.delete(this);
    this.eachPart((owner) => stage.writer.wrappers!.delete(owner));
    body.dispose();
    for (const clock of this.playing.keys()) clock.remove();
    this.playing.clear();
    this.busy = false;
    this.cast.working.delete(this);
  }

  private eachPart(visit: (owner: object, slot: number) => void): void {
    this.survey.nodes.forEach(({ position, rotation, scale }, node) => [position, rotation, scale].forEach((owner, i) => visit(owner, 3 * node + i)));
  }

  /** Returns whether any clip has left. */
  private takeEvents(): boolean {
    const { engine, playing } = this;
    const { rig } = this.body;
    const count = playing.size;
    if (this.stride) {
      engine.wasm.rig_travel(rig);
      this.stride.go(engine.sync().f64, engine.resultsAt);
    }
    while (engine.wasm.rig_next_event(rig)) {
      const [index, generation, kind, marker] = engine.results(4);
      const [clock] = [...playing].find(([, known]) => known === `${index},${generation}`)!;
      if (kind === RigEvent.Marker) this.passed.push([clock, marker]);
      else if (playing.delete(clock)) clock.leave();
    }
    this.busy = this.active;
    for (const { clips } of playing.keys()) this.busy ||= clips.watched;
    return playing.size < count;
  }

  private drive(): void {
    this.body.drive(new Set([...this.playing.keys()].flatMap(({ clips }) => clips.clips)));
  }

  /** Unless it is named, the root joint is the highest node whose position the clips move. */
  private findStride(clips: readonly ClipLike[], name: true | string): Stride {
    const { survey } = this;
    const moved = clips.flatMap(({ tracks }) => tracks as readonly Loose[]).flatMap((track) => {
      const [property, target] = survey.aimOf(track.name) ?? [];
      const goes = property === Property.Position && track.values.some((part: number, i: number) => Math.abs(part - track.values[i % 3]) > 1e-5);
      return goes ? survey.nodes[target!] : [];
    });
    const joint = name === true ? survey.all.find((node) => node !== survey.root && moved.includes(node)) : nodeNamed(survey, name);
    if (!joint || joint === survey.root || !survey.indices.has(joint)) throw new InbetweenError('value', 'rootMotion: the clip moves no joint from its place');
    const stride = new Stride(this.carrier, joint);
    this.engine.wasm.rig_set_root(this.body.rig, survey.indices.get(joint)!, stride.up.x, stride.up.y, stride.up.z);
    return stride;
  }
}
