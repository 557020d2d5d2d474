// All that differs between the site, which fetches its files, and player.html, which holds them.

import type { Published } from "./protocol";

/** Set by the build. `engine` is an address on the site, and an element's id in the player. */
declare const BUILD: { isSite: boolean; engine: string; worker: string };

export const isSite: boolean = BUILD.isSite;

// The build runs this module first, so the page is still as it was written.
const ownText = isSite ? undefined : `<!doctype html>\n${document.documentElement.outerHTML}`;

// The written policy must allow any host, for `?game=`. Without one, a second policy takes that back.
if (isSite && !new URLSearchParams(location.search).has("game")) {
  const policy = { httpEquiv: "Content-Security-Policy", content: "connect-src 'self'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

async function fetchOwn(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

function unpack(base64: string): Response {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// Not compileStreaming, which fails on a host that gives .wasm the wrong type.
async function compile(): Promise<WebAssembly.Module> {
  const response = isSite ? await fetchOwn(BUILD.engine) : unpack(textOf(BUILD.engine));
  return WebAssembly.compile(await response.arrayBuffer());
}

let engine: WebAssembly.Module | undefined;
let workerAddress: string | undefined;

/** A new worker, which has been sent the compiled engine as its first message. */
export async function startWorker(): Promise<Worker> {
  engine ??= await compile();
  // On the site too, since only a worker from a blob is bound by the page's policy.
  workerAddress ??= URL.createObjectURL(new Blob([BUILD.worker], { type: "text/javascript" }));
  const worker = new Worker(workerAddress);
  worker.postMessage(engine);
  return worker;
}

/** The game that this page was published with. */
export function published(): Published | undefined {
  return (JSON.parse(textOf("published")) as Published | null) ?? undefined;
}

/** The text of player.html, to publish a game in. */
export async function fetchPlayer(): Promise<string> {
  return ownText ?? (await fetchOwn("player.html")).text();
}

/** Makes the site work offline from now on, where the browser allows it. */
export function registerOffline(): void {
  if (!isSite || !("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register("service-worker.js").catch((error: unknown) => {
    console.warn("pawprint will not work offline:", error);
  });
}
