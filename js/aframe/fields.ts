// A component's text as an object of properties, and a schema for that object. Code that copies an attribute, such as
// a networking library, and A-Frame's inspector both expect every property to be there, as in any other component.
import type { Kind } from '../engine/exports';
import { hostEngine } from '../engine/host';
import type { Loose } from '../host';
import { aframe, type TextComponent } from './aframe';
import { effectiveProperties } from './text';

const namesByKind: string[][] = [];

/** The canonical name of each property that this kind of text can have. */
function namesOf(kind: Kind): string[] {
  const engine = hostEngine();
  const size = 1024;
  return (namesByKind[kind] ??= engine.withBlock(size, (buffer) => {
    engine.wasm.text_names(kind, buffer, size);
    return engine.string(buffer).trim().split(' ');
  }));
}

/**
 * A text's properties as they are spelled, with numbers and booleans converted. If `defaults` is given, each other
 * property has its default, or else the empty string, which removes the property when the object is an update.
 */
export function propertiesOf(text: string, kind: Kind, defaults?: Loose): object {
  const given = effectiveProperties(text, kind);
  const properties: Loose = {};
  for (const name of defaults ? namesOf(kind) : []) if (!given.has(name)) properties[name] = defaults![name] ?? '';
  for (const { name, value } of given.values()) {
    // The inspector shows a text field's value again after each key, and would wipe the start of "0 90 0" or "-0.5".
    const isBeingTyped = +value === 0 && aframe.INSPECTOR?.opened && !defaults?.[name];
    const isNumber = value && isFinite(+value) && !isBeingTyped;
    if (name) properties[name] = value === 'true' || (value !== 'false' && (isNumber ? +value : value));
  }
  // `flushToDOM` makes a string of the object.
  return Object.defineProperty(properties, 'toString', { value: () => text });
}

function schemaOf({ properties, defaults }: TextComponent): object {
  return Object.fromEntries(Object.keys(properties).map((name) => {
    const fallback = defaults[name] ?? '';
    return [name, { type: typeof fallback, default: fallback, parse: (value: unknown) => value, stringify: String }];
  }));
}

/** A component's `schema`, made when it is read. A-Frame's own update of the component still sees one string. */
export const SCHEMA: PropertyDescriptor = {
  get(this: TextComponent): object {
    return this.insideAFrame ? Object.getPrototypeOf(this).schema : schemaOf(this);
  },
};
