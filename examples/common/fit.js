// A camera's `fov` is its height, so a narrow scene loses the sides. `fit="1.6"` zooms out as far as it takes
// to keep all that a scene 1.6 times as wide as it is high would show.
AFRAME.registerComponent('fit', {
  schema: { default: 1 },
  dependencies: ['camera'],
  init() {
    const { sceneEl } = this.el;
    const fit = () => {
      this.el.setAttribute('camera', 'zoom', Math.min(1, sceneEl.canvas.clientWidth / sceneEl.canvas.clientHeight / this.data));
      // Any change to the camera gives it the window's proportions, and this gives it the scene's again.
      sceneEl.resize();
    };
    new ResizeObserver(fit).observe(sceneEl.canvas);
    fit();
  },
});
