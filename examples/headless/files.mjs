// A scene's files and models.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Finds files as Decentraland does, whatever the case of their paths. @param {string} folder */
export function indexFiles(folder) {
  /** @type {Map<string, string>} */
  const paths = new Map();
  const pending = [''];
  for (const prefix of pending) {
    for (const entry of readdirSync(`${folder}/${prefix}`, { withFileTypes: true })) {
      if (entry.name === 'node_modules' || entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) pending.push(`${prefix}${entry.name}/`);
      else paths.set((prefix + entry.name).toLowerCase(), `${folder}/${prefix}${entry.name}`);
    }
  }
  /** @param {string} name */
  function read(name) {
    const path = paths.get(posix.join('.', name).toLowerCase());
    return path === undefined ? undefined : new Uint8Array(readFileSync(path));
  }
  /** @param {string} name */
  function require(name) {
    const bytes = read(name);
    if (!bytes) throw new Error(`the scene has no file ${name}`);
    return bytes;
  }
  return { read, require };
}

/**
 * Gives the runtime a model, with the buffers that a .gltf keeps in files. A model that cannot be read is left out.
 *
 * @param {import('inbetween/dcl').TweenRuntime} runtime
 * @param {ReturnType<typeof indexFiles>} files
 * @param {string} source
 */
export function loadModel(runtime, files, source) {
  try {
    const bytes = files.require(source);
    /** @type {{ uri: string }[]} */
    const buffers = source.toLowerCase().endsWith('.gltf') ? JSON.parse(new TextDecoder().decode(bytes)).buffers ?? [] : [];
    const paths = buffers.filter(({ uri }) => !uri.startsWith('data:')).map(({ uri }) => decodeURIComponent(uri));
    const entries = paths.map((path) => [path, files.require(posix.join(posix.dirname(source), path))]);
    runtime.setModel(source, bytes, { files: Object.fromEntries(entries) });
  } catch (error) {
    console.warn(`A model is left out: ${/** @type {Error} */ (error).message}`);
  }
}
