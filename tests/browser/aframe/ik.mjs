// `ik-look`, `ik-reach`, `ik-feet` and `ik-follow`. The character's ankles are at 0.09, and its head's joint at 1.29.
export default {
  async 'a hand follows a target that comes late and moves in a tick, and lets go when it is removed'({ characters, shows, add, step, near, placeOf }) {
    const [el] = await characters(['position="1 0 0" keyframes="clip: Walk; repeat: indefinite" ik-reach__left="bone: leftHand; target: #ball; fade: 100"']);
    step(100);
    shows(el, [['Walk', 100]]);
    if (!AFRAME.components.rising) AFRAME.registerComponent('rising', { tick() { this.el.object3D.position.y += 0.01; } });
    const [ball] = await add('<a-entity id="ball" position="1.2 1 0.2" rising></a-entity>');
    step(0);
    step(100);
    near(placeOf(el, 'LeftHand'), ball.object3D.position, 1e-4);
    el.setAttribute('ik-reach__left', 'weight', 0);
    shows(el, [['Walk', 200]]);
    el.setAttribute('ik-reach__left', { weight: 1, target: '1.2 1.1 0.3' });
    step(0);
    step(100);
    near(placeOf(el, 'LeftHand'), [1.2, 1.1, 0.3], 1e-4);
    el.removeAttribute('ik-reach__left');
    step(100);
    shows(el, [['Walk', 400]]);
  },

  async 'a look needs no clip, survives a new model, and leaves the rest pose'({ characters, characterURLs, nextModel, shows, step, near }) {
    const [el] = await characters(['ik-look="target: 3 1.29 3; spine: 0; neck: 0; fade: 0"']);
    const yaw = () => [el.getObject3D('mesh').getObjectByName('Head').rotation.y];
    step(10);
    near(yaw(), [Math.PI / 4], 1e-4);
    const loaded = nextModel(el);
    el.setAttribute('gltf-model', characterURLs.travelling);
    await loaded;
    step(10);
    near(yaw(), [Math.PI / 4], 1e-4);
    el.setAttribute('ik-look', 'enabled', false);
    step(10);
    shows(el, []);
  },

  async 'feet stand on the entities that are selected, and an avatar crouches under its target'({ characters, add, step, near, placeOf }) {
    const [, , headset] = await add(`<a-plane class="ground" rotation="-90 0 0" width="20" height="20"></a-plane>
      <a-box class="ground" position="0.5 0.1 0" height="0.2"></a-box><a-entity id="headset" position="3 1.2 3" rotation="-20 90 0"></a-entity>`);
    const [standing, avatar] = await characters(['ik-feet="ground: .ground; fade: 0"',
      'ik-feet="ground: .ground; fade: 0" ik-follow="target: #headset; offset: 0 0 0"']);
    step(10);
    near([placeOf(standing, 'LeftFoot').y, placeOf(standing, 'RightFoot').y], [0.29, 0.09], 1e-4);
    near(placeOf(avatar, 'Head'), headset.object3D.position, 1e-4);
    near(placeOf(avatar, 'LeftFoot'), [3, 0.09, 3.09], 1e-4);
    for (const [yaw, bodyYaw] of [[120, 270], [150, 290]]) {
      headset.setAttribute('rotation', { x: -20, y: yaw, z: 0 });
      step(10);
      near([((avatar.object3D.rotation.y * 180) / Math.PI + 360) % 360], [bodyYaw], 1e-3);
    }
  },

  async 'a wrong bone is reported once, and the right one then works'({ characters, step, near, same, logged, placeOf }) {
    const [el] = await characters(['ik-reach="bone: leftPaw; target: 0.2 1 0.2; fade: 0"']);
    const said = await logged(() => [10, 10].forEach((delta) => step(delta)));
    same(said.map(({ level, element }) => [level, element === el]), [['error', true]]);
    el.setAttribute('ik-reach', 'bone', 'leftHand');
    step(10);
    near(placeOf(el, 'LeftHand'), [0.2, 1, 0.2], 1e-4);
  },
};
