"use strict";
const byId = (id) => document.getElementById(id);
const shownSection = () => byId(location.hash.slice(1))?.closest("main > section") ?? byId("summary");

// Keeps the length, so that a place in the folded text is the same place in the text.
const fold = (text) => text.replace(/[À-ſ]/g, (letter) => letter.normalize("NFD")[0])
  .replace(/[‘’ʼ´`]/g, "'").replace(/[“”]/g, '"').toLowerCase();

// A row off the screen has only a guessed height. Those around a link's target are laid out before
// the jump, or they would push it away as they grew.
function rowsNear(hash) {
  const REACH = 40;
  const target = byId(hash.slice(1));
  const rows = Array.from(target?.closest("section")?.querySelectorAll(".row") ?? []);
  const isReached = (row) => row.contains(target) || target.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING;
  const place = rows.findIndex(isReached);
  return rows.slice(Math.max(0, place - REACH), place + REACH);
}

function beforeEachJump(prepare) {
  addEventListener("click", (event) => {
    const hash = event.target.closest("a")?.getAttribute("href");
    if (hash) rowsNear(hash).forEach(prepare);
  });
}

// The frame: the controls that need a script, the skip link, and the menu's mark.
{
  for (const control of document.querySelectorAll(".scripted")) control.hidden = false;

  // Following the link would change the address, and so the section on show.
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    byId("content").focus({ preventScroll: true });
  });

  const layOut = (row) => row.classList.add("near");
  beforeEachJump(layOut);
  rowsNear(location.hash).forEach(layOut);
  byId(location.hash.slice(1))?.scrollIntoView();

  // Back and Forward. The offset that a browser keeps goes stale as rows get their true heights, so
  // each step of the history keeps a row, its place on the screen, and the link that was followed.
  const REST_MS = 200;
  const links = Array.from(document.querySelectorAll("main a"));
  let resting;
  history.scrollRestoration = "manual";

  function remember(link = history.state?.link) {
    clearTimeout(resting);
    const section = shownSection();
    const isReached = (row) => row.getBoundingClientRect().bottom > innerHeight / 4;
    const row = Array.from(section.querySelectorAll(".row")).find(isReached) ?? section;
    history.replaceState({ id: row.id, top: row.getBoundingClientRect().top, link }, "");
  }

  function restore() {
    const { id, top, link } = history.state ?? {};
    if (!byId(id)) return;
    rowsNear(`#${id}`).forEach(layOut);
    scrollBy(0, byId(id).getBoundingClientRect().top - top);
    links[link]?.focus({ preventScroll: true });
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a:not(.skip)");
    if (link) remember(links.indexOf(link));
  }, { capture: true });
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(remember, REST_MS);
  });
  addEventListener("popstate", () => clearTimeout(resting));
  addEventListener("hashchange", restore);
  addEventListener("load", restore);

  function markSection() {
    const section = shownSection();
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.hash === `#${section.id}` ? "page" : null;
      if (link.ariaCurrent) link.parentElement.scrollLeft = link.offsetLeft - innerWidth / 3;
    }
  }
  addEventListener("hashchange", markSection);
  markSection();
}
