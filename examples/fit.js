// A camera's `fov` is its height, so a narrow scene loses the sides. `fit="1.6"` zooms out as far as it takes
// to keep all that a scene 1.6 times as wide as it is high would show.
AFRAME.registerComponent('fit', {
  schema: { default: 1 },
  dependencies: ['camera'],
  init() {
    const { sceneEl } = this.el;
    const fit = () => this.el.setAttribute('camera', 'zoom', Math.min(1, sceneEl.canvas.clientWidth / sceneEl.canvas.clientHeight / this.data));
    // A-Frame follows only the window's size, and the controls under a scene can change the scene's.
    new ResizeObserver(() => {
      sceneEl.resize();
      fit();
    }).observe(sceneEl.canvas);
    fit();
  },
});
