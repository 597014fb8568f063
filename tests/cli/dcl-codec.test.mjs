// `decode`, `encode` and `sample --wire`, held against the SDK's codec and the protocol's own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { seeded } from '../js/support/checks.mjs';
import { decode, drift, ecs, encode } from '../js/support/dcl.mjs';
import { folderWith, inbetween } from './support/inbetween.mjs';

const require = createRequire(import.meta.url);
const { PBTweenSequence } = require('@dcl/protocol/out-js/decentraland/sdk/components/tween_sequence.gen.js');

const MOVING = '0d0000c07f1000520c0a051d0000803f1500002041';
const MOVING_TEXT = 'mode: move-continuous; direction: 0 0 1; speed: 10\n';

function output(words, input) {
  const { status, stdout, stderr } = inbetween(words, { input });
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

// The fields of each mode. Vectors have their width.
const MODES = {
  move: { start: 3, end: 3, faceDirection: true },
  rotate: { start: 4, end: 4 },
  scale: { start: 3, end: 3 },
  textureMove: { start: 2, end: 2, movementType: 1 },
  rotateContinuous: { direction: 4, speed: 0 },
  moveContinuous: { direction: 3, speed: 0 },
  textureMoveContinuous: { direction: 2, speed: 0, movementType: 1 },
  moveRotateScale: { positionStart: 3, positionEnd: 3, rotationStart: 4, rotationEnd: 4, scaleStart: 3, scaleEnd: 3 },
};

/** A tween with no field spelled out at its default, and its text. */
function randomTween(random) {
  const sometimes = (value) => (random() < 0.4 ? value : undefined);
  const number = () => (random() < 0.2 ? 0 : Math.fround(random(-1, 1) * 10 ** random(-12, 12)));
  const [name, fields] = Object.entries(MODES)[Math.floor(random(0, 8))];
  const leftOut = ['position', 'rotation', 'scale', 'none'][Math.floor(random(0, 4))];
  const mode = Object.fromEntries(Object.entries(fields).filter(([field]) => !field.startsWith(leftOut)).map(([field, kind]) => [
    field,
    kind > 1 ? Object.fromEntries([...'xyzw'.slice(0, kind)].map((part) => [part, number()])) : kind ? sometimes(kind) : number(),
  ]));
  const duration = Math.fround(sometimes(0) ?? random(0, 1e5));
  const easingFunction = duration ? Math.floor(random(0, 31)) : 0;
  const rest = { duration, easingFunction, playing: sometimes(false), currentTime: sometimes(Math.fround(random(0.01, 1))) };
  const named = { mode: name, ...mode, ...rest, easingFunction: ecs.EasingFunction[easingFunction], movementType: mode.movementType && 'tiling' };
  const text = Object.entries(named).filter(([, value]) => value !== undefined)
    .map(([field, value]) => `${field}: ${typeof value === 'object' ? Object.values(value).join(' ') : value}`).join('; ');
  return { tween: { ...rest, mode: { $case: name, [name]: mode } }, text };
}

const plain = (value) => JSON.parse(JSON.stringify(value));

for (const [seed, loop] of [[1, undefined], [2, 0], [3, 1]]) {
  test(`random tweens go both ways, bit for bit, in a sequence with loop ${loop}`, () => {
    const random = seeded(seed);
    const steps = Array.from({ length: 1000 }, () => randomTween(random));
    const sequence = { sequence: steps.map(({ tween }) => tween), loop };
    const theirs = encode('TweenSequence', sequence);
    const text = [...steps.map((step) => step.text), loop === undefined ? '' : `loop: ${['restart', 'yoyo'][loop]}`].join('\r\n');

    const ours = Buffer.from(output(['encode', '--sequence', '-'], text).trim(), 'hex');
    assert.deepEqual(plain(decode('TweenSequence', ours)), plain(sequence));
    assert.deepEqual(plain(PBTweenSequence.decode(ours)), plain(sequence));
    assert.ok(ours.equals(theirs));

    // The encoder has just been proved, so it can judge the decoder.
    const decoded = output(['decode', '--sequence', '-'], theirs);
    assert.equal(output(['encode', '--sequence', '-'], decoded).trim(), theirs.toString('hex'));
    assert.equal(output(['decode', '--sequence', '-'], PBTweenSequence.encode(sequence).finish()), decoded);
  });
}

test('random tweens go both ways one at a time', () => {
  const random = seeded(4);
  for (let i = 0; i < 25; i++) {
    const { tween, text } = randomTween(random);
    const hex = `${encode('Tween', tween).toString('hex')}\n`;
    assert.equal(output(['encode', text]), hex);
    assert.equal(output(['encode', output(['decode', hex])]), hex);
  }
});

test('a tween that moves nothing, and the largest numbers, go both ways', () => {
  const far = { start: { x: 1e30, y: 0, z: 0 }, end: { x: -1e30, y: 0, z: 0 } };
  for (const mode of [{ $case: 'moveRotateScale', moveRotateScale: {} }, { $case: 'move', move: far }]) {
    const hex = `${encode('Tween', { mode, duration: 500, easingFunction: 0 }).toString('hex')}\n`;
    assert.equal(inbetween(['encode', output(['decode', hex])]).stdout, hex);
  }
});

test('decode takes bytes and hex, as people have them', (t) => {
  const file = join(folderWith(t), 'tween');
  const pairs = MOVING.match(/../g);
  for (const content of [
    Buffer.from(MOVING, 'hex'), `${MOVING}\n`, `\ufeff${pairs.join(' ').toUpperCase()}\r\n`, `0x${MOVING}`,
    pairs.map((pair) => `0x${pair}`).join(', '), pairs.join(':'), pairs.map((pair) => `0x${pair.replace(/^0/, '')}`).join(), MOVING.replace(/.{7}/g, '$&\n'),
    Buffer.from(`\ufeff${MOVING}\r\n`, 'utf16le'),
  ]) {
    writeFileSync(file, content);
    assert.equal(output(['decode', file]), MOVING_TEXT);
  }
  assert.equal(output(['decode', `@${file}`]), MOVING_TEXT);
  assert.equal(output(['decode', MOVING]), MOVING_TEXT);
  assert.match(output(['decode', encode('Tween', drift(0.1)).toString('hex')]), /speed: 0\.1\n$/);
  output(['encode', MOVING_TEXT, '--binary', '-o', file]);
  assert.equal(readFileSync(file, 'hex'), MOVING.slice(14));
});

test("sample --wire plays the ADR's examples", () => {
  const at = (hex, ...more) => output(['sample', '--wire', '-', '--at', '1000', ...more], hex).split('\n')[1].split(',').slice(1).map(Number);
  assert.deepEqual(at(MOVING, '--initial', '4 1 4'), [4, 1, 14]);
  assert.deepEqual(at('0d0000c07f10005a0c0a05150000803f15cdcccc3d'), [0, 0.1]);
  const [x, y, z] = at(Buffer.from('0d0000c07f10004a0c0a05250000803f1500002041', 'hex'));
  assert.ok(x === 0 && z === 0 && Math.abs(y - Math.sin(Math.PI / 36)) < 1e-7);
  assert.deepEqual(at(`${MOVING}3000`), [0, 0, 0]);
});

test("a sequence's lines may end in LF, CRLF or CR", () => {
  const lines = ['mode: move; start: 0 0 0; end: 1 0 0; duration: 5', '', 'mode: scale; start: 1 1 1; end: 2 2 2; duration: 7', 'loop: yoyo'];
  for (const ending of ['\n', '\r\n', '\r']) {
    const { sequence, loop } = decode('TweenSequence', Buffer.from(output(['encode', '--sequence', '-'], lines.join(ending)).trim(), 'hex'));
    assert.deepEqual([sequence.map((step) => step.duration), loop], [[5, 7], 1]);
  }
});

test('what a Tween cannot hold is named', () => {
  const { status, stderr } = inbetween(['encode', 'mode: move; end: 1 0 0; startEvents: click']);
  assert.equal(status, 0);
  assert.match(stderr, /start: left out[^]*startEvents/);
  assert.match(inbetween(['encode', 'mode: move; end: 1 0 0; composite: add; weight: 0.5']).stderr, /composite: a[^]*weight: a/);
  assert.match(inbetween(['encode', '--sequence', '-'], { input: '\n' }).stderr, /the text is empty/);
});

test('bad input is named, and leaves the output file alone', (t) => {
  const file = join(folderWith(t), 'kept');
  writeFileSync(file, 'kept');
  for (const [words, input, message] of [
    [['decode', MOVING.slice(0, -2)], '', /at byte 7 of the message: a field runs past/],
    [['decode', `${MOVING}0`], '', /odd number/],
    [['decode', '-'], MOVING_TEXT, /byte 0 is not a hex digit/],
    [['decode', '-'], '13, 0, 0, 192', /hex at byte 4 has an odd number/],
    [['decode', '-'], '', /no mode/],
    [['decode', `${file}.missing`], '', /kept\.missing/],
    [['decode', '--sequence', '0a021000'], '', /at byte 2 .*no mode/],
    [['encode', '--sequence', '-'], `loop: yoyo\r${MOVING_TEXT}loop: restart`, /line 3: loop: line 1 has given it/],
    [['encode', '--sequence', '-'], MOVING_TEXT.repeat(65536), /line 65536: .*at most 65535 steps/],
    [['encode', '-'], Buffer.from(MOVING_TEXT, 'utf16le'), /UTF-16 with no byte order mark/],
    [['encode', 'end: 1 2 3'], '', /mode/],
    [['encode', 'mode: scale; end: 2 2 2; duration: 5; easing: steps(3)'], '', /easing: Decentraland has no/],
    [['encode', '--sequence', '-'], `${MOVING_TEXT}\nmode: mov`, /line 3: .*move/],
  ]) {
    const { status, stderr } = inbetween([...words, '-o', file], { input });
    assert.equal(status, 1, words.join(' '));
    assert.match(stderr, message);
  }
  assert.equal(readFileSync(file, 'utf8'), 'kept');
  assert.equal(inbetween(['sample', MOVING_TEXT, '--wire', MOVING, '--at', '0']).status, 2);
});
