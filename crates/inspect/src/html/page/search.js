// Search: every row of the report, by its words, whatever their case or accents.
{
  const MOST_SHOWN = 60;
  const SNIPPET_LEAD = 40;
  const SNIPPET_LENGTH = 170;
  const [box, panel, results, tally] = ["query", "found", "results", "tally"].map(byId);
  let index;
  let chosen = 0;

  // A row's own words: not its number, nor the rows that it lists as related.
  function wordsOf(row) {
    const parts = row.querySelectorAll("h3, h4, .text, .finding, .condacts code, .condacts li > span");
    return Array.from(parts, (part) => part.textContent).join(" ").normalize().replace(/\s+/g, " ");
  }

  function buildIndex() {
    return Array.from(document.querySelectorAll("[data-name]"), (row) => {
      const text = row.matches(".row") ? wordsOf(row) : "";
      const name = row.dataset.name;
      return { id: row.id, name, text, foldedName: fold(name), folded: fold(text) };
    });
  }

  // Quotes and stops around what is typed are no part of it, unless they are all there is.
  const bare = (text) => text.replace(/^\p{P}+|\p{P}+$/gu, "").trim() || text;
  const split = (phrase) => phrase.split(" ").map(bare);

  function beginsWord(text, phrase) {
    for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
      if (!/[\p{L}\d]/u.test(text[at - 1] ?? "")) return true;
    }
    return false;
  }

  // Best first: the row so named ("flag 38"), the phrase at a word's start, then all its words.
  function find(phrase) {
    const name = phrase.replace(/ ?[:-] ?/g, " ").replace(/([a-z])(\d)/g, "$1 $2");
    const words = split(phrase);
    const [named, exact, loose] = [[], [], []];
    for (const row of (index ??= buildIndex())) {
      if (row.foldedName === name) named.push(row);
      else if (beginsWord(row.folded, phrase)) exact.push(row);
      else if (words.every((word) => row.folded.includes(word))) loose.push(row);
    }
    return [...named, ...exact, ...loose];
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function snippet({ text, folded }, phrase) {
    const match = [phrase, ...split(phrase)].find((part) => folded.includes(part)) ?? "";
    const start = folded.indexOf(match);
    const end = start + match.length;
    const from = start > SNIPPET_LEAD ? text.lastIndexOf(" ", start - SNIPPET_LEAD) + 1 : 0;
    const to = Math.max(end, from + SNIPPET_LENGTH);
    return [
      (from ? "…" : "") + text.slice(from, start),
      element("mark", text.slice(start, end)),
      text.slice(end, to) + (to < text.length ? "…" : ""),
    ];
  }

  function choose(place) {
    const links = results.children;
    if (!links.length) return box.removeAttribute("aria-activedescendant");
    links[chosen]?.setAttribute("aria-selected", false);
    chosen = (place + links.length) % links.length;
    links[chosen].setAttribute("aria-selected", true);
    box.setAttribute("aria-activedescendant", links[chosen].id);
  }

  function open(isOpen) {
    panel.hidden = !isOpen;
    box.setAttribute("aria-expanded", isOpen);
  }

  function show(most) {
    const phrase = bare(fold(box.value.normalize()).replace(/\p{M}/gu, "").trim().replace(/\s+/g, " "));
    const rows = phrase ? find(phrase) : [];
    const links = rows.slice(0, most).map((row, place) => {
      const link = element("a", element("b", row.name), ...snippet(row, phrase));
      return Object.assign(link, { href: `#${row.id}`, id: `result-${place}`, role: "option", tabIndex: -1 });
    });
    results.replaceChildren(...links);
    tally.textContent = rows.length ? `${rows.length} found` : "Nothing found";
    byId("show-all").hidden = rows.length <= most;
    open(phrase !== "");
    panel.scrollTop = 0;
    choose(0);
  }

  box.addEventListener("input", () => show(MOST_SHOWN));
  box.addEventListener("focus", () => show(MOST_SHOWN));
  byId("show-all").addEventListener("click", () => {
    box.focus();
    show(Infinity);
  });
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      choose(chosen + step);
      results.children[chosen]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") results.children[chosen]?.click();
    else if (event.key === "Escape") box.blur();
    else return;
    event.preventDefault();
  });
  // The box keeps the focus through a click on the panel, so that the panel stays to be clicked.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  results.addEventListener("click", () => {
    box.blur();
    open(false);
  });
  box.parentElement.addEventListener("focusout", (event) => {
    if (!box.parentElement.contains(event.relatedTarget)) open(false);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}
