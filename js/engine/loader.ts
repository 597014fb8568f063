// A module loads at its first use, so that importing costs nothing and cannot throw. It is joined from the parts that the
// bundle holds. All its parts are defined in one file, so they are all known by then.
import { joinModule, readPieces, type Chunk, type Outline } from './chunks';
import { Engine } from './engine';
import { InbetweenError } from './errors';
import type { BaseExports } from './exports';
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

export class LazyModule<Exports extends BaseExports> {
  engine: Engine<Exports> | undefined;
  /** The chunks that the bundle holds. */
  readonly chunks = new Set<Chunk>();
  private loading: Promise<void> | undefined;

  constructor(readonly outline: Outline) {}

  /**
   * Loads the engine now and gives nothing, or gives a promise where wasm can only be compiled in the background, as in
   * Chromium before 114. Throws if the engine cannot be loaded at all.
   */
  load(): Promise<void> | undefined {
    if (this.engine || this.loading) return this.loading;
    const bytes = joinModule(readPieces([...this.chunks], this.outline), this.outline);
    const adopt = ({ exports }: WebAssembly.Instance): void => {
      this.engine = new Engine({ __proto__: new Proxy({}, MISSING_EXPORTS), ...exports } as unknown as Exports);
      this.loading = undefined;
    };
    let need = SIMD;
    try {
      // Validating is allowed where compiling is not, which tells the two causes apart.
      if (WebAssembly.validate(bytes)) {
        need = POLICY;
        const module = new WebAssembly.Module(bytes);
        need = MEMORY;
        adopt(new WebAssembly.Instance(module));
        return undefined;
      }
    } catch (error) {
      // This is how a module is refused as too large to compile on the main thread.
      if (need === POLICY && error instanceof RangeError) {
        this.loading = WebAssembly.instantiate(bytes).then(
          ({ instance }) => adopt(instance),
          (cause) => Promise.reject(lacking(cause instanceof RangeError ? MEMORY : POLICY)),
        );
        return this.loading;
      }
    }
    throw lacking(need);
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
  if (!hash || !decode(new Uint8Array(hash)).startsWith(module.outline.sources)) {
    throw new InbetweenError('argument', `setWasmModule: expected the WebAssembly.Module of inbetween/${file}, from this release`);
  }
  // Only a module that is joined from some of the parts ever calls the import.
  module.engine ??= new Engine(new WebAssembly.Instance(compiled, { js: { missing() {} } }).exports as unknown as Exports);
}

/** A promise of the engine, which starts to load the engine only when it is awaited. */
export function readyOf({ module }: Loader<BaseExports>): PromiseLike<void> {
  return { then: (loaded, failed) => Promise.resolve().then(() => module.load()).then(loaded, failed) };
}
