// Converts the data of an `animation` component to a motion.
import { toText } from '../../engine/definitions';
import { Kind, Type, WIDTHS } from '../../engine/exports';
import { recipeOf } from '../../engine/recipe';
import { spellColor } from '../../engine/values';
import { Handle, holderOf, namesIn, PropertyBinding, ValueMotion, type Loose, type Stage, type Target } from '../../host';
import { ScalarTarget } from '../../host/targets/plain';
import type { Entity } from '../aframe';
import { parserOf } from '../kinds';
import { parseMarkup } from '../markup';
import { entityBinding, RAW_PATH } from '../targets/find';
import { Missing } from '../targets/models';
import { propertyBinding } from '../targets/properties';

/** The text for the properties that decide the values. The component handles the delay and the events itself. */
function textOf({ property, from, to, dur, dir, easing, loop, type, isRawProperty }: Loose, more?: object): string {
  return toText({ property, from, to, dur, dir, easing, loop: `${loop}`, type, isRawProperty, ...more });
}

function bindingOf(el: Entity, data: Loose): PropertyBinding {
  const text = textOf(data);
  const parse = parserOf(recipeOf(text, Kind.Animation));
  const { property, from, isRawProperty } = data;
  try {
    return entityBinding(el, property, (type) => (parseMarkup(text, Kind.Animation, type).flips ? type || Type.Boolean : parse(type)), isRawProperty);
  } catch (error) {
    // A-Frame creates a missing attribute, and with a `from` also a missing number of an object. Pages use that as a timer.
    const names = namesIn(property);
    const raw = isRawProperty || RAW_PATH.test(property);
    const holder = holderOf(el, names);
    if (!(error instanceof Missing) || (raw ? from === '' || !holder : names.length > 1) || parse(Type.None) !== Type.Number) throw error;
    const type = parseMarkup(text, Kind.Animation).flips ? Type.Boolean : Type.Number;
    return raw ? new PropertyBinding(new ScalarTarget(holder!, names[names.length - 1], type)) : propertyBinding(el, property, undefined, type);
  }
}

/** The target's present value, as text. */
export function readStart(el: Entity, data: Loose): string {
  const { target, type, components, ready } = bindingOf(el, data);
  const floats = new Float32Array(4);
  ready?.(target);
  target.read(floats, type === Type.Quaternion);
  const at = components && Math.log2(components);
  // A-Frame reads this angle in radians and then treats it as degrees. Pages rely on that.
  const unit = components && data.property.startsWith('object3D.rotation') ? Math.PI / 180 : 1;
  const numbers = Array.from(floats.subarray(at, at + WIDTHS[type]), (part) => (part || 0) * unit);
  return type === Type.Color ? spellColor(numbers) : numbers.join(' ');
}

/** Wraps a target, so that each number passes through `map` before it is written. */
function mapped({ target, type, components, ready }: PropertyBinding, map: (part: number) => number): PropertyBinding {
  const wrapper: Target = {
    type: target.type === Type.Boolean ? Type.Number : target.type,
    owner: {},
    key: '',
    read: (floats) => target.read(floats, false),
    unlinked: (link) => target.unlinked?.(link),
    write(floats, written, order) {
      for (let i = 0; i < WIDTHS[target.type]; i++) floats[i] = map(floats[i]);
      // Write one angle at a time. Writing all three would use the engine's quaternion, which is of the unmapped
      // angles.
      if (type === Type.Euler) for (const bit of [1, 2, 4]) target.write(floats, bit, order);
      else target.write(floats, written, order);
    },
  };
  return new PropertyBinding(wrapper, type === Type.Boolean ? Type.Number : type, components, () => ready?.(target));
}

function idleMotion(stage: Stage, el: Entity, text: string, binding: PropertyBinding): Handle {
  return new Handle(new ValueMotion(stage, el, recipeOf(text, Kind.Animation), binding.type, () => binding), { idle: true });
}

/** Creates an idle motion. `start` is the value that was read from the target, for use if `from` is empty. */
export function motionOf(stage: Stage, el: Entity, data: Loose, start: string | undefined): Handle {
  // With no `to`, the animation is only a timer.
  if (data.to === '') {
    const unused = new PropertyBinding(new ScalarTarget({}, 'value', Type.Number));
    return idleMotion(stage, el, textOf(data, { property: 'timer', from: 0, to: 1 }), unused);
  }
  let binding = bindingOf(el, data);
  const { flips } = parseMarkup(textOf(data), Kind.Animation, binding.type);
  // A raw colour is blended in the colour space in which three.js stores it.
  const colorSpace = binding.target.convert ? '' : 'srgb';
  const text = textOf(data, flips ? {} : { from: data.from === '' ? start : data.from, colorSpace });
  // A-Frame rounds a whole rotation in radians.
  const unit = binding.type === Type.Euler ? 180 / Math.PI : 1;
  if (flips) binding = mapped(binding, (part) => +(part >= 1));
  else if (data.round && binding.type !== Type.Color) binding = mapped(binding, (part) => Math.round(part / unit) * unit);
  return idleMotion(stage, el, text, binding);
}
