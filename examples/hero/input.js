// The keyboard, the pointer and the buttons, as one reading for each frame. None of this is inbetween's.

const ACTION_KEYS = { Space: 'jump', KeyF: 'attack' };
const MOVEMENT_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'];
/** Radians for each second that a key is held, and for each pixel of a drag. */
const KEY_TURN = 2.6;
const DRAG_TURN = 0.008;

/** Calls `move` with each event of a drag that begins on the element, and then `end`. */
function onDrag(element, move, end) {
  let last;
  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    move((last = event), event);
  });
  element.addEventListener('pointermove', (event) => {
    if (event.pointerId !== last?.pointerId) return;
    move(event, last);
    last = event;
  });
  element.addEventListener('lostpointercapture', () => {
    last = undefined;
    end?.();
  });
}

export function makeInput() {
  const held = new Set();
  const pressed = new Set();
  const pushed = [0, 0];
  const stick = [0, 0];
  let dragged = 0;

  addEventListener('keydown', (event) => {
    const action = ACTION_KEYS[event.code];
    // Space still opens the file chooser, when that has the focus.
    if (event.ctrlKey || event.metaKey || event.altKey || (event.code === 'Space' && event.target.type === 'file')) return;
    if (action || MOVEMENT_KEYS.includes(event.code)) event.preventDefault();
    if (action && !event.repeat) pressed.add(action);
    held.add(event.code);
  });
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('blur', () => held.clear());
  for (const button of document.querySelectorAll('form button')) {
    // A second finger gives no click, and the Enter key gives only a click.
    button.addEventListener('pointerdown', () => pressed.add(button.value));
    button.addEventListener('click', ({ detail }) => detail || pressed.add(button.value));
  }
  onDrag(document.querySelector('canvas'), (event, last) => (dragged += event.clientX - last.clientX));

  const pad = document.getElementById('stick');
  function push(x, y) {
    const length = Math.max(Math.hypot(x, y), 1);
    [pushed[0], pushed[1]] = [x / length, y / length];
    pad.style.setProperty('--knob', `${24 * pushed[0]}px ${-24 * pushed[1]}px`);
  }
  onDrag(pad, ({ clientX, clientY }) => {
    const { x, y, width } = pad.getBoundingClientRect();
    push((2 * (clientX - x)) / width - 1, 1 - (2 * (clientY - y)) / width);
  }, () => push(0, 0));

  const axis = (positive, negative) => held.has(positive) - held.has(negative);

  /** `stick` is [right, forwards], at most 1 long. `turn` is in radians, to the left. */
  function read(seconds) {
    const wanted = [pushed[0] + axis('KeyD', 'KeyA'), pushed[1] + axis('KeyW', 'KeyS') + axis('ArrowUp', 'ArrowDown')];
    const length = Math.max(Math.hypot(...wanted), 1);
    // A key is either up or down, so the stick takes about a sixth of a second to follow.
    for (const i of [0, 1]) stick[i] += Math.max(-6 * seconds, Math.min(wanted[i] / length - stick[i], 6 * seconds));
    const turn = KEY_TURN * seconds * axis('ArrowLeft', 'ArrowRight') - DRAG_TURN * dragged;
    dragged = 0;
    return { stick, turn, jumps: pressed.delete('jump'), attacks: pressed.delete('attack') };
  }
  return { read };
}
