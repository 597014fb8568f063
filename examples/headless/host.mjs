// Bundles a Decentraland scene, runs it with no renderer, and prints where its entities are.
//
//     node examples/headless/host.mjs [SCENE]
//
// A context of node:vm keeps the scene's globals apart. It is no defence against a hostile scene.
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { createTweenRuntime } from 'inbetween/dcl';

const TICKS_A_SECOND = 30;
const entry = process.argv[2] ?? fileURLToPath(new URL('scene.js', import.meta.url));
const { outputFiles } = await build({ entryPoints: [entry], bundle: true, format: 'cjs', external: ['~*'], write: false });

const runtime = createTweenRuntime({ sequences: 'native' });
const modules = {
  '~system/EngineApi': {
    crdtSendToRenderer: async ({ data }) => ({ data: [runtime.exchange(data)] }),
    crdtGetState: async () => ({ hasEntities: false, data: [] }),
    sendBatch: async () => ({ events: [] }),
  },
  '~sdk/all-composites': { compositeFromLoader: {} },
};

const module = { exports: {} };
runInNewContext(outputFiles[0].text, {
  module, console, TextDecoder, TextEncoder,
  Uint8Array, // the SDK's decoder refuses the bytes of another context
  require: (name) => modules[name] ?? {},
  ENABLE_SDK_TWEEN_SEQUENCE: false,
});
const scene = module.exports;
await scene.onStart?.();
await scene.onUpdate(0);

for (let second = 1; second <= 6; second++) {
  for (let tick = 0; tick < TICKS_A_SECOND; tick++) {
    runtime.step(1000 / TICKS_A_SECOND);
    await scene.onUpdate(1 / TICKS_A_SECOND);
  }
  const places = runtime.changes().sort((a, b) => a - b).map((entity) => {
    const { position } = runtime.transform(entity, { space: 'world' });
    return `${entity} at ${Object.values(position).map((metres) => metres.toFixed(1)).join(' ')}`;
  });
  console.log(`${second} s: ${places.join(', ')}`);
}
runtime.dispose();
