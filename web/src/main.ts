// Starts the page, and goes between the library and a game.

import { Database } from "./database";
import { ask } from "./dialogs";
import { h } from "./dom";
import { type Connection, connect } from "./engine";
import { fetchGame, fromBase64, read } from "./files";
import { published, registerOffline } from "./host";
import { library } from "./library";
import { Play } from "./play";
import type { GameFile, Opened, RemoteEngine } from "./protocol";
import { applySettings } from "./settings";
import { Speaker } from "./sound";
import { say } from "./words";

const DEMO: GameFile = { name: "demo" };
const DEMO_TITLE = "The Moon is Late";

const app = document.getElementById("app") ?? document.body;
const game = published();
const database = new Database();
const message = h("p", { class: "message", role: "alert" });
let isKept = true;
let sampleRate = 0;
let playing: { play: Play; connection: Connection } | undefined;
/** Counts what the player has asked for, so that a game that is slow to load cannot replace a later one. */
let asked = 0;

const speaker = new Speaker((rate) => {
  sampleRate = rate;
  void playing?.connection.engine.listen(rate);
});

function leave(): void {
  playing?.play.stop();
  playing?.connection.close();
  playing = undefined;
}

/** Leaves the game's id in the address, so that a reload goes on with it. */
function remember(id?: string): void {
  if (!game) history.replaceState(null, "", location.pathname + (id ? `#${id}` : ""));
}

async function showLibrary(): Promise<void> {
  leave();
  remember();
  document.title = "pawprint";
  const actions = {
    playDemo: () => attempt(() => Promise.resolve(DEMO)),
    open: (file: File) => attempt(() => read(file)),
    resume: (id: string) => attempt(() => database.file(id), true),
    forget: (id: string) => database.forget(id).then(showLibrary),
    redraw: showLibrary,
  };
  const cards = await database.cards();
  if (!playing) app.replaceChildren(library(cards, actions, message));
}

/** A damaged autosave is told of, and the game starts afresh; the earlier ones are still there. */
async function open(engine: RemoteEngine, file: GameFile): Promise<Opened> {
  const hasHints = game?.hasSpoilers ?? true;
  try {
    return await engine.open(file, true, hasHints);
  } catch (error) {
    const opened = await engine.open(file, false, hasHints);
    opened.update.notes.unshift((error as Error).message);
    return opened;
  }
}

async function start(connection: Connection, given: GameFile, isPartChosen: boolean, turn: number): Promise<boolean> {
  const { engine } = connection;
  const parts = isPartChosen ? [] : await engine.parts(given);
  if (turn !== asked) return false;
  const names = parts.map((part) => part.name);
  const part = parts.length > 0 ? parts[(await ask(say("choosePart"), [], names)) ?? -1] : given.part;
  if (parts.length > 0 && !part) return false;
  const file = { ...given, ...(part && { part }) };
  if (sampleRate) void engine.listen(sampleRate);
  const opened = await open(engine, file);
  if (turn !== asked) return false;

  leave();
  const name = file.bytes ? file.name + (part ? ` (${part.name})` : "") : DEMO_TITLE;
  const title = game?.title ?? name;
  const onLeave = game ? undefined : showLibrary;
  const hasSpoilers = game?.hasSpoilers ?? true;
  const play = new Play({ engine, database, speaker, opened, title, hasSpoilers, onLeave });
  playing = { play, connection };
  // The tap that opened the game may have woken the speaker since.
  if (sampleRate) void engine.listen(sampleRate);
  if (!game) await database.keepFile(opened.id, file);
  remember(opened.id);
  document.title = game ? title : `${title} · pawprint`;
  play.showHealth(isKept);
  await play.start(app);
  return true;
}

/** Opens a game in a worker of its own. If that fails, whatever was on the page lives on. */
async function attempt(get: () => Promise<GameFile | undefined>, isPartChosen = false): Promise<void> {
  const turn = ++asked;
  let connection: Connection | undefined;
  message.replaceChildren(h("span", { class: "faint" }, say("loading")));
  try {
    const file = await get();
    connection = file && (await connect(database));
    if (file && connection && (await start(connection, file, isPartChosen, turn))) connection = undefined;
    if (turn === asked) message.replaceChildren();
  } catch (error) {
    if (playing && playing.connection === connection) leave();
    const text = error instanceof Error ? error.message : String(error);
    message.replaceChildren(playing ? "" : h("span", { class: "error" }, text));
    playing?.play.complain(error);
  }
  connection?.close();
}

function takeDrops(): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (game) void playing?.play.importSave(file);
    else void attempt(() => read(file));
  });
}

/** Where a phone's keyboard covers the page and does not shrink it, the page shrinks itself. */
function fitViewport(): void {
  const fit = () => {
    if (!visualViewport || visualViewport.scale > 1.01) return;
    document.documentElement.style.setProperty("--height", `${String(visualViewport.height)}px`);
    if (playing) scrollTo(0, 0);
  };
  visualViewport?.addEventListener("resize", fit);
}

async function main(): Promise<void> {
  applySettings();
  takeDrops();
  fitViewport();
  for (const type of ["pointerup", "keydown"]) addEventListener(type, speaker.wake.bind(speaker), true);
  database.onHealth = (health) => {
    isKept = health;
    playing?.play.showHealth(health);
  };
  if (game) {
    app.replaceChildren(h("main", { class: "library" }, h("h1", {}, game.title), message));
    const { name, base64, part } = game;
    const file = { name, ...(base64 && { bytes: fromBase64(base64) }), ...(part && { part }) };
    return attempt(() => Promise.resolve(file), true);
  }
  const [id, link] = [location.hash.slice(1), new URLSearchParams(location.search).get("game")];
  if (id) await attempt(() => database.file(id), true);
  if (!playing) await showLibrary();
  if (!playing && link) await attempt(() => fetchGame(link));
  registerOffline();
}

void main();
