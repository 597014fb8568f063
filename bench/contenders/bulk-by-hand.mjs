// The loops that a three.js programmer writes to move instances to new ends, on typed arrays and reused objects.
import { Matrix4 } from 'three';
import { delayEach, DURATION, endsOf } from '../workloads/layouts.mjs';
import { FRAME_MS } from '../workloads/tracks.mjs';
import { createColoredInstances } from './scene.mjs';

/** @type {import('./scene.mjs').Prepare} */
export function prepare({ name, count }) {
  const { mesh, read } = createColoredInstances(count);
  const { position, color } = endsOf(count);
  const each = delayEach(name, count);
  return () => {
    const [from, to, fromColor, toColor] = [0, 0, 0, 0].map(() => new Float32Array(3 * count));
    const matrices = mesh.instanceMatrix.array;
    const colors = mesh.instanceColor.array;
    const matrix = new Matrix4();
    let frames = 0;

    function aim() {
      for (let i = 0; i < count; i++) {
        for (let c = 0, at = 3 * i; c < 3; c++, at++) {
          from[at] = matrices[16 * i + 12 + c];
          to[at] = position[at];
          fromColor[at] = colors[at];
          toColor[at] = color[at];
        }
      }
    }

    function show(time) {
      const ease = (t) => t * (2 - t);
      const shared = ease(time / DURATION);
      for (let i = 0, x = 0, y = 1, z = 2; i < count; i++, x += 3, y += 3, z += 3) {
        const s = each ? ease(Math.min(1, Math.max(0, (time - i * each) / DURATION))) : shared;
        mesh.setMatrixAt(i, matrix.setPosition(from[x] + (to[x] - from[x]) * s, from[y] + (to[y] - from[y]) * s, from[z] + (to[z] - from[z]) * s));
        colors[x] = fromColor[x] + (toColor[x] - fromColor[x]) * s;
        colors[y] = fromColor[y] + (toColor[y] - fromColor[y]) * s;
        colors[z] = fromColor[z] + (toColor[z] - fromColor[z]) * s;
      }
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
    }

    if (name === 'aiming') return { frame: aim, read: (i) => (i || show(DURATION), read(i)) };
    aim();
    return { frame: () => show(++frames * FRAME_MS), read };
  };
}
