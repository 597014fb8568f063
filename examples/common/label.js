// `label="#bounce"` puts a link to that heading over the scene, at the entity's place.
AFRAME.registerComponent('label', {
  schema: { type: 'string' },
  init() {
    const { textContent } = document.querySelector(this.data);
    this.link = Object.assign(document.createElement('a'), { className: 'label', href: this.data, textContent });
    this.el.sceneEl.append(this.link);
    this.place = new THREE.Vector3();
  },
  tick() {
    const { camera } = this.el.sceneEl;
    camera.updateWorldMatrix(true, false);
    const { x, y } = this.el.object3D.getWorldPosition(this.place).project(camera);
    Object.assign(this.link.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
  },
});
