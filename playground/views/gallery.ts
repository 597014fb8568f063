// The presets, each with a thumbnail of its own curves or bars.
import { byId, html, svg } from '../dom';
import type { Motion } from '../motion/motion';
import { hexOf } from '../numbers';
import { curveOf, lanesOf } from '../plot/lanes';
import { matches, PRESETS, SHOWCASE, type Starter } from '../presets';
import { SHAPES } from '../scene/cast';
import type { Project } from '../scene/project';
import { Score } from '../scene/score';

const WIDTH = 96;
const HEIGHT = 28;
/** Two clips' weights, as one takes over from the other. */
const CROSSFADE = ['M0 1H24L72 27H96', 'M0 27H24L72 1H96'];

function curvesOf(motion: Motion): SVGElement[] {
  return lanesOf(motion).filter(({ moves }) => moves).map((lane) => {
    const yOf = (value: number): number => (HEIGHT * (lane.most - value)) / (lane.most - lane.least);
    return svg('path', { class: `curve ink-${lane.ink}`, d: curveOf(lane.samples, WIDTH, yOf) });
  });
}

function barsOf({ cues, roles, span }: Score): SVGElement[] {
  const each = HEIGHT / cues.length;
  return cues.map(({ track, length, place: [actor] }, row) => svg('rect', {
    x: (WIDTH * track.at) / span, y: row * each, width: (WIDTH * length) / span, height: each - 1.5, rx: 2, fill: SHAPES[roles[actor].shape].color,
  }));
}

function thumbnailOf(project: Project): SVGElement {
  const score = new Score(project, 0);
  const motion = score.cues[0]?.motion;
  const thumbnail = svg('svg', { class: 'thumbnail', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  if (!motion) thumbnail.append(...CROSSFADE.map((d, index) => svg('path', { class: `curve ink-${index + 1}`, d })));
  else if (!score.solo) thumbnail.append(...barsOf(score));
  else if (motion.target?.type !== 'color') thumbnail.append(...curvesOf(motion));
  else thumbnail.style.background = `linear-gradient(90deg, ${motion.poses.map(({ value }) => hexOf(value!)).join()})`;
  score.dispose();
  return thumbnail;
}

export class Gallery {
  private readonly buttons = new Map<Starter, HTMLElement>();

  constructor(onChoose: (starter: Starter) => void) {
    for (const [id, starters] of Object.entries({ showcase: SHOWCASE, presets: PRESETS })) {
      for (const starter of starters) {
        const { name, feature, project } = starter;
        const button = html('button', { type: 'button' }, thumbnailOf(project), html('b', {}, name), ' ', html('small', {}, feature));
        button.addEventListener('click', () => onChoose(starter));
        this.buttons.set(starter, byId(id).appendChild(button));
      }
    }
  }

  show(project: Project): void {
    for (const [starter, button] of this.buttons) button.setAttribute('aria-current', `${matches(starter, project)}`);
  }
}
