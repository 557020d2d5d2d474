// The Spectrum view: its keyboards, its pace and its sound.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { button, demo, PHONE, pick, sees, stop, visit } from "./rig.mjs";

after(stop);

const [BLUE, RED, GREEN, YELLOW] = [1, 2, 4, 6];
const TOKENS = { VAL: 0xb0, BEEP: 0xd7, BORDER: 0xe7, INPUT: 0xee, PAUSE: 0xf2 };

/** A tape of one line of BASIC that runs by itself. */
function tape(line) {
  const word = (number) => [number & 0xff, number >> 8];
  const block = (bytes) => [...word(bytes.length + 1), ...bytes, bytes.reduce((sum, byte) => sum ^ byte)];
  const text = line.replace(/\d+/g, 'VAL "$&"').replace(/([A-Z]+) /g, (_, name) => String.fromCharCode(TOKENS[name]));
  const program = [0, 1, ...word(text.length + 1), ...Buffer.from(text, "latin1"), 13];
  const header = [0, 0, ...Buffer.from("program   "), ...word(program.length), ...word(1), ...word(program.length)];
  const buffer = Buffer.from([...block(header), ...block([0xff, ...program])]);
  return { name: "program.tap", mimeType: "application/octet-stream", buffer };
}

/** Waits for the border to have this colour, and tells when it did. */
async function border(page, colour) {
  const time = await page.waitForFunction((colour) => {
    const [red, green, blue] = document.querySelector("canvas")?.getContext("2d").getImageData(0, 0, 1, 1).data ?? [];
    return (blue > 0) + 2 * (red > 0) + 4 * (green > 0) === colour && performance.now();
  }, colour);
  return time.jsonValue();
}

async function run(t, line, options) {
  const page = await visit(t, options);
  await pick(page, tape(`BORDER 1:${line}`));
  await border(page, BLUE);
  return page;
}

async function tap(page, ...names) {
  for (const name of names) await button(page, name).tap();
}

test("a BASIC program takes characters, whatever keys made them", async (t) => {
  const page = await run(t, "INPUT a:BORDER a:PAUSE 0");
  await page.keyboard.type("(11-9)*3");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+5");
  await page.keyboard.type("2\n");
  await border(page, GREEN);
});

test("the touch keyboard latches a shift for one key, repeats a key and deletes", async (t) => {
  const page = await run(t, "INPUT a:BORDER a:PAUSE 0", PHONE);
  await tap(page, "1", "1", "Symbol Shift", "J", "5", "Delete", "9", "Enter");
  await border(page, RED);
});

test("a pasted command reaches the story, and Tab leaves the screen", async (t) => {
  const page = await demo(t);
  await button(page, "Spectrum").click();
  await page.locator("canvas:focus").evaluate((canvas) => {
    const clipboardData = new DataTransfer();
    // The space is for the title page, which waits for a key.
    clipboardData.setData("text/plain", " inventory\n/he");
    canvas.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.locator("output", { hasText: "/he" }).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Keyboard");
  await button(page, "Story").click();
  await sees(page, "inventory");
});

test("a hundred of the program's frames take two seconds, and not a hundred of the display's", async (t) => {
  const page = await run(t, "INPUT a:BORDER a:PAUSE 100:BORDER 6:PAUSE 0");
  await page.keyboard.type("2\n");
  const start = await border(page, RED);
  const seconds = ((await border(page, YELLOW)) - start) / 1000;
  t.diagnostic(`${(100 / seconds).toFixed(1)} frames a second`);
  // A busy machine may be slow, but must never be fast.
  assert.ok(seconds > 1.8, `${seconds} s`);
});

test("a beep reaches the speaker at its pitch, and the speaker then rests", async (t) => {
  function before() {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard.push(this);
      start.call(this, when);
    };
  }
  const page = await run(t, "INPUT a:BEEP a,9:BORDER 6:PAUSE 0", { before });
  await page.keyboard.type("1\n");
  await border(page, YELLOW);
  const pitch = await page.evaluate(() => {
    const buffers = window.heard.slice(-30, -10).map((source) => source.buffer);
    const samples = buffers.flatMap((buffer) => [...buffer.getChannelData(0)]);
    const cycles = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
    return (cycles * buffers[0].sampleRate) / samples.length;
  });
  assert.ok(Math.abs(pitch - 440) < 20, `${pitch} Hz`);
  await page.waitForFunction(() => window.heard[0].context.state === "suspended");
});
