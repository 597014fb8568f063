// Notices the first use of an object's own vectors and matrices, whoever holds them. Until then their fields are
// accessors. They stay the same objects throughout, and their fields stay own and enumerable.
import type { Loose } from '../../host';

/** Makes the fields plain again, with their present values. */
export interface Trap {
  spring(part: object): void;
}

const TRAP = /* @__PURE__ */ Symbol();

/** Every trapped object shares the accessors for a field's name. */
const accessors: Record<string, PropertyDescriptor> = {};

function accessorFor(field: string): PropertyDescriptor {
  return {
    configurable: true,
    get(this: Loose) {
      this[TRAP].spring(this);
      return this[field];
    },
    set(this: Loose, value: unknown) {
      this[TRAP].spring(this);
      this[field] = value;
    },
  };
}

/** Adds a property that copies and serialisers do not see. */
export function defineHidden(object: object, key: string | symbol, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

/** Returns the fields' values, for `untrap`. */
export function trap(part: Loose, fields: readonly string[], owner: Trap): unknown[] {
  const values = fields.map((field) => part[field]);
  for (const field of fields) Object.defineProperty(part, field, (accessors[field] ??= accessorFor(field)));
  defineHidden(part, TRAP, owner);
  return values;
}

export function untrap(part: Loose, fields: readonly string[], values: readonly unknown[]): void {
  fields.forEach((field, i) => Object.defineProperty(part, field, { value: values[i], writable: true }));
  part[TRAP] = undefined;
}
