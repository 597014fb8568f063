// A message that stays until it is dismissed, or the user moves on.
import { byId } from '../dom';

export function warn(message: string): void {
  byId('banner-text').textContent = message;
  byId('banner').hidden = false;
}

export function dismiss(): void {
  byId('banner').hidden = true;
}
