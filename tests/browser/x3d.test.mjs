// `convert FILE.x3d`: X_ITE plays each file, and its target must move as our keyframes do.
// What it prints must then play in A-Frame.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { angle, distance, sampleRows, scatter } from '../cli/support/compare.mjs';
import { convert, rig, route, scene } from '../cli/support/x3d.mjs';
import { startBrowser } from './support/browser.mjs';
import { openScene, VERSIONS } from './support/scene.mjs';

let browser;
let page;

before(async () => {
  browser = await startBrowser();
  page = await browser.open(
    browser.server.publish(`<script src="/node_modules/x_ite/dist/x_ite.min.js"></script>
      <x3d-canvas splashScreen="false" notifications="false" style="width: 16px; height: 16px"></x3d-canvas>`),
  );
});
after(() => browser.close());

/** Sends fractions down the timer's own routes, and reads the target after each. */
function playInXite(source, field, fractions) {
  return page.evaluate(
    async ([source, field, fractions]) => {
      const xite = document.querySelector('x3d-canvas').browser;
      const world = await xite.createX3DFromString(source);
      const clock = world.getNamedNode('Clock');
      clock.enabled = false;
      await xite.replaceWorld(world);
      return fractions.map((fraction) => {
        clock.getField('fraction_changed').setValue(fraction);
        xite[Symbol.for('X_ITE.X3DRoutingContext.processEvents')]();
        const value = world.getNamedNode('Target')[field];
        if (value.getQuaternion) return [...value.getQuaternion()];
        return typeof value === 'number' ? value : [...value];
      });
    },
    [source, field, fractions],
  );
}

const channels = (hex) => hex.match(/\w\w/g).map((byte) => parseInt(byte, 16) / 255);
const ERRORS = {
  rotation: angle,
  transparency: (opacity, transparency) => Math.abs(1 - opacity - transparency),
  fieldOfView: (degrees, radians) => Math.abs(degrees - (radians * 180) / Math.PI),
  // `sample` rounds a colour to bytes.
  diffuseColor: (hex, rgb) => Math.max(...channels(hex).map((x, i) => Math.abs(x - rgb[i]))) - 0.5 / 255,
};

async function compare(source, field, fitted) {
  const { texts, stderr } = convert(source);
  assert.equal(texts.length, 1, stderr);
  const hasOwnKeys = /stay within 0.001/.test(stderr);
  assert.equal(hasOwnKeys, fitted ?? hasOwnKeys, stderr);
  const fractions = scatter(400);
  const ours = sampleRows(texts[0], fractions.map((fraction) => fraction * 1000));
  const theirs = await playInXite(source, field, fractions);
  const error = Math.max(...ours.map(({ value }, i) => (ERRORS[field] ?? distance)(value, theirs[i])));
  assert.ok(error <= (hasOwnKeys ? 0.001 : 5e-5), `off by ${error}`);
}

const EVEN = 'key="0 0.25 0.5 0.75 1"';
const UNEVEN = 'key="0 0.1 0.45 0.6 1"';
const OPEN = 'keyValue="0 0 0, 4 0 0, 4 3 -2, -1 1 5, 2 2 2"';
const RING = 'keyValue="0 0 0, 4 0 0, 4 3 -2, -1 1 5, 0 0 0"';
const TURNS = 'keyValue="0 1 0 0, 1 1 0 1.2, 0 2 1 2.5, 1 0 0 -1, 0 0 1 0.4"';
const ROUND = 'keyValue="0 1 0 0, 1 1 0 1.2, 0 2 1 2.5, 1 0 0 -1, 0 1 0 0"';
const MOVE = 'Transform.translation';
const TURN = 'Transform.rotation';

// The interpolator, its target, and whether it needs keys of our own.
for (const [interpolator, target, fitted] of [
  [`PositionInterpolator ${UNEVEN} ${OPEN}`, MOVE, false],
  [`PositionInterpolator key="0.2 0.5 0.5 0.7 0.9" ${OPEN}`, 'Transform.scale', false],
  [`PositionInterpolator key="-1 0.1 0.5 0.7 3" ${OPEN}`, MOVE, true],
  [`PositionInterpolator ${UNEVEN} keyValue="0 0 0, 1 2 3"`, MOVE, false],
  ['PositionInterpolator key="0.5" keyValue="1 2 3"', MOVE, false],
  ['PositionInterpolator2D key="0 0.3 1" keyValue="0 0, 1 0.5, -2 1"', 'TextureTransform.translation', false],
  [`ScalarInterpolator ${UNEVEN} keyValue="0 1 0.25 0.9 0"`, 'Material.transparency', false],
  ['ScalarInterpolator key="0 1" keyValue="0.5 1.2"', 'Viewpoint.fieldOfView', false],
  [`ColorInterpolator ${UNEVEN} keyValue="1 0 0, 0.2 0 0.8, 0.5 0.5 0.5, 0.1 0.7 0.3, 0 0 0"`, 'Material.diffuseColor', false],
  ['ColorInterpolator key="-1 2" keyValue="1 0.5 0, 0 0 1"', 'Material.diffuseColor', true],
  [`OrientationInterpolator ${UNEVEN} ${TURNS}`, TURN, false],
  ['OrientationInterpolator key="0 0.5 1" keyValue="0 1 0 0, 0 1 0 3.14159, 0 1 0 6.28318"', TURN, false],
  ['OrientationInterpolator key="0 0.5 1" keyValue="0 1 0 0, 0 1 0 3.1416, 0 1 0 6.2832"', TURN, false],
  [`OrientationInterpolator ${EVEN} keyValue="1 0 0 0, 1 0 0 1.5708, 1 0 0 3.1416, 1 0 0 4.7124, 1 0 0 0"`, TURN, false],
  [`SplinePositionInterpolator ${EVEN} ${OPEN}`, MOVE, false],
  [`SplinePositionInterpolator ${EVEN} ${RING} closed="true"`, MOVE, false],
  [`SplinePositionInterpolator ${EVEN} ${RING}`, MOVE, true],
  [`SplinePositionInterpolator ${UNEVEN} ${OPEN}`, MOVE, true],
  [`SplinePositionInterpolator ${UNEVEN} ${RING} closed="true"`, MOVE, true],
  [`SplinePositionInterpolator key="0 0.3 0.3 0.6 1" ${OPEN}`, MOVE, true],
  [`SplinePositionInterpolator ${UNEVEN} ${OPEN} keyVelocity="1 0 0, 0 5 0, 0 0 0, -3 1 1, 0 0 2"`, MOVE, true],
  [`SplineScalarInterpolator ${EVEN} keyValue="1 3 2 5 4" keyVelocity="1 5 0 -3 0" normalizeVelocity="true"`, 'PointLight.intensity', true],
  ['SplinePositionInterpolator2D key="0 0.5 1" keyValue="0 0, 1 0.5, -2 1"', 'TextureTransform.scale', false],
  [`SplineScalarInterpolator ${UNEVEN} keyValue="1 3 2 5 4"`, 'PointLight.intensity', true],
  [`SquadOrientationInterpolator ${EVEN} ${TURNS}`, TURN, false],
  [`SquadOrientationInterpolator ${EVEN} ${ROUND} closed="true"`, TURN, false],
  [`SquadOrientationInterpolator ${EVEN} ${ROUND}`, TURN, true],
  [`SquadOrientationInterpolator ${UNEVEN} ${TURNS}`, TURN, true],
  // Between equal values X3D swings out and back, where our own curves stand still.
  [`SplinePositionInterpolator ${EVEN} keyValue="0 0 0, 4 0 0, 4 0 0, -1 1 5, 2 2 2"`, MOVE, true],
  [`SplineScalarInterpolator ${EVEN} keyValue="1 1 2 5 1" closed="true"`, 'PointLight.intensity', true],
  [`SquadOrientationInterpolator ${EVEN} keyValue="0 1 0 0, 1 1 0 1.2, 1 1 0 1.2, 1 0 0 -1, 0 0 1 0.4"`, TURN, true],
]) {
  test(interpolator, () => compare(scene(rig(interpolator, target)), target.split('.')[1], fitted));
}

for (const [timing, output] of [
  ['EaseInEaseOut key="0 0.6 1" easeInEaseOut="0 0.3, 0.5 0.9, 0.6 0"', 'modifiedFraction_changed'],
  ['ScalarInterpolator key="0 0.3 0.5 0.5 1" keyValue="0 1 0.2 0.8 0"', 'value_changed'],
]) {
  test(`timing by ${timing}`, () => {
    const body = rig(`PositionInterpolator ${UNEVEN} ${OPEN}`).replace('toNode="Curve"', 'toNode="Timing"');
    const source = scene(`<${timing} DEF="Timing"/>${body}${route(`Timing.${output}`, 'Curve.set_fraction')}`);
    return compare(source, 'translation', true);
  });
}

test('angles in degrees', () => {
  const unit = '<unit category="angle" name="degree" conversionFactor="0.017453292519943295"/>';
  return compare(scene(rig('OrientationInterpolator key="0 1" keyValue="0 1 0 10, 1 1 0 120"', TURN), unit), 'rotation', false);
});

test('keys half a turn apart go the way that X3D takes them', async () => {
  for (const half of ['3.1415926', '3.1415927', '-3.1415926', '-3.1415927']) {
    const source = scene(rig(`OrientationInterpolator key="0 1" keyValue="0 1 0 0, 0 1 0 ${half}"`, TURN));
    await compare(source, 'rotation');
  }
  const opposites = 'ColorInterpolator key="0 0.5 1" keyValue="1 0 0, 0 1 1, 1 0 0"';
  await compare(scene(rig(opposites, 'Material.diffuseColor')), 'diffuseColor');
});

const NUMBER = 'key="0 1" keyValue="0.25 0.75"';
const PAIR = 'key="0 1" keyValue="1 2, 3 4"';
const TRIPLE = 'key="0 1" keyValue="1 2 3, 3 4 5"';
const QUARTER = 'key="0 1" keyValue="0 1 0 0, 0 1 0 1.5707963"';
const SCALARS = [`ScalarInterpolator ${NUMBER}`, `SplineScalarInterpolator ${NUMBER}`];
const PAIRS = [`PositionInterpolator2D ${PAIR}`, `SplinePositionInterpolator2D ${PAIR}`];
const POINTS = [`PositionInterpolator ${TRIPLE}`, `SplinePositionInterpolator ${TRIPLE}`];
const ROTATIONS = [`OrientationInterpolator ${QUARTER}`, `SquadOrientationInterpolator ${QUARTER}`];
const COLOURS = ['ColorInterpolator key="0 1" keyValue="1 0 0, 0 0 1"'];
const DEGREES = 90 / Math.PI;

// Interpolators, the fields that they drive, and what A-Frame's attribute holds halfway.
const KINDS = [
  [POINTS, 'Transform.translation HAnimJoint.translation Viewpoint.position PointLight.location Sound.location', 'position', [2, 3, 4]],
  [POINTS, 'Transform.scale', 'scale', [2, 3, 4]],
  [ROTATIONS, 'Transform.rotation Viewpoint.orientation', 'rotation', [0, 45, 0]],
  [SCALARS.slice(0, 1), 'Viewpoint.fieldOfView', 'camera.fov', DEGREES], // a second camera would pause it
  [COLOURS, 'Material.diffuseColor PhysicalMaterial.baseColor UnlitMaterial.emissiveColor', 'material.color', '#ff00ff'],
  [COLOURS, 'Material.emissiveColor', 'material.emissive', '#ff00ff'],
  [SCALARS, 'Material.transparency', 'material.opacity', 0.5],
  [SCALARS, 'PhysicalMaterial.metallic', 'material.metalness', 0.5],
  [SCALARS, 'PhysicalMaterial.roughness', 'material.roughness', 0.5],
  [PAIRS, 'TextureTransform.translation', 'material.offset', [2, 3]],
  [PAIRS, 'TextureTransform.scale', 'material.repeat', [2, 3]],
  [COLOURS, 'DirectionalLight.color', 'light.color', '#ff00ff'],
  [SCALARS, 'PointLight.intensity', 'light.intensity', 0.5],
  [SCALARS, 'PointLight.radius', 'light.distance', 0.5],
  [SCALARS, 'SpotLight.cutOffAngle', 'light.angle', DEGREES],
  [SCALARS, 'Sound.intensity', 'sound.volume', 0.5],
].flatMap(([interpolators, targets, attribute, halfway]) =>
  interpolators.flatMap((interpolator) => targets.split(' ').map((target) => ({ interpolator, target, attribute, halfway }))));

const named = (id, ...parts) => rig(...parts).replaceAll('"Target"', `"${id}"`);
const alsoDriven = (interpolator, field) => `<${interpolator} DEF="More"/>
  ${route('Clock.fraction_changed', 'More.set_fraction')}${route('More.value_changed', field)}`;

test('every kind of motion plays in A-Frame, with no error', async () => {
  const { stdout, stderr } = convert(scene([
    ...KINDS.map(({ interpolator, target }, i) => named(`n${i}`, interpolator, target)),
    ...[SCALARS, PAIRS, POINTS, ROTATIONS, COLOURS].map(([interpolator]) => named('a--&gt;b', interpolator, 'Script.own')),
    named('Both', PAIRS[0], 'TextureTransform.translation') + alsoDriven(PAIRS[0], 'Both.scale'),
    named('Shiny', SCALARS[0], 'Material.shininess') + alsoDriven(SCALARS[0], 'Shiny.transparency'),
    named('Haze', COLOURS[0], 'Fog.color') + alsoDriven(SCALARS[0], 'Haze.visibilityRange'),
    `<TouchSensor DEF="Touch"/>${named('Clicked', POINTS[0], MOVE, '')}${route('Touch.touchTime', 'Clock.startTime')}`,
    named('Started', POINTS[0], MOVE, ''),
    named('Paused', POINTS[0], MOVE, 'loop="true" pauseTime="5"'),
  ].join('\n')));
  assert.match(stderr, /nothing like its shininess[^]*fog only on <a-scene>/);
  const fog = /put these on the scene([^>]*)-->/.exec(stdout)[1];
  const played = await openScene(browser, VERSIONS.at(-1), '', { body: `<a-scene ${fog}>${stdout}</a-scene>` });
  const wanted = [
    ...KINDS.map(({ attribute, halfway }, i) => [`#n${i}`, attribute, halfway]),
    ['#Both', 'material.offset', [4, 9]], ['#Both', 'material.repeat', [2, 3]], ['#Shiny', 'material.opacity', 0.5],
    ['a-scene', 'fog.color', '#ff00ff'], ['a-scene', 'fog.far', 0.5],
    ['#Clicked', 'position', [2, 3, 4]], ['#Started', 'position', [2, 3, 4]], ['#Paused', 'position', [1, 2, 3]],
  ];
  const values = await played.evaluate((wanted) => {
    document.querySelector('#Clicked').emit('click');
    document.querySelector('#Started').emit('start-Clock');
    window.drive.tick(500);
    window.drive.draw();
    return wanted.map(([selector, attribute]) => {
      const value = attribute.split('.').reduce((holder, name, i) => (i ? holder[name] : holder.getAttribute(name)), document.querySelector(selector));
      return typeof value === 'object' ? [value.x, value.y, value.z].filter((part) => part !== undefined) : value;
    });
  }, wanted);
  assert.deepEqual(played.messages.filter(({ type }) => type !== 'warning'), []);
  wanted.forEach(([selector, attribute, value], i) => {
    assert.ok(values[i] === value || distance(values[i], value) < 0.002, `${selector} has ${attribute} ${values[i]}`);
  });
  await played.close();
});
