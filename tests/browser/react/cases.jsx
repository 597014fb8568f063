// Runs in the page. Each case mounts a real Canvas under StrictMode.
import { useAnimations } from '@react-three/drei';
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { useAnimator, useModel, useMotion } from 'inbetween/react';
import { animateInstances, InbetweenError } from 'inbetween/three';
import { Activity, StrictMode, Suspense, use, useEffect, useMemo, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three';

const LINEAR = { dur: 1000, easing: 'linear' };
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isDisposed = (animator) => animator.pointer === 0;

async function until(condition) {
  for (const limit = Date.now() + 60_000; !condition(); await sleep(5)) {
    if (Date.now() > limit) throw new Error(`never came true: ${condition}`);
  }
}

/** `show(children)` resolves once they are committed. `step(ms)` is a frame under `frameloop="never"`. */
function stage(firstLoop) {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  let [shown, seconds] = [undefined, 0];
  const it = {
    frames: 0,
    async show(children, frameloop = firstLoop) {
      const mark = {};
      root.render(
        <StrictMode>
          <Canvas frameloop={frameloop} flat style={{ width: 40, height: 40 }} gl={{ preserveDrawingBuffer: true }}>
            <StrictMode>{children}</StrictMode><Probe mark={mark} />
          </Canvas>
        </StrictMode>,
      );
      await until(() => shown === mark);
      await sleep(0);
    },
    step: (ms) => it.state.advance((seconds += ms / 1000)),
    /** Resolves once ten of the browser's frames have passed with none of Fiber's. */
    async rest() {
      for (let quiet = 0, limit = Date.now() + 60_000; quiet < 10; ) {
        const { frames } = it;
        await new Promise(requestAnimationFrame);
        quiet = it.frames === frames ? quiet + 1 : 0;
        if (Date.now() > limit) throw new Error('it never rests');
      }
    },
    middle() {
      const context = document.createElement('canvas').getContext('2d');
      context.drawImage(it.state.gl.domElement, 0, 0, 40, 40);
      return context.getImageData(20, 20, 1, 1).data.join();
    },
    unmount: () => root.unmount(),
  };
  function Probe({ mark }) {
    it.state = useThree();
    useFrame(() => it.frames++);
    useEffect(() => void (shown = mark));
  }
  return it;
}

export async function strict() {
  const { show, step } = stage('never');
  const log = [];
  let animator, mesh;
  function Box({ x }) {
    mesh = useRef(null);
    animator = useAnimator();
    useMotion(() => animator.from(mesh.current, { 'position.y': 4 }, LINEAR), [animator]);
    useMotion(() => {
      log.push(`start ${x}`);
      animator.to(mesh.current, { 'position.x': x }, LINEAR);
      return () => log.push(`end ${x}`);
    }, [x]);
    // A clean-up of the user's may still give commands.
    useEffect(() => () => animator.stop({}), []);
    useFrame(() => log.push(mesh.current.position.toArray().join(' ')));
    return <mesh ref={mesh} />;
  }
  await show(<Box x={8} />);
  step(250);
  await show(<Box x={8} />);
  await show(<Box x={0} />);
  step(500);
  const before = isDisposed(animator);
  await show(null);
  step(250);
  return { log, disposed: [before, isDisposed(animator)] };
}

export async function demand() {
  const it = stage('demand');
  let animator, mesh;
  function Box() {
    mesh = useRef(null);
    animator = useAnimator();
    useMotion(() => animator.to(mesh.current, { 'position.x': 0 }, { dur: 100 }));
    return <mesh ref={mesh} position-x={-9}><boxGeometry /><meshBasicMaterial color="red" /></mesh>;
  }
  const colors = [];
  const look = async () => (await it.rest(), colors.push(it.middle()));
  await it.show(<Box />);
  await look();
  await sleep(300);

  const [time, woke] = [animator.time, performance.now()];
  let excess;
  const motion = animator.to(mesh.current, { 'material.color': 'blue' }, { dur: 200, delay: 50 });
  motion.on('update', () => (excess ??= animator.time - time - (performance.now() - woke)));
  await motion.finished;
  await look();
  animator.set(mesh.current, { 'material.color': 'lime' });
  await look();
  const paused = animator.to(mesh.current, { 'material.color': 'black' }, LINEAR).pause();
  await it.rest();
  paused.seek(750);
  await look();

  const many = new THREE.InstancedMesh(mesh.current.geometry, new THREE.MeshBasicMaterial(), 1);
  it.state.scene.add(many.translateZ(1));
  const instances = animateInstances(animator, many);
  await it.rest();
  instances.play('attribute: color; from: black; to: #2080c0; dur: 100');
  await look();
  it.unmount();
  await until(() => isDisposed(animator));
  return { colors, sleepCounted: !(excess <= 1) };
}

export async function hidden() {
  const { show, step } = stage('never');
  const target = { x: 0 };
  const xs = [];
  let animator;
  function Mover() {
    animator = useAnimator();
    useMotion(() => animator.to(target, { x: 8 }, LINEAR));
  }
  for (const mode of ['visible', 'hidden', 'visible', 'hidden']) {
    await show(<Activity mode={mode}><Mover /></Activity>);
    step(250);
    xs.push(target.x);
  }
  await show(null);
  return { xs, disposed: isDisposed(animator) };
}

export async function suspended() {
  const { show } = stage('never');
  const made = new Set();
  const loading = sleep(50);
  let kept;
  function Late() {
    const animator = useAnimator();
    made.add(animator);
    use(loading);
    useMotion(() => (kept = animator));
  }
  await show(<Late />);
  await show(<Late />);
  await show(<Late />);
  await until(() => (window.gc(), [...made].every((animator) => animator === kept || isDisposed(animator))));
  return { several: made.size > 1, kept: !isDisposed(kept) };
}

export async function unmountedWhileSuspended() {
  const { show } = stage('never');
  const box = new THREE.Object3D();
  const never = new Promise(() => {});
  const log = [];
  let animator;
  function Mover() {
    animator = useAnimator();
    useMotion(() => {
      animator.set(box, { 'position.x': 3 });
      return () => log.push('end');
    }, [animator]);
  }
  const Waiter = ({ waits }) => waits && use(never);
  for (const waits of [false, true]) await show(<Suspense><Mover /><Waiter waits={waits} /></Suspense>);
  log.push(`${box.position.x} ${isDisposed(animator)}`);
  await show(null);
  await sleep(20);
  return [...log, `${box.position.x} ${isDisposed(animator)}`];
}

export async function cloned() {
  const { show, step } = stage('never');
  const clips = [new THREE.AnimationClip('Right', 1, [new THREE.VectorKeyframeTrack('hip.position', [0, 1], [0, 0, 0, 8, 0, 0])])];
  const [hip, hat] = [Object.assign(new THREE.Bone(), { name: 'hip' }), Object.assign(new THREE.Group(), { name: 'hat' })];
  const source = new THREE.Group().add(hip.add(hat));
  let ref;
  /** Renders bones as drei's component of this name does. */
  function Clone({ object, ref }) {
    const copy = useMemo(() => object.clone(), [object]);
    return <group ref={ref}>{copy.children.map((child) => <primitive key={child.uuid} object={child} />)}</group>;
  }
  function Character() {
    ref = useRef(null);
    const made = useModel(useAnimator(), ref, clips);
    useMotion(() => made?.play('Right'), [made]);
    return <Clone ref={ref} object={source} />;
  }
  await show(<Character />);
  step(0);
  step(250);
  return ref.current.getObjectByName('hat')?.getWorldPosition(new THREE.Vector3()).x;
}

export async function model() {
  const { show, step } = stage('never');
  const clips = [['Left', -8], ['Right', 8]].map(([name, x]) => new THREE.AnimationClip(name, 1, [new THREE.VectorKeyframeTrack('hip.position', [0, 1], [0, 0, 0, x, 0, 0])]));
  const [a, b] = [0, 1].map(() => new THREE.Group().add(Object.assign(new THREE.Object3D(), { name: 'hip' })));
  const models = new Set();
  const xs = [];
  function Character({ root, clip, byRef }) {
    const ref = useRef(null);
    const made = useModel(useAnimator(), byRef ? ref : root, [...clips]);
    useEffect(() => {
      if (!made) return undefined;
      models.add(made);
      const motion = made.play(clip);
      return () => void motion.stop();
    }, [made, clip]);
    return root && <primitive ref={ref} object={root} />;
  }
  for (const element of [
    <Character root={null} clip="Left" />,
    <Character root={a} clip="Left" />,
    <Character root={a} clip="Right" />,
    <Character root={b} clip="Left" />,
    <Character key="again" root={b} clip="Right" byRef />,
    null,
  ]) {
    await show(element);
    await show(element && { ...element });
    step(250);
    xs.push([a, b].map((root) => root.children[0].position.x).join(' '));
  }
  return { xs, models: models.size };
}

/** Gives the world positions of a hat that is inserted late, under drei's mixer and under two components that each call useModel. */
export async function besideDrei() {
  const clips = [new THREE.AnimationClip('Left', 1, [new THREE.VectorKeyframeTrack('hip.position', [0, 1], [0, 0, 0, -8, 0, 0])])];
  function Mixer({ root }) {
    const { actions } = useAnimations(clips, root);
    useEffect(() => void actions.Left.play(), [actions]);
    return null;
  }
  function Model({ root }) {
    const made = useModel(useAnimator(), root, clips);
    useEffect(() => void made?.play('Left'), [made]);
    return null;
  }
  function Character({ players, hasHat }) {
    const root = useRef(null);
    return (
      <>
        <group ref={root}>
          <bone name="hip">
            <bone position-y={1}>{hasHat && <mesh name="hat" position-y={1} />}<mesh /></bone>
          </bone>
        </group>
        {players.map((Player, i) => <Player key={i} root={root} />)}
      </>
    );
  }
  const places = [];
  for (const players of [[Mixer], [Model], [Model, Model]]) {
    const it = stage('never');
    for (const hasHat of [false, true]) {
      await it.show(<Character players={players} hasHat={hasHat} />);
      await it.show(<Character players={players} hasHat={hasHat} />);
      it.step(250);
    }
    places.push(it.state.scene.getObjectByName('hat').matrixWorld.elements.slice(12, 15).join(' '));
    it.unmount();
  }
  return places;
}

export async function oneEngine() {
  let animator;
  const Empty = () => void (animator = useAnimator());
  await stage('never').show(<Empty />);
  return (async () => animator.play({}, 'to: ?'))().catch((error) => error instanceof InbetweenError);
}

export async function becomesManual() {
  const it = stage('always');
  const target = { x: 0 };
  function Mover() {
    const animator = useAnimator();
    useMotion(() => animator.to(target, { x: 2 ** 20 }, { dur: 2 ** 20, easing: 'linear' }));
  }
  await it.show(<Mover />);
  await until(() => target.x > 0);
  await it.show(<Mover />, 'never');
  await it.rest();
  const held = target.x;
  it.step(5000);
  it.step(250);
  it.unmount();
  return { jumped: held > performance.now(), moved: Math.round(target.x - held) };
}

export async function sharedAnimator() {
  const { show, step } = stage('never');
  const [own, a, b] = [0, 1, 2].map(() => ({ x: 0.1 }));
  const seen = [];
  function Child({ animator, target }) {
    useMotion(() => {
      animator.to(target, { x: 8 }, LINEAR);
      animator.to(own, { x: [1, 0] }, { dur: 100, composite: 'add' });
    }, [animator, target]);
  }
  function Parent({ target }) {
    const animator = useAnimator();
    useMotion(() => animator.to(own, { x: 8 }, { dur: 8000, easing: 'linear' }), [animator]);
    return target && <Child animator={animator} target={target} />;
  }
  for (const element of [<Parent target={a} />, <Parent target={b} />, <Parent target={a} />, <Parent />, null]) {
    await show(element);
    step(1000);
    seen.push([Math.round(own.x), a.x, b.x].join(' '));
  }
  return seen;
}
