// The takeover of `animation`, held to A-Frame's own component. SEEDS sets how many random scenes are played.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { randomScene } from './oracle/scenes.mjs';
import { startBrowser } from './support/browser.mjs';
import { aframePath, LATEST, openScene, SCRIPT } from './support/scene.mjs';
import { root } from './support/server.mjs';

const browser = await startBrowser();
after(() => browser.close());

/** A-Frame with one line changed, so that a loop carries its left-over time into the next cycle. */
function withExactLoops() {
  const source = readFileSync(root + aframePath(LATEST), 'utf8');
  const mended = source.replace(/startTime = now;(\s+setCallback\('loopComplete'\);[^}]*\})/, 'startTime += insDuration;$1 instance.tick(now);');
  assert.notEqual(mended, source);
  return browser.server.publish(mended, { extension: '.js' });
}

const PLAY = '/tests/browser/oracle/play.js';
const theirs = await openScene(browser, LATEST, '', { scripts: [withExactLoops(), PLAY] });
const ours = await openScene(browser, LATEST, '', { scripts: [aframePath(LATEST), { src: SCRIPT, 'data-replace': 'animation' }, PLAY] });

for (let seed = 1; seed <= (process.env.SEEDS ?? 1); seed++) {
  test(`random markup and events give A-Frame's own values, events and data, seed ${seed}`, async () => {
    const { entities, frames } = randomScene(seed * 7919, 250, 90);
    const play = async (page, scene, leading) =>
      JSON.parse(await page.evaluate(async (text) => JSON.stringify(await window.play(...JSON.parse(text))), JSON.stringify([scene, leading])));
    const expected = await play(theirs, { entities, frames }, true);
    const actual = await play(ours, { entities: expected.entities, frames }, false);

    const faults = expected.entities.flatMap(({ markup, script, within }, i) => {
      const frame = expected.values[i].findIndex((value, at) =>
        !expected.unsure[i].includes(at) && value.some((part, c) => !(Math.abs(part - actual.values[i][at][c]) <= within)));
      const differing = ['events', 'data'].find((name) => `${actual[name][i]}` !== `${expected[name][i]}`);
      if (frame < 0 && !differing) return [];
      const what = differing ? `${actual[differing][i]}\n  not ${expected[differing][i]}` : `frame ${frame}: ${actual.values[i][frame]}, not ${expected.values[i][frame]}`;
      const done = script.flatMap((action, at) => (action ? [`${at} ${JSON.stringify(action)}`] : []));
      return [`${markup.replace(/^[^\n]*\s*/, '')}\n  ${done}\n  ${what}`];
    });
    assert.ok(faults.length === 0, `${faults.length} entities differ:\n${faults.slice(0, 6).join('\n')}`);
    assert.ok(expected.events.flat().length > 2 * entities.length, 'the scene does something');
    assert.deepEqual(ours.messages, []);
  });
}
