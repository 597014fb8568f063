// Fails if a folder of the engine uses a folder that comes after it, or if js/wasm reaches into the engine.
//
// The order is that of the table in docs/architecture.md. Uses are read from the symbols of the compiled objects as well
// as from the includes, because a header that several folders share hides a call from a check of includes alone.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileAll } from './build/clang-wasm.mjs';
import { filesUnder, root } from './build/files.mjs';

/** The one internal header of the engine that js/wasm may use. It gathers each folder's header for bindings. */
const BINDING_HEADER = 'src/binding.h';

const read = (/** @type {string} */ path) => readFileSync(join(root, path), 'utf8');
const order = [...read('docs/architecture.md').matchAll(/^\| `(src\/\w+)` \|/gm)].map(([, folder]) => folder);
const engineFiles = filesUnder('src', /\.[ch]$/);
const bindingFiles = filesUnder('js/wasm', /\.[ch]$/);

/** `src/clip` for any file under that folder, and `src` for a file in no folder. */
const folderOf = (/** @type {string} */ path) => path.split('/').slice(0, -1).slice(0, 2).join('/');

/** A file in no folder may use every folder. */
const rankOf = (/** @type {string} */ path) => (folderOf(path) === 'src' ? order.length : order.indexOf(folderOf(path)));

/** @param {string} path */
function engineHeadersIn(path) {
  const included = [...read(path).matchAll(/^# *include ["<](.+)[">]/gm)].map(([, name]) => name);
  return included.flatMap((name) => [join('src', name), join(path, '..', name)]).filter((header) => engineFiles.includes(header));
}

/** Each symbol that a source takes from a source of the engine. */
async function linkedUses() {
  const objects = await compileAll([...engineFiles, ...bindingFiles].filter((path) => path.endsWith('.c')));
  const listing = execFileSync('llvm-nm', ['--extern-only', '--print-file-name', '--portability', ...objects], { cwd: root, encoding: 'utf8' });
  const symbols = [...listing.matchAll(/objects\/(.+)\.o: (\S+) (\S)/g)].map(([, source, name, type]) => ({ source, name, type }));
  // A formula is defined by each file that includes its header, so the earliest folder counts.
  const definitions = symbols.filter(({ source, type }) => type !== 'U' && source.startsWith('src/'));
  const definers = new Map(definitions.sort((a, b) => rankOf(b.source) - rankOf(a.source)).map(({ name, source }) => [name, source]));
  return symbols.flatMap(({ source, name, type }) => {
    const definer = definers.get(name);
    return type === 'U' && definer ? [{ user: source, name, definer }] : [];
  });
}

/** @type {string[]} */
const faults = [];

function fail() {
  console.error(faults.join('\n'));
  process.exit(1);
}

const folders = new Set(engineFiles.map(folderOf));
for (const folder of new Set([...folders, ...order])) {
  if (!folders.has(folder)) faults.push(`docs/architecture.md lists ${folder}, which has no C`);
  else if (folder !== 'src' && !order.includes(folder)) faults.push(`${folder} is not in the table of folders in docs/architecture.md`);
}
// Without the order, every other message would be noise.
if (faults.length > 0) fail();

for (const user of engineFiles) {
  const later = engineHeadersIn(user).filter((header) => rankOf(header) > rankOf(user));
  faults.push(...later.map((header) => `${user} includes ${header}, from a later folder`));
}
for (const user of bindingFiles) {
  const internal = engineHeadersIn(user).filter((header) => header !== BINDING_HEADER);
  faults.push(...internal.map((header) => `${user} includes ${header}: js/wasm may use only the public headers and ${BINDING_HEADER}`));
}

const openHeaders = [...filesUnder('include', /\.h$/), BINDING_HEADER, ...engineHeadersIn(BINDING_HEADER)];
const openNames = new Set(openHeaders.flatMap((path) => read(path).match(/\w+/g)));
for (const { user, name, definer } of await linkedUses()) {
  if (user.startsWith('js/')) {
    if (!openNames.has(name)) faults.push(`${user} uses ${name}, which neither a public header nor ${BINDING_HEADER} declares`);
  } else if (rankOf(definer) > rankOf(user)) {
    faults.push(`${user} uses ${name} of ${definer}, from a later folder`);
  }
}

if (faults.length > 0) fail();
