import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderWith, inbetween } from './support/inbetween.mjs';

const MOVE = 'attribute: position; to: 10 0 0';

function table(...words) {
  const { status, stdout, stderr } = inbetween(['sample', ...words]);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout.trimEnd().split('\n');
}

test('help and version go to stdout, and bad usage exits with 2', () => {
  assert.match(inbetween(['--version']).stdout, /^inbetween \d+\.\d+\.\d+\n$/);
  const names = [...inbetween(['--help']).stdout.matchAll(/^ {2}([a-z]+) /gm)].map((match) => match[1]);
  assert.deepEqual(names.slice(0, 3), ['sample', 'plot', 'check']);
  for (const name of names) assert.ok(inbetween([name, '--help']).stdout.startsWith(`Usage: inbetween ${name} `));
  for (const [words, message] of [
    [[], /Usage/],
    [['simple'], /unknown command "simple"/],
    [['sample', '--at', '0'], /one TEXT/],
    [['sample', MOVE], /either --at or --fps/],
    [['sample', MOVE, '--at', '0', '--fps', '1'], /either --at or --fps/],
    [['sample', MOVE, '--at'], /--at needs a value/],
    [['sample', MOVE, '--at', '1,nan'], /not "nan"/],
    [['sample', MOVE, '--at', '0', '--at', '1'], /given twice/],
    [['sample', MOVE, '--fps', '0'], /--fps needs a number/],
    [['sample', MOVE, '--fast'], /unknown option --fast/],
    [['sample', 'mode: move-continuous; movement: 1 0 0', '--fps', '1'], /give --until/],
  ]) {
    const { status, stdout, stderr } = inbetween(words);
    assert.deepEqual([status, stdout], [2, ''], words.join(' '));
    assert.match(stderr, message);
  }
});

test('each type of value has its form', () => {
  assert.deepEqual(table(MOVE, '--initial', '-2 4 0', '--at', '500,0'), ['time,x,y,z', '500,4,2,0', '0,-2,4,0']);
  assert.deepEqual(table('attribute: a; from: 0.1; to: 1', '--at', '0'), ['time,value', '0,0.1']);
  assert.deepEqual(table('attribute: color; from: black; to: red', '--at', '200'), ['time,value', '200,#330000']);
  assert.deepEqual(table('attribute: visible; to: false', '--at', '0,1000'), ['time,value', '0,true', '1000,false']);
  assert.deepEqual(table('attribute: scale; to: 3 3 3', '--at', '500'), ['time,x,y,z', '500,2,2,2']);
  assert.deepEqual(table('attribute: a; to: 2, 4', '--initial', '0 0', '--at', '500'), ['time,x,y', '500,1,2']);
});

test('--fps runs to the end, through one period, or to --until', () => {
  const times = (...words) => table(...words).slice(1).map((row) => parseFloat(row));
  assert.deepEqual(times(MOVE, '--fps', '2'), [0, 500, 1000]);
  assert.deepEqual(times(`${MOVE}; repeat: indefinite; yoyo: true`, '--fps', '1'), [0, 1000, 2000]);
  assert.deepEqual(times(MOVE, '--fps', '3', '--until', '700'), [0, 1000 / 3, 2000 / 3]);
  assert.equal(times(MOVE, '--fps', '144').at(-1), 1000);
});

test('speed and paused count', () => {
  assert.deepEqual(table(`${MOVE}; speed: 2`, '--fps', '4').slice(2), ['250,5,0,0', '500,10,0,0']);
  assert.equal(table(`${MOVE}; speed: -1`, '--at', '250')[1], '250,7.5,0,0');
  assert.equal(table(`${MOVE}; paused: true`, '--at', '250')[1], '250,0,0,0');
});

test('a tween prints each channel that it drives', () => {
  const [header, row] = table('mode: rotate-continuous; direction: 0 1 0; speed: 90', '--initial', '0 90 0', '--at', '1000');
  assert.equal(header, 'time,x,y,z,w');
  row.split(',').forEach((number, i) => assert.ok(Math.abs(number - [1000, 0, 1, 0, 0][i]) < 1e-6, row));

  const words = ['mode: move-rotate-scale; positionEnd: 4 0 0; scaleEnd: 0 0 0; dur: 1s', '--at', '500'];
  words.push('--initial', 'position: 2 2 2; scale: 4 4 4');
  assert.deepEqual(table(...words), ['time,position.x,position.y,position.z,scale.x,scale.y,scale.z', '500,3,1,1,2,2,2']);
  assert.deepEqual(JSON.parse(table(...words, '--json').join('')), [{ time: 500, position: [3, 1, 1], scale: [2, 2, 2] }]);
});

test('--json is an array of times and values', () => {
  const json = (text) => JSON.parse(table(text, '--at', '0,1000', '--json').join(''));
  assert.deepEqual(json(MOVE), [{ time: 0, value: [0, 0, 0] }, { time: 1000, value: [10, 0, 0] }]);
  assert.equal(json('attribute: a; to: tan')[1].value, '#d2b48c');
  assert.equal(json('attribute: a; to: true')[1].value, true);
  assert.equal(json('attribute: a; to: 1e-9')[1].value, 1e-9);
});

test('text comes from a file or stdin, as Windows saves it too', (t) => {
  const text = '\ufeffattribute: position\r\nto: \u221210\u00a00 0\r\n';
  const files = { utf8: text, little: Buffer.from(text, 'utf16le'), big: Buffer.from(text, 'utf16le').swap16() };
  const cwd = folderWith(t, files);
  for (const [name, input] of Object.entries(files)) {
    assert.equal(inbetween(['sample', `@${name}`, '--at', '500'], { cwd }).stdout, 'time,x,y,z\n500,-5,0,0\n');
    assert.equal(inbetween(['sample', '-', '--at', '500'], { input }).stdout, 'time,x,y,z\n500,-5,0,0\n');
  }
});

test('bad input exits with 1 and shows its place', (t) => {
  const cwd = folderWith(t, { typo: `${MOVE};\nend: é; durr: 5`, large: ' '.repeat(2 ** 24 + 1), cut: Buffer.from([255, 254, 65]) });
  for (const [words, message] of [
    [['@typo'], /^inbetween: typo: durr: .*"dur".*line 2, column 9\)\n {2}end: é; durr: 5\n {10}\^~~~\n$/],
    [['@absent'], /cannot read absent: No such file/],
    [['@.'], /Is a directory/],
    [['@large'], /limit of 16 MiB/],
    [['@cut'], /not UTF-16/],
    [[MOVE, '--initial', 'red'], /--initial: expected 3 numbers/],
    [[MOVE, '--initial', 'scale: 1 1 1'], /has no "scale"/],
  ]) {
    const { status, stdout, stderr } = inbetween(['sample', ...words, '--at', '0'], { cwd });
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, message);
  }
});

test('a warning goes to stderr and does not fail', () => {
  const { status, stdout, stderr } = inbetween(['sample', `${MOVE}; keys: 0`, '--at', '500']);
  assert.deepEqual([status, stdout], [0, 'time,x,y,z\n500,5,0,0\n']);
  assert.match(stderr, /warning: keys: too few/);
});

test('the span of time is that of the motion as it starts from --initial', () => {
  const spring = 'attribute: x; spring: bouncy';
  const frames = (...words) => table(...words, '--fps', '60');
  const whole = frames(`${spring}; from: 5; to: 0`);
  assert.ok(whole.length > 30);
  assert.deepEqual(frames(`${spring}; to: 0`, '--initial', '5'), whole);
  assert.deepEqual(frames(`${spring}; to: -=5`, '--initial', '5'), whole);
  for (const more of ['speed: -1', 'repeat: indefinite', 'velocity: 80']) {
    assert.deepEqual(frames(`${spring}; to: 0; ${more}`, '--initial', '5'), frames(`${spring}; from: 5; to: 0; ${more}`), more);
  }
});

test('every subcommand plays a spring or a relative value from its true start', () => {
  const run = (words, text, ...more) => {
    const { status, stdout, stderr } = inbetween([...words, `attribute: position; ${text}`, ...more]);
    assert.equal(status, 0, stderr);
    // Captions and comments quote the text.
    return stdout.split('\n').filter((line) => !/^\/\/|attribute: position/.test(line));
  };
  for (const words of [['sample', '--fps', '30'], ['plot'], ['convert', '--to', 'dcl']]) {
    for (const [text, absolute] of [
      ['to: 0 0 0; spring: bouncy', 'to: 0 0 0; spring: bouncy'],
      ['to: -=5 0 0; spring: bouncy', 'to: 0 0 0; spring: bouncy'],
      ['to: +=1 0 0, 9 4 0; pace: constant', 'to: 6 0 0, 9 4 0; pace: constant'],
    ]) {
      assert.deepEqual(run(words, text, '--initial', '5 0 0'), run(words, `from: 5 0 0; ${absolute}`), `${words}: ${text}`);
    }
  }
});
