// What the markup and the three.js code are both made from.
import type { PerspectiveCamera } from 'three';
import { CHARACTER, NAMESAKE, type Model } from '../models/model';
import { roundTo } from '../numbers';
import { modelOf, type Project } from '../scene/project';
import type { Score } from '../scene/score';
import type { EmbeddedFiles } from './embedded';

/** What the preview shows. */
export interface Stage {
  readonly project: Project;
  readonly score: Score;
  readonly camera: PerspectiveCamera;
  /** Undefined if the scene has no model, or if its file has not been opened. */
  readonly model?: Model;
}

/** A stage whose model, if it has one, is open, and the files that a copy may embed. */
export interface Scenery extends Stage {
  readonly files: EmbeddedFiles;
}

/** The model as a data URL, which loads from disk and from any origin. Undefined if the model is too large for that. */
export function embeddedModel({ project, model, files }: Scenery): string | undefined {
  return modelOf(project)?.file === CHARACTER ? files[CHARACTER] : model?.dataUrl;
}

/** The relative URL of a model's file beside the copy. Brackets would end A-Frame's `url()`. */
export function addressOf(file: string): string {
  if (file === NAMESAKE) return file;
  return encodeURIComponent(file).replace(/[()']/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

/** Whether its motions need a timeline to start when they should. */
export const needsTimeline = ({ cues }: Score): boolean => cues.length > 1 || cues.some(({ track }) => track.at > 0);

export const rounded = (numbers: readonly number[]): number[] => numbers.map((number) => roundTo(number, 0.01));

export const indent = (text: string, spaces: number): string => text.replace(/\n/g, `\n${' '.repeat(spaces)}`);
