// Every feature on one animator, under random commands and disposals. The frame rate changes nothing, and nothing leaks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createAnimator } from 'inbetween/three';
import { heapInUse, memoryOf, seeded } from './support/checks.mjs';
import { ACTORS, chooser } from './support/actors.mjs';

const memory = memoryOf(() => createAnimator().dispose());
const TURNS = 40;

const COMMANDS = [
  (handle) => handle.pause(),
  (handle) => handle.play(),
  (handle) => handle.play(),
  (handle) => handle.stop(),
  (handle) => handle.reverse(),
  (handle) => handle.restart(),
  (handle) => handle.remove(),
  (handle, { whole }) => handle.seek(whole(900)),
  (handle, { pick }) => (handle.speed = pick([0.5, 2, -1])),
  (handle, { whole }, animator) => animator.to(handle, { speed: 2 }, { dur: 100 + whole(400) }),
  (handle, { pick }) => (handle.weight = pick([0.3, 1])),
  (handle, { whole }, animator) => animator.to(handle, { weight: 0.7 }, { dur: 100 + whole(400) }),
];

/** One play of a random script, which records all that a program can observe. */
class Run {
  animator = createAnimator({ time: 0 });
  actors = [];
  handles = [];
  outcomes = [];
  /** By handle and type: how many events there were since the last turn, and the time of the latest. */
  events = new Map();
  turns = [];

  constructor(seed, frameRate) {
    this.choose = chooser(seeded(seed * 7919 + 1));
    this.frameRate = frameRate;
  }

  addActor() {
    const { pick, chance } = this.choose;
    const actor = pick(ACTORS)(this.animator, this.choose);
    // A listener runs at the end of its frame, so what it disposes of must not be shared, and stops at no fixed value.
    this.actors.push(Object.assign(actor, { handles: [], doomed: chance(0.3) }));
  }

  dispose(actor) {
    if (actor.disposed) return;
    actor.disposed = true;
    actor.dispose?.();
    for (const handle of actor.handles) handle.remove();
  }

  watch(handle, owner) {
    const id = this.handles.push(handle) - 1;
    owner?.handles.push(handle);
    this.outcomes.push(handle.finished);
    // Repeats are folded into the last of them, which a listener's disposal earlier in the same step would cancel.
    const types = ['end', ...(owner?.doomed ? [] : ['repeat']), ...(handle.hasMarkers ? ['marker'] : [])];
    for (const type of types) handle.on(type, (event) => this.record(`${id} ${type}`, event));
    if (owner?.doomed) handle.on('end', () => this.dispose(owner));
  }

  record(name, { time, count }) {
    this.events.set(name, [(this.events.get(name)?.[0] ?? 0) + count, time]);
  }

  addTimeline(actor) {
    const { pick, whole, chance } = this.choose;
    const id = this.handles.length;
    const cast = actor.doomed ? [actor] : this.actors.filter(({ doomed, disposed }) => !doomed && !disposed);
    const timeline = this.animator.timeline({ repeat: pick([0, 0, 2, Infinity]), yoyo: chance(0.3) });
    for (let i = 1 + whole(3); i--; ) pick(cast).addTo?.(timeline, pick([undefined, '<', whole(500)]));
    timeline.call((event) => this.record(`${id} call`, event), { at: 50 + whole(300) });
    timeline.to({ x: 0 }, { x: 1 }, { dur: 400, at: 0 });
    this.watch(timeline, actor.doomed ? actor : undefined);
  }

  command() {
    const { pick, chance } = this.choose;
    const living = this.actors.filter(({ disposed }) => !disposed);
    const actor = pick(living);
    const handle = pick(this.handles);
    if (living.length < 3 || chance(0.05)) this.addActor();
    else if (chance(0.04)) this.dispose(actor);
    else if (chance(0.15)) this.addTimeline(actor);
    else if (!handle || chance(0.55)) this.watch(actor.start(), actor);
    else if (chance(0.1)) actor.stop?.();
    else this.control(handle, pick(COMMANDS));
  }

  control(handle, command) {
    try {
      command(handle, this.choose, this.animator);
    } catch (error) {
      // A command to what has been removed, or taken over, is refused. Anything else is a fault.
      if (error.name !== 'InbetweenError' || !['handle', 'value'].includes(error.code)) throw error;
      this.record(`refused ${this.handles.indexOf(handle)}`, { time: 0, count: 1 });
    }
    this.outcomes.push(handle.finished);
  }

  advance(until) {
    const { animator, frameRate } = this;
    for (let frame = Math.floor((animator.time * frameRate) / 1000) + 1; (1000 * frame) / frameRate < until; frame++) {
      animator.advance(Math.max(animator.time, (1000 * frame) / frameRate));
    }
    animator.advance(until);
  }

  async play() {
    const { whole } = this.choose;
    for (let turn = 0, time = 0; turn < TURNS; turn++) {
      for (let i = 1 + whole(2); i--; ) this.command();
      this.advance((time += whole(450)));
      this.turns.push({
        events: [...this.events].sort(),
        states: this.handles.map(({ state, time: own }) => (state === 'removed' ? [state] : [state, own])),
        values: this.actors.map((actor) => (actor.disposed && actor.doomed ? [] : actor.values())),
      });
      this.events.clear();
    }
    this.animator.dispose();
    return { turns: this.turns, outcomes: await Promise.all(this.outcomes) };
  }
}

/** A value that passes through three.js, as a colour does, may come back changed in its last bit. */
function assertSameTurn(turn, expected, where) {
  assert.deepEqual([turn.events, turn.states], [expected.events, expected.states], where);
  const [values, wanted] = [turn.values.flat(), expected.values.flat()];
  const wrong = wanted.findIndex((number, i) => !(Math.abs(values[i] - number) <= 1e-6));
  assert.ok(wrong < 0 && values.length === wanted.length, `${where}: ${values[wrong]} is not ${wanted[wrong]}`);
}

test('values, events and promises are the same in one step and at 30, 60 and 144 Hz, and all memory is freed', async () => {
  const [first = 1, last = 70] = process.env.SEEDS?.split('-').map(Number) ?? [];
  // The engine keeps the clips of recent texts, and each actor's texts are among these.
  for (let seed = 1; seed <= 8; seed++) await new Run(seed, 0).play();
  const seen = new Set();
  for (let seed = first; seed <= last; seed++) {
    const expected = await new Run(seed, 0).play();
    const heap = heapInUse(memory);
    for (const frameRate of [30, 60, 144]) {
      const { turns, outcomes } = await new Run(seed, frameRate).play();
      turns.forEach((turn, i) => assertSameTurn(turn, expected.turns[i], `seed ${seed}, ${frameRate} Hz, turn ${i}`));
      assert.deepEqual(outcomes, expected.outcomes, `seed ${seed}, ${frameRate} Hz`);
    }
    assert.equal(heapInUse(memory), heap, `seed ${seed}`);
    for (const { events } of expected.turns) for (const [name] of events) seen.add(name.replace(/\d| /g, ''));
    for (const outcome of expected.outcomes) seen.add(outcome);
  }
  assert.deepEqual(seen, new Set(['end', 'repeat', 'marker', 'call', 'refused', true, false]));
});
