// Hands a .glb or .gltf to the C reader, with its JSON already parsed.
import type { Engine } from '../engine/engine';
import { InbetweenError } from '../engine/errors';
import { decode, encode } from '../engine/utf8';
import type { DclExports } from './exports';

/** In the order of inb_json_kind. */
const KINDS = ['', 'boolean', 'number', 'string', 'array', 'object'];

/** Flattens JSON in breadth-first order, as `build_tree` in js/wasm/dcl_models.c expects. */
function flatten(root: unknown): { values: Float64Array; strings: string } {
  const entries: [string, unknown][] = [['', root]];
  const values: number[] = [];
  const strings: string[] = [];
  for (const [key, value] of entries) {
    const kind = value === null ? '' : Array.isArray(value) ? 'array' : typeof value;
    const items = value && typeof value === 'object' ? Object.entries(value) : undefined;
    for (const item of items ?? []) entries.push(item);
    values.push(KINDS.indexOf(kind), items ? items.length : Number(value));
    strings.push(key.replaceAll('\0', '\ufffd'), typeof value === 'string' ? value.split('\0', 1)[0] : '');
  }
  return { values: Float64Array.from(values), strings: `${strings.join('\0')}\0` };
}

function parse(json: Uint8Array): unknown {
  try {
    return JSON.parse(decode(json).replace(/^\ufeff/, ''));
  } catch (error) {
    throw new InbetweenError('syntax', `not glTF: ${(error as Error).message}`);
  }
}

/** Returns the results of `gltf_build`. `files` maps the path of each external buffer to its bytes. */
export function readGltf(engine: Engine<DclExports>, bytes: Uint8Array, files: Record<string, Uint8Array>): number[] {
  const { wasm } = engine;
  const blocks: number[] = [];
  const copyIn = (data: Uint8Array): [number, number] => {
    const block = engine.allocate(data.length);
    blocks.push(block);
    engine.u8.set(data, block);
    return [block, data.length];
  };
  try {
    if (wasm.gltf_split(...copyIn(bytes))) engine.fail();
    const [start, length, binary, binaryLength] = engine.results(4);
    const json = parse(engine.u8.subarray(start, start + length));
    const fileBlocks = Object.fromEntries(Object.entries(files).map(([path, data]) => [path, copyIn(data)]));
    const { values, strings } = flatten([json, fileBlocks]);
    const [[numbers], [text]] = [new Uint8Array(values.buffer), encode(strings)].map(copyIn);
    if (wasm.gltf_build(numbers, values.length / 2, text, binary, binaryLength)) engine.fail();
    return engine.results(4);
  } finally {
    for (const block of blocks) wasm.release(block);
  }
}
