// A model's clips, for as long as a component shows it.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Loose, Stage } from '../host';
import { animateModel, type Animator, type Model, type ModelOptions } from '../three';
import { useLifetime } from './lifetime';
import { useMotion } from './motion';

type Clips = Parameters<typeof animateModel>[2];

/** Maps a root to its outgoing model, which is disposed of once the user's clean-ups have run. */
const outgoing = new WeakMap<object, Model>();

function free(root: object | null | undefined): void {
  if (!root) return;
  outgoing.get(root)?.dispose();
  outgoing.delete(root);
}

/**
 * drei's <Clone> lists an object's children at each render, by when Fiber has moved the bones out of that object. So the
 * render that `useModel` forces would drop each tree of bones. Returns the function that puts those trees back.
 */
function saveBoneParents(root: Loose): () => void {
  const parents = new Map<Loose, Loose>();
  root.traverse((object: Loose) => {
    if (object.isBone && object !== root && !object.parent.isBone) parents.set(object, object.parent);
  });
  return () => {
    for (const [bone, parent] of parents) if (!bone.parent) parent.add(bone);
    parents.clear();
  };
}

/**
 * Returns the same array for as long as the items are the same, because `[walk, run]` is a new array in each render.
 */
function useSameList<T>(list: readonly T[]): readonly T[] {
  const kept = useRef(list);
  if (kept.current.length !== list.length || kept.current.some((item, i) => item !== list[i])) kept.current = list;
  return kept.current;
}

/**
 * Calls `animateModel` on an object or a ref. Returns null until the component has mounted, and while `root` is null.
 */
export function useModel(animator: Animator, root: object | null | undefined, clips: Clips, options?: ModelOptions): Model | null {
  // Each set of inputs has its own entry, so a render never returns a model that was made for other inputs.
  const entry = useMemo((): { object?: object | null; model?: Model; restoreBones?: () => void } => ({}), [animator, root, useSameList(clips), options?.bones]);
  const [, rerender] = useState<Model>();
  function create(): void {
    if (entry.model || !entry.object) return;
    free(entry.object);
    rerender((entry.model = animateModel(animator, entry.object, clips, options)));
    entry.restoreBones = saveBoneParents(entry.object);
  }
  const { restoreBones } = entry;
  useLayoutEffect(() => restoreBones?.(), [restoreBones]);
  // Create the model before the first frame. If an outgoing model still has the objects, the effect below creates it.
  useMotion(() => {
    const object = (entry.object = root && 'current' in root ? (root.current as object | null) : root);
    if (!object) return undefined;
    if (!outgoing.has(object)) create();
    return () => {
      if (!entry.model) return;
      // The objects go back to their rest pose, which is what the next model made from them takes as its own.
      if ((animator as unknown as Stage).pointer) entry.model.stop();
      outgoing.set(object, entry.model);
    };
  }, [entry]);
  useEffect(create, [entry]);
  useLifetime(entry, () => free(entry.object));
  return entry.model ?? null;
}
