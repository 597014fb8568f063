// Runs in a page of any browser: each case draws with a real renderer, and says what colours it should see.
import * as inbetween from '/dist/three.mjs';
import instances from './instances.js';
import objects from './objects.js';
import textures from './textures.js';

const SIZE = 40;
const COLORS = { black: [0, 0, 0], white: [255, 255, 255], red: [255, 0, 0], lime: [0, 255, 0], blue: [0, 0, 255] };

function context2d(width, height) {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true });
}

async function rendererOf(THREE) {
  if (!THREE.WebGPURenderer) return new THREE.WebGLRenderer();
  const renderer = await new THREE.WebGPURenderer().init();
  if (!renderer.backend.isWebGPUBackend) throw new Error('WebGPURenderer has fallen back to WebGL');
  return renderer;
}

/** What a case is given. Its camera sees from -1 to 1. */
function toolsOf(THREE, renderer) {
  const scene = new THREE.Scene();
  const screen = context2d(SIZE, SIZE);
  const flat = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  const tools = {
    THREE, inbetween, renderer, scene, flat, looks: 0,
    animator: inbetween.createAnimator(),

    /** Adds a square at `x`. Its material is given, or is a plain one with these parameters. */
    square(x, material = {}, size = 1) {
      const made = material.isMaterial || Array.isArray(material) ? material : new THREE.MeshBasicMaterial(material);
      const mesh = new THREE.Mesh(new THREE.PlaneGeometry(size, size), made).translateX(x);
      scene.add(mesh);
      return mesh;
    },

    /** An image of upright stripes. */
    stripes(colors = ['red', 'lime', 'blue']) {
      const context = context2d(64, 64);
      const width = Math.ceil(64 / colors.length);
      colors.forEach((fillStyle, i) => Object.assign(context, { fillStyle }).fillRect(width * i, 0, width, 64));
      return context.canvas;
    },

    /** Draws, and gives the colours at x = -0.5 and 0.5. */
    draw(camera = flat) {
      renderer.render(scene, camera);
      screen.fillRect(0, 0, SIZE, SIZE);
      screen.drawImage(renderer.domElement, 0, 0);
      return [0.25, 0.75].map((x) => [...screen.getImageData(x * SIZE, SIZE / 2, 1, 1).data.slice(0, 3)]);
    },

    /** Draws on a new frame, and throws unless it shows these two colours. */
    async see(left, right, camera) {
      await new Promise(requestAnimationFrame);
      const [seen, wanted] = [tools.draw(camera), [left, right].map((color) => COLORS[color] ?? color)];
      tools.looks++;
      if (seen.flat().every((value, i) => Math.abs(value - wanted.flat()[i]) <= 2)) return;
      throw new Error(`look ${tools.looks} shows ${seen.join(' and ')}, not ${wanted.join(' and ')}`);
    },

    same(actual, expected) {
      if (actual !== expected) throw new Error(`${actual}, not ${expected}`);
    },
  };
  return tools;
}

/** Gives each case's name, with "ok" or what went wrong. `path` is that of a build of three.js. */
export async function runCases(path) {
  const THREE = await import(path);
  const renderer = await rendererOf(THREE);
  renderer.setSize(SIZE, SIZE);
  const results = {};
  for (const [name, run] of Object.entries({ ...objects, ...textures, ...(renderer.isWebGPURenderer ? {} : instances) })) {
    const tools = toolsOf(THREE, renderer);
    results[name] = await run(tools).then(() => (tools.looks ? 'ok' : 'it never looked'), String);
    tools.animator.dispose();
  }
  return results;
}
