// Makes motions afresh from their snapshots, and has the engine play them from those instants to the present. Nothing of
// their former state is kept, so the result depends only on the snapshots, and not on the order in which those arrived.
import { MAX_TIME, type Command } from '../engine/exports';
import { statusOf } from '../engine/world';
import { ValueMotion, type Handle, type Loose, type Playable } from '../host';
import { compareRevision, flatten, VERSION, type Part, type Snapshot } from './format';
import { clipsOf, headOf, isClip, modelSpeedsOf, successorsOf } from './parts';
import { engineOrderOf, getPart, getSuccessors, getTargets, pairsOf, setClips, setStarts, setState, setTargets } from './state';

/** Properties that give a playable another definition. */
export type Change = readonly [playable: Playable, properties: Loose];

export interface Entry {
  readonly handle: Handle;
  readonly snapshot: Snapshot;
  /** The other motions on the same values. */
  readonly neighbours: readonly Handle[];
}

/** A motion that has no parent, with its state. */
type Root = readonly [playable: Playable, state: Part];

/** An entry's own motion and the clips that follow it, in the order in which they were begun. */
function rootsOf({ handle: { playable }, snapshot }: Entry): Root[] {
  const successors = successorsOf(playable).map((clip, i): Root => [clip, snapshot.successors![i]]);
  const rankOf = ([, state]: Root): number => (state.rank as number | undefined) ?? 0;
  return [[playable, snapshot] as Root, ...successors].sort((a, b) => rankOf(a) - rankOf(b));
}

/** Whether `other` is in play on any of the playable's values, or on a layer of a model on which the playable has a clip. */
export function contends(playable: Playable, other: Playable, withdraws = false): boolean {
  const { engine, address } = playable.stage;
  const movesOnlyValues = playable instanceof ValueMotion || other instanceof ValueMotion;
  const own = movesOnlyValues ? [] : clipsOf(playable);
  const rivals = (own.length ? clipsOf(other) : []).filter(({ player, settings, isInPlay, index }) =>
    index >= 0 && isInPlay && own.some((clip) => clip.player === player && clip.settings.layer === settings.layer));
  if (withdraws) for (const { player, index, generation } of rivals) player.engine.wasm.rig_stop(player.rig, index, generation, 0);
  const hasLayers = other.index >= 0 && engine.wasm.motion_contends(address, playable.index, other.index, +withdraws);
  return !!hasLayers || rivals.length > 0;
}

/** Whether any motion other than the `known` is in play on the playable's values, or on its layer of a model. */
export function hasOtherContender(playable: Playable, known: readonly Playable[]): boolean {
  const { engine: { wasm }, address } = playable.stage;
  const orders = new Set(known.map(engineOrderOf));
  for (let order = 0; (order = wasm.motion_next_contender(address, playable.index, order)); ) if (!orders.has(order)) return true;
  const knownClips = new Set<Playable>(known.flatMap(clipsOf));
  return clipsOf(playable).some(({ player }) => [...player.instances.keys()].some((clip) => !knownClips.has(clip) && contends(playable, clip)));
}

function close(playable: Playable): void {
  const { stage } = playable;
  playable.visit((each) => {
    if (each.children.length) each.children = each.children.filter((child) => !child.removed && (child.index < 0 || statusOf(stage, child)));
  });
  playable.close();
}

/** Opens the motion idle, with its listeners and with the motions that animate its numbers. */
function open([playable, state]: Root): void {
  const { stage } = playable;
  playable.prepare(false);
  playable.open({ idle: true });
  for (const [each, { value, weight = 1 }] of pairsOf(playable, state)) {
    if (value) each.blendValue?.set(value.length > 1 ? value : value[0]);
    if (!each.handle) continue;
    each.handle.reopened();
    each.handle.keepWeight(weight as number);
    const { movedNumbers } = each.handle;
    for (const link of [...(movedNumbers ?? [])]) {
      movedNumbers!.delete(link);
      stage.engine.wasm.speed_driver_release(stage.address, link.id);
      link.target.linked!(link);
    }
  }
}

/** Returns the changes that undo these. */
function change(changes: readonly Change[]): Change[] {
  return changes.map(([playable, properties]) => {
    const former = Object.fromEntries(Object.keys(properties).map((name) => [name, (playable as Loose)[name]]));
    return [Object.assign(playable, properties), former];
  });
}

/** Throws if the engine refuses the changed definition. Either way, the motion is left as it was. */
export function tryChanges(handle: Handle, changes: readonly Change[], now: number): void {
  const { playable } = handle;
  const state = { ...getPart(playable), successors: getSuccessors(playable), targets: getTargets(playable) };
  const entry = { handle, neighbours: [], snapshot: { ...state, version: VERSION, at: now, time: handle.time, speed: handle.speed, paused: handle.paused, order: 0, changed: 0, revision: 0 } };
  const roots = rootsOf(entry).map(([root]) => root);
  roots.forEach(close);
  const undo = change(changes);
  try {
    for (const root of roots) {
      root.prepare(false);
      root.open({ idle: true });
    }
  } finally {
    for (const root of roots) root.close();
    change(undo);
    replay([entry], [], now);
  }
}

/** Runs an action as one command to many handles, so that no target is written until all are in place. */
export function commandAll(commands: ReadonlyMap<Handle, Command>, action: () => void): void {
  const errors: unknown[] = [];
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      errors.push(error);
    }
  };
  for (const [handle, command] of commands) handle.check(command, 'restore');
  attempt(() => {
    for (const [handle, command] of commands) handle.wake(command);
    action();
  });
  for (const [handle, command] of [...commands].reverse()) attempt(() => handle.afterCommand(command));
  if (errors.length) throw errors[0];
}

/** Root motion moves a carrier on from where a snapshot had it. */
function placeCarriers([playable, state]: Root): void {
  for (const [each, { carrier }] of pairsOf(playable, state)) {
    if (!carrier || !isClip(each) || !each.settings.rootMotion) continue;
    const { position, quaternion } = each.player.carrier;
    quaternion.fromArray(carrier, 3).normalize();
    each.player.carryTo(position.clone().fromArray(carrier));
  }
}

/** The markers that a replay has passed give no events. */
function discardEvents(playables: readonly Playable[]): void {
  for (const player of new Set(playables.flatMap(clipsOf).map((clip) => clip.player))) {
    while (player.engine.wasm.rig_next_event(player.rig));
    for (const instance of player.instances.keys()) player.update(instance);
  }
}

/** A state as it is after a few ms, which make up for the difference between two machines' clocks. */
function shifted(state: Part, ms: number): Part {
  if (state.state !== 'running' || state.paused) return state;
  const time = (state.time ?? 0) + ms * (state.speed ?? 1);
  return { ...state, time: Math.max(-MAX_TIME, Math.min(time, MAX_TIME)) };
}

function hasFadedOut(state: Part): boolean {
  return flatten(state).some(({ fadesOut, fadeLeft }) => fadesOut && !fadeLeft);
}

const othersByOrder = /* @__PURE__ */ new WeakMap<Snapshot, Map<number, readonly Loose[] | undefined>>();

/** A snapshot has the last word on the motions that were on its values. Returns those of `earlier` that it has stopped. */
function overrule({ handle: { playable }, snapshot }: Entry, earlier: readonly Entry[]): Entry[] {
  if (!othersByOrder.has(snapshot)) othersByOrder.set(snapshot, new Map(snapshot.others?.map(({ order, layers }) => [order, layers])));
  const others = othersByOrder.get(snapshot)!;
  return earlier.filter(({ handle, snapshot: { order } }) => {
    const starts = others.get(order);
    if (starts) setStarts(handle.playable, playable, starts);
    return !others.has(order) && contends(playable, handle.playable, true);
  });
}

/** The latest snapshot of a model's clips has the model's speed. */
function setModelSpeeds(entries: readonly Entry[]): void {
  const latest = new Map(entries.filter(({ snapshot }) => snapshot.revision).flatMap(({ handle, snapshot }) => {
    const speeds = modelSpeedsOf(handle.playable);
    // A timeline's snapshot does not say which of its models has the speed, so one model that has it already is enough.
    const matching = speeds.find(({ value }) => value === snapshot.modelSpeed);
    return (matching ? [matching] : speeds).map((speed) => [speed, snapshot] as const);
  }));
  for (const [speed, { modelSpeed = 1 }] of latest) if (speed.value !== modelSpeed) speed.set(modelSpeed);
}

/** The handles and their successors are open, and within a command. `now` is the shared time of their stage. */
export function replay(given: readonly Entry[], changes: readonly Change[], now: number): void {
  const entries = [...given].sort((a, b) => compareRevision(a.snapshot, b.snapshot));
  const { engine: { wasm }, address } = entries[0].handle.stage;
  // A clip may both follow another clip and have a snapshot of its own. The later snapshot counts.
  const states = new Map(entries.flatMap(rootsOf));
  const ownRootsOf = (entry: Entry): Root[] => rootsOf(entry).filter(([playable, state]) => states.get(playable) === state);
  const roots = new Map(entries.map((entry) => [entry, ownRootsOf(entry)]));
  const all = [...roots.values()].flat();
  for (const [playable] of all) close(playable);
  change(changes);
  setModelSpeeds(entries);
  [...all].reverse().forEach(placeCarriers);
  all.forEach(open);

  let at = Math.min(entries[0].snapshot.at || now, now);
  const takenAtOnce = new Set<Entry>();
  function advanceTo(time: number): void {
    for (const entry of takenAtOnce) for (const root of roots.get(entry)!) setClips(...root);
    for (const { handle } of takenAtOnce) headOf(handle.playable)?.linkChain();
    takenAtOnce.clear();
    wasm.replay_advance(now - (at = time));
  }
  wasm.replay_begin(address, now - at);
  try {
    for (const entry of [...entries].sort((a, b) => a.snapshot.order - b.snapshot.order)) {
      for (const [{ index }] of roots.get(entry)!) wasm.replay_add(index);
    }
    const places = new Map(entries.map(({ handle }, i) => [handle, i]));
    entries.forEach((entry, i) => {
      const { handle, snapshot } = entry;
      // Machines' clocks differ, so a later snapshot may have an earlier time.
      if (snapshot.at > at && at < now) advanceTo(Math.min(snapshot.at, now));
      const earlier = Int32Array.from(entry.neighbours.map((other) => places.get(other) ?? i).filter((place) => place < i)).sort();
      for (const stopped of overrule(entry, [...earlier].map((place) => entries[place]))) takenAtOnce.delete(stopped);
      // A clip that comes in would report as replaced the clip that it follows, if that has faded out.
      for (const [playable, state] of [...roots.get(entry)!].sort(([, a], [, b]) => +hasFadedOut(a) - +hasFadedOut(b))) {
        setState(playable, shifted(state, (at - snapshot.at) * (snapshot.modelSpeed ?? 1)));
        setClips(playable, state);
      }
      if (snapshot.targets) setTargets(handle.playable, snapshot.targets);
      takenAtOnce.add(entry);
    });
    advanceTo(now);
    for (const [{ index }] of all) wasm.replay_catch_up(index);
  } finally {
    wasm.replay_end();
  }
  discardEvents([...states.keys()]);
}
