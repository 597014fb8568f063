// A module loads at its first use, so that importing costs nothing and cannot throw.
import { Engine } from './engine';
import { InbetweenError } from './errors';
import type { BaseExports } from './exports';

export interface Loader<Exports extends BaseExports> {
  /** The engine, which it loads if need be. */
  (): Engine<Exports>;
  /**
   * Loads it now and gives nothing, or gives a promise where it can only be loaded in the background, as in
   * Chromium before 114. Throws if it cannot be loaded at all.
   */
  load(): Promise<void> | undefined;
}

function lacking(need: string): InbetweenError {
  return new InbetweenError('unsupported', `inbetween needs ${need}`);
}

const SIMD = 'WebAssembly with SIMD (Chrome 91, Firefox 89, Safari 16.4, Node 18 or later)';
const POLICY = "to compile WebAssembly: add 'wasm-unsafe-eval' to script-src in the content security policy";
const MEMORY = 'memory for its WebAssembly module';

export function lazyEngine<Exports extends BaseExports>(unpack: () => Uint8Array<ArrayBuffer>): Loader<Exports> {
  let engine: Engine<Exports> | undefined;
  let loading: Promise<void> | undefined;

  function load(): Promise<void> | undefined {
    if (engine || loading) return loading;
    const bytes = unpack();
    let need = SIMD;
    try {
      // Validating is allowed where compiling is not, which tells the two causes apart.
      if (WebAssembly.validate(bytes)) {
        need = POLICY;
        const module = new WebAssembly.Module(bytes);
        need = MEMORY;
        engine = new Engine(new WebAssembly.Instance(module));
        return undefined;
      }
    } catch (error) {
      // This is how a module is refused as too large to compile on the main thread.
      if (need === POLICY && error instanceof RangeError) {
        return (loading = WebAssembly.instantiate(bytes).then(
          ({ instance }) => void ([engine, loading] = [new Engine(instance), undefined]),
          (cause) => Promise.reject(lacking(cause instanceof RangeError ? MEMORY : POLICY)),
        ));
      }
    }
    throw lacking(need);
  }

  return Object.assign(() => {
    // Whoever awaits it hears of a failure.
    if (!engine && load()?.catch(() => {})) throw lacking('`await ready` before its first use, as this browser loads WebAssembly in the background');
    return engine!;
  }, { load });
}

/** A promise of the engine, which starts to load it only when it is awaited. */
export function readyOf({ load }: Loader<BaseExports>): PromiseLike<void> {
  return { then: (loaded, failed) => Promise.resolve().then(load).then(loaded, failed) };
}
