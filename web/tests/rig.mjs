// What the tests and the benchmark share: Chromium, the site on loopback, the native binary, and ways to play.
// Importing this starts one browser; call `after(stop)`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { chromium } from "playwright-core";

import { serve, SITE } from "../scripts/serve.mjs";

export const ROOT = join(import.meta.dirname, "../..");
export const PLAYER = join(SITE, "player.html");
export const PAWPRINT = resolve(process.env.PAWPRINT ?? join(ROOT, "target/debug/pawprint"));

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIZES = Object.entries({ desktop: DESKTOP, phone: PHONE });

/** The native binary runs here and keeps its data here, and downloads come here. */
export const folder = mkdtempSync(join(tmpdir(), "pawprint-"));
export const inFolder = (name) => join(folder, name);
export const site = await serve();
export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim(),
});

export async function stop() {
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
}

/** Runs the native binary on these lines of input, and gives what it prints. Throws if it fails. */
export function pawprint(words, lines = []) {
  const env = { ...process.env, PAWPRINT_DATA: inFolder("data") };
  const input = lines.map((line) => `${line}\n`).join("");
  return execFileSync(PAWPRINT, words, {
    cwd: folder,
    env,
    input,
    stdio: "pipe",
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/**
 * A browser profile for one test, which fails on any page error, any breach of the policy, and any request that is
 * not for the site, `url` or `allowed`. The options are Playwright's, and `before`: a function to run in each page.
 */
export async function visit(t, { url = site.url, allowed = [], before, ...options } = {}) {
  const context = await browser.newContext({ ...DESKTOP, locale: "en-GB", serviceWorkers: "block", ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  const own = ["data:", "blob:", site.url, url, ...allowed];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (it) => /Content Security Policy/.test(it.text()) && faults.push(it.text()));
  context.on("request", (it) => own.some((start) => it.url().startsWith(start)) || faults.push(it.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

// Where these take a `page`, a frame does as well.

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const box = (page) => page.getByRole("textbox", { name: /^(Command|Orden)$/ });
export const log = (page) => page.getByRole("log");
export const sees = (page, text) => log(page).getByText(text).last().waitFor();

/** Visits the site and starts the demo. */
export async function demo(t, options) {
  const page = await visit(t, options);
  await page.getByRole("button", { name: /^(Play the demo|Jugar a la demo)$/ }).click();
  await box(page).waitFor();
  return page;
}

/** Opens a game with the picker: a path, or `{ name, mimeType, buffer }`. */
export const pick = (page, file) => page.getByLabel("Open a game…").setInputFiles(file);

/** Visits the site and opens a PAW game. */
export async function opened(t, file, options) {
  const page = await visit(t, options);
  await pick(page, file);
  await box(page).waitFor();
  return page;
}

/** Writes the tests' small game to `folder`, with responses put before its own, and gives its path. */
export function castle(name = "castle.paw", { responses = "", edit = (source) => source } = {}) {
  const source = readFileSync(join(ROOT, "crates/corpus/src/castle.paw"), "utf8");
  writeFileSync(inFolder(name), edit(source.replace("RESPONSE UNSORTED {", (start) => start + responses)));
  return inFolder(name);
}

/** Writes a tape of two parts: the castle, and the same with a cloister for its courtyard. */
export function twoParts() {
  const tapes = ["courtyard", "cloister"].map((room) => {
    const edit = (source) => `TITLE "${room}";\n${source.replace("in the courtyard", `in the ${room}`)}`;
    pawprint(["build", castle(`${room}.paw`, { edit }), "-o", `${room}.tap`]);
    return readFileSync(inFolder(`${room}.tap`));
  });
  writeFileSync(inFolder("both.tap"), Buffer.concat(tapes));
  return inFolder("both.tap");
}

const CORPUS = process.env.PAWPRINT_CORPUS;

/** The options of a test that needs real games. */
export const NEEDS_CORPUS = { skip: !CORPUS && "PAWPRINT_CORPUS is not set" };

export const realGames = () =>
  readFileSync(join(CORPUS, "games/manifest.tsv"), "utf8")
    .split("\n")
    .map((row) => row.split("\t"))
    .filter(([, , kind]) => kind === "paw")
    .map(([name, file]) => ({ name, path: join(CORPUS, "games", file) }));

/** Commands that a game knows, by turns a move and a response. None touches the tape or quits. */
export function commandsFor(path, count) {
  const { locations, processes } = JSON.parse(pawprint(["inspect", path, "--json"]));
  const { entries } = processes[0];
  const leaves = ({ name }) => ["SAVE", "LOAD", "QUIT"].includes(name);
  const unsafe = entries.filter((entry) => entry.condacts.some(leaves)).map((entry) => entry.verb);
  const responses = entries
    .filter(({ verb }) => /^\p{L}/u.test(verb) && !unsafe.includes(verb))
    .map(({ verb, noun }) => `${verb} ${noun}`.replace(/ [_*]$/, ""));
  const moves = locations.flatMap(({ exits }) => exits.map((exit) => exit.word));
  return Array.from({ length: count }, (_, at) => {
    const commands = at % 2 === 0 && moves.length > 0 ? moves : responses;
    return commands[(at * 37) % commands.length].toLowerCase();
  });
}

export async function drop(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

/** Waits until the story has played all that it was given. */
export const settled = (page) => page.locator(".story:not(.busy)").waitFor();

/** Plays lines in the story view, and gives the text that they added to the log. */
export async function play(page, ...lines) {
  await log(page).evaluate((log) => (window.lastTurn = log.lastElementChild));
  for (const line of lines) {
    await box(page).fill(line);
    await box(page).press("Enter");
  }
  await settled(page);
  return log(page).evaluate((log) => {
    const turns = [...log.children];
    const added = turns.slice(turns.indexOf(window.lastTurn) + 1);
    return added.flatMap((turn) => [...turn.querySelectorAll("p, dt, dd")].map((it) => it.textContent)).join("\n");
  });
}

/** Lines that end in a line break are played, past any waits for a key. */
export async function paste(page, text) {
  await box(page).evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, text);
  await settled(page);
}

export const anyKey = (page) => button(page, "Tap, or press a key");
export const status = (page) => page.getByRole("group", { name: "Status" });

/** Shows "Map", "Saves" or "More", opening the drawer where there is one. */
export async function panel(page, name) {
  const menu = page.getByRole("banner").getByRole("button", { name: /^Men[uú]$/ });
  if ((await menu.isVisible()) && (await page.locator(".drawer.open").count()) === 0) await menu.click();
  await button(page, name).click();
}

export async function closePanel(page) {
  if ((await page.locator(".drawer.open").count()) > 0) await page.getByRole("complementary").press("Escape");
}

export async function choose(page, setting, value) {
  await panel(page, "More");
  await button(page.getByRole("group", { name: setting }), value).click();
  await closePanel(page);
}

/** Shows "More", and gives the button of one of its jobs. */
export async function job(page, name) {
  await panel(page, "More");
  return page.getByRole("complementary").getByRole("button", { name: new RegExp(`^${name}`) });
}

/** Reloads once the page's writes are over: a transaction on all the stores waits for them. */
export async function reload(page) {
  await page.evaluate(async () => {
    const request = indexedDB.open("pawprint");
    await new Promise((done) => (request.onsuccess = done));
    const transaction = request.result.transaction(request.result.objectStoreNames, "readwrite");
    await new Promise((done) => (transaction.oncomplete = done));
  });
  await page.reload();
  await box(page).waitFor();
}

/** Clicks, and gives the name of the file that then arrives in `folder`. */
export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  await file.saveAs(inFolder(file.suggestedFilename()));
  return file.suggestedFilename();
}

const stages = readFileSync(join(ROOT, "assets/demo/tests/walkthrough.test"), "utf8").split(/^\* /m);
const commandsOf = (name) =>
  [...stages.find((stage) => stage.startsWith(name)).matchAll(/^>(\{include\})? (.+)/gm)].flatMap(
    ([, isIncluded, text]) => (isIncluded ? commandsOf(text) : text),
  );

/** The commands that win the demo. */
export const WALKTHROUGH = commandsOf("the moon goes up");
