// What the markup and the three.js code are both made from.
import type { PerspectiveCamera } from 'three';
import { CHARACTER, NAMESAKE, type Model } from '../models/model';
import { roundTo } from '../numbers';
import type { Score } from '../scene/score';

export interface Scenery {
  readonly score: Score;
  readonly camera: PerspectiveCamera;
  /** Undefined if the scene has none, or its file has not been opened. */
  readonly model?: Model;
}

/** The address of a file in the playground's own folder. */
export const beside = (name: string): string => new URL(name, location.href).href;

/** A user's model is looked for beside their page. Brackets would end A-Frame's `url()`. */
export function addressOf(file: string): string {
  if (file === NAMESAKE) return file;
  return file === CHARACTER ? beside(file) : encodeURIComponent(file).replace(/[()']/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

/** Whether its motions need a timeline to start when they should. */
export const needsTimeline = ({ cues }: Score): boolean => cues.length > 1 || cues.some(({ track }) => track.at > 0);

export const rounded = (numbers: readonly number[]): number[] => numbers.map((number) => roundTo(number, 0.01));

export const indent = (text: string, spaces: number): string => text.replace(/\n/g, `\n${' '.repeat(spaces)}`);
