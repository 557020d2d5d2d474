// The page's end of the worker, and what keeps the worker's blobs and the browser's the same.

import type { Database } from "./database";
import { startWorker } from "./host";
import type { Engine, RemoteEngine, Request, Response, Stored } from "./protocol";

export interface Connection {
  engine: RemoteEngine;
  /** Ends the worker, even in the middle of a turn. Calls that are under way never settle. */
  close(): void;
}

export async function connect(database: Database): Promise<Connection> {
  const [worker, blobs] = await Promise.all([startWorker(), database.blobs()]);
  const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
  let requests = 0;

  const call = (method: keyof Engine, args: unknown[]) =>
    new Promise((resolve, reject) => {
      waiting.set(++requests, { resolve, reject });
      worker.postMessage({ id: requests, method, args } satisfies Request);
    });

  // A session keeps another's autosave only if it knows of it, so each tab tells the rest what it writes.
  const tabs = new BroadcastChannel("pawprint");
  tabs.onmessage = ({ data }: MessageEvent<Stored[]>) => void call("put", [data]);

  worker.onmessage = ({ data }: MessageEvent<Response>) => {
    if (data.written.length > 0) {
      void database.keepBlobs(data.written);
      tabs.postMessage(data.written);
    }
    if ("error" in data) waiting.get(data.id)?.reject(new Error(data.error));
    else waiting.get(data.id)?.resolve(data.result);
    waiting.delete(data.id);
  };
  worker.onerror = (event) => {
    for (const { reject } of waiting.values()) reject(new Error(event.message));
  };
  void call("put", [blobs]);

  const get =
    (_: unknown, method: keyof Engine) =>
    (...args: unknown[]) =>
      call(method, args);
  return {
    engine: new Proxy({}, { get }) as RemoteEngine,
    close() {
      worker.terminate();
      tabs.close();
    },
  };
}
