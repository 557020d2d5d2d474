// Playing in the story view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { anyKey, box, button, castle, choose, demo, download, inFolder, job, log, opened, panel } from "./rig.mjs";
import { paste, PHONE, play, sees, settled, SIZES, status, stop, WALKTHROUGH } from "./rig.mjs";

after(stop);

for (const [size, options] of SIZES) {
  test(`the demo is played to its end on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await play(page, ...WALKTHROUGH.slice(0, 5));
    await paste(page, `${WALKTHROUGH.slice(5).join("\n")}\n`);
    await anyKey(page).click();
    await sees(page, "I never saw her shine so");
    await status(page).getByText("Score 100").waitFor();
    const transcript = readFileSync(inFolder(await download(page, await job(page, "Transcript"))), "utf8");
    assert.deepEqual(transcript.match(/(?<=^> ).*/gm), WALKTHROUGH);
    assert.match(transcript, /WHUMP/);
  });

  test(`a tap on the map walks there, and undo and redo take turns back and forth, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await play(page, "get lantern", "east", "west", "east");
    const isIn = (room) => status(page).getByText(room).waitFor();
    await panel(page, "Map");
    await page.getByRole("listitem").getByText("unlit lantern").waitFor();
    await button(page, "Walk to Kitchen").click();
    await isIn("Kitchen");
    await panel(page, "Map");
    await button(page, "Undo").click();
    await isIn("Green");
    await panel(page, "Map");
    await button(page, "Redo").click();
    await isIn("Kitchen");
  });
}

test("the box has history, completion and paste", async (t) => {
  const page = await demo(t);
  await play(page, "read note", "i");
  await box(page).fill("half");
  const values = [];
  for (const key of ["Up", "Up", "Up", "Down", "Down"]) {
    await box(page).press(`Arrow${key}`);
    values.push(await box(page).inputValue());
  }
  assert.deepEqual(values, ["i", "read note", "read note", "i", "half"]);

  await box(page).fill("get lan");
  await button(page, "lantern").waitFor();
  await box(page).press("Tab");
  await button(page, "lantern").waitFor({ state: "detached" });
  assert.equal(await box(page).inputValue(), "get lantern ");
  await box(page).fill("get bas");
  await button(page, "basket").click();
  assert.equal(await box(page).inputValue(), "get basket ");

  await box(page).fill("");
  await paste(page, "get all\r\neast\r\nnor");
  await status(page).getByText("Green").waitFor();
  assert.equal(await box(page).inputValue(), "nor");
});

const WAYS_ON = {
  "a key": (page) => page.keyboard.press("x"),
  "a tap on the story": (page) => log(page).tap(),
  "a phone's keyboard": (page) => box(page).fill("x"),
};
for (const [way, press] of Object.entries(WAYS_ON)) {
  test(`a wait for a key takes ${way}`, async (t) => {
    const page = await demo(t, PHONE);
    await anyKey(page).waitFor();
    await press(page);
    await sees(page, "Aunt Ada's");
    assert.equal(await anyKey(page).isVisible(), false);
    assert.equal(await box(page).inputValue(), "");
  });
}

test("a time limit runs out, unless the player is typing or has turned them off", async (t) => {
  const page = await opened(t, castle("timed.paw", { edit: (source) => source.replace("TIME 1", "TIME 40") }));
  await page.clock.install();
  const turnsInAMinute = async () => {
    const before = await page.locator(".turn").count();
    await page.clock.fastForward(60_000);
    await settled(page);
    return (await page.locator(".turn").count()) - before;
  };
  await play(page, "fast");
  assert.equal(await turnsInAMinute(), 1);
  await box(page).fill("op");
  assert.equal(await turnsInAMinute(), 0);
  await box(page).fill("");
  await choose(page, "Time limits", "Off");
  assert.equal(await turnsInAMinute(), 0);
});

test("a tune sounds, unless sound is off", async (t) => {
  const before = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.tunes = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.tunes.push(this.buffer.duration);
      start.call(this, when);
    };
  };
  const page = await opened(t, castle("tune.paw", { responses: "OPEN _: BEEP 50 120 DONE;" }), { before });
  // The speaker takes a moment to wake after the first key.
  for (let tries = 0; tries < 50 && !(await page.evaluate(() => window.tunes.length)); tries++) {
    await play(page, "open", "i");
  }
  const [seconds] = await page.evaluate(() => window.tunes.splice(0));
  assert.ok(seconds > 0.4 && seconds < 1.5, `${seconds} s`);
  await choose(page, "Sound", "Off");
  await page.evaluate(() => window.tunes.splice(0));
  await play(page, "open", "i");
  assert.deepEqual(await page.evaluate(() => window.tunes), []);
});

test("a Spanish browser gets the page and the session's notes in Spanish", async (t) => {
  const lines = `look|/undo 9|/undo|/redo|/redo|/saves|/restore|/save a|/restore b|/restore a|/save autosave|xyzzy|oops
    |/undo x|/wait|/verbs|/go 1|/go moon|east|north|/go 1|/undo 2|/redo 2|/part|/tape|/map a.svg|/map a|/record a
    |/udno|/xyzzy|/restart now|/status|/saves|/picture|/script|/help`.split(/\s*\|/);
  const notesIn = async (locale) => {
    const page = await demo(t, { locale });
    await paste(page, `${lines.join("\n")}\n`);
    return { page, notes: await log(page).locator(".note, .turn:last-child dd").allTextContents() };
  };
  const [english, { page, notes }] = [(await notesIn("en-GB")).notes, await notesIn("es-ES")];
  assert.ok(notes.length > lines.length);
  assert.deepEqual(
    notes.filter((note) => english.includes(note)),
    [],
  );
  await button(page, "Deshacer").waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "es");
});
