import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderWith, inbetween } from './support/inbetween.mjs';

/** The exit status, then "line attribute property" for each message. */
function check(input) {
  const { status, stdout } = inbetween(['check', '-'], { input });
  const lines = stdout.split('\n').filter(Boolean);
  return [status, ...lines.map((line) => /^standard input:(\d+): ((?:warning: )?\S+): (\S+)/.exec(line).slice(1).join(' '))];
}

const PAGE = `<!DOCTYPE html>
<title>Café</title>
<a-scene>
  <a-box id="é" keyframes="to: 0 360 0"
         KEYFRAMES__Pos = 'attribute: position;
                           to: 1 2 3;
                           durr: 5'
         color="red"></a-box>
  <a-box tween="mode: move; end: 1 2"/>
  <a-box keyframes="to: 0 1 0; keys: 0">
</a-scene>`;
const FAULTS = [1, '7 keyframes__pos durr:', '9 tween end:', '10 warning: keyframes keys:'];

test('each fault is told at its own line', (t) => {
  assert.deepEqual(check(PAGE), FAULTS);
  const cwd = folderWith(t, { 'a.html': PAGE, 'b.html': '<a-box keyframes="to: 1 2 3">' });
  const { status, stdout, stderr } = inbetween(['check', 'absent.html', 'a.html', 'b.html'], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /cannot read absent.html/);
  assert.equal(stdout.split('\n')[0], 'a.html:7: keyframes__pos: durr: unknown property; did you mean "dur"? (at "durr")');
});

test('line endings and encodings change nothing', () => {
  const wide = Buffer.from(`\ufeff${PAGE}`, 'utf16le');
  for (const input of [PAGE.replaceAll('\n', '\r\n'), PAGE.replaceAll('\n', '\r'), `\ufeff${PAGE}`, wide,
    Buffer.from(PAGE, 'latin1'), PAGE.replace('<title>', '<meta charset="windows-1252"><title>')]) {
    assert.deepEqual(check(input), FAULTS);
  }
});

test('a good page is silent, and warnings do not fail', () => {
  assert.deepEqual(check('<a-box keyframes="to:&nbsp;&minus;1 0 0" tween__a="mode: scale; end: 2 2 2">'), [0]);
  assert.deepEqual(check('<a-box keyframes="to: 0 1 0; keys: 0">'), [0, '1 warning: keyframes keys:']);
  assert.match(inbetween(['check', '-'], { input: '<p>Hello' }).stderr, /has no keyframes or tween/);
});

test('a part that a well-known value lacks is an error', () => {
  const moving = (path) => check(`<a-box keyframes="to: 1;\n attribute: ${path}">`);
  for (const path of ['position.q', 'position.w', 'scale.x.y', 'object3D.rotation.xy', 'visible.x', 'material.offset.z', 'material.color.r', 'light.intensity.x']) {
    assert.deepEqual(moving(path), [1, '2 keyframes attribute:'], path);
  }
  for (const path of ['Position.X', 'object3D.quaternion.w', 'material.repeat.y', 'positional.q', 'material.color.r; node: Head']) assert.deepEqual(moving(path), [0], path);
  assert.deepEqual(check('<a-box animation="property: position.q; to: 1">'), [1, '1 animation property:']);
});

test('springs, linear() and layers are known', () => {
  assert.deepEqual(check(`<a-box keyframes="to: 0 90 0; spring: bouncy; composite: add; weight: 0.5"
    keyframes__a="attribute: position.x; to: +=2; easing: linear(0, 1.1 60%, 1)"
    keyframes__b="to: 0 90 0; spring: snappy; dur: 5">`), [1, '3 keyframes__b dur:']);
});

test('clips are checked, with their chains and timelines', () => {
  assert.deepEqual(check(`<a-entity id="act" keyframes-timeline></a-entity><a-entity keyframes__hop="clip: Jump*; fade: 100; begin: click"
    keyframes__wave="clip: Wave; layer: 1; mask: Spine, Neck 0.5; markers: hi 200; timeline: #act"
    keyframes__idle="clip: Idle; repeat: indefinite; rootMotion: true; begin: animationend__hop"
    keyframes__a="clip: Run; fdae: 300"
    keyframes__b="clip: Run; to: 1"
    keyframes__c="clip: Run; begin: animationend__idle">`), [1, '4 keyframes__a fdae:', '5 keyframes__b to:', '6 keyframes__c begin:']);
  assert.match(inbetween(['sample', 'clip: Run', '--at', '0']).stderr, /clip: only an A-Frame entity/);
});

test('animation-mixer is read as A-Frame reads it', () => {
  assert.deepEqual(check(`<a-mixin id="m" animation-mixer="timeScale: fast"></a-mixin><a-entity animation-mixer></a-entity>
    <a-entity mixin="m" animation-mixer="clip: a|b:c *; time-scale: -.5; repetitions: Infinity; loop: once; duration: {{ d }};">`), [0]);
  const faults = ['crossfade: 1', 'Run', 'loop: true', 'useRegExp: no', 'startAt: 2s', 'crossFadeDuration: 300'];
  assert.deepEqual(check(`<a-entity animation-mixer="${faults.join(';\n')}">`),
    [0, ...faults.map((text, i) => `${i + 1} warning: animation-mixer ${text.split(':')[0]}:`)]);
  assert.deepEqual(check('<a-entity animation-mixer="repetitions: infinite">'), [1, '1 animation-mixer repetitions:']);
  assert.match(inbetween(['check', '-'], { input: '<a-entity animation-mixer="timescale: 2">' }).stdout, /did you mean "timeScale"/);
});

test('what is not an element is not checked', () => {
  const bad = '<a-box keyframes="?"></a-box>';
  assert.deepEqual(check(`<!-- ${bad} -->\n<script>x = '</b>${bad}'</script>\n<textarea>${bad}</textarea>
    <p keyframes-old="?" title='${bad}'>\n${bad}`), [1, '5 keyframes expected']);
});

test("other frameworks' attributes hide nothing", () => {
  assert.deepEqual(check('<a-box @click="() => go()" [(x)]="a > b" :y="c > d"\nkeyframes="">'), [1, '2 keyframes to:']);
});

test('empty comments, slashes and escaped line breaks are read as a browser reads them', () => {
  const bad = '<a-box keyframes="">';
  for (const page of [`<!-->${bad}<!-- -->`, `<!--->${bad}<!-- -->`, `<!-- ${bad}\t<!-->${bad}`, '<a-box/keyframes="">',
    '<a-box id="a"/keyframes="">', '<a-box /keyframes="">', '<a-box keyframes="dur: 5&#10;&#xD;&#010&NewLine; to: x">']) {
    assert.deepEqual(check(page), [1, '1 keyframes to:'], page);
  }
  assert.deepEqual(check('<a-box src=a/keyframes=b keyframes="to: &#49; 2 3">'), [0]);
});

test('names, entities and raw text are read as a browser reads them', () => {
  const bad = '<a-box keyframes="?"></a-box>';
  for (const name of ['title', 'style', 'xmp', 'iframe', 'noscript', 'noembed']) {
    assert.deepEqual(check(`<body><${name}>${bad}</${name}><a-box keyframes="to&colon; 1 2 3&semi; dur: 5">`), [0], name);
  }
  assert.deepEqual(check('<a-box tween__höhe="mode: move; end: 1 2 3" tween-sequence="steps: höhe">'), [0]);
  assert.deepEqual(check('<a-box keyframes__höhe="to: x" keyframes__hütte="to: 1 2 3">'), [1, '1 keyframes__höhe to:']);
  assert.deepEqual(check(`<template>\n${bad}</template>`), [1, '2 keyframes expected']);
  assert.deepEqual(check('<a-box keyframes="to: 1 2 3" keyframes="?">'), [0]);
});

test('a motion with a character that is not UTF-8 is named, and not failed', () => {
  const { status, stdout } = inbetween(['check', '-'], { input: Buffer.from('<a-box keyframes="to:\xa01 2 3">', 'latin1') });
  assert.match(stdout, /:1: warning: keyframes: .*save the page as UTF-8/);
  assert.equal(status, 0);
});

test('each missing step of a long sequence is told at its line', () => {
  const names = Array.from({ length: 3000 }, (_, i) => `s${i}`);
  const tweens = names.filter((_, i) => i % 1000 !== 1).map((name) => `tween__${name}="mode: move; end: 1 2 3"`);
  assert.deepEqual(check(`<a-box ${tweens.join(' ')} tween-sequence="steps: ${names.join(',\n')}">`),
    [1, '2 tween-sequence steps:', '1002 tween-sequence steps:', '2002 tween-sequence steps:']);
});

test('a misspelt attribute is a warning, and a missing quote an error', () => {
  assert.deepEqual(check('<a-box keyframe="" keyframes_a="" tween_a="" tweenie="">'),
    [0, '1 warning: keyframe is', '1 warning: keyframes_a is', '1 warning: tween_a is']);
  const { status, stderr } = inbetween(['check', '-'], { input: '<a-box keyframes="to: 1 2 3></a-box>' });
  assert.equal(status, 1);
  assert.match(stderr, /closing quote/);
});

test('lines hold in a long, deep page', () => {
  assert.deepEqual(check(`${'<a-entity>\n'.repeat(70000)}<a-box\nkeyframes>`), [1, '70002 keyframes to:']);
});

test('mixins are merged, the later winning, and a fault of theirs is told once', () => {
  assert.deepEqual(check(`<a-box mixin="slow  move" keyframes__a="to: 1"></a-box>
    <a-mixin id="slow" keyframes__a="dur: -1; attribute: position"></a-mixin>
    <a-mixin id="base" keyframes__a="dur: 5" mixin="move"></a-mixin>
    <a-mixin id="move" mixin="base" keyframes__a="attribute: position.x"></a-mixin>
    <a-mixin id="bad" keyframes="to: 1 2 3;
                                 fill: sideways"></a-mixin>
    <a-box mixin="bad"></a-box><a-box mixin="bad" keyframes="dur: 5"></a-box>
    <a-box mixin="bad" keyframes="fill: none; dur: x"></a-box>
    <a-box mixin="absent" keyframes="to: 1 2 3"></a-box>
    <a-mixin id="part" keyframes="dur: 5"></a-mixin>
    <a-mixin id="spare" keyframes="eassing: ease"></a-mixin>`),
  [1, '6 keyframes fill:', '8 keyframes dur:', '9 warning: mixin the', '11 keyframes eassing:']);
});

test('mixins that multiply are refused', () => {
  const chain = Array.from({ length: 60 }, (_, i) => `<a-mixin id="m${i}" mixin="m${i + 1} m${i + 1}"></a-mixin>`);
  assert.deepEqual(check(`<a-box mixin="m0"></a-box>${chain.join('')}`), [1, '1 mixin more']);
});

test('a sequence needs the tweens that it names', () => {
  const start = '<a-mixin id="m" tween__out="mode: move; end: 1 0 0"></a-mixin><a-box mixin="m"\n';
  assert.deepEqual(check(`${start}tween-sequence="steps: Out; loop: yoyo">`), [0]);
  assert.deepEqual(check(`${start}tween-sequence="steps: out,\n back">`), [1, '3 tween-sequence steps:']);
  assert.deepEqual(check(`${start}tween-sequence="loop: yoyo">`), [1, '2 tween-sequence steps:']);
});

test('no external entity is loaded', (t) => {
  const page = '<!DOCTYPE a [<!ENTITY e SYSTEM "value.txt">]><a-box keyframes="to: &e;">';
  const cwd = folderWith(t, { 'value.txt': '1 2 3', 'page.html': page });
  assert.match(inbetween(['check', 'page.html'], { cwd }).stdout, /to: expected a number \(at "&e"\)/);
});
