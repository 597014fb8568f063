// `inbetween/react` with the real React and Fiber, in their development builds. The scenes are in react/cases.jsx.
// FIBER names the folder of another installed release of Fiber to use.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { startBrowser } from './support/browser.mjs';
import { root } from './support/server.mjs';

const { outputFiles } = await build({
  entryPoints: ['tests/browser/react/cases.jsx'], absWorkingDir: root, bundle: true, globalName: 'cases', jsx: 'automatic', write: false, logLevel: 'error',
  ...(process.env.FIBER && { alias: { '@react-three/fiber': process.env.FIBER, react: 'react', three: 'three' } }),
});
const browser = await startBrowser({ flags: ['--js-flags=--expose-gc'] });
after(() => browser.close());
const page = await browser.open(browser.server.publish(`<!doctype html><script src="${browser.server.publish(outputFiles[0].text, { extension: '.js' })}"></script>`));

async function check(name, expected) {
  assert.deepEqual(await page.evaluate(`cases.${name}()`), expected);
  assert.deepEqual(page.messages.splice(0).filter(({ type, text }) => type !== 'warning' || /inbetween/.test(text)), []);
}

test('under StrictMode a motion starts once, steps ahead of useFrame, and ends with its component', () =>
  check('strict', { log: ['start 8', '2 3 0', 'end 8', 'start 0', '1 1 0', 'end 0'], disposed: [false, true] }));

test('on demand it draws what each command does, then rests, and does not count the rest as a frame', () =>
  check('demand', { colors: ['255,0,0,255', '0,0,255,255', '0,255,0,255', '0,64,0,255', '32,128,192,255'], sleepCounted: false }));

test('a hidden Activity holds its motions, and can be unmounted so', () => check('hidden', { xs: [2, 2, 4, 4], disposed: true }));

test('the animators of renders that React throws away are freed', () => check('suspended', { several: true, kept: true }));

test('a component that unmounts while Suspense hides it is cleaned up', () => check('unmountedWhileSuspended', ['3 false', 'end', '0 true']));

test("a model on a copy that is rendered as drei's Clone renders it keeps its bones and attachments", () => check('cloned', 2));

test('a model follows its clip and its root, and passes from one component to the next', () =>
  check('model', { xs: ['0 0', '-2 0', '2 0', '0 -2', '0 2', '0 0'], models: 3 }));

test("a hat that Fiber inserts under a bone follows it as beside drei's useAnimations, also with two models on one root", () =>
  check('besideDrei', ['-4 2 0', '-4 2 0', '-4 2 0']));

test('when the frame loop becomes manual, motions hold, and the first time that is given sets the origin', () =>
  check('becomesManual', { jumped: false, moved: 250 }));

test('a component reverts all that its useMotion started on a shared animator, and nothing else', () =>
  check('sharedAnimator', ['1 8 0.1', '2 8 8', '3 8 8', '4 0.1 0.1', '0 0.1 0.1']));

test('it holds no second copy of inbetween/three', () => check('oneEngine', true));

test('a server imports it either way, and renders a page with a Canvas', async () => {
  const require = createRequire(import.meta.url);
  for (const { useAnimator, ...others } of [await import('inbetween/react'), require('inbetween/react')]) {
    assert.deepEqual(Object.keys(others), ['useModel', 'useMotion']);
    assert.match(renderToString(createElement(require('@react-three/fiber').Canvas, null, createElement(() => void useAnimator()))), /<canvas/);
  }
  assert.ok(require.cache[require.resolve('inbetween/react')].children.some(({ id }) => id === require.resolve('inbetween/three')));
});
