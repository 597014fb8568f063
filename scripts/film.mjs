// Films the example pages, frame by frame on a fixed clock, into docs/images/demo.webp. Run it after `make`.
// With no GPU it takes minutes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './build/files.mjs';
import { withExample } from './build/filming.mjs';
import { joinFrames } from './build/webp.mjs';

/** ms. */
const FRAME = 50;
const VIEWPORT = { width: 720, height: 320 };
const STYLE = 'body { grid-template: "scene" 100% / 100% !important } aside, form { display: none }';

/** Each cue works a control: it sets a slider to `value`, or clicks anything else. Times are ms, and filming begins at 0. */
const SHOTS = [
  { page: 'walker.html', length: 2200, quality: 35, cues: [{ at: -1000, control: '#wave' }, { at: 900, control: '#pace', value: '3.6' }] },
  { page: 'crowd.html?count=100', length: 1100, quality: 35, cues: [{ at: -1000, control: '[value=near]' }] },
  { page: 'morph.html', length: 1400, quality: 20, cues: [{ at: -1000, control: '[value=knot]' }, { at: 200, control: '[value=galaxy]' }] },
];
const LEAD_IN = 1000;

/** @type {Buffer[]} */
const frames = [];
for (const { page, length, quality, cues } of SHOTS) {
  await withExample(page, { viewport: VIEWPORT, style: STYLE }, async ({ step, operate, photograph }) => {
    for (let time = -LEAD_IN; time < length;) {
      for (const { control, value } of cues.filter(({ at }) => at === time)) await operate(control, value);
      const ms = time < 0 ? LEAD_IN : FRAME;
      await step(ms);
      frames.push(await photograph(quality));
      time += ms;
      process.stdout.write(`\r${page}: ${time} of ${length} ms `);
    }
  });
}

const film = joinFrames(frames, { ...VIEWPORT, duration: FRAME });
writeFileSync(join(root, 'docs/images/demo.webp'), film);
console.log(`\ndocs/images/demo.webp: ${frames.length} frames, ${Math.round(film.length / 1000)} kB`);
