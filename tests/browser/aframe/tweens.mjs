// Tweens, sequences and scrolling textures.
export default {
  async 'continuous tweens'({ add, step, near }) {
    const [spin, tilted, drift, eased] = await add(`
      <a-box tween="mode: rotate-continuous; direction: 0 1 0; speed: 45"></a-box>
      <a-box rotation="60 0 0" tween="mode: RotateContinuous; direction: 0 -1 0; speed: 45"></a-box>
      <a-box position="4 1 4" tween="mode: move-continuous; direction: 0 0 3; speed: 10"></a-box>
      <a-box tween="mode: move-continuous; movement: 0 0 12; duration: 2s; easing: ease-in-quad"></a-box>`);
    step(1000);
    near(spin.getAttribute('rotation'), [0, 45, 0], 1e-3);
    near(tilted.getAttribute('rotation'), [60, -45, 0], 1e-3);
    near(drift.getAttribute('position'), [4, 1, 14]);
    near(eased.getAttribute('position'), [0, 0, 1]);
    step(5000);
    near(eased.getAttribute('position'), [0, 0, 8]);
  },

  async 'finite tweens'({ add, step, near, same, record }) {
    const heard = record();
    const [move, all] = await add(`
      <a-box tween="mode: move; end: 4 0 0; dur: 1000; faceDirection: true"></a-box>
      <a-box position="0 1 0" tween="mode: move-rotate-scale; rotationEnd: 0 90 0; scaleEnd: 3 3 3; duration: 1000"></a-box>`);
    step(500);
    near(move.getAttribute('position'), [2, 0, 0]);
    near(move.getAttribute('rotation'), [0, 90, 0], 1e-3);
    near(all.getAttribute('position'), [0, 1, 0]);
    near(all.getAttribute('rotation'), [0, 45, 0], 1e-3);
    near(all.getAttribute('scale'), [2, 2, 2]);
    step(500);
    same(heard, ['start', 'start', 'end', 'end']);
  },

  async 'playing and paused hold a tween in place, and any other change restarts it'({ add, step, near, x }) {
    const [el] = await add('<a-entity tween="mode: move; start: 0 0 0; end: 10 0 0; duration: 1000"></a-entity>');
    for (const [update, expected] of [['', 1], ['playing: false', 1], [{ playing: true }, 2], ['paused: true', 2], ['paused: false', 3], ['currentTime: 0.5', 6]]) {
      el.setAttribute('tween', update);
      step(100);
      near(x(el), expected);
    }
  },

  async 'a new mode starts afresh'({ add, step, near, x }) {
    const [el] = await add('<a-entity tween="mode: move; end: 10 0 0; duration: 1000"></a-entity>');
    step(500);
    el.setAttribute('tween', { mode: 'move-continuous', movement: { x: 1, y: 0, z: 0 } });
    step(3000);
    near(x(el), 8);
  },

  async 'a continuous tween goes on from where it is put, and leaves the pose when removed'({ add, step, near, x }) {
    const [el] = await add('<a-entity position="0 0 0" tween="mode: move-continuous; movement: 1 0 0"></a-entity>');
    step(3000);
    el.setAttribute('position', '0 0 0');
    step(1000);
    near(x(el), 1);
    el.setAttribute('tween', 'movement', '2 0 0');
    step(1000);
    el.removeAttribute('tween');
    step(1000);
    near(x(el), 3);
  },

  async 'startEvents and stopEvents'({ add, step, near, x }) {
    const [el] = await add('<a-entity tween="mode: move-continuous; movement: 1 0 0; startEvents: go; stopEvents: halt"></a-entity>');
    for (const [event, expected] of [['other', 0], ['go', 1], ['halt', 1], ['go', 2]]) {
      el.emit(event);
      step(1000);
      near(x(el), expected);
    }
  },

  async 'a sequence plays its tweens in turn, and back'({ add, step, near, same, record, count, x }) {
    const heard = record(({ detail }) => detail.name);
    const [el] = await add(`<a-box tween__out="mode: move; start: 0 0 0; end: 4 0 0; duration: 1000"
      tween__turnAbout="mode: rotate; start: 0 0 0; end: 0 90 0; duration: 500"
      tween-sequence="steps: out, turnAbout; loop: yoyo"></a-box>`);
    same([heard, count()], [['tween-sequence'], 1]);
    for (const [delta, position, angle] of [[500, 2, 0], [750, 4, 45], [375, 4, 67.5], [625, 3, 0], [1000, 1, 0]]) {
      step(delta);
      near([x(el), el.getAttribute('rotation').y], [position, angle], 1e-3);
    }
    el.setAttribute('tween-sequence', 'paused', true);
    step(100);
    el.setAttribute('tween-sequence', 'paused', false);
    step(250);
    near(x(el), 2);
  },

  async 'a sequence follows its tweens as they come, change and go'({ add, step, near, same, logged, x }) {
    const [el] = await add('<a-entity></a-entity>');
    el.setAttribute('tween-sequence', { steps: ['a', 'b'] });
    el.setAttribute('tween__a', 'mode: move; start: 0 0 0; end: 10 0 0; duration: 1000');
    el.setAttribute('tween__b', 'mode: move-continuous; movement: 1 0 0');
    step(3000);
    near(x(el), 12);
    el.setAttribute('tween__a', 'duration', 2000);
    step(1000);
    near(x(el), 5);
    const said = await logged(() => el.removeAttribute('tween__a'));
    same(said.map(({ text }) => text), ['inbetween: tween-sequence: steps: the entity has no tween__a']);
    el.removeAttribute('tween-sequence');
    step(1000);
    near(x(el), 6);
  },

  async 'a sequence\'s tweens never play alone as it moves or is mixed in'({ add, mixins, step, near, same, settle, record, x }) {
    const tweens = `tween__a="mode: move; start: 0 0 0; end: 4 0 0; duration: 1000"
                    tween__b="mode: scale; start: 2 2 2; end: 4 4 4; duration: 1000"`;
    const sequence = 'tween-sequence="steps: a, b"';
    await mixins(`<a-mixin id="both" ${tweens} ${sequence}></a-mixin>`);
    const [parent, ...all] = await add(['', `${tweens} ${sequence}`, `${sequence} ${tweens}`, '']
      .map((attributes) => `<a-entity ${attributes}></a-entity>`).join(''));
    step(500);
    const heard = record(({ detail }) => detail.name);
    parent.append(all[0], all[1]);
    all[2].setAttribute('mixin', 'both');
    await settle();
    step(250);
    near(all.map(x), [1, 1, 1]);
    near(all.map((el) => el.object3D.scale.x), [1, 1, 1]);
    same([...new Set(heard)], ['tween-sequence']);
  },

  async 'tweens that are set ahead of their sequence leave no trace'({ add, step, near }) {
    const [el] = await add('<a-entity position="2 0 0"></a-entity>');
    el.setAttribute('tween__a', 'mode: move; end: 4 0 0; duration: 1000');
    el.setAttribute('tween__b', 'mode: move; start: 4 0 0; end: 4 4 0; duration: 1000');
    el.setAttribute('tween__c', 'mode: rotate; start: 0 90 0; end: 0 0 0; duration: 1000');
    el.setAttribute('tween-sequence', { steps: ['a', 'b', 'c'] });
    step(500);
    near(el.getAttribute('position'), [3, 0, 0]);
    near(el.getAttribute('rotation'), [0, 0, 0]);
  },

  async 'a long sequence plays, and its tweens are looked at a few times each'({ add, step, near, same, x }) {
    const names = Array.from({ length: 200 }, (_, i) => `s${i}`);
    const text = (i) => `mode: move; start: ${i} 0 0; end: ${i + 1} 0 0; duration: 10`;
    const { prototype } = AFRAME.components.tween.Component;
    const texts = new WeakMap();
    let reads = 0;
    Object.defineProperty(prototype, 'text', {
      configurable: true,
      get() { reads++; return texts.get(this); },
      set(value) { texts.set(this, value); },
    });
    const [marked, scripted] = await add(`<a-entity ${names.map((name, i) => `tween__${name}="${text(i)}"`).join(' ')}
      tween-sequence="steps: ${names}"></a-entity><a-entity></a-entity>`);
    scripted.setAttribute('tween-sequence', { steps: names });
    names.forEach((name, i) => scripted.setAttribute(`tween__${name}`, text(i)));
    step(1505);
    delete prototype.text;
    near([marked, scripted].map(x), [150.5, 150.5]);
    same(Math.max(reads / 400, 40), 40);
  },

  async 'an empty sequence plays the unnamed tween, which does not also play alone'({ add, same, record }) {
    const heard = record(({ detail }) => detail.name);
    await add('<a-entity tween="mode: move; end: 4 0 0; duration: 1000" tween-sequence></a-entity>');
    same(heard, ['tween-sequence']);
  },

  async 'a sequence with no steps loops the unnamed tween'({ add, step, near, x }) {
    const [el] = await add('<a-entity tween="mode: move; start: 0 0 0; end: 10 0 0; duration: 1000" tween-sequence="loop: restart"></a-entity>');
    step(3700);
    near(x(el), 7);
  },

  async 'a scrolling texture repeats, and leaves alone those that share its image'({ add, step, near, draw, settle, image }) {
    const plane = (y, motion) => `<a-plane position="0 ${y} -3" width="2" material="shader: flat; src: url(${image().toDataURL()})" ${motion}></a-plane>`;
    const all = await add(
      plane(1.2, 'tween="mode: texture-move-continuous; direction: 1 0; speed: 0.5"') + plane(0, '') +
      plane(-1.2, 'keyframes="attribute: material.offset; to: 0.5 0; dur: 0"'));
    while (!all.every((el) => el.components.material.material.map)) await settle();
    const [red, blue] = [[255, 0, 0], [0, 0, 255]];
    const rows = () => draw([0.26, 0.5, 0.74].flatMap((y) => [[0.42, y], [0.58, y]])).flat();
    step(0);
    near(rows(), [red, blue, red, blue, blue, red].flat(), 2);
    step(7000);
    near(rows(), [blue, red, red, blue, blue, red].flat(), 2);
    near(all[0].getAttribute('material').offset, [3.5, 0]);
    all[0].setAttribute('material', 'offset', '0.5 0');
    step(1000);
    near(rows(), [red, blue, red, blue, blue, red].flat(), 2);
  },

  async 'a canvas scrolls too, and its copy goes with the entity'({ add, scene, step, near, same, draw, settle, image }) {
    scene().querySelector('a-assets').append(Object.assign(image(), { id: 'halves' }));
    const [el] = await add(`<a-plane position="0 0 -3" width="2" material="shader: flat; src: #halves"
      tween="mode: texture-move-continuous; movement: 0.5 0"></a-plane>`);
    const { material } = el.components.material;
    while (!material.map) await settle();
    step(1000);
    near(draw([[0.42, 0.5], [0.58, 0.5]]).flat(), [0, 0, 255, 255, 0, 0], 2);
    let freed = false;
    material.map.addEventListener('dispose', () => (freed = true));
    el.parentNode.removeChild(el);
    await settle();
    same(freed, true);
  },

  async 'a texture tween starts from the material\'s offset or tiling'({ add, step, near }) {
    const [el] = await add(`<a-plane material="offset: 0.25 0; repeat: 2 2"
      tween__a="mode: texture-move-continuous; movement: 0 0.1"
      tween__b="mode: texture-move; movementType: tiling; end: 4 2; duration: 2000"></a-plane>`);
    step(1000);
    near(el.getAttribute('material').offset, [0.25, 0.1]);
    near(el.getAttribute('material').repeat, [3, 2]);
  },
};
