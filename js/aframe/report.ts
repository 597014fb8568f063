// Tells the author what is wrong with a component's text.
import type { Problem } from '../engine/errors';
import type { TextComponent as Component } from './aframe';
import { withoutFault } from './text';

/** One console message, which shows the element. */
export function report(component: Component, level: 'warn' | 'error', problem: Partial<Problem>): void {
  const { el, attrName, own } = component;
  const { text, start = 0 } = problem;
  let message = problem.message!;
  if (text === component.text) {
    // The parser saw the mixins' texts ahead of the entity's own, but the author counts from the latter.
    const offset = text.length - own.length;
    const inherited = start < offset;
    if (!inherited && offset) {
      const lines = text.slice(offset, start).split('\n');
      message = message.replace(/line \d+, column \d+\)$/, `line ${lines.length}, column ${lines.pop()!.length + 1})`);
    }
    if (!inherited && level === 'error') component.mended = withoutFault(own, component.kind, start - offset);
    const counted = inherited ? text : own;
    if (counted && counted !== el.attributes.getNamedItem(attrName)?.value) message += `\nin: ${counted.slice(0, 1000)}`;
  }
  console[level](`inbetween: ${attrName}: ${message}`, el);
}
