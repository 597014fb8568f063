// Runs in the page: what the checks are written with.
(() => {
  const { drive } = window;
  const stage = () => document.getElementById('stage');
  const show = (value) => JSON.stringify(value);

  /** Vectors and colours as lists of numbers; a colour's are 0 to 255. */
  function numbers(value) {
    if (/^#[0-9a-f]{6}$/i.test(value)) return [1, 3, 5].map((at) => parseInt(value.substr(at, 2), 16));
    if (typeof value === 'string') return value.trim().split(/\s+/).map(Number);
    if (Array.isArray(value)) return value;
    if (typeof value !== 'object') return [value];
    return [...('r' in value ? 'rgb' : 'xyzw')].map((name) => value[name]).filter((part) => part !== undefined);
  }

  function isNear(actual, expected, tolerance) {
    const [got, wanted] = [actual, expected].map(numbers);
    return got.length === wanted.length && got.every((part, i) => Math.abs(part - wanted[i]) <= tolerance);
  }

  /** A glTF of three triangles: Door and Wall, which share a red material, and Glass. */
  function modelURL() {
    const corners = btoa(String.fromCharCode(...new Uint8Array(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer)));
    return URL.createObjectURL(new Blob([JSON.stringify({
      asset: { version: '2.0' },
      scene: 0,
      scenes: [{ nodes: [0, 1, 2] }],
      nodes: ['Door', 'Wall', 'Glass'].map((name, mesh) => ({ name, mesh })),
      meshes: [0, 0, 1].map((material) => ({ primitives: [{ attributes: { POSITION: 0 }, material }] })),
      materials: [
        { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } },
        { pbrMetallicRoughness: { baseColorFactor: [0, 0, 1, 0.5] }, alphaMode: 'BLEND' },
      ],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners}` }],
    })]));
  }

  const nextModel = (el) => new Promise((resolve, reject) => {
    el.addEventListener('model-loaded', resolve);
    el.addEventListener('model-error', ({ detail }) => reject(new Error(`${detail.src} did not load`)));
  });

  window.help = {
    isNear,
    modelURL: modelURL(),
    nextModel,
    loaded: (el) => el.getObject3D('mesh') ?? nextModel(el),
    scene: () => document.querySelector('a-scene'),
    step: (delta) => drive.step(delta),
    settle: drive.settle,
    draw: drive.draw,
    add: (html, parent = stage()) => drive.add(html, parent),
    mixins: (html) => drive.add(html, document.querySelector('a-assets')),

    near(actual, expected, tolerance = 1e-4) {
      if (!isNear(actual, expected, tolerance)) throw new Error(`${show(numbers(actual))} is not ${show(expected)}`);
    },

    same(actual, expected) {
      if (show(actual) !== show(expected)) throw new Error(`${show(actual)} is not ${show(expected)}`);
    },

    x: (el) => el.getAttribute('position').x,

    /** The motions that the scene's engine holds. */
    count: () => window.help.scene().systems.inbetween.clock.stage?.count ?? 0,

    /** Lists the components' events that bubble to the document, until the check ends. */
    record(describe = ({ type }) => type.replace('animation', '')) {
      const heard = [];
      for (const type of ['animationstart', 'animationend', 'animationstop', 'keyframe']) {
        document.addEventListener(type, (event) => heard.push(describe(event)), { signal: check.signal });
      }
      return heard;
    },

    /** What `action` sends to the console, kept from reaching it. */
    async logged(action) {
      const { warn, error } = console;
      const said = [];
      console.warn = (text, element) => said.push({ level: 'warn', text: String(text), element });
      console.error = (text, element) => said.push({ level: 'error', text: String(text), element });
      try {
        await action();
        await drive.settle();
      } finally {
        Object.assign(console, { warn, error });
      }
      return said;
    },

    /** A canvas whose left half is red and right half blue. */
    image() {
      const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
      const context = canvas.getContext('2d');
      ['#f00', '#00f'].forEach((color, i) => Object.assign(context, { fillStyle: color }).fillRect(32 * i, 0, 32, 64));
      return canvas;
    },

    async clear() {
      check.abort();
      check = new AbortController();
      for (const child of [...stage().children]) stage().removeChild(child);
      await drive.settle();
      document.querySelector('a-assets').textContent = '';
      if (this.count()) throw new Error(`${this.count()} motions outlived their entities`);
    },
  };
  let check = new AbortController();
})();
