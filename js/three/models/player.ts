// One model's rig: which clips are on it and on which clocks, and what a step does for it.
import { disposedOf, InbetweenError } from '../../engine/errors';
import type { Extra, Loose, Stage } from '../../host';
import type { Stepper } from '../../host/stage';
import { PoseWriter } from './pose-writer';
import { ModelSet } from './model-set';
import { TrackProperty } from '../../engine/exports';
import { RigEvent, withArrays, type RigEngine } from './exports';
import { checkNumber, FILLS, markerList, maskWeights, type ClipOptions } from './options';
import { Overlay } from './overlays';
import { RootMotion } from './root-motion';
import { TrackBindings, type ClipLike } from './track-bindings';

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
  readonly poseWriter: PoseWriter;
  /** Whether a step may bring it events or travel. */
  private busy = false;
  private readonly models: ModelSet;
  readonly bindings: TrackBindings;
  /** With the index and generation that the rig knows each by. */
  readonly playing = new Map<Clock, string>();
  private readonly engine: RigEngine;
  private stride: RootMotion | undefined = undefined;
  private overlays: Map<object, Overlay> | undefined = undefined;
  /** Those that were passed in this step. */
  private readonly passed: [Clock, number][] = [];

  /** `carrier` is what root motion moves. */
  constructor(readonly stage: Stage, root: Loose, clips: readonly ClipLike[], keeps: boolean, private readonly carrier = root) {
    this.engine = stage.engine as RigEngine;
    this.bindings = new TrackBindings(root, clips, ({ isBone }) => isBone);
    this.models = ModelSet.of(stage);
    this.poseWriter = new PoseWriter(this.engine, stage.enter(), this.models, this.bindings, keeps);
    this.models.all.add(this);
    this.eachPart((owner, slot) => (stage.writer.wrappers ??= new WeakMap()).set(owner, (target) => {
      this.wake();
      const overlays = (this.overlays ??= new Map());
      return (overlays.get(owner) ?? overlays.set(owner, new Overlay(slot)).get(owner)).wrap(target);
    }));
  }

  get active(): boolean {
    return this.busy && !!this.engine.wasm.rig_is_fading(this.poseWriter.rig);
  }

  /** It throws before anything has changed. With a `cue`, it is a timeline's child that starts there; if `timed`, its clock has the timing. */
  prepare(entries: Entries, options: ClipOptions, beside: boolean, cue?: number, timed?: boolean): Play {
    const { engine, bindings, poseWriter } = this;
    const { fade = 0, layer = 0, weight = 1, repeat = Infinity, time = 0, speed = 1, composite, mask, rootMotion } = options;
    if (!poseWriter.rig) throw disposedOf('the model');
    const sorted = [...entries].sort((a, b) => a[1] - b[1]);
    const clips = sorted.map(([clip]) => bindings.findClip(clip));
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
    clips.forEach((clip, i) => (new Uint32Array(list.buffer)[4 * i] = poseWriter.skeleton.tracksOf(bindings, clip)));
    const arrays = [list, new Float64Array(markers.map(([at]) => at)), new Float32Array(mask ? maskWeights(bindings, mask) : [])];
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
        poseWriter.rig, index, generation, first, clips.length, times, markers.length, mask ? weights : 0,
        layer, play.value, play.fade, cue ?? -Number.MAX_VALUE, time, speed, repeat < 2 ** 31 ? repeat : -1, FILLS.indexOf(options.fill!),
        options.yoyo, beside, !!composite, !!rootMotion, timed,
      )), 'play'),
    };
    return play;
  }

  attach(clock: Clock): void {
    if (!this.poseWriter.rig) return;
    clock.clips.attach(clock.index, clock.generation);
    this.playing.set(clock, `${clock.index},${clock.generation}`);
    this.drive();
    this.wake();
  }

  /** Has the next step look at it. */
  wake(): void {
    if (!this.poseWriter.rig) return;
    this.busy = true;
    this.models.awake.add(this);
  }

  /** The fades that `command` starts have been going for `ago` ms. */
  backdate(ago: number, command: () => void): void {
    const { engine: { wasm }, poseWriter } = this;
    if (poseWriter.rig) wasm.rig_backdate(poseWriter.rig, ago);
    try {
      command();
    } finally {
      if (poseWriter.rig) wasm.rig_backdate(poseWriter.rig, 0);
    }
  }

  stop({ index, generation }: Clock, fade: number): void {
    this.engine.wasm.rig_stop(this.poseWriter.rig, index, generation, fade);
    this.wake();
  }

  /** `driver` is the engine's target that moves it, or -1. */
  setValue({ index, generation, clips }: Clock, value: number, driver: number): void {
    checkNumber('value', value, -1e30, 1e30);
    this.engine.wasm.rig_set_value(this.stage.pointer, this.poseWriter.rig, index, generation, (clips.value = value), driver);
    this.poseWriter.stale = true;
  }

  /** Drops what the animator's motions have left over the clips on a node, or on all. */
  release(node?: string | object): void {
    const { position, rotation, scale } = node ? this.bindings.findObject(node) : ({} as Loose);
    this.overlays?.forEach((overlay, owner) => (!node || [position, rotation, scale].includes(owner)) && overlay.release());
    this.show();
  }

  update(): void {
    this.show();
    if (this.passed.length) this.stage.steppers.add(this);
    if (!(this.busy || this.poseWriter.outputs || this.overlays?.size)) this.models.awake.delete(this);
  }

  afterStep(): void {
    this.stage.steppers.delete(this);
    for (const [clock, marker] of this.passed.splice(0)) clock.mark(marker);
  }

  /** After a step or a command: takes the rig's events, and writes the objects. */
  show(): void {
    const { poseWriter, overlays } = this;
    if (!poseWriter.rig) return;
    const left = this.busy && this.takeEvents();
    poseWriter.stale = true;
    if (overlays?.size) poseWriter.recompute();
    // What has left is written once more, as it is at rest.
    poseWriter.write();
    if (left) this.drive();
    if (!overlays?.size) return;
    const { writer } = this.stage;
    for (const [owner, overlay] of overlays) if (!overlay.apply(writer, poseWriter.drives(overlay.slot))) overlays.delete(owner);
    writer.flush();
  }

  dispose(): void {
    const { stage, poseWriter } = this;
    if (!poseWriter.rig) return;
    this.models.all.delete(this);
    this.eachPart((owner) => stage.writer.wrappers!.delete(owner));
    poseWriter.dispose();
    for (const clock of this.playing.keys()) clock.remove();
    this.playing.clear();
    this.busy = false;
    this.models.awake.delete(this);
  }

  private eachPart(visit: (owner: object, slot: number) => void): void {
    this.bindings.nodes.forEach(({ position, rotation, scale }, node) => [position, rotation, scale].forEach((owner, i) => visit(owner, 3 * node + i)));
  }

  /** Returns whether any clip has left. */
  private takeEvents(): boolean {
    const { engine, playing } = this;
    const { rig } = this.poseWriter;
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
    this.poseWriter.setClips(new Set([...this.playing.keys()].flatMap(({ clips }) => clips.clips)));
  }

  /** Unless it is named, the root joint is the highest node whose position the clips move. */
  private findStride(clips: readonly ClipLike[], name: true | string): RootMotion {
    const { bindings } = this;
    const moved = clips.flatMap(({ tracks }) => tracks as readonly Loose[]).flatMap((track) => {
      const [property, target] = bindings.bindingOf(track.name) ?? [];
      const goes = property === TrackProperty.Translation && track.values.some((part: number, i: number) => Math.abs(part - track.values[i % 3]) > 1e-5);
      return goes ? bindings.nodes[target!] : [];
    });
    const joint = name === true ? bindings.objects.find((node) => node !== bindings.root && moved.includes(node)) : bindings.findObject(name);
    if (!joint || joint === bindings.root || !bindings.indices.has(joint)) throw new InbetweenError('value', 'rootMotion: the clip moves no joint from its place');
    const stride = new RootMotion(this.carrier, joint);
    this.engine.wasm.rig_set_root(this.poseWriter.rig, bindings.indices.get(joint)!, stride.up.x, stride.up.y, stride.up.z);
    return stride;
  }
}
