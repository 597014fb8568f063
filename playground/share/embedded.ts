// The files that a copy embeds, so that the copy works from disk and from any server.
// A page that is opened from disk cannot fetch files, so the build puts their contents in one script, embedded.js.

export type ScriptName = 'aframe.js' | 'inbetween-keyframes.min.js' | 'inbetween-aframe.min.js';

/** The source of each script, and the built-in character as a data URL. */
export type EmbeddedFiles = Readonly<Record<ScriptName | 'character.glb', string>>;

let loading: Promise<EmbeddedFiles> | undefined;

/** Loads the files once. After a failure, the next call tries again. */
export function loadEmbeddedFiles(): Promise<EmbeddedFiles> {
  return (loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), { src: 'embedded.js' });
    script.addEventListener('load', () => resolve((window as unknown as { embeddedFiles: EmbeddedFiles }).embeddedFiles));
    script.addEventListener('error', () => {
      loading = undefined;
      reject(new Error('the playground could not load its file embedded.js'));
    });
    document.head.append(script);
  }));
}
