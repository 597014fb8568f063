// The scene as A-Frame markup to paste.
import { patternOf } from '../../js/aframe/clips/pattern';
import { THREE } from '../aframe';
import { definitionOf, hasPageProperties, waitOf, type Reading } from '../motion/reading';
import { BACKGROUND, LIGHTS, OWN_LIGHT, SHAPES, TEXTURE } from '../scene/cast';
import type { ModelChoice } from '../scene/project';
import { hasLight, hasTexture, type Cue, type Role } from '../scene/score';
import { addressOf, embeddedModel, indent, needsTimeline, rounded, type Scenery } from './copy';
import type { ScriptName } from './embedded';

type Attributes = Record<string, string | false | undefined>;

const ESCAPES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };
const escape = (text: string): string => text.replace(/[&"<>]/g, (character) => ESCAPES[character]);
const TIMELINE = 'timeline';

function list(attributes: Attributes): string[] {
  return Object.entries(attributes).flatMap(([name, value]) => (value ? [`${name}="${indent(escape(value), 2)}"`] : []));
}

/** Each of `motions` starts a line. */
function element(tag: string, attributes: Attributes, motions: Attributes = {}, children: string[] = []): string {
  const lines = [[tag, ...list(attributes)].join(' '), ...list(motions)];
  return `${indent([`<${lines.join('\n')}>`, ...children].join('\n'), 2)}${children.length ? '\n' : ''}</${tag}>`;
}

/** Gives a motion's text for a copy. */
type Spelling = (reading: Reading) => string;

const asTyped: Spelling = ({ text }) => text.trim();

/** A copied page has nothing that would start a motion that waits, so it plays each motion as the preview does. */
const asPreviewed: Spelling = (reading) => (hasPageProperties(reading)
  ? Object.entries(definitionOf(reading)).map((property) => property.join(': ')).join(';\n')
  : asTyped(reading));

function motionsOf(cues: readonly Cue[], timed: boolean, spell: Spelling): Attributes {
  return Object.fromEntries(cues.map(({ motion: { reading, parsed }, track }, index) => [
    cues.length > 1 ? `${parsed.kind}__${index + 1}` : parsed.kind,
    timed ? `${spell(reading).replace(/[,;]$/, '')};\ntimeline: #${TIMELINE}; at: ${track.at}` : spell(reading),
  ]));
}

/** The properties that keep pasted markup from playing at once, such as `begin: click`. A timeline ignores them. */
export function waitingProperties({ score }: Scenery): string[] {
  return needsTimeline(score) ? [] : score.cues.flatMap(({ motion }) => waitOf(motion.parsed)?.join(': ') ?? []);
}

/**
 * What the text has no way to quote: a semicolon, a colon that could begin a property, spaces and commas that would be
 * trimmed, and control characters.
 */
const UNQUOTABLE = /(?:^[\s,]+|[\s,]+$|;|:(?=\s)|(?<=[\s,].*):|[^\S ]|\p{C})+/gsu;

/** The chosen clip as `clip:` can name it, with its wildcard for anything else. Empty if there is none to play. */
function clipPattern({ score, model }: Scenery): string {
  const chosen = score.roles.find((role) => role.model)?.model!.clip ?? '';
  return (model?.clips.get(chosen)?.name ?? '').replace(UNQUOTABLE, '*');
}

/** The clips that the markup plays together, as it cannot tell their names apart. Empty if it can. */
export function confusedClips(scenery: Scenery): string[] {
  const pattern = patternOf(clipPattern(scenery));
  const names = [...scenery.model?.clips ?? []].filter(([, { name }]) => pattern.test(name)).map(([name]) => name);
  return names.length > 1 ? names : [];
}

/** The entity that loads the model, at the size that fits the scene, after a comment on where its file comes from. */
function modelElements({ file, fade }: ModelChoice, scenery: Scenery): string[] {
  const { offset, scale, colliders } = scenery.model!;
  const clip = clipPattern(scenery);
  const [address, dataUrl] = [addressOf(file), embeddedModel(scenery)];
  const hiders = colliders.filter((name) => !name.includes(';'))
    .map((name, index) => [`keyframes__hide${index + 1}`, `node: ${name}; attribute: visible; to: false; dur: 0`]);
  return [
    dataUrl
      ? `<!-- The model is embedded. To load it from your server instead, write gltf-model="url(${address})". -->`
      : `<!-- Put ${address} beside this page. Browsers load it only from a web server. -->`,
    element('a-entity', { position: offset.join(' '), scale: Array(3).fill(scale).join(' ') }, {
      keyframes: clip && `clip: ${clip}; fade: ${fade}; repeat: indefinite`,
      ...Object.fromEntries(hiders),
      'gltf-model': `url(${dataUrl ?? address})`,
    }),
  ];
}

function objectOf(role: Role, scenery: Scenery, spell: Spelling): string {
  const { shape, cues, model } = role;
  const { position, color, geometry } = SHAPES[shape];
  const motions = motionsOf(cues, needsTimeline(scenery.score), spell);
  if (model) return element('a-entity', { position }, motions, modelElements(model, scenery));
  return element(`a-${shape}`, {
    position,
    color,
    geometry: Object.entries(geometry).map((entry) => entry.join(': ')).join('; '),
    src: hasTexture(role) && '#chevrons',
    light: hasLight(role) && `type: ${OWN_LIGHT}`,
  }, motions);
}

function objectElements(scenery: Scenery, spell: Spelling): string[] {
  const { score } = scenery;
  return [
    ...(score.roles.some(hasTexture) ? [`<img id="chevrons" src="${TEXTURE}" alt="" hidden>`] : []),
    ...(needsTimeline(score) ? [`<a-entity id="${TIMELINE}" keyframes-timeline></a-entity>`] : []),
    ...score.roles.map((role) => objectOf(role, scenery, spell)),
  ];
}

const LIGHT_ELEMENTS = LIGHTS.map((attributes) => element('a-entity', attributes));
const CURSOR_EVENTS = /\b(click|mouse(down|up|enter|leave))\b/;
const CURSOR_ELEMENTS = [
  '<!-- A-Frame emits mouse events only with a cursor. Remove this one if your scene has its own. -->',
  element('a-entity', { cursor: 'rayOrigin: mouse; fuse: false', raycaster: 'objects: [keyframes], [tween], [gltf-model]' }),
];

const needsFullScript = (scenery: Scenery): boolean => needsTimeline(scenery.score) || !!clipPattern(scenery);
export const scriptFor = (scenery: Scenery): ScriptName => (needsFullScript(scenery) ? 'inbetween-aframe.min.js' : 'inbetween-keyframes.min.js');

/**
 * The preview's objects, with their texts as typed, for a scene whose page loads inbetween. A-Frame drops its default
 * lights when a scene has any of its own, so an object with a light brings the preview's lights with it.
 */
export function entityMarkup(scenery: Scenery): string {
  return [
    ...objectElements(scenery, asTyped),
    ...(scenery.score.roles.some(hasLight) ? LIGHT_ELEMENTS : []),
    ...(CURSOR_EVENTS.test(waitingProperties(scenery).join()) ? CURSOR_ELEMENTS : []),
  ].join('\n');
}

/**
 * A script element on one line, however many the script has, so that the scene below is easy to find in an editor.
 * The source goes in as a string, with everything escaped that a browser or a development server could take for a tag.
 */
function embeddedScript(name: ScriptName, { files }: Scenery): string {
  const source = JSON.stringify(files[name]).replace(/<(?=[!/a-z])/gi, '\\x3c');
  return `<!-- The next line is ${name}, embedded. On your server, <script src="${name}"></script> can replace it. -->
<script>document.head.appendChild(document.createElement('script')).text = ${source};</script>`;
}

/** A whole page that needs no other file. */
export function pageMarkup(scenery: Scenery): string {
  const { fov, far, position, rotation: { x, y } } = scenery.camera;
  const camera = element('a-entity', {
    camera: `fov: ${fov}; far: ${Math.ceil(far)}`,
    position: rounded(position.toArray()).join(' '),
    rotation: rounded([x, y, 0].map(THREE.MathUtils.radToDeg)).join(' '),
  });
  return `<!doctype html>
<meta charset="utf-8">
<title>inbetween</title>
${embeddedScript('aframe.js', scenery)}
${embeddedScript(scriptFor(scenery), scenery)}
<body>
  <a-scene background="color: ${BACKGROUND}">
    ${indent([...objectElements(scenery, asPreviewed), ...LIGHT_ELEMENTS].join('\n'), 4)}
    ${camera}
  </a-scene>
</body>
`;
}
