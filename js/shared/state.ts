// Copies the state of an open playable out of the engine, and into the engine.
import type { Loose, Playable, PropertyBinding } from '../host';
import { FIELDS, fromNumbers, refuse, toNumbers, type Fields } from './fields';
import { flatten, type Part, type Snapshot } from './format';
import { bindingsOf, childrenOf, isClip, successorsOf, targetsOf, treeOf, valuesMovedBy } from './parts';

/** The doubles through which a state crosses. */
function buffer({ stage: { engine } }: Playable): Float64Array {
  return engine.sync().f64.subarray(engine.wasm.shared_state_address() >>> 3);
}

function put(playable: Playable, fields: Fields, values: Loose): void {
  toNumbers(fields, values, buffer(playable));
}

export function getPart(playable: Playable): Part {
  const { index, generation, stage: { engine: { wasm }, address } } = playable;
  wasm.clock_state_get(address, index);
  const part = fromNumbers(FIELDS.clock, buffer(playable));
  const layers = bindingsOf(playable).map(({ channel }) => {
    wasm.layer_state_get(address, index, generation, channel);
    return fromNumbers(FIELDS.layer, buffer(playable));
  });
  const children = childrenOf(playable).map(getPart);
  if (layers.length) part.layers = layers;
  if (children.length) part.children = children;
  if (playable.blendValue) part.value = [playable.blendValue.get()].flat();
  if (isClip(playable) && playable.settings.rootMotion) part.carrier = [...playable.player.carrier.position, ...playable.player.carrier.quaternion];
  return part as Part;
}

/** The engine's own order of an open playable's run, which rises at each begin. */
export function engineOrderOf({ stage, index, generation }: Playable): number {
  return stage.engine.wasm.motion_order(stage.address, index, generation);
}

export function getSuccessors(playable: Playable): Snapshot['successors'] {
  const successors = successorsOf(playable);
  for (const { handle, stage } of successors) stage.residency.wake(handle!);
  const ranked = [playable, ...successors].sort((a, b) => engineOrderOf(a) - engineOrderOf(b));
  // The engine's speed may be slewed.
  const stateOf = (clip: Playable): Part & { rank: number } =>
    ({ ...getPart(clip), speed: clip.handle!.speed, rank: ranked.indexOf(clip) - ranked.indexOf(playable) });
  return successors.length ? successors.map(stateOf) : undefined;
}

export function getTargets(playable: Playable): Loose[] {
  const { engine, address } = playable.stage;
  return targetsOf(playable).map(({ binding }) => {
    engine.wasm.target_state_get(address, binding.link!.id);
    return fromNumbers(FIELDS.target, buffer(playable));
  });
}

/** The layers of `other` that lie on the playable's values. A timeline's layers are left out, as they read no starts. */
function layersOnValuesOf(playable: Playable, other: Playable): [Playable, PropertyBinding][] {
  const values = valuesMovedBy(playable);
  const isOnValue = ({ target, components }: PropertyBinding): unknown => (values.get(target.owner)?.get(target.key)?.components ?? 0) & (components || 15);
  return (other.isTimeline ? [] : treeOf(other)).flatMap((each) => bindingsOf(each).filter(isOnValue).map((binding): [Playable, PropertyBinding] => [each, binding]));
}

/** After its delay, `other` may have read its start from a run of the playable that no snapshot describes any more. */
export function getStarts(other: Playable, playable: Playable): { layers?: Loose[] } {
  const { engine, address } = playable.stage;
  const layers = layersOnValuesOf(playable, other).map(([{ index, generation }, { channel }]) => {
    engine.wasm.layer_state_get(address, index, generation, channel);
    const { start, velocity, waits } = fromNumbers(FIELDS.layer, buffer(playable));
    return waits ? { waits } : { start, velocity };
  });
  return layers.length ? { layers } : {};
}

export function setStarts(other: Playable, playable: Playable, layers: readonly Loose[]): void {
  const { engine, address } = playable.stage;
  layersOnValuesOf(playable, other).forEach(([{ index, generation }, { channel }], i) => {
    if (!layers[i] || layers[i].waits) return;
    put(playable, FIELDS.layer, layers[i]);
    engine.wasm.layer_start_set(address, index, generation, channel);
  });
}

function checkCount(property: string, given: readonly unknown[] = [], own: readonly unknown[]): void {
  if (given.length !== own.length) refuse(property, `the snapshot is of a motion that has ${given.length}, and this motion has ${own.length}`);
}

function checkPart(playable: Playable, { layers, children = [], carrier, value }: Part): void {
  const own = childrenOf(playable);
  checkCount('children', children, own);
  checkCount('layers', layers, bindingsOf(playable));
  checkCount('value', value, playable.blendValue ? [playable.blendValue.get()].flat() : []);
  if (carrier && !(carrier.length === 7 && Math.abs(Math.hypot(...carrier.slice(3)) - 1) < 0.5)) refuse('carrier', 'expected a position and a quaternion');
  own.forEach((child, i) => checkPart(child, children[i]));
}

/** Throws unless the snapshot has an entry for each of the playable's parts and targets. */
export function checkShape(playable: Playable, snapshot: Snapshot): void {
  const successors = successorsOf(playable);
  checkPart(playable, snapshot);
  checkCount('successors', snapshot.successors, successors);
  successors.forEach((clip, i) => checkPart(clip, snapshot.successors![i]));
  if (snapshot.targets) checkCount('targets', snapshot.targets, targetsOf(playable));
}

/** Each of a playable's parts with its state, children first. */
export function pairsOf(playable: Playable, state: Part): [Playable, Part][] {
  const parts = flatten(state);
  return treeOf(playable).map((each, i) => [each, parts[i]]);
}

function setLayers(playable: Playable, { layers = [] }: Part, inPlay: boolean): void {
  const { index, generation, stage: { engine, address } } = playable;
  bindingsOf(playable).forEach(({ channel }, i) => {
    put(playable, FIELDS.layer, layers[i]);
    engine.check(engine.wasm.layer_state_set(address, index, generation, channel, +inPlay), 'snapshot');
  });
}

/** Within a replay, gives a state to a playable that has just been opened idle, and puts that playable in play. */
export function setState(playable: Playable, state: Part): void {
  const { engine, address } = playable.stage;
  const pairs = pairsOf(playable, state);
  for (const [each, part] of pairs) {
    setLayers(each, part, false);
    put(each, FIELDS.clock, part);
    engine.check(engine.wasm.clock_state_set(address, each.index), 'snapshot');
  }
  engine.wasm.replay_start(playable.index, +(state.state === 'running'));
  for (const [each, part] of pairs) setLayers(each, part, true);
}

export function setClips(playable: Playable, state: Part): void {
  for (const [each, part] of pairsOf(playable, state)) {
    if (!isClip(each)) continue;
    put(each, FIELDS.clock, part);
    each.stage.engine.wasm.clip_state_set(each.stage.address, each.index);
  }
}

export function setTargets(playable: Playable, targets: readonly Loose[]): void {
  const { engine, address } = playable.stage;
  targetsOf(playable).forEach(({ binding, components }, i) => {
    put(playable, FIELDS.target, targets[i]);
    engine.wasm.target_state_set(address, binding.link!.id, components);
  });
}
