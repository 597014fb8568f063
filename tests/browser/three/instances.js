export default {
  async 'an instance is drawn where and as its motions say, also after the memory has grown'({ THREE, inbetween, animator, scene, see, same }) {
    const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.5, 0.5), new THREE.MeshBasicMaterial(), 1);
    scene.add(mesh);
    const instances = inbetween.animateInstances(animator, mesh);
    instances.play('attribute: position; from: -0.5 0 0; to: 0.5 0 0');
    instances.play('attribute: color; from: #ff0000; to: #2080c0');
    animator.step(0);
    await see('red', 'black');
    animator.step(1000);
    const { buffer } = animator.engine.wasm.memory;
    inbetween.animateInstances(animator, new THREE.InstancedMesh(mesh.geometry, mesh.material, 50_000));
    same(buffer.byteLength, 0);
    await see('black', [32, 128, 192]);
  },
};
