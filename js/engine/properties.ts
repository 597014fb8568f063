// A text's properties, as the parser divides them.
import type { Engine } from './engine';
import { Kind, TextPropertyLayout as Layout } from './exports';

export interface TextProperty {
  /** As written; empty for words that have no name, which are then the value. */
  readonly name: string;
  /** What the name means in this kind of text, as `dur` for `duration`; empty if it is unknown. */
  readonly canonical: string;
  readonly value: string;
  /** `text.slice(start, end)` is the whole property, from its name to its value. */
  readonly start: number;
  readonly end: number;
}

const OFFSETS = [Layout.nameStart, Layout.nameEnd, Layout.valueStart, Layout.valueEnd];

/** Lists the properties in order, even in a faulty text. Of two with one canonical name, the later counts. */
export function listProperties(engine: Engine, text: string, kind: Kind): TextProperty[] {
  const { wasm } = engine;
  return engine.withText(text, (at, length) => {
    const count = wasm.text_properties(at, length, kind, 0, 0);
    return engine.withBlock(count * Layout.SIZE, (list) => {
      wasm.text_properties(at, length, kind, list, count);
      // The offsets only rise, so one pass converts them from UTF-8 bytes to UTF-16 units.
      let bytes = 0;
      let units = 0;
      const place = (offset: number): number => {
        for (; bytes < offset; bytes++) {
          const byte = engine.u8[at + bytes];
          if (byte >> 6 !== 2) units += byte < 0xf0 ? 1 : 2;
        }
        return units;
      };
      return Array.from({ length: count }, (_, index) => {
        const entry = list + index * Layout.SIZE;
        const [start, nameEnd, valueStart, end] = OFFSETS.map((field) => place(engine.u32[(entry + field) / 4]));
        return { name: text.slice(start, nameEnd), canonical: engine.string(entry + Layout.canonical), value: text.slice(valueStart, end), start, end };
      });
    });
  });
}

/** Whether a keyframes or tween text has a property, under any of its names. */
export function hasProperty(engine: Engine, text: string, property: string): boolean {
  return listProperties(engine, text, Kind.Auto).some(({ canonical }) => canonical === property);
}
