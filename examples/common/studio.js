// Light and shapes for the A-Frame examples. None of this is inbetween's.

/** On a scene: soft light from all round, with bright windows for glossy things to reflect. The value is its strength. */
AFRAME.registerComponent('studio', {
  schema: { default: 1 },
  sceneOnly: true,
  init() {
    const context = Object.assign(document.createElement('canvas'), { width: 128, height: 64 }).getContext('2d');
    const sky = context.createLinearGradient(0, 0, 0, 64);
    ['#ffffff', '#dfe3f2', '#b9aea8', '#6f5d58', '#8d7a70'].forEach((color, index) => sky.addColorStop(index / 4, color));
    context.fillStyle = sky;
    context.fillRect(0, 0, 128, 64);
    context.fillStyle = '#fff';
    for (const left of [20, 70, 104]) context.fillRect(left, 14, 14, 16);
    const environment = new THREE.CanvasTexture(context.canvas, THREE.EquirectangularReflectionMapping);
    environment.colorSpace = THREE.SRGBColorSpace;
    Object.assign(this.el.object3D, { environment, environmentIntensity: this.data });
  },
});

/** A wall whose face is at z = 0, with an opening round each of the `centres`. `top` and `bottom` are the radii of its corners. */
AFRAME.registerGeometry('wall', {
  schema: { centres: { type: 'array' }, width: { default: 1 }, height: { default: 1 }, depth: { default: 1 }, top: { default: 0 }, bottom: { default: 0 } },
  init({ centres, width, height, depth, top, bottom }) {
    const wall = new THREE.Shape([[-30, -12], [30, -12], [30, 12], [-30, 12]].map((corner) => new THREE.Vector2(...corner)));
    wall.holes = centres.map((centre) => {
      const [x, y] = centre.split(' ').map(Number);
      const opening = new THREE.Path();
      [[1, 1, top], [-1, 1, top], [-1, -1, bottom], [1, -1, bottom]].forEach(([right, up, radius], corner) =>
        opening.absarc(x + right * (width / 2 - radius), y + up * (height / 2 - radius), radius, (corner * Math.PI) / 2, ((corner + 1) * Math.PI) / 2));
      return opening;
    });
    this.geometry = new THREE.ExtrudeGeometry(wall, { depth, bevelEnabled: false, curveSegments: 24 }).translate(0, 0, -depth);
  },
});

/** A box with round edges, which catch the light: a sphere whose eight parts are pulled out to the corners. */
AFRAME.registerGeometry('block', {
  schema: { width: { default: 1 }, height: { default: 1 }, depth: { default: 1 }, radius: { default: 0.05 } },
  init({ width, height, depth, radius }) {
    this.geometry = new THREE.BoxGeometry(1, 1, 1, 7, 7, 7);
    const { position, normal } = this.geometry.attributes;
    const inner = new THREE.Vector3(width, height, depth).multiplyScalar(0.5).subScalar(radius);
    for (let index = 0; index < position.count; index++) {
      const point = new THREE.Vector3().fromBufferAttribute(position, index);
      const corner = new THREE.Vector3(...point.toArray().map(Math.sign));
      const outward = point.addScaledVector(corner, -1 / 14).normalize();
      normal.setXYZ(index, ...outward);
      position.setXYZ(index, ...corner.multiply(inner).addScaledVector(outward, radius));
    }
  },
});
