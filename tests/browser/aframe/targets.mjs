// What can be moved, and that A-Frame and three.js agree on it afterwards.
export default {
  async 'a moved and recoloured box is drawn so'({ add, step, draw, near }) {
    await add(`<a-sky color="#000000"></a-sky>
      <a-box position="-2 0 -4" material="shader: flat; color: #ff0000"
        keyframes__move="attribute: position; to: 2 0 -4" keyframes__paint="attribute: color; to: #0080ff"></a-box>`);
    const row = () => draw([[0.27, 0.5], [0.5, 0.5], [0.73, 0.5]]).flat();
    near(row(), [255, 0, 0, 0, 0, 0, 0, 0, 0], 2);
    step(500);
    near(row(), [0, 0, 0, 128, 64, 128, 0, 0, 0], 2);
    step(500);
    near(row(), [0, 0, 0, 0, 0, 0, 0, 128, 255], 2);
  },

  async 'a fade is drawn as one'({ add, step, draw, near }) {
    await add(`<a-sky color="#000000"></a-sky>
      <a-plane position="0 0 -4" material="shader: flat; color: #ffffff" keyframes="attribute: opacity; to: 0"></a-plane>`);
    near(draw([[0.5, 0.5]])[0], [255, 255, 255], 2);
    step(500);
    near(draw([[0.5, 0.5]])[0], [128, 128, 128], 2);
  },

  async 'direct writes leave three.js as setAttribute would, and never call update'({ add, step, near, same }) {
    const glow = AFRAME.version < '0.7' ? {} : { emissive: '#204080', emissiveIntensity: 0.5 };
    const rows = [
      ['material', '', { color: '#804020', metalness: 0.25, roughness: 0.75, opacity: 0.5, ...glow }],
      ['light', 'type: spot', { color: '#804020', intensity: 2, distance: 9, decay: 1.5, penumbra: 0.5, angle: 30 }],
      ['light', 'type: hemisphere', { groundColor: '#204080' }],
    ];
    for (const [name, base, values] of rows) {
      const motions = Object.entries(values).map(([key, to], i) => `keyframes__${i}="attribute: ${name}.${key}; to: ${to}"`);
      const [moved, set] = await add(`<a-box ${motions.join(' ')} ${name}="${base}"></a-box><a-box ${name}="${base}"></a-box>`);
      let updates = 0;
      moved.components[name].update = () => updates++;
      step(500);
      step(500);
      set.setAttribute(name, { ...values });
      for (const [key, to] of Object.entries(values)) {
        near(moved.components[name][name][key], set.components[name][name][key]);
        near(moved.getAttribute(name)[key], to);
      }
      same([updates, moved.components[name][name].transparent], [0, set.components[name][name].transparent]);
    }
  },

  async 'colours follow the renderer\'s colour management'({ add, scene, step, near }) {
    const { data = {} } = scene().systems.renderer ?? {};
    const before = data.colorManagement;
    data.colorManagement = true;
    const all = await add('<a-box keyframes="attribute: color; to: #808080"></a-box><a-box color="#808080"></a-box>');
    step(1000);
    data.colorManagement = before;
    near(all.map((el) => el.components.material.material.color.r), Array(2).fill(AFRAME.version < '0.9' ? 0.502 : 0.216), 1e-3);
  },

  async 'setAttribute back to the old value is applied'({ add, step, near, same, settle }) {
    const markup = `<a-box position="1 0 0" rotation="0 10 0" scale="2 2 2" visible="true" color="#ff0000" light="intensity: 1"
      keyframes__p="attribute: position; to: 5 0 0" keyframes__r="to: 0 90 0" keyframes__s="attribute: scale; to: 3 3 3"
      keyframes__v="attribute: visible; to: false" keyframes__c="attribute: color; to: #0000ff"
      keyframes__l="attribute: light.intensity; to: 3"></a-box>`;
    const [el, mapped] = await add(markup + markup);
    step(1000);
    Object.entries({ position: '1 0 0', rotation: '0 10 0', scale: '2 2 2', visible: true, material: 'color: #ff0000', light: 'intensity: 1' })
      .forEach(([name, value]) => el.setAttribute(name, value));
    mapped.setAttribute('color', '#ff0000');
    await settle();
    step(100);
    const { position, rotation, scale, visible } = el.object3D;
    near([position.x, rotation.y, scale.x, el.components.light.light.intensity], [1, Math.PI / 18, 2, 1]);
    same(visible, true);
    for (const box of [el, mapped]) {
      near(box.components.material.material.color, [1, 0, 0]);
      same(box.getAttribute('color'), '#ff0000');
    }
  },

  async 'setting another property keeps the animated one'({ add, step, near }) {
    const [el] = await add('<a-box color="red" keyframes="attribute: color; to: #0000ff"></a-box>');
    step(1000);
    el.setAttribute('material', 'roughness', 0.1);
    near(el.components.material.material.color, [0, 0, 1]);
  },

  async 'rotation is YXZ, also with no rotation attribute'({ add, step, near }) {
    const [moved, set] = await add('<a-entity keyframes="to: 30 60 20"></a-entity><a-entity rotation="30 60 20"></a-entity>');
    step(1000);
    near(moved.object3D.quaternion, set.object3D.quaternion);
    near(moved.getAttribute('rotation'), [30, 60, 20]);
  },

  async 'a scale of 0 is as the host would have it'({ add, step, near, draw }) {
    const [moved, set] = await add('<a-box position="0 0 -3" keyframes="attribute: scale; to: 0 0 0"></a-box><a-box scale="0 0 0"></a-box>');
    step(1000);
    draw();
    near(moved.object3D.scale, set.object3D.scale, 0);
  },

  async 'one axis, and paths into three.js'({ add, step, near }) {
    const [el] = await add(`<a-box position="1 2 3"
      keyframes__x="attribute: position.x; to: 3" keyframes__y="attribute: object3D.position.y; to: 4"
      keyframes__r="attribute: object3D.rotation.y; to: 90" keyframes__u="attribute: material.offset.y; to: 1"
      keyframes__m="attribute: components.material.material.roughness; from: 0; to: 1"></a-box>`);
    step(500);
    near(el.getAttribute('position'), [2, 3, 3]);
    near(el.getAttribute('rotation'), [0, 45, 0]);
    near(el.getAttribute('material').offset, [0, 0.5]);
    near(el.components.material.material.roughness, 0.5);
  },

  async 'any property of any component, in any order, and any mapping'({ add, step, near, same }) {
    const seen = {};
    AFRAME.registerComponent('gauge', {
      multiple: true,
      schema: { level: { default: 2 }, count: { type: 'int' }, on: { default: false }, box: { type: 'vec4', default: { x: 0, y: 0, z: 0, w: 1 } }, tint: { default: 'black' } },
      update() { Object.assign(seen, this.data); },
    });
    AFRAME.registerComponent('dial', { schema: { default: 4 } });
    const goals = { level: 4, count: 5.5, on: true, box: '2 4 6 1', tint: '#c8c8c8' };
    const motions = Object.entries(goals).map(([key, to]) => `keyframes__${key}="attribute: gauge__a.${key}; to: ${to}"`);
    const [el] = await add(`<a-sphere ${motions.join(' ')} gauge__a data-heat="10" radius="1"
      keyframes__d="attribute: dial; to: 8" keyframes__r="attribute: radius; to: 3" keyframes__h="attribute: data-heat; to: 20"></a-sphere>`);
    step(500);
    same([seen.level, seen.count, seen.on, seen.tint], [3, 3, true, '#646464']);
    near(seen.box, [1, 2, 3, 1]);
    near(['dial', 'radius', 'data-heat'].map((name) => +el.getAttribute(name)), [6, 2, 15]);
    near(el.getAttribute('geometry').radius, 2);
  },

  async 'a shader of the user\'s gets its uniforms'({ add, step, near, logged }) {
    AFRAME.registerShader('glow', { schema: { color: { type: 'color', is: 'uniform', default: '#000' } } });
    let el;
    // 1.5 makes three.js warn of any such shader.
    await logged(async () => ([el] = await add('<a-entity geometry material="shader: glow" keyframes="attribute: material.color; to: #00ff00"></a-entity>')));
    step(1000);
    near(el.components.material.material.uniforms.color.value, [0, 1, 0]);
  },

  async 'a target may go, or throw, and the rest plays on'({ add, step, near, same, logged, x }) {
    AFRAME.registerComponent('brittle', { schema: { default: 0 }, update() { if (this.data > 0) throw new Error('snapped'); } });
    const [gone, , other] = await add(`<a-entity light keyframes="attribute: light.intensity; to: 9"></a-entity>
      <a-entity brittle keyframes="attribute: brittle; to: 1"></a-entity>
      <a-entity keyframes="attribute: position; to: 10 0 0"></a-entity>`);
    gone.removeAttribute('light');
    same((await logged(() => step(500))).map(({ text }) => text), ['Error: snapped']);
    near(x(other), 5);
  },

  async 'offset and repeat leave alone the maps that A-Frame keeps apart'({ add, step, near, settle, image }) {
    const src = `url(${image().toDataURL()})`;
    const [el] = await add(`<a-box material="src: ${src}; normalMap: url(${image().toDataURL('image/jpeg')}); normalTextureRepeat: 8 8"
      keyframes__r="attribute: material.repeat; to: 3 3" tween="mode: texture-move-continuous; movement: 0.5 0"></a-box>`);
    const { material } = el.components.material;
    while (!material.map || !material.normalMap) await settle();
    step(500);
    near([material.map.repeat.x, material.map.offset.x], [2, 0.25]);
    near([material.normalMap.repeat.x, material.normalMap.offset.x], [8, 0]);
  },

  async 'a colour that is held as a vector'({ add, step, near }) {
    AFRAME.registerComponent('tinted', { init() { this.uniforms = { color: { value: new THREE.Vector3(0, 0, 1) } }; } });
    const [el] = await add('<a-entity tinted keyframes="attribute: components.tinted.uniforms.color.value; to: red"></a-entity>');
    step(500);
    near(el.components.tinted.uniforms.color.value, new THREE.Color('#800080'), 0.005);
  },

  async 'a morph target by its name, an angle in radians, and the shortest turn'({ add, step, near }) {
    AFRAME.registerComponent('face', {
      init() {
        const mesh = Object.assign(new THREE.Object3D(), { morphTargetInfluences: [0, 0], morphTargetDictionary: { blink: 0, smile: 1 } });
        this.el.setObject3D('mesh', new THREE.Group().add(mesh));
        this.lamp = new THREE.SpotLight(0xffffff, 1, 0, 0);
      },
    });
    const [el] = await add(`<a-entity face keyframes__smile="attribute: morphTargetInfluences.smile; to: 1"
      keyframes__lamp="attribute: components.face.lamp.angle; to: 90deg"
      keyframes__turn="attribute: rotation.y; to: 340; shortest: true"></a-entity>`);
    step(500);
    near(el.object3DMap.mesh.children[0].morphTargetInfluences, [0, 0.5]);
    near([el.components.face.lamp.angle, el.object3D.rotation.y], [Math.PI / 4, -Math.PI / 18]);
  },

  async 'orient faces along the path'({ add, step, near }) {
    const [el] = await add('<a-entity keyframes="attribute: position; to: 3 0 0, 3 0 1; pace: constant; orient: +z"></a-entity>');
    step(500);
    near(el.getAttribute('position'), [2, 0, 0], 0.02);
    near(el.getAttribute('rotation'), [0, 90, 0], 0.01);
  },
};
