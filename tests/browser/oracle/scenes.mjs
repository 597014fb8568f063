// Seeded random `animation` markup, and scripts of things to do to it.
import { seeded } from '../../js/support/checks.mjs';

const CURVES = ['Quad', 'Cubic', 'Quart', 'Quint', 'Sine', 'Expo', 'Circ'];
const named = (families) => families.flatMap((family) => ['In', 'Out', 'InOut'].map((side) => `ease${side}${family}`));
const TAME = [undefined, 'linear', 'cubicBezier(0.1, 0.7, 0.6, 0.9)', 'steps(5)', 'steps', ...named(CURVES)];
const OVERSHOOTING = [...named(['Back', 'Elastic']), 'easeOutElastic(2, .3)', 'easeInOutElastic(1, 1)', 'spring', 'spring(1, 80, 30, 4)'];

/** `read` names what play.js samples. Values differ by at most `within`. */
function targetsOf(random) {
  const number = (low, high) => () => +random(low, high).toFixed(2);
  const vector = (low, high, width = 3) => () => Array.from({ length: width }, number(low, high)).join(' ');
  const color = () => `#${Math.floor(random(0, 1 << 24)).toString(16).padStart(6, '0')}`;
  const truth = () => random() < 0.5;
  return [
    { property: 'position', read: 'position', value: vector(-9, 9), within: 0.02 },
    { property: 'object3D.position', read: 'position', value: vector(-9, 9), within: 0.02 },
    { property: 'scale', read: 'scale', value: vector(1, 3), within: 0.005 },
    { property: 'rotation', read: 'rotation', value: vector(-400, 400), within: 0.01 },
    { property: 'object3D.position.y', read: 'position', value: number(-9, 9), within: 0.02 },
    { property: 'object3D.rotation.x', read: 'rotation', value: number(-400, 400), within: 0.01 },
    { property: 'material.opacity', read: 'opacity', value: number(0, 1), within: 0.001 },
    { property: 'opacity', read: 'opacity', value: number(0, 1), within: 0.001 },
    { property: 'components.material.material.opacity', read: 'opacity', value: number(0, 1), within: 0.001 },
    { property: 'light.intensity', read: 'intensity', value: number(0, 5), within: 0.005 },
    { property: 'gauge.level', read: 'level', value: number(-50, 50), within: 0.1, rounds: true },
    { property: 'gauge.pair', read: 'pair', value: vector(-5, 5, 2), within: 0.01, needsFrom: true },
    { property: 'object3D.userData.heat', read: 'heat', value: number(-50, 50), within: 0.1, rounds: true },
    { property: 'width', read: 'width', value: number(1, 3), within: 0.005, tame: true },
    { property: 'dummy', read: 'dummy', value: number(-5, 5), within: 0.01, needsFrom: true },
    { property: 'object3D.userData.fresh', read: 'fresh', value: number(-5, 5), within: 0.01, needsFrom: true },
    { property: 'visible', read: 'visible', value: truth, within: 0, tame: true },
    { property: 'gauge.on', read: 'on', value: truth, within: 0, tame: true },
    // A-Frame rounds these to 8 bits at every frame, and so at every start.
    { property: 'material.color', read: 'color', value: color, within: 1.5 / 255, tame: true },
    { property: 'light.color', read: 'glow', value: color, within: 1.5 / 255, tame: true },
    { property: 'components.material.material.color', type: 'color', read: 'linear', value: color, within: 0.001, tame: true },
  ];
}

export function randomScene(seed, count, frameCount) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const maybe = (chance, value) => (random() < chance ? value : undefined);
  const whole = (low, high) => Math.floor(random(low, high));
  const targets = targetsOf(random);

  function animation(target, index) {
    const chained = index > 0 && random() < 0.4;
    const rounds = target.rounds && random() < 0.3;
    const easing = pick(target.tame || rounds || random() < 0.6 ? TAME : OVERSHOOTING);
    return {
      property: target.property,
      type: target.type,
      from: maybe(target.needsFrom ? 1 : 0.5, target.value()),
      to: target.value(),
      dur: maybe(0.9, pick([0, ...Array.from({ length: 15 }, () => whole(60, 700))])),
      // A float reaches 1 a little before a double does, where a curve is flat.
      easing: target.within === 0 ? pick([undefined, 'linear', 'easeInSine']) : easing,
      elasticity: maybe(0.2, whole(0, 1000)),
      round: rounds || undefined,
      dir: maybe(0.5, pick(['normal', 'reverse', 'alternate', 'alternate'])),
      loop: maybe(0.4, pick([true, false, 0, 1, 2, 3])),
      delay: chained ? undefined : maybe(0.25, whole(1, 300)),
      autoplay: maybe(0.1, false),
      enabled: maybe(0.05, false),
      startEvents: chained ? `animationcomplete__${pick([...'abc'.slice(0, index)])}` : maybe(0.5, pick(['go', 'back', 'go, back'])),
      pauseEvents: maybe(0.3, 'hold'),
      resumeEvents: maybe(0.3, 'on'),
    };
  }

  const entities = Array.from({ length: count }, () => {
    const target = pick(targets);
    const names = ['animation__a', 'animation__b', 'animation__c'].slice(0, whole(1, 4));
    if (names.length === 1 && random() < 0.5) names[0] = 'animation';
    const texts = names.map((name, index) => {
      const given = animation(target, index);
      // With no length, a loop takes A-Frame a frame for each cycle, and a missing `from` has it jump as it loads.
      if (given.dur === 0) Object.assign(given, { loop: undefined, dir: undefined, from: target.value() });
      return `${name}="${Object.entries(given).filter(([, value]) => value !== undefined).map((pair) => pair.join(': ')).join('; ')}"`;
    });
    const action = () => pick([
      ...['go', 'go', 'back', 'back', 'hold', 'on', 'on'].map((type) => ['emit', type]),
      ['set', pick(names), { to: String(target.value()) }],
      ['set', pick(names), pick([`dur: ${whole(100, 500)}`, 'enabled: false', 'enabled: true'])],
      ['call', pick(names), pick(['beginAnimation', 'pauseAnimation', 'resumeAnimation'])],
      [pick(['pause', 'play', 'play'])],
      ...(random() < 0.2 ? [['remove', pick(names)]] : []),
    ]);
    return {
      markup: `<a-box position="1 2 3" rotation="10 20 30" color="#336699" opacity="0.8" width="2" gauge heat
        ${target.property.startsWith('light') ? 'light="intensity: 2"' : ''} ${texts.join(' ')}></a-box>`,
      read: target.read,
      // This curve is vertical at its middle, where anime.js solves it only roughly.
      within: target.within * (texts.join().includes('easeInOutExpo') ? 60 : 1),
      script: Array.from({ length: frameCount }, () => maybe(0.08, action()) ?? null),
    };
  });
  return { entities, frames: Array.from({ length: frameCount }, () => +random(5, 45).toFixed(3)) };
}
