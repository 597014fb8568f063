// The shapes and lights of a scene. The preview, the markup and the three.js code are all made from these.

export interface Shape {
  /** What it changes of its A-Frame geometry. */
  readonly geometry: Readonly<Record<string, number>>;
  /** The same in three.js. */
  readonly three: string;
  /** Where it rests, in front of A-Frame's default camera. */
  readonly position: string;
  readonly color: string;
}

/** Links name these, so a change to one changes what they open. */
export const SHAPES = {
  box: { geometry: {}, three: 'BoxGeometry()', position: '0 1 -5', color: '#ff6b6b' },
  sphere: { geometry: { radius: 0.6 }, three: 'SphereGeometry(0.6)', position: '2 1 -5', color: '#4d9dff' },
  cone: { geometry: { radiusBottom: 0.6, radiusTop: 0 }, three: 'ConeGeometry(0.6, 1)', position: '-2 1 -5', color: '#ffb938' },
  torus: { geometry: { radius: 0.5, radiusTubular: 0.1 }, three: 'TorusGeometry(0.5, 0.2)', position: '4 1 -5', color: '#2fcfa0' },
  cylinder: { geometry: { radius: 0.5 }, three: 'CylinderGeometry(0.5, 0.5)', position: '-4 1 -5', color: '#c07dff' },
  model: { geometry: {}, three: 'Group()', position: '0 0 -7', color: '#8c86b5' },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

export const BACKGROUND = '#eceaf4';
export const SKY = { color: '#ffffff', groundColor: '#b3a8e8', intensity: 2 };
export const SUN = { intensity: 1.7, position: '-0.4 3 1.8' };

/** The attributes of the entities that light the scene. */
export const LIGHTS: readonly Record<string, string>[] = [
  { light: `type: hemisphere; color: ${SKY.color}; groundColor: ${SKY.groundColor}; intensity: ${SKY.intensity}` },
  { light: `type: directional; intensity: ${SUN.intensity}`, position: SUN.position },
];

/** The kind of light that an object is given when a motion moves one: any other would not shine on the object itself. */
export const OWN_LIGHT = 'ambient';

/** Chevrons, so that a texture's motion shows. */
export const TEXTURE = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="0 0 8 8">' +
  '<path fill="white" d="M0 0h8v8H0z"/><path fill="darkgray" d="M0 0l4 2 4-2v2L4 4 0 2zm0 4l4 2 4-2v2L4 8 0 6z"/></svg>',
)}`;

export const numbersOf = (vector: string): number[] => vector.split(' ').map(Number);
