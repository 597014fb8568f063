// A shape is a definition less its numbers: its fields in order, each with its words or the form of its numbers.
// Definitions of one shape differ only in numbers, so one parse serves them all. Shapes form a tree, in which
// each adds one field to its parent.
import type { Engine } from './engine';
import type { Kind, Type } from './exports';
import type { Spec } from './spec';
import type { Plain } from './values';

/** A shape, parsed. */
export interface Template {
  readonly engine: Engine;
  readonly kind: Kind;
  readonly type: Type;
  /** Its inb_spec. */
  readonly address: number;
  readonly spec: Spec;
}

/** After this many shapes and templates, all are forgotten. */
const MOST_KEPT = 1024;
/** No longer text is kept. A long one counts as several. */
export const LONGEST = 16384;

const keepers = new Set<Shape>();
let kept = 0;

export class Shape {
  /** By token; those with the same token and another name are its siblings. */
  private children: Map<string | number, Shape> | undefined = undefined;
  private sibling: Shape | undefined = undefined;
  /** The child that was found last, which is most often the one asked for next. */
  private recent: Shape | undefined = undefined;
  private templates: Template[] = [];
  /** The target that it names, once that has been asked for. */
  attribute: string | undefined = undefined;

  /** `token` is a number for the form of numbers, and otherwise stands for `words`. */
  constructor(readonly parent?: Shape, readonly name = '', readonly token: string | number = '', readonly words?: Plain) {}

  find(name: string, token: string | number): Shape | undefined {
    let child = this.recent;
    if (child?.name === name && child.token === token) return child;
    child = this.children?.get(token);
    while (child && child.name !== name) child = child.sibling;
    return (this.recent = child);
  }

  add(name: string, token: string | number, words?: Plain): Shape {
    const child = new Shape(this, name, token, words);
    if (this.makeRoom(`${name}${token}`)) {
      child.sibling = (this.children ??= new Map()).get(token);
      this.children.set(token, child);
    }
    return child;
  }

  template(engine: Engine, kind: Kind, type: Type): Template | undefined {
    for (const it of this.templates) if (it.type === type && it.kind === kind && it.engine === engine) return it;
    return undefined;
  }

  /** Whether it took the template, which stays good until the next `add` or `keep` of any shape. */
  keep(template: Template, text: string): boolean {
    return this.makeRoom(text) && !!this.templates.push(template);
  }

  /** Its fields, first to last. */
  lineage(): Shape[] {
    const shapes: Shape[] = [this];
    for (let parent; (parent = shapes[shapes.length - 1].parent); ) shapes.push(parent);
    return shapes.reverse().slice(1);
  }

  private makeRoom({ length }: string): boolean {
    if (length > LONGEST) return false;
    if (kept > MOST_KEPT) {
      for (const shape of keepers) {
        for (const { engine, address } of shape.templates.splice(0)) engine.wasm.spec_destroy(address);
        shape.children = shape.recent = undefined;
      }
      keepers.clear();
      kept = 0;
    }
    kept += 1 + (length >> 8);
    keepers.add(this);
    return true;
  }
}

/** The shape with no fields. */
export const EMPTY = new Shape();
