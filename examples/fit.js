// A camera's `fov` is its height, so a phone held upright loses the sides. `fit="1.6"` zooms out as far as it takes
// to keep all that a window 1.6 times as wide as it is high would show.
AFRAME.registerComponent('fit', {
  schema: { default: 1 },
  dependencies: ['camera'],
  init() {
    const fit = () => this.el.setAttribute('camera', 'zoom', Math.min(1, innerWidth / innerHeight / this.data));
    addEventListener('resize', fit);
    fit();
  },
});
