/** The regular expression for a clip's name in which `*` stands for any letters. */
export const patternOf = (name: string): RegExp => RegExp(`^${name.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 's');
