// How a sample in each language is run. A runner resolves to {status, printed}.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { aframePath, openDriven, SCRIPT } from '../browser/support/scene.mjs';
import { exportCharacter } from '../support/character.mjs';
import { attempt, root, run } from '../support/programs.mjs';

const AFRAME = aframePath('1.8.0');
const SETS_UP = /^(make|npm|git|cd|cmake|ctest|cc|c\+\+|apt-get|sudo|\.ci\/run)( |$)/;

async function execute(program, args, { cwd, env }) {
  const { status, stdout, stderr } = await attempt(program, args, { cwd, env });
  return { status, printed: stdout + stderr };
}

function save(name, code, { cwd }) {
  writeFileSync(join(cwd, name), code);
  return name;
}

const compiled = (compiler, standard) => async ({ code, language }, place) => {
  const source = save(`sample.${language}`, code, place);
  const flags = `-std=${standard} -Wall -Wextra -Werror $(pkg-config --cflags --libs inbetween) -lm`;
  await run('sh', ['-c', `${compiler} ${source} ${flags} -o sample`], { cwd: place.cwd, env: place.env });
  return execute('./sample', [], place);
};

const serveCharacter = (page) => page.route(/\.glb$/, async (route) => route.fulfill({ body: await exportCharacter() }));

/** Plays each scene for five seconds of its own time, and draws it. */
async function inBrowser(html, place) {
  const browser = await place.browser();
  const printed = [];
  const page = await openDriven(browser, browser.server.publish(html), {
    async prepare(fresh) {
      fresh.on('console', (message) => {
        const ours = message.type() === 'log' && !/A-Frame Version|three Version|WebVR Polyfill|%c/i.test(message.text());
        if (ours) printed.push(`${message.text()}\n`);
      });
      await serveCharacter(fresh);
      await fresh.route(/\/[^/]*\.js$/, (route) => {
        const name = route.request().url().split('/').at(-1);
        const local = name.startsWith('inbetween-') ? `/dist/${name}` : name.startsWith('aframe') && AFRAME;
        return local ? route.fulfill({ path: join(root, local) }) : route.continue();
      });
    },
  });
  await page.evaluate(async () => {
    for (const scene of document.querySelectorAll('a-scene')) {
      for (let time = 0; time <= 5000; time += 250) {
        window.drive.tick(time, scene);
        await window.drive.settle();
      }
    }
  });
  await page.close();
  const faults = page.messages.filter(({ type, text }) => type !== 'warning' || /inbetween|keyframes|tween/.test(text));
  return { status: faults.length, printed: printed.join('') + faults.map(({ text }) => `${text}\n`).join('') };
}

function html({ code }, place) {
  const scripts = /<script[^>]* src=/.test(code) ? '' : `<script src="${AFRAME}"></script><script src="${SCRIPT}"></script>`;
  const body = /<a-scene/.test(code) || !/<a-/.test(code) ? code : `<a-scene>${code}</a-scene>`;
  return inBrowser(`<!doctype html>${scripts}${body}`, place);
}

/** Runs a bundle in a page, and waits until three.js draws something. */
async function drawn(bundle, place) {
  const browser = await place.browser();
  const script = browser.server.publish(bundle, { extension: '.mjs' });
  const watch = '__THREE_DEVTOOLS__ = { dispatchEvent({ detail }) { if (detail.isWebGLRenderer) window.renderer = detail; } }';
  const page = await browser.open(browser.server.publish(`<!doctype html><div></div><script>${watch}</script><script type="module" src="${script}"></script>`), {
    prepare: serveCharacter,
  });
  await Promise.race([page.waitForEvent('pageerror'), page.waitForFunction(() => window.renderer?.info.render.calls > 0)]);
  await page.close();
  const faults = page.messages.filter(({ type, text }) => type !== 'warning' || /inbetween/.test(text));
  return { status: faults.length, printed: faults.map(({ text }) => `${text}\n`).join('') };
}

async function js({ code, flags }, place) {
  if (flags.includes('browser')) {
    const options = { bundle: true, format: 'esm', write: false, alias: { aframe: join(root, AFRAME) } };
    const { outputFiles } = await build({ stdin: { contents: code, resolveDir: place.cwd }, ...options });
    if (code.includes('WebGLRenderer')) return drawn(outputFiles[0].text, place);
    const path = (await place.browser()).server.publish(outputFiles[0].text, { extension: '.mjs' });
    return inBrowser(`<!doctype html><body><script type="module" src="${path}"></script>`, place);
  }
  const commonJs = code.includes('require(') && !/^import\b/m.test(code);
  return execute('node', [save(commonJs ? 'sample.cjs' : 'sample.mjs', code, place)], place);
}

async function ts({ code, flags }, place) {
  const options = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  await run(join(root, 'node_modules/.bin/tsc'), [...options, save('sample.mts', code, place)], { cwd: place.cwd });
  return js({ code: (await transform(code, { loader: 'ts' })).code, flags }, place);
}

/** Mounts the default export. */
async function jsx({ code }, place) {
  const contents = `import { StrictMode } from 'react'; import { createRoot } from 'react-dom/client';
    import App from './${save('sample.jsx', code, place)}';
    createRoot(document.querySelector('div')).render(<StrictMode><App /></StrictMode>);`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: place.cwd, loader: 'jsx' }, bundle: true, jsx: 'automatic', write: false });
  return drawn(outputFiles[0].text, place);
}

async function sh({ code }, place) {
  const lines = code.replaceAll('\\\n', '').replace(/(^| )#.*/gm, '').split(/\n|&&/);
  const commands = lines.map((line) => line.trim()).filter(Boolean);
  if (!commands.every((command) => SETS_UP.test(command))) {
    return execute('bash', ['-e', '-o', 'pipefail', '-c', `exec 2>&1\n${code}`], place);
  }
  // Installing is the business of tests/install. Here, a make target only has to exist.
  for (const command of commands.filter((line) => line.startsWith('make'))) {
    await run('sh', ['-c', command.replace('make', 'make --dry-run')], { cwd: root });
  }
  return { status: 0, printed: '' };
}

const python = ({ code }, place) => execute('python3', [save('sample.py', code, place)], place);

const RUNNERS = { c: compiled('cc', 'c11'), cpp: compiled('c++', 'c++17'), html, js, jsx, ts, python, sh };
const NOT_PROGRAMS = ['text', 'json', 'csv', 'xml', 'cmake', 'proto'];

export const isData = ({ language, file, output }) => NOT_PROGRAMS.includes(language) && !file && !output;

export async function runSample(sample, place) {
  if (sample.file) {
    save(sample.file, sample.code, place);
    return { status: 0, printed: '' };
  }
  assert.ok(Object.hasOwn(RUNNERS, sample.language), `a block in "${sample.language}" cannot be run: see CONTRIBUTING.md`);
  return RUNNERS[sample.language](sample, place);
}
