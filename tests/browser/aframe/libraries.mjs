// Keyframes with `src`. `other` is a humanoid with other bones and the one clip Stride, and `vrma` is the same as a VRM animation.
export default {
  async "a file with the model's own skeleton gives its clips as they are"({ characters, characterURLs, shows, step, mixins, untilRunning }) {
    await mixins(`<a-asset-item id="same" src="${characterURLs.still}"></a-asset-item>`);
    const all = await characters(['clip: Walk; src: #same', `clip: Walk; src: url(${characterURLs.still})`].map((text) => `keyframes="${text}"`), characterURLs.travelling);
    await untilRunning(all);
    for (const el of all) el.components.keyframes.seek(0);
    step(400);
    for (const el of all) shows(el, [['Walk', 400]]);
  },

  async 'a clip of another skeleton is retargeted, from an asset, a URL or an entity, in a blend and on a timeline'({ characters, characterURLs, step, add, mixins, placeOf, near, untilRunning }) {
    await mixins(`<a-asset-item id="vrma" src="${characterURLs.vrma}"></a-asset-item>`);
    const all = await characters([
      'keyframes="clip: Stride; src: #vrma"',
      `keyframes="clip: Stride; src: ${characterURLs.other}"`,
      'keyframes="clip: Stride; src: #late"',
      'keyframes="blend: Stride 1; src: #vrma"',
      `id="scripted" keyframes-timeline keyframes="clip: Stride; src: url(${characterURLs.other}?again); timeline: #scripted"`,
    ]);
    await add(`<a-entity id="late" gltf-model="url(${characterURLs.other})"></a-entity>`);
    await untilRunning(all);
    for (const el of all) (el.components['keyframes-timeline'] ?? el.components.keyframes).seek(0);
    step(0);
    const starts = all.map((el) => placeOf(el, 'Hips'));
    step(500);
    // Half a cycle travels 0.45 of a leg, and the character's legs are 0.68 long.
    all.forEach((el, i) => near(placeOf(el, 'Hips').sub(starts[i]).toArray(), [0, 0, 0.45 * 0.68], 0.02));
  },

  async 'a wrong src is reported once, with its cause'({ characters, characterURLs, modelURL, step, logged, same }) {
    const cases = [
      ['src: #nowhere', 'there is no element "#nowhere"'],
      [`src: ${characterURLs.other}`, 'there is no clip "Walk"; "'],
      [`src: ${URL.createObjectURL(new Blob(['no model']))}`, 'did not load'],
      [`src: ${characterURLs.still}`, "the entity's model is not a whole humanoid: no bone was found for hips", modelURL],
    ];
    for (const [text, cause, model] of cases) {
      let reports = 0;
      const said = await logged(async () => {
        const { error } = console;
        console.error = (...given) => error(...given, reports++);
        await characters([`keyframes="clip: Walk; ${text}"`], model);
        for (let i = 0; i < 2000 && !reports; i++) await new Promise((resolve) => setTimeout(resolve, 5, step(0)));
        step(10);
        step(10);
      });
      same(said.map((message) => message.text.includes(cause) || message.text), [true]);
    }
  },
};
