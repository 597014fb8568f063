// Gives a material its own copy of a texture, so that scrolling it does not move other materials that share the
// texture.
import type { Loose } from '../../host';

/** The copies, by material and then by original texture. A copy also maps to itself. */
const copies = new WeakMap<object, WeakMap<object, Loose>>();

/** The prototype of the base Texture class. A subclass's constructor may need arguments, or start to watch a video. */
function baseOf(texture: Loose): Loose {
  const parent = Object.getPrototypeOf(texture);
  return parent.transformUv ? baseOf(parent) : texture;
}

/** Whether the texture's pixels exist only on the GPU. A copy of such a texture would be empty. */
export function isGpuOnly(texture: Loose): boolean {
  return texture.isRenderTargetTexture || texture.isDepthTexture || texture.isFramebufferTexture || texture.isStorageTexture ||
    // In old three.js, a render target has no flag. It is a plain Texture whose image is only a size.
    (!texture.source && texture.image?.constructor === Object && texture.constructor === baseOf(texture).constructor);
}

/** Gives the copy its own value for a property. Whenever the original's value changes, the copy's takes that value. */
function follow(copy: Loose, original: Loose, name: string): void {
  const isVector = original[name].clone;
  let [own, seen] = [0, 0].map(() => original[name].clone?.() ?? original[name]);
  Object.defineProperty(copy, name, {
    configurable: true,
    get() {
      const now = original[name];
      if (isVector ? !seen.equals(now) : seen !== now) own = isVector ? own.copy(seen.copy(now)) : (seen = now);
      return own;
    },
    set: (value) => (own = value),
  });
}

/** The copy's prototype is the original, so it inherits whatever a loader or the user sets on the original later. */
function copyOf(original: Loose): Loose {
  const base = baseOf(original);
  const { id, uuid, updateRanges } = new (base.constructor as new () => Loose)();
  // A video's own `dispose` would stop the original's frames.
  const copy = Object.assign(Object.create(original, { id: { value: id } }), {
    uuid, updateRanges, matrix: original.matrix?.clone(), onUpdate: null, _listeners: undefined, dispose: base.dispose,
  });
  for (const name of ['offset', 'repeat', 'center', 'wrapS', 'wrapT']) if (original[name]) follow(copy, original, name);
  for (const name of ['image', 'version']) {
    Object.defineProperty(copy, name, { get: () => original[name], set: (value) => (original[name] = value) });
  }
  // The user does not know about the copy, so it is disposed of with the original.
  const free = (): void => copy.dispose();
  original.addEventListener('dispose', free);
  copy.addEventListener('dispose', () => original.removeEventListener('dispose', free));
  return copy;
}

/**
 * Replaces the map `name` with the material's own copy. From then on, the copy's `key` does not follow the original's.
 */
export function ownTexture(material: Loose, name: string, key: string): Loose {
  const original = material[name];
  if (isGpuOnly(original)) return original;
  const own = copies.get(material) ?? new WeakMap<object, Loose>();
  const copy = own.get(original) ?? copyOf(original);
  if (!own.has(copy)) material.addEventListener?.('dispose', () => copy.dispose());
  copies.set(material, own.set(original, copy).set(copy, copy));
  return (material[name] = Object.defineProperty(copy, key, { value: copy[key], writable: true }));
}

/** Puts the original back in place of the material's own copy, unless the copy has been moved. */
export function shareTexture(material: Loose, name: string): void {
  const copy = material[name];
  if (!copy || copies.get(material)?.get(copy) !== copy) return;
  const original = Object.getPrototypeOf(copy);
  if (!copy.offset.equals(original.offset) || !copy.repeat.equals(original.repeat)) return;
  for (const key of ['offset', 'repeat']) follow(copy, original, key);
  material[name] = original;
}
