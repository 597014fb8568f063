// The pages that a user pastes a copy into.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, startServer } from '../support/server.mjs';
import { browser } from './hands.mjs';

const IMPORTS = { three: '/node_modules/three/build/three.module.js', 'three/addons/': '/node_modules/three/examples/jsm/', 'inbetween/three': '/dist/three.mjs' };
export const SMALL = { viewport: { width: 64, height: 64 } };

/** An empty folder, which is also served from an origin of its own. `save` gives a file's address on disk and on that origin. */
export async function startFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'playground-'));
  const server = await startServer(folder);
  return {
    save(name, contents) {
      writeFileSync(join(folder, name), contents);
      return { disk: pathToFileURL(join(folder, name)).href, 'another origin': `${server.origin}/${name}` };
    },
    async close() {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** A page for three.js code, whose frames a test gives by calling `frame`. */
export function threePage() {
  const imports = Object.fromEntries(Object.entries(IMPORTS).map(([name, path]) => [name, browser.server.origin + path]));
  return `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <script>requestAnimationFrame = (callback) => (window.frame = callback);</script><body>`;
}

/** Opens a `threePage`. Its libraries come as from a CDN, which any origin may read. No other file does. */
export function openThree(address = browser.server.publish(threePage())) {
  const isLibrary = ({ origin, pathname }) => origin === browser.server.origin && /\.m?js$/.test(pathname);
  const serve = (route) => route.fulfill({ path: join(root, new URL(route.request().url()).pathname), headers: { 'access-control-allow-origin': '*' }, contentType: 'text/javascript' });
  return browser.open(address, { ...SMALL, prepare: (fresh) => fresh.route(isLibrary, serve) });
}

/** Runs copied code there, and gives what `look` sees of its variable or variables `names` at each of `times`. */
export function runCode(three, code, names, times, look) {
  const source = JSON.stringify(`${code}\nexport const seen = [${names}];`);
  return three.evaluate(`import(URL.createObjectURL(new Blob([${source}], { type: 'text/javascript' }))).then(({ seen }) => {
    frame(5000);
    return ${JSON.stringify(times)}.map((time) => (frame(5000 + time), seen.map(${look})));
  })`);
}
