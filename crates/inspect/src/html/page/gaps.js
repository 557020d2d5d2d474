// Coverage: narrows each list to the lines that hold every word typed, and opens what is jumped to.
{
  const lists = Array.from(document.querySelectorAll("details.gaps"), (list) => ({ list, wasOpen: list.open }));
  const wordsOf = (element) => fold(Array.from(element.querySelectorAll("a, code, span, small, .text"), (part) => part.textContent).join(" "));

  byId("gap-filter")?.addEventListener("input", ({ target }) => {
    const words = fold(target.value).split(/\s+/).filter(Boolean);
    for (const one of lists) {
      const title = fold(one.list.querySelector("h3").firstChild.textContent);
      one.lines ??= Array.from(one.list.querySelectorAll("li"), (line) => [line, title + wordsOf(line)]);
      for (const [line, text] of one.lines) line.hidden = !words.every((word) => text.includes(word));
      const shown = one.lines.filter(([line]) => !line.hidden).length;
      one.list.querySelector(".count").textContent = words.length ? `${shown} of ${one.lines.length}` : shown;
      one.list.open = words.length ? shown > 0 : one.wasOpen;
    }
  });

  addEventListener("hashchange", () => {
    const first = byId(location.hash.slice(1))?.querySelector(":scope > details.gaps");
    if (first) first.open = true;
  });
}
