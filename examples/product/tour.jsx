// All the page's motion: one paused timeline that follows the scroll bar, and springs for the pointer and the swatches.
import { useThree } from '@react-three/fiber';
import { useAnimator, useMotion } from 'inbetween/react';
import { lookAt } from 'inbetween/three';
import { useRef } from 'react';
import { CatmullRomCurve3, Vector3 } from 'three';
import { aluminium, Speaker } from './speaker.jsx';

const LAST_CHAPTER = 4;
const scrollRange = () => document.documentElement.scrollHeight - innerHeight;
const through = (...points) => new CatmullRomCurve3(points.map((point) => new Vector3(...point)));

export function scrollToChapter(chapter) {
  scrollTo(0, (scrollRange() * chapter) / LAST_CHAPTER);
}

/** Each chapter is reached one second after the last. Its label is half way there, which is where the words change. */
function buildTour(animator, camera, speaker) {
  const named = (name) => speaker.getObjectByName(name);
  const [shell, dial, tweeters] = ['shell', 'dial', 'tweeters'].map(named);
  const stack = ['cap', 'woofer', 'tweeters', 'board', 'base'].map(named);
  const focus = new Vector3();
  const tour = animator.timeline({ paused: true });
  const during = (start, end, more) => ({ at: start, dur: end - start, easing: 'ease-in-out-sine', ...more });
  lookAt(animator, camera, focus);

  const toDial = through([0, 2.8, 7.4], [2.6, 4.4, 5.6], [2.4, 6.6, 2.4]);
  // #region dial
  // Up and over, as the marks light one by one.
  tour.to(camera, { position: toDial }, during(0, 1000))
    .to(focus, { y: 0.35 }, during(0, 1000))
    .to(dial.children,
      { scale: 1, 'material.color': '#ffd9a8' },
      during(450, 700, { stagger: { total: 300 } }));
  // #endregion

  const toBack = through([2.4, 6.6, 2.4], [6.2, 4, -0.5], [4.2, 1.5, -5.4]);
  // #region inside
  // Along a curve, as the whole shell fades.
  tour.to(camera, { position: toBack }, during(1000, 2000))
    .to(focus, { y: 0 }, during(1000, 2000))
    .to(shell, { opacity: 0.07 }, during(1300, 1900));
  // #endregion

  tour.to(camera, { position: through([4.2, 1.5, -5.4], [0, 2.4, -9.2], [-6.5, 3.4, -9]) }, during(2000, 3000))
    .to(shell, { opacity: 0, scale: [1.5, 1, 1.5] }, during(2000, 2500));
  // #region apart
  // Each part goes to its own height.
  tour.to(stack, { 'position.y': (index) => 1.9 - index },
      during(2150, 2800, { stagger: 40 }))
    .to(tweeters.children,
      { 'children.0.position.z': 0.95 },
      during(2450, 2850, { stagger: 25 }));
  // #endregion

  // Together again, and back to the front.
  tour.to(camera, { position: through([-6.5, 3.4, -9], [-8.6, 2.6, 0], [-3.4, 2.4, 7]) }, during(3000, 4000))
    .to(tweeters.children, { 'children.0.position.z': 0.52 }, during(3050, 3350))
    .to(stack, { 'position.y': (_, part) => part.position.y }, during(3100, 3600))
    .to(shell, { opacity: 1, scale: 1 }, during(3450, 3900))
    .to(speaker, { scale: [0.92, 1] }, during(3000, 4000));

  for (let chapter = 1; chapter <= LAST_CHAPTER; chapter++) tour.label(`chapter ${chapter}`, { at: 1000 * chapter - 500, onSeek: true });
  return tour;
}

export function Tour({ finish, onChapter }) {
  const camera = useThree((state) => state.camera);
  const aspect = useThree(({ size }) => size.width / size.height);
  const speaker = useRef(null);
  const animator = useAnimator({ reducedMotion: 'auto' });

  useMotion(() => {
    const tour = buildTour(animator, camera, speaker.current).seek(0);
    tour.on('label', ({ name, direction }) => onChapter(Number(name.split(' ')[1]) - (direction < 0 ? 1 : 0)));
    animator.from(speaker.current.parent, { 'position.y': -0.8, 'rotation.y': -90 }, { dur: 1400, easing: 'ease-out-quart' });

    // #region scroll
    // One paused timeline follows the scroll bar,
    // on a spring that smooths a wheel's notches.
    const follow = () => animator.to(tour,
      { fraction: scrollY / scrollRange() },
      { spring: 'smooth' });
    addEventListener('scroll', follow);
    // #endregion
    follow();
    return () => removeEventListener('scroll', follow);
  }, [animator, camera]);

  // #region finish
  // A change of state starts a motion.
  useMotion(
    () => animator.to(aluminium, { color: finish }),
    [animator, finish]);
  // #endregion

  // `fov` is the camera's height, so a narrow scene needs a wider lens.
  useMotion(() => animator.set(camera, { zoom: Math.min(1, aspect / 0.85) }), [animator, camera, aspect]);

  // The timeline moves `scale` too. The hover borrows it, and the next scroll takes it back.
  const hover = (scale) => () => animator.to(speaker.current, { scale }, { spring: 'bouncy' });
  return <group><Speaker ref={speaker} onPointerOver={hover(1.08)} onPointerOut={hover(1)} /></group>;
}
