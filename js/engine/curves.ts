// A three.js Curve as the values of keyframes.

/** What is used of a three.js Curve. */
export interface CurveLike {
  getSpacedPoints(divisions?: number): { x: number; y: number; z?: number }[];
}

const LEAST_DIVISIONS = 256;
const DIVISIONS_PER_PART = 32;

/** With these properties, keyframes follow a curve's points smoothly and at an even speed. */
export const CURVE_DEFAULTS = { interpolation: 'spline', pace: 'constant' };

export function isCurve(value: unknown): value is CurveLike {
  return typeof (value as CurveLike | undefined)?.getSpacedPoints === 'function';
}

/** Points along a curve, more of them for a curve that has many control points or parts. */
export function pointsAlong(curve: CurveLike): object[] {
  const { points, curves } = curve as { points?: unknown[]; curves?: unknown[] };
  return curve.getSpacedPoints(Math.max(LEAST_DIVISIONS, DIVISIONS_PER_PART * ((points ?? curves)?.length ?? 0)));
}

/** A definition whose `to` is a curve, as keyframes from its first point through the rest. Any other is given back. */
export function expandCurve(definition: { to?: unknown }): object {
  if (!isCurve(definition.to)) return definition;
  const [from, ...to] = pointsAlong(definition.to);
  return { ...CURVE_DEFAULTS, from, ...definition, to };
}
