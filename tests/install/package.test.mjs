// The npm package as its users get it, from a tarball and from git, on a machine with no C compiler.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { build } from 'esbuild';
import { startBrowser } from '../browser/support/browser.mjs';
import { aframePath, openScene } from '../browser/support/scene.mjs';
import { root, run, scratchFolder } from '../support/programs.mjs';

const scratch = scratchFolder('package');
const EXPECTED = { sampled: [2, 1, 0.5], played: { x: 4, y: 2, z: 1 }, set: 3, time: 16 };
const AFRAME = join(root, aframePath('1.8.0'));

/** A PATH with only what npm and git need. */
async function bareEnvironment() {
  const bin = join(scratch, 'bin');
  mkdirSync(bin);
  const tools = ['node', 'npm', 'git', 'sh', 'env', 'sed', 'basename', 'dirname', 'uname'];
  for (const tool of tools) symlinkSync((await run('sh', ['-c', `command -v ${tool}`])).trim(), join(bin, tool));
  return { PATH: bin, npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
}

/** The working tree as a repository, so that changes are tested before they are committed. */
async function snapshot() {
  const cwd = join(scratch, 'repository');
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root });
  for (const file of [...listed.split('\0'), 'js/wasm/engine.wasm', 'js/wasm/dcl.wasm', 'js/wasm/unpacker.wasm']) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(cwd, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  await run('git', ['init', '--quiet'], { cwd });
  await run('git', ['add', '--force', '.'], { cwd });
  await run('git', [...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Snapshot'], { cwd });
  return cwd;
}

describe('the npm package', () => {
  const projects = { tarball: join(scratch, 'tarball'), git: join(scratch, 'git') };
  let env;
  let browser;

  before(async () => {
    env = await bareEnvironment();
    const repository = await snapshot();
    // Packing runs `prepare`, which must not rewrite the checkout's dist/ under other tests.
    symlinkSync(join(root, 'node_modules'), join(repository, 'node_modules'));
    await run('npm', ['pack', '--pack-destination', scratch], { cwd: repository, env });
    const tarball = join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')));

    for (const [cwd, source] of [[projects.tarball, tarball], [projects.git, `git+file://${repository}`]]) {
      cpSync(join(root, 'tests/install/js'), cwd, { recursive: true });
      writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
      await run('npm', ['install', source], { cwd, env });
    }
    // Inside the checkout, this package's `sideEffects` would apply to A-Frame, and a bundler would drop it.
    cpSync(AFRAME, join(scratch, 'aframe.js'));
    browser = await startBrowser();
  });
  after(() => browser?.close());

  test('an install from git fetches only the bundler and the compiler, at the versions that are tested', () => {
    const [own, tools] = ['.', 'tools'].map((folder) => JSON.parse(readFileSync(join(root, folder, 'package-lock.json'))).packages);
    const fetched = Object.keys(own).filter((path) => path && !own[path].optional);
    assert.deepEqual(fetched, ['node_modules/esbuild', 'node_modules/typescript']);
    for (const path of fetched) assert.equal(own[path].version, tools[path].version);
  });

  async function checkScene(...scripts) {
    const box = '<a-box keyframes="attribute: position; from: 0 0 0; to: 8 4 2; dur: 1000; easing: linear"></a-box>';
    const paths = scripts.map((script) => browser.server.publish(script, { extension: '.js' }));
    const page = await openScene(browser, null, box, { scripts: paths });
    const position = await page.evaluate(() => {
      window.drive.tick(0);
      window.drive.tick(250);
      return document.querySelector('a-box').object3D.position.toArray();
    });
    await page.close();
    assert.deepEqual(page.messages.filter(({ type }) => type !== 'warning'), []);
    assert.deepEqual(position, EXPECTED.sampled);
  }

  for (const [name, cwd] of Object.entries(projects)) {
    const installed = join(cwd, 'node_modules/inbetween');
    const bundle = async (contents) => {
      const options = { bundle: true, minify: true, write: false, alias: { aframe: join(scratch, 'aframe.js') }, logLevel: 'error' };
      return (await build({ stdin: { contents, resolveDir: cwd }, ...options })).outputFiles[0].text;
    };

    test(`${name}: brings only dist/ and the docs, and no other package`, () => {
      assert.deepEqual(readdirSync(join(cwd, 'node_modules')).filter((entry) => entry[0] !== '.'), ['inbetween']);
      assert.deepEqual(readdirSync(installed).filter((entry) => entry !== 'README.md'), ['CHANGELOG.md', 'LICENSE', 'dist', 'docs', 'package.json']);
      assert.ok(!existsSync(join(installed, 'dist/playground')));
    });

    for (const program of ['import.mjs', 'require.cjs']) {
      test(`${name}: ${program} runs in Node, and after a bundler`, async () => {
        assert.deepEqual(JSON.parse(await run('node', [program], { cwd, env })), EXPECTED);
        writeFileSync(join(scratch, 'bundle.cjs'), await bundle(`import './${program}';`));
        assert.deepEqual(JSON.parse(await run('node', ['bundle.cjs'], { cwd: scratch, env })), EXPECTED);
      });
    }

    test(`${name}: plays a scene from each script tag`, async () => {
      for (const script of ['inbetween-aframe.min.js', 'inbetween-keyframes.min.js']) {
        await checkScene(readFileSync(AFRAME), readFileSync(join(installed, 'dist', script)));
      }
    });

    test(`${name}: plays a scene through a bundler`, async () => {
      const contents = name === 'git' ? "require('aframe'); require('inbetween/aframe');" : "import 'aframe'; import 'inbetween/aframe';";
      await checkScene(await bundle(contents));
    });

    // The two installs hold the same types, so they share the ways of resolving them.
    for (const [module, resolution] of name === 'git' ? [['node16', 'node16']] : [['esnext', 'bundler'], ['commonjs', 'node10']]) {
      test(`${name}: passes tsc --strict with ${resolution} resolution`, async () => {
        const files = resolution === 'node16' ? ['typed.mts', 'typed.cts'] : ['typed.ts'];
        for (const file of files) cpSync(join(root, 'tests/install/js/typed.ts'), join(cwd, file));
        const options = ['--strict', '--noEmit', '--skipDefaultLibCheck', '--target', 'es2020', '--module', module];
        const tsc = join(root, 'node_modules/typescript/bin/tsc');
        assert.equal(await run('node', [tsc, ...options, '--moduleResolution', resolution, ...files], { cwd, env }), '');
      });
    }
  }
});
