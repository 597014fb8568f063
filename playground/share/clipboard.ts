// Copying, and saying so.
import { byId } from '../dom';

/** ms that a toast shows: at least the first, and the second for each letter of a long one. */
const TOAST_TIME = 4000;
const LETTER_TIME = 70;
let timer = 0;

export function toast(message: string): void {
  const element = byId('toast');
  element.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => (element.textContent = ''), Math.max(TOAST_TIME, LETTER_TIME * message.length));
}

/** Where the browser refuses, as on plain HTTP from another machine, it offers the text to copy by hand. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const field = byId<HTMLTextAreaElement>('manual-text');
    field.value = text;
    byId<HTMLDialogElement>('manual').showModal();
    field.select();
  }
}
