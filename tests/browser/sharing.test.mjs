// Several pages show the same motions: by `clock: shared`, by snapshots, and through networked-aframe.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { NETWORKED } from '../../scripts/build/aframe-versions.mjs';
import { near, seeded } from '../js/support/checks.mjs';
import { startBrowser } from './support/browser.mjs';
import { startRelay } from './support/relay.mjs';
import { aframePath, LATEST, openScene, SCRIPT, SMALL_SCRIPT } from './support/scene.mjs';

const browser = await startBrowser();
after(() => browser.close());

let wallTime = 1.8e12;

/** Runs in the page. Its wall clock moves only when the test says, and `giveModel` gives an entity a model with two clips. */
function preparePage(start) {
  window.wallTime = start;
  Date.now = () => window.wallTime;
  window.giveModel = (el) => {
    const { THREE } = window;
    const mesh = new THREE.Group().add(Object.assign(new THREE.Bone(), { name: 'Hips' }));
    const slide = (name, to) => new THREE.AnimationClip(name, 1, [new THREE.VectorKeyframeTrack('Hips.position', [0, 1], [0, 0, 0, ...to])]);
    el.setObject3D('mesh', Object.assign(mesh, { animations: [slide('Go', [0, 0, 1]), slide('Side', [2, 0, 0])] }));
  };
}

function join(markup, { skew = 0, version = LATEST, ...options } = {}) {
  return openScene(browser, version, markup, { ...options, prepare: (page) => page.addInitScript(preparePage, wallTime + skew) });
}

async function pass(ms, ...pages) {
  wallTime += ms;
  await Promise.all(pages.map((page) => page.evaluate((delta) => {
    window.wallTime += delta;
    window.drive.step(delta);
  }, ms)));
}

const valuesOf = (page) => page.$$eval('.moved', (all) => all.flatMap(({ object3D }) =>
  [object3D.position, object3D.quaternion, object3D.scale, object3D.getObjectByName('Hips')?.position].flatMap((part) => part?.toArray() ?? [])));

/** A page may take a frame before the test gives it a model. */
const errorsOf = (page) => page.messages.filter(({ type, text }) => type !== 'warning' && !text.includes('the entity has no model'));

const DOOR = `keyframes__open="attribute: rotation.y; to: 90; dur: 2000; begin: open"
  keyframes__close="attribute: rotation.y; to: 0; dur: 2000; begin: close"`;

test('`clock: shared` puts keyframes, tweens, timelines and clips in phase, and the small script names the full script', async () => {
  const markup = `<a-entity class="moved" keyframes="attribute: position; to: 1000 0 0; repeat: indefinite; clock: shared"></a-entity>
    <a-entity class="moved" tween="mode: rotate-continuous; direction: 0 1 0; speed: 37; clock: shared"></a-entity>
    <a-entity id="show" keyframes-timeline="repeat: indefinite; yoyo: true; clock: shared"></a-entity>
    <a-entity class="moved" keyframes="attribute: scale; to: 3 3 3; dur: 700; timeline: #show"></a-entity>
    <a-entity class="moved" id="walker" keyframes="clip: Go; repeat: indefinite; clock: shared"></a-entity>`;
  const pages = [];
  for (const wait of [1234, 77]) {
    const page = await join(markup);
    await page.$eval('#walker', (el) => window.giveModel(el));
    pages.push(page);
    await pass(wait, ...pages);
  }
  const [first, second] = await Promise.all(pages.map(valuesOf));
  near(second, first, 1e-3);
  near([first[0], 1000 * first.at(-1)], [wallTime % 1000, wallTime % 1000], 1e-2);
  assert.deepEqual(pages.flatMap(errorsOf), []);

  await pages[0].evaluate(() => window.drive.add('<a-entity keyframes="to: 0 9 0; clock: sharde"></a-entity><a-entity keyframes="to: 0 9 0; clock: shared; timeline: #show"></a-entity>'));
  await pages[0].evaluate(() => window.drive.settle());
  assert.match(pages[0].messages.map(({ text }) => text).join('\n'), /clock: .*shared.*\n(.*\n)*.*put `clock` on the timeline/);
  const small = await join(markup.split('\n')[0], { scripts: [aframePath(LATEST), SMALL_SCRIPT] });
  assert.match(small.messages[0].text, /clock: needs inbetween-aframe\.min\.js/);
  await Promise.all([...pages, small].map((page) => page.close()));
});

for (const version of ['0.5.0', LATEST]) {
  test(`a component's snapshots may come in any order, and cannot reach beyond its entity, on ${version}`, async () => {
    const markup = `<a-entity id="show" class="moved" ${DOOR} keyframes="attribute: position; to: 1 0 0"
      keyframes-timeline="begin: open; pauseEvents: close" tween="mode: scale; end: 2 3 4; duration: 1500; startEvents: open"></a-entity>
      <a-entity class="moved" keyframes="attribute: position; to: 0 0 7; dur: 4000; timeline: #show"></a-entity>`;
    const first = await join(markup, { version });
    const sent = [];
    for (const [action, wait] of [['open', 900], ['attribute: position; to: 0 4 0; spring: 3000 0.3', 100], ['attribute: rotation.x; to: 20', 100], ['close', 300]]) {
      sent.push(...await first.$eval('.moved', (el, text) => {
        if (text.includes(':')) el.setAttribute('keyframes', text);
        else el.emit(text);
        return ['keyframes', 'keyframes__open', 'keyframes__close', 'keyframes-timeline', 'tween'].map((name) => [name, JSON.stringify(el.components[name].snapshot())]);
      }, action));
      await pass(wait, first);
    }
    const second = await join(markup, { version });
    await second.$eval('.moved', (el, all) => all.forEach(([name, json]) => el.components[name].restore(JSON.parse(json))), [...sent].reverse());
    for (const wait of [16, 500, 9000]) {
      await pass(wait, first, second);
      near(await valuesOf(second), await valuesOf(first), 1e-3);
    }

    const texts = ['attribute: object3D.parent.position; to: 9 9 9', 'to: 1 2 3; timeline: #show', 'dur: soon', 'clip: *a*a*a*a*a', 'x'.repeat(20_000)];
    const refusals = await second.$eval('.moved', ({ components: { keyframes } }, all) => all.map((text) => {
      const before = keyframes.snapshot();
      try {
        return keyframes.restore({ ...before, revision: before.revision + 1, definition: text });
      } catch (error) {
        return error.name === 'InbetweenError' && keyframes.snapshot() === before && 'refused';
      }
    }), texts);
    assert.deepEqual(refusals, texts.map(() => 'refused'));
    await Promise.all([first, second].map((page) => page.close()));
  });
}

/** Runs in the page. Gives random commands to one entity, and its `shared-motions` values to a live copy and to a late copy. */
async function playScripts({ markup, seeds }) {
  const { drive } = window;
  const emit = (type) => (el) => el.emit(type);
  const actions = {
    open: emit('open'), close: emit('close'), hold: emit('hold'), go: emit('go'), halt: emit('halt'), walk: emit('walk'), wave: emit('wave'), show: emit('show'),
    jump: emit('jump'),
    blend: (el, number) => el.setAttribute('keyframes__blend', { blend: 'Go 0, Side 2', value: number / 4, fade: 100 }),
    spring: (el, number) => el.setAttribute('keyframes__ball', `attribute: position; to: ${number} 1 0; spring: 900 0.4`, true),
    speed: (el, number) => el.setAttribute('keyframes__open', 'speed', 0.5 + number / 4),
    seek: (el, number) => el.components.keyframes__open.seek(100 * number),
    clip: (el, number) => el.setAttribute('keyframes__extra', `clip: ${number % 2 ? 'Go' : 'Side'}; fade: 200; repeat: indefinite`),
    retarget: (el, number) => el.setAttribute('keyframes__ball', `attribute: ${['scale', 'position.y', 'position', 'scale.x'][number % 4]}; to: ${number % 2 ? number : '2 3 4'}; dur: 400`, true),
    await: (el, number) => el.setAttribute('keyframes__ball', `attribute: position; to: 0 0 ${number}; begin: open`, true),
    mode: (el, number) => el.setAttribute('tween__other', `mode: ${number % 2 ? 'scale' : 'move'}; end: 1 2 ${number + 1}; duration: 300`, true),
    removeTween: (el) => el.removeAttribute('tween__other'),
    removeBall: (el) => el.removeAttribute('keyframes__ball'),
    removeClip: (el) => el.removeAttribute('keyframes__extra'),
  };
  const failures = [];
  const step = (ms) => {
    window.wallTime += ms;
    drive.step(ms);
  };
  async function spawn(id) {
    await drive.add(markup.replaceAll('ID', id));
    const el = document.getElementById(id);
    while (!el.isPlaying) await drive.settle();
    window.giveModel(el);
    return el;
  }
  const valuesOf = ({ object3D, children }) =>
    [...object3D.position, ...object3D.quaternion, ...object3D.scale, ...children[0].object3D.scale, ...object3D.getObjectByName('Hips').position];
  for (let seed = 1; seed <= seeds; seed++) {
    let state = seed * 7919;
    const below = (limit) => Math.floor(((state = (state * 16807) % 2147483647) / 2147483647) * limit);
    const [owner, live] = [await spawn('owner'), await spawn('live')];
    const log = [];
    for (let count = 1 + below(6); count--; ) {
      const [name, wait] = [Object.keys(actions)[below(Object.keys(actions).length)], [50, 150, 600, 2500][below(4)]];
      log.push(`${name} +${wait}`);
      step(0);
      actions[name](owner, below(8));
      const value = owner.getAttribute('shared-motions');
      step(50);
      if (below(4)) live.setAttribute('shared-motions', value);
      await drive.settle();
      step(wait);
    }
    const late = await spawn('late');
    step(10);
    for (const copy of [live, late]) copy.setAttribute('shared-motions', owner.getAttribute('shared-motions'));
    await drive.settle();
    for (const ms of [300, 3000]) {
      step(ms);
      for (const copy of [live, late]) {
        const wrong = valuesOf(owner).findIndex((value, i) => !(Math.abs(value - valuesOf(copy)[i]) < 2e-3));
        if (wrong >= 0) failures.push(`seed ${seed}, ${log.join(' ')}, ${ms}: value ${wrong} on ${copy.id} is ${valuesOf(copy)[wrong]}, not ${valuesOf(owner)[wrong]}`);
      }
    }
    for (const el of [owner, live, late]) el.remove();
  }
  return failures.sort((a, b) => a.length - b.length).slice(0, 20);
}

test('copies of an entity agree with its owner after any commands, live or late', async () => {
  const markup = `<a-entity id="ID" shared-motions
    keyframes__open="attribute: rotation.y; to: 90; dur: 2000; begin: open; pauseEvents: hold; resumeEvents: go; end: halt"
    keyframes__close="attribute: rotation.y; to: 0; dur: 900; delay: 120; begin: close"
    keyframes__walk="clip: Go; repeat: indefinite; fade: 150; begin: walk; end: halt" keyframes__wave="clip: Side; fade: 100; begin: wave"
    keyframes__jump="clip: *; range: 100 700; then: Go; fade: 100; begin: jump; pauseEvents: hold; resumeEvents: go; end: halt"
    tween="mode: move; end: 3 0 1; duration: 700; startEvents: open" keyframes-timeline="begin: show; pauseEvents: hold; resumeEvents: go">
    <a-entity keyframes="attribute: scale; to: 2 3 4; dur: 1200; timeline: #ID"></a-entity></a-entity>`;
  const page = await join('');
  assert.deepEqual(await page.evaluate(playScripts, { markup, seeds: +(process.env.SEEDS ?? 30) }), []);
  assert.deepEqual(errorsOf(page), []);
  await page.close();
});

test("a text that is refused holds up none of an entity's other motions", async () => {
  const page = await join('<a-entity class="moved" id="owner" shared-motions light></a-entity><a-entity class="moved" id="copy" shared-motions></a-entity>');
  await page.$eval('#owner', (el) => {
    el.setAttribute('keyframes__glow', 'attribute: light.intensity; to: 3');
    el.setAttribute('keyframes__rise', 'attribute: position; to: 0 2 0');
  });
  await pass(2000, page);
  await page.$eval('#copy', (el) => el.setAttribute('shared-motions', document.getElementById('owner').getAttribute('shared-motions')));
  await pass(16, page);
  assert.deepEqual(await page.$eval('#copy', (el) => [el.object3D.position.y, el.hasAttribute('keyframes__glow')]), [2, false]);
  assert.match(errorsOf(page)[0].text, /no motion of this entity moves "light.intensity"/);
  await page.close();
});

test('one line in a networked-aframe schema syncs motions and clips, for a late joiner whose clock is seconds off', async (t) => {
  const relay = await startRelay(() => wallTime, seeded(3));
  t.after(() => relay.close());
  const scripts = [aframePath(LATEST), `/build/aframe/networked-aframe-${NETWORKED}/networked-aframe.min.js`, SCRIPT,
    browser.server.publish(relay.adapterScript, { extension: '.js' })];
  const body = `<a-scene networked-scene="adapter: relay; connectOnLoad: false"><a-assets>
    <template id="door"><a-entity class="moved" ${DOOR} keyframes__pulse="attribute: scale; to: 2 2 2; repeat: indefinite">
      <a-entity class="moved lid" keyframes="attribute: position; to: 0 9 0; dur: 20s"></a-entity></a-entity></template>
    </a-assets></a-scene>`;
  async function enter(skew) {
    const page = await join('', { skew, scripts, body });
    await page.evaluate(async (origin) => {
      await window.AFRAME.inbetween.syncClock(async () => Number(await (await fetch(`${origin}/time`)).text()), { trips: 4 });
      window.NAF.schemas.add({ template: '#door', components: ['shared-motions', { selector: '.lid', component: 'shared-motions' }] });
      const { fetch: send } = window;
      window.sentCount = 0;
      window.fetch = (...request) => ++window.sentCount && send(...request);
      document.querySelector('a-scene').emit('connect');
    }, relay.origin);
    await page.waitForFunction(() => window.NAF.clientId, null, { polling: 20 });
    return page;
  }
  const onDoor = (page, action) => page.$eval('.moved', action);
  /** Gives the owner a frame in which to send, and waits until the other page has the same snapshots. */
  async function expectAgreement(owner, other) {
    await pass(100, owner, other);
    const motions = await onDoor(owner, (el) => JSON.stringify(JSON.parse(el.getAttribute('shared-motions')).motions));
    await other.waitForFunction((expected) => Object.entries(JSON.parse(expected)).every(([name, state]) => {
      const el = document.querySelector('.moved');
      const own = el?.hasLoaded && JSON.parse(el.getAttribute('shared-motions') || '{}').motions?.[name];
      return own?.changed === state?.changed;
    }), motions, { polling: 20, timeout: 20_000 });
    await onDoor(other, (el) => el.getObject3D('mesh') ?? window.giveModel(el));
    for (const wait of [400, 400]) await pass(wait, owner, other);
    near(await valuesOf(other), await valuesOf(owner), 1e-3);
  }

  const first = await enter(3000);
  await first.evaluate(() => window.drive.add('<a-entity networked="template: #door"></a-entity>'));
  await first.waitForFunction(() => document.querySelector('.lid').isPlaying, null, { polling: 20 });
  await onDoor(first, (el) => {
    window.giveModel(el);
    el.setAttribute('keyframes__walk', 'clip: Go; repeat: indefinite');
    el.emit('open');
  });
  await pass(5432, first);
  const second = await enter(-4000);
  await expectAgreement(first, second);
  near(await onDoor(second, (el) => el.getAttribute('rotation').y), 90, 1e-3);

  const sentCount = await first.evaluate(() => window.sentCount);
  for (let frame = 0; frame < 20; frame++) await pass(100, first, second);
  assert.equal(await first.evaluate(() => window.sentCount), sentCount, 'an entity that only moves sends nothing');

  await onDoor(first, (el) => {
    el.emit('close');
    el.setAttribute('keyframes__side', 'clip: Side; fade: 200');
  });
  await expectAgreement(first, second);

  await onDoor(second, (el) => {
    window.NAF.utils.takeOwnership(el);
    el.emit('open');
    el.removeAttribute('keyframes__walk');
    el.setAttribute('keyframes__pulse', 'speed', 0.3);
  });
  await expectAgreement(second, first);
  assert.deepEqual([first, second].flatMap(errorsOf), []);

  await onDoor(first, (el) => el.setAttribute('shared-motions', JSON.stringify({ version: 1, changed: 1, motions: { visible: null } })));
  await first.evaluate(() => window.drive.settle());
  assert.match(first.messages.at(-1).text, /"visible" is not a component of inbetween/);
  await Promise.all([first, second].map((page) => page.close()));
});

test('in examples/room.html, the second view agrees with the first after a reload', async () => {
  const prepare = async (page) => {
    await page.addInitScript({ path: new URL('support/driver.js', import.meta.url).pathname });
    await page.addInitScript(() => (Date.now = () => (window.top.wallTime ??= 1.8e12)));
  };
  const page = await browser.open('/examples/room.html', { prepare, viewport: { width: 400, height: 300 } });
  const ready = () => Promise.all(page.frames().slice(1).map((frame) => frame.evaluate(() => window.drive.ready())));
  const step = (ms) => page.evaluate((delta) => {
    window.wallTime += delta;
    return [0, 1].map((view) => {
      window.frames[view].drive.step(delta);
      const [fan, door, ball] = ['fan', 'door', 'ball'].map((id) => window.frames[view].document.getElementById(id).object3D);
      return [fan.rotation.z, door.rotation.y, ...ball.position];
    });
  }, ms);
  await ready();
  await page.evaluate(() => ['door', 'ball'].forEach((id) => document.getElementById(id).click()));
  await step(1500);
  const reloaded = page.waitForEvent('framenavigated');
  await page.evaluate(() => document.getElementById('reload').click());
  await (await reloaded).waitForLoadState();
  await ready();
  await page.waitForFunction(() => ['door', 'ball'].every((id) => window.frames[1].document.getElementById(id).components['shared-motions'].data), null, { polling: 20 });
  const [first, second] = await step(100);
  near(second, first, 1e-3);
  assert.ok(first[1] < -0.1 && first[1] > -1.7, 'the door is on its way');
  assert.deepEqual(page.messages, []);
  await page.close();
});
