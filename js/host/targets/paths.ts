import { isObject, type Loose } from '../target';

const paths = new Map<string, string[]>();

/** The names in a dotted path. They are cached, because a new string is slow to use as a property name. */
export function namesIn(path: string): readonly string[] {
  let names = paths.get(path);
  if (paths.size > 1000) paths.clear();
  if (!names) paths.set(path, (names = path.split('.')));
  return names;
}

/** The object that holds the last name of a dotted path. A path cannot lead into a prototype. */
export function holderOf(root: Loose, names: readonly string[]): Loose | undefined {
  let holder: unknown = root;
  for (let i = 0; i < names.length - 1; i++) holder = isObject(holder) ? holder[names[i]] : undefined;
  return isObject(holder) && !names.includes('__proto__') ? holder : undefined;
}
