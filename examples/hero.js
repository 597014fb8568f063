// A third-person character. Its clips are made for the examples' own character, and are retargeted to any other humanoid.
import * as THREE from 'three';
import { animateModel, createAnimator, findHumanoid, retarget } from 'inbetween/three';
import { makeCharacter, SPEEDS } from './character.js';
import { GAME_MOVES } from './character/game-moves.js';
import { onModelChosen, standUp } from './hero/files.js';
import { makeInput } from './hero/input.js';
import { groundAt, makeWorld } from './hero/world.js';

/** Metres from the floor to the top of a leg, on the character that the clips were made for. */
const LIBRARY_LEGS = 0.77;

const animator = createAnimator();
const world = makeWorld(animator);
const input = makeInput();
const library = makeCharacter(THREE, { travel: true, fingers: true, moves: GAME_MOVES });

/** Makes `body`, which holds a file's scene, playable. Returns its model, and the function that controls it for one frame. */
function takeControl(body, gltf, humanoid) {
  // Root motion takes short legs less far in each stride, so they stride faster. `pace` is a run's metres a second.
  const legs = humanoid.leftUpperLeg.getWorldPosition(new THREE.Vector3()).y / LIBRARY_LEGS;
  const [speed, pace] = [1 / Math.sqrt(legs), SPEEDS.Run * Math.sqrt(legs)];

  // #region retarget
  const clips = retarget(library.animations,
    { from: library.scene, to: gltf });
  const model = animateModel(animator, body, []);
  model.addClips(clips);
  // #endregion

  // #region states
  const hero = model.states({
    move: { rootMotion: true, speed, blend: {
      Idle: [0, 0], Walk: [0, 0.4], Run: [0, 1],
      Back: [0, -1], Left: [-1, 0], Right: [1, 0],
    } },
    jump: { clip: 'Jump', then: 'fall', fade: 80 },
    fall: { clip: 'Fall' },
    land: { clip: 'Land', then: 'move', fade: 80 },
  }, { fade: 150 });
  const feet = model.plantFeet(groundAt, { humanoid });
  // #endregion
  let look, rise;

  // #region attack
  const attack = () => model.play('Attack', {
    layer: 1, mask: humanoid.spine, fade: 100,
    repeat: 0, fill: 'none', markers: { hit: 210 },
  }).on('marker', () => {
    if (!world.strikeFrom(body)) return;
    model.speed = 0; // a hit-stop
    animator.to(model, { speed: 1 }, { delay: 90, dur: 60 });
  });
  // #endregion

  function control({ stick, turn, jumps, attacks }, dt) {
    const { position } = body.rotateY(turn);
    const ground = groundAt(position.x, position.z);
    if (jumps && rise === undefined) {
      hero.go('jump');
      rise = 5.5;
    }
    if (rise === undefined) {
      position.y = ground;
      const steers = Math.hypot(...stick) > 0.3;
      if (steers || hero.current !== 'land')
        hero.go('move').value = stick;
    } else {
      body.translateX(-0.7 * pace * stick[0] * dt);
      body.translateZ(pace * stick[1] * dt);
      position.y += (rise -= 14 * dt) * dt;
      if (rise < 0 && position.y <= ground) {
        hero.go('land');
        [position.y, rise] = [ground, undefined];
      }
    }
    const height = position.y - ground;
    feet.weight = Math.max(1 - 4 * height, 0);
    if (attacks) attack();
    const sight = world.nearestSight(position);
    if (sight !== look?.target)
      look = model.lookAt(sight, { fade: 400, humanoid });
  }
  return { body, model, control };
}

let player;

/** Throws if the model is not a humanoid, and the present character then stays. */
function playAs(gltf) {
  const humanoid = findHumanoid(gltf);
  const next = takeControl(standUp(gltf.scene, humanoid), gltf, humanoid);
  player?.model.dispose();
  world.replaceBody(player?.body, next.body);
  player = next;
}

playAs(makeCharacter(THREE, { fingers: true, detail: 2 }));
onModelChosen(playAs);

let before;
world.renderer.setAnimationLoop((now) => {
  // The game waits while its tab is hidden.
  const seconds = Math.min(now - (before ?? now), 100) / 1000;
  before = now;
  world.keepClear(player.body.position);
  player.control(input.read(seconds), seconds);
  animator.step(1000 * seconds);
  world.draw(player.body, seconds);
});
