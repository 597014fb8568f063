// The golden hash, the three.js cases and an A-Frame scene, in the browsers that are not Chromium.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { bytes, golden, hash } from '../browser/support/golden.mjs';
import { aframePath, LATEST, SCRIPT } from '../browser/support/scene.mjs';
import { startServer } from '../browser/support/server.mjs';
import { browsers } from './launch.mjs';

const SCENE = `<script src="${aframePath(LATEST)}"></script><script src="${SCRIPT}"></script>
  <a-scene embedded background="color: black" style="width: 100px; height: 100px">
    <a-box position="-9 1.6 -3" material="shader: flat; color: red"
      keyframes="attribute: position; to: 0 1.6 -3; dur: 300" keyframes__color="attribute: material.color; to: #2080c0; dur: 300"></a-box>
  </a-scene>`;

/** On the scene's own frames. Gives the colour in the middle once the box is there. */
async function playScene() {
  const [scene, box] = document.querySelectorAll('a-scene, a-box');
  while (box.object3D?.position.x !== 0 || !box.hasLoaded || !scene.renderStarted || scene.time < 400) await new Promise(requestAnimationFrame);
  scene.renderer.render(scene.object3D, scene.camera);
  const context = document.createElement('canvas').getContext('2d');
  context.drawImage(scene.canvas, 0, 0, 100, 100);
  return [...context.getImageData(50, 50, 1, 1).data];
}

const server = await startServer();
after(() => server.close());

/** The page posts what it found to this server, which is the browser's proxy too, and refuses all else. */
async function startInbox(t) {
  const inbox = createServer(async (request, response) => {
    if (request.url === '/report') inbox.emit('report', await json(request));
    else t.diagnostic(`refused ${request.url}`);
    response.writeHead(request.url === '/report' ? 204 : 403).end();
  });
  inbox.on('connect', (request, socket) => (t.diagnostic(`refused ${request.url}`), socket.destroy()));
  t.after(() => inbox.close().closeAllConnections());
  await once(inbox.listen(0, '127.0.0.1'), 'listening');
  return { port: inbox.address().port, report: once(inbox, 'report') };
}

const pageFor = (port) => `<!doctype html><script>
  const errors = [];
  console.error = (...words) => errors.push(words.join(' '));
  addEventListener('error', ({ message }) => errors.push(message));
</script>${SCENE}<script type="module">
  const found = {
    agent: navigator.userAgent,
    hash: await (${hash})([${bytes}]).then(String, String),
    scene: await Promise.race([(${playScene})().catch(String), new Promise((resolve) => setTimeout(resolve, 120_000, 'it never arrived'))]),
    three: await import('/tests/browser/three/run.js')
      .then(({ runCases }) => runCases('/node_modules/three/build/three.module.js')).catch((error) => ({ starting: String(error) })),
  };
  fetch('http://127.0.0.1:${port}/report', { method: 'POST', mode: 'no-cors', body: JSON.stringify({ ...found, errors }) });
</script>`;

for (const [name, open] of Object.entries(browsers)) {
  test(name, { timeout: 300_000 }, async (t) => {
    const { port, report } = await startInbox(t);
    await open(t, server.origin + server.publish(pageFor(port)), port);
    const [found] = await report;
    t.diagnostic(found.agent);
    await t.test('SIMD wasm gives the golden hash', () => assert.equal(found.hash, String(golden)));
    await t.test('an A-Frame scene plays', () => assert.deepEqual(found.scene, [32, 128, 192, 255]));
    for (const [title, result] of Object.entries(found.three)) await t.test(`three.js: ${title}`, () => assert.equal(result, 'ok'));
    assert.deepEqual(found.errors, []);
  });
}
