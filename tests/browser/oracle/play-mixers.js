// Runs in the page: plays a scene of mixer-scenes.mjs, under aframe-extras' `animation-mixer` or under ours.
(() => {
  const NAME = 'animation-mixer';
  const loaded = (el) => el.getObject3D('mesh') ?? new Promise((resolve) => el.addEventListener('model-loaded', resolve));

  const ACTIONS = {
    set: (el, text) => el.setAttribute(NAME, AFRAME.utils.styleParser.parse(text || 'startAt: 0')),
    replace: (el, text) => el.setAttribute(NAME, text, true),
    clear: (el) => el.setAttribute(NAME, { clip: '' }),
    remove: (el) => el.removeAttribute(NAME),
    pause: (el) => el.pause(),
    play: (el) => el.play(),
    load: (el, url) => (el.setAttribute('gltf-model', url), loaded(el)),
  };

  /** A point off each node's origin, its morph weights, and the mean of the matrices that skin it. */
  function poseOf(el) {
    const numbers = [];
    el.object3D.updateMatrixWorld(true);
    el.getObject3D('mesh')?.traverse(({ matrixWorld, morphTargetInfluences = [], skeleton }) => {
      numbers.push(...new THREE.Vector3(0.1, 0.2, 0.3).applyMatrix4(matrixWorld).toArray(), ...morphTargetInfluences);
      skeleton?.update();
      if (skeleton) numbers.push(skeleton.boneMatrices.reduce((sum, part) => sum + part) / skeleton.bones.length);
    });
    return numbers.map((part) => +part.toPrecision(6));
  }

  const hasUnevenClips = (el) => new Set(el.getObject3D('mesh').animations.map(({ tracks }) => tracks.map(({ name }) => name).sort().join())).size > 1;

  window.playMixers = async ({ entities, frames }, url) => {
    const { drive } = window;
    const all = await drive.add(entities.map(({ markup, late }) => `<a-entity ${late ? '' : `gltf-model="${url}"`} ${NAME}="${markup}"></a-entity>`).join(''));
    await Promise.all(all.filter((_, i) => !entities[i].late).map(loaded));
    const unsure = new Set();
    let frame = 0;
    const results = all.map((el, i) => {
      const [events, { reply }] = [[], entities[i]];
      for (const type of ['animation-loop', 'animation-finished']) {
        el.addEventListener(type, ({ bubbles, detail: { action, ...rest } }) => {
          const clip = action.getClip();
          events.push([frame, type, bubbles, clip.name, el.getObject3D('mesh').animations.indexOf(clip), JSON.stringify(rest)].join(' '));
        });
      }
      if (reply) el.addEventListener(reply[0], () => {
        ACTIONS.set(el, reply[1]);
        // Until the next tick, docs/migrating.md allows a difference.
        if (hasUnevenClips(el)) unsure.add(el);
      });
      return { events, poses: [] };
    });
    for (; frame < frames.length; frame++) {
      for (const [i, el] of all.entries()) {
        const [action, text = url] = entities[i].script[frame] ?? [];
        if (action) await ACTIONS[action](el, text);
        if (el.isPlaying) unsure.delete(el);
      }
      drive.step(frames[frame]);
      all.forEach((el, i) => results[i].poses.push(unsure.has(el) ? [] : poseOf(el)));
    }
    all.forEach((el, i) => (results[i].data = JSON.stringify(Object.entries(el.getAttribute(NAME) ?? {}).sort())));
    for (const el of all) el.remove();
    await drive.settle();
    return results;
  };
})();
