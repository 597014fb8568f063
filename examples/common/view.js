// The renderer of a three.js example, which draws to the page's canvas at whatever size the layout gives it.
import * as THREE from 'three';

/**
 * A camera's `fov` is its height, so a narrow canvas loses the sides. The camera zooms out as far as it takes to keep
 * all that a canvas `aspect` times as wide as it is high would show. `redraw` is for a page that draws only on demand.
 */
export function makeRenderer(camera, { aspect, redraw, Renderer = THREE.WebGLRenderer, ...options }) {
  const canvas = document.querySelector('canvas');
  const renderer = new Renderer({ canvas, antialias: true, ...options });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;

  function fit() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.zoom = Math.min(1, camera.aspect / aspect);
    camera.updateProjectionMatrix();
  }
  fit();
  new ResizeObserver(() => {
    fit();
    redraw?.();
  }).observe(canvas);
  return renderer;
}
