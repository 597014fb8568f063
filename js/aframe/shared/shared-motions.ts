// The `shared-motions` component. Its value is one JSON text with a snapshot of each of the entity's motions, and setting
// that value restores them. networked-aframe copies a component's value whenever the value changes.
import { InbetweenError } from '../../engine/errors';
import { isObject, type Loose } from '../../host';
import { refuse } from '../../shared/fields';
import { checkVersion, compareRevision, nextStamp, noteStamps, readStamp, VERSION } from '../../shared/format';
import { preparing } from '../../shared/shared-run';
import { aframe, intercept, type Entity, type HostComponent, type TextComponent } from '../aframe';
import { loading } from '../loading';
import { isNewFinal, keepFinal, leftOn, type Left } from './left-values';
import { checkText, motionsOf, noteAttributes, readComponentSnapshot, readFinals, restoreChecked, type ComponentSnapshot as Snapshot } from './snapshots';

const NAME = 'shared-motions';
const MOTION_NAME = /^((keyframes|tween|tween-sequence)(__[\w-]{1,100})?|keyframes-timeline)$/;
const MOST_MOTIONS = 64;
const LONGEST_VALUE = 262144;

/** Snapshots by their components' names. Null stands for a component that has been removed. */
type Motions = Map<string, Snapshot | null>;

interface SharedMotions extends HostComponent {
  motions: Motions;
  /** The value for `motions`, and its stamp. */
  json: string | undefined;
  changed: number;
  /** The values that have been set and not yet restored. */
  received: string[];
  lastError?: string;
}

/** Runs an action, and returns whether it succeeded. Each failure is logged once, because networked-aframe asks for the value many times a second. */
function attempt(component: SharedMotions, action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    const { message } = error as Error;
    if (message !== component.lastError) console.error(`inbetween: ${NAME}: ${message}`, component.el);
    component.lastError = message;
    return false;
  }
}

/** Null until the entity plays, and so has motions to describe. */
function valueOf(component: SharedMotions): string | null {
  const { el, motions } = component;
  if (loading || !component.isPlaying || component.received.length) return component.json ?? null;
  const put = (name: string, state: Snapshot | null): void => {
    if (motions.get(name) !== state) component.json = undefined;
    motions.set(name, state);
  };
  for (const name of motions.keys()) if (!el.components[name]) put(name, null);
  // A component may have come and gone since the last value.
  const left = leftOn(el).filter(([name]) => !el.components[name]);
  if (left.some(([, { revision }]) => revision > component.changed)) component.json = undefined;
  for (const motion of motionsOf(el)) attempt(component, () => put(motion.attrName, motion.snapshot()));
  if (component.json) return component.json;
  for (const [name, state] of motions) if (!state && motions.size > MOST_MOTIONS) motions.delete(name);
  component.changed = nextStamp();
  const removed = left.map(([name, final]) => ({ ...final, name }));
  component.json = JSON.stringify({ version: VERSION, changed: component.changed, motions: Object.fromEntries(motions), removed });
  return component.json;
}

function kindOf(name: string): TextComponent['kind'] {
  return aframe.components[name.split('__')[0]].Component.prototype.kind;
}

function readName(name: unknown): string {
  return typeof name === 'string' && MOTION_NAME.test(name) ? name : refuse('motions', `"${String(name).slice(0, 100)}" is not a component of inbetween`);
}

/** Adds a component if the entity lacks it. Throws if its text is refused, which holds up none of the other components. */
function prepareComponent(el: Entity, name: string, definition: string): void {
  const present = el.components[name] as TextComponent | undefined;
  if (definition !== (present?.ownText ?? '')) checkText(el, kindOf(name), definition, present?.text ?? '');
  if (!present) preparing(() => el.setAttribute(name, definition));
}

/** Checks all of a value but its texts, before any of it is restored. */
function readValue(el: Entity, json: string): { changed: number; motions: Motions; left: Left[] } {
  if (json.length > LONGEST_VALUE) throw new InbetweenError('limit', `the value has more than ${LONGEST_VALUE} characters`);
  const value: unknown = JSON.parse(json);
  checkVersion(value);
  const changed = readStamp('changed', value.changed);
  const names = isObject(value.motions) ? Object.keys(value.motions) : refuse('motions', 'expected an object');
  const motions: Motions = new Map();
  const left = readFinals('removed', value.removed ?? []).map((final, i): Left => [readName(value.removed[i].name), final]);
  for (const name of names.length <= MOST_MOTIONS ? names : refuse('motions', `expected at most ${MOST_MOTIONS}`)) {
    const state = value.motions[name] === null ? null : readComponentSnapshot(value.motions[name]);
    if (state && state.definition === undefined) refuse('definition', 'is required');
    motions.set(readName(name), state);
    for (const final of state?.earlier ?? []) left.push([name, final]);
  }
  const kept = new Set([...motionsOf(el).map(({ attrName }) => attrName), ...names].filter((name) => motions.get(name) !== null));
  if (kept.size > MOST_MOTIONS) refuse('motions', `an entity can have at most ${MOST_MOTIONS}`);
  return { changed, motions, left };
}

/** Has each former motion of the sender leave the same values here, in the same order. */
function restoreLeft(component: SharedMotions, left: Left[], motions: Motions): void {
  const { el } = component;
  for (const [name, final] of left.sort(([, a], [, b]) => compareRevision(a, b))) {
    if (!isNewFinal(el, final)) continue;
    if (!motions.has(name)) motions.set(name, null);
    attempt(component, () => preparing(() => {
      prepareComponent(el, name, final.definition);
      keepFinal(el, name, final);
      restoreChecked(el.components[name] as TextComponent, final);
    }));
  }
}

function restoreValue(component: SharedMotions, json: string): void {
  const { el } = component;
  const { changed, motions, left } = readValue(el, json);
  // Each value has every motion, so an older value has nothing to add.
  if (changed < component.changed) return;
  component.changed = changed;
  component.json = undefined;
  noteStamps(changed);
  noteAttributes(el);
  restoreLeft(component, left, motions);
  const present: [string, Snapshot][] = [];
  for (const [name, state] of motions) {
    if (state) present.push([name, state]);
    else if (el.components[name]) preparing(() => el.removeAttribute(name));
    if (state || component.motions.size < MOST_MOTIONS) component.motions.set(name, state);
  }
  // A sequence needs all its tweens before it can play.
  const kept = present.filter(([name, { definition }]) => attempt(component, () => prepareComponent(el, name, definition!)));
  // A clip that another clip has displaced comes last, so that the two crossfade.
  kept.sort(([, a], [, b]) => +!a.begun - +!b.begun || compareRevision(a, b));
  for (const [name, state] of kept) attempt(component, () => el.components[name]!.restore(state));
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
      Object.assign(this, { motions: new Map(), changed: 0, received: [] });
      intercept(el, 'getAttribute', (original, name) => (name === NAME && el.components[NAME] === this ? valueOf(this) : original()));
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
