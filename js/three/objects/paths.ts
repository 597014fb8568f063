// Paths that stand for several values, or that name a value in a way that no property does.
import { holderOf, isObject, namesIn, type Loose } from '../../host';

/** A morph target's name may itself hold dots. */
const MORPH_PATH = /^(.*\.|)morphTargetInfluences\.(.+)$/;

/** The path to the weight of the morph target `name`, in `object` and in each descendant that has that morph target. */
function morphPaths(object: Loose, prefix: string, name: string): string[] {
  const index = object.morphTargetDictionary?.[name];
  const own = typeof index === 'number' ? [`${prefix}morphTargetInfluences.${index}`] : [];
  return own.concat(...(object.children ?? []).map((child: Loose, i: number) => morphPaths(child, `${prefix}children.${i}.`, name)));
}

/** The plain paths that a path stands for: a morph target by its name, or a property of a list of materials. */
export function expandPath(root: Loose, path: string): string[] {
  const morph = MORPH_PATH.exec(path);
  if (morph) {
    const object = holderOf(root, namesIn(morph[1]));
    return object ? morphPaths(object, morph[1], morph[2]).filter((found) => found !== path) : [];
  }
  const [, list, rest] = /^((?:.*?\.)?material)\.(\D.*)$/.exec(path) ?? [];
  const materials = list && holderOf(root, namesIn(`${list}.`));
  if (!Array.isArray(materials)) return [];
  const has = (material: unknown): boolean => isObject(material) && material[namesIn(rest)[0]] != null;
  // A list may hold one material several times.
  return materials.flatMap((material, i) => (has(material) && materials.indexOf(material) === i ? `${list}.${i}.${rest}` : []));
}
