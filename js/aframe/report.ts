// Tells the author what is wrong with a component's text.
import type { Problem } from '../engine/errors';
import type { TextComponent as Component } from './aframe';
import { withoutFault } from './text';

/** Logs one console message, which includes the element. */
export function report(component: Component, level: 'warn' | 'error', problem: Partial<Problem>): void {
  const { el, attrName, ownText } = component;
  const { text, start = 0 } = problem;
  let message = problem.message!;
  if (text === component.text) {
    // The parser's positions include the mixins' texts, but the author counts from the entity's own text.
    const offset = text.length - ownText.length;
    const inherited = start < offset;
    if (!inherited && offset) {
      const lines = text.slice(offset, start).split('\n');
      message = message.replace(/line \d+, column \d+\)$/, `line ${lines.length}, column ${lines.pop()!.length + 1})`);
    }
    if (!inherited && level === 'error') component.repairedText = withoutFault(ownText, component.kind, start - offset);
    const shownText = inherited ? text : ownText;
    if (shownText && shownText !== el.attributes.getNamedItem(attrName)?.value) message += `\nin: ${shownText.slice(0, 1000)}`;
  }
  console[level](`inbetween: ${attrName}: ${message}`, el);
}
