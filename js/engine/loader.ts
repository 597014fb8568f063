// A module loads at its first use, so that importing costs nothing and cannot throw.
//
// It is joined from every part that the bundle holds by then. A part that arrives later, as by a dynamic import, makes
// a larger instance on the same memory and table. All the engine's state is in that memory, so nothing else changes.
import { joinModule, readPieces, type Chunk, type Pieces } from './chunks';
import { Engine } from './engine';
import { InbetweenError } from './errors';
import type { BaseExports } from './exports';

/** Gives the engine, once it has loaded one part of the module. */
export interface Loader<Exports extends BaseExports> {
  (): Engine<Exports>;
  readonly module: LazyModule<Exports>;
}

/** What scripts/build/embed.mjs knows of a whole module. */
interface Outline {
  alphabets: string[];
  functions: number;
  tableSize: number;
  pages: number;
}

function lacking(need: string): InbetweenError {
  return new InbetweenError('unsupported', `inbetween needs ${need}`);
}

const SIMD = 'WebAssembly with SIMD (Chrome 91, Firefox 89, Safari 16.4, Node 18 or later)';
const POLICY = "to compile WebAssembly: add 'wasm-unsafe-eval' to script-src in the content security policy";
const MEMORY = 'memory for its WebAssembly module';

/** What a function that the bundle lacks does. */
function missing(): never {
  throw lacking('a part of its engine that this build lacks: use inbetween/three or inbetween-aframe.min.js');
}

export class LazyModule<Exports extends BaseExports> {
  engine: Engine<Exports> | undefined;
  /** The chunks that the bundle holds, each with whether the engine has it. */
  readonly chunks = new Map<Chunk, boolean>();
  private readonly code: Pieces = new Map();
  private imports: { js: { memory: WebAssembly.Memory; table: WebAssembly.Table; missing: () => never } } | undefined;
  private loading: Promise<void> | undefined;

  constructor(private readonly outline: Outline) {}

  /**
   * Loads every chunk now and gives nothing, or gives a promise where wasm can only be compiled in the background, as
   * in Chromium before 114. Throws if it cannot be loaded at all.
   */
  load(): Promise<void> | undefined {
    const fresh = [...this.chunks.keys()].filter((chunk) => !this.chunks.get(chunk));
    if (this.loading || !fresh.length) return this.loading;
    const { alphabets, functions, tableSize, pages } = this.outline;
    const pieces = readPieces(fresh, alphabets, functions);
    for (const [key, piece] of pieces) if (key <= functions) this.code.set(key, piece);
    const bytes = joinModule(this.code, functions);

    const adopt = (instance: WebAssembly.Instance): void => {
      const memory = new Uint8Array(this.imports!.js.memory.buffer);
      for (const [key, piece] of pieces) if (key > functions) memory.set(piece, key);
      for (const chunk of fresh) this.chunks.set(chunk, true);
      this.engine ??= new Engine({ ...instance.exports } as unknown as Exports);
      Object.assign(this.engine.wasm, instance.exports);
      this.loading = undefined;
    };

    let need = SIMD;
    try {
      // Validating is allowed where compiling is not, which tells the two causes apart.
      if (WebAssembly.validate(bytes)) {
        need = MEMORY;
        this.imports ??= {
          js: {
            memory: new WebAssembly.Memory({ initial: pages }),
            table: new WebAssembly.Table({ initial: tableSize, maximum: tableSize, element: 'anyfunc' }),
            missing,
          },
        };
        need = POLICY;
        const module = new WebAssembly.Module(bytes);
        need = MEMORY;
        adopt(new WebAssembly.Instance(module, this.imports));
        return undefined;
      }
    } catch (error) {
      // This is how a module is refused as too large to compile on the main thread.
      if (need === POLICY && error instanceof RangeError) {
        this.loading = WebAssembly.instantiate(bytes, this.imports)
          .then(({ instance }) => adopt(instance), (cause) => Promise.reject(lacking(cause instanceof RangeError ? MEMORY : POLICY)))
          .then(() => this.load());
        return this.loading;
      }
    }
    throw lacking(need);
  }
}

/** Tells a module that the bundle holds these chunks. A bundler drops the call, and the chunks, if the loader is unused. */
export function definePart<Exports extends BaseExports>(module: LazyModule<Exports>, chunks: Chunk[]): Loader<Exports> {
  for (const chunk of chunks) module.chunks.set(chunk, !!module.chunks.get(chunk));
  let loaded = false;
  const loader = (): Engine<Exports> => {
    loaded ||= chunks.every((chunk) => module.chunks.get(chunk));
    // Whoever awaits `ready` hears of a failure in the background.
    if (!loaded && module.load()?.catch(() => {})) {
      throw lacking('`await ready` before its first use, as this browser loads WebAssembly in the background');
    }
    return module.engine!;
  };
  loader.module = module;
  return loader;
}

/** A promise of all the parts that have been imported, which starts to load them only when it is awaited. */
export function readyOf({ module }: Loader<BaseExports>): PromiseLike<void> {
  return { then: (loaded, failed) => Promise.resolve().then(() => module.load()).then(loaded, failed) };
}
