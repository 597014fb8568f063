// What a user's program does with each entry that runs without a page.
module.exports = function use(core, three, mini, dcl) {
  const text = 'attribute: position; from: 0 0 0; to: 8 4 2; dur: 1000; easing: linear';
  const target = { position: { x: 0, y: 0, z: 0 } };
  const animator = three.createAnimator();
  animator.play(target, text);
  animator.step(500);
  const marker = { level: 0 };
  mini.createAnimator().set(marker, { level: 3 });
  const runtime = dcl.createTweenRuntime();
  runtime.step(16);
  return { sampled: core.createClip(text).sample(250).value, played: target.position, set: marker.level, time: runtime.time };
};
