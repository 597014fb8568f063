// A stage that runs by itself on the browser's frames, and sleeps while nothing moves.
import type { Stage } from './stage';

/** Returns two functions: one to call when the stage may have work again, and one that ends the loop. */
export function runOnFrames(stage: Stage, draw?: () => void): [wake: () => void, end: () => void] {
  let request: number | undefined;
  let last = 0;
  let ended = false;
  function frame(now: number): void {
    // A frame's timestamp marks its start, which may be earlier than the call that requested the frame.
    const delta = Math.max(0, now - last);
    last += delta;
    try {
      if (stage.pointer) stage.step(delta);
      if (stage.pointer) draw?.();
    } finally {
      request = !ended && stage.active ? requestAnimationFrame(frame) : undefined;
    }
  }
  function wake(): void {
    // A command that starts nothing, such as a seek, may still have changed what is to be drawn.
    if (request !== undefined || ended || !(draw || stage.active)) return;
    last = performance.now();
    request = requestAnimationFrame(frame);
  }
  wake();
  return [wake, () => {
    ended = true;
    if (request !== undefined) cancelAnimationFrame(request);
  }];
}
