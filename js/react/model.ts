// A model's clips, for as long as a component shows it.
import { useEffect, useMemo, useRef, useState } from 'react';
import { animateModel, type Animator, type Model, type ModelOptions } from '../three';
import { useLifetime } from './lifetime';
import { useMotion } from './motion';

type Clips = Parameters<typeof animateModel>[2];

/** By their roots, the models that wait only for the user's clean-ups. */
const leaving = new WeakMap<object, Model>();

function free(root: object | null | undefined): void {
  if (!root) return;
  leaving.get(root)?.dispose();
  leaving.delete(root);
}

/** The list as it first was, for as long as it holds the same items: `[walk, run]` is a new array at each render. */
function useSameList<T>(list: readonly T[]): readonly T[] {
  const kept = useRef(list);
  if (kept.current.length !== list.length || kept.current.some((item, i) => item !== list[i])) kept.current = list;
  return kept.current;
}

/** `animateModel` of an object or a ref. It is null until the component has mounted, and while `root` is. */
export function useModel(animator: Animator, root: object | null | undefined, clips: Clips, options?: ModelOptions): Model | null {
  // Each set of inputs has its own slot, so a render never gives a model that was made for others.
  const slot = useMemo((): { object?: object | null; model?: Model } => ({}), [animator, root, useSameList(clips), options?.bones]);
  const [, rerender] = useState<Model>();
  function make(): void {
    if (slot.model || !slot.object) return;
    free(slot.object);
    rerender((slot.model = animateModel(animator, slot.object, clips, options)));
  }
  // It is made before the first frame, unless the model before it has still to hand the objects back.
  useMotion(() => {
    const object = (slot.object = root && 'current' in root ? (root.current as object | null) : root);
    if (!object) return undefined;
    if (!leaving.has(object)) make();
    return () => slot.model && leaving.set(object, slot.model);
  }, [slot]);
  useEffect(make, [slot]);
  useLifetime(slot, () => free(slot.object));
  return slot.model ?? null;
}
