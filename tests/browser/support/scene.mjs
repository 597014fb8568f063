// A page with a real A-Frame scene whose ticks the test drives; see driver.js for `drive`.
import { join } from 'node:path';
import { EXTRAS } from '../../../scripts/build/aframe-versions.mjs';
import { root } from './server.mjs';

export { LATEST, VERSIONS } from '../../../scripts/build/aframe-versions.mjs';
export const SCRIPT = '/dist/inbetween-aframe.min.js';
export const SMALL_SCRIPT = '/dist/inbetween-keyframes.min.js';

export const aframePath = (version) => `/build/aframe/${version}/aframe-master.js`;
export const EXTRAS_PATH = `/build/aframe/aframe-extras-${EXTRAS}/aframe-extras.min.js`;

/** Opens any page with its scenes held at time 0. */
export async function openDriven(browser, path, { prepare, ...options } = {}) {
  const page = await browser.open(path, {
    ...options,
    async prepare(fresh) {
      await fresh.addInitScript({ path: join(root, 'tests/browser/support/driver.js') });
      await prepare?.(fresh);
    },
  });
  await page.evaluate(() => window.drive.ready());
  return page;
}

/** From a path, or from the tag's attributes. */
function scriptTag(script) {
  const attributes = Object.entries(typeof script === 'string' ? { src: script } : script);
  return `<script ${attributes.map(([name, value]) => `${name}="${value}"`).join(' ')}></script>`;
}

/** `markup` goes inside one scene; `body` replaces the whole of it. */
export function openScene(browser, version, markup = '', options = {}) {
  const {
    scripts = [aframePath(version), SCRIPT],
    body = `<a-scene>${markup}</a-scene>`,
    headers,
    ...rest
  } = options;
  // 0.9 calls a draft of WebXR that browsers have dropped, and never starts where it finds the real one.
  const mend = version?.startsWith('0.9') ? '<script>delete Navigator.prototype.xr</script>' : '';
  const head = mend + scripts.map(scriptTag).join('');
  const html = `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;
  return openDriven(browser, browser.server.publish(html, { headers }), rest);
}
