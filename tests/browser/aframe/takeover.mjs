// What pages do with the `animation` component beyond its markup. A-Frame's own component passes each check too.

/** These hold on every version, with the engine playing. */
export const played = {
  async 'time is read, and a new time shows at the next tick'({ add, step, near, same, x }) {
    const [el] = await add('<a-entity animation="property: position; to: 10 0 0; easing: linear"></a-entity>');
    const { animation } = el.components;
    let completions = 0;
    el.addEventListener('animationcomplete', () => completions++);
    const state = () => [animation.time, x(el), completions];
    near(state(), [0, 0, 0]);
    step(20);
    step(300);
    near(state(), [320, 3, 0]);
    animation.time = 700;
    near(state(), [700, 3, 0]);
    step(20);
    near(state(), [720, 7, 0]);
    animation.time = 0;
    step(10);
    near(state(), [10, 0, 0]);
    step(110);
    animation.pauseAnimation();
    step(500);
    near(state(), [120, 1, 0]);
    animation.time += 400;
    animation.resumeAnimation();
    step(100);
    near(state(), [620, 6, 0]);
    animation.time = 5000;
    step(10);
    step(10);
    near(state(), [5010, 10, 1]);
    same(animation.animationIsPlaying, false);
  },

  async 'a page ticks it by hand, and the scene plays on from there'({ add, step, near, same, x }) {
    const [el] = await add('<a-entity animation__go="property: position; to: 10 0 0; easing: linear"></a-entity>');
    const animation = el.components.animation__go;
    const heard = [];
    el.addEventListener('animationcomplete__go', ({ detail }) => heard.push(detail.name));
    animation.tick(0, 1);
    animation.tick(0, 250);
    near(x(el), 2.5);
    step(250);
    near(x(el), 5);
    animation.animationIsPlaying = false;
    animation.tick(0, 250);
    near(x(el), 5);
    animation.animationIsPlaying = true;
    animation.tick(0, 500);
    same([x(el), heard], [10, ['animation__go']]);
    step(100);
    same(heard.length, 1);
  },

  async 'a property that names nothing, or no `to`, is a timer'({ add, step, same }) {
    const texts = ['property: fusing', 'property: fusing; to: 1', 'property: fusing; from: 0; to: 1', 'property: fusing; from: false; to: true'];
    const all = await add(texts.map((text) => `<a-entity animation="${text}; dur: 500"></a-entity>`).join(''));
    const done = [];
    all.forEach((el, i) => el.addEventListener('animationcomplete', () => done.push(i)));
    step(10);
    step(490);
    same(done, []);
    step(10);
    same([done, all[2].getAttribute('fusing'), all[3].getAttribute('fusing')], [[0, 1, 2, 3], '1', 'true']);
  },

  async 'data is current, and componentchanged fires'({ add, step, near, same }) {
    const [el] = await add(`<a-box visible="true" animation="property: material.opacity; to: 0; easing: linear"
      animation__hide="property: visible; from: true; to: false"></a-box>`);
    await new Promise((resolve) => setTimeout(resolve, 450));
    const changed = new Set();
    el.addEventListener('componentchanged', ({ detail }) => changed.add(detail.name));
    step(10);
    step(250);
    near(el.components.material.data.opacity, 0.75);
    same([el.components.visible.data, [...changed].sort()], [false, ['material', 'visible']]);
  },

  async 'stopRelatedAnimations pauses the others on its property'({ add, step, same }) {
    const [el] = await add(`<a-entity animation__a="property: position; to: 1 0 0" animation__b="property: scale; to: 2 2 2"
      animation__c="property: position; to: 2 0 0; autoplay: false"></a-entity>`);
    step(10);
    el.components.animation__c.stopRelatedAnimations();
    same([...'abc'].map((id) => el.components[`animation__${id}`].animationIsPlaying), [false, true, false]);
  },
};

/** These need A-Frame's own component, which came with 0.9, to hand the instance back to. */
export const handedBack = {
  async 'the anime.js instance can be read and sought in the middle of a loop'({ add, step, near, same, x, count }) {
    const [el] = await add('<a-entity position="2 0 0" animation="property: position; to: 12 0 0; easing: linear; dir: alternate; loop: true"></a-entity>');
    const component = el.components.animation;
    const { pauseAnimation } = component;
    let begins = 0;
    el.addEventListener('animationbegin', () => begins++);
    for (const delta of [10, 1000, 1000, 1000, 300]) step(delta);
    near([component.animation.currentTime, x(el), count()], [700, 9, 0]);
    step(100);
    near(x(el), 8);
    pauseAnimation();
    step(100);
    near(x(el), 8);
    component.animation.seek(100);
    near(x(el), 3);
    same(begins, 0);
  },

  async 'config is there, and its animation still starts, stops its rival and completes once'({ add, step, near, same, x }) {
    const [el] = await add(`<a-entity animation__a="property: object3D.position.x; from: 0; to: -10; easing: linear"
      animation__b="property: object3D.position.x; from: 0; to: 10; easing: linear; startEvents: go"></a-entity>`);
    const heard = [];
    el.addEventListener('animationcomplete', ({ detail }) => heard.push(detail.name));
    step(10);
    const { config } = el.components.animation__b;
    same([config.duration, config.easing], [1000, 'linear']);
    config.duration = 200;
    step(100);
    near(x(el), -1);
    el.emit('go');
    step(10);
    step(100);
    near(x(el), 5);
    step(2000);
    step(10);
    same([x(el), heard], [10, ['animation__b']]);
  },

  async 'an entity that is paused when its config is read goes on when it plays'({ add, step, near, x }) {
    const [el] = await add('<a-entity animation="property: position; to: 10 0 0; easing: linear"></a-entity>');
    step(10);
    step(300);
    el.pause();
    near(el.components.animation.config.duration, 1000);
    step(300);
    near(x(el), 3);
    el.play();
    step(300);
    near(x(el), 6);
  },

  async 'numbers within text move'({ add, step, same }) {
    AFRAME.registerComponent('caption', { schema: { words: { default: '' } } });
    const [el] = await add('<a-entity caption animation="property: caption.words; from: Score 0; to: Score 100; easing: linear"></a-entity>');
    step(10);
    step(500);
    same(el.getAttribute('caption').words.trim(), 'Score 50');
  },
};
