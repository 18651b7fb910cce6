/** Runs tasks one at a time, in the order given. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  /** A task whose signal is aborted waits no longer. It must then do nothing that needs its turn. */
  take<T>(task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const earlier = this.last;
    const result = (signal ? untilAborted(earlier, signal) : earlier).then(task);
    this.last = result.catch(() => undefined).then(() => earlier);
    return result;
  }
}

/** Settles as `awaited` does, or with `undefined` once the signal is aborted. */
export async function untilAborted<T>(
  awaited: T,
  signal: AbortSignal | undefined,
): Promise<Awaited<T> | undefined> {
  let stop = (): void => {};
  const aborted = new Promise<undefined>((resolve) => (stop = (): void => resolve(undefined)));
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    return await Promise.race([awaited, aborted]);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
