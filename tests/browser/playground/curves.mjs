// The plot tells the truth about what plays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, atTimes, copied, drawn, follow, linkTo, page, push, type } from './hands.mjs';

/** In the page: each lane's solid curve as values, the dots' distances from it in pixels, and the playhead. */
function readPlot() {
  const area = document.getElementById('plot-area');
  const limits = [...area.querySelectorAll('.limit')].map((label) => [+label.getAttribute('y'), +label.textContent]);
  const solid = [...area.querySelectorAll('.curve')].filter((path) => getComputedStyle(path).strokeDasharray === 'none');
  const heights = solid.map((path) => path.getAttribute('d').split('L').map((point) => +point.split(' ')[1]));
  const at = (samples, element) => samples[Math.round((parseFloat(element.style.left) / 100) * (samples.length - 1))];
  const curves = heights.map((samples, lane) => {
    const [[bottom, least], [top, most]] = limits.slice(2 * lane);
    return samples.map((y) => least + ((y - bottom) / (top - bottom)) * (most - least));
  });
  const playhead = document.getElementById('playhead');
  const { position, rotation } = document.getElementById('box').object3D;
  return {
    jump: Math.max(...curves.flatMap((samples) => samples.slice(1).map((value, index) => Math.abs(value - samples[index])))),
    dots: [...area.querySelectorAll('.handle.value')].map((dot, index) => parseFloat(dot.style.top) - at(heights[index % heights.length], dot)),
    underPlayhead: playhead.hidden ? null : curves.map((samples) => at(samples, playhead)),
    legend: [...document.querySelectorAll('#legend span')].map((value) => +value.textContent),
    height: position.y,
    heading: (rotation.y * 180) / Math.PI,
  };
}

export function curves() {
  test('the curve under the playhead is the box\'s value, on every leg', async () => {
    for (const timing of ['direction: alternate', 'direction: alternate-reverse; keys: 0.1, 0.7', 'yoyo: true', 'direction: alternate; yoyo: true']) {
      await type(`attribute: position.y; to: 2; easing: ease-out-bounce; dur: 1500; repeat: 2; ${timing}`);
      for (const { underPlayhead, height } of await atTimes([500, 1950, 4500], readPlot)) assertNear(underPlayhead, height, 0.01, timing);
    }
  });

  test('there is no playhead while the box is off the curve', async () => {
    await type('attribute: position.y; from: 2; to: 3; delay: 500; fill: none');
    const seen = await atTimes([200, 1000], readPlot);
    assert.deepEqual(seen.map(({ underPlayhead, height }) => [underPlayhead && 'shown', height]), [[null, 1], ['shown', 2.5]]);
  });

  test('a turn by the shortest arc has no spikes, and the dots lie on the curve', async () => {
    for (const typed of [
      'to: 0 270 0, 0 400 0; interpolation: slerp', 'to: 100 0 0, 200 0 0, 300 0 0; interpolation: squad',
      'to: 0 90 0, 0 20 0, 0 60 0; easing: ease-in-out-cubic', 'to: 0 90 0, 0 20 0; keys: 0, 0.2, 1; easing: ease-out-back; easeOver: cycle',
      'to: 0 90 0, 0 20 0; pace: constant; easing: ease-in-quad', 'to: +=0 90 0, -=0 30 0, initial',
    ]) {
      await type(typed);
      const [{ jump, dots, underPlayhead, legend }] = await atTimes([700], readPlot);
      assert.ok(jump < 5, `${typed} jumps by ${jump}°`);
      assertNear(dots, dots.map(() => 0), 1, typed);
      assertNear(underPlayhead, legend, 1.5, typed);
    }
  });

  test('an endless motion plays on past the scrubber\'s end with no seam', async () => {
    const later = 'attribute: rotation.y; from: 0; to: 80; delay: 1s; repeatDelay: 0; repeat: indefinite';
    for (const [typed, span] of [['mode: rotate-continuous; direction: 0 1 0; speed: 250', 4320], [later, 2000]]) {
      await follow(linkTo({ text: typed, time: span - 1 }));
      assert.equal(await page.getAttribute('#scrub', 'max'), `${span}`);
      await push('Play');
      await page.waitForFunction((end) => document.getElementById('scrub').value < end - 1, span);
      await push('Pause');
      const { time } = JSON.parse(Buffer.from((await copied('Copy link')).split('.').at(-2), 'base64url'));
      await drawn();
      const { heading } = await page.evaluate(readPlot);
      const turned = typed === later ? ((time % 1000) * 80) / 1000 : time / 4;
      assert.ok(time >= span, `${time}`);
      assertNear(Math.cos(((heading - turned) * Math.PI) / 180), 1, 1e-4, typed);
    }
    await follow(linkTo({ text: 'mode: texture-move-continuous; direction: 0 1; speed: 0.3', time: 9000 }));
    await drawn();
    const { underPlayhead, legend } = await page.evaluate(readPlot);
    assertNear([underPlayhead, legend], [[0, 2.7], [0, 2.7]], 0.02);
  });
}
