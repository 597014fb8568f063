// One motion: typing it, dragging it, and what the preview makes of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createClip } from 'inbetween';
import { atTimes, button, centreOf, dragBy, drawn, HOP, page, positionOf, push, scrubTo, slider, sliderSays, text, type } from './hands.mjs';

/** `later` is a part of the plot's width, and `up` is in pixels. */
async function drag(name, later, up) {
  const { width } = await page.locator('#plot-area').boundingBox();
  await dragBy(slider(name), later * width, -up);
}

export function editing() {
  test('typing moves the plot and the preview, and scrubbing shows the engine\'s values', async () => {
    await type('');
    await page.keyboard.insertText('attribute: position; to: ');
    await page.keyboard.type('4 2 -5');
    assert.equal(await sliderSays('Key 2, x', 'aria-valuenow'), '4');
    await scrubTo(3);
    const expected = createClip(await text()).sample(300, { value: '0 1 -5' }).value;
    assert.deepEqual(await positionOf('box'), expected);
    assert.equal(await page.textContent('#legend'), 'x 1.2y 1.3z -5');
    assert.equal(await sliderSays('Time', 'aria-valuetext'), '0.30 of 1.00 seconds');
  });

  test('dragging a key rewrites that key alone, and one undo takes it back', async () => {
    const typed = 'Property:position.y ;\u00a0from: 1\n  TO: 3.0 ,1  keys: 0% .5  100%; dur: 2s;';
    await type(typed);
    await drag('Key 2, time', 0.25, 0);
    assert.equal(await text(), typed.replace('.5 ', '0.75 '));
    await page.keyboard.press('Control+z');
    assert.equal(await text(), typed);
    await button('Redo').click();
    assert.match(await text(), /0\.75/);
  });

  test('a key that was dragged onto the last one can be dragged back', async () => {
    await type(HOP);
    await drag('Key 2, time', 0.6, 0);
    assert.equal(await text(), HOP.replace('0.5', '1'));
    await drag('Key 2, time', -0.5, 0);
    assert.equal(await text(), HOP);
  });

  test('dragging a value rewrites that value alone, and the preview follows', async () => {
    await type(HOP);
    await scrubTo(5);
    const { y: top } = await centreOf(slider('Key 2, y'));
    const { y: bottom } = await centreOf(slider('Key 1, y'));
    await drag('Key 2, y', 0.005, (top - bottom) / 2);
    assert.equal(await text(), HOP.replace('to: 3', 'to: 2'));
    assert.deepEqual(await positionOf('box'), [0, 2, -5]);
  });

  for (const [what, typed, name, key, expected] of [
    ['adds the keys that were left out', 'to: 0 9 0, 0 0 0\ndur: 1s', 'Key 2, time', 'Shift+ArrowLeft', 'to: 0 9 0, 0 0 0;\nkeys: 0, 0.4, 1\ndur: 1s'],
    ['adds the from that was left out', 'attribute: scale.x; to: 2', 'Key 1, x', 'PageUp', 'attribute: scale.x; from: 1.1; to: 2'],
    ['trades time between durations', 'attribute: scale.x; to: 2, 3, 4; durations: 1s, 500, 0.5s; dur: 9s', 'Key 2, time', 'ArrowRight',
      'attribute: scale.x; to: 2, 3, 4; durations: 1020, 480, 0.5s; dur: 9s'],
    ['stops a key at its neighbour', 'attribute: scale.x; to: 2, 3, 4; keys: 0, 0.2, 0.6, 1', 'Key 2, time', 'End',
      'attribute: scale.x; to: 2, 3, 4; keys: 0, 0.6, 0.6, 1'],
    ['writes out keys that were mended', 'attribute: scale.x; to: 2, 3; keys: 0.5, 0', 'Key 2, time', 'ArrowRight',
      'attribute: scale.x; to: 2, 3; keys: 0, 0.51, 1'],
    ['changes a colour', 'attribute: color; to: rgb(0, 0, 9), red', 'Key 3, g', 'PageUp', 'attribute: color; to: rgb(0, 0, 9), #ff0a00'],
    ['changes a boolean', 'attribute: visible; to: false, false', 'Key 3, value', 'ArrowUp', 'attribute: visible; to: false, true'],
    ['changes a vector with commas', 'attribute: scale; to: 2, 1, 1', 'Key 2, x', 'ArrowDown', 'attribute: scale; to: 1.99 1 1'],
    ['knows that reverse starts at to', 'attribute: scale.x; to: 2; dir: reverse', 'Key 1, x', 'ArrowUp', 'attribute: scale.x; to: 2.01; dir: reverse'],
    ['keeps a value relative', 'attribute: scale; to: -=0.5 0 0, +=1 =2 =3', 'Key 2, y', 'ArrowUp', 'attribute: scale; to: -=0.5 -0.01 0, +=1 =2 =3'],
    ['moves a key under an easing of the cycle', 'attribute: scale.x; to: 2, 3; keys: 0, 0.25, 1; easing: ease-in-quad; easeOver: cycle', 'Key 2, time',
      'Shift+ArrowRight', 'attribute: scale.x; to: 2, 3; keys: 0, 0.36, 1; easing: ease-in-quad; easeOver: cycle'],
    ['gives a constant pace no keys', 'attribute: scale.x; to: 2, 5; pace: constant', 'Key 2, x', 'ArrowRight', 'attribute: scale.x; to: 2, 5; pace: constant'],
  ]) {
    test(`the keyboard ${what}`, async () => {
      await type(typed);
      await slider(name).press(key);
      assert.equal(await text(), expected);
    });
  }

  test('a constant pace shows its keys where the engine passes them', async () => {
    await type('attribute: scale.x; to: 2, 5; pace: constant');
    assert.ok(Math.abs((await sliderSays('Key 2, time', 'aria-valuenow')) - 0.25) < 0.002);
  });

  test('an error is marked at its place, and the last good motion keeps playing', async () => {
    await type(HOP);
    await button('Play').click();
    await type(`\u2003${HOP}; easing: ease-in-quda`);
    assert.equal(await page.textContent('#mirror .error'), 'ease-in-quda');
    assert.equal(await page.getAttribute('#text', 'aria-invalid'), 'true');
    assert.equal(await sliderSays('Key 2, y', 'aria-disabled'), 'true');
    const [, y] = await positionOf('box');
    await page.waitForFunction((old) => document.getElementById('box').object3D.position.y !== old, y);
    await button('Pause').click();
    assert.deepEqual(await positionOf('box'), await positionOf('box'));
    await page.getByRole('button', { name: /^Error .*ease-in-quad/ }).click();
    await page.keyboard.insertText('linear');
    assert.equal(await page.textContent('#notes'), '');
  });

  test('warnings are marked too', async () => {
    await type('attribute: postion; to: 1, 2; keys: 0, 1');
    assert.deepEqual(await page.locator('#mirror .warning').allTextContents(), ['postion', '0, 1']);
    assert.match(await page.textContent('#notes'), /too few.*cannot move "postion"/);
  });

  test('what only a page of A-Frame has is named, and not passed over', async () => {
    await type('to: 0 90 0; node: Head; timeline: #tour');
    assert.deepEqual(await page.locator('#mirror .warning').allTextContents(), ['Head', '#tour']);
    await type('clip: Run; fade: 300');
    assert.equal(await page.textContent('#mirror .error'), 'Run');
    assert.match(await page.textContent('#notes'), /add a model/);
  });

  test('each preset is clean and moves', async () => {
    const presets = await page.locator('#presets button').all();
    const plot = await page.locator('#plot-area').boundingBox();
    assert.equal(presets.length, 12);
    for (const preset of presets) {
      await preset.press('Enter');
      assert.equal(await preset.getAttribute('aria-current'), 'true');
      assert.equal(await page.textContent('#notes'), '');
      await drawn();
      const atStart = await page.textContent('#legend');
      await page.mouse.click(plot.x + 0.37 * plot.width, plot.y + plot.height - 5);
      await drawn();
      assert.notEqual(await page.textContent('#legend'), atStart, await preset.textContent());
    }
    await page.waitForFunction(() => {
      const { map } = document.getElementById('box').getObject3D('mesh').material;
      return map?.offset.y > 0 && map.wrapT === THREE.RepeatWrapping;
    });
  });

  test('every property in the help can be typed as it is shown', async () => {
    await push('What can I write?');
    const samples = await page.locator('dt:visible').allTextContents();
    await push('Close');
    assert.ok(samples.length > 10);
    for (const sample of samples) {
      await type(`attribute: position; to: 0 2 -5${sample.startsWith('keys') ? ', 0 1 -5' : ''}; ${sample}`);
      assert.equal(await page.textContent('#notes'), '', sample);
    }
  });

  test('odd motions do no harm', async () => {
    for (const odd of [
      'to: 0 0 0; dur: 0', 'attribute: position; to: 1e18 0 0', 'attribute: light.intensity; to: 3; delay: -200; speed: -1',
      'attribute: geometry.width; to: 3', 'mode: scale; end: 0 0 0',
      'mode: move-rotate-scale; positionEnd: 1 2 3; rotationEnd: 0 9 0; scaleEnd: 2 2 2; duration: 1s',
      'attribute: emissive; to: color(srgb 4 2 0); spring: bouncy', 'attribute: scale; to: 1 1 1; spring: smooth; repeat: indefinite',
      `attribute: position.x; to: ${Array.from({ length: 500 }, (_, i) => i % 7)}`,
    ]) {
      await type(odd);
      await drawn();
      assert.equal(await page.textContent('#notes'), '', odd);
      assert.doesNotMatch(await page.innerHTML('main'), /NaN|Infinity/, odd);
    }
  });

  test('key presses make even steps, which the opposite key undoes', async () => {
    const fade = 'attribute: opacity; from: 1; to: 0.123, 1; keys: 0, 0.333, 1';
    await type(fade);
    await slider('Key 2, value').focus();
    for (let press = 1; press <= 10; press++) {
      await page.keyboard.press('Shift+ArrowUp');
      assert.equal(await text(), fade.replace('0.123', (123 + 100 * press) / 1000));
    }
    for (const key of [...Array(10).fill('Shift+ArrowDown'), 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
    assert.equal(await text(), fade);
  });

  test('undo and redo leave the caret at the change', async () => {
    await type('to: 0 90 0; dur: 100');
    await slider('Key 2, y').press('ArrowUp');
    await page.locator('#text').evaluate((field) => field.focus() ?? field.setSelectionRange(7, 7));
    await page.keyboard.type('9');
    await page.keyboard.press('Control+z');
    await page.keyboard.type('2');
    assert.equal(await text(), 'to: 0 921 0; dur: 100');
    for (const key of ['Control+z', 'Control+y', '5']) await page.keyboard.press(key);
    assert.equal(await text(), 'to: 0 9251 0; dur: 100');
  });

  test('the short names of a primitive move it, and the next text starts from rest', async () => {
    const seen = [];
    for (const typed of ['attribute: color; from: red; to: blue', 'attribute: opacity; to: 0.5', 'attribute: Width; to: 3', 'attribute: quaternion; to: 0 1 0 0']) {
      await type(typed);
      seen.push(...await atTimes([1000], () => {
        const { material, geometry, parent } = document.getElementById('box').getObject3D('mesh');
        return [document.getElementById('notes').textContent, material.color.getHexString(), material.opacity, geometry.parameters.width, parent.quaternion.y];
      }));
    }
    assert.deepEqual(seen, [['', '0000ff', 1, 1, 0], ['', 'ff6b6b', 0.5, 1, 0], ['', 'ff6b6b', 1, 3, 0], ['', 'ff6b6b', 1, 1, 1]]);
  });

  test('a slip gets the right spelling', async () => {
    for (const [typed, right] of [
      ['attribute: positon; to: 1 1 1', 'position'], ['attribute: material.colour; to: red', 'material.color'], ['attribute: opactiy; to: 0', 'opacity'],
      ['attribute: rotaton.y; to: 9', 'rotation.y'], ['mdoe: move', 'mode'], ['direction: 0 1 0; mod: rotate-continuous', 'mode'],
    ]) {
      await type(typed);
      assert.ok((await page.textContent('#notes')).includes(`did you mean "${right}"?`), typed);
    }
  });
}
