// A Decentraland scene: a lift that goes up and down, a crate on it, and a drone that chases it.
import { engine, Transform, Tween, TweenLoop, TweenSequence } from '@dcl/ecs';

export * from './sdk.js';

/** @param {import('@dcl/ecs').TransformTypeWithOptionals} transform */
function add(transform) {
  const entity = engine.addEntity();
  Transform.create(entity, transform);
  return entity;
}

const lift = add({ position: { x: 8, y: 0, z: 8 } });
add({ parent: lift, position: { x: 1, y: 0.5, z: 0 } }); // the crate
const drone = add({ position: { x: 0, y: 2, z: 8 } });

Tween.setMove(lift, { x: 8, y: 0, z: 8 }, { x: 8, y: 6, z: 8 }, 3000);
TweenSequence.create(lift, { sequence: [], loop: TweenLoop.TL_YOYO });

engine.addSystem(() => {
  const goal = Transform.get(lift).position;
  Tween.setMove(drone, Transform.get(drone).position, { ...goal, y: goal.y + 2 }, 1000);
});
