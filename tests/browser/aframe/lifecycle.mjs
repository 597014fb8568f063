// Setting, changing, pausing and removing a component.
export default {
  async 'setAttribute takes a string, an object or one property'({ add, step, near, logged, same }) {
    const [a, b, c, d] = await add('<a-entity></a-entity>'.repeat(4));
    same(await logged(() => {
      a.setAttribute('keyframes', 'attribute: position; to: 10 0 0, 10 4 0; keys: 0, 0.25, 1');
      b.setAttribute('keyframes', { attribute: 'position', to: [{ x: 10, y: 0, z: 0 }, [10, 4, 0]], keys: [0, 0.25, 1] });
      c.setAttribute('keyframes__late', 'keys', [0, 0.25, 1]);
      c.setAttribute('keyframes__late', 'attribute', 'position');
      c.setAttribute('keyframes__late', 'to', ['10 0 0', new THREE.Vector3(10, 4, 0)]);
      d.setAttribute('keyframes', { attribute: 'position', to: [16, 3.2, 0] });
    }), []);
    step(625);
    for (const el of [a, b, c, d]) near(el.getAttribute('position'), [10, 2, 0]);
  },

  async 'an object\'s numbers are a colour on a colour'({ add, step, near }) {
    const all = await add('<a-box color="blue"></a-box>'.repeat(3));
    all[0].setAttribute('keyframes', { attribute: 'material.color', to: [1, 0, 0], begin: 'xr:start' });
    all[0].emit('xr:start');
    all[1].setAttribute('keyframes', { property: 'color', to: [0x00ff00, 0xff0000] });
    all[2].setAttribute('keyframes', 'attribute: material.color; to: lime');
    all[2].setAttribute('keyframes', 'to', 0xff0000);
    step(1000);
    for (const el of all) near(el.getAttribute('material').color, '#ff0000');
  },

  async 'it can be set before the entity is in the page'({ scene, step, near, x }) {
    const el = document.createElement('a-box');
    el.setAttribute('keyframes', { attribute: 'position', to: '10 0 0' });
    el.setAttribute('keyframes', 'dur', 2000);
    el.setAttribute('position', '2 0 0');
    await new Promise((resolve) => scene().querySelector('#stage').appendChild(el).addEventListener('loaded', resolve));
    step(1000);
    near(x(el), 6);
  },

  async 'getAttribute gives its properties, which can be set again'({ add, step, same, near, x }) {
    const [el] = await add('<a-entity keyframes="attribute: position; to: 10 0 0\n dur: 2000; yoyo: true;"></a-entity>');
    const data = el.getAttribute('keyframes');
    const given = Object.fromEntries(Object.entries(data).filter(([, value]) => value !== ''));
    same(given, { paused: false, speed: 1, attribute: 'position', to: '10 0 0', dur: 2000, yoyo: true });
    step(1000);
    el.setAttribute('keyframes', { ...data, speed: 2 });
    same(el.getAttribute('keyframes').speed, 2);
    step(250);
    near(x(el), 7.5);
  },

  async 'an update merges, unless it is told to replace'({ add, step, near, x }) {
    const [el] = await add('<a-entity keyframes="attribute: position; from: 0 0 0; to: 10 0 0 dur: 2000"></a-entity>');
    el.setAttribute('keyframes', 'to: 20 0 0');
    step(500);
    near(x(el), 5);
    el.removeAttribute('keyframes', 'dur');
    step(500);
    near(x(el), 10);
    // 0.5 has no way to replace a text.
    if (AFRAME.version === '0.5.0') el.removeAttribute('keyframes');
    el.setAttribute('keyframes', 'to: 0 90 0', ...(AFRAME.version === '0.5.0' ? [] : [true]));
    step(500);
    near(x(el), 10);
    near(el.getAttribute('rotation'), [0, 45, 0]);
  },

  async 'a change restarts: from the same start for the same goal, and from where it is for a new one'({ add, step, near, x }) {
    const [el] = await add('<a-entity position="2 0 0" keyframes="attribute: position; to: 10 0 0"></a-entity>');
    step(500);
    el.setAttribute('keyframes', 'dur', 2000);
    near(x(el), 2);
    step(500);
    near(x(el), 4);
    el.setAttribute('keyframes', 'to', '0 0 0');
    step(1000);
    near(x(el), 2);
  },

  async 'speed and paused change with no restart, and the text does not grow'({ add, step, near, same, record, x }) {
    const [el] = await add('<a-entity keyframes="attribute: position; to: 10 0 0"></a-entity>');
    const heard = record();
    step(200);
    for (let speed = 50; speed >= 2; speed--) el.setAttribute('keyframes', 'speed', speed);
    same(String(el.getDOMAttribute('keyframes')), 'attribute: position; to: 10 0 0; speed: 2');
    step(100);
    near(x(el), 4);
    el.setAttribute('keyframes', 'paused: true');
    el.pause();
    el.play();
    step(5000);
    near(x(el), 4);
    el.setAttribute('keyframes', { paused: false, speed: -1 });
    step(100);
    near(x(el), 3);
    same(heard, []);
  },

  async 'pausing the entity, its parent or the scene freezes it'({ add, scene, step, near, x }) {
    const [parent] = await add('<a-entity><a-entity keyframes="attribute: position; to: 10 0 0"></a-entity></a-entity>');
    const el = parent.children[0];
    [el, parent, scene()].forEach((paused, i) => {
      paused.pause();
      step(3000);
      near(x(el), i);
      paused.play();
      step(100);
      near(x(el), i + 1);
    });
  },

  async 'a clock that jumps back holds it for that frame'({ add, step, near, x }) {
    const [el] = await add('<a-entity keyframes="attribute: position; to: 10 0 0"></a-entity>');
    step(300);
    step(-200);
    step(100);
    near(x(el), 4);
  },

  async 'seek and restart'({ add, step, near, same, record, x }) {
    const [el] = await add('<a-entity keyframes__go="attribute: position; to: 10 0 0; paused: true"></a-entity>');
    const heard = record();
    const component = el.components.keyframes__go;
    component.seek(700);
    near(x(el), 7);
    el.setAttribute('keyframes__go', 'paused', false);
    step(1000);
    component.seek(100);
    step(100);
    near(x(el), 2);
    component.restart();
    step(100);
    near(x(el), 1);
    same(heard, ['end', 'start']);
  },

  async 'removing the component or the entity stops it and frees it'({ add, step, near, same, settle, record, count, x }) {
    const text = 'attribute: position; to: 10 0 0; begin: go';
    const [a, b, c] = await add(`<a-entity keyframes="${text}"></a-entity>`.repeat(2) + `<a-entity keyframes="${text}; fill: none"></a-entity>`);
    for (const el of [a, b, c]) el.emit('go');
    step(300);
    same(count(), 3);
    const heard = record();
    a.removeAttribute('keyframes');
    c.removeAttribute('keyframes');
    b.parentNode.removeChild(b);
    await settle();
    same([count(), heard], [0, ['stop', 'stop']]);
    a.emit('go');
    step(300);
    near([x(a), b.object3D.position.x, x(c)], [3, 3, 0]);
  },

  async 'an entity that is put back plays again'({ add, step, near, settle, x }) {
    const [el, parent] = await add('<a-entity keyframes="attribute: position; from: 0 0 0; to: 10 0 0"></a-entity><a-entity></a-entity>');
    step(500);
    el.parentNode.removeChild(el);
    await settle();
    parent.appendChild(el);
    await settle();
    step(200);
    near(x(el), 2);
  },

  async 'the same values in another order or spacing are no change'({ add, step, near, same, record, x }) {
    const [el] = await add('<a-entity keyframes="attribute:position;to:5 0 0,10 0 0;ease:linear"></a-entity>');
    const heard = record();
    step(500);
    el.setAttribute('keyframes', { ...el.getAttribute('keyframes'), speed: 2 });
    el.setAttribute('keyframes', 'attribute', 'position');
    el.setAttribute('keyframes', 'to: 5 0 0,  10 0 0 speed: 3');
    step(100);
    near(x(el), 8);
    same(heard, []);
    el.setAttribute('keyframes', 'easing', 'ease-in-quad');
    el.setAttribute('keyframes', 'ease', 'linear');
    step(100);
    near(x(el), 3);
    el.setAttribute('keyframes', 'speed:1 easing:ease-in-quad');
    step(500);
    near(x(el), 2.5);
  },

  async 'a begin event counts before the first play'({ add, scene, step, near, x }) {
    const text = 'attribute: position; to: 10 0 0; begin: go';
    window.AFRAME.registerComponent('starter', {
      init() {
        this.el.setAttribute('keyframes', text);
        this.el.emit('go');
      },
    });
    const [started] = await add('<a-entity starter></a-entity>');
    scene().pause();
    const [told, untold] = await add(`<a-entity keyframes="${text}"></a-entity>`.repeat(2));
    told.emit('go');
    scene().play();
    step(500);
    near([started, told, untold].map(x), [5, 5, 0]);
  },

  async 'a listener may set it again as it is removed'({ add, step, near, same, settle, count, x }) {
    const [el] = await add('<a-entity keyframes="attribute: position; to: 10 0 0"></a-entity>');
    step(500);
    el.addEventListener('animationstop', () => el.setAttribute('keyframes', 'to: 1 0 0'), { once: true });
    el.removeAttribute('keyframes');
    await settle();
    step(500);
    near(x(el), 3);
    el.removeAttribute('keyframes');
    same(count(), 0);
  },

  async 'mixins merge in order, under the entity\'s own text'({ add, mixins, step, near, x }) {
    await mixins(`<a-mixin id="slide" keyframes="property: position; to: 10 0 0; dur: 4000"></a-mixin>
                  <a-mixin id="slow" keyframes="dur: 2000"></a-mixin>`);
    const all = await add(['a-entity', 'a-box'].map((tag) => `
      <${tag} mixin="slide"></${tag}>
      <${tag} mixin="slide slow"></${tag}>
      <${tag} mixin="slide slow" keyframes="to: 40 0 0"></${tag}>`).join(''));
    step(1000);
    near(all.map(x), [2.5, 5, 20, 2.5, 5, 20]);
  },

  async 'mixins can be added, changed, swapped and taken away'({ add, mixins, step, near, same, settle, count, x }) {
    const [right] = await mixins(`
      <a-mixin id="right" keyframes="attribute: position; from: 0 0 0; to: 10 0 0"></a-mixin>
      <a-mixin id="left" keyframes="attribute: position; from: 0 0 0; to: -10 0 0"></a-mixin>`);
    const all = await add('<a-entity></a-entity><a-box></a-box>');
    const play = async (mixin, expected) => {
      for (const el of all) el.setAttribute('mixin', mixin);
      await settle();
      step(100);
      near(all.map(x), [expected, expected]);
    };
    await play('right', 1);
    right.setAttribute('keyframes', 'attribute: position; from: 0 0 0; to: 30 0 0');
    // 1.8 tells its entities nothing until their `mixin` is set.
    await play('right', 3);
    await play('left', -1);
    await play('', -1);
    same(count(), 0);
  },

  async 'a mixin that an entity loaded with can be swapped or removed, on a primitive too'({ add, mixins, step, near, same, settle, count, x }) {
    await mixins(`<a-mixin id="east" keyframes="attribute: position; from: 0 0 0; to: 10 0 0; dur: 2000"></a-mixin>
                  <a-mixin id="west" keyframes="attribute: position; from: 0 0 0; to: -10 0 0"></a-mixin>`);
    const all = await add('<a-entity mixin="east"></a-entity><a-box mixin="east"></a-box>'.repeat(3));
    step(200);
    all.forEach((el, i) => (i < 4 ? el.setAttribute('mixin', i < 2 ? 'west' : '') : el.removeAttribute('mixin')));
    await settle();
    step(200);
    // 0.5 updates no component when the attribute goes.
    const left = +(AFRAME.version === '0.5.0');
    near(all.map(x), [-2, -2, 1, 1, 1 + left, 1 + left]);
    same(count(), 2 + 2 * left);
  },

  async 'the inspector and flushToDOM get the text, and the motion goes on'({ add, step, near, same, settle, x }) {
    const text = 'attribute: position; to: 10 0 0';
    const [el] = await add(`<a-box keyframes="${text}"></a-box>`);
    step(200);
    same(String(el.components.keyframes.data), text);
    for (const flush of [() => el.components.keyframes.flushToDOM(true), () => el.flushToDOM(true)]) {
      flush();
      await settle();
      same(el.attributes.keyframes.value, text);
      step(200);
    }
    near(x(el), 6);
  },

  async 'an update overrides a property under any of its names, and no other'({ add, step, near, same, x }) {
    const [el, other] = await add(`<a-entity tween="mode: move; start: 0 0 0; end: 1 0 0; duration: 1000; stopEvents: halt"></a-entity>
      <a-entity keyframes="property: position; to: 1 0 0; loop: 2; startEvents: xr:go"></a-entity>`);
    el.setAttribute('tween', 'end: 9 0 0');
    step(1000);
    near(x(el), 9);
    other.setAttribute('keyframes', { repeat: 2, begin: 'xr:start' });
    same(String(other.getDOMAttribute('keyframes')), 'property: position; to: 1 0 0; repeat: 2; begin: xr:start');
  },

  async 'of two motions on one target, the later started wins'({ add, step, near, x }) {
    const [el] = await add(`<a-box
      keyframes__a="attribute: position; from: 0 0 0; to: 10 0 0; begin: a"
      keyframes__b="attribute: position; from: 0 0 0; to: -10 0 0; begin: b"
      keyframes__c="attribute: opacity; from: 0; to: 1; begin: a"
      keyframes__d="attribute: material.opacity; from: 1; to: 0; begin: b"></a-box>`);
    for (const [first, second, expected] of [['a', 'b', [-1, 0.9]], ['b', 'a', [1, 0.1]]]) {
      el.emit(first);
      step(100);
      el.emit(second);
      step(100);
      near([x(el), el.getAttribute('material').opacity], expected);
      step(5000);
    }
  },
};
