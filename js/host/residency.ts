// Which handles stay in the engine.
//
// The engine holds a motion until it is told to remove it, and JavaScript cannot tell when a handle has been dropped:
// finalizers never run in a loop that does not yield. So a handle that does not tick is saved and closed. It then
// holds only JavaScript memory, and is collected like any object. A command opens it again.
//
// A paused run still has layers on its targets, so the targets' owners keep its handle alive, and any use of one of those
// targets opens the handle first.
import { Command, State, StatusBit } from '../engine/exports';
import { statusOf } from '../engine/world';
import type { Handle } from './handle';
import type { Playable } from './playable';
import type { Link, PropertyBinding } from './target';

/** A sweep comes after this many handles have come to rest, or after this many steps. */
const SWEEP_INTERVAL = 64;

/** Whether a motion with this status is running, paused or not, and so has layers on its targets. */
export function isInPlay(status: number): boolean {
  return (status & (StatusBit.State | StatusBit.Dormant)) === State.Running;
}

function bindingsOf({ playable }: Handle): PropertyBinding[] {
  const bindings: PropertyBinding[] = [];
  playable.visit((each) => {
    for (let { binding } = each; binding; binding = binding.next) bindings.push(binding);
  });
  return bindings;
}

/** The objects through which a paused run can be found: the owners of its targets, and the objects it was started on. */
function ownersOf(handle: Handle): Set<object> {
  const owners = new Set(bindingsOf(handle).map(({ target }) => target.owner));
  handle.playable.visit(({ root }) => root && owners.add(root));
  return owners;
}

function isPinned(handle: Handle): boolean {
  if (handle.playable.pinned) return true;
  let moved = !!handle.movedNumbers?.size;
  if (handle.children) handle.playable.visit((each) => (moved ||= !!each.handle?.movedNumbers?.size));
  return moved;
}

export class Residency {
  /** The handles that are open but do not tick, each with the number of sweeps since its last command. */
  private readonly resting = new Map<Handle, number>();
  private newcomers = 0;
  private steps = 0;
  /** The paused runs that have been saved, by each object that `ownersOf` gives. */
  private savedRuns: WeakMap<object, Set<Handle>> | undefined = undefined;
  /** When each object was last given to `animator.stop`, and when each dormant timeline was saved, as counts of stops. */
  private readonly stopMarks = new WeakMap<object, number>();
  private stopCount = 0;

  /** Decides from its status whether a handle with no parent stays in the engine. */
  review(handle: Handle, status: number): void {
    const { playable } = handle;
    if (playable.saved) return;
    const runs = (status & StatusBit.State) === State.Running;
    if (!status || (runs && !(status & StatusBit.Paused))) {
      this.forget(handle);
      if (!status && !playable.removed && handle.stage.pointer) playable.remove();
    } else if (!runs && !handle.patience && !playable.isTimeline && !isPinned(handle)) {
      // Most motions end and are never used again. Timelines, and handles that were used again, get a while longer.
      this.forget(handle);
      playable.save();
      playable.close();
    } else {
      if (!this.resting.has(handle) && !handle.patience) this.newcomers++;
      this.resting.set(handle, 0);
    }
  }

  forget(handle: Handle): void {
    if (this.resting.size) this.resting.delete(handle);
  }

  clear(): void {
    this.resting.clear();
    this.savedRuns = undefined;
  }

  /** Call it when no command or write is under way. `stepped` says that a step has just ended. */
  sweepIfDue(stepped: boolean): void {
    // Pinned handles stay among the resting ones, so the more there are, the less often they are looked through.
    const interval = Math.max(SWEEP_INTERVAL, this.resting.size / 8);
    const crowded = this.newcomers >= interval;
    if (!crowded && !(stepped && this.resting.size && ++this.steps >= interval)) return;
    this.steps = 0;
    if (crowded) this.newcomers = 0;

    const due = new Set<Handle>();
    for (const [handle, sweeps] of this.resting) {
      // A paused run is likely to go on, so only a stream of new handles pushes it out.
      if (!crowded && (handle.status & StatusBit.State) === State.Running) continue;
      this.resting.set(handle, sweeps + 1);
      if (sweeps > handle.patience && !isPinned(handle)) due.add(handle);
    }
    keepSharedRuns(due);
    // Closing a run changes what lies beneath the other runs on its targets, so all are saved first.
    for (const handle of due) this.save(handle);
    for (const handle of due) handle.playable.close();
  }

  /** Opens a handle that has no parent, if it was saved, together with the paused runs that share its targets. */
  wake(handle: Handle): void {
    if (!handle.playable.saved) return;
    const handles = new Set([handle]);
    for (const each of this.savedRuns ? handles : []) {
      for (const owner of ownersOf(each)) {
        for (const run of this.savedRuns!.get(owner) ?? []) if (run.playable.saved) handles.add(run);
        this.savedRuns!.delete(owner);
      }
    }
    try {
      for (const each of handles) each.playable.prepare(false);
      for (const each of handles) if (each.playable.saved && each.playable.index < 0) this.reopen(each);
    } catch (error) {
      for (const each of handles) if (each.playable.saved) each.playable.close();
      throw error;
    }
  }

  /** Opens the saved runs that move this object. Call it before any motion uses the object. */
  wakeOn(owner: object): void {
    const savedRuns = this.savedRuns?.get(owner);
    if (savedRuns) for (const run of savedRuns) this.wake(run);
  }

  /** `animator.stop` is about to stop what was started on an object. Dormant timelines learn of it when they wake. */
  noteStop(root: object): void {
    this.wakeOn(root);
    this.stopMarks.set(root, ++this.stopCount);
  }

  private save(handle: Handle): void {
    const { status } = handle;
    this.resting.delete(handle);
    handle.playable.save();
    if (status & StatusBit.Dormant) this.stopMarks.set(handle.playable, this.stopCount);
    if (!isInPlay(status)) return;
    const savedRuns = (this.savedRuns ??= new WeakMap());
    for (const owner of ownersOf(handle)) savedRuns.set(owner, (savedRuns.get(owner) ?? new Set()).add(handle));
  }

  private reopen(handle: Handle): void {
    const { playable, stage, status } = handle;
    playable.reopen();
    // A handle that is used again and again would otherwise be saved and opened each time.
    handle.patience = 2 * handle.patience + 1;
    this.resting.set(handle, 0);
    if (!(status & StatusBit.Dormant)) return;
    const savedAt = this.stopMarks.get(playable)!;
    playable.visit((each: Playable) => {
      if (each.root && this.stopMarks.get(each.root)! > savedAt && statusOf(stage, each)) {
        stage.engine.wasm.motion_command(stage.pointer, each.index, each.generation, Command.Stop, 0);
      }
    });
  }
}

/** Takes out of `due` each paused run that shares a target with a motion that stays in the engine. */
function keepSharedRuns(due: Set<Handle>): void {
  const bindings = new Map([...due].map((handle) => [handle, bindingsOf(handle)]));
  const leaving = new Map<Link, number>();
  const tally = (handle: Handle, change: number): void => {
    for (const { link } of bindings.get(handle)!) if (link) leaving.set(link, (leaving.get(link) ?? 0) + change);
  };
  for (const handle of due) tally(handle, 1);
  for (let size = -1; size !== due.size; ) {
    size = due.size;
    for (const handle of due) {
      const stays = ({ link }: PropertyBinding): boolean => !!link && (leaving.get(link)! < link.users || !!link.target.live);
      if (!isInPlay(handle.status) || !bindings.get(handle)!.some(stays)) continue;
      due.delete(handle);
      tally(handle, -1);
    }
  }
}
