// A `to` that is made paused. Like a paused timeline, it touches nothing and stops nothing until it is played or sought.
import { Command } from '../engine/exports';
import { ClipMotion } from './clip-motion';
import type { Part } from './part';
import type { Stage } from './stage';

export class PausedCall extends ClipMotion {
  private waits = true;

  constructor(parts: readonly Part[], stage: Stage) {
    super(parts, { lateStart: true, idle: true }, stage);
  }

  override command(command: Command, what: string, number = 0): void {
    const settles = command === Command.Pause || command === Command.SetSpeed || command === Command.SetWeight;
    // A number that the engine is going to refuse must begin nothing.
    if (this.waits && !this.parent && !settles && Math.abs(number) <= 4e12) {
      this.waits = false;
      if (command === Command.Stop) this.cancel();
      else super.command(Command.Restart, what);
    }
    super.command(command, what, number);
  }
}
