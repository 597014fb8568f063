// keyframes-timeline, and the motions that join it.
export default {
  async 'children follow in document order, and any order of seeks gives the same'({ add, step, near, same, x }) {
    const [a, intro, b, c] = await add(`
      <a-entity keyframes__1="attribute: position.x; to: 10; timeline: #intro" keyframes__2="attribute: position.x; to: 0; timeline: #intro"></a-entity>
      <a-entity id="intro" keyframes-timeline="labels: late 2500"></a-entity>
      <a-entity tween="mode: move; end: 10 0 0; duration: 1000; timeline: #intro; at: <+=200"></a-entity>
      <a-entity position="5 0 0" keyframes="attribute: position.x; to: +=10; timeline: #intro; at: late"></a-entity>`);
    const expected = { 500: [5, 0, 5], 1500: [5, 3, 5], 3000: [0, 10, 10] };
    for (const [delta, time] of [[500, 500], [1000, 1500], [1500, 3000]]) {
      step(delta);
      near([a, b, c].map(x), expected[time]);
    }
    const timeline = intro.components['keyframes-timeline'];
    for (const time of [500, 3000, 1500, 500]) {
      timeline.seek(time);
      near([a, b, c].map(x), expected[time]);
    }
    timeline.seek('late');
    same([timeline.time, timeline.duration], [2500, 3500]);
    timeline.fraction = 1;
    near(x(c), 15);
    timeline.restart();
    step(100);
    near([a, b, c].map(x), [1, 0, 5]);
  },

  async 'it begins, pauses, repeats, and tells of its labels'({ add, step, near, same, record, x }) {
    const [el] = await add(`<a-entity id="intro" keyframes="attribute: position.x; to: 10; timeline: #intro"
      keyframes-timeline="begin: go; end: halt; repeat: 1; yoyo: true; speed: 2; labels: a 200, b 0.6s; pauseEvents: hold; resumeEvents: on"></a-entity>`);
    const heard = record(({ type, detail }) => `${type} ${detail.name}`);
    const labels = [];
    el.addEventListener('timelinelabel', ({ detail }) => labels.push(detail.label));
    for (const [type, expected] of [['other', 0], ['go', 4], ['hold', 4], ['on', 8], ['other', 8], ['other', 4], ['other', 0]]) {
      el.emit(type);
      step(200);
      near(x(el), expected);
    }
    same(labels, ['a', 'b', 'b', 'a']);
    same(heard.filter((event) => event.includes('end')), ['animationend keyframes-timeline']);
    el.emit('go');
    step(100);
    el.setAttribute('keyframes-timeline', 'speed', 1);
    step(100);
    el.emit('halt');
    step(100);
    near(x(el), 3);
  },

  async 'a label past the last motion is told of, and moves no child'({ add, step, near, same, x }) {
    const [el] = await add(`<a-entity id="intro" keyframes-timeline="labels: open 200, shut 3000"
      keyframes="attribute: position.x; to: 10; timeline: #intro"></a-entity>`);
    const heard = [];
    for (const type of ['timelinelabel', 'animationend']) el.addEventListener(type, ({ detail }) => heard.push(detail.label ?? type));
    step(500);
    near(x(el), 5);
    step(2500);
    same(heard, ['open', 'shut', 'animationend']);
  },

  async 'a child that comes, changes or goes leaves its time as it is'({ add, step, near, settle, x }) {
    const child = '<a-entity keyframes="attribute: position.x; to: 10; timeline: #intro; at: 0"></a-entity>';
    const [, first] = await add(`<a-entity id="intro" keyframes-timeline></a-entity>${child}`);
    step(200);
    const [second] = await add(child);
    step(200);
    near([first, second].map(x), [4, 4]);
    first.setAttribute('keyframes', 'to', 20);
    step(100);
    near([first, second].map(x), [10, 5]);
    first.removeAttribute('keyframes');
    await settle();
    step(100);
    near([first, second].map(x), [10, 6]);
  },

  async 'it waits for its children\'s models'({ add, step, near, modelURL, loaded, x }) {
    const [, model, other] = await add(`<a-entity id="intro" keyframes-timeline></a-entity>
      <a-entity gltf-model="url(${modelURL})" keyframes="node: Door; attribute: position.x; to: 10; timeline: #intro"></a-entity>
      <a-entity keyframes="attribute: position.x; to: 10; timeline: #intro"></a-entity>`);
    step(700);
    await loaded(model);
    step(1500);
    near([model.object3D.getObjectByName('Door').position.x, x(other)], [10, 5]);
    const [later] = await add(`<a-entity gltf-model="url(${modelURL})" keyframes="node: Door; attribute: position.x; to: 10; timeline: #intro; at: 1s"></a-entity>`);
    step(100);
    near(x(other), 6);
    await loaded(later);
    step(100);
    near([later.object3D.getObjectByName('Door').position.x, x(other)], [7, 7]);
  },

  async 'an unknown timeline or label gets one error, and the rest plays'({ add, step, near, same, logged, x }) {
    let all;
    const said = await logged(async () => {
      all = await add(`<a-entity id="intro" keyframes-timeline="labels: open 0"></a-entity>${
        ['#outro', '##', '#intro; at: shut', '#intro; at: open'].map((place) =>
          `<a-entity keyframes="attribute: position.x; to: 10; timeline: ${place}"></a-entity>`).join('')}`);
      step(100);
      step(100);
    });
    same(all.slice(1).map((el) => said.filter(({ element }) => element === el).map(({ text }) => /#outro|##|shut/.exec(text)?.[0])),
      [['#outro'], ['##'], ['shut'], []]);
    near(all.map(x), [0, 0, 0, 0, 2]);
  },
};
