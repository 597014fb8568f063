// The components, in one real scene for each A-Frame version and script. The suites are in aframe/: each check is a
// method that runs in the page, with the helpers of aframe/helpers.js.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { exportHumanoid, makeHumanoid } from '../js/support/humanoids.mjs';
import { exportCharacter } from '../support/character.mjs';
import recorded from './aframe/cases.mjs';
import clips from './aframe/clips.mjs';
import crowd from './aframe/crowd.mjs';
import events from './aframe/events.mjs';
import hosting from './aframe/hosting.mjs';
import ik from './aframe/ik.mjs';
import late from './aframe/late.mjs';
import libraries from './aframe/libraries.mjs';
import lifecycle from './aframe/lifecycle.mjs';
import meeting from './aframe/meeting.mjs';
import targets from './aframe/targets.mjs';
import text from './aframe/text.mjs';
import timelines from './aframe/timelines.mjs';
import tweens from './aframe/tweens.mjs';
import { startBrowser } from './support/browser.mjs';
import { aframePath, openScene, SCRIPT, SMALL_SCRIPT, VERSIONS } from './support/scene.mjs';

const lines = readFileSync(new URL('../cases/keyframes.jsonl', import.meta.url), 'utf8');
const cases = lines.trim().split('\n').map((line) => JSON.parse(line));
const shared = Object.entries({ ...lifecycle, ...events, ...targets, ...text, ...tweens, ...meeting, ...late, ...hosting });
const SCRIPTS = [
  ['the full script', SCRIPT, [...shared, ...Object.entries({ ...timelines, ...clips, ...libraries, ...ik, ...crowd })]],
  ['the small script', SMALL_SCRIPT, shared.filter(([, check]) => !/keyframes-timeline/.test(check))],
];

/** CHECK picks some by name. */
const CHOSEN = new RegExp(process.env.CHECK ?? '');

const browser = await startBrowser();
after(() => browser.close());

const publish = async (options) => browser.server.publish(await exportCharacter(options), { extension: '.glb' });
const characters = { still: await publish(), travelling: await publish({ travel: true }) };
const other = makeHumanoid(1, { names: 'unreal', skinned: false });
for (const [name, extension, stated] of [['other', '.glb'], ['vrma', '.vrma', 'VRMC_vrm_animation']]) {
  const file = await exportHumanoid(other, { animations: [other.walk('Stride')], extension: stated });
  characters[name] = await browser.server.publish(Buffer.from(file), { extension });
}

for (const [version, title, script, checks] of VERSIONS.flatMap((each) => SCRIPTS.map((row) => [each, ...row]))) {
  test(`A-Frame ${version}, with ${title}`, async (t) => {
    const scripts = [aframePath(version), script, '/tests/browser/aframe/helpers.js', '/tests/browser/aframe/characters.js'];
    const markup = '<a-assets></a-assets><a-entity camera position="0 0 0"></a-entity><a-entity id="stage"></a-entity>';
    const page = await openScene(browser, version, markup, { scripts });
    await page.evaluate((urls) => (window.help.characterURLs = urls), characters);
    const run = async (check, argument) => {
      page.messages.length = 0;
      try {
        await page.evaluate(`Object.values({ ${check} })[0](help, ${JSON.stringify(argument)})`);
      } catch (error) {
        await page.evaluate(() => window.help.clear().catch(() => {}));
        throw error;
      }
      await page.evaluate(() => window.help.clear());
      const said = page.messages.filter(({ text }) => !/GPU stall|Timer 'GLTFLoader'/.test(text));
      assert.deepEqual(said, [], 'nothing reaches the console that the check did not expect');
    };
    const named = [[`plays all ${cases.length} cases`, recorded.play, cases], ...checks];
    for (const [name, check, argument] of named) {
      // glTF 2 came with 0.7.
      if (CHOSEN.test(name) && !(version < '0.7' && /modelURL|characters/.test(check))) await t.test(name, () => run(check, argument));
    }
    await page.close();
  });
}
