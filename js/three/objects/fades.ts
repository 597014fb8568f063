// The `opacity` of an Object3D: a factor on the opacity of every material that the object and its descendants have.
//
// Objects outside the fade may share those materials, so the materials themselves are not changed. While the factor is
// below 1, each is replaced by a stand-in, which reads and writes all its other properties on the original.
import type { Loose } from '../../host';
import type { Finder } from '../../host/calls';

class Fade {
  opacity = 1;
  /** `opacity`, times that of each ancestor. */
  level = 1;
  /** The objects that now have this fade's stand-ins. */
  readonly objects = new Set<Loose>();
  /** By original. They are kept between fades, so that their shaders are compiled once. */
  readonly standIns = new WeakMap<object, Loose>();
}

const fades = /* @__PURE__ */ new WeakMap<object, Fade>();
const originals = /* @__PURE__ */ new WeakMap<object, Loose>();

/** The material that a stand-in stands for. Anything else is given back. */
function originalOf(material: Loose): Loose {
  return originals.get(material) ?? material;
}

/** The prototype of the base Material class. A subclass's constructor may need arguments. */
function baseOf(material: Loose): Loose {
  const parent = Object.getPrototypeOf(material);
  return parent.setValues ? baseOf(parent) : material;
}

function createStandIn(original: Loose, fade: Fade): Loose {
  const base = baseOf(original);
  const { id, uuid } = new (base.constructor as new () => Loose)();
  const getters: Record<string, (() => unknown) | undefined> = {
    opacity: () => original.opacity * fade.level,
    transparent: () => true,
    // A material that is drawn with no opacity would still hide what lies behind it, and cast a shadow.
    visible: () => original.visible && fade.level > 0,
  };
  const standIn = Object.create(original, { id: { value: id } });
  const own: Loose = {
    uuid,
    _listeners: undefined,
    clone: () => original.clone(),
    dispose() {
      base.dispose.call(standIn);
      original.dispose();
    },
  };
  for (const name of Object.keys(original)) {
    if (name in own) continue;
    const get = getters[name] ?? (() => original[name]);
    Object.defineProperty(standIn, name, { enumerable: true, get, set: (value) => (original[name] = value) });
  }
  Object.assign(standIn, own);
  originals.set(standIn, original);
  fade.standIns.set(original, standIn);
  return standIn;
}

function replaceMaterials(object: Loose, replace: (material: Loose) => Loose): void {
  const { material } = object;
  // Several meshes may share one list of materials, so the list is not changed either.
  if (Array.isArray(material)) object.material = material.map((each) => each && replace(each));
  else if (material) object.material = replace(material);
}

function restore(material: Loose): Loose {
  const original = originalOf(material);
  // A hook that keeps its shader, to set uniforms later, has kept the stand-in's. This has it called again.
  if (original !== material && original.userData?.shader) material.dispose();
  return original;
}

/** `outer` is the fade of the nearest ancestor that has one. */
function applyFades(object: Loose, outer: Fade | undefined): void {
  const own = fades.get(object);
  const fade = own ?? outer!;
  const former = own ? [...own.objects] : undefined;
  if (own) {
    own.level = Math.max(0, Math.min(1, own.opacity)) * (outer?.level ?? 1);
    own.objects.clear();
  }
  if (fade.level < 1 && object.material) {
    fade.objects.add(object);
    replaceMaterials(object, (material) => fade.standIns.get(originalOf(material)) ?? createStandIn(originalOf(material), fade));
  }
  if (object.children) for (const child of object.children) applyFades(child, fade);
  for (const left of former ?? []) {
    const isOwn = (material: Loose): boolean => fade.standIns.get(originalOf(material)) === material;
    if (!fade.objects.has(left)) replaceMaterials(left, (material) => (isOwn(material) ? restore(material) : material));
  }
}

/** Gives an Object3D an `opacity` property, which is 1 at first. */
function defineOpacity(object: Loose): void {
  const fade = new Fade();
  fades.set(object, fade);
  Object.defineProperty(object, 'opacity', {
    configurable: true,
    get: () => fade.opacity,
    set(opacity: number) {
      fade.opacity = opacity;
      let outermost = object;
      for (let { parent } = object; parent; parent = parent.parent) if (fades.has(parent)) outermost = parent;
      applyFades(outermost, undefined);
    },
  });
}

/** A finder that also finds the `opacity` of an Object3D, and that moves a material itself in place of its stand-in. */
export function withFades(finder: Finder): Finder {
  return {
    ...finder,
    property(holder, name, ownOrder) {
      if (name === 'opacity' && holder.isObject3D && !(name in holder)) defineOpacity(holder);
      return finder.property(holder.isMaterial ? originalOf(holder) : holder, name, ownOrder);
    },
  };
}
