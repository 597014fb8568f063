// A camera that circles the motion, by drag or by arrow keys.
import type { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { THREE } from '../aframe';
import { ARROWS, follow } from '../dom';
import { clamp } from '../numbers';

const RADIANS_PER_PIXEL = 0.008;
const RADIANS_PER_PRESS = 0.12;
const LEAST_RADIUS = 1.7;
/** How much of the view the motion may take. */
const FILL = 0.92;

export class Orbit {
  readonly centre = new THREE.Vector3();
  radius = 0;
  private outline: readonly Vector3[] = [];
  private yaw = 0.45;
  private pitch = 0.38;

  constructor(element: HTMLElement, private readonly onTurn: () => void, onClick: (down: PointerEvent) => void) {
    element.addEventListener('pointerdown', (down) => {
      const { yaw, pitch } = this;
      if (down.button) return;
      follow(down, {
        move: (dx, dy) => this.turnTo(yaw - dx * RADIANS_PER_PIXEL, pitch + dy * RADIANS_PER_PIXEL),
        end: (clicked) => clicked && onClick(down),
      });
    });
    element.addEventListener('keydown', (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.turnTo(this.yaw + arrow[0] * RADIANS_PER_PRESS, this.pitch + arrow[1] * RADIANS_PER_PRESS);
    });
  }

  /** `outline` is the points that must be in view. */
  frame(outline: readonly Vector3[]): void {
    const sphere = new THREE.Box3().setFromPoints([...outline]).getBoundingSphere(new THREE.Sphere(this.centre));
    this.radius = Math.max(sphere.radius, LEAST_RADIUS);
    this.outline = outline;
  }

  /** Moves the `rig` that carries the camera, which may be the camera itself. */
  aim(camera: PerspectiveCamera, rig: Object3D): void {
    rig.rotation.set(-this.pitch, this.yaw, 0, 'YXZ');
    const toView = rig.quaternion.clone().invert();
    const slope = FILL * Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
    const point = new THREE.Vector3();
    const distance = this.outline.reduce((least, corner) => {
      const { x, y, z } = point.subVectors(corner, this.centre).applyQuaternion(toView);
      return Math.max(least, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
    }, (0.8 * LEAST_RADIUS) / slope);
    rig.position.set(0, 0, distance).applyQuaternion(rig.quaternion).add(this.centre);
    camera.near = distance / 100;
    camera.far = distance * 10;
    camera.updateProjectionMatrix();
  }

  private turnTo(yaw: number, pitch: number): void {
    this.yaw = yaw;
    this.pitch = clamp(pitch, -0.2, 1.5);
    this.onTurn();
  }
}
