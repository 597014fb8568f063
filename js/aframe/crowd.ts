// `model-crowd` draws its entity's model many times, on a square grid. Its `crowd` is the three.js crowd, for all else.
import { MAX_SPEED } from '../engine/exports';
import type { Loose } from '../host';
import type { Animator } from '../host/animator';
import { animateCrowd, checkCount, type Crowd } from '../three/crowds/crowd';
import { checkNumber } from '../three/models/options';
import type { ClipLike } from '../three/models/track-bindings';
import { aframe, type HostComponent } from './aframe';
import { clipsOf } from './clips/rig';
import { loading } from './loading';
import { clockOf } from './system';

interface Component extends HostComponent {
  crowd?: Crowd;
  /** While there is a crowd: the model that it was made from, and the layers that the model's objects had. */
  source?: { model: Loose; layers: Map<Loose, number> };
  /** The clips that it has started. */
  motions: { pause(): unknown; play(): unknown; state: string }[];
  /** The properties that the crowd has. */
  applied: Loose;
  isRemoved?: boolean;
  onModel(event: Event & { detail?: Loose }): void;
}

/** A number from 0 to 1 for each member and purpose, which is the same on every machine. */
function chance(member: number, purpose: number): number {
  const bits = Math.imul(member + 1, 0x9e3779b1) ^ Math.imul(purpose + 1, 0x85ebca6b);
  const mixed = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** Members go to the places of the grid in a mixed order, so that those with one clip do not stand together. */
function layOut(crowd: Crowd, { spacing, scatter, turn }: Loose): void {
  const columns = Math.ceil(Math.sqrt(crowd.count));
  const rows = Math.ceil(crowd.count / columns);
  const places = Uint32Array.from({ length: crowd.count }, (_, place) => place);
  const bases = new Float32Array(16 * crowd.count);
  const base = new aframe.THREE.Matrix4();
  for (let member = 0; member < crowd.count; member++) {
    const other = member + Math.floor(chance(member, 0) * (crowd.count - member));
    const place = places[other];
    places[other] = places[member];
    const x = (place % columns) - (columns - 1) / 2 + scatter * (chance(member, 1) - 0.5);
    const z = Math.floor(place / columns) - (rows - 1) / 2 + scatter * (chance(member, 2) - 0.5);
    base.makeRotationY(((turn * Math.PI) / 180) * (chance(member, 3) - 0.5)).setPosition(spacing * x, 0, spacing * z).toArray(bases, 16 * member);
  }
  crowd.setBases(bases);
}

/** The clips that the `clip` property names. */
function findClips(model: Loose, names: string): readonly ClipLike[] {
  const clips = clipsOf(model);
  if (!names) return clips.slice(0, 1);
  return names.split(',').map((name) => {
    const clip = clips.find((each) => each.name === name.trim());
    if (!clip) throw new Error(`there is no clip "${name.trim()}"; the model has ${clips.map((each) => each.name).join(', ') || 'none'}`);
    return clip;
  });
}

/** Gives each clip an equal share of the members, each with a phase of its own. */
function playClips(component: Component, clips: readonly ClipLike[], fade: number): void {
  const { crowd, data: { speed }, el } = component;
  component.motions = clips.flatMap((clip, i) => {
    const [first, end] = [i, i + 1].map((edge) => Math.ceil((edge * crowd!.count) / clips.length));
    const time = (member: number): number => 1000 * clip.duration * chance(member, 4);
    return first < end ? [crowd!.play(clip, { first, count: end - first, time, speed, fade, paused: !el.isPlaying })] : [];
  });
}

function close(component: Component): void {
  const { el, crowd, source } = component;
  if (!crowd) return;
  component.crowd = component.source = undefined;
  component.motions = [];
  (el as Loose).removeObject3D('crowd');
  crowd.dispose();
  for (const [object, mask] of source!.layers) object.layers.mask = mask;
  clockOf(el).use(-1);
}

function open(component: Component, model: Loose): void {
  const { el, data } = component;
  const clock = clockOf(el);
  clock.use(1);
  try {
    component.crowd = animateCrowd(clock.open() as unknown as Animator, model, clipsOf(model), data.count);
  } catch (error) {
    clock.use(-1);
    throw error;
  }
  // On no layer, the model itself is neither drawn nor hit by a ray.
  const layers = new Map<Loose, number>();
  model.traverse((object: Loose) => {
    layers.set(object, object.layers.mask);
    object.layers.mask = 0;
  });
  component.source = { model, layers };
  component.applied = {};
  (el as Loose).setObject3D('crowd', component.crowd.object);
}

/** Brings the crowd into line with the entity's model and the component's properties. */
function refresh(component: Component): void {
  const { el, data } = component;
  const model = el.object3DMap.mesh;
  if (component.isRemoved) return;
  try {
    if (model !== component.source?.model) close(component);
    // A wrong property leaves the crowd as it is.
    for (const name of ['spacing', 'scatter', 'turn', 'fade']) checkNumber(name, data[name], 0, 1e9);
    checkNumber('speed', data.speed, -MAX_SPEED, MAX_SPEED);
    checkCount(data.count);
    if (!model) return;
    const clips = findClips(model, data.clip);
    const isNew = data.count !== component.crowd?.count;
    if (isNew) close(component);
    if (isNew) open(component, model);
    const { applied } = component;
    const hasChanged = (...names: string[]): boolean => names.some((name) => data[name] !== applied[name]);
    if (hasChanged('spacing', 'scatter', 'turn')) layOut(component.crowd!, data);
    if (hasChanged('clip', 'speed')) playClips(component, clips, isNew ? 0 : data.fade);
    component.applied = { ...data };
    if (isNew) el.emit('crowd-loaded', { crowd: component.crowd }, false);
  } catch (error) {
    console.error(`inbetween: ${component.attrName}: ${(error as Error).message}`, el);
  }
}

function refreshWhenLoaded(component: Component): void {
  if (loading) void loading.then(() => refresh(component));
  else refresh(component);
}

export function installCrowd(): void {
  aframe.registerComponent('model-crowd', {
    schema: {
      count: { default: 100 },
      clip: { default: '' },
      speed: { default: 1 },
      fade: { default: 300 },
      spacing: { default: 1.5 },
      scatter: { default: 0.5 },
      turn: { default: 0 },
    },

    init(this: Component): void {
      this.motions = [];
      this.isRemoved = false;
      this.onModel = ({ target, detail }) => target === this.el && detail?.type === 'mesh' && refreshWhenLoaded(this);
      for (const type of ['object3dset', 'object3dremove']) this.el.addEventListener(type, this.onModel);
    },

    update(this: Component): void {
      refreshWhenLoaded(this);
    },

    pause(this: Component): void {
      for (const motion of this.motions) if (motion.state === 'running') motion.pause();
    },

    play(this: Component): void {
      for (const motion of this.motions) if (motion.state === 'running') motion.play();
    },

    remove(this: Component): void {
      this.isRemoved = true;
      for (const type of ['object3dset', 'object3dremove']) this.el.removeEventListener(type, this.onModel);
      close(this);
    },
  });
}
