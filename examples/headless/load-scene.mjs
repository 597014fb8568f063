// Runs a built Decentraland scene with no renderer.
//
// This is NOT a sandbox. A context of node:vm only keeps the scene's globals apart: a scene can reach everything that
// this process can. Run only scenes that you trust.
import { existsSync, readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { createTweenRuntime } from 'inbetween/dcl';
import { indexFiles, loadModel } from './files.mjs';
import { engineInfo, GUEST_COMPONENTS, systemModules } from './system.mjs';

/**
 * @typedef {object} HostOptions
 * @property {import('inbetween/dcl').Placement} [player] Where the player starts.
 * @property {(messages: Uint8Array) => void} [onMessages] Gets main.crdt, and then the scene's messages in each tick.
 */

/**
 * Loads the scene in `folder` and runs its first tick.
 *
 * @param {string} folder Has scene.json, the bundle that it names as `main`, and perhaps main.crdt and models.
 * @param {import('inbetween/dcl').TweenRuntimeOptions & HostOptions} [options]
 */
export async function loadScene(folder, { player = {}, onMessages, ...options } = {}) {
  if (!existsSync(`${folder}/scene.json`)) throw new Error(`${folder} is not a scene: it has no scene.json`);
  const metadata = readFileSync(`${folder}/scene.json`, 'utf8');
  const { main } = JSON.parse(metadata);
  if (!existsSync(`${folder}/${main}`)) throw new Error(`${folder} has no ${main}: build the scene first`);
  const code = readFileSync(`${folder}/${main}`, 'utf8');
  const files = indexFiles(folder);

  // An SDK that is too old to know the flag always plays sequences itself.
  const sequences = code.includes('ENABLE_SDK_TWEEN_SEQUENCE') ? 'native' : 'sdk';
  const runtime = createTweenRuntime({ sequences, ...options });
  const sources = new Set();
  const start = runtime.time;
  let ticks = 0;

  /** @param {Uint8Array} messages */
  function exchange(messages) {
    const reply = runtime.exchange(messages);
    for (const entity of runtime.entities()) {
      const source = runtime.source(entity);
      if (source && !sources.has(source)) loadModel(runtime, files, source);
      sources.add(source);
    }
    onMessages?.(messages);
    return [reply, engineInfo(ticks++, (runtime.time - start) / 1000)];
  }

  /** Moves the player, and the camera at the player's eyes. @param {import('inbetween/dcl').Placement} placement */
  function placePlayer({ position = { x: 0, y: 0, z: 0 }, rotation }) {
    runtime.place(1, { position, rotation });
    runtime.place(2, { position: { ...position, y: position.y + 1.75 }, rotation });
  }

  // The scene starts with the editor's entities, and the runtime must have those too.
  const saved = files.read('main.crdt');
  placePlayer(player);
  const state = [saved ?? new Uint8Array(), ...exchange(saved ?? new Uint8Array()), ...GUEST_COMPONENTS];

  /** What the scene has given to `setImmediate`, as the SDK's React does. @type {(() => void)[]} */
  const immediates = [];
  const module = { exports: {} };
  runInNewContext(code, {
    module, exports: module.exports, console, TextDecoder, TextEncoder,
    Uint8Array, // the SDK's decoder refuses the bytes of another context
    ENABLE_SDK_TWEEN_SEQUENCE: sequences !== 'native',
    setImmediate: (/** @type {() => void} */ callback) => void immediates.push(callback),
    fetch: () => Promise.reject(new Error('this host has no network')),
    WebSocket: class { send() {} close() {} },
    require: systemModules({
      crdtGetState: () => ({ hasEntities: saved !== undefined, data: state }),
      crdtSendToRenderer: (/** @type {{ data: Uint8Array }} */ { data }) => ({ data: exchange(data) }),
      getSceneInformation: () => ({ urn: '', content: [], metadataJson: metadata, baseUrl: '' }),
      readFile: (/** @type {{ fileName: string }} */ { fileName }) => ({ content: files.require(fileName), hash: '' }),
    }),
  }, { filename: main });
  const scene = /** @type {{ onStart?(): Promise<void>, onUpdate?(seconds: number): Promise<void> }} */ (module.exports);
  await scene.onStart?.();
  await scene.onUpdate?.(0);

  return {
    runtime,
    placePlayer,
    /** Moves the clock on, and runs one tick of the scene. @param {number} ms */
    async tick(ms) {
      runtime.step(ms);
      for (const callback of immediates.splice(0)) callback();
      await scene.onUpdate?.(ms / 1000);
    },
  };
}
