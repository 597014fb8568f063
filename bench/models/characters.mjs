// What the contenders in Node and in a page have in common.

/** ms into both clips at which a character starts. bench/native/models.c has the same. */
export const phaseOf = (character) => character * 37.3;

/** Where a palette takes the point 1 1 1, on average: three numbers that every joint affects. */
export function summary(palette, joints) {
  const position = [0, 0, 0];
  for (let i = 0; i < 16 * joints; i++) if (i % 4 < 3) position[i % 4] += palette[i] / joints;
  return { position };
}
