// A module loads at its first use, so that importing costs nothing and cannot throw. It is joined from the parts that the
// bundle holds. All its parts are defined in one file, so they are all known by then.
import { joinModule, readPieces } from './chunks';
import { Engine } from './engine';
import { InbetweenError } from './errors';
import type { BaseExports } from './exports';
import { bytesOf, type Chunk, type Unpacker } from './unpacker';
import { decode } from './utf8';

/** Gives the engine, which it loads if need be. Using a part's loader is what keeps that part in a bundle. */
export interface Loader<Exports extends BaseExports> {
  (): Engine<Exports>;
  readonly module: LazyModule<Exports>;
}

function lacking(need: string): InbetweenError {
  return new InbetweenError('unsupported', `inbetween needs ${need}`);
}

const SIMD = 'WebAssembly with SIMD (Chrome 91, Firefox 89, Safari 16.4, Node 18 or later)';
const POLICY = "to compile WebAssembly. On a server such as Cloudflare Workers, call setWasmModule; in a page, add 'wasm-unsafe-eval' to script-src";
const MEMORY = 'memory for its WebAssembly module';

/** Stands in for each export of the parts that the bundle lacks. */
const MISSING_EXPORTS: ProxyHandler<object> = {
  get: (_, name: string) => () => {
    throw lacking(`${name}, which this build lacks: use inbetween/three or inbetween-aframe.min.js`);
  },
};

/** A promise where wasm can only be compiled in the background, as in Chromium before 114. Otherwise the work is done. */
type Loading = Promise<void> | undefined;

/** Gives `use` the exports of a new instance. Throws if the module cannot be loaded at all. */
function instantiate(bytes: Uint8Array<ArrayBuffer>, use: (exports: object) => Loading): Loading {
  let module, instance;
  try {
    module = new WebAssembly.Module(bytes);
    instance = new WebAssembly.Instance(module);
  } catch (error) {
    if (module || !(error instanceof RangeError)) throw lacking(module ? MEMORY : POLICY);
    // This is how a module is refused as too large to compile on the main thread.
    return WebAssembly.instantiate(bytes).then(
      (result) => use(result.instance.exports),
      (cause) => Promise.reject(lacking(cause instanceof RangeError ? MEMORY : POLICY)),
    );
  }
  return use(instance.exports);
}

export class LazyModule<Exports extends BaseExports> {
  engine: Engine<Exports> | undefined;
  /** The chunks that the bundle holds. */
  readonly chunks = new Set<Chunk>();
  private loading: Loading;

  /** `sources` is the start of the hash in the wasm file's custom section of that name. */
  constructor(private readonly unpackerText: string, private readonly functions: number, readonly sources: string) {}

  /** Loads the engine, unless that is done or under way. Throws if the engine cannot be loaded at all. */
  load(): Loading {
    if (this.engine) return undefined;
    if (this.loading) return this.loading;
    const unpackerBytes = bytesOf(this.unpackerText);
    // The unpacker uses SIMD too. Validating is allowed where compiling is not, which tells the two causes apart.
    if (!globalThis.WebAssembly?.validate(unpackerBytes)) throw lacking(SIMD);
    const adopt = (exports: object): undefined => {
      this.engine = new Engine({ __proto__: new Proxy({}, MISSING_EXPORTS), ...exports } as unknown as Exports);
    };
    const join = (unpacker: object): Loading => {
      const pieces = readPieces(unpacker as Unpacker, [...this.chunks]);
      return instantiate(joinModule(pieces, this.functions), adopt);
    };
    return (this.loading = instantiate(unpackerBytes, join));
  }
}

/** Tells a module that the bundle holds these chunks. A bundler drops the call, and the chunks, if the loader is unused. */
export function definePart<Exports extends BaseExports>(module: LazyModule<Exports>, chunks: Chunk[]): Loader<Exports> {
  for (const chunk of chunks) module.chunks.add(chunk);
  const loader = (): Engine<Exports> => {
    // Whoever awaits `ready` hears of a failure in the background.
    if (!module.engine && module.load()?.catch(() => {})) {
      throw lacking('`await ready` before its first use, as this browser loads WebAssembly in the background');
    }
    return module.engine!;
  };
  loader.module = module;
  return loader;
}

/** Runs the engine on its whole wasm file, which the host has compiled. Does nothing if the engine has loaded already. */
export function supplyModule<Exports extends BaseExports>({ module }: Loader<Exports>, compiled: object, file: string): void {
  const isModule = compiled instanceof WebAssembly.Module;
  const [hash] = isModule ? WebAssembly.Module.customSections(compiled, 'sources') : [];
  if (!hash || !decode(new Uint8Array(hash)).startsWith(module.sources)) {
    throw new InbetweenError('argument', `setWasmModule: expected the WebAssembly.Module of inbetween/${file}, from this release`);
  }
  module.engine ??= new Engine(new WebAssembly.Instance(compiled).exports as unknown as Exports);
}

/** A promise of the engine, which starts to load the engine only when it is awaited. */
export function readyOf({ module }: Loader<BaseExports>): PromiseLike<void> {
  return { then: (loaded, failed) => Promise.resolve().then(() => module.load()).then(loaded, failed) };
}
