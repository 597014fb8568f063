// Motions that meet: pairs, chains, layers and switches.
export default {
  async 'enter, leave, enter ends hovered, whatever the durations'({ add, step, near }) {
    const all = await add([300, 2000, 50].map((out) => `<a-entity
      keyframes__in="property: scale; to: 2 2 2; dur: 300; startEvents: mouseenter"
      keyframes__out="property: scale; to: 1 1 1; dur: ${out}; startEvents: mouseleave"></a-entity>`).join(''));
    const scales = () => all.map((el) => el.object3D.scale.x);
    for (const type of ['mouseenter', 'mouseleave', 'mouseenter']) {
      const before = scales();
      for (const el of all) el.emit(type);
      near(scales(), before);
      step(100);
    }
    for (let i = 0; i < 30; i++) step(100);
    near(scales(), [2, 2, 2]);
  },

  async 'enter, leave, enter ends hovered with delays too, at any frame rate'({ add, step, near }) {
    for (const frames of [1, 6]) {
      const pairs = [['delay: 150', 'delay: 150'], ['', 'delay: 500'], ['', 'attribute: scale.x; to: 1; dur: 3000']];
      const all = await add(pairs.map(([enter, leave]) => `<a-entity
        keyframes__in="attribute: scale; to: 2 2 2; begin: in; ${enter}" keyframes__out="attribute: scale; to: 1 1 1; begin: out; ${leave}"></a-entity>`).join(''));
      const scales = () => all.map((el) => el.object3D.scale.x);
      for (const [type, time] of [['in', 100], ['out', 100], ['in', 5000]]) {
        const before = scales();
        for (const el of all) el.emit(type);
        near(scales(), before);
        for (let i = 0; i < frames; i++) step(time / frames);
      }
      near(scales(), [2, 2, 2]);
    }
  },

  async 'two that one event begins still ignore it while they run'({ add, step, near, x }) {
    const [el] = await add(`<a-entity keyframes__a="attribute: position.x; to: 10; begin: go"
      keyframes__b="attribute: position.x; from: 10; to: 0; delay: 1000; begin: go"></a-entity>`);
    for (const expected of [4, 8, 8]) {
      el.emit('go');
      step(400);
      near(x(el), expected);
    }
  },

  async 'leaving and entering within one frame causes no jump'({ add, step, near }) {
    const [el] = await add(`<a-entity keyframes__in="attribute: scale; to: 2 2 2; begin: in" keyframes__out="attribute: scale; to: 1 1 1; begin: out"></a-entity>`);
    for (const [types, expected] of [[['in'], 1.5], [[], 2], [['out', 'in'], 2], [['out'], 1.5], [[], 1], [['in', 'out'], 1]]) {
      for (const type of types) el.emit(type);
      step(500);
      near(el.object3D.scale.x, expected);
    }
  },

  async 'a rival that is stopped says so, and one that names a composite is left alone'({ add, step, near, same, record, x }) {
    const heard = record(({ type, detail }) => `${type} ${detail.id}`);
    const [door, layered] = await add(['', '; composite: cover'].map((more) => `<a-entity
      keyframes__open="attribute: position; to: 10 0 0; begin: open${more}"
      keyframes__shut="attribute: position; to: 0 0 0; dur: 100; begin: shut"></a-entity>`).join(''));
    for (const type of ['open', 'shut']) {
      door.emit(type);
      step(200);
    }
    same(heard, ['animationstart open', 'animationstop open', 'animationstart shut', 'animationend shut']);
    for (const type of ['open', 'shut']) {
      layered.emit(type);
      step(200);
    }
    near([door, layered].map(x), [0, 4]);
  },

  async 'a chain has no seam, under either name'({ add, step, near, same, scene, x }) {
    const all = await add(['begin: animationend__a', 'startEvents: animationcomplete__a'].map((begin) => `<a-entity
      keyframes__a="attribute: position; to: 1 0 0; dur: 100"
      keyframes__b="attribute: position; to: 2 0 0; dur: 100; ${begin}"
      keyframes__c="attribute: position; to: 12 0 0; begin: animationend__b"></a-entity>`).join(''));
    const heard = [];
    all[0].addEventListener('animationend__a', ({ bubbles, detail }) => heard.push(bubbles, detail.id));
    scene().addEventListener('animationend__a', () => heard.push('bubbled'), { once: true });
    step(130);
    near(all.map(x), [1.3, 1.3]);
    step(170);
    near(all.map(x), [3, 3]);
    same(heard, [false, 'a']);
  },

  async 'a ring of chained motions keeps time through long frames, and one of no length cannot hang'({ add, step, near, x }) {
    const [ring, instant] = await add([100, 0].map((dur) => `<a-entity
      keyframes__a="attribute: position; from: 0 0 0; to: 1 0 0; dur: ${dur}; begin: go, animationend__b"
      keyframes__b="attribute: position; from: 1 0 0; to: 0 0 0; dur: ${dur}; begin: animationend__a"></a-entity>`).join(''));
    ring.emit('go');
    instant.emit('go');
    for (let i = 0; i < 3; i++) step(610);
    near(x(ring), 0.3);
  },

  async 'pauseEvents, resumeEvents, autoplay and enabled'({ add, step, near, x }) {
    const all = await add(['keyframes="attribute: position; to: 10 0 0', 'tween="mode: move; end: 10 0 0; duration: 1000']
      .flatMap((start) => ['', 'autoplay: false', 'enabled: false'].map((more) =>
        `<a-entity ${start}; pauseEvents: hold; resumeEvents: on; ${more}"></a-entity>`)).join(''));
    const after = (change, expected) => {
      all.forEach((el, i) => change(el, i < 3 ? 'keyframes' : 'tween'));
      step(100);
      near(all.map(x), [...expected, ...expected]);
    };
    after(() => {}, [1, 0, 0]);
    after((el) => el.emit('hold'), [1, 0, 0]);
    after((el) => el.emit('on'), [2, 1, 0]);
    after((el, name) => el.setAttribute(name, 'enabled', true), [3, 2, 1]);
    after((el, name) => el.setAttribute(name, 'enabled', false), [3, 2, 1]);
  },

  async 'layers, springs and relative values'({ add, step, near, x }) {
    const [shaken, sprung, nudged] = await add(`
      <a-entity keyframes__go="attribute: position; to: 10 0 0" keyframes__up="attribute: position.x; to: 4; composite: add; weight: 0.5"></a-entity>
      <a-entity keyframes="attribute: position.x; to: 1; spring: smooth"></a-entity>
      <a-entity position="1 0 0" keyframes="attribute: position.x; to: +=2; dur: 100; begin: go"></a-entity>`);
    for (let i = 0; i < 2; i++) {
      nudged.emit('go');
      step(125);
    }
    near([shaken, sprung, nudged].map(x), [3, 1 - (1 + Math.PI) * Math.exp(-Math.PI), 5]);
  },

  async 'look-controls that are added later look round from where a motion has turned'({ add, step, near }) {
    const all = await add([500, 2000].map((dur) => `<a-entity rotation="0 0 0" keyframes="attribute: rotation; to: 0 90 0; dur: ${dur}"></a-entity>`).join(''));
    step(1000);
    for (const el of all) el.setAttribute('look-controls', '');
    for (let i = 0; i < 3; i++) step(500);
    near(all.map((el) => el.getAttribute('rotation').y), [90, 90], 1e-3);
  },

  async 'a camera with look-controls turns, stays turned, and looks round from there'({ add, scene, step, near }) {
    const [el] = await add('<a-entity look-controls keyframes="attribute: rotation; to: -20 90 0"></a-entity>');
    step(500);
    near(el.getAttribute('rotation'), [-10, 45, 0], 1e-3);
    for (let i = 0; i < 3; i++) step(500);
    near(el.getAttribute('rotation'), [-20, 90, 0], 1e-3);
    const drag = () => {
      for (const [type, screenX] of [['mousedown', 100], ['mousemove', 50], ['mouseup', 50]]) {
        scene().canvas.dispatchEvent(new MouseEvent(type, { bubbles: true, screenX, movementX: -50 }));
      }
      step(10);
      return el.getAttribute('rotation').y;
    };
    // The oldest releases drop the first drag.
    const first = drag();
    near(first, 90, 6);
    near(Math.abs(drag() - first), (0.1 * 180) / Math.PI, 1e-3);
  },
};
