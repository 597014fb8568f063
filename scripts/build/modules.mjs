// The wasm modules, and the parts that each is divided into. CONTRIBUTING.md says how to add an export or a part.

/**
 * A part holds all the code and data that its exports reach. Parts may overlap, and a bundle holds the overlap once.
 * @typedef {object} Part
 * @property {string[]} [files] Files of js/wasm. The part has their exports, but for any that a part lists in `exports`.
 * @property {string[]} [exports] Single exports, from any file of the module.
 * @property {string[]} [needs] Parts that always come with this part. `core` comes with every part.
 */

/**
 * @typedef {object} Module
 * @property {string[]} folders The C that is linked with the parts' files. The linker keeps what the exports reach.
 * @property {Record<string, Part>} parts
 */

/** @type {Part} */
const core = { files: ['base.c', 'memory.c', 'objects.c'] };

/** @type {Record<string, Module>} */
export const modules = {
  engine: {
    folders: ['src'],
    parts: {
      core,
      easing: { files: ['clips.c', 'calls.c'], exports: ['spec_ease'] },
      stage: { files: ['worlds.c', 'targets.c'], needs: ['easing'] },
      text: { files: ['definitions.c', 'texts.c'], needs: ['stage'] },
      animator: { exports: ['call_build', 'stagger', 'motion_revert'], needs: ['stage'] },
      timelines: { files: ['timelines.c'], needs: ['stage'] },
      sharing: { files: ['sharing.c'], needs: ['stage'] },
      arrays: { files: ['arrays.c'], needs: ['stage'] },
      instances: { files: ['instances.c'], needs: ['arrays', 'text'] },
      models: { files: ['rigs.c'], needs: ['stage'] },
      ik: { files: ['ik.c'], needs: ['models'] },
      crowds: { files: ['crowds.c'], needs: ['models', 'instances', 'animator'] },
      humanoids: { files: ['humanoids.c'], needs: ['models', 'animator'] },
      retargeting: { files: ['retargeting.c'], needs: ['humanoids'] },
      authoring: { files: ['authoring.c'], needs: ['text'] },
      markup: { files: ['markup.c'], needs: ['text'] },
      dialects: { files: ['dialects.c'], needs: ['markup'] },
    },
  },
  dcl: {
    folders: ['src', 'gltf/reader'],
    parts: { core: { files: [...(core.files ?? []), 'dcl.c', 'dcl_models.c'] } },
  },
  unpacker: { folders: [], parts: { core: { files: ['unpacker.c'] } } },
};
