// The scene as A-Frame markup to paste.
import { patternOf } from '../../js/aframe/clips/pattern';
import { THREE } from '../aframe';
import { BACKGROUND, LIGHTS, OWN_LIGHT, SHAPES, TEXTURE } from '../scene/cast';
import { hasLight, hasTexture, type Cue, type Role } from '../scene/score';
import { addressOf, beside, indent, needsTimeline, rounded, type Scenery } from './copy';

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

function motionsOf(cues: readonly Cue[], timed: boolean): Attributes {
  return Object.fromEntries(cues.map(({ motion: { text, parsed }, track }, index) => [
    cues.length > 1 ? `${parsed.kind}__${index + 1}` : parsed.kind,
    timed ? `${text.trim().replace(/[,;]$/, '')};\ntimeline: #${TIMELINE}; at: ${track.at}` : text.trim(),
  ]));
}

/**
 * What the text has no way to quote: a semicolon, a colon that could begin a property, spaces and commas that would be
 * trimmed, and control characters.
 */
const UNQUOTABLE = /(?:^[\s,]+|[\s,]+$|;|:(?=\s)|(?<=[\s,].*):|[^\S ]|\p{C})+/gsu;

/** The chosen clip as `clip:` can name it, with its wildcard for anything else. Empty if there is none to play. */
function clipPattern({ score, model }: Scenery): string {
  const chosen = score.roles.find((role) => role.model)?.model!.clip ?? '';
  return (model ? model.clips.get(chosen)?.name ?? '' : chosen).replace(UNQUOTABLE, '*');
}

/** The clips that the markup plays together, as it cannot tell their names apart. Empty if it can. */
export function confusedClips(scenery: Scenery): string[] {
  const pattern = patternOf(clipPattern(scenery));
  const names = [...scenery.model?.clips ?? []].filter(([, { name }]) => pattern.test(name)).map(([name]) => name);
  return names.length > 1 ? names : [];
}

function objectOf(role: Role, scenery: Scenery): string {
  const { score, model } = scenery;
  const { shape, cues, model: choice } = role;
  const { position, color, geometry } = SHAPES[shape];
  const motions = motionsOf(cues, needsTimeline(score));
  if (choice) {
    const fitted = model && { position: model.offset.join(' '), scale: Array(3).fill(model.scale).join(' ') };
    const clip = clipPattern(scenery);
    const keyframes = clip && `clip: ${clip}; fade: ${choice.fade}; repeat: indefinite`;
    return element('a-entity', { position }, motions, [element('a-entity', { 'gltf-model': `url(${addressOf(choice.file)})`, ...fitted }, { keyframes })]);
  }
  return element(`a-${shape}`, {
    position,
    color,
    geometry: Object.entries(geometry).map((entry) => entry.join(': ')).join('; '),
    src: hasTexture(role) && '#chevrons',
    light: hasLight(role) && `type: ${OWN_LIGHT}`,
  }, motions);
}

/**
 * The preview's objects, for a scene whose page loads inbetween. A-Frame drops its default lights when a scene has
 * any of its own, so an object with a light brings the preview's with it.
 */
export function entityMarkup(scenery: Scenery, lit = scenery.score.roles.some(hasLight)): string {
  const { score } = scenery;
  const objects = score.roles.map((role) => objectOf(role, scenery));
  return [
    ...(score.roles.some(hasTexture) ? [`<img id="chevrons" src="${TEXTURE}" alt="" hidden>`] : []),
    ...(needsTimeline(score) ? [`<a-entity id="${TIMELINE}" keyframes-timeline></a-entity>`] : []),
    ...objects,
    ...(lit ? LIGHTS.map((attributes) => element('a-entity', attributes)) : []),
  ].join('\n');
}

/** A whole page, which takes its scripts from beside the playground. */
export function pageMarkup(scenery: Scenery): string {
  const { fov, far, position, rotation: { x, y } } = scenery.camera;
  const script = (name: string): string => `<script src="${escape(beside(name))}"></script>`;
  const camera = element('a-entity', {
    camera: `fov: ${fov}; far: ${Math.ceil(far)}`,
    position: rounded(position.toArray()).join(' '),
    rotation: rounded([x, y, 0].map(THREE.MathUtils.radToDeg)).join(' '),
  });
  return `<!doctype html>
<meta charset="utf-8">
<title>inbetween</title>
${script('aframe.js')}
${script('inbetween-aframe.min.js')}
<body>
  <a-scene background="color: ${BACKGROUND}">
    ${indent(entityMarkup(scenery, true), 4)}
    ${camera}
  </a-scene>
</body>
`;
}
