// Building elements. Strings only ever become text nodes and attribute values, never markup.

type Attributes = Record<string, string | number>;

export function setAttributes<T extends Element>(element: T, attributes: Attributes): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: (Node | string)[]): HTMLElement {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export function svg(tag: string, attributes: Attributes = {}, ...children: (Node | string)[]): SVGElement {
  const element = setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes);
  element.append(...children);
  return element;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Makes `parent` have `count` children. Those that it has stay, so that one in use keeps its focus and its pointer. */
export function keepChildren(parent: Element, count: number, create: (index: number) => Element): void {
  while (parent.children.length > count) parent.lastElementChild!.remove();
  while (parent.children.length < count) parent.append(create(parent.children.length));
}

/** Pixels that a pointer must go to be dragging, and not clicking. */
export const SLACK = 3;

export interface Drag {
  /** The pointer's travel, in pixels. */
  move(dx: number, dy: number): void;
  end?(clicked: boolean): void;
  /** Whether a finger that sets off up or down is dragging too. Otherwise it is scrolling the page. */
  upright?: boolean;
}

/** Follows a mouse, finger or pen from `down` until it lifts. */
export function follow(down: PointerEvent, { move, end, upright }: Drag): void {
  const element = down.currentTarget as HTMLElement;
  const drag = new AbortController();
  const listen = (type: 'pointermove' | 'pointercancel' | 'lostpointercapture', listener: (event: PointerEvent) => void): void =>
    element.addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), drag);
  element.setPointerCapture(down.pointerId);
  let state: 'clicking' | 'dragging' | 'scrolling' = 'clicking';
  listen('pointermove', (event) => {
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    const scrolls = down.pointerType === 'touch' && !upright && Math.abs(dy) >= Math.abs(dx);
    if (state === 'clicking' && Math.hypot(dx, dy) > SLACK) state = scrolls ? 'scrolling' : 'dragging';
    if (state === 'dragging') move(dx, dy);
  });
  listen('pointercancel', () => (state = 'scrolling'));
  listen('lostpointercapture', () => {
    drag.abort();
    end?.(state === 'clicking');
  });
}

/** Which way each arrow key points, with y upwards. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
};
