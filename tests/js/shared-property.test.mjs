// Random commands on one machine, and its snapshots on others. SEEDS sets how many scripts each test plays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { InbetweenError } from 'inbetween/three';
import { seeded } from './support/checks.mjs';
import { disposeOfMachines, KINDS, machine, overNetwork, pass, valuesOf, wall } from './support/machines.mjs';

const COMMANDS = {
  restart: (motion) => motion.restart().play(),
  begin: (motion) => motion.begin().play(),
  play: (motion) => motion.play(),
  pause: (motion) => motion.pause(),
  reverse: (motion) => motion.reverse(),
  stop: (motion) => motion.stop(),
  revert: (motion) => motion.revert(),
  seek: (motion) => motion.seek(303),
  speed: (motion) => (motion.speed = 1.75),
  weight: (motion) => (motion.weight = 0.25),
  modelSpeed: (motion, { model }) => (model.speed = model.speed === 1 ? 0.5 : 1),
  value: (motion) => motion.value !== undefined && (motion.value = motion.value.length ? [0.6, 0.1] : 0.9),
};

/** A script's random choices, and a log of them for the message of a failure. */
class Script {
  constructor(seed) {
    this.random = seeded(seed);
    const family = KINDS[this.pick(['position', 'position', 'position', 'rotation', 'clips', 'clips'])];
    const names = Array.from({ length: this.pick([1, 2, 2, 3, 4]) }, () => this.pick(Object.keys(family)));
    this.makers = names.map((name) => family[name]);
    this.log = [`seed ${seed}: ${names}`];
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  shuffled(list) {
    return list.map((item) => [this.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  /** A machine that has the script's motions, and a frame rate of its own. */
  join() {
    const each = machine();
    const motions = this.makers.map((make) => make(each));
    return { ...each, motions, sent: [], inbox: [], period: this.pick([1, 1, 2, 5]) };
  }

  /** Returns the index of the motion that got the command. */
  command(each) {
    const { motions } = each;
    const index = Math.floor(this.random() * motions.length);
    const name = this.pick(this.random() < 0.4 ? ['restart', 'begin'] : Object.keys(COMMANDS));
    COMMANDS[name](motions[index], each);
    this.log.push(`${index}.${name}`);
    return index;
  }

  /** Calls `each` after every 25 ms, for a random while. */
  wait(each) {
    const ms = this.pick([0, 25, 100, 100, 500, 1500]);
    this.log.push(`+${ms}`);
    for (let tick = 1; tick <= ms / 25; tick++) {
      wall.time += 25;
      each(tick);
    }
  }

  expectSame(expected, machines) {
    const wanted = valuesOf(expected);
    for (const [name, each] of Object.entries(machines)) {
      const actual = valuesOf(each);
      const wrong = wanted.findIndex((value, i) => !(Math.abs(value - actual[i]) < 2e-3));
      assert.ok(wrong < 0, `${this.log.join(' ')}: value ${wrong} on "${name}" is ${actual[wrong]}, not ${wanted[wrong]}`);
    }
  }
}

/** The messages for the snapshots that a machine has not yet sent or received. */
function newsOf({ motions, sent }) {
  return motions.flatMap((motion, index) => (motion.snapshot() === sent[index] ? [] : [[index, JSON.stringify((sent[index] = motion.snapshot()))]]));
}

function receive({ motions, sent }, [index, json]) {
  if (motions[index].restore(JSON.parse(json))) sent[index] = motions[index].snapshot();
}

function post(script, receiver, messages) {
  for (const message of messages) {
    for (let copies = script.pick([1, 1, 2]); copies--; ) receiver.inbox.push({ message, due: wall.time + 1500 * script.random() ** 3 });
  }
}

function deliver(receiver, until = wall.time) {
  receiver.frame();
  for (const { message, due } of receiver.inbox) if (due <= until) receive(receiver, message);
  receiver.inbox = receiver.inbox.filter(({ due }) => due > until);
}

function forEachSeed(count, play) {
  const failures = [];
  for (let seed = 1; seed <= (process.env.SEEDS ?? count); seed++) {
    try {
      play(new Script(seed));
    } catch (error) {
      failures.push(error instanceof assert.AssertionError ? error.message : `seed ${seed}: ${error.stack}`);
    }
    disposeOfMachines();
  }
  assert.ok(!failures.length, `${failures.length} scripts failed:\n${failures.sort((a, b) => a.length - b.length).slice(0, 12).join('\n')}`);
}

/** Plays commands on an owner, and compares it with a live visitor and with two late joiners. */
function playAsOwner(script, messagesAfter) {
  const [owner, live] = [script.join(), script.join()];
  const all = newsOf(owner);
  post(script, live, all);
  for (let count = script.pick([1, 2, 3, 4, 6, 9]); count--; ) {
    owner.frame();
    const messages = messagesAfter(owner, script.command(owner));
    all.push(...messages);
    post(script, live, messages);
    script.wait((tick) => {
      if (tick % owner.period === 0) owner.frame();
      if (tick % live.period === 0) deliver(live);
    });
  }
  owner.frame();
  deliver(live, Infinity);
  const [shuffled, latest] = [script.join(), script.join()];
  for (const message of script.shuffled([...all, ...all])) receive(shuffled, message);
  for (const message of script.shuffled(newsOf({ ...owner, sent: [] }))) receive(latest, message);
  for (const ms of [10, 160, 3000]) {
    pass(ms, owner, live, shuffled, latest);
    script.expectSame(owner, { live, shuffled, latest });
  }
  return { owner, latest };
}

test('visitors show what the owner shows, whenever they join and however its snapshots arrive', () => {
  forEachSeed(500, (script) => {
    const { owner, latest } = playAsOwner(script, newsOf);
    // A restored motion has the whole state, so the same commands then do the same on both machines.
    for (let count = 3; count--; ) {
      const index = script.command(owner);
      COMMANDS[script.log.at(-1).split('.')[1]](latest.motions[index], latest);
      script.wait(() => {});
      pass(0, owner, latest);
      script.expectSame(owner, { commanded: latest });
    }
  });
});

test('an owner may send only the snapshot of the motion that got the command', () => {
  forEachSeed(200, (script) => playAsOwner(script, (owner, index) =>
    (script.log.at(-1).endsWith('modelSpeed') ? newsOf(owner) : [[index, JSON.stringify(owner.motions[index].snapshot())]])));
});

test('two machines that both give commands end in the same values', () => {
  forEachSeed(200, (script) => {
    const peers = [script.join(), script.join()];
    const exchange = () => peers.forEach((peer, i) => post(script, peers[1 - i], newsOf(peer)));
    for (let count = script.pick([2, 4, 8]); count--; ) {
      const peer = script.pick(peers);
      peer.frame();
      script.log.push(peer === peers[0] ? 'A' : 'B');
      script.command(peer);
      exchange();
      script.wait(() => peers.forEach((each) => deliver(each)));
    }
    for (let round = 0; round < 3; round++) {
      for (const peer of peers) deliver(peer, Infinity);
      exchange();
    }
    assert.deepEqual(peers.flatMap(({ inbox }) => inbox), [], `${script.log.join(' ')}: the machines never stop sending`);
    for (const ms of [10, 3000]) {
      pass(ms, ...peers);
      script.expectSame(peers[0], { other: peers[1] });
    }
  });
});

test('a mangled snapshot is refused and changes nothing, or moves only its own targets to finite values', () => {
  const ODD = [null, undefined, NaN, Infinity, -1, 0, 1e-6, 0.5, 1, 2, 7, 15, 1e6, -1e6, 4e12, -4e12, 1e30, 1e31, '', '1', 'idle', 'running', 'finished', 'Go', 'scale',
    true, true, true, true, false, [], {}, [0, 0, 0, 0, 1], [1e30, -1e30, 1e30, 1e30], Array(5000).fill(null), 'x'.repeat(300_000), JSON.parse('{"__proto__":{"polluted":1}}')];
  const ABSENT = ['reversed', 'replaced', 'reverted', 'dropped', 'resting', 'ended', 'dormant', 'started', 'stopping', 'fadeLeft', 'fadesOut', 'handedOver', 'phase', 'weight', 'value', 'carrier',
    'velocity', 'lost', 'lent', 'waits', 'folded', 'flipped', 'resumes', 'rebased', 'carry', 'carried', 'underWay', 'at', 'modelSpeed'];
  const objectsIn = (value) => (value && typeof value === 'object' && !(value.length > 99) ? [value, ...Object.values(value).flatMap(objectsIn)] : []);
  const outcomes = { refused: 0, restored: 0 };
  forEachSeed(250, (script) => {
    const each = script.join();
    const parent = new THREE.Group().add(each.object);
    const bystander = { x: 0 };
    const running = each.animator.to(bystander, { x: 1e4 }, { dur: 1e4, easing: 'linear' });
    for (let attempt = 1; attempt <= 12; attempt++) {
      const motion = each.motions[script.command(each)];
      pass(script.pick([0, 40, 300]), each);
      const mangled = overNetwork(motion.snapshot());
      Object.assign(mangled, { revision: mangled.revision + 1, at: wall.time - script.pick([0, 50, 1e4, 1e9]) });
      for (let edits = script.pick([1, 1, 2, 4]); edits--; ) {
        const holder = script.pick(objectsIn(mangled));
        holder[script.pick(script.random() < 0.5 ? ABSENT : [0, ...Object.keys(holder)])] = structuredClone(script.pick(ODD));
      }
      const before = [valuesOf(each), motion.snapshot()];
      try {
        outcomes.restored += motion.restore(mangled);
      } catch (error) {
        assert.ok(error instanceof InbetweenError, `${script.log[0]}: ${error.stack}`);
        assert.deepEqual([valuesOf(each), motion.snapshot()], before, `${script.log[0]}: ${error.message}`);
        outcomes.refused++;
      }
      pass(40, each);
      assert.ok(valuesOf(each).every(Number.isFinite), `${script.log[0]}: ${JSON.stringify(mangled).slice(0, 500)}`);
    }
    assert.ok(Math.abs(bystander.x - each.animator.time) < 0.01 && running.state === 'running');
    assert.deepEqual([...parent.position, {}.polluted], [0, 0, 0, undefined]);
  });
  assert.ok(outcomes.refused > 500 && outcomes.restored > 500, JSON.stringify(outcomes));
});
