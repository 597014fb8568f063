// Runs a built Decentraland scene for six seconds with no renderer, and prints where its entities move to.
//
//     node examples/headless/host.mjs [FOLDER]
//
// With no folder, it builds and runs the scene beside this file. It is not a sandbox: see load-scene.mjs.
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { loadScene } from './load-scene.mjs';

const TICKS_A_SECOND = 30;

async function buildSample() {
  const { build } = await import('esbuild');
  const sample = fileURLToPath(new URL('scene', import.meta.url));
  const folder = mkdtempSync(`${tmpdir()}/scene-`);
  process.on('exit', () => rmSync(folder, { recursive: true }));
  copyFileSync(`${sample}/scene.json`, `${folder}/scene.json`);
  await build({ entryPoints: [`${sample}/src/index.js`], outdir: `${folder}/bin`, bundle: true, format: 'cjs', external: ['~*'] });
  return folder;
}

// A client logs a promise that a scene fails to catch, where Node would exit.
process.on('unhandledRejection', (reason) => console.error(`The scene did not catch: ${reason}`));

const scene = await loadScene(process.argv[2] ?? await buildSample(), { player: { position: { x: 8, y: 0, z: 1 } } });
const { runtime } = scene;
runtime.changes();
for (let second = 1; second <= 6; second++) {
  for (let tick = 0; tick < TICKS_A_SECOND; tick++) await scene.tick(1000 / TICKS_A_SECOND);
  const places = runtime.changes().sort((a, b) => a - b).map((entity) => {
    const { position } = runtime.transform(entity, { space: 'world' });
    return `${entity} at ${Object.values(position).map((metres) => metres.toFixed(1)).join(' ')}`;
  });
  console.log(`${second} s: ${places.join(', ')}`);
}
runtime.dispose();
