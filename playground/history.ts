// Undo and redo for typing, drags and presets alike. A textarea's own is lost when a script sets its text.

/** ms without an edit that end a run of typing or of key presses. */
const PAUSE = 800;

export class History<State> {
  private readonly states: State[];
  private index = 0;
  private cause: unknown;
  private time = 0;

  constructor(state: State) {
    this.states = [state];
  }

  /** Edits with one cause make one step: a drag's for as long as it lasts, and a string's until a pause. */
  record(state: State, cause?: object | string): void {
    const now = performance.now();
    const goesOn = cause && cause === this.cause && (typeof cause === 'object' || now - this.time < PAUSE);
    if (!goesOn) this.index++;
    this.states.splice(this.index, Infinity, state);
    this.cause = cause;
    this.time = now;
  }

  /** A change that is no step of its own, such as of the selection. */
  amend(state: State): void {
    this.states[this.index] = state;
    this.cause = undefined;
  }

  can(steps: number): boolean {
    return this.index + steps in this.states;
  }

  /** Goes back or forth, if it can, and gives the state there. */
  go(steps: number): State {
    if (this.can(steps)) this.index += steps;
    this.cause = undefined;
    return this.states[this.index];
  }
}
