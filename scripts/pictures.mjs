// Takes the pictures of the examples' index, into examples/pictures/. Run it after `make`, with the names of some pages or none.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { root } from './build/files.mjs';
import { withExample } from './build/filming.mjs';

const VIEWPORT = { width: 600, height: 450 };
const STYLE = `body, .page { grid-template: "scene" 100% / 100% !important } .scene { grid-area: scene !important }
  aside, form, header, nav, .words, .label, .a-enter-vr { display: none !important }`;

/**
 * A page is photographed `time` ms after its `controls` are operated.
 * @type {Record<string, { time: number, controls?: string[][], query?: string, quality?: number }>}
 */
const SHOTS = {
  configurator: { time: 100 },
  crowd: { time: 1600, query: '?count=600', controls: [['[value=near]']], quality: 60 },
  hero: { time: 100 },
  instances: { time: 500, quality: 40 },
  keyframes: { time: 1500 },
  mirror: { time: 1000 },
  morph: { time: 3000, quality: 50 },
  museum: { time: 100, controls: [['[type=range]', '0.775']] },
  product: { time: 3000, controls: [['[aria-label=Inside]']] },
  room: { time: 2200, controls: [['#door']] },
  tweens: { time: 2900 },
  walker: { time: 1050, controls: [['#wave'], ['#pace', '3.6']] },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHOTS);
for (const name of names) {
  if (!(name in SHOTS)) throw new Error(`No picture is named "${name}". The names are ${Object.keys(SHOTS).join(', ')}.`);
  const { time, controls = [], query = '', quality = 75 } = SHOTS[name];
  await withExample(`${name}.html${query}`, { viewport: VIEWPORT, style: STYLE }, async ({ step, operate, photograph }) => {
    await step(0);
    for (const [control, value] of controls) await operate(control, value);
    // A scroll and the room's messages take real time.
    await setTimeout(500);
    await photograph(0);
    await step(0);
    await step(time);
    const picture = await photograph(quality);
    writeFileSync(join(root, `examples/pictures/${name}.webp`), picture);
    console.log(`examples/pictures/${name}.webp: ${Math.round(picture.length / 1000)} kB`);
  });
}
