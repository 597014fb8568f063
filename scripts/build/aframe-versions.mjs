// The A-Frame releases to fetch and test on. AFRAME is `all`, or some versions apart by spaces.

/** The original keyframes component's two, and the last release of each minor version since. */
const ALL = '0.5.0 0.6.0 0.6.1 0.7.1 0.8.2 0.9.2 1.0.4 1.1.0 1.2.0 1.3.0 1.4.2 1.5.0 1.6.0 1.7.1 1.8.0';
const QUICK = '0.5.0 0.6.0 0.8.2 1.0.4 1.8.0';

const chosen = process.env.AFRAME || QUICK;
export const VERSIONS = (chosen === 'all' ? ALL : chosen).split(' ');

/** What the examples and the playground load, and what `animation` is held to. */
export const LATEST = '1.8.0';

/** The release of aframe-extras that `animation-mixer` is held to. */
export const EXTRAS = '7.7.0';

/** The release of networked-aframe that `shared-motions` is tested with. */
export const NETWORKED = '0.14.3';
