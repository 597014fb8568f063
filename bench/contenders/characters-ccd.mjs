// Characters by AnimationMixer and CCDIKSolver. It does less than inbetween does: the look turns only the head, the hips stay
// where they are, and no foot is tilted. The solver updates the matrices of what it moves, so one update of the scene is enough.
import { Bone, Vector3 } from 'three';
import { CCDIKSolver } from 'three/examples/jsm/animation/CCDIKSolver.js';
import { BLEND, castOf, groundHeight } from '../models/ik-workload.mjs';
import { mixerFor } from '../models/workload.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';

/** The fewest that bring the hands to within TOLERANCES.ccd. */
const ITERATIONS = 3;
const LIMBS = [['LeftHand', 'LeftForeArm', 'LeftArm'], ['RightHand', 'RightForeArm', 'RightArm'], ['LeftFoot', 'LeftLeg', 'LeftUpLeg'], ['RightFoot', 'RightLeg', 'RightUpLeg']];

function actorFor(member, clips, character) {
  const { root } = member;
  const targets = LIMBS.map(() => new Bone());
  const bones = [...member.skeleton.bones, ...targets];
  const indexOf = (name) => bones.findIndex((bone) => bone.name === name);
  const chains = LIMBS.map(([end, ...links], i) => ({
    target: bones.indexOf(targets[i]), effector: indexOf(end), links: links.map((name) => ({ index: indexOf(name) })), iteration: ITERATIONS,
  }));
  const mixer = mixerFor(root, clips, character, [0.3, 0.4, 0.3]);
  return {
    ...member, mixer, targets,
    actions: clips.map((clip) => mixer.clipAction(clip)),
    solver: new CCDIKSolver({ skeleton: { bones } }, chains),
    head: root.getObjectByName('Head'),
    feet: ['LeftFoot', 'RightFoot'].map((name) => root.getObjectByName(name)),
  };
}

export async function prepare({ count }) {
  const { scene, cast, animations, contender } = await castOf(count);
  const clips = Object.keys(BLEND).map((name) => animations.find((clip) => clip.name === name));
  const point = new Vector3();
  return () => {
    const actors = cast.map((member, character) => actorFor(member, clips, character));
    return contender(() => {
      for (const { mixer, actions, value, head, gaze } of actors) {
        actions[0].weight = 1 - value[0] - value[1];
        actions[1].weight = value[1];
        actions[2].weight = value[0];
        mixer.update(FRAME_MS / 1000);
        head.lookAt(gaze);
      }
      scene.updateMatrixWorld();
      for (const { solver, targets, feet, left, right } of actors) {
        targets[0].matrixWorld.setPosition(left);
        targets[1].matrixWorld.setPosition(right);
        for (let side = 0; side < 2; side++) {
          point.setFromMatrixPosition(feet[side].matrixWorld);
          point.y += groundHeight(point.x, point.z);
          targets[2 + side].matrixWorld.setPosition(point);
        }
        solver.update();
      }
    });
  };
}
