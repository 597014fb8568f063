// The chart: for each row that has peers, a bar for our lead over each, on one logarithmic scale.
import { figure } from './format.mjs';

const WIDTH = 940;
const MARGIN = 32;
const BARS = { left: 400, decade: 150, height: 12, pitch: 19 };
const TICKS = [1, 3, 10, 30, 100, 300, 1000];

/** The table has this work too, but the chart leaves it out. */
const GAME_EVENTS = /spawning|crossfade|raycast/;

const STYLE = `
svg { --paper: #fff; --ink: #1c2330; --soft: #5f6b7c; --rule: #e3e7ed; --ours: #0a8f6c }
@media (prefers-color-scheme: dark) {
  svg { --paper: #11161e; --ink: #e8edf4; --soft: #97a3b4; --rule: #29313d; --ours: #35d0a3 }
}
text { font: 13px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: var(--ink) }
.paper { fill: var(--paper); stroke: var(--rule) }
.rule { stroke: var(--rule) }
.title { font-size: 21px; font-weight: 700 }
.heading { font-size: 14px; font-weight: 600 }
.soft { fill: var(--soft) }
.ours { fill: var(--ours); font-weight: 700 }
.end { text-anchor: end }
.middle { text-anchor: middle }
`;

const escaped = (words) => words.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const text = (x, y, style, words) => `<text x="${x}" y="${y}" class="${style}">${escaped(words)}</text>`;

const across = (lead) => BARS.left + Math.round(BARS.decade * Math.log10(Math.min(Math.max(lead, 1), TICKS.at(-1))));

function bar(y, { peer, value }) {
  return [
    text(BARS.left - 12, y, 'end soft', peer),
    `<rect x="${BARS.left}" y="${y - 10.5}" width="${across(value) - BARS.left}" height="${BARS.height}" rx="2" class="ours"/>`,
    text(across(value) + 6, y, 'ours', `${figure(Number(value.toPrecision(value < 100 ? 2 : 3)))}×`),
  ];
}

/** @type {(run: import('../run.mjs').Run) => string} */
export function chart({ hardware, rows }) {
  const parts = [
    text(MARGIN, 48, 'title', 'How many times faster inbetween is'),
    ...TICKS.map((lead) => text(across(lead), 76, 'soft middle', `${lead}×`)),
  ];
  let y = 84;
  for (const { title, targets } of rows) {
    const leads = targets.filter(({ peer, what }) => peer && !GAME_EVENTS.test(what));
    if (leads.length === 0) continue;
    parts.push(`<path d="M${MARGIN} ${y}.5H${WIDTH - MARGIN}" class="rule"/>`, text(MARGIN, (y += 20), 'heading', title.replaceAll('`', '')));
    for (const lead of leads) parts.push(...bar((y += BARS.pitch), lead));
    y += 10;
  }
  parts.push(text(MARGIN, y + 14, 'soft', `The lowest of three runs on ${hardware.processor}, ${hardware.cores} cores. The scale is logarithmic.`));
  const height = y + 38;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    '<title>How many times faster inbetween is than each peer</title>',
    `<style>${STYLE}</style>`,
    `<rect x=".5" y=".5" width="${WIDTH - 1}" height="${height - 1}" rx="10" class="paper"/>`,
    ...parts,
    '</svg>\n',
  ].join('\n');
}
