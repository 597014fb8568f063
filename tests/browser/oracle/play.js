// Runs in the page: plays a scene of scenes.mjs, under A-Frame's own `animation` or under ours.
(() => {
  AFRAME.registerComponent('gauge', { schema: { level: { default: 7 }, on: { default: false }, pair: { type: 'vec2', default: { x: 1, y: 2 } } } });
  AFRAME.registerComponent('heat', { init() { this.el.object3D.userData.heat = 5; } });

  const material = (el) => el.components.material.material;
  const READERS = {
    position: (el) => el.object3D.position.toArray(),
    scale: (el) => el.object3D.scale.toArray(),
    rotation: (el) => el.object3D.rotation.toArray().slice(0, 3),
    visible: (el) => [+el.object3D.visible],
    heat: (el) => [el.object3D.userData.heat],
    opacity: (el) => [material(el).opacity],
    linear: (el) => material(el).color.toArray(),
    color: (el) => material(el).color.clone().convertLinearToSRGB().toArray(),
    glow: (el) => el.components.light.light.color.clone().convertLinearToSRGB().toArray(),
    width: (el) => [el.getAttribute('geometry').width],
    dummy: (el) => [+el.getAttribute('dummy')],
    fresh: (el) => [el.object3D.userData.fresh ?? 0],
    intensity: (el) => [el.components.light.light.intensity],
    level: (el) => [el.getAttribute('gauge').level],
    on: (el) => [+el.getAttribute('gauge').on],
    pair: (el) => Object.values(el.getAttribute('gauge').pair),
  };

  const ACTIONS = {
    emit: (el, type) => el.emit(type, null, false),
    set: (el, name, value) => el.setAttribute(name, value),
    call: (el, name, method) => el.components[name][method](),
    remove: (el, name) => el.removeAttribute(name),
    pause: (el) => el.pause(),
    play: (el) => el.play(),
  };

  const animationsOf = (el) => Object.values(el.components).filter(({ name }) => name === 'animation');

  /** A-Frame fills the place of a component that pauses with its last one, which shifts that one's chain by a frame. */
  function keepTickOrder(scene) {
    scene.removeBehavior = (behavior) => {
      const list = scene.behaviors[behavior.name]?.tick.array ?? [];
      if (list.includes(behavior)) list.splice(list.indexOf(behavior), 1);
    };
  }

  /** Whether an action would run into one of the faults that docs/migrating.md lists. It reads A-Frame's internals. */
  function meetsFault(el, [action, name, method], timers) {
    const all = animationsOf(el);
    const own = el.components[name];
    const hearing = (list) => all.filter(({ data }) => data[list].includes(name));
    // The timer of a delay cannot be paused or taken back.
    if (timers.some(({ callback }) => all.some((component) => component.beginAnimation === callback))) return true;
    if (action === 'emit' && hearing('startEvents').some((one) => one.data.delay && one.animationIsPlaying)) return true;
    if (action !== 'emit' && name && !own) return true;
    // It still hears events once it is disabled, and once it is changed while paused.
    if (action === 'set' || action === 'call') if (!el.isPlaying) return true;
    // Beginning one that has run keeps its old clock, and never completes.
    if (method === 'beginAnimation') return !own.data.enabled || own.time > 0 || own.animationIsPlaying;
    const resumed = method === 'resumeAnimation' ? [own] : action === 'emit' ? hearing('resumeEvents') : [];
    // It does not write a value that is the same as its own last one, though a rival has written since.
    if (all.length > 1 && resumed.some(({ time, data }) => time && /steps|true|^(false|#)/.test([data.to, data.easing, data.round, data.from]))) return true;
    // Two that are resumed side by side fight, and one that is over counts as playing.
    return resumed.some((one) => !one.data.enabled || one.animation.completed || resumed.length > 1 ||
      all.some((other) => other !== one && other.animationIsPlaying));
  }

  /** With `leading`, it is A-Frame's own, and takes out of the scripts what would meet a fault. */
  window.play = async ({ entities, frames }, leading) => {
    let time = 0;
    let timers = [];
    let frame = 0;
    const { setTimeout } = window;
    // A delay is put on the scene's clock.
    window.setTimeout = (callback, delay) =>
      (leading && /beginAnimation/.test(callback.name) ? timers.push({ callback, due: time + delay }) : setTimeout(callback, delay));

    keepTickOrder(document.querySelector('a-scene'));
    const stage = document.createElement('a-entity');
    stage.innerHTML = entities.map(({ markup }) => markup).join('');
    const elements = [...stage.children];
    const events = elements.map(() => []);
    for (const type of ['animationbegin', 'animationcomplete', ...[...'abc'].map((id) => `animationcomplete__${id}`)]) {
      stage.addEventListener(type, ({ target, detail, bubbles }) =>
        events[elements.indexOf(target)].push(`${frame} ${type} ${JSON.stringify(detail)} ${bubbles}`), true);
    }
    await new Promise((resolve) => document.querySelector('a-scene').appendChild(stage).addEventListener('loaded', resolve));

    const values = elements.map(() => []);
    const data = elements.map(() => []);
    /** The first frames of runs that began late or are rounded, in which A-Frame shows a start that it then does not use. */
    const unsure = elements.map(() => []);
    for (; frame < frames.length; frame++) {
      time += frames[frame];
      const due = timers.filter((timer) => timer.due <= time).sort((a, b) => a.due - b.due);
      timers = timers.filter((timer) => timer.due > time);
      for (const { callback } of due) callback();
      const timed = due.map(({ callback }) => callback);
      window.drive.step(frames[frame]);
      // A primitive's attribute gets to its component through a MutationObserver.
      await null;
      entities.forEach(({ read, script }, index) => {
        const el = elements[index];
        values[index].push(READERS[read](el));
        const late = /Animation|^on$/.test(script[frame - 1]?.at(-1));
        if (leading && animationsOf(el).some((one) => one.animationIsPlaying && !one.animation.currentTime &&
          (late || one.data.round || timed.includes(one.beginAnimation)))) unsure[index].push(frame);
        if (leading && script[frame] && (unsure[index].at(-1) === frame || meetsFault(el, script[frame], timers))) script[frame] = null;
        const [action, ...rest] = script[frame] ?? [];
        ACTIONS[action]?.(el, ...rest);
        if (action === 'set') data[index].push(JSON.stringify(el.getAttribute(rest[0]), Object.keys(AFRAME.components.animation.schema).sort()));
      });
    }
    window.setTimeout = setTimeout;
    stage.remove();
    return { entities, values, events, data, unsure };
  };
})();
