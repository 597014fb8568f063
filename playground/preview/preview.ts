// The A-Frame scene. It is rendered only when something has changed.
import type { Object3D, PerspectiveCamera } from 'three';
import { THREE, type Scene } from '../aframe';
import { byId, html } from '../dom';
import { LIGHTS, TEXTURE, type ShapeName } from '../scene/cast';
import type { Cue, Score } from '../scene/score';
import { Drawing } from './drawing';
import { Figure } from './figure';
import { Orbit } from './orbit';
import { NO_PATH, outlineOf, trace } from './path';

const FOV = 30;
/** The height of a shape that stands on the floor. */
const RESTING = 0.5;

export interface Click {
  /** Where in the scene it is: as far away as the middle of the view, or as rests on the floor. */
  readonly point: readonly number[];
  /** How far across the view it is, from 0 to 1. */
  readonly across: number;
  /** The object that it is on. */
  readonly shape?: ShapeName;
}

export class Preview {
  private scene?: Scene;
  private shown?: { score: Score; cue?: Cue; reframes: boolean };
  /** Whether the path and the camera are yet to follow what is `shown`. */
  private stale = true;
  private readonly view = byId('view');
  private readonly figures = new Map<ShapeName, Figure>();
  private readonly drawing = new Drawing();
  private readonly orbit: Orbit;

  /** It calls `onChange` when it needs drawing again. */
  constructor(onChange: () => void, private readonly onClick: (click: Click) => void) {
    const { view } = this;
    this.orbit = new Orbit(view, onChange, ({ clientX, clientY }) => {
      const { left, top, width, height } = view.getBoundingClientRect();
      this.click((clientX - left) / width, (clientY - top) / height, true);
    });
    // Enter clicks somewhere new each time: these steps spread points evenly over a square.
    let presses = 0;
    const spread = (step: number): number => 0.25 + ((0.5 + presses * step) % 1) / 2;
    view.addEventListener('keydown', ({ key }) => key === 'Enter' && ++presses && this.click(spread(0.7549), spread(0.5698), false));
    if (!document.createElement('canvas').getContext('webgl2')) {
      view.textContent = 'The preview needs WebGL 2, which this browser does not offer. The text and the curve still work.';
      return;
    }
    byId<HTMLImageElement>('chevrons').src = TEXTURE;
    view.append(document.importNode(byId<HTMLTemplateElement>('scene').content, true));
    const scene = view.querySelector<Scene>('a-scene')!;
    scene.append(html('a-entity', { camera: `fov: ${FOV}` }), ...LIGHTS.map((attributes) => html('a-entity', attributes)));
    scene.addEventListener('renderstart', () => {
      scene.renderer.setAnimationLoop(null);
      // Their shortcuts are also how some keyboards type letters, and the inspector comes from the network.
      for (const tool of ['inspector', 'screenshot']) scene.removeAttribute(tool);
      scene.object3D.add(this.drawing.group);
      this.scene = scene;
      new ResizeObserver(() => scene.resize()).observe(view);
      onChange();
    });
    for (const type of ['loaded', 'rendererresize', 'materialtextureloaded']) scene.addEventListener(type, onChange, true);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
      this.stale = true;
      onChange();
    });
  }

  /** The selected `cue` has its path drawn. Unless it `reframes`, the camera stays where it is. */
  show(score: Score, cue: Cue | undefined, reframes: boolean): void {
    this.shown = { score, cue, reframes: reframes || (this.stale && this.shown?.reframes !== false) };
    this.stale = true;
    const scene = this.view.querySelector<Scene>('a-scene');
    for (const { shape } of score.roles) if (scene && !this.figures.has(shape)) this.figures.set(shape, new Figure(shape, scene));
  }

  /** A camera that sees all of it, from where the user is looking. */
  viewpoint(): PerspectiveCamera {
    // The view fits any wide window, and a tall one like the present window.
    const camera = new THREE.PerspectiveCamera(FOV, Math.min(1, innerWidth / innerHeight));
    this.stage();
    this.orbit.aim(camera, camera);
    return camera;
  }

  draw(time: number, model?: Object3D): void {
    const { scene, shown, figures } = this;
    if (!scene || !shown) return;
    const { score } = shown;
    this.stage();
    score.seek(time);
    for (const [shape, figure] of figures) figure.draw(score.roles.find((role) => role.shape === shape), model);
    this.orbit.aim(scene.camera, scene.camera.parent!);
    scene.renderer.render(scene.object3D, scene.camera);
    this.drawing.sweep();
  }

  private stage(): void {
    if (!this.stale) return;
    const { score, cue, reframes } = this.shown!;
    const path = cue ? trace(score, cue) : NO_PATH;
    const style = getComputedStyle(document.body);
    const [line, key, floor] = ['--accent', '--key', '--floor'].map((name) => style.getPropertyValue(name).trim());
    if (reframes) this.orbit.frame(outlineOf(score, path));
    this.drawing.show(path, this.orbit.centre, this.orbit.radius, { path: line, key, floor });
    this.stale = false;
  }

  /** `across` and `down` run from 0 to 1 over the view. */
  private click(across: number, down: number, picks: boolean): void {
    if (!this.scene) return;
    const caster = new THREE.Raycaster();
    this.scene.camera.updateWorldMatrix(true, false);
    caster.setFromCamera(new THREE.Vector2(2 * across - 1, 1 - 2 * down), this.scene.camera);
    const hits = [...this.figures].filter(([, { entity }]) => picks && entity.object3D.visible)
      .flatMap(([shape, { entity }]) => caster.intersectObject(entity.object3D).map(({ distance }) => ({ shape, distance })));
    const { ray } = caster;
    const facing = new THREE.Plane().setFromNormalAndCoplanarPoint(this.scene.camera.getWorldDirection(new THREE.Vector3()), this.orbit.centre);
    const point = ray.intersectPlane(facing, new THREE.Vector3())!;
    if (point.y < RESTING) ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -RESTING), point);
    this.onClick({ point: point.toArray(), across, shape: hits.sort((a, b) => a.distance - b.distance)[0]?.shape });
  }
}
