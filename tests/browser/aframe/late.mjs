// Targets that are not there yet, and the nodes and materials of models.
export default {
  async 'a path into a model waits for it'({ add, step, near, modelURL, loaded }) {
    const path = 'attribute: object3D.children.0.children.0.position.x; from: 0; to: 2';
    const all = await add([`${path}; begin: model-loaded`, path].map((text) =>
      `<a-entity gltf-model="url(${modelURL})" keyframes="${text}"></a-entity>`).join(''));
    step(5000);
    await Promise.all(all.map(loaded));
    step(500);
    near(all.map((el) => el.object3D.children[0].children[0].position.x), [1, 1]);
  },

  async 'a model\'s materials fade and change colour, each from its own value'({ add, step, near, same, modelURL, loaded }) {
    const all = await add([
      'keyframes__o="attribute: material.opacity; to: 0" keyframes__c="attribute: material.color; to: #fff; colorSpace: linear"',
      'keyframes="attribute: material.opacity; to: 0; node: Door"', '',
    ].map((more) => `<a-entity gltf-model="url(${modelURL})" ${more}></a-entity>`).join(''));
    await Promise.all(all.map(loaded));
    step(500);
    // 0.7 puts a node's mesh under it.
    const materials = (el) => ['Door', 'Wall', 'Glass'].map((name) => el.object3D.getObjectByName(name).getObjectByProperty('isMesh', true).material);
    near(all.flatMap(materials).map(({ opacity }) => opacity), [0.5, 0.5, 0.25, 0.5, 1, 0.5, 1, 1, 0.5]);
    same(materials(all[1]).map(({ transparent }) => transparent), [true, false, true]);
    step(500);
    near(materials(all[0]).map(({ color }) => color.g), [1, 1, 1]);
  },

  async 'materials that two meshes share are copied first'({ add, step, near }) {
    const all = await add('<a-entity keyframes="attribute: material.opacity; to: 0; begin: go"></a-entity><a-entity></a-entity>');
    const material = new THREE.MeshBasicMaterial();
    const meshes = all.map((el) => {
      const [group, mesh] = [new THREE.Group(), new THREE.Mesh(undefined, material)];
      group.add(mesh);
      el.setObject3D('mesh', group);
      return mesh;
    });
    all[0].emit('go');
    step(500);
    near(meshes.map((mesh) => mesh.material.opacity), [0.5, 1]);
  },

  async 'a node is found again in a mesh that replaces the last'({ add, step, near, same, record }) {
    const [el] = await add(`<a-entity keyframes="node: Left Door; attribute: rotation.y; to: 90; begin: go"
      tween="node: Left Door; mode: move; end: 4 0 0; duration: 1000; startEvents: go"></a-entity>`);
    const heard = record();
    const fit = () => {
      const [group, door] = [new THREE.Group(), Object.assign(new THREE.Group(), { name: 'Left_Door' })];
      group.add(door);
      el.setObject3D('mesh', group);
      return () => [door.rotation.y / Math.PI, door.position.x];
    };
    const first = fit();
    el.emit('go');
    step(250);
    const second = fit();
    step(250);
    near([first(), second()].flat(), [0.125, 1, 0.25, 2]);
    step(500);
    const third = fit();
    step(10);
    near(third(), [0.5, 4]);
    same(heard, ['start', 'start', 'end', 'end']);
    near(el.getAttribute('position'), [0, 0, 0]);
  },

  async 'a seek that comes ahead of the model is kept for it'({ add, step, near, modelURL, loaded }) {
    const door = 'node: Door; attribute: position.x; to: 10';
    const all = await add([`keyframes="${door}; paused: true"`, `keyframes="${door}; begin: go"`,
      `id="intro" keyframes-timeline="paused: true; labels: ajar 200" keyframes="${door}; timeline: #intro"`].map((more) => `<a-entity ${more}></a-entity>`).join(''));
    for (const el of all) el.setAttribute('gltf-model', modelURL);
    all[0].components.keyframes.fraction = 0.7;
    all[1].components.keyframes.seek(400);
    all[2].components['keyframes-timeline'].seek('ajar');
    step(300);
    await Promise.all(all.map(loaded));
    step(100);
    near(all.map((el) => el.object3D.getObjectByName('Door').position.x), [7, 5, 2]);
  },

  async 'a component that is registered later is waited for'({ add, step, near }) {
    const all = await add(['begin: go', 'delay: 300'].map((wait) =>
      `<a-entity latecomer="level: 2" keyframes="attribute: latecomer.level; to: 12; ${wait}"></a-entity>`).join(''));
    step(100);
    AFRAME.registerComponent('latecomer', { schema: { level: { default: 0 } } });
    all[0].emit('go');
    step(100);
    step(400);
    near(all.map((el) => el.getAttribute('latecomer').level), [7, 5]);
  },

  async 'a target that is still missing when it should move gets one error'({ add, step, same, logged, modelURL, loaded }) {
    let all;
    const early = await logged(async () => {
      all = await add(`<a-entity keyframes="attribute: absent.level; to: 1; begin: go"></a-entity>
        <a-entity keyframes="attribute: absent.level; to: 1; delay: 500"></a-entity>
        <a-entity gltf-model="url(${modelURL})" keyframes="node: Dor; to: 0 90 0"></a-entity>`);
      step(100);
    });
    same(early.length, 0);
    const said = await logged(async () => {
      await loaded(all[2]);
      all[0].emit('go');
      for (let i = 0; i < 3; i++) step(300);
    });
    same(all.map((el) => said.filter(({ element }) => element === el).map(({ text }) => text)), [
      ['inbetween: keyframes: attribute: the entity has no "absent"'],
      ['inbetween: keyframes: attribute: the entity has no "absent"'],
      ['inbetween: keyframes: node: the entity\'s model has no "Dor"; did you mean "Door"?'],
    ]);
  },
};
