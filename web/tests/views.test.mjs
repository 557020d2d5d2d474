// Two views of one running game.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { box, button, demo, inFolder, log, panel, pick, play, sees, SIZES, status, stop, visit } from "./rig.mjs";
import { WALKTHROUGH } from "./rig.mjs";

after(stop);

const screen = (page) => page.getByLabel("The Spectrum's screen");

async function show(page, view) {
  await button(page, view).click();
  await (view === "Story" ? box(page) : screen(page)).waitFor();
}

for (const [size, options] of SIZES) {
  test(`what is played in either view is there in the other, on a ${size}`, async (t) => {
    const page = await demo(t, options);
    await show(page, "Spectrum");
    await show(page, "Story");
    await play(page, "get lantern");
    await box(page).fill("half typed");
    await show(page, "Spectrum");
    await page.keyboard.type("get basket\n");
    await page.locator(".typed").getByText("get basket").waitFor({ state: "attached" });
    await show(page, "Story");
    assert.equal(await box(page).inputValue(), "half typed");
    assert.match(await play(page, "i"), /basket.*lantern|lantern.*basket/s);
    await play(page, "/undo 2");
    assert.doesNotMatch(await play(page, "i"), /basket/);
  });
}

test("a switch in the middle of a reply loses none of it", async (t) => {
  const page = await demo(t);
  await play(page, "get all");
  await show(page, "Spectrum");
  await page.keyboard.type("east\n");
  await page.locator(".typed").getByText("east").waitFor({ state: "attached" });
  await show(page, "Story");
  await status(page).getByText("Green").waitFor();
  assert.equal(await log(page).getByText("Village Green", { exact: true }).count(), 1);
});

test("a switch loses no command that was typed ahead", async (t) => {
  const page = await demo(t);
  await box(page).evaluate((box, lines) => {
    for (box.value of lines) box.form.requestSubmit();
    document.querySelector("[data-view=spectrum]").click();
  }, WALKTHROUGH);
  await screen(page).waitFor();
  await show(page, "Story");
  await sees(page, "WHUMP");
});

test("undo works in the Spectrum view", async (t) => {
  const page = await demo(t);
  await play(page, "get all", "east");
  await show(page, "Spectrum");
  await panel(page, "Map");
  await button(page, "Undo").click();
  await page.getByRole("status").getByText("Back one turn.").waitFor();
  await show(page, "Story");
  await status(page).getByText("Kitchen").waitFor();
});

test("a program that is not PAW plays in the Spectrum view", async (t) => {
  writeFileSync(inFolder("border.bas"), '10 BORDER 2\n20 IF INKEY$="g" THEN BORDER 4\n30 GO TO 20\n');
  const page = await visit(t);
  await pick(page, inFolder("border.bas"));
  await screen(page).waitFor();
  const hasBorder = (channel) =>
    page.waitForFunction((channel) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(document.querySelector("canvas"), 0, 0);
      return canvas
        .getImageData(0, 0, 1, 1)
        .data.slice(0, 3)
        .every((level, at) => level > 0 === (at === channel));
    }, channel);
  await hasBorder(0);
  await page.keyboard.press("g", { delay: 200 });
  await hasBorder(1);
  assert.equal(await button(page, "Story").count(), 0);
});
