// The thread that `withProgress` starts. Its `process.stderr` would wait for the busy main thread,
// so it writes to the descriptor.
import { writeSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";

const { hasDrawn, columns, started } = workerData as {
  hasDrawn: Int32Array;
  columns: number;
  started: number;
};
const silentMilliseconds = 700;
let step = "";

parentPort?.on("message", (latest: string) => {
  step = latest;
});

setInterval(() => {
  const elapsed = Date.now() - started;
  if (elapsed < silentMilliseconds || step === "") return;
  // A line that wrapped could not be erased.
  const line = `[${(elapsed / 1000).toFixed(1)}s] ${step}`.slice(0, columns - 1);
  Atomics.store(hasDrawn, 0, 1);
  writeSync(2, `\r${line}\x1b[K`);
}, 100);
