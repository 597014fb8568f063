// A good text, with the curves that the views show of it.
import { toText } from '../../js/engine/definitions';
import { createClip, type Clip, type InitialPose, type ParsedKeyframes, type Pose, type Properties, type ValueType } from '../../js/index';
import { clamp, roundTo } from '../numbers';
import { keysOf, type Key } from './keys';
import type { Reading } from './reading';
import { distance, respell } from './turns';

/** About the ms that are shown of a tween with no end, and the most that one turn of a spin may take instead. */
const LAP = 4000;
const LONGEST_LAP = 60_000;
const SAMPLES = 480;

/** A moment, as the plot shows it. */
export interface Moment {
  /** How far across the plot it is, from 0 to 1. */
  readonly fraction: number;
  /** Which of an endless tween's spans it is in. */
  readonly lap: number;
  /** Whether it is on the way back of `direction: alternate`, which has a curve of its own. */
  readonly returning: boolean;
  /** Not so where the motion is waiting, or has given its target back. */
  readonly onCurve: boolean;
  readonly pose: Pose;
}

/** A spin's lap is a whole number of turns. */
function lapOf({ mode, speed, movement }: Properties): number {
  const turn = 360_000 / Math.hypot(...(movement ?? speed ?? '0').split(' ').map(Number));
  return mode === 'rotate-continuous' && turn > 0 && turn <= LONGEST_LAP ? Math.max(1, Math.round(LAP / turn)) * turn : LAP;
}

function clipOf(properties: Properties, parsed: Reading['parsed']): Clip {
  return createClip(toText(properties), { type: parsed.kind === 'keyframes' ? parsed.type : undefined });
}

/** Relative values, and the shortest turns, are worked out by a clip that visits one in each ms. */
function valuesOf(parsed: ParsedKeyframes, initial: InitialPose): (readonly number[])[] {
  const { attribute, from = '', to, shortest = '' } = parsed.properties;
  const written = [parsed.from ?? (initial.value as number[] | undefined) ?? parsed.to[0].map(() => 0), ...parsed.to];
  if (!shortest && !/=|initial/.test(from + to)) return written;
  const clip = clipOf({ attribute, from, to, shortest, dur: `${parsed.to.length}`, interpolation: 'step' }, parsed);
  const values = written.map((_, index) => clip.sample(index + 0.5, initial).value!.map((part) => roundTo(part, 1e-5)));
  clip.dispose();
  return values;
}

const nearestOf = (poses: readonly Pose[], fraction: number): Pose => poses[Math.round(clamp(fraction, 0, 1) * SAMPLES)];

export class Motion {
  readonly text: string;
  readonly parsed: Reading['parsed'];
  readonly target: Reading['target'];
  /** Of keyframes: `from` and each of `to`, as they are when it plays. */
  readonly values: (readonly number[])[];
  readonly springs: boolean;
  readonly clip: Clip;
  /** ms of the whole run, or up to the end of a loop's first `period`, which is otherwise 0. */
  readonly span: number;
  readonly period: number;
  /** ms that the plot covers. */
  readonly cycle: number;
  /** The type of its rotations, where it turns by the shortest arc and so may spell them in any way. */
  readonly arcs?: ValueType;
  private readonly properties: Properties;
  // Only the selected motion needs these, so they wait to be asked for.
  private sampled?: { lap: number; poses: Pose[] };
  private sampledBack?: Pose[];
  private foundKeys?: Key[];

  /** `initial` and `velocity` are what its target has when it starts. */
  constructor(readonly reading: Reading, private readonly initial: InitialPose, velocity?: readonly number[]) {
    const { text, parsed, target } = reading;
    this.text = text;
    this.parsed = parsed;
    this.target = target;
    const { properties } = parsed;
    this.values = parsed.kind === 'tween' ? [] : valuesOf(parsed, initial);
    this.springs = ['spring', 'stiffness', 'damping', 'mass'].some((name) => name in properties);
    // How long a spring takes depends on how it sets out, which a clip knows only if it is told.
    const colored = parsed.kind === 'keyframes' && parsed.type === 'color';
    const [from, to] = this.values.slice(0, 2).map((value) => (colored ? `color(srgb ${value.join(' ')})` : value.join(' ')));
    this.properties = this.springs ? { ...(velocity && { velocity: velocity.join(' ') }), ...properties, from, to } : properties;
    const clip = (this.clip = clipOf(this.properties, parsed));
    this.period = isFinite(clip.duration) ? 0 : clip.period || lapOf(parsed.properties);
    this.span = this.period ? Math.max(clip.delay, 0) + this.period : Math.max(clip.duration, 0);
    this.cycle = (parsed.kind === 'tween' ? this.span : clip.cycle) || 1000;
    if (parsed.kind === 'tween') this.arcs = clip.channels.includes('rotation') ? 'quaternion' : undefined;
    else if (parsed.type === 'quaternion' || ['slerp', 'squad'].includes(parsed.properties.interpolation)) this.arcs = parsed.type;
  }

  /** What it moves, for a label: the attribute of keyframes, or the mode of a tween. */
  get subject(): string {
    const { parsed } = this;
    return parsed.kind === 'tween' ? parsed.properties.mode : parsed.attribute;
  }

  /** Whether it goes out of sight, if it plays for ever. */
  get leaves(): boolean {
    return this.parsed.properties.mode === 'move-continuous' || 'accumulate' in this.parsed.properties;
  }

  /** Evenly spaced over the first cycle. */
  get poses(): Pose[] {
    return this.posesOfLap(0);
  }

  /** The way back of `direction: alternate`, from its end to its start. */
  get back(): Pose[] | undefined {
    const { parsed } = this;
    const { direction } = parsed.properties;
    if (parsed.kind === 'tween' || !parsed.repeat || parsed.to.length > 1 || !direction?.startsWith('alternate')) return undefined;
    this.sampledBack ??= this.unwind(this.sampleCycle({ direction: direction === 'alternate' ? 'reverse' : 'normal' }).reverse(), this.poses[0]);
    return this.sampledBack;
  }

  get keys(): Key[] {
    const { parsed, initial } = this;
    if (parsed.kind === 'tween') return [];
    return (this.foundKeys ??= keysOf(parsed, this.firstCycle, initial, this.values));
  }

  posesOfLap(lap: number): Pose[] {
    if (this.sampled?.lap !== lap) {
      const poses = this.parsed.kind === 'tween' ? this.sample(this.clip, lap * this.cycle) : this.sampleCycle();
      this.sampled = { lap, poses: this.unwind(poses, lap ? this.poseAt(0) : poses[0]) };
    }
    return this.sampled.poses;
  }

  /** A key's value, spelt as the curve has it there. */
  plotted({ at, value }: Key): readonly number[] {
    return this.respell({ value: [...value] }, nearestOf(this.poses, at)).value!;
  }

  poseAt(time: number): Pose {
    return this.clip.sample(time, this.initial);
  }

  momentAt(time: number): Moment {
    const { parsed, cycle, period } = this;
    const progress = this.clip.progress(Math.max(time, 0));
    const lap = parsed.kind === 'tween' && period ? Math.max(0, Math.ceil(time / cycle) - 1) : 0;
    const returning = progress.cycle % 2 === 1 && !!this.back;
    const fraction = parsed.kind === 'tween' ? clamp(time / cycle - lap, 0, 1) : returning ? 1 - progress.fraction : progress.fraction;
    const drawn = nearestOf(returning ? this.back! : this.posesOfLap(lap), fraction);
    const pose = this.respell(this.poseAt(Math.max(time, 0)), drawn);
    const resting = progress.phase !== 'active' && !!pose.value && distance(pose.value, drawn.value!) > 1e-3;
    return { fraction, lap, returning, onCurve: time >= 0 && !resting, pose };
  }

  timeAt(fraction: number): number {
    return this.clip.delay + fraction * this.cycle;
  }

  dispose(): void {
    this.clip.dispose();
  }

  private get firstCycle(): Properties {
    return { ...this.properties, ...(!this.springs && { dur: `${this.cycle}` }), delay: '0', repeat: '0', fill: 'both' };
  }

  private sampleCycle(change?: Properties): Pose[] {
    const clip = clipOf({ ...this.firstCycle, ...change }, this.parsed);
    const poses = this.sample(clip, 0);
    clip.dispose();
    return poses;
  }

  private sample(clip: Clip, start: number): Pose[] {
    return Array.from({ length: SAMPLES + 1 }, (_, index) => clip.sample(start + (index / SAMPLES) * this.cycle, this.initial));
  }

  private respell(pose: Pose, near: Pose): Pose {
    const channel = pose.value ? 'value' : 'rotation';
    return this.arcs ? { ...pose, [channel]: respell(this.arcs, pose[channel]!, near[channel]!) } : pose;
  }

  private unwind(poses: Pose[], near: Pose): Pose[] {
    return poses.map((pose) => (near = this.respell(pose, near)));
  }
}
