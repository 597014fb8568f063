// The scene as a three.js module to paste.
import { THREE } from '../aframe';
import { definitionOf } from '../motion/reading';
import type { Target } from '../motion/subject';
import { BACKGROUND, numbersOf, SHAPES, SKY, SUN, TEXTURE } from '../scene/cast';
import { hasLight, hasTexture, type Cue, type Role, type Score } from '../scene/score';
import { addressOf, embeddedModel, needsTimeline, rounded, type Scenery } from './copy';

/** A string literal, which is also safe inside a page's script element. */
function quote(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replace(/'/g, "\\'").replace(/</g, '\\x3c')}'`;
}

function literal(value: string): string {
  if (value === 'indefinite') return 'Infinity';
  return /^(true|false|-?\d[\d.]*(e[-+]?\d+)?)$/.test(value) ? value : quote(value);
}

/** The variable and the path from it that three.js has for a target, if it has any. */
function pathOf(name: string, { component, property, axis }: Target): [holder: string, attribute: string] | undefined {
  const part = axis === undefined ? '' : `.${'xyzw'[axis]}`;
  if (!property) return [name, component + part];
  if (component === 'light') return ['color', 'intensity'].includes(property) ? [`${name}Light`, property] : undefined;
  if (property === 'offset' || property === 'repeat') return [name, `material.map.${property}${part}`];
  return component === 'material' && property in new THREE.MeshStandardMaterial() ? [name, `material.${property}${part}`] : undefined;
}

/** The holder and the definition that play a motion, as arguments. */
function argumentsOf(name: string, { motion: { reading, target } }: Cue): string | undefined {
  const path = target ? pathOf(name, target) : reading.shows && [name];
  if (!path) return undefined;
  const fields = Object.entries(definitionOf(reading, path[1])).map(([key, value]) => `  ${key}: ${literal(value)},\n`);
  return `${path[0]}, {\n${fields.join('')}}`;
}

/** What the motions that three.js cannot play would have moved. */
export function leftOut({ roles }: Score): string[] {
  return roles.flatMap(({ shape, cues }) => cues.filter((cue) => !argumentsOf(shape, cue)).map(({ motion }) => motion.subject));
}

function modelLines({ model: choice }: Role, scenery: Scenery): string[] {
  const { file, clip, fade } = choice!;
  const { clips, offset, scale, colliders } = scenery.model!;
  // A name finds only the first clip that has it.
  const index = [...clips].findIndex(([name, own]) => name === clip && name !== own.name);
  const address = quote(addressOf(file));
  return [
    embeddedModel(scenery)
      ? `const gltf = await new GLTFLoader().loadAsync(embeddedModel()); // Or from your server: loadAsync(${address})`
      : `const gltf = await new GLTFLoader().loadAsync(${address}); // Browsers load this file only from a web server`,
    `gltf.scene.position.set(${offset.join(', ')});`,
    `gltf.scene.scale.setScalar(${scale});`,
    ...colliders.map((name) => `gltf.scene.getObjectByName(${quote(name)}).visible = false;`),
    'const model = new THREE.Group().add(gltf.scene);',
    'const clips = animateModel(animator, gltf.scene, gltf.animations);',
    ...(clips.has(clip) ? [`clips.play(${index < 0 ? quote(clip) : `gltf.animations[${index}]`}); // To crossfade to another: clips.play(name, { fade: ${fade} })`] : []),
  ];
}

function meshLines(role: Role): string[] {
  const { shape: name, cues } = role;
  const options = [
    `color: '${SHAPES[name].color}', roughness: 0.5`,
    ...(cues.some(({ motion }) => motion.target?.property === 'opacity') ? ['transparent: true'] : []),
    ...(hasTexture(role) ? ['map: chevrons()'] : []),
  ];
  return [
    `const ${name} = new THREE.Mesh(new THREE.${SHAPES[name].three}, new THREE.MeshStandardMaterial({ ${options.join(', ')} }));`,
    ...(hasLight(role) ? [`const ${name}Light = new THREE.AmbientLight();`, `${name}.add(${name}Light);`] : []),
  ];
}

function objectCode(role: Role, scenery: Scenery): string {
  const { shape: name, cues } = role;
  return [
    ...(role.model ? modelLines(role, scenery) : meshLines(role)),
    `${name}.position.set(${numbersOf(SHAPES[name].position).join(', ')});`,
    // Angles that move one at a time keep the order that they find, and A-Frame's is not the default.
    ...(cues.some(({ motion }) => motion.target?.type === 'euler') ? [`${name}.rotation.order = 'YXZ';`] : []),
    `scene.add(${name});`,
  ].join('\n');
}

function motionsCode(score: Score): string {
  const timed = needsTimeline(score);
  const calls = score.roles.flatMap(({ shape, cues }) => cues.flatMap((cue) => {
    const given = argumentsOf(shape, cue);
    return given ? [timed ? `timeline.add(${given}, { at: ${cue.track.at} });` : `animator.play(${given});`] : [];
  }));
  const missing = leftOut(score).map((name) => `// Left out, as this object has no such thing in three.js: ${quote(name)}`);
  return [...(timed ? ['const timeline = animator.timeline();'] : []), ...calls, ...missing].join('\n');
}

const TEXTURE_CODE = `function chevrons() {
  const texture = new THREE.TextureLoader().load(${quote(TEXTURE)});
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}`;

function stageCode({ camera: { fov, near, far, position, rotation } }: Scenery): string {
  return `const camera = new THREE.PerspectiveCamera(${fov}, innerWidth / innerHeight, ${Number(near.toPrecision(1))}, ${Math.ceil(far)});
camera.position.set(${rounded(position.toArray()).join(', ')});
camera.rotation.set(${rounded([rotation.x, rotation.y, 0]).join(', ')}, 'YXZ');
const sun = new THREE.DirectionalLight('#ffffff', ${SUN.intensity});
sun.position.set(${numbersOf(SUN.position).join(', ')});
scene.add(sun, new THREE.HemisphereLight('${SKY.color}', '${SKY.groundColor}', ${SKY.intensity}));
scene.background = new THREE.Color('${BACKGROUND}');

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(innerWidth, innerHeight);
renderer.domElement.style.display = 'block';
document.body.style.margin = '0';
document.body.append(renderer.domElement);

addEventListener('resize', () => {
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  renderer.setSize(innerWidth, innerHeight);
});

renderer.setAnimationLoop((now) => {
  animator.advance(now);
  renderer.render(scene, camera);
});`;
}

/** A whole module. The objects and their motions come first, as the rest is what any three.js page has already. */
export function threeCode(scenery: Scenery): string {
  const { score } = scenery;
  const modelled = score.roles.some(({ model }) => model);
  const dataUrl = embeddedModel(scenery);
  const imports = [
    "import * as THREE from 'three';",
    ...(modelled ? ["import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';"] : []),
    `import { ${modelled ? 'animateModel, ' : ''}createAnimator } from 'inbetween/three';`,
  ];
  const parts = [
    imports.join('\n'),
    'const scene = new THREE.Scene();\nconst animator = createAnimator();',
    score.roles.some(hasTexture) && TEXTURE_CODE,
    ...score.roles.map((role) => objectCode(role, scenery)),
    motionsCode(score),
    stageCode(scenery),
    dataUrl && `function embeddedModel() {\n  return '${dataUrl}';\n}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
