// What the user has made, as plain data that never changes: each edit gives a new project.
import { SHAPES, type ShapeName } from './cast';

export interface Track {
  /** As typed, which may have errors. */
  readonly text: string;
  /** ms on the timeline. */
  readonly at: number;
  /** The last text that had no error, which plays while this has one. */
  readonly good?: string;
}

export interface ModelChoice {
  /** The file's name. Its bytes are no part of a project. */
  readonly file: string;
  /** The library's number for the opened file, as two files may have one name. Undefined until the file is opened. */
  readonly opened?: number;
  /** Empty for the rest pose. */
  readonly clip: string;
  /** ms of a crossfade. */
  readonly fade: number;
}

export interface Actor {
  /** No two have the same, so it is also the object's name. */
  readonly shape: ShapeName;
  readonly motions: readonly Track[];
  readonly model?: ModelChoice;
}

/** The indices of an object and of one of its motions, or CLIP. */
export type Selection = readonly [actor: number, motion: number];

export interface Project {
  readonly objects: readonly Actor[];
  readonly selected: Selection;
}

/** In place of a motion's index: the clip of a model. */
export const CLIP = -1;
export const MOST_MOTIONS = 32;
/** ms. */
export const LATEST_START = 3_600_000;
export const LONGEST_FADE = 2000;

export function projectOf(text: string, good?: string): Project {
  return { objects: [{ shape: 'box', motions: [{ text, at: 0, good }] }], selected: [0, 0] };
}

export const countMotions = ({ objects }: Project): number => objects.reduce((count, { motions }) => count + motions.length, 0);

/** Whether it is one motion on one shape, which needs no timeline. */
export function isSolo({ objects }: Project): boolean {
  const [{ motions, model }] = objects;
  return objects.length === 1 && !model && motions.length === 1 && !motions[0].at;
}

/** Undefined while a model's clip is selected. */
export function selectedTrack({ objects, selected: [actor, motion] }: Project): Track | undefined {
  return objects[actor].motions[motion];
}

export const modelOf = ({ objects }: Project): ModelChoice | undefined => objects.find(({ model }) => model)?.model;

export function spareShape({ objects }: Project): ShapeName | undefined {
  return (Object.keys(SHAPES) as ShapeName[]).find((name) => name !== 'model' && objects.every(({ shape }) => shape !== name));
}

function withActor(project: Project, index: number, change: Partial<Actor>): Project {
  return { ...project, objects: project.objects.map((actor, other) => (other === index ? { ...actor, ...change } : actor)) };
}

/** Changes the selected motion. */
export function withTrack(project: Project, change: Partial<Track>): Project {
  const [actor, motion] = project.selected;
  const motions = project.objects[actor].motions.map((track, index) => (index === motion ? { ...track, ...change } : track));
  return withActor(project, actor, { motions });
}

/** Gives the selected object another motion, and selects that. */
export function addMotion(project: Project, track: Track): Project {
  const [actor] = project.selected;
  const { motions } = project.objects[actor];
  return { ...withActor(project, actor, { motions: [...motions, track] }), selected: [actor, motions.length] };
}

export function addActor({ objects }: Project, shape: ShapeName, track: Track): Project {
  return { objects: [...objects, { shape, motions: [track] }], selected: [objects.length, 0] };
}

/** A project has one model at most. Another takes its place, and its motions. */
export function withModel(project: Project | undefined, model: ModelChoice): Project {
  const objects = project?.objects ?? [];
  const index = objects.findIndex((actor) => actor.model);
  if (index < 0) return { objects: [...objects, { shape: 'model', motions: [], model }], selected: [objects.length, CLIP] };
  return { ...withActor(project!, index, { model }), selected: [index, CLIP] };
}

/** A shape goes with its last motion, and a model with its clip. Undefined if nothing is left. */
export function without(project: Project, [actor, motion]: Selection): Project | undefined {
  const { model, motions: before } = project.objects[actor];
  const motions = before.filter((_, index) => index !== motion);
  const stays = model ? motion !== CLIP : motions.length > 0;
  const objects = stays ? withActor(project, actor, { motions }).objects : project.objects.filter((_, index) => index !== actor);
  if (!objects.length) return undefined;
  const next = Math.min(actor, objects.length - 1);
  const left: Project = { objects, selected: [next, Math.min(stays ? motion : 0, objects[next].motions.length - 1)] };
  // One motion alone has no timeline to start late on.
  return countMotions(left) === 1 && !modelOf(left) ? withTrack(left, { at: 0 }) : left;
}
