// usage: node bench/size-report.mjs
// Works out what the KB of each size target are for, and rewrites that table in docs/performance.md. Run `make js` first.
//
// gzip has no size for a piece of a file. So the JavaScript's gzipped size is shared among its sources by their minified
// bytes, and the rest of the download among the wasm's sources by their linked bytes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { common, entries, scripts } from '../scripts/build/bundles.mjs';
import { buildDivided } from '../scripts/build/divide.mjs';
import { root } from '../scripts/build/files.mjs';
import { modules } from '../scripts/build/modules.mjs';
import { DOWNLOADS, kilobytesOf } from './harness/sizes.mjs';

/** A source counts for the first line that has the start of its path. */
const PURPOSES = [
  ['wasm: easing, trigonometry, rotations and colour spaces, in doubles', 'src/math/'],
  ['wasm: the same in SIMD, and the kernels', 'src/value/kernels/', 'src/value/crossing'],
  ['wasm: tweens and sequences', 'src/clip/tweens/'],
  ['wasm: inverse kinematics, and finding a humanoid', 'src/pose/ik/', 'src/humanoid/'],
  ['wasm: skeletons, track sets and rigs', 'src/clip/tracks/', 'src/pose/', 'src/rig/'],
  ['wasm: keyframes, curves, springs and velocities', 'src/clip/'],
  ['wasm: reading options and text, with colour names and messages', 'src/text/'],
  ['wasm: clocks, fades and events', 'src/clock/'],
  ['wasm: targets, layers and mixing', 'src/value/'],
  ['wasm: commands, groups, saved state and the step', 'src/motion/'],
  ['wasm: timelines', 'src/timeline/'],
  ['wasm: arrays', 'src/bulk/'],
  ['wasm: exports, memory and the rest', ''],
  ['JavaScript: the loader, and taking definitions across', 'js/engine/'],
  ['JavaScript: handles, listeners, `to` and timelines', 'js/host/'],
  ['JavaScript: arrays', 'js/three/bulk/'],
  ['JavaScript: inverse kinematics, and finding a humanoid', 'js/three/models/ik/', 'js/three/humanoid/'],
  ['JavaScript: models', 'js/three/models/'],
  ['JavaScript: A-Frame components and targets', 'js/aframe/'],
  ['JavaScript: three.js objects', ''],
];

/** The parts that a download holds, and the minified bytes of each of its JavaScript sources. */
async function contentsOf({ script, program }) {
  const fromSources = () => program.replace(/inbetween\/(\w+)/, (_, entry) => `./${entries[entry]}`);
  const input = script ? { entryPoints: [scripts[script.replace('.js', '')]] } : { stdin: { contents: fromSources(), resolveDir: root } };
  const options = { ...common, ...input, format: 'esm', write: false };
  const { text } = (await build(options)).outputFiles[0];
  const parts = [...text.matchAll(/var load(\w+) = .*definePart/g)].map(([, part]) => part.toLowerCase());
  const noWasm = { name: 'no-wasm', setup: ({ onResolve }) => onResolve({ filter: /\.wasm$/ }, () => ({ external: true, sideEffects: false })) };
  const { metafile, outputFiles } = await build({ ...options, plugins: [noWasm], minify: true, metafile: true });
  const sources = Object.entries(Object.values(metafile.outputs)[0].inputs).map(([path, { bytesInOutput }]) => [path, bytesInOutput]);
  return { parts, sources, kilobytes: gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000 };
}

/** The source and the bytes of each function and each constant that some parts link. */
function linkedBy(parts) {
  const rows = parts.flatMap((part) => {
    const map = readFileSync(join(root, `build/wasm/engine.${part}.map`), 'utf8');
    return [...map.matchAll(/^ *\S+ +\S+ +(\S+) +build\/wasm\/objects\/((\S+):\((?!\.bss).*\))$/gm)];
  });
  const byId = new Map(rows.map(([, size, id, source]) => [id, [source, parseInt(size, 16)]]));
  return [...byId.values()];
}

/** Shares `kilobytes` among the purposes whose titles start with `language`. */
function share(kilobytes, sources, language) {
  const total = sources.reduce((sum, [, bytes]) => sum + bytes, 0);
  const shares = new Map();
  for (const [path, bytes] of sources) {
    const [title] = PURPOSES.find(([name, ...starts]) => name.startsWith(language) && starts.some((start) => path.startsWith(start)));
    shares.set(title, (shares.get(title) ?? 0) + (kilobytes * bytes) / total);
  }
  return shares;
}

await buildDivided('engine', modules.engine);
const targets = DOWNLOADS.filter(({ limit }) => limit);
const columns = await Promise.all(targets.map(async (download) => {
  const { parts, sources, kilobytes } = await contentsOf(download);
  const total = kilobytesOf(download);
  return new Map([...share(total - kilobytes, linkedBy(parts), 'wasm'), ...share(kilobytes, sources, 'JavaScript'), ['Total', total]]);
}));
const figures = (title) => columns.map((column) => (column.get(title) >= 0.05 ? column.get(title).toFixed(1) : ''));
const table = [
  ['KB', ...targets.map(({ what }) => what)],
  ['---', ...targets.map(() => '--:')],
  ...[...PURPOSES.map(([title]) => title), 'Total'].map((title) => [title, ...figures(title)]),
  ['Target', ...targets.map(({ limit }) => limit)],
];
const markdown = table.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
const page = join(root, 'docs/performance.md');
writeFileSync(page, readFileSync(page, 'utf8').replace(/^\| KB \|[^]*?^\| Target \|.*\n/m, markdown));
console.log(markdown);
