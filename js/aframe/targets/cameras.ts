// look-controls sets the rotation in every tick from angles of its own, which would undo a motion's turn.
import type { Entity } from '../aframe';

const steered = new WeakSet<object>();

function steerLater(this: EventTarget): void {
  steerLookControls(this as Entity);
}

/** Has the entity's look-controls take up each angle that something else has changed since its last tick. */
export function steerLookControls(el: Entity): void {
  const controls = el.components['look-controls'];
  if (!controls) return el.addEventListener('componentinitialized', steerLater);
  // Up to 0.7 it only adds the user's turn to the rotation that it finds.
  if (controls.calculateDeltaRotation || steered.has(controls)) return;
  steered.add(controls);
  const { rotation } = el.object3D;
  const { updateOrientation, pitchObject, yawObject } = controls;
  const left = rotation.clone().set(NaN, NaN, NaN);
  controls.updateOrientation = (): void => {
    // How the phone is held is added to them.
    const held = controls.magicWindowDeltaEuler ?? { x: 0, y: 0 };
    if (!el.sceneEl.is('vr-mode') && !el.sceneEl.is('ar-mode')) {
      if (rotation.x !== left.x) pitchObject.rotation.x = rotation.x - held.x;
      if (rotation.y !== left.y) yawObject.rotation.y = rotation.y - held.y;
      if (rotation.z !== left.z) held.z = rotation.z;
    }
    updateOrientation.call(controls);
    left.copy(rotation);
  };
}
