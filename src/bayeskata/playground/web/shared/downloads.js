// Fetching one file, over a connection that may hang.
import { root } from "./page.js";

const STALL_MS = 30_000;

export class Unreachable extends Error {}

export const address = (uri) => root + encodeURI(uri).replace(/[#?]/g, encodeURIComponent);

// `?version` takes the request past the service worker, and past any stale copy on the way.
export async function download({ uri, version }, { patience = STALL_MS, signal, onBytes }) {
  const stall = new AbortController();
  const giveUp = () => stall.abort();
  signal?.addEventListener("abort", giveUp);
  let timer = setTimeout(giveUp, patience);
  const transform = (chunk, stream) => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, patience);
    onBytes?.(chunk.length);
    stream.enqueue(chunk);
  };
  try {
    signal?.throwIfAborted();
    const response = await fetch(`${address(uri)}?version=${version}`, { signal: stall.signal, cache: "no-store" });
    if (!response.ok) throw new Error(response.statusText);
    const body = response.body.pipeThrough(new TransformStream({ transform }));
    return await new Response(body, { headers: response.headers }).blob();
  } catch (cause) {
    throw new Unreachable(uri, { cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
