// The groups of commands that a handle treats alike. Each relies on the order of inb_js_command.
import { Command } from '../engine/exports';

/** A begin or a restart. */
export function beginsRun(command: Command): boolean {
  return command <= Command.BeginAt;
}

/** A begin, a seek or a reverse: the commands that read the targets' values. */
export function readsTargets(command: Command): boolean {
  return command <= Command.Reverse;
}

/** A begin, a seek, a reverse or a play: the commands that can bring an idle motion into play. */
export function bringsIntoPlay(command: Command): boolean {
  return command <= Command.Play;
}

/** Every command that sets a clock's time or rate. A timeline's child leaves these to its timeline. */
export function controlsClock(command: Command): boolean {
  return command < Command.Stop;
}
