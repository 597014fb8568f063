// Opens the example pages for a test.

/** A desktop, and a phone held both ways. */
export const SCREENS = [{ width: 1280, height: 720 }, { width: 360, height: 640 }, { width: 640, height: 320 }];

/** Resizes the window, and waits until the page's observers have heard of it. */
export async function resize(page, screen) {
  await page.setViewportSize(screen);
  await page.evaluate(() => new Promise((resolve) => new ResizeObserver(() => setTimeout(resolve)).observe(document.documentElement)));
}

/**
 * A three.js page whose frames the test gives, by `frame(ms)`. The window has its `scene`, `renderer` and `camera`.
 * With `draws`, the first frame is really drawn.
 */
export function openThree(browser, path, { viewport = { width: 130, height: 281 }, draws = false } = {}) {
  const prepare = (page) => page.addInitScript((drawsOnce) => {
    let [next, time] = [];
    performance.now = () => (time ??= document.timeline.currentTime);
    window.requestAnimationFrame = (callback) => ((next = callback), 1);
    const onlyPose = (scene, camera) => {
      Object.assign(window, { scene, camera });
      for (const object of [scene, camera]) object.updateMatrixWorld();
    };
    // three.js announces each scene and renderer to this.
    window.__THREE_DEVTOOLS__ = {
      dispatchEvent({ detail }) {
        window[detail.isScene ? 'scene' : 'renderer'] = detail;
        if (detail.isWebGLRenderer && !drawsOnce) detail.render = onlyPose;
      },
    };
    window.frame = (ms) => {
      const callback = next;
      next = undefined;
      time = performance.now() + ms;
      callback?.(time);
      window.renderer.render = onlyPose;
    };
  }, draws);
  return browser.open(path, { prepare, viewport });
}
