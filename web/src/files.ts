// Bytes to and from the player's device, and from a link.

import { h } from "./dom";
import type { Download } from "./protocol";
import { say } from "./words";

/** The command line's limit. */
const MAX_SIZE = 64 << 20;

interface Upload {
  name: string;
  bytes: Uint8Array;
}

export const fromBase64 = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function checkSize(name: string, size: number): void {
  if (size > MAX_SIZE) throw new Error(say("tooLarge", name));
}

export async function read(file: File): Promise<Upload> {
  checkSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export async function fetchGame(address: string): Promise<Upload> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(say("notALink", address));
  const last = url.pathname.split("/").pop() ?? "";
  const name = new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
  // The network's faults are all TypeErrors, and say nothing of their cause.
  const explain = (error: unknown) => {
    throw error instanceof TypeError ? new Error(say("hostRefuses", url.host)) : error;
  };
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(explain);
  if (!response.ok) throw new Error(say("hostAnswers", url.host, String(response.status)));
  checkSize(name, Number(response.headers.get("Content-Length")));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  // A host need not say how much it will send.
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    checkSize(name, (size += chunk.length));
    chunks.push(chunk);
  };
  await response.body?.pipeTo(new WritableStream({ write })).catch(explain);
  return read(new File(chunks, name === "" ? url.host : name));
}

/** A control that looks like a button, and opens the file picker. */
export function picker(label: string, onFile: (file: File) => unknown): HTMLElement {
  const input = h("input", { type: "file", class: "unseen" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) onFile(file);
  });
  return h("label", { class: "button" }, input, label);
}

export function download({ name, bytes }: Download): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL, href), 60_000);
}
