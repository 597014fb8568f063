// look-controls sets the rotation from its own angles in every tick, which would undo a motion's rotation.
import type { Entity } from '../aframe';

const steered = new WeakSet<object>();

function steerLater(this: EventTarget): void {
  steerLookControls(this as Entity);
}

/** Patches the entity's look-controls to adopt each angle that something else has changed since its last tick. */
export function steerLookControls(el: Entity): void {
  const controls = el.components['look-controls'];
  if (!controls) return el.addEventListener('componentinitialized', steerLater);
  // Up to A-Frame 0.7, look-controls only adds the user's movement to the current rotation.
  if (controls.calculateDeltaRotation || steered.has(controls)) return;
  steered.add(controls);
  const { rotation } = el.object3D;
  const { updateOrientation, pitchObject, yawObject } = controls;
  const lastSet = rotation.clone().set(NaN, NaN, NaN);
  controls.updateOrientation = (): void => {
    // look-controls adds the device's orientation to its own angles.
    const device = controls.magicWindowDeltaEuler ?? { x: 0, y: 0 };
    if (!el.sceneEl.is('vr-mode') && !el.sceneEl.is('ar-mode')) {
      if (rotation.x !== lastSet.x) pitchObject.rotation.x = rotation.x - device.x;
      if (rotation.y !== lastSet.y) yawObject.rotation.y = rotation.y - device.y;
      if (rotation.z !== lastSet.z) device.z = rotation.z;
    }
    updateOrientation.call(controls);
    lastSet.copy(rotation);
  };
}
