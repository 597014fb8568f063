// What WebGLRenderer and WebGPURenderer really draw of instances and arrays, on old releases and new.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { startBrowser } from './support/browser.mjs';

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader'];
const browser = await startBrowser({ flags: WEBGPU });
after(() => browser.close());

const [BLACK, WHITE, RED, BLUE] = ['0,0,0', '255,255,255', '255,0,0', '0,0,255'];
const pixelsOf = (url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));

/** Runs in the page. `draw` gives a picture of a view from -1 to 1; `grow` makes the engine's memory grow. */
async function setUp(release, webgpu) {
  const THREE = await import(`/node_modules/${release}/build/three.${webgpu ? 'webgpu' : 'module'}.js`);
  const { animateInstances, createAnimator } = await import('/dist/three.mjs');
  const renderer = webgpu ? new THREE.WebGPURenderer({ alpha: false }) : new THREE.WebGLRenderer();
  await renderer.init?.();
  if (webgpu && !renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU');
  const scene = new THREE.Scene();
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  const animator = createAnimator();
  const square = new THREE.PlaneGeometry(0.5, 0.5);
  renderer.setSize(40, 40);

  function meshOf(count, material = new THREE.MeshBasicMaterial()) {
    const mesh = new THREE.InstancedMesh(square, material, count);
    for (let i = 0; i < count; i++) mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i ? 9 : -0.5, 0, 0));
    return mesh;
  }
  function grow() {
    animator.engine.wasm.memory.grow(1);
  }
  async function draw(object) {
    // WebGPURenderer uploads some things once in each frame.
    await new Promise(requestAnimationFrame);
    renderer.render(scene.clear().add(object), camera);
    return renderer.domElement.toDataURL();
  }
  return { THREE, animator, animate: (mesh) => animateInstances(animator, mesh), meshOf, grow, draw };
}

/** The colours at x = -0.5 and 0.5 in each picture that `scene` gives. */
async function drawn(page, scene, ...given) {
  const pictures = await page.evaluate(`(${scene})(window.tools, ...${JSON.stringify(given)})`);
  assert.deepEqual(page.messages.filter(({ type }) => type !== 'warning'), []);
  return pictures.map((url) => {
    const { data } = pixelsOf(url);
    return [10, 30].map((x) => data.subarray(4 * (20 * 40 + x)).subarray(0, 3).join());
  });
}

for (const [release, webgpu] of [['three-r125'], ['three'], ['three-r170', true], ['three', true]]) {
  test(`${release}, ${webgpu ? 'WebGPU' : 'WebGL'}`, async (t) => {
    const page = await browser.open(browser.server.publish('<!doctype html>'));
    await page.evaluate(`(${setUp})('${release}', ${webgpu}).then((tools) => void (window.tools = tools))`);

    // WebGPURenderer keeps a few matrices as uniforms, and many as attributes.
    for (const [count, early] of [[2, false], [2, true], ...(webgpu ? [[1100, false], [1100, true]] : [])]) {
      await t.test(`${count} instances ${early ? 'that were drawn before ' : ''}move, take a late colour, and outlast growth and disposal`, async () => {
        const frames = await drawn(page, async ({ animator, animate, meshOf, grow, draw }, total, drawsFirst) => {
          const mesh = meshOf(total);
          if (drawsFirst) await draw(mesh);
          const instances = animate(mesh);
          let calls = 0;
          mesh.onBeforeRender = () => calls++;
          const pictures = [await draw(mesh)];
          instances.play('attribute: position; to: 1 0 0');
          instances.play('attribute: color; to: red');
          animator.step(1000);
          pictures.push(await draw(mesh));
          grow();
          instances.to({ position: [0, 0, 0], color: 'blue' });
          animator.step(1000);
          pictures.push(await draw(mesh));
          instances.dispose();
          grow();
          return [...pictures, await draw(mesh)].slice(0, calls);
        }, count, early);
        assert.deepEqual(frames, [[WHITE, BLACK], [BLACK, RED], [BLUE, BLACK], [BLUE, BLACK]]);
      });
    }

    await t.test('two meshes with one instanceMatrix are whole after both are disposed of', async () => {
      const frames = await drawn(page, async ({ animator, animate, meshOf, grow, draw }) => {
        const meshes = [meshOf(2), meshOf(2)];
        meshes[1].instanceMatrix = meshes[0].instanceMatrix;
        const both = meshes.map(animate);
        both[0].to({ position: [1, 0, 0] });
        animator.step(1000);
        const first = await draw(meshes[1]);
        for (const instances of both) instances.dispose();
        grow();
        meshes[0].instanceMatrix.needsUpdate = true;
        return [first, await draw(meshes[0]), await draw(meshes[1])];
      });
      assert.deepEqual(frames, [[BLACK, WHITE], [BLACK, WHITE], [BLACK, WHITE]]);
    });

    await t.test('an attribute is drawn where it has been moved to', async () => {
      const frames = await drawn(page, async ({ THREE, animator, draw }) => {
        const mesh = new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5).translate(-0.5, 0, 0), new THREE.MeshBasicMaterial());
        const { position } = mesh.geometry.attributes;
        animator.to(position, { array: position.array.map((number, i) => number + (i % 3 ? 0 : 1)) });
        const first = await draw(mesh);
        animator.step(1000);
        return [first, await draw(mesh)];
      });
      assert.deepEqual(frames, [[WHITE, BLACK], [BLACK, WHITE]]);
    });

    if (!webgpu) {
      await t.test('a ShaderMaterial is given the colour that setColorAt gives it', async () => {
        const [[moved, set]] = await drawn(page, async ({ THREE, animator, animate, meshOf, draw }) => {
          const mesh = meshOf(2, new THREE.ShaderMaterial({
            vertexShader: 'varying vec3 tint; void main() { tint = instanceColor; gl_Position = instanceMatrix * vec4(position, 1.0); }',
            fragmentShader: 'varying vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }',
          }));
          mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0.5, 0, 0));
          mesh.setColorAt(1, new THREE.Color('#808080'));
          animate(mesh).play('attribute: color; to: #808080', { count: 1 });
          animator.step(1000);
          return [await draw(mesh)];
        });
        const grey = release === 'three' ? '55,55,55' : '128,128,128';
        assert.deepEqual([moved, set], [grey, grey]);
      });
    }
    await page.close();
  });
}

test('examples/morph.html draws another cloud when a layout is chosen', async () => {
  const prepare = (page) => page.addInitScript(() => {
    let frame, time = 1e6;
    window.requestAnimationFrame = (callback) => ((frame = callback), 1);
    // The picture has to be taken before the browser clears it.
    window.pictureAfter = (ms) => (frame((time += ms)), document.querySelector('canvas').toDataURL());
  });
  const page = await browser.open('/examples/morph.html', { prepare });
  const pictures = await page.evaluate(() => [(document.querySelector('[value=globe]').click(), window.pictureAfter(0), window.pictureAfter(3000)), (document.querySelector('[value=waves]').click(), window.pictureAfter(3000))]);
  const [globe, waves] = pictures.map((url) => {
    const { data, width } = pixelsOf(url);
    return new Set(Array.from({ length: data.length / 4 }, (_, i) => data[4 * i + 3] && Math.floor(i / width))).size;
  });
  assert.ok(waves > 50 && globe > 1.2 * waves, `the globe is ${globe} rows high, and the waves ${waves}`);
  assert.deepEqual(page.messages.filter(({ type }) => type !== 'warning'), []);
  await page.close();
});
