// Texts of random finite motions of a position, rotation or scale.
const FAMILIES = ['quad', 'cubic', 'quart', 'quint', 'sine', 'expo', 'circ', 'elastic', 'back', 'bounce'];

export function randomMotion(random, { tweens = true, sizes = [0.1, 3, 3, 40, 600], delays = [250, 40001, -100] } = {}) {
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const sometimes = (chance, text) => (random() < chance ? [text] : []);
  const number = (low, high) => Number(random(low, high).toPrecision(4));
  const attribute = pick(['position', 'position', 'rotation', 'scale']);
  const size = attribute === 'rotation' ? pick([40, 170, 700]) : pick(sizes);
  const value = () => [0, 0, 0].map(() => number(-size, size)).join(' ');
  const penner = () => `ease-${pick(['in', 'out', 'in-out'])}-${pick(FAMILIES)}`;
  const bezier = () => `cubic-bezier(${number(0, 1)}, ${number(-1, 2)}, ${number(0, 1)}, ${number(-1, 2)})`;
  const lines = () => `linear(0, ${number(-0.2, 1.2)} 30%, ${number(0, 1)} ${pick([30, 55])}%, ${number(0, 1)}, ${pick([1, 1, 0.9])})`;
  const easing = () => pick([penner, penner, penner, bezier, lines, () => `steps(${pick([1, 3, 7])})`, () => 'linear'])();
  const duration = pick([300, 1000, 1777, 20000]);

  if (tweens && random() < 0.15) {
    const mode = { position: 'move', rotation: 'rotate', scale: 'scale' }[attribute];
    const travel = attribute !== 'scale' && random() < 0.4
      ? `mode: ${mode}-continuous; direction: ${value()}; speed: ${size}`
      : `mode: ${mode}; start: ${value()}; end: ${value()}`;
    return `${travel}; duration: ${duration}; easing: ${penner()}`;
  }
  const timing = [
    ...sometimes(0.3, `delay: ${pick(delays)}`),
    ...sometimes(0.3, `repeat: ${pick([1, 2])}`),
    ...sometimes(0.2, 'yoyo: true'),
    ...sometimes(0.2, `fill: ${pick(['none', 'both', 'backwards'])}`),
    ...sometimes(0.15, `speed: ${pick([0.3, 2.5])}`),
  ];
  if (random() < 0.15) {
    const spring = pick(['spring: bouncy', `spring: 600ms ${number(-0.7, 0.8)}`, `stiffness: ${number(50, 900)}; damping: ${number(4, 60)}`]);
    const start = [...sometimes(0.7, `from: ${value()}`), ...sometimes(0.4, `velocity: ${value()}`)];
    return [`attribute: ${attribute}; to: ${value()}`, spring, ...start, ...timing].join('; ');
  }
  const count = pick([1, 1, 2, 4, 9]);
  const list = (length, item) => Array.from({ length }, item);
  const curves = attribute === 'rotation' ? ['slerp', 'squad', 'spline'] : ['spline', 'catmullrom', 'bezier', 'step'];
  const curve = random() < 0.6 ? pick(curves) : 'linear';
  const paced = attribute === 'position' && curve !== 'step' && random() < 0.2;
  const keys = [0, ...list(count - 1, () => number(0.02, 0.98)).sort(), 1];
  return [
    `attribute: ${attribute}; from: ${value()}; to: ${list(count, value).join(', ')}; interpolation: ${curve}`,
    ...(paced ? ['pace: constant'] : sometimes(0.4, `keys: ${keys.join(', ')}`)),
    `dur: ${duration}; easing: ${list(paced || random() < 0.7 ? 1 : count, easing).join(', ')}`,
    ...timing,
    ...sometimes(attribute === 'position' && curve !== 'step' ? 0.15 : 0, 'orient: -z'),
  ].join('; ');
}
