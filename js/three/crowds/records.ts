// How a shader reads an inb_member_record (src/crowd/host.h), which it has as two uvec4s.

export const RECORD_NUMBERS = 8;

/** The names of a record's two halves in a shader. */
export const RECORD_HALVES = ['crowdHead', 'crowdTail'] as const;

/** Expressions for a member's matrix, its colour, and the index of its palette. */
export function decodeRecord(language: 'glsl' | 'wgsl'): { columns: string[]; color: string; palette: string } {
  const [head, tail] = RECORD_HALVES;
  const [float, vec3, vec4, uvec3, asFloat, asVec3] = language === 'wgsl'
    ? ['f32', 'vec3<f32>', 'vec4<f32>', 'vec3<u32>', 'bitcast<f32>', 'bitcast<vec3<f32>>']
    : ['float', 'vec3', 'vec4', 'uvec3', 'uintBitsToFloat', 'uintBitsToFloat'];
  const axis = (shift: number): string =>
    `${vec4}((${vec3}((${tail}.xyz >> ${uvec3}(${shift}u)) & ${uvec3}(1023u)) - 511.0) * ${asFloat}(${head}.w & 0xffff0000u), 0.0)`;
  return {
    columns: [axis(0), axis(10), axis(20), `${vec4}(${asVec3}(${head}.xyz), 1.0)`],
    color: `(${vec3}((${uvec3}(${tail}.w) >> ${uvec3}(0u, 9u, 18u)) & ${uvec3}(511u)) * exp2(${float}(${tail}.w >> 27u) - 24.0))`,
    palette: `(${head}.w & 0xffffu)`,
  };
}
