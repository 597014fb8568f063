// The plot's picture: lanes, grid, keys and curves.
import { svg } from '../dom';
import type { Motion } from '../motion/motion';
import type { Key } from '../motion/keys';
import { hexOf, niceStep, roundTo } from '../numbers';
import { curveOf } from './lanes';
import { AXIS, RULER, type Band } from './layout';

const TICK_SPACING = 64;
const LETTER_WIDTH = 7;
/** How far a lane's background runs past the first and last key. */
const BLEED = 12;

function ticksOf({ cycle }: Motion, width: number, height: number): SVGElement[] {
  const step = niceStep((cycle * TICK_SPACING) / width);
  return Array.from({ length: Math.floor(cycle / step + 1e-9) + 1 }, (_, index) => {
    const x = ((index * step) / cycle) * width;
    return svg('g', {},
      svg('path', { class: 'grid', d: `M${x} ${RULER + 2}V${height - AXIS - 2}` }),
      svg('text', { x, y: height - 6 }, `${roundTo((index * step) / 1000, 1e-9)}s`));
  });
}

/** The blend itself, along the ruler. */
function swatchOf({ poses }: Motion, width: number): SVGElement[] {
  const stops = poses.map(({ value }, index) => svg('stop', { offset: index / (poses.length - 1), 'stop-color': hexOf(value!) }));
  return [
    svg('linearGradient', { id: 'blend' }, ...stops),
    svg('rect', { y: RULER / 2 - 7, width, height: 14, rx: 4, fill: 'url(#blend)' }),
  ];
}

/** Fades a lane from `left` to `right`, and labels that part if there is room. */
export function drawVeil({ top, height }: Band, left: number, right: number, label: string): SVGElement {
  const width = right - left;
  return svg('g', { class: 'veil' },
    svg('rect', { x: left, y: top + 2, width, height: height - 4 }),
    svg('text', { x: left + width / 2, y: top + height / 2 }, width > label.length * LETTER_WIDTH ? label : ''));
}

export function drawChart(motion: Motion, keys: readonly Key[], bands: readonly Band[], width: number, height: number): SVGElement[] {
  const colored = motion.parsed.kind === 'keyframes' && motion.parsed.type === 'color';
  return [
    ...bands.map(({ top, height: tall }) =>
      svg('rect', { class: 'lane', x: -BLEED, y: top + 2, width: width + 2 * BLEED, height: tall - 4, rx: 8 })),
    ...ticksOf(motion, width, height),
    ...(keys.length ? [svg('path', { class: 'rail', d: `M0 ${RULER / 2}H${width}` })] : []),
    ...(colored ? swatchOf(motion, width) : []),
    ...keys.map(({ at }) => svg('path', { class: 'guide', d: `M${at * width} ${RULER / 2}V${height - AXIS - 2}` })),
    ...bands.flatMap(({ lane, top, height: tall, yOf }) => {
      const curve = curveOf(lane.samples, width, yOf);
      return [
        svg('path', { class: `area ink-${lane.ink}`, d: `${curve}V${top + tall - 2}H0z` }),
        svg('path', { class: `curve ${lane.back ? 'out ' : ''}ink-${lane.ink}`, d: curve }),
        ...(lane.back ? [svg('path', { class: `curve back ink-${lane.ink}`, d: curveOf(lane.back, width, yOf) })] : []),
        ...[lane.least, lane.most].map((limit) => svg('text', { class: 'limit', x: width + BLEED + 7, y: yOf(limit) }, lane.spell(limit))),
      ];
    }),
  ];
}
