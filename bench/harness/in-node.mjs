// usage: node in-node.mjs CONTENDER[:VARIANT] WORKLOAD COUNT
// One contender in a process of its own. It speaks as bench/native/main.c does.
import { createInterface } from 'node:readline';
import { getHeapStatistics } from 'node:v8';
import { WORKLOADS } from '../workloads/tracks.mjs';
import { createPlayer, now } from './player.mjs';

const [chosen, workload, count] = process.argv.slice(2);
const [name, variant] = chosen.split(':');
const { prepare } = await import(`../contenders/${name}.mjs`);

// The objects to move are made first, so that only the motions' creation is timed.
const start = await prepare({ name: workload, variant, count: Number(count), ...WORKLOADS[workload] });
const before = now();
const contender = start();
const ms = now() - before;
globalThis.gc();

const player = createPlayer(contender, Number(count), () => getHeapStatistics().used_heap_size);
console.log(JSON.stringify({ ms }));
for await (const line of createInterface({ input: process.stdin })) {
  const [request, number] = line.split(' ');
  console.log(JSON.stringify(player[request](Number(number))));
}
process.exit();
