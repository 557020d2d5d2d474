// What the page costs a player, measured on a published demo. Run it with `npm run bench`, on an idle machine.

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { box, browser, DESKTOP, inFolder, log, pawprint, PLAYER, reload, stop, WALKTHROUGH } from "../tests/rig.mjs";

const STARTS = 5;
const SCROLLBACK = 2000;
const IDLE_SECONDS = 5;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const spread = (ms) => `median ${quantile(ms, 0.5).toFixed(1)} ms, 95% ${quantile(ms, 0.95).toFixed(1)} ms`;
const report = (what, figure, goal) => console.log(`${what.padEnd(36)}${figure}${goal ? `  (goal: ${goal})` : ""}`);

/** In a new profile, so that nothing is cached. */
async function start(url) {
  const page = await browser.newPage(DESKTOP);
  page.setDefaultTimeout(120_000);
  await page.addInitScript(() => {
    window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.until = (isSo) =>
      new Promise((done) => {
        const observer = new MutationObserver(() => isSo() && done(observer.disconnect()));
        observer.observe(document, { subtree: true, childList: true, attributes: true });
      });
    const ready = window.until(() => document.querySelector("[role=log] p")).then(window.painted);
    window.started = ready.then(() => performance.now());
  });
  await page.goto(url);
  return page;
}

/** The time from each Enter to the end of the frame that shows the reply. */
const turnTimes = (page, lines, isPainted = true) =>
  box(page).evaluate(
    async (box, [lines, isPainted]) => {
      const times = [];
      for (box.value of lines) {
        const start = performance.now();
        box.form.requestSubmit();
        await window.until(() => !document.querySelector(".story.busy"));
        if (isPainted) await window.painted();
        times.push(performance.now() - start);
      }
      return times;
    },
    [lines, isPainted],
  );

const frameTimes = (page) =>
  log(page).evaluate(async (log) => {
    const times = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 300; frame++) {
      log.scrollTop -= 200;
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  });

/** Of the page's processes, worker and all. */
async function cpuSeconds() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

const stroll = (turns) => Array.from({ length: turns }, (_, at) => ["east", "i", "west", "read note"][at % 4]);

try {
  pawprint(["publish", "demo", "--player", PLAYER, "-o", "demo.html"]);
  const url = pathToFileURL(inFolder("demo.html")).href;
  report("Published demo", `${(statSync(inFolder("demo.html")).size / 1e6).toFixed(2)} MB`, "under 2.5 MB");

  const starts = [];
  while (starts.length < STARTS) {
    const page = await start(url);
    starts.push(await page.evaluate(() => window.started));
    await page.close();
  }
  report("Time to its prompt", spread(starts), "under 1,000 ms");

  const page = await start(url);
  report("A turn on screen", spread(await turnTimes(page, WALKTHROUGH)), "median under 30 ms");

  await turnTimes(page, ["/restart", "look"]);
  // Lets the last turn's work and garbage be done with.
  await page.waitForTimeout(IDLE_SECONDS * 1000);
  const before = await cpuSeconds();
  await page.waitForTimeout(IDLE_SECONDS * 1000);
  const share = ((await cpuSeconds()) - before) / IDLE_SECONDS;
  report("CPU while the story waits", `${(share * 100).toFixed(1)}% of a core`, "none");

  await turnTimes(page, stroll(SCROLLBACK), false);
  report(`A turn after ${SCROLLBACK} turns`, spread(await turnTimes(page, stroll(100))), "median under 30 ms");
  report("A frame while scrolling back", spread(await frameTimes(page)), "16.7 ms");
  await reload(page);
  report("Resuming with that scrollback", `${(await page.evaluate(() => window.started)).toFixed(0)} ms`);
} finally {
  await stop();
}
