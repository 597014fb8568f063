// The state as a URL fragment: `vN.PAYLOAD.CHECK`. Links live for ever, so a change means a new version
// beside these. docs/playground.md has the format.
import { SHAPES } from '../scene/cast';
import {
  CLIP, countMotions, isSolo, LATEST_START, LONGEST_FADE, MOST_MOTIONS, projectOf, type Actor, type Project, type Track,
} from '../scene/project';

export interface State {
  project: Project;
  /** Given if it is paused: ms on the timeline. */
  time?: number;
}

const DAMAGED = 'This link is damaged: part of it was cut off or changed. Ask for the whole link again.';
const NEWER = 'This link was made by a newer playground. Update inbetween to open it.';

/** The CRC-32 of zip and PNG, as eight hex digits. */
function checkOf(bytes: Uint8Array): string {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, '0');
}

/** One motion on the box is written as version 1, which every playground opens. */
export function toFragment({ project, time }: State): string {
  const [{ shape, motions }] = project.objects;
  const [version, fields] = isSolo(project) && shape === 'box' ? [1, { text: motions[0].text, good: motions[0].good }] : [2, project];
  const bytes = new TextEncoder().encode(JSON.stringify({ ...fields, time }, (name, value) => (name === 'opened' ? undefined : value)));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#v${version}.${base64.replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '')}.${checkOf(bytes)}`;
}

function decode(payload: string, check: string): Record<string, unknown> | undefined {
  try {
    const bytes = Uint8Array.from(atob(payload.replace(/-/g, '+').replace(/_/g, '/')), (byte) => byte.charCodeAt(0));
    return checkOf(bytes) === check ? JSON.parse(new TextDecoder().decode(bytes)) : undefined;
  } catch {
    return undefined;
  }
}

/** A textarea holds no carriage returns, and places in the text must be places in it. */
const plain = (text: string): string => text.replace(/\r\n?/g, '\n');
const lastGood = (good: unknown): string | undefined => (typeof good === 'string' ? plain(good) : undefined);
const within = (number: unknown, most: number): boolean => typeof number === 'number' && number >= 0 && number <= most;

const isTrack = (track?: Track): boolean => typeof track?.text === 'string' && within(track.at ?? 0, LATEST_START);

function isActor(actor?: Actor): boolean {
  if (!actor || !Object.keys(SHAPES).includes(actor.shape) || !Array.isArray(actor.motions) || !actor.motions.every(isTrack)) return false;
  const { shape, model, motions } = actor;
  if (shape !== 'model') return !model && motions.length > 0;
  return typeof model?.file === 'string' && typeof model.clip === 'string' && within(model.fade, LONGEST_FADE);
}

function readVersion2({ objects: given, selected }: Record<string, unknown>): Project | undefined {
  if (!Array.isArray(given) || !given.length || !given.every(isActor)) return undefined;
  const objects = (given as Actor[]).map(({ shape, motions, model }): Actor => ({
    shape,
    motions: motions.map(({ text, at, good }) => ({ text: plain(text), at: at ?? 0, good: lastGood(good) })),
    model: model && { file: model.file, clip: model.clip, fade: model.fade },
  }));
  const [actor, motion] = Array.isArray(selected) ? selected.map(Number) : [];
  const exists = motion === CLIP ? objects[actor]?.model : objects[actor]?.motions[motion];
  const project: Project = { objects, selected: exists ? [actor, motion] : [0, objects[0].model ? CLIP : 0] };
  const distinct = new Set(objects.map(({ shape }) => shape)).size === objects.length;
  return distinct && countMotions(project) <= MOST_MOTIONS ? project : undefined;
}

/** Throws an error whose message is for the reader of the link. */
export function fromFragment(fragment: string): State {
  // What follows the check is ignored, such as the full stop of the sentence that a link was in.
  const [, version, payload = '', check = ''] = /^#v(\d+)\.(?:([\w-]*)\.(\w{8}))?/.exec(fragment) ?? [];
  if (Number(version) > 2) throw new Error(NEWER);
  const fields = decode(payload, check);
  if (!fields) throw new Error(DAMAGED);
  const { text, good, time } = fields;
  const project = version === '2' ? readVersion2(fields) : version === '1' && typeof text === 'string' && projectOf(plain(text), lastGood(good));
  // A whole link that holds more than this playground can, such as another shape, is from a later one.
  if (!project) throw new Error(version === '2' ? NEWER : DAMAGED);
  return Number.isFinite(time) ? { project, time: time as number } : { project };
}
