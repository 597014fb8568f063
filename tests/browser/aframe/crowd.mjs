// `model-crowd`. tests/browser/crowds.test.mjs has what a crowd draws.
export default {
  async 'a crowd stands on a grid, changes clip, is hit by rays, and gives the model back'({ characters, step, near, same, logged }) {
    let el;
    const said = await logged(async () => ([el] = await characters(['model-crowd="count: 4; clip: Walk, Run; spacing: 2; scatter: 0" position="0 0 -9" shadow'])));
    if (parseInt(THREE.REVISION) < 129) {
      same(said.map(({ text }) => /model-crowd: a crowd needs three.js r129/.test(text)), [true]);
      return;
    }
    const { crowd } = el.components['model-crowd'];
    const placeOf = (member, joint) => new THREE.Vector3().setFromMatrixPosition(crowd.getJointMatrixAt(member, joint, new THREE.Matrix4()));
    const places = [0, 1, 2, 3].map((member) => crowd.getMatrixAt(member, new THREE.Matrix4()).elements.slice(12, 15).join(' '));
    same([said, places.toSorted(), crowd.object.castShadow], [[], ['-1 0 -1', '-1 0 1', '1 0 -1', '1 0 1'], true]);

    // The run lasts 600 ms, and the walk 900.
    step(0);
    const feet = [0, 3].map((member) => placeOf(member, 'LeftFoot'));
    step(600);
    near(placeOf(3, 'LeftFoot'), feet[1], 1e-3);
    el.pause();
    step(250);
    el.play();
    step(300);
    near(placeOf(0, 'LeftFoot'), feet[0], 1e-3);

    el.setAttribute('model-crowd', 'clip', 'Idle');
    near(placeOf(0, 'LeftFoot'), feet[0], 1e-3);
    crowd.instances.to({ position: [0, 0, 1] }, { dur: 400 });
    step(400);
    el.sceneEl.object3D.updateMatrixWorld();
    const hitsAt = (x) => new THREE.Raycaster(new THREE.Vector3(x, 1, 0), new THREE.Vector3(0, 0, -1)).intersectObject(el.object3D);
    const [hit] = hitsAt(1);
    same([places[hit.instanceId], hit.object.el === el, Math.round(hit.distance), hitsAt(0).length], ['1 0 1', true, 7, 0]);

    for (const [wrong, message] of [[{ clip: 'Nap' }, /no clip "Nap"/], [{ count: -1 }, /count: -1/], [{ count: 5, clip: 'Nap' }, /"Nap"/], [{ count: 5, speed: 1e9 }, /speed/]]) {
      const complaints = await logged(() => el.setAttribute('model-crowd', { count: 4, clip: 'Idle', speed: 1, ...wrong }));
      same([complaints.map(({ text }) => message.test(text)), el.components['model-crowd'].crowd === crowd], [[true], true]);
    }
    el.setAttribute('model-crowd', { count: 9, clip: 'Wave', speed: 1 });
    same(el.components['model-crowd'].crowd.count, 9);
    el.removeAttribute('model-crowd');
    same([!!el.getObject3D('crowd'), hitsAt(0).length > 0], [false, true]);
  },
};
