// The engine's thread. It turns requests into calls, and knows nothing of the page or its storage.

import { initSync, parts, Player, Storage } from "../generated/engine.js";
import type { Download, Engine, Frames, Passage, Request, Response } from "./protocol";

type Bytes = Uint8Array<ArrayBuffer>;

/** Of one reply, as JSON. A game that prints in a loop gives megabytes, and laying those out would freeze the page. */
const MOST_TEXT = 100_000;
/** What a picture counts for. */
const PICTURE_SIZE = 1000;

function shorten(passages: Passage[]): Passage[] {
  let room = MOST_TEXT;
  return passages.flatMap((passage): Passage[] => {
    if (room <= 0) return [];
    if (passage.kind === "picture") room -= PICTURE_SIZE;
    if (passage.kind !== "text") return [passage];
    const runs = passage.runs.flatMap((run) => {
      if (room <= 0) return [];
      const kept = "text" in run ? { ...run, text: run.text.slice(0, room) } : run;
      room -= JSON.stringify(kept).length;
      return [kept];
    });
    return [{ ...passage, runs }];
  });
}

/** The engine writes null for what the page leaves out. */
const revive = (key: string, value: unknown) =>
  key === "passages" ? shorten(value as Passage[]) : (value ?? undefined);
const parse = (json: string) => JSON.parse(json, revive) as never;

function engineOver(storage: Storage): Engine {
  let opened: { player: Player; stem: string } | undefined;
  let sampleRate = 0;

  function game() {
    if (!opened) throw new Error("No game is open.");
    return opened;
  }
  const player = () => game().player;
  const sound = () => player().sound() as Float32Array<ArrayBuffer>;
  const download = (ending: string, bytes: Uint8Array): Download => ({
    name: game().stem + ending,
    bytes: bytes as Bytes,
  });

  return {
    put(blobs) {
      for (const { name, bytes, date } of blobs) storage.put(name, bytes, date);
    },
    parts: ({ bytes }) => (bytes ? parse(parts(bytes)) : []),
    open({ name, bytes, part }, resume, hasHints) {
      const next = new Player(storage, name, bytes, part?.entry, part?.number, resume, hasHints, sampleRate);
      opened?.player.free();
      opened = { player: next, stem: name.replace(/\.[^.]*$/, "") };
      return parse(next.opened(resume));
    },
    line: (text) => parse(player().line(text)),
    key: (key) => parse(player().key(key)),
    letTimePass: () => parse(player().let_time_pass()),
    searchOn: () => player().search_on(),
    endSearch: (isCancelled) => parse(player().end_search(isCancelled)),
    sound,
    complete: (typed) => parse(player().complete(typed)),
    setView: (view) => parse(player().set_by_frame(view === "spectrum")),
    listen(rate) {
      sampleRate = rate;
      opened?.player.listen(rate);
    },
    frames(events, count) {
      const frames: Omit<Frames, "samples"> = parse(player().frames(JSON.stringify(events), count));
      const pixels = player().pixels() as Bytes | undefined;
      return { ...frames, ...(pixels && { pixels: new Uint8ClampedArray(pixels.buffer) }), samples: sound() };
    },
    surroundings: () => parse(player().surroundings()),
    cover: () => player().cover(),
    font: () => parse(player().font()),
    saves: () => parse(player().saves()),
    exportSave: (name) => download(name ? ` - ${name}.szx` : ".szx", player().export_save(name)),
    exportPosition: (tape) => ({ name: tape.slice(tape.indexOf("/") + 1), bytes: storage.get(tape) as Bytes }),
    importSave: (name, bytes) => parse(player().import_save(name, bytes)),
    inspect: () => player().inspect(),
    recording: () => download(player().recording_has_snapshots() ? "-test.zip" : ".test", player().recording()),
    publish: (page, title, hasSpoilers, isZip) =>
      download(isZip ? ".zip" : ".html", player().publish(page, title, hasSpoilers, isZip)),
  };
}

function serve(storage: Storage): (event: MessageEvent<Request>) => void {
  const engine = engineOver(storage) as Record<keyof Engine, (...args: unknown[]) => unknown>;
  return ({ data: { id, method, args } }) => {
    let outcome;
    try {
      outcome = { result: engine[method](...args) };
    } catch (error) {
      outcome = { error: error instanceof Error ? error.message : String(error) };
    }
    const blob = (name: string) => ({ name, bytes: storage.get(name), date: storage.written(name) });
    postMessage({ id, written: storage.take_changed().map(blob), ...outcome } satisfies Response);
  };
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
  initSync({ module: data });
  onmessage = serve(new Storage());
};
