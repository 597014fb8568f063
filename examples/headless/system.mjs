// The `~system` modules and the client's own components, for one guest with no wallet and no network.

const GUEST = {
  userId: '0x0000000000000000000000000000000000000001', displayName: 'Guest', hasConnectedWeb3: false, version: 1,
  avatar: { bodyShape: '', skinColor: '', hairColor: '', eyeColor: '', wearables: [] },
};

/** What each function answers, in whichever module it is. Any other function answers `{ success: false }`. */
const ANSWERS = {
  areUnsafeRequestAllowed: { status: false },
  consumeMessages: { messages: [] },
  getActiveVideoStreams: { streams: [] },
  getConnectedPlayers: { players: [] },
  getCurrentRealm: { currentRealm: { domain: '', layer: '', room: '', serverName: '', displayName: '', protocol: '' } },
  getDecentralandTime: { seconds: 43200 },
  getExplorerConfiguration: { clientUri: '', configurations: {} },
  getExplorerInformation: { agent: 'inbetween', platform: 'desktop', configurations: {} },
  getHeaders: { headers: {} },
  getPlatform: { platform: 'desktop' },
  getPlayerData: { data: GUEST },
  getPlayersInScene: { players: [] },
  getPortableExperiencesLoaded: { loaded: [] },
  getRealm: { realmInfo: { baseUrl: '', realmName: '', networkId: 1, commsAdapter: 'offline', isPreview: false } },
  getUserData: { data: GUEST },
  getWorldTime: { seconds: 43200 },
  isPreviewMode: { isPreview: false },
  isServer: { isServer: false },
  sendBatch: { events: [] },
  sendBinary: { data: [] },
  signedFetch: { ok: false, status: 503, statusText: 'this host has no network', headers: {}, body: '' },
};

/** @type {(entity: number, component: number, timestamp: number, protobuf: number[]) => Uint8Array} */
const put = (entity, component, timestamp, data) =>
  Uint8Array.of(...new Uint8Array(Uint32Array.of(24 + data.length, 1, entity, component, timestamp, data.length).buffer), ...data);

/** A protobuf field of under 128 ASCII characters. @type {(number: number, text: string) => number[]} */
const textField = (number, text) => [(number << 3) | 2, text.length, ...new TextEncoder().encode(text)];

/** The player's PlayerIdentityData and AvatarBase, which the SDK's `getPlayer` reads. */
export const GUEST_COMPONENTS = [
  put(1, 1089, 1, [...textField(1, GUEST.userId), 0x18, 1]),
  put(1, 1087, 1, textField(5, GUEST.displayName)),
];

/**
 * The message that gives the scene its EngineInfo component, as a client does in every tick.
 *
 * @param {number} tick
 * @param {number} seconds
 */
export function engineInfo(tick, seconds) {
  const varint = [0, 7, 14, 21, 28].map((shift) => ((tick >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));
  return put(0, 1048, tick + 1, [0x08, ...varint, 0x15, ...new Uint8Array(Float32Array.of(seconds).buffer), 0x18, ...varint]);
}

/**
 * Returns the scene's `require`.
 *
 * @param {Record<string, (request: never) => object>} live The functions that really do something.
 */
export function systemModules(live) {
  const answers = new Map(Object.entries(ANSWERS));
  const everyFunction = new Proxy({}, {
    get(_, name) {
      // A bundler probes for these, and `await` for `then`.
      if (typeof name !== 'string' || name === '__esModule' || name === 'then') return undefined;
      return async (/** @type {never} */ request) =>
        (Object.hasOwn(live, name) ? live[name](request) : structuredClone(answers.get(name) ?? { success: false }));
    },
  });
  return (/** @type {string} */ name) => {
    if (!name.startsWith('~system/')) throw new Error(`a scene can require only ~system modules, not ${name}`);
    // The functions are on the prototype, which a bundler keeps when it copies a module.
    return Object.create(everyFunction);
  };
}
