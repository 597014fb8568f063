// The project is the one source of truth: every change goes through `show`, and every view follows it.
import { byId } from './dom';
import { History } from './history';
import { Library } from './models/library';
import { CHARACTER, NAMESAKE, readModel } from './models/model';
import { Plot } from './plot/plot';
import { FADE, isStarter, nextMotion, PRESETS, type Starter } from './presets';
import { Preview, type Click } from './preview/preview';
import {
  addActor, addMotion, CLIP, countMotions, modelOf, MOST_MOTIONS, projectOf, selectedTrack, spareShape, withModel, without, withTrack,
  type Project, type Selection, type Track,
} from './scene/project';
import { overlapsOf } from './scene/overlaps';
import { ownTime, sceneTime, Score, type Cue } from './scene/score';
import { toast } from './share/clipboard';
import type { Stage } from './share/copy';
import type { State } from './share/link';
import { warn } from './views/banner';
import { Clips } from './views/clips';
import { Editor } from './views/editor';
import { Gallery } from './views/gallery';
import { Springs } from './views/springs';
import { Timeline } from './views/timeline';
import { Transport } from './views/transport';

/** The same for edits that one undo should take back together. */
type Cause = object | string;

const same = (a: Project, b: Project): boolean => JSON.stringify(a) === JSON.stringify(b);

/** On a phone, the part that a command has changed may be far from the command's button. */
const reveal = (element: Element): void => element.scrollIntoView({ block: 'nearest' });

export class App {
  private project = projectOf(PRESETS[0].text);
  private score = new Score(this.project);
  private history = new History(this.project);
  private frame = 0;
  private lastFrame?: number;

  private readonly redraw = (): void => {
    this.frame ||= requestAnimationFrame((now) => this.draw(now));
  };
  private readonly library = new Library();
  private readonly editor = new Editor((text) => this.change({ text }, 'typing'));
  private readonly preview = new Preview(this.redraw, (click) => this.click(click));
  private readonly plot = new Plot(
    (text, cause) => this.change({ text }, cause), (time) => this.transport.seek(sceneTime(this.cue!, time)), this.redraw);
  private readonly springs = new Springs((text, cause) => this.change({ text }, cause, false));
  private readonly gallery = new Gallery((preset) => this.choose(preset));
  private readonly timeline = new Timeline({
    select: (place) => this.select(place),
    change: (change, cause) => this.change(change, cause),
    remove: (place) => this.edit(without(this.project, place) ?? projectOf(PRESETS[0].text)),
    seek: (time) => this.transport.seek(time),
  });
  private readonly clips = new Clips((change, cause) => {
    this.edit(withModel(this.project, { ...modelOf(this.project)!, ...change }), cause);
    if (change.clip && !this.transport.playing) this.play();
  });
  private readonly transport = new Transport(() => {
    this.redraw();
    this.onChange(false);
  });

  /** `onChange` hears of each change to `state`, and whether it was an edit. */
  constructor(private readonly onChange: (edited: boolean) => void) {}

  get state(): State {
    const { playing, time } = this.transport;
    // A last good text matters only while the text has an error.
    const objects = this.score.roles.map(({ shape, cues, model }) =>
      ({ shape, motions: cues.map(({ track, error }) => (error ? track : { ...track, good: undefined })), model }));
    const project = { ...this.project, objects };
    return playing ? { project } : { project, time: Math.round(time) };
  }

  /** What there is to copy. While a text has an error there is nothing, and it shows that text. */
  stage(): Stage | undefined {
    const { project, score } = this;
    const wrong = score.cues.find(({ error }) => error);
    if (!wrong) return { project, score, camera: this.preview.viewpoint(), model: this.library.player?.model };
    this.select(wrong.place);
    byId('notes').scrollIntoView({ block: 'center' });
    return undefined;
  }

  open({ project: linked, time }: State): void {
    const project = this.library.resolve(linked);
    if (!this.history.can(-1)) this.history = new History(project);
    else if (!same(project, this.project)) this.history.record(project);
    this.show(project);
    this.transport.seek(time ?? 0, true);
    if (time === undefined) this.play();
  }

  /** Throws an error that says what is wrong with the file, and then changes nothing. */
  async openModel(file: File): Promise<void> {
    const model = await readModel(file);
    const before = modelOf(this.project);
    const [clip = ''] = before && model.clips.has(before.clip) ? [before.clip] : model.clips.keys();
    const name = file.name === CHARACTER ? NAMESAKE : file.name;
    const opened = this.library.add(name, model);
    // It takes the place of a preset, and joins anything else.
    const project = withModel(isStarter(this.project) ? undefined : this.project, { file: name, opened, clip, fade: before?.fade ?? FADE });
    this.start(project);
    if (model.losses.length) warn(`Opened ${file.name}, but ${model.losses.join(', and ')}.`);
  }

  /** -1 undoes, and 1 redoes. */
  travel(steps: number): void {
    this.show(this.history.go(steps));
  }

  togglePlaying(): void {
    this.transport.setPlaying(!this.transport.playing);
  }

  /** To the selected object. It begins when the selected motion ends. */
  addMotion(): void {
    const { project, cue } = this;
    const at = cue && !cue.motion.period ? Math.round(cue.track.at + cue.length) : 0;
    const text = nextMotion(this.score.roles[project.selected[0]].cues.map(({ motion }) => motion));
    if (this.hasRoom()) this.addRow(addMotion(project, { text, at }));
  }

  addObject(): void {
    const shape = spareShape(this.project);
    if (!shape) toast('Every shape is in the scene already.');
    else if (this.hasRoom()) this.addRow(addActor(this.project, shape, { text: nextMotion([]), at: 0 }));
  }

  /** The selected motion, unless that is a model's clip. */
  private get cue(): Cue | undefined {
    return this.score.cueAt(this.project.selected);
  }

  private hasRoom(): boolean {
    const room = countMotions(this.project) < MOST_MOTIONS;
    if (!room) toast(`A scene has room for ${MOST_MOTIONS} motions.`);
    return room;
  }

  private addRow(project: Project): void {
    this.edit(project);
    reveal(this.timeline.selectedRow);
  }

  private play(): void {
    this.transport.setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  }

  private start(project: Project): void {
    this.edit(project);
    this.transport.time = 0;
    this.play();
    if (!this.cue) reveal(byId('clips'));
  }

  /** A motion takes the place of the selected one, in a scene that is the user's own. */
  private choose({ project }: Starter): void {
    const [{ motions: [track], model }] = project.objects;
    const isScene = !!model || countMotions(project) > 1;
    if (isScene && !isStarter(this.project)) toast('This preset is a whole scene. Undo brings yours back.');
    if (isScene || isStarter(this.project)) this.start(project);
    else if (this.cue) this.start(withTrack(this.project, { text: track.text, good: undefined }));
    else if (this.hasRoom()) this.start(addMotion(this.project, track));
  }

  /** It selects another object, or else re-aims a spring. */
  private click(click: Click): void {
    const { project: { objects, selected }, springs, transport } = this;
    const actor = objects.findIndex(({ shape }) => shape === click.shape);
    if (actor >= 0 && actor !== selected[0]) return this.select([actor, objects[actor].model ? CLIP : 0]);
    if (!springs.aims) return;
    // On a timeline, a new `from` would make the object jump where the spring's bar begins.
    const time = this.score.solo ? ownTime(this.cue!, transport.time) : undefined;
    this.change({ text: springs.aimed(click, time) }, undefined, false);
    transport.playOnce(Math.max(0, sceneTime(this.cue!, this.cue!.motion.timeAt(0))));
  }

  private select(selected: Selection): void {
    if (`${selected}` === `${this.project.selected}`) return;
    this.history.amend((this.project = { ...this.project, selected }));
    this.refresh(false);
  }

  /** Changes the selected motion. */
  private change(change: Partial<Track>, cause?: Cause, reframes = true): void {
    const track = selectedTrack(this.project)!;
    const { text, at } = { ...track, ...change };
    const good = this.cue!.still ? undefined : this.cue!.motion.text;
    if (text !== track.text || at !== track.at) this.edit(withTrack(this.project, { text, at, good }), cause, reframes);
  }

  private edit(project: Project, cause?: Cause, reframes = true): void {
    if (same(project, this.project)) return this.onChange(true);
    this.history.record(project, cause);
    this.show(project, reframes);
  }

  private show(project: Project, reframes = true): void {
    this.project = project;
    this.library.play(modelOf(project));
    const last = this.score;
    this.score = new Score(project, this.library.player?.clipLength, this.library.player?.room);
    last.dispose();
    this.transport.show(this.score);
    this.refresh(reframes);
  }

  private refresh(reframes: boolean): void {
    const { project, score, cue } = this;
    const overlaps = overlapsOf(score);
    byId('source').hidden = byId('curves').hidden = !cue;
    byId('clips').hidden = !!cue;
    if (cue) {
      const { track, motion, error } = cue;
      this.editor.show(track.text, error ? [error] : motion.reading.notes);
      this.plot.show(cue, overlaps.filter(({ hidden }) => hidden === cue));
      byId('kind').textContent = motion.parsed.kind;
    } else {
      this.plot.show(undefined, []);
      this.clips.show(modelOf(project)!, this.library.player?.model);
    }
    this.clips.askForFile(this.library.player ? undefined : modelOf(project));
    this.springs.show(cue?.error ? undefined : cue?.motion);
    this.gallery.show(project);
    this.timeline.show(score, project.selected, overlaps);
    this.preview.show(score, cue, reframes);
    byId('undo').setAttribute('aria-disabled', `${!this.history.can(-1)}`);
    byId('redo').setAttribute('aria-disabled', `${!this.history.can(1)}`);
    this.redraw();
    this.onChange(true);
  }

  private draw(now: number): void {
    const { transport, cue, library: { player } } = this;
    const elapsed = now - (this.lastFrame ?? now);
    this.frame = 0;
    if (transport.playing) transport.advance(elapsed);
    player?.pose(transport.time, elapsed);
    const moving = transport.playing || !!player?.fading;
    if (moving) this.redraw();
    this.lastFrame = moving ? now : undefined;
    transport.draw();
    this.timeline.draw(transport.shown);
    if (cue) this.plot.draw(ownTime(cue, transport.time));
    this.preview.draw(transport.time, player?.object);
  }
}
