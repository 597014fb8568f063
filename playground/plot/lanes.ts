// A lane is one number of a motion over time, such as x, with a scale of its own.
import type { ChannelName, Pose } from '../../js/index';
import type { Motion } from '../motion/motion';
import { brief, niceStep } from '../numbers';

export interface Lane {
  readonly name: string;
  /** Which of the style sheet's colours it has. */
  readonly ink: number;
  readonly channel: ChannelName;
  readonly part: number;
  readonly samples: readonly number[];
  /** The way back, where that has a curve of its own. */
  readonly back?: readonly number[];
  readonly moves: boolean;
  /** What the lane's height covers. A `bounded` value cannot leave it. */
  readonly least: number;
  readonly most: number;
  readonly bounded: boolean;
  /** The finest change that a drag or an arrow key makes. */
  readonly step: number;
  spell(value: number): string;
}

type Scale = Pick<Lane, 'least' | 'most' | 'bounded' | 'step' | 'spell'>;

const UNIT = { least: 0, most: 1, bounded: true };
const COLOR: Scale = { ...UNIT, step: 1 / 255, spell: (value) => `${Math.round(value * 255)}` };
const BOOLEAN: Scale = { ...UNIT, step: 1, spell: (value) => `${!!value}` };
/** With more lanes than this, those that stand still are left out. */
const ROOM = 4;

/** The least and the most of one number of a channel, over the curves and the keys. */
function extentOf(motion: Motion, poses: readonly Pose[], channel: ChannelName, part: number): [number, number] {
  const values = [...poses, ...(motion.back ?? [])].map((pose) => pose[channel]![part]).concat(motion.keys.map((key) => motion.plotted(key)[part]));
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** A lane that barely moves gets some of the `widest` one's range, so that a drag in it goes somewhere. */
function fit([low, high]: [number, number], widest: number): Scale {
  const range = Math.max(high - low, widest > 1e-6 ? widest / 3 : 2, Math.abs(high) / 1e4);
  const margin = (range - (high - low)) / 2;
  return { least: low - margin, most: high + margin, bounded: false, step: niceStep(range / 100), spell: brief };
}

/** The names of a channel's numbers. */
function partsOf({ parsed, target }: Motion, channel: ChannelName, pose: Pose): string[] {
  if (channel === 'offset' || channel === 'tiling') return ['u', 'v'];
  if (channel === 'rotation') return ['qx', 'qy', 'qz', 'qw'];
  const { length } = pose[channel]!;
  if (parsed.kind === 'keyframes' && parsed.type === 'color') return ['r', 'g', 'b'];
  if (length === 1) return [target?.axis === undefined ? 'value' : 'xyzw'[target.axis]];
  return [...'xyzw'].slice(0, length).map((axis) => (channel === 'scale' ? `s${axis}` : axis));
}

export function lanesOf(motion: Motion, lap = 0): Lane[] {
  const { parsed, target } = motion;
  const poses = motion.posesOfLap(lap);
  const type = parsed.kind === 'keyframes' ? parsed.type : undefined;
  const channels = type ? (['value'] as const) : motion.clip.channels;
  const lanes = channels.flatMap((channel) => {
    const names = partsOf(motion, channel, poses[0]);
    const extents = names.map((_, part) => extentOf(motion, poses, channel, part));
    const widest = Math.max(...extents.map(([low, high]) => high - low));
    return names.map((name, part): Lane => {
      const [samples, back] = [poses, motion.back].map((leg) => leg?.map((pose) => pose[channel]![part]));
      const scale = type === 'color' ? { ...COLOR, most: Math.max(1, extents[part][1]) } : type === 'boolean' ? BOOLEAN : fit(extents[part], widest);
      const moves = extents[part][1] - extents[part][0] > 1e-6;
      return { name, ink: name === 'value' ? 3 : target?.axis ?? part, channel, part, samples: samples!, back, moves, ...scale };
    });
  });
  if (lanes.length <= ROOM) return lanes;
  return lanes.some((lane) => lane.moves) ? lanes.filter((lane) => lane.moves) : lanes.slice(0, ROOM);
}

/** SVG path data. */
export function curveOf(samples: readonly number[], width: number, yOf: (value: number) => number): string {
  const points = samples.map((value, index) => `${((index / (samples.length - 1)) * width).toFixed(1)} ${yOf(value).toFixed(1)}`);
  return `M${points.join('L')}`;
}
