import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { inbetween } from './support/inbetween.mjs';

/** The page must give this exit status, and exactly these messages. */
function expect(input, status, ...messages) {
  const result = inbetween(['check', '-'], { input });
  const lines = result.stdout.split('\n').filter(Boolean).map((line) => line.replace('standard input:', ''));
  assert.equal(lines.length, messages.length, `${input.slice(0, 400)}\n${result.stdout}${result.stderr}`);
  messages.forEach((message, i) => assert.match(lines[i], message));
  assert.equal(result.status, status, result.stderr);
}

const TURN = 'to: 0 90 0';
const MOVE = 'mode: move; end: 1 2 3';
const ANIMATE = 'property: position; to: 1 2 3';
const waits = (event) => `keyframes__next="${TURN}; begin: ${event}"`;

test('sound chains are silent', () => {
  expect(`<a-mixin id="m" keyframes__mixed="${TURN}"></a-mixin>
    <a-box mixin="m" keyframes__fadeIn="${TURN}" tween__t="${MOVE}" tween__step="${MOVE}" tween-sequence__s="steps: step"
      animation__own="${ANIMATE}" animation__then="${ANIMATE}; startEvents: click, animationcomplete__own, animationend__t"
      ${waits('animationend__fadeIn, animationcomplete__fadein, animationend__s, animationend__mixed, animationcomplete__own, animationcomplete')}
      keyframes__a="${TURN}; begin: click, animationend__b" keyframes__b="${TURN}; begin: animationend__a; end: animationend__t">`, 0);
});

test('an event that nothing emits is told at its line, with the nearest name', () => {
  expect(`<a-box keyframes__open="${TURN}" keyframes__b="${TURN}; startEvents: click,\n animationend__opne">`, 1,
    /^2: keyframes__b: startEvents: no motion of this element emits animationend__opne; did you mean "animationend__open"\?$/);
  expect(`<a-box keyframes__open="${TURN}" ${waits('animationcomplete__shut')}>`, 1, /emits animationcomplete__shut$/);
  for (const event of ['animationend_open', 'animationstart__open', 'animationbegin__open']) {
    expect(`<a-box keyframes__open="${TURN}" ${waits(event)}>`, 1, /did you mean "animationend__open"/);
  }
  expect(`<a-box tween="${MOVE}; stopEvents: animationend__a;\npauseEvents: animationend__b;\nresumeEvents: animationend__c">`, 1,
    /^1: tween: stopEvents:/, /^2: tween: pauseEvents:/, /^3: tween: resumeEvents:/);
  expect('<a-box keyframes-timeline="begin: animationend__a">', 1, /keyframes-timeline: begin: no motion/);
  expect(`<a-box ${waits('animationend__a')}>\n<a-box keyframes__a="${TURN}">`, 1, /at line 2 tells only its own element/);
});

test("A-Frame's animation has its own events, in lower case", () => {
  const then = (event) => `animation__b="${ANIMATE}; startEvents: ${event}"`;
  expect(`<a-box animation__fadeIn="${ANIMATE}" ${then('animationcomplete__fadeIn')}>`, 1, /did you mean "animationcomplete__fadein"/);
  expect(`<a-box keyframes__a="${TURN}" ${then('animationcomplete__a')}>`, 1, /did you mean "animationend__a"/);
  expect(`<a-box animation__a="${ANIMATE}" ${waits('animationend__a')}>`, 1, /did you mean "animationcomplete__a"/);
  expect(`<a-box keyframes="${TURN}" ${waits('animationcomplete')}>`, 1, /only `animation` emits.*"animationend"/);
});

test('an end that cannot come is told', () => {
  for (const endless of [`keyframes__a="${TURN}; repeat: indefinite"`, `animation__a="${ANIMATE}; loop: true"`,
    'tween__a="mode: rotate-continuous; direction: 0 1 0; speed: 1"', `tween="${MOVE}" tween-sequence__a="loop: yoyo"`]) {
    expect(`<a-box ${endless} ${waits('animationcomplete__a')}>`, 1, /cannot come, as \S+__a never ends/);
  }
  expect(`<a-box tween__a="${MOVE}" tween-sequence="steps: a" ${waits('animationend__a')}>`, 1, /is a step of a sequence/);
  expect(`<a-box keyframes__a="${TURN}; begin: animationend__next"\n${waits('animationend__a')}>`, 1, /^1: .* ring/, /^2: .* ring/);
  expect(`<a-box keyframes__a="to: x" ${waits('animationend__a')}>`, 1, /keyframes__a: to:/);
});

test('a chain in a mixin is judged on each element that uses it', () => {
  const mixin = `<a-mixin id="m" ${waits('animationend__a')}></a-mixin>`;
  expect(mixin, 0);
  expect(`${mixin}\n<a-box mixin="m" keyframes__a="${TURN}"></a-box>\n<a-box mixin="m">`, 1, /^1: .*\(mixed in at line 3\)/);
  expect(`<a-box mixin="elsewhere" ${waits('animationend__a')}>`, 0, /warning: mixin/, /warning: keyframes__next/);
});

test('what a script may add is no error', () => {
  const page = `<a-box ${waits('animationend__a')} keyframes__b="${TURN}; timeline: #intro"></a-box>`;
  const errors = [/^1: keyframes__b: timeline/, /^1: keyframes__next: begin/];
  expect(`<template>${page}</template>`, 1, ...errors);
  expect(`<script src="https://aframe.io/releases/1.8.0/aframe.min.js"></script><script src="inbetween-aframe.min.js?v=1"></script><script src="inbetween-keyframes.min.js"></script>\
    <script type="importmap">{}</script>${page}`, 1, ...errors);
  for (const code of ['<script src="app.js"></script>', '<script>go()</script>', '<p onclick="go()">', '<p :class="x">']) {
    expect(page + code, 0, /warning: keyframes__b/, /warning: keyframes__next/);
  }
  expect(`${page}<script>box.setAttribute('keyframes__A', text); intro.setAttribute('keyframes-timeline', '')</script>`, 0);
  expect(`<script src="proxy.js"></script><a-box proxy-event="event: animationend__a"></a-box><a-box ${waits('animationend__a')}>`, 0);
});

test('timelines and labels are found, wherever they are written', () => {
  const join = (place) => `<a-box keyframes="${TURN}; timeline: ${place}"></a-box>`;
  const hosts = `<a-mixin id="m" keyframes-timeline="labels: open 1200, half-shut 2s"></a-mixin>
    <a-scene keyframes-timeline><a-entity id="intro" class="x tour" mixin="m" keyframes-timeline="yoyo: true"></a-entity>`;
  expect(['#intro', '#intro; at: <+=200', '#intro; at: half-shut -= 1s', '.tour; at: open', 'a-scene; at: 500', 'a-scene > [mixin]; at: open']
    .map(join).join('') + hosts, 0);
  expect(join('#intor') + hosts, 1, /timeline: no element at "#intor" has a keyframes-timeline; did you mean "#intro"/);
  expect(join('intro') + hosts, 1, /did you mean "#intro"/);
  expect(join('#m') + hosts, 1, /no element at "#m"/);
  expect(join('a-scene > a-box'), 1, /no element at/);
  expect(join('#intro;\nat: Open+=5') + hosts, 1, /^2: keyframes: at: #intro has no label "Open"; did you mean "open"/);
  expect(join('a-scene; at: open') + hosts, 1, /a-scene has no label "open"/);
  expect(join('#intro; at: open+=soon') + hosts, 1, /at: expected a time after/);
  expect(join('#intro; begin: click') + hosts, 0, /warning: keyframes: begin: is ignored/);
  expect(`<a-box keyframes="${TURN}; at: 5">`, 1, /at: .*needs `timeline`/);
  expect(`${join('#t; at: open')}<a-box id="t" keyframes-timeline="labels: open">`, 1, /keyframes-timeline: labels:/);
  expect('<a-box keyframes-timeline__a="">', 0, /warning: keyframes-timeline__a: is ignored/);
});

test('animation is read as A-Frame reads it', () => {
  expect(`<a-box animation="${ANIMATE}; dir: alternate; loop: true; easing: easeInOutElastic; elasticity: 300"
    animation-mixer="clip: *; loop: once" animation-timeline__a="timeline: #t"></a-box><my-tip animation="fade">`, 0);
  expect(`<a-box animation="${ANIMATE};\n duration: 5" animation_a="" animation__b="to: 1">`, 0,
    /^2: warning: animation: duration: unknown/, /warning: animation_a: is ignored/, /warning: animation__b: property: is missing/);
  expect(`<a-box animation="${ANIMATE}; easing: easeInQaud">`, 1, /animation: easing: .*did you mean/);
  expect('<a-box animation="property: position">', 1, /to: is required/);
  expect(`<a-box animation="${ANIMATE}; dur: {{ time }}">`, 0, /warning: animation: dur:/);
  const words = '<a-text animation="property: text.value; to: Hello"></a-text>';
  expect(words, 0, /warning: animation: to:/);
  expect(`<script src="inbetween-aframe.min.js" data-replace="animation-mixer"></script>${words}`, 0, /warning: animation: to:/);
  expect(`<script src="inbetween-aframe.min.js" data-replace="animation-mixer animation"></script>${words}`, 1, /^1: animation: to:/);
});

test('a long chain, written backwards, is followed to its one fault', () => {
  const links = Array.from({ length: 1000 }, (_, i) => `keyframes__m${i}="${TURN}; begin: animationend__m${i + 1}"`);
  expect(`<a-box ${links.join('\n')}>`, 1, /^1000: keyframes__m999: begin: no motion/);
});

test('the examples are sound', () => {
  const cwd = fileURLToPath(new URL('../../examples', import.meta.url));
  const { status, stdout } = inbetween(['check', ...readdirSync(cwd).filter((name) => name.endsWith('.html'))], { cwd });
  assert.deepEqual([status, stdout], [0, '']);
});
