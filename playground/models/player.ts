// Plays a model's clips. The scrubber sets the clip's time, and a crossfade goes by the wall clock, so it shows while paused.
import type { AnimationClip, Box3, Mesh, SkinnedMesh } from 'three';
import { animateModel, createAnimator, type Motion } from '../../js/three/index';
import { THREE } from '../aframe';
import type { ModelChoice } from '../scene/project';
import { damageOf, restingRoom, type Model } from './model';

const ROOM_STEPS = 16;

export class ModelPlayer {
  /** The model, at the size and in the place that fit the scene. */
  readonly object = new THREE.Group();
  private readonly animator = createAnimator();
  private readonly rig: ReturnType<typeof animateModel>;
  private readonly rooms: Map<AnimationClip, Box3>;
  private playing?: { clip: AnimationClip; motion: Motion };
  private fadeEnd = 0;

  /** Throws if the engine cannot play it, or any one of its clips. */
  constructor(readonly model: Model) {
    const clips = [...model.clips.values()];
    this.object.add(model.root).position.fromArray(model.offset);
    this.object.scale.setScalar(model.scale);
    try {
      this.rig = animateModel(this.animator, model.root, clips);
      this.rooms = new Map(clips.map((clip) => [clip, this.rehearse(clip)]));
    } catch (error) {
      this.animator.dispose();
      throw damageOf(error as Error);
    }
  }

  /** ms; 0 at rest. */
  get clipLength(): number {
    return 1000 * (this.playing?.clip.duration ?? 0);
  }

  /** The space that it takes during its clip. */
  get room(): Box3 {
    return this.playing ? this.rooms.get(this.playing.clip)! : restingRoom();
  }

  get fading(): boolean {
    return this.animator.time < this.fadeEnd;
  }

  /** With no clip of that name, it rests. */
  play({ clip: name, fade }: ModelChoice): void {
    const clip = this.model.clips.get(name);
    if (clip === this.playing?.clip) return;
    const options = { fade: this.playing ? fade : 0 };
    this.fadeEnd = this.animator.time + options.fade;
    if (!clip) this.rig.stop(options);
    this.playing = clip && { clip, motion: this.rig.play(clip, options) };
  }

  pose(time: number, elapsed: number): void {
    this.animator.step(elapsed);
    this.playing?.motion.seek(time);
  }

  /** Plays a clip through, for the room that it needs. Bones stand for a skin, which would take long to measure. */
  private rehearse(clip: AnimationClip): Box3 {
    const [room, part, point] = [restingRoom(), new THREE.Box3(), new THREE.Vector3()];
    const motion = this.rig.play(clip, { repeat: 0 });
    for (let step = 0; step <= ROOM_STEPS; step++) {
      motion.seek((1000 * clip.duration * step) / ROOM_STEPS);
      this.object.updateMatrixWorld(true);
      this.object.traverseVisible((node) => {
        const { geometry } = node as Mesh;
        if (node.type === 'Bone') room.expandByPoint(node.getWorldPosition(point));
        if (!geometry || (node as SkinnedMesh).isSkinnedMesh) return;
        if (!geometry.boundingBox) geometry.computeBoundingBox();
        room.union(part.copy(geometry.boundingBox!).applyMatrix4(node.matrixWorld));
      });
    }
    this.rig.stop();
    if (!Number.isFinite(room.getSize(point).length())) throw new Error(`clip "${clip.name}" moves it to no place that can be shown`);
    return room;
  }
}
