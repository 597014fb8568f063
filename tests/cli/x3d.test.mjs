// `convert FILE.x3d`: timers, routes, messages and bad input. The curves are tested in the browser.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { command, folderWith, inbetween } from './support/inbetween.mjs';
import { distance, sampleRows } from './support/compare.mjs';
import { convert, rig, route, scene } from './support/x3d.mjs';

const folder = folderWith(test);
const SLIDE = 'PositionInterpolator key="0 0.25 1" keyValue="0 0 0, 1 2 3, 4 5 6"';
const SLID = 'attribute: position; from: 0 0 0; to: 1 2 3, 4 5 6; keys: 0, 0.25, 1; dur: 1000';
const LOOPED = `${SLID}; repeat: indefinite`;
const PLAIN = scene(rig(SLIDE));

test('a plain file gives one entity and no message', () => {
  const { status, stdout, stderr } = convert(PLAIN);
  assert.deepEqual([status, stderr], [0, '']);
  assert.equal(stdout, `<a-entity id="Target"\n  keyframes="${LOOPED}"></a-entity>\n`);
});

for (const [timer, wiring, text] of [
  ['loop="true" cycleInterval="1.1"', '', LOOPED.replace('1000', '1100')],
  ['', '', `${SLID}; begin: start-Clock`],
  ['loop="true" stopTime="1"', '', `${LOOPED}; begin: start-Clock`],
  ['loop="true" pauseTime="5"', '', `${LOOPED}; paused: true`],
  ['', route('Touch.touchTime', 'Clock.startTime'), `${SLID}; begin: click`],
  ['loop="true" enabled="false"', route('Touch.isOver', 'Clock.set_enabled'), `${LOOPED}; begin: mouseenter; end: mouseleave`],
]) {
  test(`TimeSensor ${timer} ${wiring}`, () => {
    const { texts, stderr } = convert(scene(`<TouchSensor DEF="Touch"/>${rig(SLIDE, undefined, timer)}${wiring}`));
    assert.deepEqual(texts, [text]);
    assert.equal(/TimeSensor "Clock"/.test(stderr), !text.endsWith('indefinite'));
  });
}

test('routes fan out and in, and come before their nodes or twice', () => {
  const { stdout, texts } = convert(
    scene(`${route('Curve.value', 'Other.scale')}${rig(SLIDE)}<Transform DEF="Other"/><Material DEF="Paint"/>
      ${route('Curve.value_changed', 'Target.translation')}${route('Curve.value', 'Target.scale')}
      ${route('Clock.fraction_changed', 'Paint.transparency')}`),
  );
  assert.deepEqual(stdout.match(/id="\w+"|keyframes\w*/g), ['id="Target"', 'keyframes', 'keyframes__2', 'id="Other"', 'keyframes', 'id="Paint"', 'keyframes']);
  assert.equal(texts[3], 'attribute: material.opacity; from: 1; to: 0; dur: 1000; repeat: indefinite');
});

test('what it writes passes `check`', () => {
  const path = join(folder, 'checked.html');
  const body = rig(`Spline${SLIDE}`, undefined, '') + rig('ColorInterpolator key="0 1" keyValue="1 0.5 0, 0 0 1"', 'Fog.color');
  assert.equal(convert(scene(body), '-o', path).status, 0);
  assert.equal(readFileSync(path, 'utf8').match(/keyframes=/g).length, 2);
  assert.equal(inbetween(['check', path]).status, 0);
});

test('a name that is defined twice means the node before the route', () => {
  const { texts } = convert(scene(rig(SLIDE) + rig(SLIDE, 'Transform.scale')));
  assert.deepEqual(texts, [LOOPED, LOOPED.replace('position', 'scale')]);
});

test('lengths are converted to metres', () => {
  const { texts } = convert(scene(rig(SLIDE), '<unit category="length" name="half" conversionFactor="0.5"/>'));
  assert.match(texts[0], /to: 0.5 1 1.5, 2 2.5 3;/);
});

test("where X_ITE departs from the standard, the standard's curve is taken", () => {
  const at = (fields, time) => {
    const spline = `SplineScalarInterpolator key="0 0.5 1" keyValue="0 1 4" ${fields}`;
    return sampleRows(convert(scene(rig(spline, 'SpotLight.intensity'))).texts[0], [time])[0].value;
  };
  // Halfway along a Hermite segment lies the mean of its ends, plus an eighth of the slopes' difference.
  assert.ok(distance(at('closed="true"', 250), 0.5 + (0 - 2) / 8) <= 0.001);
  assert.ok(distance(at('keyVelocity="3 -6"', 750), 2.5 + (2 + 6) / 8) <= 0.001);
  assert.ok(distance(at('keyVelocity="1 1 -1" normalizeVelocity="true"', 750), 2.5 + (4 + 4) / 8) <= 0.001);
});

test('a looser tolerance takes fewer keys', () => {
  const source = scene(rig(`Spline${SLIDE}`));
  const count = (...options) => Number(/as (\d+) keys/.exec(convert(source, ...options).stderr)[1]);
  assert.ok(count('--tolerance', '0.1') < count() / 5);
});

const fed = (name) => route('Clock.fraction_changed', `${name}.set_fraction`);
for (const [more, message] of [
  [`<CoordinateInterpolator DEF="X"/>${fed('X')}`, /:7: warning: CoordinateInterpolator "X": not carried over/],
  ['<BooleanSequencer/>', /BooleanSequencer: not carried over/],
  [`<${SLIDE} DEF="X"/>${fed('X')}`, /"X": not carried over: no ROUTE/],
  [`<${SLIDE} DEF="X"/>${route('X.value', 'Target.scale')}`, /"X": not carried over: no TimeSensor/],
  [`<${SLIDE} DEF="X"/>${fed('X')}${route('X.value', 'Target.rotation')}`, /"X": not carried over: its value goes to no field/],
  [`<PositionInterpolator DEF="X"/>${fed('X')}${route('X.value', 'Target.scale')}`, /"X": not carried over: it has no keys/],
  [`<ScalarInterpolator DEF="X" key="0" keyValue="0"/>${route('X.value', 'X.fraction')}${route('X.value', 'Curve.fraction')}`, /"X": not carried over/],
  [`<ProtoDeclare name="P"><ProtoBody><${SLIDE} DEF="Curve"/></ProtoBody></ProtoDeclare>`, /in a prototype/],
  ['<Inline url="other.x3d"/>', /Inline: its file is not read/],
  [route('Nobody.value', 'Target.scale'), /no node is called "Nobody"/],
  [`<Script DEF="S"/>${route('S.pace', 'Clock.cycleInterval')}`, /S.pace to Clock.cycleInterval/],
  [`<Script DEF="S"/>${route('S.path', 'Curve.keyValue')}`, /S.path to Curve.keyValue/],
]) {
  test(`names what it leaves behind: ${message.source}`, () => {
    const { status, texts, stderr } = convert(scene(`${rig(SLIDE)}\n${more}`));
    assert.match(stderr, message);
    assert.deepEqual([status, texts], [0, [LOOPED]]);
  });
}

test('a target with no counterpart, or with a centre, is carried over with a warning', () => {
  const unknown = convert(scene(rig('OrientationInterpolator key="0 1" keyValue="0 1 0 0, 0 1 0 1"', 'Script.aim')));
  assert.match(unknown.texts[0], /^attribute: object3D.userData.aim; from: 0 0 0; to: 0 57.2958 0;.*slerp/);
  assert.match(unknown.stderr, /nothing like its aim/);
  assert.match(convert(scene(rig(SLIDE, 'Transform center="0 1 0".scale'))).stderr, /center is not carried over/);
});

test("a texture's offset is its translation, scaled about its center", () => {
  const slide = 'PositionInterpolator2D key="0 1" keyValue="0 0, 1 2"';
  const { texts, stderr } = convert(scene(rig(slide, 'TextureTransform scale="2 3" center="1 0".translation')));
  assert.match(texts[0], /from: 1 0; to: 3 6;/);
  assert.equal(stderr, '');

  const grown = (clock) => convert(scene(`${rig(slide, 'TextureTransform.translation')}<TimeSensor DEF="Other" loop="true"/>
    <PositionInterpolator2D DEF="Size" key="0 0.5 1" keyValue="1 1, 3 2, 3 2"/>
    ${route(`${clock}.fraction_changed`, 'Size.set_fraction')}${route('Size.value_changed', 'Target.scale')}`));
  const [early, late] = sampleRows(grown('Clock').texts[0], [250, 750]);
  assert.ok(distance(early.value, [0.25 * 2, 0.5 * 1.5]) <= 0.001 && distance(late.value, [0.75 * 3, 1.5 * 2]) <= 0.001);
  assert.match(grown('Other').stderr, /multiplies its translation by its scale/);
});

test('names stay text', () => {
  const source = scene(rig(SLIDE, undefined, '')).replaceAll('Target', '&quot;>&lt;b>').replaceAll('Clock', 'a; dur: 5&quot;');
  const { stdout, texts } = convert(source);
  assert.match(stdout, /^<a-entity id="&#34;&#62;&#60;b&#62;"\n/);
  assert.deepEqual(texts, [`${SLID}; begin: start-a__dur__5_`]);
});

const accented = PLAIN.replaceAll('Curve', 'Bühne');
for (const [form, input] of Object.entries({
  'a byte order mark and CRLF': `\ufeff${accented.replaceAll('\n', '\r\n')}`,
  'UTF-16': Buffer.from(`\ufeff${accented}`, 'utf16le'),
  'gzip': gzipSync(accented),
  'declared Latin-1': Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${accented}`, 'latin1'),
  'a namespace': PLAIN.replace('<X3D', '<X3D xmlns="https://www.web3d.org/specifications/x3d-namespace"'),
  'lower-case tags and TRUE': PLAIN.replace(/<\/?\w+| \w+=/g, (word) => word.toLowerCase()).replace('true', 'TRUE'),
  'loose numbers': PLAIN.replace('0 0.25 1', ' 0.,\n\t+.25 , 1E0, '),
  'an internal entity': `<!DOCTYPE X3D [<!ENTITY a "0.25"><!ENTITY b "&a; 1">]>${PLAIN.replace('0.25 1', '&b;')}`,
})) {
  test(`reads ${form}`, () => assert.deepEqual(convert(input).texts, [LOOPED]));
}

const chain = Array.from({ length: 24 }, (_, i) => `<ScalarInterpolator DEF="N${i}" key="0" keyValue="0"/>`).join('');
const tangle = Array.from({ length: 24 * 24 }, (_, i) => route(`N${i % 24}.value`, `N${Math.floor(i / 24)}.fraction`)).join('');
for (const [input, message] of [
  ['', /not XML/],
  [PLAIN.slice(0, -9), /:7: not XML/],
  ['<X3D>\n<Shape><Box></Shape>\n</X3D>\n', /:2: not XML: .*mismatch: Box/],
  [scene(`<Coordinate point="${'0 '.repeat(5_100_000)}"/>`), /:2: a tag is longer than the limit of 10 MB/],
  ['<html/>', /not X3D/],
  ['#VRML V2.0 utf8\n', /VRML/],
  ['{"X3D": {}}', /JSON/],
  [gzipSync('#VRML V2.0 utf8\n'), /VRML's syntax/],
  [gzipSync(PLAIN).subarray(0, -20), /cut short/],
  [gzipSync(PLAIN).fill(7, 40, 60), /damaged/],
  [Buffer.concat(Array(4000).fill(gzipSync(' '.repeat(2 ** 20)))), /64 MiB once it is unpacked/],
  [scene('<Box/>'), /no motion/],
  [PLAIN.replace('0.25', 'NaN'), /:4: error: PositionInterpolator "Curve": key has "NaN", which is not a number/],
  [PLAIN.replace('0.25', `0.${'w'.repeat(200)}`), /key has "0.w+", which is not a number/],
  [PLAIN.replace('0.25', '0,25'), /keys must not fall/],
  [PLAIN.replace('4 5 6', '4 5'), /8 numbers, and each value takes 3/],
  [PLAIN.replace('4 5 6', '4 5 1e99'), /too large/],
  [PLAIN.replace('"true"', '"yes"'), /loop must be true or false/],
  [PLAIN.replace('loop=', 'cycleInterval="0" loop='), /cycleInterval must be above 0/],
  [PLAIN.replace('loop=', 'cycleInterval="1,5" loop='), /cycleInterval must be one number/],
  [PLAIN.replace('0 0.25 1', '0 '.repeat(1_000_001)), /more than 1000000 values/],
  [scene(rig(SLIDE) + chain + tangle + route('N0.value', 'Curve.fraction')), /more than 1000000 keys and routes/],
  [`<!DOCTYPE X3D [<!ENTITY a "${'0 '.repeat(50_000)}">]>${scene('<Box size="&a;"/>'.repeat(700))}`, /entit/],
]) {
  test(`refuses, and leaves the output alone: ${message.source}`, () => {
    const output = join(folder, 'precious.html');
    writeFileSync(output, 'precious');
    const { status, stderr } = convert(input, '-o', output);
    assert.match(stderr, message);
    assert.deepEqual([status, readFileSync(output, 'utf8')], [1, 'precious']);
  });
}

test('a file above the limit is refused', () => {
  const path = join(folder, 'huge.x3d');
  writeFileSync(path, '');
  truncateSync(path, 64 * 2 ** 20 + 1);
  assert.match(inbetween(['convert', path]).stderr, /64 MiB/);
});

test('no external entity or DTD is loaded, from a file or from a server', async (t) => {
  const parts = { 'more.xml': rig(SLIDE, 'Transform.scale'), 'more.dtd': '<!ENTITY more "&#60;BooleanSequencer/>">' };
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(parts[request.url.slice(1)]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close());
  for (const [name, content] of Object.entries(parts)) writeFileSync(join(folder, name), content);

  const path = join(folder, 'outer.x3d');
  for (const base of ['', `file://${folder}/`, `http://127.0.0.1:${server.address().port}/`]) {
    for (const doctype of [
      `[<!ENTITY more SYSTEM "${base}more.xml">]`,
      `SYSTEM "${base}more.dtd"`,
      `SYSTEM "none.dtd" [<!ENTITY % outside SYSTEM "${base}more.dtd"> %outside;]`,
    ]) {
      const include = `<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="${base}more.xml"/>`;
      writeFileSync(path, `<!DOCTYPE X3D ${doctype}>${scene(`${rig(SLIDE)}&more;${include}`)}`);
      const { stdout, stderr } = await promisify(execFile)(command, ['convert', path], { cwd: folder });
      assert.equal(stdout, convert(PLAIN).stdout);
      assert.match(stderr, /^.*the entity &more; is not loaded\n$/);
    }
  }
  assert.deepEqual(requests, []);
});
