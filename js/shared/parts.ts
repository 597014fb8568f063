// What a playable consists of, and what it moves.
import { Type } from '../engine/exports';
import { Group, ValueMotion, type Playable, type PropertyBinding } from '../host';
import type { ClipInstance } from '../three/models/clip-instance';
import type { ModelSpeed } from '../three/models/engine-numbers';
import type { ModelPlayer } from '../three/models/player';

/** `instanceof` would bring the code for models into every bundle that takes snapshots. */
export function isClip(playable: Playable): playable is ClipInstance {
  return 'shows' in playable;
}

/** The speeds of the models whose clips a playable plays. */
export function modelSpeedsOf(playable: Playable): ModelSpeed[] {
  return treeOf(playable).filter(isClip).map(({ player }) => player.speed);
}

/** What those speeds multiply the playable's own speed by. */
export function speedScaleOf(playable: Playable): number {
  if (isClip(playable)) return playable.player.speed.value;
  const { stage, index, generation } = playable;
  return stage.engine.wasm.motion_speed_scale(stage.pointer, index, generation);
}

/** The children that have a state. A timeline's marks have none. */
export function childrenOf(playable: Playable): Playable[] {
  return playable.children.filter((child) => !child.removed && !child.receive);
}

/** A playable with its descendants, children first. */
export function treeOf(playable: Playable): Playable[] {
  return [...childrenOf(playable).flatMap(treeOf), playable];
}

/** The clip from which a playable's chain leads, if it has a chain. In a group of clips, that is the first. */
export function headOf(playable: Playable): ClipInstance | undefined {
  const first = playable instanceof Group ? playable.children[0] : playable;
  return first && isClip(first) && first.next ? first : undefined;
}

/** The clips that follow a clip, by `then`. Each has a handle of its own. */
export function successorsOf(playable: Playable): ClipInstance[] {
  const head = headOf(playable);
  const chain = new Set(head && [head]);
  for (const { next } of chain) if (next && !next.removed) chain.add(next);
  return [...chain].slice(1);
}

export function clipsOf(playable: Playable): ClipInstance[] {
  return [...treeOf(playable).filter(isClip), ...successorsOf(playable)];
}

/** The models whose carriers the playable moves by root motion. */
export function carryingPlayersOf(playable: Playable): ModelPlayer[] {
  return clipsOf(playable).filter(({ settings }) => settings.rootMotion).map(({ player }) => player);
}

export function bindingsOf(playable: Playable): PropertyBinding[] {
  return playable instanceof ValueMotion ? playable.bindings : [];
}

/** Arrays, instances and crowds keep their state outside their clocks. */
export function hasSnapshots(playable: Playable): boolean {
  return treeOf(playable).every((each) => each instanceof ValueMotion || each instanceof Group || each.isTimeline || isClip(each));
}

/** One of the host's values, and the components that a playable moves. One angle of a rotation can rewrite the others. */
interface MovedValue {
  readonly binding: PropertyBinding;
  components: number;
}

/** By owner and key. */
type MovedValues = Map<object, Map<string, MovedValue>>;

export function valuesMovedBy(playable: Playable): MovedValues {
  const values: MovedValues = new Map();
  for (const binding of treeOf(playable).flatMap(bindingsOf)) {
    const { owner, key, type } = binding.target;
    const byKey = values.get(owner) ?? new Map<string, MovedValue>();
    const value = byKey.get(key) ?? { binding, components: 0 };
    value.components |= (type < Type.Euler && binding.components) || 15;
    values.set(owner, byKey.set(key, value));
  }
  return values;
}

/** Each value once, in the order of a snapshot's `targets`. */
export function targetsOf(playable: Playable): MovedValue[] {
  const values = valuesMovedBy(playable);
  return treeOf(playable).flatMap(bindingsOf).flatMap((binding) => {
    const value = values.get(binding.target.owner)!.get(binding.target.key)!;
    return value.binding === binding ? [value] : [];
  });
}
