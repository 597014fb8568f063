// Objects, materials, lights and cameras. Each is drawn once before it moves, as a renderer keeps what it has seen.
const LINEAR = { dur: 1000, easing: 'linear' };

export default {
  async 'position, scale and visibility'({ animator, square, see }) {
    const mesh = square(-0.5, { color: 'red' }, 0.4);
    await see('red', 'black');
    animator.to(mesh, { 'position.x': 1.5 }, LINEAR);
    animator.step(500);
    await see('black', 'red');
    animator.to(mesh, { position: [0, 0, 0], scale: [4, 1, 1] }, LINEAR);
    animator.step(1000);
    await see('red', 'red');
    animator.set(mesh, { visible: false });
    await see('black', 'black');
  },

  async 'a turn by angles, then by a tween'({ THREE, animator, scene, square, see }) {
    const arm = new THREE.Group().add(square(-0.5, { color: 'red' }, 0.4));
    scene.add(arm);
    await see('red', 'black');
    animator.to(arm, { 'rotation.z': 360 }, LINEAR);
    animator.step(500);
    await see('black', 'red');
    animator.step(500);
    animator.play(arm, 'mode: rotate-continuous; direction: 0 0 1; speed: 90');
    animator.step(1000);
    await see('black', 'black');
    animator.step(1000);
    await see('black', 'red');
  },

  async 'a colour is shown as its sRGB numbers, midway too'({ animator, square, see }) {
    const [left, right] = [-0.5, 0.5].map((x) => square(x, { color: 'red' }));
    await see('red', 'red');
    animator.to(left, { 'material.color': '#2080c0' }, LINEAR);
    animator.to(right.material, { color: 'blue' }, { ...LINEAR, dur: 2000 });
    animator.step(1000);
    await see([32, 128, 192], [128, 0, 128]);
  },

  async 'a group fades, and a mesh outside it that shares its material does not'({ THREE, animator, scene, square, draw, see }) {
    const inside = square(-0.5);
    const outside = square(0.5, { transparent: true, opacity: 0.25 });
    const group = new THREE.Group().add(inside);
    scene.add(group);
    const [, faint] = draw();
    outside.material = inside.material;
    await see('white', 'white');
    const fade = animator.to(group, { opacity: 0 }, LINEAR);
    animator.step(100);
    draw();
    animator.step(650);
    await see(faint, 'white');
    animator.step(250);
    await see('black', 'white');
    fade.seek(0);
    await see('white', 'white');
  },

  async 'an opaque material fades like one that was transparent'({ animator, square, draw, see }) {
    const mesh = square(-0.5);
    square(0.5, { transparent: true, opacity: 0.25 });
    const [, faint] = draw();
    await see('white', faint);
    animator.to(mesh, { 'material.opacity': 0 }, LINEAR);
    animator.step(750);
    await see(faint, faint);
  },

  async 'a light takes its colour and intensity'({ THREE, animator, scene, square, see }) {
    const light = new THREE.AmbientLight('white', 0);
    scene.add(light);
    square(-0.5, new THREE.MeshLambertMaterial());
    await see('black', 'black');
    animator.to(light, { color: 'lime', intensity: 4 }, LINEAR);
    animator.step(1000);
    await see('lime', 'black');
  },

  async 'a camera takes its field of view, zoom and position'({ THREE, animator, square, see }) {
    const camera = new THREE.PerspectiveCamera(90).translateZ(4);
    square(-0.5, { color: 'red' }, 0.4);
    await see('black', 'black', camera);
    animator.to(camera, { fov: 28 }, LINEAR);
    animator.step(1000);
    await see('red', 'black', camera);
    animator.to(camera, { zoom: 0.25, 'position.x': -2.5 }, LINEAR);
    animator.step(1000);
    await see('black', 'red', camera);
  },
};
