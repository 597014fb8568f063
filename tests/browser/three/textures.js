// The middle of the stripes is lime. After a second of this it is red if the texture repeats, and blue if not.
const SCROLL = 'mode: texture-move-continuous; movement: 0.7 0';

/** As a loader does when its file arrives. */
const fill = (texture, parts) => Object.assign(texture, parts, { needsUpdate: true });

export default {
  async 'a texture scrolls round, and another mesh with it stays still'({ THREE, animator, square, stripes, see }) {
    const map = new THREE.CanvasTexture(stripes());
    const [mesh] = [-0.5, 0.5].map((x) => square(x, { map }));
    await see('lime', 'lime');
    animator.play(mesh, SCROLL);
    animator.step(1000);
    await see('red', 'lime');
  },

  async 'an image that comes late shows, whether the original or the copy is given it'({ THREE, animator, square, stripes, draw, see }) {
    const maps = [new THREE.Texture(), new THREE.Texture()];
    const meshes = maps.map((map, i) => square(i - 0.5, { map }));
    for (const mesh of meshes) animator.play(mesh, SCROLL);
    draw();
    for (const map of [maps[0], meshes[1].material.map]) fill(map, { image: stripes() });
    animator.step(1000);
    await see('red', 'red');
  },

  async 'a compressed texture is filled in after play'({ THREE, animator, square, see }) {
    const map = new THREE.CompressedTexture();
    const [mesh] = [-0.5, 0.5].map((x) => square(x, { map }));
    animator.play(mesh, SCROLL);
    // Three blocks of DXT1, each of one 5:6:5 colour.
    const data = new Uint8Array(new Uint16Array([0xf800, 0x07e0, 0x001f].flatMap((color) => [color, color, 0, 0])).buffer);
    const image = { width: 12, height: 4 };
    fill(map, { image, mipmaps: [{ ...image, data }], format: THREE.RGBA_S3TC_DXT1_Format, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter });
    animator.step(1000);
    await see('red', 'lime');
  },

  async 'a colour space that is set late'({ THREE, animator, square, stripes, draw, see }) {
    const map = new THREE.Texture();
    const [mesh] = [-0.5, 0.5].map((x) => square(x, { map }));
    animator.play(mesh, SCROLL);
    fill(map, { image: stripes(['#808080']), ...(THREE.SRGBColorSpace ? { colorSpace: THREE.SRGBColorSpace } : { encoding: THREE.sRGBEncoding }) });
    animator.step(1000);
    const [, grey] = draw();
    await see(grey, THREE.SRGBColorSpace ? [128, 128, 128] : [55, 55, 55]);
  },

  async 'tiling and wrapping that are set late, but not the offset that a motion has'({ THREE, animator, square, stripes, see }) {
    const map = new THREE.Texture();
    const [mesh] = [-0.5, 0.5].map((x) => square(x, { map }));
    animator.play(mesh, 'mode: texture-move; end: 0.2 0; duration: 1000');
    animator.step(1000);
    fill(map, { image: stripes(), wrapS: THREE.MirroredRepeatWrapping, minFilter: THREE.NearestFilter });
    map.repeat.x = 3.2;
    map.offset.x = -0.8;
    await see('red', 'blue');
  },

  async 'a second map that comes late moves in step with the first'({ THREE, animator, square, stripes, see, same }) {
    const { material } = square(-0.5, new THREE.MeshStandardMaterial({ emissive: 'white', emissiveMap: new THREE.CanvasTexture(stripes()) }));
    animator.play(material, SCROLL);
    animator.step(500);
    for (const name of ['normalMap', 'map']) {
      fill(material, { [name]: new THREE.CanvasTexture(stripes()) });
      animator.step(250);
      same(material[name].offset.x, material.emissiveMap.offset.x);
    }
    await see('red', 'black');
  },

  async 'a map or a material that comes late to an array'({ THREE, animator, square, stripes, see }) {
    const meshes = [-0.5, 0.5].map((x) => square(x, [new THREE.MeshBasicMaterial()]));
    for (const mesh of meshes) {
      mesh.geometry.addGroup(0, 6, 0);
      animator.play(mesh, SCROLL);
    }
    await see('white', 'white');
    const map = new THREE.CanvasTexture(stripes());
    fill(meshes[0].material[0], { map });
    meshes[1].material[0] = new THREE.MeshBasicMaterial({ map });
    animator.step(1000);
    await see('red', 'red');
  },

  async 'a render target that was drawn once scrolls round'({ THREE, animator, renderer, scene, flat, square, stripes, see }) {
    const target = new (renderer.isWebGPURenderer ? THREE.RenderTarget : THREE.WebGLRenderTarget)(64, 64);
    const picture = square(0, { map: new THREE.CanvasTexture(stripes()) }, 2);
    renderer.setRenderTarget(target);
    renderer.render(scene, flat);
    renderer.setRenderTarget(null);
    scene.remove(picture);
    const mesh = square(-0.5, { map: target.texture });
    await see('lime', 'black');
    animator.play(mesh, SCROLL);
    animator.step(1000);
    await see('red', 'black');
  },

  async 'copies are made once, and are freed with the original or the material'({ THREE, animator, renderer, square, stripes, see, same }) {
    const maps = [new THREE.CanvasTexture(stripes(['red'])), new THREE.CanvasTexture(stripes(['blue']))];
    const { material } = square(-0.5, { map: maps[0] });
    animator.play(material, SCROLL);
    const counts = [];
    const copies = new Set();
    for (let i = 0; i < 4; i++) {
      material.map = maps[i % 2];
      animator.step(10);
      copies.add(material.map);
      await see(i % 2 ? 'blue' : 'red', 'black');
    }
    same(copies.size, 2);
    for (const thing of [maps[0], material]) {
      const before = renderer.info.memory.textures;
      thing.dispose();
      counts.push(before - renderer.info.memory.textures);
    }
    same(counts.join(), '1,1');
  },
};
