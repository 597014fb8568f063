// A material's own copy of a texture, so that moving it leaves other materials with that texture still.
import type { Loose } from '../../host';

/** By material, then by original. A copy is its own entry. */
const copies = new WeakMap<object, WeakMap<object, Loose>>();

/** The class that all textures derive from. Another's constructor may need arguments, or start to watch a video. */
function baseOf(texture: Loose): Loose {
  const parent = Object.getPrototypeOf(texture);
  return parent.transformUv ? baseOf(parent) : texture;
}

/** Whether its pixels are on the GPU alone, where a copy would not find them. */
export function isDrawnOn(texture: Loose): boolean {
  return texture.isRenderTargetTexture || texture.isDepthTexture || texture.isFramebufferTexture || texture.isStorageTexture ||
    // An old render target has no flag. It is a plain texture, with a size for an image.
    (!texture.source && texture.image?.constructor === Object && texture.constructor === baseOf(texture).constructor);
}

/** Gives the copy a value of its own, which takes each change that is made to the original's. */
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

/** It inherits from the original, and so has whatever a loader or the user gives that later. */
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
  // Nobody else knows that there is a copy to free.
  const free = (): void => copy.dispose();
  original.addEventListener('dispose', free);
  copy.addEventListener('dispose', () => original.removeEventListener('dispose', free));
  return copy;
}

/** Puts the material's copy in place of its map of that name. The copy's `key` no longer follows the original's. */
export function ownTexture(material: Loose, name: string, key: string): Loose {
  const original = material[name];
  if (isDrawnOn(original)) return original;
  const own = copies.get(material) ?? new WeakMap<object, Loose>();
  const copy = own.get(original) ?? copyOf(original);
  if (!own.has(copy)) material.addEventListener?.('dispose', () => copy.dispose());
  copies.set(material, own.set(original, copy).set(copy, copy));
  return (material[name] = Object.defineProperty(copy, key, { value: copy[key], writable: true }));
}
