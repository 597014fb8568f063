// Starts the playground, and ties it to the address bar, the toolbar, the keyboard and dropped files.
import { App } from './app';
import { byId } from './dom';
import { Address } from './share/address';
import { followCopyButtons } from './share/buttons';
import { copy } from './share/clipboard';
import { fromFragment, toFragment } from './share/link';
import { dismiss, warn } from './views/banner';

function followAddress(app: App, address: Address): void {
  const open = (): void => {
    const present = { project: app.state.project };
    try {
      app.open(location.hash ? fromFragment(location.hash) : present);
    } catch (error) {
      app.open(present);
      warn((error as Error).message);
    }
    // The address stays as it came, even if damaged, until something is changed.
    address.hold();
  };
  open();
  addEventListener('hashchange', open);
}

function followButtons(app: App): void {
  followCopyButtons(() => app.stage());
  const actions: Record<string, () => void> = {
    'copy-link': () => void copy(new URL(toFragment(app.state), location.href).href, 'Copied the link.'),
    'add-motion': () => app.addMotion(),
    'add-object': () => app.addObject(),
    'add-model': () => byId('picker').click(),
    'open-missing': () => byId('picker').click(),
    'show-help': () => byId<HTMLDialogElement>('help').showModal(),
    undo: () => app.travel(-1),
    redo: () => app.travel(1),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener('click', action);
}

function followKeys(app: App): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (document.querySelector('dialog[open]')) return;
    if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === 'z' || key === 'y')) {
      app.travel(key === 'y' || event.shiftKey ? 1 : -1);
    } else if (key === ' ' && !(event.target as Element).closest('textarea, button, a')) {
      app.togglePlaying();
    } else {
      return;
    }
    event.preventDefault();
  });
}

function followFiles(app: App): void {
  const picker = byId<HTMLInputElement>('picker');
  const open = ([...files]: FileList): void => {
    // A .gltf may come with its buffers and images.
    const file = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0];
    if (file) app.openModel(file).catch((error: Error) => warn(`Cannot open ${file.name}: ${error.message}.`));
  };
  picker.addEventListener('change', () => {
    open(picker.files!);
    picker.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      byId('drop').hidden = type !== 'dragover';
      if (type === 'drop' && !document.querySelector('dialog[open]')) open(event.dataTransfer.files);
    });
  }
}

byId('dismiss').addEventListener('click', dismiss);
try {
  const address: Address = new Address(() => toFragment(app.state));
  const app = new App((edited) => {
    if (edited) dismiss();
    address.update();
  });
  followAddress(app, address);
  followButtons(app);
  followKeys(app);
  followFiles(app);
} catch (error) {
  warn(`The playground cannot start: ${(error as Error).message}.`);
}
