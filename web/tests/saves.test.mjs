// Autosaves, named saves and the game's own, and storage that fails.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";

import { box, button, castle, closePanel, demo, download, inFolder, log, opened, panel, pawprint } from "./rig.mjs";
import { pick, play, reload, sees, site, SIZES, status, stop, twoParts, visit } from "./rig.mjs";

after(stop);

const isIn = (page, room) => status(page).getByText(room).waitFor();
const lastTurn = (words, lines) =>
  JSON.parse(
    pawprint(["play", ...words, "--json"], lines)
      .trim()
      .split("\n")
      .at(-1),
  );

async function openSave(page, path) {
  await panel(page, "Saves");
  await page.getByLabel("Open a save…").setInputFiles(path);
  await closePanel(page);
}

for (const [size, options] of SIZES) {
  test(`a reload resumes, with the scrollback and the history, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await play(page, "read note", "get lantern", "east", "/help");
    const story = await log(page).textContent();
    await reload(page);
    await isIn(page, "Village Green");
    assert.equal(await log(page).textContent(), story);
    await box(page).press("ArrowUp");
    assert.equal(await box(page).inputValue(), "/help");
    assert.match(await play(page, "i"), /lantern/);
  });

  test(`a named save has its picture, room and date, and outlasts a reload, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await play(page, "east");
    await panel(page, "Saves");
    await page.getByLabel("Name of the save").fill("año 1/2");
    await button(page, "Save").click();
    await closePanel(page);
    await play(page, "north");
    await reload(page);
    await panel(page, "Saves");
    const save = page.getByRole("button", { name: /^Restore.*año 1\/2/ });
    assert.match(await save.textContent(), new RegExp(`Village Green.*${new Date().getFullYear()}`));
    assert.ok(await save.getByRole("img").evaluate((picture) => picture.naturalWidth));
    await save.click();
    await isIn(page, "Village Green");
  });
}

test("where the autosave is behind the scrollback, a reload shows where play goes on", async (t) => {
  const page = await demo(t);
  await play(page, "east", "/restart");
  await reload(page);
  await isIn(page, "Village Green");
  assert.match(await page.locator(".turn").last().textContent(), /Village Green.*Restored/s);
});

test("the game's own SAVE is found by the LOAD of its next part, after a reload", async (t) => {
  const page = await visit(t);
  await pick(page, twoParts());
  await page.getByRole("dialog").getByRole("button", { name: "courtyard" }).click();
  assert.match(await play(page, "up", "get torch", "down", "save", "one", "drop torch"), /position is kept/);
  await reload(page);
  await panel(page, "More");
  await button(page, "Go on in another part").click();
  await page.getByRole("dialog").getByRole("button", { name: "cloister" }).click();
  await sees(page, "in the cloister");
  assert.match(await play(page, "load", "one", "i"), /\ni\n.*torch/s);
  await reload(page);
  assert.match(await play(page, "look"), /in the cloister/);
});

test("an .szx goes to the command line, and comes from it", async (t) => {
  const page = await demo(t);
  await play(page, "get lantern", "east", "/save mine");
  await panel(page, "Saves");
  const file = await download(page, button(page, "Download mine"));
  assert.match(lastTurn(["demo", "--restore", file], ["north", "/save theirs", "i"]).story, /lantern/);
  const theirs = readdirSync(inFolder("data"), { recursive: true }).find((name) => name.endsWith("theirs.szx"));
  await openSave(page, inFolder(`data/${theirs}`));
  await isIn(page, "Bakery");

  const other = await opened(t, castle());
  await openSave(other, inFolder(file));
  await sees(other, "a position of another game");
});

test("a .tap goes to the command line, and comes from it", async (t) => {
  const page = await opened(t, castle());
  await play(page, "up", "get torch", "save", "mine", "look");
  await panel(page, "Saves");
  const file = await download(page, page.getByRole("button", { name: /^Download mine/i }));
  const lines = ["load", "mine", "down", "open door", "north", "get helmet", "save", "theirs", "i"];
  assert.match(lastTurn(["castle.paw", "--tape", file], lines).story, /torch/);
  await openSave(page, inFolder(`data/saves/${readdirSync(inFolder("data/saves")).at(-1)}`));
  await sees(page, "position is kept");
  assert.match(await play(page, "load", "theirs", "i"), /\ni\n.*helmet/s);
});

test("two tabs lose nothing", async (t) => {
  const first = await demo(t);
  await play(first, "get lantern");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await play(first, "east", "/save first");
  await play(second, "get basket", "/save second");
  await play(first, "north");
  await play(second, "read note");
  await first.close();
  await reload(second);
  assert.match(await play(second, "i"), /basket/);
  await panel(second, "Saves");
  for (const save of [/first.*Village Green/, /second.*Kitchen/, /autosave-.*Bakery/]) {
    await second.getByRole("listitem").filter({ hasText: save }).waitFor();
  }
});

async function offersADownload(page) {
  assert.match(await play(page, "get lantern", "east"), /Village Green/);
  await page.getByRole("alert").getByText("not being saved").waitFor();
  const file = await download(page, button(page, "Download a save"));
  assert.match(lastTurn(["demo", "--restore", file], ["i"]).story, /lantern/);
}

test("with storage refused, play goes on and the page offers a download", async (t) => {
  const before = () => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  };
  await offersADownload(await demo(t, { before }));
});

test("with storage full, play goes on, and all is saved once there is room", async (t) => {
  const page = await visit(t, { url: `${site.url}icon.svg` });
  const devTools = await page.context().newCDPSession(page);
  const origin = new URL(site.url).origin;
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(site.url);
  await button(page, "Play the demo").click();
  await offersADownload(page);
  await play(page, "/save cramped");
  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await play(page, "north");
  await button(page, "Download a save").waitFor({ state: "detached" });
  await reload(page);
  await isIn(page, "Bakery");
  await play(page, "/restore cramped");
  await isIn(page, "Village Green");
});
