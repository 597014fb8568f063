// The three.js examples do what their words say, and load with nothing to complain of.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startBrowser } from './support/browser.mjs';
import * as examples from './support/examples.mjs';

const browser = await startBrowser();
after(() => browser.close());

const openThree = (path, options) => examples.openThree(browser, path, { draws: true, ...options });

test('examples/walker.html goes as its slider says, waves as it runs, and holds its pinwheel up, clear of its head', async () => {
  const page = await openThree('/examples/walker.html');
  const [idle, run, waving, after] = await page.evaluate(({ frame, scene } = window) => {
    const [walker, head, hand, holding] = ['Character', 'Head', 'RightHand', 'LeftHand'].map((name) => scene.getObjectByName(name));
    const place = (object, up = 0) => object.localToWorld(object.position.clone().set(0, up, 0));
    frame(0);
    return [[0], [3.6], [3.6, 'wave'], [3.6, 'wave']].map(([value, click]) => {
      Object.assign(document.getElementById('pace'), { value }).dispatchEvent(new Event('input'));
      document.getElementById(click)?.click();
      frame(1000);
      const seen = { metres: 0, raised: 0, clear: true };
      for (let step = 0; step < 20; step++) {
        const { z } = walker.position;
        frame(50);
        seen.metres += (walker.position.z - z + 13) % 12 - 1;
        seen.raised += place(hand).y > place(head).y;
        const wheel = place(holding.children[0].children[0]);
        seen.clear &&= wheel.y > place(holding).y && wheel.distanceTo(place(head, 0.14)) > 0.34;
      }
      return [Math.abs(seen.metres).toFixed(1), seen.raised, seen.clear];
    });
  });
  assert.deepEqual({ idle, run, waving, after }, { idle: ['0.0', 0, true], run: ['3.6', 0, true], waving: ['3.6', 20, true], after: ['3.6', 0, true] });
  assert.deepEqual(page.messages, []);
  await page.close();
});

test('examples/walker.html lifts its feet, and neither drags nor sinks them, at every place of its slider', async () => {
  const page = await openThree('/examples/walker.html', { draws: false });
  const gaits = await page.evaluate(({ frame, scene } = window) => {
    const [body, slider] = [scene.getObjectByName('Body'), document.getElementById('pace')];
    const { position } = body.geometry.attributes;
    const sole = Array.from({ length: position.count }, (_, index) => index).filter((index) => position.getY(index) < 0.02 && position.getX(index) > 0);
    const placeSole = () => sole.map((index) => body.localToWorld(body.getVertexPosition(index, body.position.clone())));
    const seen = [];
    frame(0);
    for (slider.value = slider.step; seen.at(-1)?.speed !== slider.valueAsNumber; slider.stepUp()) {
      slider.dispatchEvent(new Event('input'));
      frame(1000);
      const gait = { speed: slider.valueAsNumber, sink: 0, lift: 0, drag: 0 };
      for (let step = 0, before = placeSole(); step < 50; step++) {
        frame(20);
        const points = placeSole();
        const lowest = points.reduce((best, { y }, index) => (y < points[best].y ? index : best), 0);
        const [from, to] = [before[lowest], points[lowest]];
        gait.sink = Math.max(gait.sink, -to.y);
        gait.lift = Math.max(gait.lift, to.y);
        // The character goes back by 12 m now and then.
        if (from.y < 0.002 && to.y < 0.002) gait.drag += Math.abs(((to.z - from.z + 13) % 12) - 1);
        before = points;
      }
      seen.push(gait);
    }
    return seen;
  });
  assert.equal(gaits.length, 12);
  assert.deepEqual(gaits.filter(({ sink, lift, drag }) => sink > 0.012 || lift < 0.03 || drag > 0.03), []);
  await page.close();
});

const openLamp = () => openThree('/examples/configurator.html', { viewport: { width: 340, height: 400 }, draws: false });

test('examples/configurator.html parts one piece after another, keeps the chosen one in the middle, and swells it under the pointer', async () => {
  const page = await openLamp();
  const seen = await page.evaluate(({ frame } = window) => {
    frame(0);
    const { scene } = window;
    const [shade, bulb, swivel] = ['Shade', 'Bulb', 'Swivel'].map((name) => scene.getObjectByName(name));
    const offCentre = () => Math.hypot(...shade.position.clone().project(window.camera).toArray().slice(0, 2)).toFixed(2);
    const settle = () => frame(60_000);
    document.querySelector('[value=Shade]').click();
    frame(0);
    settle();
    const together = offCentre();
    const heights = [bulb, swivel].map(({ position }) => position.y);
    document.getElementById('apart').click();
    frame(200);
    const begun = [bulb, swivel].map(({ position }, index) => position.y !== heights[index]);
    settle();
    const canvas = document.querySelector('canvas');
    const { x, y, width, height } = canvas.getBoundingClientRect();
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x + width / 2, clientY: y + height / 2 }));
    frame(180);
    const overshoots = shade.scale.x > 1.16;
    settle();
    return { together, begun, apart: offCentre(), overshoots, scale: shade.scale.x.toFixed(2), name: canvas.title };
  });
  assert.deepEqual(seen, { together: '0.00', begun: [true, false], apart: '0.00', overshoots: true, scale: '1.15', name: 'Shade' });
  assert.deepEqual(page.messages, []);
  await page.close();
});

test('examples/configurator.html ends a hover when the part leaves a pointer that is still', async () => {
  const page = await openLamp();
  const canvas = await page.locator('canvas').boundingBox();
  const { x, y } = await page.evaluate(() => (window.frame(0), { ...window.scene.getObjectByName('Elbow').position.clone().project(window.camera) }));
  const look = () => page.evaluate(({ frame, scene } = window) => {
    for (let step = 0; step < 3; step++) frame(5000);
    return [scene.getObjectByName('Elbow').scale.x.toFixed(2), document.querySelector('canvas').style.cursor];
  });
  await page.mouse.move(canvas.x + (canvas.width * (1 + x)) / 2, canvas.y + (canvas.height * (1 - y)) / 2);
  assert.deepEqual(await look(), ['1.15', 'pointer']);
  await page.mouse.down();
  await page.mouse.up();
  assert.deepEqual(await look(), ['1.00', '']);
  await page.close();
});

test('examples/configurator.html turns every part at once when the exploded view is reversed midway', async () => {
  const page = await openLamp();
  const late = await page.evaluate(({ frame } = window) => {
    const toggle = () => document.getElementById('apart').click();
    frame(0);
    const parts = window.scene.children.filter(({ name }) => name && name !== 'Base');
    const distances = (place) => parts.map(({ position, userData }) => position.distanceTo(position.clone().fromArray(userData[place])));
    return [['together', 450], ['apart', 450], ['together', 700]].flatMap(([home, ms]) => {
      if (document.getElementById('apart').checked !== (home === 'apart')) toggle();
      frame(60_000);
      toggle();
      frame(ms);
      toggle();
      frame(100);
      const before = distances(home);
      frame(20);
      return parts.filter((_, index) => distances(home)[index] >= before[index]).map(({ name }) => `${name}, going ${home}`);
    });
  });
  assert.deepEqual(late, []);
  await page.close();
});

test('examples/configurator.html has controls that agree with the lamp after Back', async () => {
  const page = await openLamp();
  await page.evaluate(() => ['#apart', '[value=Sage]', '[value=Side]'].forEach((control) => document.querySelector(control).click()));
  await page.goto(new URL('index.html', page.url()).href);
  await page.goBack();
  const seen = await page.evaluate(() => {
    window.frame(60_000);
    const { position, material } = window.scene.getObjectByName('Shade');
    return { checked: [...document.querySelectorAll(':checked')].map(({ value }) => value), height: position.y, color: material.color.getHexString() };
  });
  assert.deepEqual(seen, { checked: ['Whole', 'Tomato'], height: 2.58, color: 'e5533d' });
  await page.close();
});

test('examples/morph.html stops no point when a flight is interrupted, and keeps its proportions when the window changes', async () => {
  const page = await openThree('/examples/morph.html', { draws: false });
  const stopped = await page.evaluate(({ frame, scene } = window) => {
    const choose = (value) => document.querySelector(`[value=${value}]`).click();
    const { position } = scene.children[0].geometry.attributes;
    frame(0);
    return [['spring', 'spring'], ['eased', 'eased'], ['spring', 'eased'], ['eased', 'spring']].map(([first, second]) => {
      ['galaxy', first].forEach(choose);
      frame(60_000);
      choose('knot');
      frame(600);
      [second, 'waves'].forEach(choose);
      const before = position.array.slice();
      frame(16);
      return position.array.filter((_, index) => index % 3 === 0 && [0, 1, 2].every((axis) => position.array[index + axis] === before[index + axis])).length;
    });
  });
  assert.deepEqual(stopped, [0, 0, 0, 0]);

  for (const screen of examples.SCREENS) {
    await examples.resize(page, screen);
    const [camera, canvas] = await page.evaluate(({ frame, renderer: { domElement } } = window) =>
      (frame(0), [window.camera.aspect, domElement.clientWidth / domElement.clientHeight]));
    assert.equal(camera, canvas);
  }
  await page.close();
});

test('examples/instances.html moves and colours its first and last instance', async () => {
  const page = await openThree('/examples/instances.html');
  const [before, later] = await page.evaluate(({ frame, scene } = window) => {
    const [mesh] = scene.children;
    const { instanceMatrix, instanceColor, count } = mesh;
    // A few are enough to try the shaders.
    scene.onBeforeRender = () => (mesh.count = 10);
    scene.onAfterRender = () => (mesh.count = count);
    return [0, 700].map((ms) => (frame(ms), [0, count - 1].flatMap((at) => [instanceMatrix.array[16 * at], instanceMatrix.array[16 * at + 13], instanceColor.getX(at)])));
  });
  assert.deepEqual(later.map((value, index) => Math.abs(value - before[index]) > 0), Array(6).fill(true));
  assert.deepEqual(page.messages, []);
  await page.close();
});
