// The clips of another file, which `src` names. A scene loads each file once, and fits each clip once to each model.
import type { Loose } from '../../host';
import { restTransforms, TRANSFORM_FLOATS } from '../../three/humanoid/rest-transforms';
import { retarget } from '../../three/humanoid/retarget';
import type { ClipLike } from '../../three/models/track-bindings';
import { aframe, type Entity } from '../aframe';
import { awaitsModel, Missing } from '../targets/models';
import { clipsOf } from './rig';

/** A loaded glTF, or the same parts of an entity's model. */
export interface Library {
  readonly scene: Loose;
  readonly animations: readonly ClipLike[];
}

interface Download {
  library?: Library;
  failure?: string;
  readonly done: Promise<unknown>;
}

const downloads = /* @__PURE__ */ new WeakMap<Entity, Map<string, Download>>();

/** a-asset-item caches a file with an unknown extension, such as .vrma, as text. So three.js's own file loader cannot be used. */
async function load(scene: Loose, url: string, preloaded: unknown): Promise<Library> {
  const loader = new (aframe as Loose).THREE.GLTFLoader();
  const decoders = scene.systems['gltf-model'];
  for (const name of ['DRACOLoader', 'KTX2Loader', 'MeshoptDecoder']) {
    const decoder = await decoders?.[`get${name}`]?.();
    if (decoder) loader[`set${name}`](decoder);
  }
  let bytes = preloaded;
  if (!(bytes instanceof ArrayBuffer)) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    bytes = await response.arrayBuffer();
  }
  return new Promise((resolve, reject) => loader.parse(bytes, url.slice(0, url.lastIndexOf('/') + 1), resolve, reject));
}

function downloadOf(scene: Entity, url: string, preloaded: unknown): Download {
  const ofScene = downloads.get(scene) ?? downloads.set(scene, new Map()).get(scene)!;
  if (!ofScene.has(url)) {
    const download: Download = {
      done: load(scene, url, preloaded).then(
        (library) => (download.library = library),
        (error) => (download.failure = `"${url}" did not load: ${error?.message ?? error}`),
      ),
    };
    ofScene.set(url, download);
  }
  return ofScene.get(url)!;
}

/** `src` is a URL, or the id of an asset or of an entity with a model. Throws until that has loaded, and gives `wait` a way to hear of that. */
export function libraryAt({ sceneEl }: Entity, src: string, wait: (listen: (loaded: () => void) => void) => void): Library {
  const element: Loose | null = src.startsWith('#') ? document.getElementById(src.slice(1)) : null;
  if (src.startsWith('#') && !element) throw new Missing(`src: there is no element "${src}"`, false);
  if (element?.isEntity) {
    const { mesh } = element.object3DMap;
    if (mesh) return { scene: mesh, animations: clipsOf(mesh) };
    wait((loaded) => element.addEventListener('object3dset', loaded, { once: true }));
    throw new Missing(`src: the entity "${src}" has no model`, !element.hasLoaded || awaitsModel(element as Entity));
  }
  const url = element ? element.getAttribute('src') : src.replace(/^url\((.*)\)$/, '$1');
  if (!url) throw new Missing(`src: the element "${src}" has no src`, false);
  const { library, failure, done } = downloadOf(sceneEl, url, element?.data);
  if (library) return library;
  if (!failure) wait((loaded) => void done.then(loaded));
  throw new Missing(`src: ${failure ?? `"${url}" is loading`}`, !failure);
}

/** The rest transform of each node under a root, by name. */
function restPoseOf(root: Loose): Map<string, Float32Array> {
  const nodes: Loose[] = [];
  root.traverse((node: Loose) => nodes.push(node));
  const floats = restTransforms(nodes);
  return new Map(nodes.map(({ name }, i) => [name, floats.subarray(TRANSFORM_FLOATS * i, TRANSFORM_FLOATS * (i + 1))]));
}

function fit(clip: ClipLike, library: Library, model: Loose): ClipLike {
  const [own, wanted] = [restPoseOf(library.scene), restPoseOf(model)];
  const moved = clip.tracks.map(({ name }) => name.slice(0, name.lastIndexOf('.')));
  const hasNodes = moved.every((name) => wanted.has(name));
  // The nodes that the clip leaves alone count too, such as an armature's scale. The roots do not.
  const isSame = hasNodes && [...own].every(([name, rest]) =>
    name === library.scene.name || (wanted.get(name) ?? rest).every((number, i) => Math.abs(number - rest[i]) <= 1e-4 * (1 + Math.abs(number))));
  if (isSame) return clip;
  try {
    return retarget([clip], { from: library, to: model })[0];
  } catch (error) {
    // Skeletons that are not humanoid can still share a clip by their nodes' names.
    if (hasNodes) return clip;
    throw new Missing(`src: ${(error as Error).message.replace(/^retarget: |\. Name its bones.*/g, '').replace('`from`', 'the file').replace('`to`', "the entity's model")}`, false);
  }
}

const fitted = /* @__PURE__ */ new WeakMap<object, WeakMap<ClipLike, ClipLike | Missing>>();

/** A library's clip, retargeted if the model has another skeleton. */
export function clipFor(model: Loose, clip: ClipLike, library: Library): ClipLike {
  const ofModel = fitted.get(model) ?? fitted.set(model, new WeakMap()).get(model)!;
  if (!ofModel.has(clip)) {
    try {
      ofModel.set(clip, fit(clip, library, model));
    } catch (error) {
      ofModel.set(clip, error as Missing);
    }
  }
  const result = ofModel.get(clip)!;
  if (result instanceof Error) throw result;
  return result;
}
