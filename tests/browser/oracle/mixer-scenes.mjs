// Seeded random `animation-mixer` markup, and scripts of things to do to it.
import { seeded } from '../../js/support/checks.mjs';

/** `names` are those of the model's clips. */
export function randomMixers(seed, names, count, frameCount) {
  const random = seeded(seed);
  const pick = (...items) => items[Math.floor(random(0, items.length))];
  const number = (low, high) => +random(low, high).toFixed(2);
  const name = () => pick(...names);
  const VALUES = {
    clip: () => pick(name(), name(), name(), name(), name(), `${name()[0]}*`, `*${name().at(-1)}`, '*', 'None', `${name()}|${name()}`),
    duration: () => pick(0, number(0.2, 2)),
    clampWhenFinished: () => random() < 0.7,
    crossFadeDuration: () => pick(0, number(0.1, 1), number(0.1, 1)),
    loop: () => pick('once', 'repeat', 'pingpong'),
    repetitions: () => pick(0, 1, 2, 3, Infinity),
    timeScale: () => pick(0, 1, number(0.3, 4), number(0.3, 4), number(-3, -0.3)),
    startAt: () => pick(number(0, 2500), number(-500, 0)),
  };
  const text = (chance, clipChance) => {
    const chosen = Object.entries(VALUES).filter(([property]) => random() < (property === 'clip' ? clipChance : chance));
    return chosen.map(([property, value]) => `${property}: ${value()}`).join('; ');
  };
  const action = () => pick(
    ['set', `clip: ${VALUES.clip()}`], ['set', text(0.3, 1)], ['set', text(0.3, 1)], ['set', text(0.3, 0)], ['set', text(0.3, 0)],
    ['replace', text(0.3, 0.7)], pick(['pause'], ['play'], ['play']), pick(['remove'], ['clear']),
  );
  return {
    frames: Array.from({ length: frameCount }, () => pick(16.7, 16.7, 11.1, number(1, 100), number(1, 100), number(100, 700))),
    entities: Array.from({ length: count }, () => {
      const markup = text(0.35, 0.85);
      const script = Array.from({ length: frameCount }, () => (random() < 0.1 ? action() : null));
      const late = random() < 0.25;
      // aframe-extras would start a removed component again when the model came.
      if (late) script.fill(null, 0, 5)[4] = ['load'];
      return {
        markup: /clip: \w+(\|\w+)?(;|$)/.test(markup) && !script.some((one) => /\*|replace|clear|remove/.test(one)) ? `${markup}; useRegExp: true` : markup,
        late,
        script,
        // As pages do, to go on to the next clip.
        reply: pick(null, null, ['animation-finished', text(0.3, 1)], ['animation-loop', text(0.3, 1)]),
      };
    }),
  };
}
