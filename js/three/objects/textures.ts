// The offset and tiling of one texture, or of all the surface maps of a material.
import { Type } from '../../engine/exports';
import type { Loose, Target } from '../../host';
import { isGpuOnly, ownTexture, shareTexture } from './texture-copies';

const REPEAT_WRAPPING = 1000;
const CLAMP_WRAPPING = 1001;
const SURFACE_MAP = /^(?!env|light|ao|gradient)\w*map$/i;

/**
 * Sets a render target's wrap mode on the GPU, just before the object is next drawn. A renderer reads the mode only
 * when it creates the texture, and creating it again would lose the pixels.
 */
function repeatWhenDrawn(drawn: Loose, texture: Loose, wrap: string): void {
  const before = drawn.onBeforeRender;
  const once = (drawn.onBeforeRender = (renderer: Loose, ...rest: unknown[]) => {
    if (drawn.onBeforeRender === once) drawn.onBeforeRender = before;
    const made = renderer.properties?.get(texture).__webglTexture;
    if (made) {
      const gl: WebGLRenderingContext = renderer.getContext();
      const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
      gl.bindTexture(gl.TEXTURE_2D, made);
      gl.texParameteri(gl.TEXTURE_2D, wrap === 'wrapS' ? gl.TEXTURE_WRAP_S : gl.TEXTURE_WRAP_T, gl.REPEAT);
      gl.bindTexture(gl.TEXTURE_2D, bound);
    }
    // A new version makes WebGPURenderer create a new sampler. Marking that version as uploaded keeps the texture.
    const kept = renderer._textures?.get(texture);
    if (kept?.initialized && kept.version === texture.version) kept.version = ++texture.version;
    before.call(drawn, renderer, ...rest);
  });
}

/** The wrap modes of each texture that `makeRepeat` has changed. */
const changedWraps = /* @__PURE__ */ new WeakMap<object, string[]>();

function makeRepeat(texture: Loose, root: Loose): void {
  for (const wrap of ['wrapS', 'wrapT']) {
    if (texture[wrap] !== CLAMP_WRAPPING) continue;
    texture[wrap] = REPEAT_WRAPPING;
    changedWraps.set(texture, [...(changedWraps.get(texture) ?? []), wrap]);
    if (!isGpuOnly(texture)) texture.needsUpdate = texture.version > 0;
    else if (root.onBeforeRender) repeatWhenDrawn(root, texture, wrap);
  }
}

interface Watched { holder: Loose; name: string; value: unknown }

const isUnchanged = ({ holder, name, value }: Watched): boolean => holder[name] === value;

export class TextureTarget implements Target {
  readonly type = Type.Vec2;
  readonly owner: object;
  /** All the textures are written, and the first is read. */
  private textures: Loose[] = [];
  /**
   * The properties that led to the textures, with their values. A host may swap a material or a map, or load one late.
   */
  private watched: Watched[] | undefined = undefined;

  /** `root` is a texture, a material or an object with one. A texture that `scrolls` is made to repeat. */
  constructor(private readonly root: Loose, readonly key: 'offset' | 'repeat', private readonly scrolls: boolean) {
    this.owner = root.material ?? root;
  }

  read(floats: Float32Array): void {
    const vector = this.current()[0]?.[this.key];
    floats[0] = vector?.x;
    floats[1] = vector?.y;
  }

  write(floats: Float32Array, components: number): void {
    for (const texture of this.current()) {
      const vector = this.key === 'offset' ? texture.offset : texture.repeat;
      // The wrapped offset stays precise for ever, and looks the same unless the texture is mirrored.
      const at = components === 15 && texture.wrapS === REPEAT_WRAPPING && texture.wrapT === REPEAT_WRAPPING ? 2 : 0;
      vector.x = floats[at];
      vector.y = floats[at + 1];
    }
  }

  saveEffects(): () => void {
    const { root } = this;
    return () => {
      for (const { holder, name } of this.watched ?? []) shareTexture(holder, name);
      this.watched = undefined;
      const wraps = this.key === 'offset' && changedWraps.get(root);
      if (!wraps || isGpuOnly(root)) return;
      for (const wrap of wraps.splice(0)) Object.assign(root, { [wrap]: CLAMP_WRAPPING, needsUpdate: root.version > 0 });
    };
  }

  private current(): Loose[] {
    if (!this.watched?.every(isUnchanged)) this.find();
    return this.textures;
  }

  private find(): void {
    const { root, textures: known } = this;
    const found: Loose[] = root.isTexture ? [root] : [];
    const watched: Watched[] = (this.watched = []);
    const watch = (holder: Loose, name: string): number => watched.push({ holder, name, value: holder[name] });
    const material = root.material ?? root;
    watch(root, 'material');
    if (Array.isArray(material)) for (const name of ['length', ...material.keys()]) watch(material, `${name}`);
    for (const part of root.isTexture ? [] : [material].flat().filter(Boolean)) {
      for (const name of new Set(['map', ...Object.keys(part)])) {
        if (!SURFACE_MAP.test(name)) continue;
        if (part[name]?.isTexture) found.push(ownTexture(part, name, this.key));
        watch(part, name);
      }
    }
    if (this.scrolls) for (const texture of found) makeRepeat(texture, root);
    // New textures go last, so that the value is still read from a texture that is already moving.
    this.textures = [...new Set([...known.filter((texture) => found.includes(texture)), ...found])];
  }
}
