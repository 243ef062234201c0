// What differs between node and a browser: reading a file beside the code, and talking to a worker.

const inNode = typeof process !== "undefined" && process.versions?.node !== undefined;

/** The name is not a literal, so that a bundler for browsers does not look for the module. */
function nodeModule<T>(name: string): Promise<T> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);
}

/**
 * Before version 8, `vite dev` serves this code from its cache, node_modules/.vite/deps, and leaves the files
 * beside it behind. This points an address in the cache back into the package.
 */
function outsideViteCache(url: URL): URL {
  return new URL(url.href.replace("/node_modules/.vite/deps/", "/node_modules/nihilo/dist/"));
}

export async function readBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:" && inNode) {
    const files = await nodeModule<typeof import("node:fs/promises")>("fs/promises");
    return new Uint8Array(await files.readFile(url));
  }
  const response = await fetch(outsideViteCache(url));
  if (!response.ok) throw new Error(`${url} could not be fetched: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export interface Thread<Sent> {
  send(message: Sent): void;
  terminate(): void;
}

export async function startWorker<Sent, Received>(
  receive: (message: Received) => void,
  fail: (error: Error) => void,
): Promise<Thread<Sent>> {
  if (inNode) {
    const threads = await nodeModule<typeof import("node:worker_threads")>("worker_threads");
    // The parent's own options, such as --input-type, may not suit a worker.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive).on("error", fail);
    return { send: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
  }
  // Bundlers know a worker by the exact form of the first of these.
  const here = new URL(import.meta.url);
  const inPackage = outsideViteCache(here);
  const worker =
    inPackage.href === here.href
      ? new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
      : new Worker(new URL("./worker.js", inPackage), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => fail(new Error(event.message || "the search's worker could not start"));
  return { send: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
}

/** The worker's side of `startWorker`. */
export async function serve<Received, Sent>(
  answer: (message: Received, send: (reply: Sent) => void) => void,
) {
  if (inNode) {
    const { parentPort } = await nodeModule<typeof import("node:worker_threads")>("worker_threads");
    parentPort?.on("message", (message) => answer(message, (reply) => parentPort.postMessage(reply)));
  } else {
    self.onmessage = (event) => answer(event.data, (reply) => self.postMessage(reply));
  }
}
