// An animator that also moves whole Float32Arrays.
import { holderOf, isObject, namesIn, type Loose, type Motion } from '../../host';
import { ObjectAnimator } from '../../host/animator';
import { partsOf, type Finder, type ToOptions } from '../../host/calls';
import { numbersOf, Part, refuse } from './ends';
import { arrayAt, Mirror, siteOf, type Site } from './mirror';
import { BulkMotion, type BulkStage, type Holder, type Order } from './motion';

/** Arrays at rest stay in the engine, so that their handles can turn back, until there are more than these. */
const MOST_RESTING = 64;
const MOST_RESTING_NUMBERS = 1 << 21;

interface Found {
  root: Loose;
  site: Site;
  path: string;
  value: unknown;
}

function rootsOf(targets: unknown): Loose[] {
  return Array.isArray(targets) && typeof targets[0] !== 'number' ? targets : [targets as Loose];
}

function siteAt(root: Loose, path: string): Site | undefined {
  const names = namesIn(path);
  const holder = isObject(root) ? holderOf(root, names) : undefined;
  return holder && siteOf(root, holder, names[names.length - 1]);
}

/** The values with those for arrays taken out, or the same object if there are none. Every call to `to` comes by here. */
function takeArrays(root: Loose, values: Loose, prefix: string, take: (path: string, value: unknown) => boolean): Loose {
  let rest = values;
  for (const name in values) {
    const value = values[name];
    const names = namesIn(name);
    const held = holderOf(root, names)?.[names[names.length - 1]];
    if (!isObject(held) || held.isVector3 || value === undefined) continue;
    const nested = isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
    const left = nested ? takeArrays(held, value, `${prefix}${name}.`, take) : take(prefix + name, value) ? undefined : value;
    if (!Object.is(left, value)) rest = { ...rest, [name]: nested && !hasAny(left) ? undefined : left };
  }
  return rest;
}

function hasAny(values: Loose): boolean {
  return Object.values(values).some((value) => value !== undefined);
}

/** A finder that says what does move an attribute, where `play` or a timeline is given one. */
export function explainingArrays(finder: Finder): Finder {
  return {
    ...finder,
    property: (holder, name, eager) => finder.property(holder, name, eager) ?? (name === 'array' && ArrayBuffer.isView(holder.array)
      ? refuse(name, "only the animator's own to, from and set move an array; a timeline can `add` the motion that they give")
      : undefined),
  };
}

function isBusy({ handles }: Holder): boolean {
  for (const handle of handles) if (handle.parent || handle.state === 'running') return true;
  return false;
}

export class BulkAnimator extends ObjectAnimator implements BulkStage {
  readonly awake = new Set<Holder>();
  /** The one that was aimed last comes last. */
  private readonly mirrors = new Map<object, Mirror>();
  private readonly extra = {
    update: () => {
      for (const holder of this.awake) {
        holder.write();
        if (!isBusy(holder) && this.awake.delete(holder)) this.rested = true;
      }
      if (this.rested) this.trim();
    },
    dispose: () => {
      for (const mirror of this.mirrors.values()) mirror.dispose();
      this.mirrors.clear();
      this.awake.clear();
    },
  };
  private rested = false;

  override stop(targets: object | readonly object[], ...paths: string[]): void {
    const roots = rootsOf(targets);
    const keys = new Set<unknown>();
    const others = paths.flat().filter((path) => {
      const sites = roots.map((root) => siteAt(root, String(path)));
      for (const site of sites) keys.add(site?.key);
      return !sites.every(Boolean);
    });
    if (others.length || !paths.length) super.stop(targets, ...others);
    for (const mirror of this.mirrors.values()) {
      const stopped = paths.length ? keys.has(mirror.site.key) : roots.some((root) => root === mirror.site.key || mirror.roots.has(root));
      if (stopped) for (const handle of mirror.handles) handle.stopIn(mirror);
    }
  }

  override leave(): void {
    if (this.awake.size) {
      this.extras.add(this.extra);
      for (const holder of this.awake) holder.write();
    }
    super.leave();
  }

  protected override move(targets: unknown, values: unknown, options: ToOptions | undefined, backwards: boolean): Motion {
    const roots = rootsOf(targets);
    if (!isObject(values)) return super.move(targets, values, options, backwards);
    // Targets may share an array, which then takes the last value given.
    let found: Map<object, Found> | undefined;
    const rest = takeArrays(roots[0], values, '', (path, value) => {
      if (!siteAt(roots[0], path)) return false;
      roots.forEach((root, index) => {
        const site = siteAt(root, path) ?? refuse(path, `the target at ${index} has no array there`);
        (found ??= new Map()).set(site.key, { site, path, root, value: typeof value === 'function' ? value(index, root) : value });
      });
      return true;
    });
    if (!found) return super.move(targets, values, options, backwards);
    this.enter();
    const parts = hasAny(rest) ? partsOf(this, this.finder, targets, rest, options, backwards) : [];
    return new BulkMotion(this, () => (this.trim(), [...found!.values()].flatMap((each) => this.orderFor(each))), parts, options, backwards);
  }

  private orderFor({ root, site, path, value }: Found): Order | [] {
    const { mirrors } = this;
    const { key, width } = site;
    const array = arrayAt(site);
    if (array[Symbol.toStringTag] !== 'Float32Array') refuse(path, `only a Float32Array can be moved, not a ${array[Symbol.toStringTag]}`);
    const count = array.length / width;
    if (count % 1) refuse(path, `the target has ${array.length} numbers, which is not a whole number of elements of ${width}`);
    const numbers = numbersOf(path, value, count, width);
    this.enter();
    if (!count) return [];
    let mirror = mirrors.get(key);
    mirror?.write();
    if (mirror?.length !== count * width) {
      const former = mirror;
      mirror = new Mirror(this, site);
      if (former) this.drop(former);
    }
    mirrors.delete(key);
    mirrors.set(key, mirror);
    mirror.roots.add(root);
    this.extras.add(this.extra);
    return { holder: mirror, owner: mirror.id, part: Part.None, path, first: 0, count, width, numbers, held: array };
  }

  private trim(): void {
    this.rested = false;
    let count = 0;
    let numbers = 0;
    for (const mirror of [...this.mirrors.values()].reverse()) {
      if (isBusy(mirror)) continue;
      numbers += mirror.length;
      if (count++ && (count > MOST_RESTING || numbers > MOST_RESTING_NUMBERS)) this.drop(mirror);
    }
  }

  private drop(mirror: Mirror): void {
    this.mirrors.delete(mirror.site.key);
    this.awake.delete(mirror);
    mirror.dispose();
  }
}
