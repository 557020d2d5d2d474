// Inspect, Record and Publish.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { serve } from "../scripts/serve.mjs";
import { box, button, castle, choose, commandsFor, demo, download, folder, inFolder, job } from "./rig.mjs";
import { NEEDS_CORPUS, opened, panel, paste, pawprint, PHONE, play, PLAYER, realGames, reload, sees } from "./rig.mjs";
import { SIZES, status, stop, twoParts, visit, WALKTHROUGH } from "./rig.mjs";

after(stop);

const unzip = (name, to) => execFileSync("python3", ["-m", "zipfile", "-e", name, to], { cwd: folder });
const fromFolder = (t, name, options) =>
  visit(t, { ...options, url: pathToFileURL(inFolder(name)).href, offline: true });

/** Has the native binary pass the page's recording, and gives the name of what was downloaded. */
async function passesItsRecording(page, commands) {
  const file = await download(page, await job(page, "Record"));
  const tests = file.endsWith(".zip") ? `${file}-${commands}` : file;
  if (tests !== file) unzip(file, tests);
  pawprint(["test", tests]);
  const text = execFileSync("grep", ["-rh", "--include=*.test", "^> ", tests], { cwd: folder, encoding: "utf8" });
  assert.ok(text.trim().split("\n").length >= commands, text);
  return file;
}

for (const [size, options] of SIZES) {
  test(`Inspect warns, then shows the live state, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await play(page, "east");
    await (await job(page, "Inspect")).click();
    await page.getByRole("dialog").getByText("spoils every puzzle").waitFor();
    await button(page, "Cancel").click();
    assert.equal(await page.locator("iframe").count(), 0);
    await (await job(page, "Inspect")).click();
    await button(page, "Show the report").click();
    const report = page.frameLocator("iframe").locator("body");
    await report.getByRole("heading").first().waitFor();
    assert.match(await report.textContent(), /Village Green\s*the player is here/);
  });

  test(`a fresh game's recording passes, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await paste(page, `${["east", "/undo", ...WALKTHROUGH].join("\n")}\n`);
    assert.equal(await passesItsRecording(page, WALKTHROUGH.length - 1), "demo.test");
  });

  test(`the page publishes a file that plays from a folder, on a ${size}`, async (t) => {
    const page = await opened(t, castle(), options);
    await (await job(page, "Publish")).click();
    await page.getByRole("textbox", { name: "Title" }).fill("The <b>Keep");
    const published = await fromFolder(t, await download(page, button(page, "Download the page")), options);
    await published.getByRole("heading", { name: "The <b>Keep" }).waitFor();
    assert.match(await play(published, "up"), /old stone wall/);
    await reload(published);
    await status(published).getByText("battlements").waitFor();
    await (await job(published, "Inspect")).waitFor();
    await published.getByRole("complementary").getByText("Amstrad").waitFor();
  });
}

test("a resumed game's recording comes with a snapshot, and passes", async (t) => {
  const page = await demo(t);
  await play(page, "get all", "east");
  await reload(page);
  await play(page, "north", "light lantern");
  assert.match(await passesItsRecording(page, 2), /\.zip$/);
});

test("a recording passes after play by frames", async (t) => {
  const page = await demo(t);
  await play(page, "get all");
  await button(page, "Spectrum").click();
  await page.getByLabel("The Spectrum's screen").waitFor();
  await page.keyboard.type("east\n");
  await page.locator(".typed").getByText("east").waitFor({ state: "attached" });
  await button(page, "Story").click();
  await play(page, "north", "i");
  await passesItsRecording(page, 4);
});

for (const name of ["supervivencia", "bardic-rite"]) {
  test(`a recording of ${name} passes`, NEEDS_CORPUS, async (t) => {
    const { path } = realGames().find((game) => game.name === name);
    copyFileSync(path, inFolder(basename(path)));
    const page = await opened(t, path);
    await choose(page, "Time limits", "Off");
    await paste(page, `${commandsFor(path, 20).join("\n")}\n`);
    await passesItsRecording(page, 15);
  });
}

async function hasNoSpoilers(page) {
  assert.match(await play(page, "look", "/hint"), /no hints/);
  await (await job(page, "Transcript")).waitFor();
  assert.equal(await page.getByRole("button", { name: /^(Inspect|Hint)/ }).count(), 0);
}

test("the page's zip for itch.io plays in another site's frame, with no spoilers", async (t) => {
  const page = await demo(t);
  await (await job(page, "Publish")).click();
  await page.getByRole("checkbox", { name: "No spoilers" }).check();
  unzip(await download(page, button(page, "Zip for itch.io")), "itch");
  const [games, shop] = [await serve(folder), await serve(folder)];
  t.after(() => [games, shop].forEach((host) => host.close()));
  const frame = `<iframe src="${games.url}itch/" width="340" height="600"></iframe>`;
  writeFileSync(inFolder("shop.html"), `<meta name="viewport" content="width=device-width">${frame}`);
  const visitor = await visit(t, { ...PHONE, url: `${shop.url}shop.html`, allowed: [games.url, shop.url] });
  await hasNoSpoilers(visitor.frameLocator("iframe"));
});

test("the command line publishes a game in parts, with no spoilers", async (t) => {
  twoParts();
  pawprint(["publish", "courtyard.tap", "cloister.tap", "--no-spoilers", "--player", PLAYER, "-o", "parts.html"]);
  const page = await fromFolder(t, "parts.html");
  await sees(page, "in the courtyard");
  await hasNoSpoilers(page);
  await panel(page, "More");
  await button(page, "Go on in another part").click();
  await page.getByRole("dialog").getByRole("button", { name: "cloister" }).click();
  await sees(page, "in the cloister");
});

test("after one visit, the site plays and publishes with its host gone", async (t) => {
  const host = await serve();
  t.after(host.close);
  const page = await demo(t, { url: host.url, serviceWorkers: "allow" });
  await play(page, "east");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.close();
  await reload(page);
  assert.match(await play(page, "north"), /Bakery/);
  await (await job(page, "Publish")).click();
  await box(await fromFolder(t, await download(page, button(page, "Download the page")))).waitFor();
});
