// `model.states`: plays and blends by name. Each `go` lays out the whole chain that follows from its state, and the engine
// goes through that chain by itself.
import { InbetweenError, optionsOf } from '../../engine/errors';
import { Fill, RigRole } from '../../engine/exports';
import { checkOptions } from '../../engine/unknown';
import { isObject, type Handle, type Listener, type Motion } from '../../host';
import { ClipInstance } from './clip-instance';
import { blendSettingsFor, settingsFor } from './clip-settings';
import { BLEND_OPTIONS, PLAY_OPTIONS, type BlendClips, type ClipOptions } from './options';
import type { ModelPlayer } from './player';
import type { ClipSettings } from './playing-clip';
import { unknownName, type ClipLike } from './track-bindings';

export interface StateOptions<Name extends string = string> extends Omit<ClipOptions, 'then' | 'clock'> {
  /** A state has either a clip or a blend. */
  clip?: string | ClipLike;
  blend?: BlendClips;
  /** The state that follows this one, which then plays once. */
  then?: Name;
}

interface Run {
  readonly name: string;
  readonly instance: ClipInstance;
}

/** As the engine stacks clips: additive clips lie over the other clips of their layer. */
const heightOf = ({ layer, additive }: ClipSettings): number => 2 * layer! + +additive!;

/** Whether a clip that comes in leaves the clip `beneath` playing. */
function covers(above: ClipSettings, beneath: ClipSettings): boolean {
  const rise = heightOf(above) - heightOf(beneath);
  return rise > 0 || (rise === 0 && isOneShot(above) && !isOneShot(beneath));
}

const isOneShot = ({ fill, repeat }: ClipSettings): boolean => (fill === Fill.None || fill === Fill.Backwards) && repeat >= 0;

export class ModelStates {
  private readonly states = new Map<string, StateOptions>();
  /** The runs that may be playing, fading out or waiting, earliest first. */
  private runs: Run[] = [];
  /** Each state's latest run, whose value the next run of a blend starts with. */
  private readonly latest = new Map<string, ClipInstance>();
  private listeners: (readonly [string, Listener])[] = [];

  constructor(private readonly player: ModelPlayer, states: Record<string, StateOptions>, defaults?: ClipOptions) {
    checkOptions(defaults, PLAY_OPTIONS);
    for (const [name, given] of Object.entries(optionsOf(states))) {
      if (!isObject(given) || !given.clip === !given.blend) throw new InbetweenError('value', `the state "${name}" needs either a clip or a blend`);
      checkOptions(given, given.blend ? [...BLEND_OPTIONS, 'blend', 'then'] : [...PLAY_OPTIONS, 'clip']);
      this.states.set(name, { ...defaults, then: undefined, ...given });
    }
    for (const [name, { then }] of this.states) {
      try {
        this.settingsOf(name);
        if (then !== undefined) this.stateNamed(then);
      } catch (error) {
        if (error instanceof InbetweenError) error.message = `in the state "${name}": ${error.message}`;
        throw error;
      }
    }
  }

  get current(): string | undefined {
    return this.currentRun?.name;
  }

  go(name: string): Motion {
    const run = this.currentRun;
    return run && run.name === name ? run.instance.handle! : this.enter(name);
  }

  on(type: string, listener: Listener): this {
    if (typeof listener !== 'function') throw new InbetweenError('argument', `the listener is ${String(listener)}, not a function`);
    this.listeners.push([type, listener]);
    for (const { instance } of this.runs) instance.handle!.on(type, listener);
    return this;
  }

  off(type: string, listener: Listener): this {
    this.listeners = this.listeners.filter((entry) => entry[0] !== type || entry[1] !== listener);
    for (const { instance } of this.runs) instance.handle!.off(type, listener);
    return this;
  }

  private get currentRun(): Run | undefined {
    const { runs } = this;
    for (let i = runs.length - 1; i >= 0; i--) if (runs[i].instance.role === RigRole.Plays) return runs[i];
    return undefined;
  }

  private stateNamed(name: string): StateOptions {
    const state = this.states.get(name);
    if (state) return state;
    throw unknownName('state', name, [...this.states.keys()]);
  }

  private settingsOf(name: string): ClipSettings {
    const state = this.stateNamed(name);
    const { clip, blend } = state;
    const value = (this.latest.get(name)?.handle!.value ?? state.value) as ClipOptions['value'];
    return blend ? blendSettingsFor(this.player, blend, { ...state, value }) : settingsFor(this.player, [[clip!, 0]], state);
  }

  /** The names from `first` to the end of its chain, and the index that the last of them leads back to, if any. */
  private chainFrom(first: string): [names: string[], loopStart: number] {
    const indices = new Map<string, number>();
    let name: string | undefined = first;
    for (; name !== undefined && !indices.has(name); name = this.stateNamed(name).then) indices.set(name, indices.size);
    return [[...indices.keys()], name === undefined ? -1 : indices.get(name)!];
  }

  private enter(first: string): Handle {
    const { player } = this;
    const [names, loopStart] = this.chainFrom(first);
    const links = names.map((name) => [name, this.settingsOf(name)] as const);
    // A clip that comes round again while it is still fading out needs a second run to fade to.
    const loop = loopStart < 0 ? [] : links.slice(loopStart);
    if (loop.length === 1 || loop.some(([, { fade, clips }]) => 1000 * clips[0].duration < 2 * fade)) {
      links.push(...loop.map(([name]) => [name, this.settingsOf(name)] as const));
    }

    const former = this.runs.filter(({ instance }) => instance.role || instance.shows);
    const [lastName] = links[links.length - 1];
    // A state that is playing beneath all the others in the chain plays on, and is not begun again.
    const resumed = loopStart < 0 && former.find(({ name, instance }) =>
      name === lastName && instance.role === RigRole.Plays && links.slice(0, -1).every(([, settings]) => covers(settings, instance.settings)));
    const runs = links.slice(0, resumed ? -1 : undefined).map(([name, settings]) => ({ name, instance: new ClipInstance(player, settings, links.length > 1) }));
    const chain = [...runs, ...(resumed ? [resumed] : [])].map(({ instance }) => instance);

    const [[, settings]] = links;
    for (const { instance } of former) {
      // The engine itself replaces what shows on a new clip's own layer.
      const isReplaced = runs.length && heightOf(instance.settings) === heightOf(settings) && instance.shows;
      if (instance !== chain[0] && !isReplaced && !covers(settings, instance.settings) && instance.isInPlay) instance.fadeOut(settings.fade);
    }
    if (runs.length) ClipInstance.startChain(chain, runs.map(({ name }) => this.stateNamed(name).paused), loopStart);
    else player.stage.leave();
    this.runs = [...former, ...runs];
    for (const { name, instance } of runs) {
      this.latest.set(name, instance);
      for (const [type, listener] of this.listeners) instance.handle!.on(type, listener);
    }
    return chain[0].handle!;
  }
}
