// A model's clips as clocks: each result is the same in one step and at any frame rate, and nothing piles up.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { animateCrowd, animateModel, createAnimator } from 'inbetween/three';
import { makeCharacter } from '../../examples/character.js';
import { collectGarbage, memoryOf, near } from './support/checks.mjs';
import { jointsOf } from './support/crowds.mjs';

const memory = memoryOf(() => {
  const animator = createAnimator({ time: 0 });
  animateModel(animator, new THREE.Group(), []);
  animator.dispose();
});
const character = makeCharacter(THREE, { detail: 0.5 });
const FRAMES = [Infinity, 1000 / 30, 1000 / 60, 1000 / 144];
const [HOUR, DAY] = [3.6e6, 8.64e7];

/** A one-second clip that takes the hips from `from` to `to`. */
const move = (name, from, to) => new THREE.AnimationClip(name, 1, [new THREE.VectorKeyframeTrack('Hips.position', [0, 1], [...from, ...to])]);
const CLIPS = [move('Go', [0, 0, 0], [0, 0, 1]), move('Side', [0, 0, 0], [2, 0, 0]), move('Rise', [0, 0, 0], [0, 1, 0]), move('High', [0, 4, 0], [0, 4, 0])];

function stage({ clips = CLIPS, animator = createAnimator({ time: 0 }) } = {}) {
  const hips = Object.assign(new THREE.Bone(), { name: 'Hips' });
  const root = new THREE.Group().add(hips);
  return { animator, root, hips, model: animateModel(animator, root, clips) };
}

/** Runs `script` at each frame rate, checks that the results agree, and returns the first. */
async function atEveryRate(script, tolerance = 1e-6) {
  const results = [];
  for (const frame of FRAMES) {
    const scene = stage();
    const runTo = (time) => {
      for (let now = scene.animator.time; now < time;) scene.animator.advance((now = Math.min(time, now + frame)));
    };
    results.push(await script({ ...scene, runTo }));
    scene.animator.dispose();
  }
  const isNumbers = (value) => Array.isArray(value) && value.every((each) => typeof each === 'number');
  for (const result of results.slice(1)) {
    if (isNumbers(result)) near(result, results[0], tolerance);
    else assert.deepEqual(result, results[0]);
  }
  return results[0];
}

/** Collects `name time` for each marker of a handle. */
function markersOf(motion) {
  const heard = [];
  motion.on('marker', ({ name, time }) => heard.push(`${name} ${time}`));
  return heard;
}

function cueWithMarkers(model, timeline, clip, options, at = 0) {
  const child = model.cue(clip, options, at);
  timeline.add(child, { at });
  return child;
}

test('root motion follows a motion that turns or scales the root', async () => {
  const turned = await atEveryRate(({ animator, model, root, runTo }) => {
    model.play('Go', { rootMotion: true });
    animator.to(root, { 'rotation.y': 90 }, { dur: 1000, easing: 'linear' });
    runTo(1500);
    return root.position.toArray();
  });
  near(turned, [2 / Math.PI + 0.5, 0, 2 / Math.PI], 1e-4);

  const scaled = await atEveryRate(({ animator, model, root, runTo }) => {
    animator.to(root, { scale: [3, 3, 3] }, { delay: 500, dur: 1000, easing: 'linear' });
    model.play('Go', { rootMotion: true });
    runTo(2000);
    return root.position.toArray();
  });
  near(scaled, [0, 0, 0.5 + 2 + 1.5], 1e-4);
});

test('a motion on the position of the root shows while it runs, and root motion goes on from where it ends', async () => {
  const places = await atEveryRate(({ animator, model, root, runTo }) => {
    model.play('Go', { rootMotion: true });
    animator.to(root, { 'position.y': 2 }, { dur: 400, easing: 'linear' });
    animator.to(root, { 'position.z': 5.5 }, { delay: 500, dur: 1000, easing: 'linear' });
    return [200, 1000, 2000].flatMap((time) => (runTo(time), root.position.toArray()));
  }, 1e-5);
  near(places, [0, 1, 0.2, 0, 2, 3, 0, 2, 6]);
});

test('root motion goes on from wherever the user puts the root', async () => {
  const place = await atEveryRate(({ model, root, runTo }) => {
    model.play('Go', { rootMotion: true });
    runTo(333);
    root.position.set(10, 0.1, 0);
    root.rotation.y = -Math.PI / 2;
    runTo(1333);
    assert.equal(root.position.y, 0.1);
    return root.position.toArray();
  });
  near(place, [9, 0.1, 0]);
});

test('a clip that is stopped or replaced with a fade never ends', async () => {
  for (const interrupt of [(model) => model.stop({ fade: 200 }), (model) => model.play('High', { fade: 200 })]) {
    const outcome = await atEveryRate(async ({ model, runTo }) => {
      const heard = [];
      const jump = model.play('Rise', { repeat: 0, markers: { late: 950 } });
      for (const type of ['end', 'marker']) jump.on(type, () => heard.push(type));
      const { finished } = jump;
      runTo(900);
      interrupt(model);
      const atOnce = await Promise.race([finished, Promise.resolve().then(() => 'pending')]);
      runTo(3000);
      return [atOnce, await jump.finished, jump.state, heard];
    });
    assert.deepEqual(outcome, [false, false, 'idle', []]);
  }
});

test('a clip that has faded out reverses from the exact end of its fade', async () => {
  const result = await atEveryRate(({ model, hips, runTo }) => {
    const rise = model.play('Rise');
    runTo(300);
    model.stop({ fade: 210 });
    runTo(2000);
    rise.reverse();
    runTo(2100);
    return [rise.time, hips.position.y];
  });
  near(result, [410, 0.41]);
});

test('a weight fade on a finished clip holds when it is restarted', async () => {
  const heights = await atEveryRate(({ animator, model, hips, runTo }) => {
    const high = model.play('High', { repeat: 0 });
    runTo(1200);
    animator.to(high, { weight: 0.5 }, { dur: 400, easing: 'linear' });
    runTo(1400);
    const heights = [hips.position.y];
    high.restart();
    return [...heights, ...[1500, 2000].map((time) => (runTo(time), hips.position.y))];
  });
  near(heights, [3, 2.5, 2]);
});

test('a marker gives its exact time', async () => {
  const heard = await atEveryRate(({ model, runTo }) => {
    const plain = markersOf(model.play('Go', { markers: { step: 260 } }));
    const varied = markersOf(model.add('Rise', { markers: { top: 1000, low: 100 }, delay: 50, speed: 2, yoyo: true, repeat: 1 }));
    const blended = markersOf(model.blend({ Go: 0, Side: 1 }, { layer: 1, value: 0.5, markers: { half: 500 } }));
    runTo(1600);
    return [plain, varied, blended];
  });
  assert.deepEqual(heard, [['step 260', 'step 1260'], ['low 75', 'top 525', 'low 975'], ['half 500', 'half 1500']]);
});

test('markers come in the frame in which a timeline wraps', async () => {
  const heard = await atEveryRate(({ animator, model, runTo }) => {
    const timeline = animator.timeline({ repeat: 2 });
    const markers = markersOf(cueWithMarkers(model, timeline, 'Go', { markers: { start: 0, late: 995, end: 1000 } }));
    runTo(3500);
    return markers;
  });
  assert.deepEqual(heard, [0, 1000, 2000].flatMap((time) => [`start ${time}`, `late ${time + 995}`, `end ${time + 1000}`]));
});

test('root motion carries on through the cycles of a timeline, and a seek adds none', async () => {
  const alone = await atEveryRate(({ animator, model, root, runTo }) => {
    const timeline = animator.timeline({ repeat: Infinity }).add(model, 'Go', { rootMotion: true });
    runTo(10500);
    timeline.seek(100);
    return root.position.toArray();
  });
  near(alone, [0, 0, 10.5]);

  const paired = await atEveryRate(({ animator, model, root, runTo }) => {
    animator.timeline({ repeat: Infinity }).add(model, 'Go', { rootMotion: true }).add(model, 'Side', { rootMotion: true, dur: 1500, fade: 200 });
    runTo(10500);
    return root.position.toArray();
  });
  near(paired, [4 * 2.8, 0, 4.5], 1e-4);
});

test('a clip that covers the same clip with root motion keeps its travel in the pose', async () => {
  const hips = await atEveryRate(({ animator, model, hips, runTo }) => {
    model.add('Go', { repeat: 0, rootMotion: true });
    runTo(1500);
    animator.timeline({ delay: 100 }).add(model, 'Go');
    runTo(3000);
    return hips.position.toArray();
  });
  near(hips, [0, 0, 1]);
});

test('a day in one step keeps all the travel and counts every marker', () => {
  for (const onTimeline of [false, true]) {
    const { animator, model, root } = stage();
    const options = { rootMotion: true, markers: { left: 250, right: 750 } };
    const motion = onTimeline ? cueWithMarkers(model, animator.timeline({ repeat: Infinity }), 'Go', options) : model.play('Go', options);
    const events = [];
    motion.on('marker', (event) => events.push(event));
    animator.step(DAY + 500);
    const total = (wanted) => events.reduce((sum, { name, count }) => sum + (name === wanted ? count : 0), 0);
    assert.deepEqual([total('left'), total('right')], [86401, 86400]);
    assert.ok(events.length < 1000, `${events.length} events`);
    assert.deepEqual(events.slice(0, 200).map(({ time, count }) => time * count), Array.from({ length: 200 }, (_, i) => 250 + 500 * i));
    assert.ok(events.every(({ time }, i) => !i || time >= events[i - 1].time));
    near(root.position, [0, 0, 86400.5], 0.01);
  }
});

test('a blend whose value yoyos for an hour in one step keeps its mean pace', () => {
  const { animator, model, root } = stage();
  const blend = model.blend({ Go: 0, Side: 1 }, { rootMotion: true });
  animator.to(blend, { value: 1 }, { dur: 1370, easing: 'linear', yoyo: true, repeat: Infinity });
  animator.step(HOUR);
  near(root.position.divideScalar(3600), [1, 0, 0.5], 0.02);
});

/** Each adds children that steer a model's travel to a timeline, and starts the clips. */
const STEERINGS = {
  heading({ timeline, model, root }, tween) {
    timeline.to(root, { 'rotation.y': 90 }, tween);
    model.play('Go', { rootMotion: true });
  },
  scale({ timeline, model, root }, tween) {
    timeline.to(root.scale, { z: 3 }, tween);
    model.play('Go', { rootMotion: true });
  },
  'nested heading'({ animator, timeline, model, root }, tween) {
    timeline.add(animator.timeline({ repeat: 2, yoyo: true }).to(root, { 'rotation.y': 90 }, tween));
    model.play('Go', { rootMotion: true });
  },
  'blend value': ({ timeline, model }, tween) => timeline.to(model.blend({ Go: 0, Side: 1 }, { rootMotion: true }), { value: 1 }, tween),
  weight: ({ timeline, model }, tween) => timeline.to(model.play('Go', { rootMotion: true }), { weight: 0 }, tween),
  'clip speed': ({ timeline, model }, tween) => timeline.to(model.play('Go', { rootMotion: true }), { speed: 3 }, tween),
  'model speed'({ timeline, model }, tween) {
    model.play('Go', { rootMotion: true });
    timeline.to(model, { speed: 3 }, tween);
  },
  'covering clip'({ timeline, model }, { dur }) {
    model.play('Go', { rootMotion: true, layer: 0 });
    timeline.add(model, 'High', { layer: 1, dur, fade: dur });
  },
};

/** An endless timeline that steers for 200 ms and then waits for 50 ms, with a call that counts its cycles. */
function steer(scene, name, yoyo, dur = 200) {
  const timeline = scene.animator.timeline({ repeat: Infinity, yoyo });
  const calls = { total: 0, listened: 0 };
  STEERINGS[name]({ ...scene, timeline }, { dur, easing: 'linear' });
  timeline.call(({ count }) => (calls.total += count, calls.listened++), { at: dur / 2 }).to({ x: 0 }, { x: 1 }, { dur: dur / 4 });
  return { timeline, calls };
}

for (const name of Object.keys(STEERINGS)) {
  test(`a repeating timeline that moves a ${name} gives one travel at any frame rate`, async () => {
    for (const yoyo of [false, true]) {
      await atEveryRate((scene) => {
        steer(scene, name, yoyo, 4);
        scene.runTo(7000);
        return scene.root.position.toArray();
      });
    }
  });

  test(`a repeating timeline that moves a ${name} keeps the mean travel through a day in one step`, () => {
    for (const yoyo of [false, true]) {
      const [minute, day] = [60000, DAY].map((time) => {
        const scene = stage();
        const { timeline, calls } = steer(scene, name, yoyo);
        const cycle = name === 'nested heading' ? 650 : 250;
        scene.animator.step(time + 10);
        assert.equal(timeline.time, time + 10);
        const whole = Math.floor((time + 10) / cycle);
        assert.equal(calls.total, whole + ((time + 10) % cycle >= (yoyo && whole % 2 ? cycle - 100 : 100)));
        assert.ok(calls.listened < 1500, `${calls.listened} listener calls`);
        return scene.root.position.divideScalar(time / 1000).toArray();
      });
      near(day, minute, 0.02);
    }
  });
}

test('clips with root motion on an endless timeline follow a heading that turns through a long step', () => {
  const { animator, model, root } = stage();
  animator.timeline({ repeat: Infinity }).add(model, 'Go', { rootMotion: true });
  animator.to(root, { 'rotation.y': 90 }, { dur: DAY, easing: 'linear' });
  animator.step(DAY);
  near(root.position.divideScalar(86400), [2 / Math.PI, 0, 2 / Math.PI], 0.02);
});

test('timing options and time texts mean the same in every call', async () => {
  const calls = {
    play: (model, options) => model.play('High', options),
    add: (model, options) => model.add('High', options),
    blend: (model, options) => model.blend({ High: 0, Rise: 1 }, options),
    cue: (model, options, animator) => animator.timeline().add(model, 'High', options),
  };
  for (const [name, call] of Object.entries(calls)) {
    const heights = await atEveryRate(({ animator, model, hips, runTo }) => {
      call(model, { delay: '0.1s', fade: '0.4s' }, animator);
      return [50, 200, 600].map((time) => (runTo(time), hips.position.y));
    });
    assert.deepEqual(heights, [0, 1, 4], name);
  }
});

test('a delayed clip comes in when its delay ends, and one with no fill fades out from its last pose', async () => {
  const heights = await atEveryRate(({ model, hips, runTo }) => {
    model.play('High');
    model.play('Rise', { delay: 500, fade: 200, repeat: 1, repeatDelay: '0.1s', fill: 'none' });
    return [400, 600, 1550, 2700, 2900].map((time) => (runTo(time), hips.position.y));
  });
  near(heights, [4, 2.05, 1, 2.5, 4]);
});

test('stop takes a layer, and a time text', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const { animator, model, hips } = stage();
  const [lower, upper] = [model.play('Rise', { time: '0.5s', paused: true }), model.play('High', { layer: 1 })];
  model.stop({ layer: 1, fade: '0.1s' });
  animator.step(50);
  near(hips.position.y, 2.25);
  animator.step(100);
  assert.deepEqual([lower.state, upper.state, hips.position.y, warn.mock.callCount()], ['running', 'idle', 0.5, 0]);
  assert.throws(() => model.stop({ layer: NaN }), /layer/);
});

function crowdOf(animator, count = 2) {
  const crowd = animateCrowd(animator, character.scene, character.animations, count);
  return { crowd, joints: () => jointsOf(crowd) };
}

test("a crowd's play takes the same timing, warns of other options, and gives a handle", async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const [delayed, prompt] = [createAnimator({ time: 0 }), createAnimator({ time: 0 })].map((animator) => ({ animator, ...crowdOf(animator) }));
  const motion = delayed.crowd.play('Wave', { delay: '0.2s', fade: '0.4s', repeat: 0, loop: false });
  assert.match(warn.mock.calls[0].arguments[0], /"loop".*"repeat"/);
  prompt.crowd.play('Wave', { fade: 400, repeat: 0 });
  delayed.animator.step(500);
  prompt.animator.step(300);
  assert.deepEqual(delayed.joints(), prompt.joints());

  motion.pause();
  delayed.animator.step(500);
  prompt.crowd.play('Wave', { time: 300, paused: true });
  prompt.animator.step(0);
  near(delayed.joints(), prompt.joints());
  const { finished } = motion.play();
  delayed.animator.step(5000);
  assert.equal(await finished, true);

  const replaced = delayed.crowd.play('Walk');
  delayed.crowd.play('Run', { count: 1 });
  assert.equal(replaced.state, 'running');
  delayed.crowd.play('Run', { first: 1, fade: 100 });
  delayed.animator.step(200);
  assert.equal(await replaced.finished, false);
});

test('models and crowds hold still while motion is reduced', () => {
  const animator = createAnimator({ reducedMotion: true });
  const { crowd, joints } = crowdOf(animator);
  const { model, root } = stage({ animator });
  crowd.play('Walk', { time: [0, 300], fade: 500 });
  model.play('Go', { rootMotion: true });
  animator.step(16);
  const before = joints();
  animator.step(250);
  assert.deepEqual([joints(), root.position.z, animator.active], [before, 0, false]);
});

test('a crowd refuses a base that is not finite, and keeps the last', () => {
  const animator = createAnimator({ time: 0 });
  const { crowd, joints } = crowdOf(animator);
  const before = joints();
  for (const x of [NaN, Infinity, 1e39]) assert.throws(() => crowd.setBaseAt(1, new THREE.Matrix4().makeTranslation(x, 0, 0)), /setBaseAt/);
  assert.throws(() => crowd.setBaseAt(1, new THREE.Vector3()), /setBaseAt/);
  crowd.setBaseAt(0, new THREE.Matrix4());
  animator.step(0);
  assert.deepEqual(joints(), before);
});

test('playing a clip at every frame keeps few clips alive, with no jump or dip', () => {
  const { animator, model, hips } = stage({ clips: [move('Run', [0, 4, 0], [0, 4, 1])] });
  model.play('Run');
  for (let frame = 0; frame < 600; frame++) {
    animator.step(1000 / 144);
    const before = hips.position.z;
    model.play('Run', { fade: 200 });
    near(hips.position, [0, 4, before], 0.01);
    near(hips.position.y, 4);
    assert.ok(animator.count <= 16, `${animator.count} live clips`);
  }
});

test('a later timeline covers the clips of an earlier one, which show again when that is restarted', () => {
  const { animator, model, hips } = stage();
  const first = animator.timeline().add(model, 'Go').add(model, 'High');
  animator.step(3000);
  animator.timeline().add(model, 'Rise');
  animator.step(2000);
  near(hips.position, [0, 1, 0]);
  first.restart();
  animator.step(1500);
  near(hips.position, [0, 4, 0]);
});

const ROUNDS = {
  'a finished timeline that held a clip of a disposed model': (animator) => {
    const { model } = stage({ animator });
    animator.timeline().add(model, 'Go');
    animator.step(1100);
    model.dispose();
  },
  'finished timelines on one living model': (animator, model) => {
    animator.timeline().add(model, 'Go', { markers: { step: 1 } }).add(model, 'Rise', { fade: 100 });
    animator.step(2100);
  },
  'clips that end with no fill': (animator, model) => {
    model.add('Go', { repeat: 0, fill: 'none' });
    animator.step(1100);
  },
  'models with their own clip objects, beside a like model': (animator) => {
    const { model } = stage({ animator, clips: CLIPS.map((clip) => clip.clone()) });
    for (const { name } of CLIPS) model.play(name, { rootMotion: true });
    model.dispose();
  },
  'an endless motion on the blend of a disposed model': (animator) => {
    const { model } = stage({ animator });
    animator.to(model.blend({ Go: 0, Side: 1 }), { value: 1, weight: 0.5 }, { yoyo: true, repeat: Infinity });
    animator.step(10);
    model.dispose();
  },
  "a crowd's replaced clips": (animator, _, crowd) => {
    crowd.play('Walk', { fade: 100 });
    crowd.play('Wave', { count: 1, repeat: 0 });
    animator.step(2000);
  },
};

for (const [name, round] of Object.entries(ROUNDS)) {
  test(`nothing is left of ${name}`, () => {
    const { animator, model } = stage();
    const { crowd } = crowdOf(animator);
    const churn = (rounds) => {
      for (let i = 0; i < rounds; i++) round(animator, model, crowd);
      animator.step(1);
      collectGarbage();
      return [animator.count, memory.buffer.byteLength, process.memoryUsage().heapUsed];
    };
    // The record of originals, which is bounded, fills in the first thousand rounds.
    const [countBefore, wasmBefore, heapBefore] = churn(1200);
    const [countAfter, wasmAfter, heapAfter] = churn(2000);
    assert.deepEqual([countAfter, wasmAfter], [countBefore, wasmBefore]);
    assert.ok(heapAfter - heapBefore < 1e6, `the heap grew by ${heapAfter - heapBefore} bytes`);
    animator.dispose();
  });
}

test('a one-shot covers its layer, crossfades with the next one-shot, and leaves the clip beneath playing', async () => {
  const heights = await atEveryRate(({ model, hips, runTo }) => {
    const once = { repeat: 0, fill: 'none', fade: 200 };
    const high = model.play('High');
    const heightAt = (time) => {
      runTo(time);
      return hips.position.y;
    };
    model.play('Go', once);
    const seen = [heightAt(100), heightAt(500)];
    model.play('Rise', once);
    seen.push(heightAt(600), heightAt(1600), heightAt(1800));
    assert.equal(high.state, 'running');
    model.play('Go', once);
    runTo(2200);
    model.play('Side', { fade: 200 });
    return [...seen, heightAt(2300), heightAt(4000)];
  });
  near(heights, [2, 0, 0.05, 2.5, 4, 0, 0]);
});

test('each clip has its own root joint', () => {
  const [base, hips] = ['Root', 'Hips'].map((name) => Object.assign(new THREE.Bone(), { name }));
  const root = new THREE.Group().add(base.add(hips));
  const walk = new THREE.AnimationClip('Walk', 1, [new THREE.VectorKeyframeTrack('Root.position', [0, 1], [0, 0, 0, 0, 0, 1])]);
  const animator = createAnimator({ time: 0 });
  const model = animateModel(animator, root, [...CLIPS, walk]);
  for (const [clip, fade, time] of [['Rise', 0, 500], ['Walk', 0, 2500], ['Side', 1000, 500]]) {
    model.play(clip, { rootMotion: true, fade });
    animator.step(time);
  }
  near(root.position, [0.25, 0, 2.875]);
  near([...base.position, ...hips.position], [0, 0, 0, 0, 0, 0]);
});

test("a timeline gives the markers of its clips, and of its nested timelines' clips", async () => {
  const heard = await atEveryRate(({ animator, model, runTo }) => {
    const inner = animator.timeline().add(model, 'Side', { markers: { right: 200 } });
    const outer = animator.timeline().add(model, 'Go', { markers: { left: 100 } }).add(inner);
    const lists = [markersOf(inner), markersOf(outer)];
    runTo(3000);
    return lists;
  });
  assert.deepEqual(heard, [['right 1200'], ['left 100', 'right 1200']]);
});
