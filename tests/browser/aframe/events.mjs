// The events that begin and stop a motion, and those that it emits.
export default {
  async 'an animationstart says how many cycles it stands for'({ add, step, same, record }) {
    const heard = record(({ detail }) => detail.count);
    await add('<a-entity keyframes="attribute: position; to: 10 0 0; dur: 100; repeat: 100"></a-entity>');
    step(150);
    step(5000);
    same(heard, [1, 1, 50]);
  },

  async 'events bubble and name the instance'({ add, step, same, record }) {
    const heard = record(({ type, detail }) => [type, detail.name, detail.id, detail.index]);
    await add('<a-entity keyframes__hop="attribute: position; to: 1 0 0, 2 0 0; frameEvents: true"></a-entity>');
    step(250);
    heard.splice(1);
    step(350);
    step(1000);
    same(heard, [
      ['animationstart', 'keyframes__hop', 'hop', null],
      ['keyframe', 'keyframes__hop', 'hop', 1],
      ['keyframe', 'keyframes__hop', 'hop', 2],
      ['animationend', 'keyframes__hop', 'hop', null],
    ]);
  },

  async 'a long frame folds its cycles, and loses no end'({ add, step, same, record }) {
    const heard = record();
    await add('<a-entity keyframes="to: 0 90 0; repeat: 5"></a-entity>');
    step(3700);
    same(heard, ['start', 'start']);
    step(1e6);
    step(1000);
    same(heard.filter((type) => type === 'end'), ['end']);
  },

  async 'begin is ignored while running, and turns again at each click'({ add, step, near, same, record }) {
    const heard = record();
    const [el] = await add('<a-entity keyframes="begin: click; to: 0 360 0"></a-entity>');
    for (let run = 0; run < 2; run++) {
      el.emit('click');
      step(250);
      el.emit('click');
      step(250);
      near(el.getAttribute('rotation'), [0, 180, 0]);
      step(500);
    }
    same(heard, ['start', 'end', 'start', 'end']);
  },

  async 'a missing from is read at each begin'({ add, step, near }) {
    const [el] = await add('<a-box color="#000000" keyframes="attribute: color; begin: go; to: #c80000"></a-box>');
    for (const [set, halfway] of [[null, '#640000'], [null, '#640000'], ['#0000c8', '#640064']]) {
      if (set) el.setAttribute('material', 'color', set);
      el.emit('go');
      step(500);
      near(el.getAttribute('material').color, halfway);
      step(500);
    }
  },

  async 'a colour that it left is known again, though A-Frame rounds it'({ add, step, near }) {
    const [el] = await add('<a-box color="#000000" keyframes="attribute: color; begin: go; end: halt; to: #c80000"></a-box>');
    el.emit('go');
    step(333);
    el.emit('halt');
    near(el.getAttribute('color'), '#430000');
    el.emit('go');
    step(500);
    near(el.getAttribute('color'), '#640000');
  },

  async 'with alternate, a click toggles'({ add, step, near, x }) {
    const [el] = await add('<a-entity keyframes="attribute: position; to: 8 0 0; begin: click; direction: alternate"></a-entity>');
    for (const expected of [2, 6, 2]) {
      el.emit('click');
      step(250);
      near(x(el), expected);
      step(1000);
    }
  },

  async 'one event can both begin and stop it'({ add, step, near, same, record, x }) {
    const heard = record();
    const [el] = await add('<a-entity keyframes="attribute: position; to: 10 0 0; begin: click; end: click, halt"></a-entity>');
    el.emit('halt');
    for (let i = 0; i < 2; i++) {
      el.emit('click');
      step(300);
    }
    near(x(el), 3);
    same(heard, ['start', 'stop']);
  },

  async 'a state counts if it is there already, and only on the entity itself'({ add, step, near, x }) {
    const [el] = await add('<a-entity><a-entity></a-entity></a-entity>');
    el.addState('hot');
    el.setAttribute('keyframes', 'attribute: position; to: 10 0 0; begin: hot');
    step(100);
    el.children[0].addState('hot');
    el.children[0].removeState('hot');
    step(100);
    el.removeState('hot');
    el.children[0].addState('hot');
    step(100);
    near(x(el), 2);
  },

  async 'delay can name an event, and begin a time'({ add, step, near, x }) {
    const all = await add(['delay: go', 'begin: 500'].map((wait) =>
      `<a-entity keyframes="attribute: position; to: 10 0 0; ${wait}"></a-entity>`).join(''));
    step(600);
    all[0].emit('go');
    step(100);
    near(all.map(x), [1, 2]);
  },

  async 'listeners may throw, and add and remove motions'({ add, step, near, same, count, settle, x }) {
    const all = await add('<a-entity keyframes="attribute: position; to: 10 0 0"></a-entity>'.repeat(4));
    const crowd = await add('<a-entity></a-entity>'.repeat(300));
    const thrown = [];
    const swallow = (event) => thrown.push(event.preventDefault());
    window.addEventListener('error', swallow);
    const reactions = [
      () => { throw new Error('from a listener'); },
      // Enough to make the engine's arrays move.
      () => crowd.forEach((el, i) => el.setAttribute('keyframes', `attribute: position; to: ${i} 0 0`)),
      () => all[2].removeAttribute('keyframes'),
      () => all[3].setAttribute('keyframes', 'to', '20 0 0'),
    ];
    all.forEach((el, i) => el.addEventListener('animationend', reactions[i], { once: true }));
    step(1000);
    step(500);
    await settle();
    window.removeEventListener('error', swallow);
    near(all.map(x), [10, 10, 10, 15]);
    near(crowd.map(x), crowd.map((_, i) => i / 2));
    same([thrown.length, count()], [1, 301]);
  },

  async 'a listener may remove the motion as it starts'({ add, step, same, record, count }) {
    const [el] = await add('<a-entity></a-entity>');
    const heard = record();
    el.addEventListener('animationstart', () => el.removeAttribute('keyframes'));
    el.setAttribute('keyframes', 'to: 0 90 0');
    step(2000);
    same([heard.sort(), count()], [['start', 'stop'], 0]);
  },
};
