// Runs in the page, after helpers.js: the example character, and the poses that three.js's own mixer gives it.
(() => {
  const { help } = window;
  const meshOf = (el) => el.getObject3D('mesh');
  let reference;

  function poseOf(root, only) {
    const [numbers, nodes] = [[], []];
    root.traverse((node) => (!only || node.name === only) && nodes.push(node));
    // Older loaders add children in the order that they come.
    nodes.sort((a, b) => a.name.localeCompare(b.name)).forEach(({ isBone, position, quaternion, morphTargetInfluences }) => {
      if (isBone) numbers.push(...position.toArray(), ...quaternion.toArray().map((part) => (quaternion.w < 0 ? -part : part)));
      numbers.push(...(morphTargetInfluences ?? []));
    });
    if (!numbers.length) throw new Error('there is nothing to compare');
    return numbers;
  }

  Object.assign(help, {
    /** Resolves to an entity for each string of attributes, once their models have loaded. */
    async characters(list, url = help.characterURLs.still) {
      if (!reference) {
        const [el] = await help.add(`<a-entity gltf-model="url(${help.characterURLs.still})"></a-entity>`);
        await help.loaded(el);
        reference = meshOf(el);
        el.parentNode.removeChild(el);
      }
      const all = await help.add(list.map((more) => `<a-entity gltf-model="url(${url})" ${more}></a-entity>`).join(''));
      await Promise.all(all.map(help.loaded));
      return all;
    },

    /** Resolves once each entity's timeline, or else its keyframes, has had its files and has begun. */
    async untilRunning(all) {
      const isRunning = ({ components }) => (components['keyframes-timeline'] ?? components.keyframes).duration > 0;
      for (let i = 0; i < 2000 && !all.every(isRunning); i++) await new Promise((resolve) => setTimeout(resolve, 5, help.step(0)));
    },

    /** The world position of one of the model's nodes. */
    placeOf(el, name) {
      el.sceneEl.object3D.updateMatrixWorld();
      return new THREE.Vector3().setFromMatrixPosition(meshOf(el).getObjectByName(name).matrixWorld);
    },

    /** `layers` are [clip, ms, weight]. With `only`, just that node is compared. */
    shows(el, layers, only) {
      const mixer = new THREE.AnimationMixer(reference);
      for (const [name, time, weight = 1] of layers) {
        const clip = Object.create(reference.animations.find((each) => each.name === name), { uuid: { value: `${name} ${time}` } });
        Object.assign(mixer.clipAction(clip).play(), { time: time / 1000, weight });
      }
      mixer.update(0);
      const [expected, actual] = [poseOf(reference, only), poseOf(meshOf(el), only)];
      for (const action of [...mixer._actions]) action.stop();
      const miss = Math.max(...expected.map((part, i) => Math.abs(part - actual[i])));
      if (!(miss < 3e-4)) throw new Error(`the pose is ${miss} from ${JSON.stringify(layers)}`);
    },
  });
})();
