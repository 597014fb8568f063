// The `shared-motions` component. Its value is one JSON text with a snapshot of each of the entity's motions, and setting
// that value restores them. networked-aframe copies a component's value whenever the value changes.
import { InbetweenError } from '../../engine/errors';
import { isObject, type Loose } from '../../host';
import { refuse } from '../../shared/fields';
import { checkVersion, compareRevision, nextStamp, noteStamps, readStamp, VERSION } from '../../shared/format';
import { isPreparing, preparing } from '../../shared/shared-run';
import { aframe, intercept, type Entity, type HostComponent, type TextComponent } from '../aframe';
import { loading } from '../loading';
import { checkText, finalSnapshot, motionsOf, noteAttributes, readComponentSnapshot, type ComponentSnapshot as Snapshot } from './snapshots';

const NAME = 'shared-motions';
const MOTION_NAME = /^((keyframes|tween|tween-sequence)(__[\w-]{1,100})?|keyframes-timeline)$/;
const MOST_MOTIONS = 64;
const LONGEST_VALUE = 262144;

/** Snapshots by their components' names. Null stands for a component that has been removed. */
type Motions = Map<string, Snapshot | null>;

interface SharedMotions extends HostComponent {
  motions: Motions;
  /** The final snapshots of the removed components that have left values behind. */
  removed: Motions;
  /** The value for `motions`, and its stamp. */
  json: string | undefined;
  changed: number;
  /** The values that have been set and not yet restored. */
  received: string[];
  lastError?: string;
}

/** Runs an action. Each failure is logged once, because networked-aframe asks for the value many times a second. */
function attempt(component: SharedMotions, action: () => void): void {
  try {
    action();
  } catch (error) {
    const { message } = error as Error;
    if (message !== component.lastError) console.error(`inbetween: ${NAME}: ${message}`, component.el);
    component.lastError = message;
  }
}

/** Null until the entity plays, and so has motions to describe. */
function valueOf(component: SharedMotions): string | null {
  const { el, motions, removed } = component;
  if (loading || !component.isPlaying || component.received.length) return component.json ?? null;
  const put = (name: string, state: Snapshot | null): void => {
    if (motions.get(name) !== state) component.json = undefined;
    motions.set(name, state);
  };
  for (const name of motions.keys()) if (!el.components[name]) put(name, null);
  for (const motion of motionsOf(el)) attempt(component, () => put(motion.attrName, motion.snapshot()));
  if (component.json) return component.json;
  for (const [name, state] of motions) if (!state && motions.size > MOST_MOTIONS) motions.delete(name);
  for (const name of removed.keys()) if (motions.get(name) !== null) removed.delete(name);
  component.changed = nextStamp();
  const lists = { motions: Object.fromEntries(motions), removed: Object.fromEntries(removed) };
  component.json = JSON.stringify({ version: VERSION, changed: component.changed, ...lists });
  return component.json;
}

function kindOf(name: string): TextComponent['kind'] {
  return aframe.components[name.split('__')[0]].Component.prototype.kind;
}

/** Checks a whole value before any of it is restored. */
function readValue(el: Entity, json: string): { changed: number; motions: Motions; removed: Motions } {
  if (json.length > LONGEST_VALUE) throw new InbetweenError('limit', `the value has more than ${LONGEST_VALUE} characters`);
  const value: unknown = JSON.parse(json);
  checkVersion(value);
  const changed = readStamp('changed', value.changed);
  const names = isObject(value.motions) ? Object.keys(value.motions) : refuse('motions', 'expected an object');
  const motions: Motions = new Map();
  const removed: Motions = new Map();
  for (const name of names.length <= MOST_MOTIONS ? names : refuse('motions', `expected at most ${MOST_MOTIONS}`)) {
    if (!MOTION_NAME.test(name)) refuse('motions', `"${name.slice(0, 100)}" is not a component of inbetween`);
    const state = value.motions[name] === null ? null : readComponentSnapshot(value.motions[name]);
    const present = el.components[name] as TextComponent | undefined;
    if (state && state.definition !== (present?.ownText ?? '')) {
      checkText(el, kindOf(name), state.definition ?? refuse('definition', 'is required'), present?.text ?? '');
    }
    motions.set(name, state);
    if (!state && value.removed?.[name]) removed.set(name, readComponentSnapshot(value.removed[name]));
  }
  const kept = new Set([...motionsOf(el).map(({ attrName }) => attrName), ...names].filter((name) => motions.get(name) !== null));
  if (kept.size > MOST_MOTIONS) refuse('motions', `an entity can have at most ${MOST_MOTIONS}`);
  return { changed, motions, removed };
}

/** Removes a component, once that component has left the values that it left on the sender. */
function remove(component: SharedMotions, name: string, final: Snapshot | null | undefined): void {
  const { el, removed } = component;
  const isNews = final && final.revision !== removed.get(name)?.revision;
  if (isNews) {
    attempt(component, () => {
      if (!el.components[name]) {
        checkText(el, kindOf(name), final.definition ?? refuse('definition', 'is required'), '');
        el.setAttribute(name, final.definition);
      }
      el.components[name]!.restore(final);
    });
  }
  if (el.components[name]) el.removeAttribute(name);
  if (final && removed.size < MOST_MOTIONS) removed.set(name, final);
}

function restoreValue(component: SharedMotions, json: string): void {
  const { el } = component;
  const { changed, motions, removed } = readValue(el, json);
  // Each value has every motion, so an older value has nothing to add.
  if (changed < component.changed) return;
  component.changed = changed;
  component.json = undefined;
  noteStamps(changed);
  noteAttributes(el);
  const kept: [string, Snapshot][] = [];
  for (const [name, state] of motions) {
    if (state) kept.push([name, state]);
    else preparing(() => remove(component, name, removed.get(name)));
    if (state || component.motions.size < MOST_MOTIONS) component.motions.set(name, state);
  }
  // A sequence needs all its tweens before it can play.
  for (const [name, { definition }] of kept) if (!el.components[name]) preparing(() => el.setAttribute(name, definition));
  // A clip that another clip has displaced comes last, so that the two crossfade.
  kept.sort(([, a], [, b]) => +!a.begun - +!b.begun || compareRevision(a, b));
  for (const [name, state] of kept) attempt(component, () => el.components[name]!.restore(state));
}

function noteRemoval({ motions, removed }: SharedMotions, motion: TextComponent): void {
  const final = finalSnapshot(motion);
  if (final) removed.set(motion.attrName, final);
  else removed.delete(motion.attrName);
  // The component may never have been in a value.
  if (final) motions.set(motion.attrName, final);
}

/** Waits for the entity's other components, which A-Frame may be about to initialise or play. */
function restoreSoon(component: SharedMotions): void {
  void Promise.resolve(loading).then(() => {
    if (component.isPlaying) for (const json of component.received.splice(0)) attempt(component, () => restoreValue(component, json));
  });
}

/** Gives the component to each element for which a new networked entity's schema lists it. */
function addWhereListed({ target }: Event): void {
  const el = target as Entity;
  for (const entry of (el.components?.networked?.componentSchemas ?? []) as Loose[]) {
    const listed = (entry.component ?? entry) === NAME && (entry.selector ? el.querySelector(entry.selector) : el);
    if (listed && !listed.hasAttribute(NAME)) listed.setAttribute(NAME, '');
  }
}

export function registerSharedMotions(): void {
  document.addEventListener('instantiated', addWhereListed, true);
  aframe.registerComponent(NAME, {
    schema: { default: '' },

    init(this: SharedMotions): void {
      const { el } = this;
      Object.assign(this, { motions: new Map(), removed: new Map(), changed: 0, received: [] });
      intercept(el, 'getAttribute', (original, name) => (name === NAME && el.components[NAME] === this ? valueOf(this) : original()));
      intercept(el, 'removeAttribute', (original, name) => {
        const motion = el.components[NAME] === this && !isPreparing() && motionsOf(el).find(({ attrName }) => attrName === name);
        if (motion) attempt(this, () => noteRemoval(this, motion));
        return original();
      });
    },

    update(this: SharedMotions): void {
      if (!this.data) return;
      // A paused entity restores nothing, and must not collect values for ever.
      if (this.received.push(String(this.data)) > 8) this.received.shift();
      restoreSoon(this);
    },

    play(this: SharedMotions): void {
      restoreSoon(this);
    },
  });
}
