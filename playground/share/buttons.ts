// The three buttons that copy the scene, and what each says afterwards.
import { byId } from '../dom';
import { MOST_EMBEDDED_MEGABYTES } from '../models/model';
import { modelOf } from '../scene/project';
import { warn } from '../views/banner';
import { copy, toast } from './clipboard';
import { leftOut, threeCode } from './code';
import { embeddedModel, type Scenery, type Stage } from './copy';
import { loadEmbeddedFiles } from './embedded';
import { confusedClips, entityMarkup, pageMarkup, scriptFor, waitingProperties } from './markup';

interface Format {
  textOf(scenery: Scenery): string;
  /** Says what to do with the copy. */
  advice(scenery: Scenery): string;
  /** Sentences on how the copy differs from the preview. */
  differences(scenery: Scenery): string[];
}

/** One sentence about the names, or none if there are no names. */
const sentenceOn = (names: string[], sentence: (listed: string) => string): string[] => (names.length ? [sentence(names.join(' and '))] : []);

const clipDifferences = (scenery: Scenery): string[] =>
  sentenceOn(confusedClips(scenery), (clips) => `A-Frame will play ${clips} together. Rename them in the file.`);

function modelDifferences(scenery: Scenery): string[] {
  const { model } = scenery;
  if (!model) return [];
  const tooLarge = `The model is over ${MOST_EMBEDDED_MEGABYTES} MB, so it is not included. Put it beside the page, and open the page from a web server.`;
  return [...(model.hasMesh ? [] : ['The model has no mesh, so the copy will not show it.']), ...(embeddedModel(scenery) ? [] : [tooLarge])];
}

const FORMATS: Record<string, Format> = {
  'copy-html': {
    textOf: entityMarkup,
    advice: (scenery) => `Copied. Paste it into an <a-scene> whose page loads ${scriptFor(scenery)}.`,
    differences: (scenery) => [
      ...clipDifferences(scenery),
      ...sentenceOn(waitingProperties(scenery), (properties) => `The motion will wait, because it has ${properties}.`),
    ],
  },
  'copy-page': {
    textOf: pageMarkup,
    advice: () => 'Copied a whole page. Save it as an .html file and open it.',
    differences: clipDifferences,
  },
  'copy-code': {
    textOf: threeCode,
    advice: () => 'Copied a whole module. It imports three and inbetween/three.',
    differences: ({ score }) => sentenceOn(leftOut(score), (names) => `It leaves out ${names}, which three.js does not have.`),
  },
};

async function copyAs({ textOf, advice, differences }: Format, stage: Stage): Promise<void> {
  const file = modelOf(stage.project)?.file;
  if (file !== undefined && !stage.model) return toast(`Open ${file} first, so that the copy can include it.`);
  const scenery = { ...stage, files: await loadEmbeddedFiles() };
  await copy(textOf(scenery), [advice(scenery), ...differences(scenery), ...modelDifferences(scenery)].join(' '));
}

/** `stageOf` gives undefined while a text has an error. */
export function followCopyButtons(stageOf: () => Stage | undefined): void {
  for (const [id, format] of Object.entries(FORMATS)) {
    byId(id).addEventListener('click', () => {
      const stage = stageOf();
      if (stage) copyAs(format, stage).catch((error: Error) => warn(`Cannot copy: ${error.message}.`));
      else toast('The text has an error. Fix it, then copy.');
    });
  }
  // A browser allows a copy only soon after the click, so load the files ahead. A failure is reported at the click.
  addEventListener('load', () => setTimeout(() => loadEmbeddedFiles().catch(() => undefined)));
}
