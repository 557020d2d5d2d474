// Shows the inspector's report. A frame inherits the page's policy, which allows the report's script by its hash.

/** A frame that holds `html`, and can reach neither the page nor its storage. */
export function reportFrame(html: string): HTMLIFrameElement {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  // Without a base of its own, a link to "#map" would load this page in the frame.
  frame.srcdoc = html
    .replace("base-uri 'none'", "base-uri about:")
    .replace("<head>", '<head><base href="about:srcdoc">');
  return frame;
}
