// Joins the SDK's engine to its host, as the entry of @dcl/sdk does. That package would bring its
// whole tool chain along; in a scene of your own, write `export * from '@dcl/sdk'` instead.
import { engine } from '@dcl/ecs';
import { crdtGetState, crdtSendToRenderer } from '~system/EngineApi';

/** @type {import('@dcl/ecs').Transport} */
const renderer = {
  type: 'renderer',
  filter: () => true,
  async send(messages) {
    const reply = await crdtSendToRenderer({ data: messages });
    for (const bytes of reply.data) renderer.onmessage(bytes);
  },
};
engine.addTransport(renderer);

/** @param {number} seconds */
export const onUpdate = (seconds) => engine.update(seconds);

export async function onStart() {
  const { data } = await crdtGetState({ data: new Uint8Array() });
  for (const bytes of data) renderer.onmessage(bytes);
}
