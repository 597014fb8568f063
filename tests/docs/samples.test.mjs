// Runs every code sample in the docs. CONTRIBUTING.md gives the rules for writing one.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { startBrowser } from '../browser/support/browser.mjs';
import { installLibrary, root, scratchFolder } from '../support/programs.mjs';
import { printedAsExpected, samplesOf } from './blocks.mjs';
import { isData, runSample } from './runners.mjs';

const scratch = scratchFolder('docs');
const prefix = join(scratch, 'prefix');
const env = { ...(await installLibrary(prefix)), PATH: join(prefix, 'bin') + delimiter + process.env.PATH };

mkdirSync(join(scratch, 'node_modules'));
symlinkSync(root, join(scratch, 'node_modules/inbetween'));
for (const name of ['three', 'react', 'react-dom', '@react-three', '@dcl', '@types']) symlinkSync(join(root, 'node_modules', name), join(scratch, 'node_modules', name));

let started;
const browser = () => (started ??= startBrowser());

function newPlace() {
  const cwd = mkdtempSync(join(scratch, 'page-'));
  for (const name of ['build', 'dist', 'examples']) symlinkSync(join(root, name), join(cwd, name));
  return { cwd, env, browser };
}

async function check(sample, place) {
  const { status, printed } = await runSample(sample, place);
  assert.equal(status !== 0, sample.flags.includes('fails'), `its status was ${status}:\n${printed}`);
  if (sample.output !== undefined) assert.ok(printedAsExpected(printed, sample.output), `it printed:\n${printed}`);
}

describe('code samples', () => {
  after(async () => (await started)?.close());

  const docs = readdirSync(join(root, 'docs')).map((name) => `docs/${name}`);
  for (const page of [...readdirSync(root), ...docs].filter((name) => name.endsWith('.md'))) {
    const place = newPlace();
    for (const sample of samplesOf(readFileSync(join(root, page), 'utf8'))) {
      if (!isData(sample)) test(`${page}:${sample.line} (${sample.language})`, { timeout: 180_000 }, () => check(sample, place));
    }
  }

  for (const [fault, markdown, message] of [
    ['other output', '```sh\necho 1.5\n```\n```text output\n105\n```', /it printed/],
    ['a failing line', '```sh\ninbetween sample "durr: 1" --at 0\necho on\n```', /status was 1/],
    ['a missing make target', '```sh\nmake nonsense\n```', /No rule/],
    ['an exception', '```js\nthrow new Error("thrown");\n```', /thrown/],
    ['a compiler warning', '```c\nint main(void) { int unused; }\n```', /unused/],
    ['wrong markup', '```html\n<a-box keyframes="durr: 1"></a-box>\n```', /durr/],
    ['no language', '```\nanything\n```', /cannot be run/],
  ]) {
    test(`a sample with ${fault} fails`, () => assert.rejects(check(samplesOf(markdown)[0], newPlace()), message));
  }
});
