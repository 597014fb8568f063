// Any component's property, or a plain attribute, as a target.
import { Type, WIDTHS } from '../../engine/exports';
import { hostEngine } from '../../engine/host';
import { readValue } from '../../engine/spec';
import { PropertyBinding, type Loose, type Target } from '../../host';
import type { Entity, HostComponent } from '../aframe';
import { lazyAttributeOf, store, syncOnRead, toHost, type LazyAttribute } from './attributes';
import { emitChange, hearsChanges, listenerCount } from './changes';
import { directWrite, type Direct } from './direct';

function numbersOf(value: unknown, type: Type): number[] {
  if (typeof value === 'object') return [...'xyzw'.slice(0, WIDTHS[type])].map((axis) => (value as Loose | null)?.[axis]);
  try {
    return readValue(hostEngine(), String(value), type).value;
  } catch {
    return [];
  }
}

/** The one copy of a property's value that all of an entity's motions write to. */
class Property implements LazyAttribute, Target {
  readonly owner = this;
  key = '';
  convert = false;
  private readonly floats = new Float32Array(4);
  /** The component mask of the last write. For a texture offset, it says whether a wrapped copy follows. */
  private components = 3;
  private direct: Direct | undefined = undefined;
  /** The object that `direct` writes to, and the component if something listens for its changes. */
  private object: Loose | undefined = undefined;
  private heard: HostComponent | undefined = undefined;
  /** The `listenerCount` when those two were found; -1 if the entity may have changed since. */
  private foundAt = -1;
  /** The component's data object, while its property is an accessor, and the function that makes it plain again. */
  private watchedData: Loose | undefined = undefined;
  private unwatchData: (() => void) | undefined = undefined;
  /**
   * `dataIsStale`: `floats` is newer than the component's data. `mayHaveChanged`: the entity may have changed that
   * data.
   */
  private dataIsStale = false;
  private mayHaveChanged = true;
  private written = false;

  constructor(readonly el: Entity, readonly name: string, readonly property: string | undefined, public type: Type) {
    if (name !== 'material') return;
    // A texture may load after the last write.
    el.addEventListener('materialtextureloaded', (event) => {
      if (event.target === el && this.written && this.type === Type.Vec2) this.show(this.load().floats);
    });
  }

  /** Called for each new motion, because the component's shader may have changed. */
  bind(type: Type): this {
    const component = this.el.components[this.name];
    this.key = `${(this.type = type)}`;
    this.convert = type === Type.Color;
    this.direct = component && directWrite(component, this.property);
    this.foundAt = -1;
    return this;
  }

  unlinked(): void {
    this.sync();
    this.watchData(undefined);
  }

  read(floats: Float32Array): void {
    const own = this.load().floats;
    for (let i = 0; i < WIDTHS[this.type]; i++) floats[i] = own[i];
  }

  write(floats: Float32Array, components: number): void {
    const own = this.floats;
    this.components = components;
    if (this.convert) {
      // A colour is always written whole, and only `floats` has its linear form.
      own[0] = floats[0];
      own[1] = floats[1];
      own[2] = floats[2];
      return this.show(floats);
    }
    if (~components & ((1 << WIDTHS[this.type]) - 1)) this.load().components = components;
    for (let i = 0; i < 4; i++) if ((components >> i) & 1) own[i] = floats[i];
    this.show(own);
  }

  private load(): this {
    if (this.dataIsStale || !this.mayHaveChanged) return this;
    const { floats, type } = this;
    const held = this.hostValue();
    // A-Frame rounds colours to 8 bits and ints to whole numbers. That rounding does not count as a change.
    if (!this.written || held !== this.hostForm()) floats.set(numbersOf(held, type));
    this.components = 3;
    // A directly written property changes only through `setAttribute`. Any other component may change its own data.
    this.mayHaveChanged = !this.direct;
    return this;
  }

  private hostForm(): unknown {
    const { el, name, property, floats } = this;
    return property && el.components[name]?.schema[property]?.type === 'int' ? Math.round(floats[0]) : toHost(this.type, floats);
  }

  private show(floats: Float32Array): void {
    this.written = true;
    if (this.direct) return this.showDirectly(this.direct, floats);
    const { el, name, property, type } = this;
    const component = el.components[name];
    if (!property) {
      el.setAttribute(name, component ? toHost(type, floats) : textOf(toHost(type, floats)));
    } else if (component) {
      el.setAttribute(name, property, this.hostForm());
    }
  }

  private showDirectly(direct: Direct, floats: Float32Array): void {
    if (this.foundAt !== listenerCount) this.find(direct);
    if (this.object !== undefined) direct.write(this.object, floats, this.components);
    this.dataIsStale = this.watchedData !== undefined;
    if (this.heard !== undefined) emitChange(this.heard);
  }

  private find(direct: Direct): void {
    const component = this.el.components[this.name];
    this.object = component && direct.find(component);
    this.heard = hearsChanges(this.el) ? component : undefined;
    this.watchData(component?.data);
    this.foundAt = listenerCount;
  }

  private watchData(data: Loose | undefined): void {
    if (data === this.watchedData) return;
    this.unwatchData?.();
    this.watchedData = data;
    this.unwatchData = data && syncOnRead(data, this.property!, this);
  }

  sync(): void {
    const component = this.dataIsStale && this.el.components[this.name];
    this.dataIsStale = false;
    this.mayHaveChanged = true;
    this.foundAt = -1;
    if (component) store(component, this.property, this.type, this.floats);
  }

  asMapping(): string | undefined {
    return this.written ? textOf(this.hostValue()) : undefined;
  }

  private hostValue(): unknown {
    const { el, name, property } = this;
    const data = el.getAttribute(name) as Loose | null;
    return property ? data?.[property] : data;
  }
}

function textOf(value: unknown): string {
  return typeof value === 'object' ? Object.values(value ?? {}).join(' ') : String(value);
}

/** `axis` picks one number of a vector. */
export function propertyBinding(el: Entity, name: string, property: string | undefined, type: Type, axis = -1): PropertyBinding {
  const target = lazyAttributeOf(el, property ? `${name}.${property}` : name, () => new Property(el, name, property, type)).bind(type);
  return axis < 0 ? new PropertyBinding(target) : PropertyBinding.component(target, axis);
}
