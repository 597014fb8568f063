// What the rest of A-Frame expects of a component: the order of ticks, current data, copies, pools and the inspector.
export default {
  async 'a component\'s tick reads the values of the same frame'({ add, step, near }) {
    AFRAME.registerComponent('rider', {
      tick() {
        this.el.object3D.position.x = this.el.nextElementSibling.object3D.position.x;
      },
    });
    const [rider] = await add('<a-entity rider></a-entity><a-entity keyframes="attribute: position.x; to: 5"></a-entity>');
    step(100);
    near(rider.object3D.position.x, 0.5);
    step(100);
    near(rider.object3D.position.x, 1);
  },

  async 'a component\'s data follows a direct write'({ add, step, near, same }) {
    const [el] = await add(`<a-entity geometry material="color: #000" light="intensity: 0"
      keyframes__a="attribute: material.opacity; to: 0" keyframes__b="attribute: material.color; to: #fff"
      keyframes__c="attribute: light.intensity; to: 4"></a-entity>`);
    const { material, light } = el.components;
    const held = material.data;
    for (const [opacity, color] of [[0.8, '#333333'], [0.6, '#666666']]) {
      step(200);
      near([held.opacity, material.data.opacity, light.data.intensity], [opacity, opacity, 4 - 4 * opacity]);
      same(JSON.parse(JSON.stringify(material.data)).color, color);
    }
    el.setAttribute('material', 'shader', 'flat');
    step(200);
    near([material.data.opacity, material.material.opacity, material.material.color.r > 0.3], [0.4, 0.4, 1]);
    step(1000);
    for (const id of 'abc') el.removeAttribute(`keyframes__${id}`);
    same([material.data.opacity, Object.getOwnPropertyDescriptor(material.data, 'opacity').get], [0, undefined]);
  },

  async 'a direct write emits componentchanged, also to a listener that captures or comes late'({ add, step, same, near }) {
    const all = await add('<a-entity><a-box keyframes="attribute: material.opacity; to: 0"></a-box></a-entity>'.repeat(2));
    const boxes = all.map((el) => el.firstElementChild);
    step(100);
    // A-Frame emits at most one of these events in 200 ms of real time.
    await new Promise((resolve) => setTimeout(resolve, 450));
    const heard = [];
    const listener = ({ target, detail }) => heard.push([boxes.indexOf(target), detail.name, target.components.material.data.opacity]);
    boxes[0].addEventListener('componentchanged', listener);
    all[1].addEventListener('componentchanged', listener, true);
    step(400);
    same(heard.map(([index, name]) => `${index} ${name}`).sort(), ['0 material', '1 material']);
    near(heard.map((entry) => entry[2]), [0.5, 0.5]);
  },

  async 'a motion on visible changes the component as setAttribute does'({ add, step, same }) {
    const [el] = await add('<a-entity visible="true" keyframes="attribute: visible; to: false"></a-entity>');
    await new Promise((resolve) => setTimeout(resolve, 450));
    const heard = [];
    el.addEventListener('componentchanged', ({ detail }) => heard.push(detail.name));
    step(500);
    step(500);
    same([el.components.visible.data, el.object3D.visible, heard], [false, false, ['visible']]);
  },

  async 'a library that wraps addEventListener later still sees every call'({ add, same }) {
    const [el] = await add('<a-entity></a-entity>');
    const { addEventListener } = EventTarget.prototype;
    const seen = [];
    EventTarget.prototype.addEventListener = (type) => seen.push(type);
    for (const target of [el, document, window]) target.addEventListener('ping', () => {});
    EventTarget.prototype.addEventListener = addEventListener;
    same(seen, ['ping', 'ping', 'ping']);
  },

  async 'a peer that applies the owner\'s getAttribute plays the same motion'({ add, step, near, x }) {
    const changes = [
      ['keyframes', 'attribute: position.x; from: 0; to: 4; dur: 1000; delay: 900', 'property: position.x; from: 0; to: 4; spring: snappy'],
      ['keyframes', 'attribute: position.x; from: 0; to: 4; duration: 9000', 'attribute: position.x; from: 0; to: 4'],
      ['tween', 'mode: move; start: 1 0 0; end: 4 0 0; dur: 900; playing: false', 'mode: move; start: 0 0 0; end: 4 0 0; duration: 500'],
    ];
    for (const [name, before, after] of changes) {
      const [owner, peer] = await add(`<a-entity ${name}="${after}"></a-entity><a-entity ${name}="${before}"></a-entity>`);
      peer.setAttribute(name, JSON.parse(JSON.stringify(owner.getAttribute(name))));
      step(100);
      near([x(peer), x(owner) > 0.3], [x(owner), 1]);
    }
  },

  async 'a pooled entity plays afresh at each use'({ add, mixins, scene, settle, step, near, x }) {
    await mixins('<a-mixin id="shot" keyframes="attribute: position.x; to: +=2"></a-mixin>');
    scene().setAttribute('pool__shots', { mixin: 'shot', size: 1 });
    const pool = scene().components.pool__shots;
    const [el] = pool.availableEls;
    while (!el.hasLoaded) await settle();
    const [child, waiting] = await add(`<a-entity keyframes="attribute: position.x; to: 4"></a-entity>
      <a-entity keyframes="attribute: position.x; to: 4; begin: hit"></a-entity>`, el);
    // The second use ends midway, and the third must not go on from there.
    for (const [start, time] of [[0, 1500], [10, 500], [20, 250]]) {
      pool.requestEntity();
      el.setAttribute('position', { x: start, y: 0, z: 0 });
      waiting.setAttribute('position', { x: 0, y: 0, z: 0 });
      el.play();
      step(time);
      const progress = Math.min(1, time / 1000);
      near([el, child, waiting].map(x), [start + 2 * progress, 4 * progress, 0]);
      waiting.emit('hit');
      pool.returnEntity(el);
      step(100);
    }
    scene().removeChild(el);
    scene().removeAttribute('pool__shots');
  },

  // A-Frame's inspector makes a row of each key of the component's `schema`, and reads `data` and `getDOMAttribute`.
  async 'the inspector finds a field for each property, and copies the attribute whole'({ add, step, near, same, x }) {
    const [el] = await add('<a-entity keyframes="property: position.x; to: 4" tween="mode: scale; end: 2 2 2; duration: 1000"></a-entity>');
    const { keyframes, tween } = el.components;
    const shown = ({ schema, data }, names) => [AFRAME.schema.isSingleProperty(schema), ...names.map((name) => schema[name].stringify(data[name]))];
    same(shown(keyframes, ['property', 'to', 'dur', 'easing', 'spring', 'speed']), [false, 'position.x', '4', '', '', '', '1']);
    same(shown(tween, ['mode', 'start', 'end', 'duration']), [false, 'scale', '', '2 2 2', '1000']);
    same([keyframes.schema.paused.type, 'attribute' in keyframes.schema], ['boolean', false]);

    el.setAttribute('keyframes', 'dur', keyframes.schema.dur.parse('2s'));
    step(500);
    near(x(el), 1);
    if (AFRAME.version >= '0.6') same(el.getDOMAttribute('keyframes'), { property: 'position.x', to: 4, dur: '2s' });
    el.flushToDOM();
    same(el.attributes.keyframes.value, 'property: position.x; to: 4; dur: 2s');
    step(500);
    near(x(el), 2);

    AFRAME.INSPECTOR = { opened: true };
    el.setAttribute('keyframes', 'from', '-0');
    delete AFRAME.INSPECTOR;
    same(keyframes.data.from, '-0');
  },
};
