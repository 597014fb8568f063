// Starts a contender where no other can touch its heap or its compiled code.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { startBrowser } from '../../tests/browser/support/browser.mjs';
import { aframePath, EXTRAS_PATH, openScene, SCRIPT } from '../../tests/browser/support/scene.mjs';
import { root } from '../../tests/browser/support/server.mjs';

/**
 * @typedef {object} Seat
 * @property {object} created what the contender said once it had made its tracks
 * @property {(request: string, number?: number) => Promise<object>} ask see player.mjs
 * @property {() => Promise<unknown>} close
 */

export const AFRAME_VERSION = '1.8.0';
const NATIVE = join(root, 'build/bench/native');

/** A page's clock is finer when it is isolated. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const IMPORTS = {
  'three': '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
  'inbetween/three': '/dist/three.mjs',
  '@three.ez/instanced-mesh': '/node_modules/@three.ez/instanced-mesh/build/index.js',
  'bvh.js': '/node_modules/bvh.js/build/index.js',
};

/** What the hosts have said of themselves so far. @type {Record<string, string>} */
export const hostVersions = {};

let nativeBuilt = false;
let browser;

function buildNative() {
  if (nativeBuilt) return;
  const cmake = (...words) => execFileSync('cmake', words, { encoding: 'utf8', stdio: 'pipe' });
  const ozz = process.env.OZZ ? resolve(process.env.OZZ) : '';
  try {
    cmake('-S', join(root, 'bench/native'), '-B', NATIVE, '-G', 'Ninja', '-DCMAKE_BUILD_TYPE=Release', `-DOZZ=${ozz}`);
    cmake('--build', NATIVE);
  } catch (error) {
    throw new Error(`The native contender does not build:\n${error.stderr || error.stdout}`, { cause: error });
  }
  nativeBuilt = true;
}

async function seatProcess(command, words, { label, contender, workload, count }) {
  const child = spawn(command, [...words, contender, workload, count], { stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function answer() {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${label} ended on ${workload}, with ${(await closed).find((cause) => cause !== null)}`);
    return JSON.parse(value);
  }
  return {
    created: await answer(),
    ask(request, number = 0) {
      child.stdin.write(`${request} ${number}\n`);
      return answer();
    },
    close() {
      child.kill();
      return closed;
    },
  };
}

async function openBrowser() {
  return (browser ??= await startBrowser({ flags: ['--js-flags=--expose-gc', '--enable-precise-memory-info'] }));
}

async function seatPage(page, module, { label, contender, workload, count, model }) {
  hostVersions.Chromium = page.context().browser().version();
  const player = await page.evaluateHandle(async ([path, given]) => (await import(path)).start(given), [module, { contender, workload, count, model }]);
  const failure = page.messages.find(({ type }) => type === 'uncaught');
  if (failure) throw new Error(`${label}: ${failure.text}`);
  return {
    created: {},
    ask: (request, number) => player.evaluate((inPage, [name, n]) => inPage[name](n), [request, number]),
    close: () => page.close(),
  };
}

/** @type {Record<string, (entry: import('./duel.mjs').Entry) => Promise<Seat>>} */
export const HOSTS = {
  async native(entry) {
    buildNative();
    const seat = await seatProcess(join(NATIVE, 'contender'), [], entry);
    hostVersions.compiler = seat.created.compiler;
    return seat;
  },

  node: (entry) => seatProcess(process.execPath, ['--expose-gc', join(root, 'bench/harness/in-node.mjs')], entry),

  async chromium(entry) {
    const scripts = [aframePath(AFRAME_VERSION), ...(entry.model ? [EXTRAS_PATH] : []), { src: SCRIPT, 'data-replace': entry.replaces ?? '' }];
    const page = await openScene(await openBrowser(), AFRAME_VERSION, '', { headers: ISOLATED, scripts });
    hostVersions['A-Frame'] = AFRAME_VERSION;
    return seatPage(page, entry.model ? '/bench/models/in-page.mjs' : '/bench/harness/in-page.mjs', entry);
  },

  /** A page with three.js, and no A-Frame. */
  async page(entry) {
    const { server, open } = await openBrowser();
    const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
    return seatPage(await open(server.publish(html, { headers: ISOLATED })), entry.module, entry);
  },
};

/** @returns {Promise<void>} */
export async function closeBrowser() {
  await browser?.close();
  browser = undefined;
}
