// Keyframes with `clip`. The character's are Idle, Walk, Run and Wave, of 4,000, 900, 600 and 1,600 ms.
export default {
  async 'a clip has the timing of any keyframes'({ characters, shows, step }) {
    const cases = [
      ['', 100, 400, 900], ['repeat: indefinite', 100, 400, 100], ['dur: 450; repeat: 1', 200, 800, 900], ['speed: 0.5', 50, 200, 500],
      ['delay: 200', null, 200, 800], ['delay: 200; fill: both', 0, 200, 800], ['direction: reverse', 800, 500, 0],
      ['repeat: 1; yoyo: true', 100, 400, 800], ['repeat: 1; direction: alternate', 100, 400, 800], ['fill: none', 100, 400, null],
      ['dur: 1000; easing: ease-in-quad', 9, 144, 900], ['paused: true', 0, 0, 0], ['begin: go', null, null, null], ['enabled: false', null, null, null],
    ];
    const all = await characters(cases.map(([text]) => `keyframes="clip: Walk; ${text}"`));
    [100, 300, 600].forEach((delta, at) => {
      step(delta);
      cases.forEach(([, ...times], i) => shows(all[i], times[at] === null ? [] : [['Walk', times[at]]]));
    });
  },

  async 'a one-shot covers its layer, fades out from its last pose, and the clip beneath returns'({ characters, shows, step }) {
    for (const extra of ['', 'easing: linear; direction: normal']) {
      const [el] = await characters([`keyframes="clip: Idle; repeat: indefinite" keyframes__wave="clip: Run; fill: none; fade: 200; begin: wave; ${extra}"`]);
      step(0);
      el.emit('wave');
      step(100);
      shows(el, [['Idle', 100, 0.5], ['Run', 100, 0.5]]);
      step(300);
      shows(el, [['Run', 400]]);
      step(250);
      shows(el, [['Idle', 650, 0.25], ['Run', 599.999, 0.75]]);
      step(350);
      shows(el, [['Idle', 1000]]);
    }
  },

  async 'removing a motion gives its bone back to the clips'({ characters, shows, step, near }) {
    const [el] = await characters(['keyframes="clip: Walk; repeat: indefinite" keyframes__kick="node: Hips; attribute: position.y; to: 5; dur: 100"']);
    step(200);
    near([el.getObject3D('mesh').getObjectByName('Hips').position.y], [5], 1e-5);
    el.removeAttribute('keyframes__kick');
    step(100);
    shows(el, [['Walk', 300]]);
  },

  async 'clips of unequal lengths in reverse mirror their forward play'({ characters, shows, step }) {
    const [el] = await characters(['keyframes="clip: W*; direction: reverse"']);
    step(400);
    shows(el, [['Wave', 1200], ['Walk', 899.999]]);
    step(900);
    shows(el, [['Wave', 300], ['Walk', 300]]);
  },

  async 'a clip emits the events of keyframes, and can be sought and held'({ characters, shows, step, same, near, record }) {
    const heard = record(({ type, detail }) => `${type.slice(9)} ${detail.name}`);
    const [el] = await characters(['keyframes__go="clip: Run; repeat: 1; begin: go; end: halt; pauseEvents: hold; resumeEvents: on"']);
    const component = el.components.keyframes__go;
    for (const [type, time] of [['go', 250], ['go', 500], ['hold', 500], ['on', 150], ['halt', 150], ['go', 250]]) {
      el.emit(type);
      step(250);
      shows(el, [['Run', time]]);
    }
    el.setAttribute('keyframes__go', 'speed', 2);
    step(50);
    el.pause();
    step(500);
    near([component.time, component.duration], [350, 1200], 1e-3);
    el.play();
    component.seek(1100);
    shows(el, [['Run', 500]]);
    step(100);
    same(heard, ['start', 'start', 'stop', 'start', 'end'].map((type) => `${type} keyframes__go`));
    el.removeAttribute('keyframes__go');
    step(10);
    shows(el, []);
  },

  async 'changing clip crossfades, with no jump when that is interrupted, at any frame rate'({ characters, shows, step }) {
    for (const frames of [1, 8]) {
      const pass = (time) => Array.from({ length: frames }, () => step(time / frames));
      const [el] = await characters(['keyframes="clip: Walk; fade: 400; repeat: indefinite"']);
      pass(100);
      shows(el, [['Walk', 100, 0.25]]);
      pass(400);
      el.setAttribute('keyframes', 'clip', 'Run');
      shows(el, [['Walk', 500]]);
      pass(200);
      shows(el, [['Walk', 700, 0.5], ['Run', 200, 0.5]]);
      el.setAttribute('keyframes', 'clip: Wave; fade: 200');
      pass(100);
      shows(el, [['Walk', 800, 0.25], ['Run', 300, 0.25], ['Wave', 100, 0.5]]);
      pass(200);
      el.setAttribute('keyframes', 'weight', 0.5);
      pass(100);
      shows(el, [['Wave', 400, 0.5]]);
      el.removeAttribute('keyframes');
      pass(100);
      shows(el, [['Wave', 500, 0.25]]);
      pass(110);
      shows(el, []);
    }
  },

  async 'named clips replace each other, and chain with no seam'({ characters, shows, step, same, record }) {
    for (const frames of [1, 17]) {
      const pass = (time) => Array.from({ length: frames }, () => step(time / frames));
      const [el] = await characters([`keyframes__idle="clip: Idle; fade: 200; repeat: indefinite; begin: rest, animationend__hop"
        keyframes__hop="clip: Run; fade: 100; begin: hop"`]);
      const heard = record(({ type, detail }) => `${type.slice(9)} ${detail.id}`);
      el.emit('rest');
      pass(300);
      el.emit('hop');
      pass(50);
      shows(el, [['Idle', 350, 0.5], ['Run', 50, 0.5]]);
      pass(700);
      shows(el, [['Run', 599.999, 0.25], ['Idle', 150, 0.75]]);
      el.emit('hop');
      pass(200);
      shows(el, [['Run', 200]]);
      same(heard, ['start idle', 'stop idle', 'start hop', 'end hop', 'start idle', 'stop idle', 'start hop']);
      el.removeAttribute('gltf-model');
      for (const id of ['hop', 'idle']) el.removeAttribute(`keyframes__${id}`);
    }
  },

  async 'a delayed clip leaves the last one playing, and one that begins again fades from itself'({ characters, shows, step }) {
    const [el] = await characters(['keyframes="clip: Walk; repeat: indefinite"']);
    step(100);
    el.setAttribute('keyframes', 'clip: Wave; delay: 200; fade: 200; composite: replace; begin: go');
    step(150);
    shows(el, [['Walk', 250]]);
    step(150);
    shows(el, [['Walk', 400, 0.5], ['Wave', 100, 0.5]]);
    step(200);
    el.emit('go');
    step(250);
    shows(el, [['Wave', 550, 0.75], ['Wave', 50, 0.25]]);
  },

  async 'a clip whose whole run falls in one frame ends as ever'({ characters, shows, step }) {
    const [kept, gone] = await characters(['forwards', 'none'].map((fill) => `keyframes="clip: Walk; delay: 100; fade: 100; fill: ${fill}"`));
    step(3000);
    shows(kept, [['Walk', 899.999]]);
    shows(gone, []);
  },

  async 'layers, masks and added clips'({ characters, shows, step, near }) {
    const walk = 'keyframes="clip: Walk; repeat: indefinite"';
    const [masked, halved, added, alone] = await characters([
      `keyframes__wave="clip: Wave; layer: 1; mask: Spine1, Neck 0; fill: none; fade: 200; dur: 800" ${walk}`,
      `${walk} keyframes__run="clip: Run; layer: 1; weight: 0.5"`,
      `${walk} keyframes__add="clip: Wave; composite: add; paused: true"`, walk,
    ]);
    step(400);
    shows(masked, [['Wave', 800]], 'RightArm');
    for (const name of ['LeftLeg', 'Head']) shows(masked, [['Walk', 400]], name);
    shows(halved, [['Walk', 400, 0.5], ['Run', 400, 0.5]]);
    shows(added, [['Walk', 400]]);
    added.components.keyframes__add.seek(200);
    const [one, other] = [added, alone].map((el) => el.object3D.getObjectByName('RightForeArm').quaternion);
    near(+(Math.abs(one.dot(other)) < 0.99999), 1);
    step(450);
    shows(masked, [['Walk', 850, 0.25], ['Wave', 1599.999, 0.75]], 'RightArm');
    step(150);
    shows(masked, [['Walk', 100]]);
  },

  async 'a * names several clips, each at its own length, and the longest speaks'({ characters, shows, step, same, record }) {
    const heard = record();
    const [el] = await characters(['keyframes="clip: Wa*; repeat: 1"']);
    step(1000);
    shows(el, [['Wave', 1000], ['Walk', 100]]);
    step(1000);
    shows(el, [['Wave', 400], ['Walk', 899.999]]);
    step(1500);
    same(heard, ['start', 'start', 'end']);
    el.setAttribute('keyframes', 'clip', 'Run');
    step(100);
    shows(el, [['Run', 100]]);
  },

  async '`then` goes on to a clip that loops, which the component can pause, stop and begin again'({ characters, shows, step, same }) {
    const [el] = await characters(['keyframes="clip: Wave; range: 400 1000; then: Walk; fade: 200; begin: go; end: halt"']);
    const heard = [];
    el.addEventListener('animationend', () => heard.push('end'));
    el.emit('go');
    step(450);
    shows(el, [['Wave', 850, 0.75], ['Walk', 50, 0.25]]);
    step(1000);
    shows(el, [['Walk', 150]]);
    same(heard, ['end']);
    el.pause();
    step(300);
    el.play();
    el.setAttribute('keyframes', 'speed', 2);
    step(100);
    shows(el, [['Walk', 350]]);
    el.emit('halt');
    step(100);
    shows(el, [['Walk', 350]]);
    el.setAttribute('keyframes', 'speed', 1);
    el.emit('go');
    step(700);
    shows(el, [['Walk', 300]]);
    el.removeAttribute('keyframes');
    step(300);
    shows(el, []);
  },

  async 'the clip of `then`, and a blend, go on in a model that replaces theirs'({ characters, characterURLs, nextModel, shows, step }) {
    for (const [text, expected] of [['clip: Run; then: Walk; fade: 100', ['Walk', 300]], ['blend: Walk 0, Run 1; value: 1', ['Run', 100]]]) {
      const [el] = await characters([`keyframes="${text}"`]);
      step(1000);
      el.setAttribute('gltf-model', `${characterURLs.still}?another`);
      await nextModel(el);
      step(0);
      step(300);
      shows(el, [expected]);
    }
  },

  async 'a blend takes a new value with no restart, and gives way to a clip'({ characters, shows, step }) {
    const [line, plane] = await characters(['keyframes="blend: Walk 1, Run 2"', 'keyframes="blend: Idle 0 0, Walk 0 1, Run 1 0; value: 0 0.5"']);
    step(450);
    shows(line, [['Walk', 450]]);
    shows(plane, [['Idle', 450, 0.5], ['Walk', 450, 0.5]]);
    line.setAttribute('keyframes', 'value', 2);
    plane.setAttribute('keyframes', 'value', { x: 1, y: 0 });
    step(60);
    for (const el of [line, plane]) shows(el, [['Run', 360]]);
    line.setAttribute('keyframes', 'clip', 'Wave');
    step(100);
    shows(line, [['Wave', 100]]);
    line.setAttribute('keyframes', 'blend', 'Walk 1, Run 2');
    step(100);
    shows(line, [['Walk', 100]]);
  },

  async 'markers and root motion do not depend on the frame rate'({ characters, characterURLs, step, near, same }) {
    const places = [];
    for (const frames of [1, 40]) {
      const [el] = await characters([`rotation="0 90 0" keyframes__go="clip: Walk; delay: 100; repeatDelay: 0; repeat: indefinite;
        rootMotion: true; markers: left 0, right 450"`], characterURLs.travelling);
      const heard = [];
      el.addEventListener('marker', ({ detail }) => heard.push(`${detail.id} ${detail.marker}`));
      for (let i = 0; i < frames; i++) step(2000 / frames);
      same(heard, ['go left', 'go right', 'go left', 'go right', 'go left']);
      near(el.object3D.getObjectByName('Hips').position.z, 0, 0.05);
      places.push(el.object3D.position.toArray());
    }
    near(places[0], places[1], 1e-3);
    near(places[0], [2.5, 0, 0], 0.5);
  },

  async 'a clip waits for its model, and goes on in one that replaces it'({ characters, characterURLs, nextModel, add, shows, step, same, record }) {
    await characters([]);
    const heard = record();
    const [el] = await add(`<a-entity gltf-model="url(${characterURLs.still}?late)" keyframes="clip: Idle; fade: 200"></a-entity>`);
    step(700);
    await nextModel(el);
    step(300);
    shows(el, [['Idle', 300]]);
    el.setAttribute('gltf-model', `${characterURLs.still}?again`);
    await nextModel(el);
    step(50);
    shows(el, [['Idle', 350]]);
    step(4000);
    el.setAttribute('gltf-model', characterURLs.still);
    await nextModel(el);
    step(50);
    shows(el, [['Idle', 3999.999]]);
    same(heard, ['start', 'end']);
  },

  async 'a clip goes on after a wait for the next model'({ characters, characterURLs, nextModel, shows, step, same, record }) {
    const [el] = await characters(['keyframes="clip: Idle; repeat: indefinite"']);
    step(300);
    const heard = record();
    el.setAttribute('gltf-model', `${characterURLs.still}?again`);
    step(100);
    await nextModel(el);
    step(100);
    shows(el, [['Idle', 500]]);
    same(heard, []);
  },

  async 'clips on a timeline are a function of its time'({ characters, add, shows, step, same }) {
    const [host] = await add('<a-entity id="act" keyframes-timeline></a-entity>');
    const [el] = await characters([`keyframes__a="clip: Walk; repeat: 1; timeline: #act"
      keyframes__b="clip: Run; speed: 0.5; fade: 200; timeline: #act; at: -=400" keyframes__c="clip: Wave; dur: 800; delay: 100; timeline: #act"`]);
    const poses = { 1000: [['Walk', 100]], 1500: [['Walk', 600, 0.5], ['Run', 50, 0.5]], 2000: [['Run', 300]], 2650: [['Run', 599.999]], 3000: [['Wave', 600]] };
    step(1000);
    shows(el, poses[1000]);
    const timeline = host.components['keyframes-timeline'];
    same(Math.round(timeline.duration), 3500);
    for (const time of [3000, 1500, 2650, 1000, 2000, 1500]) {
      timeline.seek(time);
      shows(el, poses[time]);
    }
    el.setAttribute('keyframes__b', 'clip', 'Idle');
    step(500);
    shows(el, [['Idle', 300]]);
  },

  async 'the clips that a * names play together on a timeline too'({ characters, shows, step }) {
    const [el] = await characters(['id="act" keyframes-timeline keyframes__a="clip: Run; timeline: #act" keyframes__b="clip: Wa*; timeline: #act"']);
    step(1100);
    shows(el, [['Wave', 500], ['Walk', 500]]);
    el.components['keyframes-timeline'].seek(300);
    shows(el, [['Run', 300]]);
  },

  async 'a motion on a bone lies over the clip, whichever came first'({ characters, shows, step, near }) {
    const texts = ['keyframes="clip: Walk; repeat: indefinite"', 'keyframes__look="node: Head; attribute: rotation.y; from: 0; to: 90"'];
    const all = await characters([texts.join(' '), [...texts].reverse().join(' '), texts[1]]);
    step(200);
    all[2].setAttribute('keyframes', 'clip: Walk; delay: -200; repeat: indefinite');
    for (const [delta, time, angle] of [[300, 500, 45], [500, 100, 90], [100, 200, 90]]) {
      step(delta);
      for (const el of all) {
        shows(el, [['Walk', time]], 'LeftLeg');
        near(el.object3D.getObjectByName('Head').rotation.y, (angle * Math.PI) / 180, 1e-3);
      }
    }
  },

  async 'a wrong clip, mask or marker gets one error that names it'({ characters, add, step, same, logged }) {
    let all;
    const said = await logged(async () => {
      all = await characters(['Wlak', 'Walk; mask: Spin', 'Walk; markers: step 5s', 'Walk; to: 1'].map((text) => `keyframes="clip: ${text}"`));
      all.push(...await add('<a-entity keyframes="clip: Walk"></a-entity>'));
      for (let i = 0; i < 3; i++) step(100);
    });
    same(all.map((el) => said.filter(({ element }) => element === el).map(({ text }) => text.slice(22).replace(/ \(at .*/, ''))), [
      ['clip: there is no clip "Wlak"; the model has Idle, Walk, Run, Wave'],
      ['mask: the entity\'s model has no "Spin"; did you mean "Spine"?'],
      ['markers: 5000 is not a number from 0 to 900'],
      ['to: does not go with `clip`, which has its own targets and keys'],
      ['clip: the entity has no model'],
    ]);
  },

  async 'what a tick writes to a bone is drawn, whichever component plays the clip'({ characters, step, near }) {
    AFRAME.systems.inbetween.prototype.replace(['animation-mixer']);
    AFRAME.registerComponent('turns-head', {
      tick() {
        const head = this.el.object3D.getObjectByName('Head');
        if (head) head.rotation.set(0, 1, 0);
      },
    });
    for (const el of await characters(['animation-mixer="clip: Wave" turns-head', 'turns-head keyframes="clip: Wave"'])) {
      for (let frame = 0; frame < 3; frame++) {
        step(50);
        el.object3D.updateMatrixWorld();
        const { matrixWorld, parent } = el.object3D.getObjectByName('Head');
        const drawn = new THREE.Quaternion().setFromRotationMatrix(matrixWorld);
        const above = new THREE.Quaternion().setFromRotationMatrix(parent.matrixWorld);
        near(new THREE.Euler().setFromQuaternion(above.conjugate().multiply(drawn)).y, 1, 1e-3);
      }
    }
  },

  async 'animation-mixer, taken over, crossfades beneath keyframes, and follows its own model'({ characters, characterURLs, add, loaded, nextModel, shows, step }) {
    AFRAME.systems.inbetween.prototype.replace(['animation-mixer']);
    const [el, layered] = await characters(['', 'animation-mixer="clip: Walk" keyframes="clip: Run; weight: 0.25"']);
    el.setAttribute('animation-mixer', 'clip: Walk; crossFadeDuration: 0.2');
    step(300);
    shows(layered, [['Walk', 300, 0.75], ['Run', 300, 0.25]]);
    el.setAttribute('animation-mixer', 'clip', 'Run');
    const [child] = await add(`<a-entity gltf-model="url(${characterURLs.still})"></a-entity>`, el);
    await loaded(child);
    step(100);
    shows(el, [['Walk', 400, 0.5], ['Run', 100, 0.5]]);
    el.removeChild(child);
    el.setAttribute('gltf-model', `${characterURLs.still}?again`);
    await nextModel(el);
    step(250);
    shows(el, [['Run', 250]]);
    el.removeAttribute('animation-mixer');
    shows(el, []);
  },

  async 'any mesh with animations has clips'({ add, step, near }) {
    const [el] = await add('<a-entity keyframes="clip: open (slowly)"></a-entity>');
    const [group, door] = [new THREE.Group(), Object.assign(new THREE.Group(), { name: 'Door' })];
    group.add(door);
    group.animations = [new THREE.AnimationClip('open (slowly)', 2, [new THREE.VectorKeyframeTrack('Door.position', [0, 2], [0, 0, 0, 4, 0, 0])])];
    el.setObject3D('mesh', group);
    step(500);
    near(door.position, [1, 0, 0]);
  },
};
