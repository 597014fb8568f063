// A project made ready to play: the engine's timeline moves a puppet for each object.
import { toText } from '../../js/engine/definitions';
import type { InbetweenError } from '../../js/index';
import { createAnimator } from '../../js/three/index';
import { restingRoom } from '../models/model';
import { Motion } from '../motion/motion';
import { placeOf } from '../motion/places';
import { definitionOf, read, type Note, type Reading } from '../motion/reading';
import { INSTANT, velocityOver } from '../motion/springs';
import { isSolo, type Actor, type Project, type Selection, type Track } from './project';
import { Puppet } from './puppet';

/** ms ahead of a motion's start at which to see what the others have left for it. */
const JUST_BEFORE = 1e-3;

/** Takes the place of a text that has an error and no last good text. It moves nothing. */
const STILL = 'attribute: position; to: 0 0 0; composite: add';

/** A motion in its place. */
export interface Cue {
  readonly place: Selection;
  readonly track: Track;
  /** Of the track's last good text, if there is an `error` in this one. */
  readonly motion: Motion;
  readonly error?: Note;
  /** Whether the text has an error and there is no last good text, so that `motion` is only a placeholder. */
  readonly still: boolean;
  /** ms of its own time for each of the timeline's. */
  readonly rate: number;
  /** ms of the timeline for its whole run, or one period of a loop. */
  readonly length: number;
}

export interface Role extends Actor {
  readonly puppet: Puppet;
  readonly cues: Cue[];
}

export const hasTexture = ({ cues }: Role): boolean => cues.some(({ motion: { reading } }) => reading.textured && reading.shows);
export const hasLight = ({ cues }: Role): boolean => cues.some(({ motion }) => motion.target?.component === 'light');

/** From the timeline's time to a motion's own, and back. */
export function ownTime({ track, rate, motion }: Cue, time: number): number {
  return (time - track.at) * rate + (rate < 0 ? motion.span : 0);
}
export function sceneTime({ track, rate, motion }: Cue, own: number): number {
  return track.at + (own - (rate < 0 ? motion.span : 0)) / rate;
}

export class Score {
  readonly solo: boolean;
  readonly roles: Role[];
  readonly cues: Cue[];
  /** ms that the scrubber covers. */
  readonly span: number;
  /** The rate of the clock. A motion that is alone is scrubbed in its own time, so its speed is the clock's. */
  readonly rate: number;
  /** The ms at the end of the span that repeat, or 0 if everything ends. */
  readonly period: number;
  /** Whether it plays on for ever, with no need to start over. */
  readonly endless: boolean;
  private readonly animator = createAnimator();
  private readonly timeline = this.animator.timeline({ paused: true });

  /** `clipLength` is the ms of the model's clip, and `modelRoom` the space that it takes. */
  constructor(project: Project, readonly clipLength = 0, readonly modelRoom = restingRoom()) {
    this.solo = isSolo(project);
    const puppets = project.objects.map(({ shape }) => new Puppet(shape));
    // Where a motion starts from is known only once all are on the timeline.
    const added = project.objects.map((actor, index) => actor.motions.map((track) => this.add(actor, puppets[index], track)));
    this.roles = project.objects.map((actor, index) => ({
      ...actor,
      puppet: puppets[index],
      cues: actor.motions.map((track, order): Cue => {
        const { reading, error, still } = added[index][order];
        const rate = this.solo ? 1 : reading.speed;
        const motion = this.motionOf(reading, actor, puppets[index], track.at, rate);
        return { place: [index, order], track, motion, error, still, rate, length: motion.span / Math.abs(rate) };
      }),
    }));
    const cues = (this.cues = this.roles.flatMap((role) => role.cues));
    this.rate = this.solo ? cues[0].motion.reading.speed : 1;

    // The span ends with a whole period of the longest loop, so that this has no seam.
    const loops = cues.filter(({ motion }) => motion.period).map(({ track, length, motion, rate }) => {
      const period = motion.period / Math.abs(rate);
      return { start: track.at + length - period, period };
    });
    const { start, period } = loops.reduce((a, b) => (b.period > a.period ? b : a), { start: 0, period: clipLength });
    const end = Math.max(clipLength, ...cues.map(({ track, length }) => track.at + length));
    this.period = period && Math.ceil((end - start) / period - 1e-9) * period;
    this.span = period ? start + this.period : end;
    this.endless = period > 0 && cues.every(({ motion }) => motion.period && !motion.leaves);
  }

  cueAt([actor, motion]: Selection): Cue | undefined {
    return this.roles[actor].cues[motion];
  }

  /** Where on the scrubber a time is, which may be many periods on. */
  fold(time: number): number {
    const { span, period } = this;
    return time <= span || !period ? Math.min(time, span) : span - period + ((time - span) % period);
  }

  /** Poses the puppets. */
  seek(time: number): void {
    this.timeline.seek(time);
  }

  dispose(): void {
    for (const { motion } of this.cues) motion.dispose();
    this.animator.dispose();
  }

  /** It starts from what the object's other motions have left by then. */
  private motionOf(reading: Reading, { shape, motions }: Actor, puppet: Puppet, at: number, rate: number): Motion {
    const { parsed, type } = reading;
    const start = at + (parsed.kind === 'keyframes' && rate > 0 ? parsed.delay / rate : 0);
    if (parsed.properties.composite === 'add') return new Motion(reading, {});
    if (motions.length < 2 || start <= 0) return new Motion(reading, new Puppet(shape).initialFor(reading));
    const poses = [2 * INSTANT, INSTANT, 0].map((earlier) => {
      this.seek(Math.max(0, start - JUST_BEFORE - earlier));
      return puppet.initialFor(reading);
    });
    const initial = poses[2];
    const moving = initial.value && type !== 'quaternion';
    return new Motion(reading, initial, moving ? velocityOver(poses.map(({ value }) => value as number[])) : undefined);
  }

  /** Puts a track's text on the timeline; or if that has an error, its last good one, or else a placeholder. */
  private add({ shape }: Actor, puppet: Puppet, { text, good, at }: Track): { reading: Reading; error?: Note; still: boolean } {
    let error: Note | undefined;
    for (const source of [text, good ?? text]) {
      try {
        return { reading: this.play(read(source, shape), puppet, at), error, still: false };
      } catch (thrown) {
        const { message, text: quoted, start = 0, end = 0 } = thrown as InbetweenError;
        error ??= { level: 'error', message, ...(quoted === text ? { start, end } : { start: 0, end: 0 }) };
      }
    }
    return { reading: this.play(read(STILL, shape), puppet, at), error, still: true };
  }

  private play(reading: Reading, puppet: Puppet, at: number): Reading {
    const { text, parsed, speed, shows } = reading;
    if (!speed && !this.solo) throw Object.assign(new Error('speed: cannot be 0 on a timeline'), { text }, placeOf(text, 'speed'));
    if (!shows) return reading;
    const [holder, attribute] = puppet.holderFor(reading);
    const definition = definitionOf(reading, attribute);
    if (this.solo && parsed.kind === 'keyframes') delete definition.speed;
    this.timeline.add(holder, toText(definition), { at });
    return reading;
  }
}
