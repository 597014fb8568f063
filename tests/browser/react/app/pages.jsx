import { useThree } from '@react-three/fiber';
import { useAnimator, useMotion } from 'inbetween/react';

const END = 20;

/** Tells the test where the camera was when the page began, and gives it the timeline to scrub. */
function useTour(animator, name) {
  const camera = useThree((state) => state.camera);
  useMotion(() => {
    const found = [...camera.position, camera.fov];
    const timeline = animator.timeline({ paused: true }).to(camera, { position: [END, 0, 0], fov: 30 }, { easing: 'linear' });
    window.tour = { name: `${name} ${END}`, found, timeline, camera };
  }, [animator, camera]);
}

export function Product() {
  useTour(useAnimator(), 'product');
}

export function About() {
  useTour(useAnimator(), 'about');
}

export function Shared({ animator }) {
  useTour(animator, 'shared');
}
