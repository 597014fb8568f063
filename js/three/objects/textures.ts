// The offset and tiling of a texture, or of all those that a material lays over a surface.
import { Type } from '../../engine/exports';
import type { Loose, Target } from '../../host';

const REPEAT_WRAPPING = 1000;
const CLAMP_WRAPPING = 1001;
const SURFACE_MAP = /^(?!env|light|ao|gradient)\w*map$/i;

/** The material that each of our copies was made for. */
const copies = new WeakMap<object, object>();

/** A texture of the material's own, which still follows the original's image as that loads or changes. */
function ownTexture(material: Loose, name: string): Loose {
  const original = material[name];
  if (copies.get(original) === material || original.isRenderTargetTexture) return original;
  // An old VideoTexture's clone throws, as it is made without its video.
  const copy = original.source ? original.clone() : new original.constructor(original.image).copy(original);
  let updates = 0;
  Object.defineProperty(copy, 'version', { get: () => original.version && original.version + updates, set: () => updates++ });
  // Later releases keep the image in a source, which a clone shares.
  if (!original.source) Object.defineProperty(copy, 'image', { get: () => original.image, set: (image) => (original.image = image) });
  copies.set(copy, material);
  return (material[name] = copy);
}

function makeRepeat(texture: Loose): void {
  for (const wrap of ['wrapS', 'wrapT']) {
    if (texture[wrap] !== CLAMP_WRAPPING) continue;
    texture[wrap] = REPEAT_WRAPPING;
    if (texture.version) texture.needsUpdate = true;
  }
}

export class TextureTarget implements Target {
  readonly type = Type.Vec2;
  readonly owner: object;
  /** The material and map that `textures` were found for: a host may swap either, or load the map late. */
  private material?: Loose;
  private map?: Loose;
  private textures: Loose[] = [];

  /** `root` is a texture, a material or an object with one. A texture that `scrolls` is made to repeat. */
  constructor(private readonly root: Loose, readonly key: 'offset' | 'repeat', private readonly scrolls: boolean) {
    this.owner = root.material ?? root;
  }

  read(floats: Float32Array): void {
    const vector = this.find()[0]?.[this.key];
    floats[0] = vector?.x;
    floats[1] = vector?.y;
  }

  write(floats: Float32Array, components: number): void {
    for (const texture of this.find()) {
      const vector = this.key === 'offset' ? texture.offset : texture.repeat;
      // The wrapped offset stays precise for ever, and looks the same unless the texture is mirrored.
      const at = components === 15 && texture.wrapS === REPEAT_WRAPPING && texture.wrapT === REPEAT_WRAPPING ? 2 : 0;
      vector.x = floats[at];
      vector.y = floats[at + 1];
    }
  }

  private find(): Loose[] {
    const { root } = this;
    const material = root.material ?? root;
    if (material === this.material && material.map === this.map) return this.textures;
    this.textures = root.isTexture ? [root] : [material].flat().flatMap((part: Loose) =>
      Object.keys(part).filter((name) => SURFACE_MAP.test(name) && part[name]?.isTexture).map((name) => ownTexture(part, name)));
    if (this.scrolls) this.textures.forEach(makeRepeat);
    this.material = material;
    this.map = material.map;
    return this.textures;
  }
}
