// Takes a search result's excerpt from the page's prose. Sphinx's own begins with the menus.

if (typeof Search !== "undefined") {
  // An excerpt needs its page, which cannot be fetched from a folder.
  DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";

  Search.makeSearchSummary = (html, stems, anchor) => {
    const [BEFORE, LENGTH] = DOCUMENTATION_OPTIONS.LANGUAGE === "en" ? [80, 240] : [30, 100];
    const page = new DOMParser().parseFromString(html, "text/html");
    const part = page.getElementById(anchor.slice(1)) ?? page.querySelector("article");
    part.querySelectorAll(".notebook-link, .hk-toy, .headerlink").forEach((node) => node.remove());
    for (const formula of part.querySelectorAll(".math")) {
      const tex = formula.textContent.slice(2, -2);
      formula.replaceWith(/[\\^_]/.test(tex) ? "…" : tex);
    }
    // The index knows a word with and without its hyphens, and with either s or z.
    const patterns = [...stems].map(
      (stem) => new RegExp([...stem].join("-?").replaceAll("z", "[sz]"), "i"),
    );
    const score = (text) => patterns.filter((pattern) => pattern.test(text)).length;
    const texts = [...part.querySelectorAll("p")].map((p) => p.textContent.replace(/\s+/g, " "));
    // Of equal matches, a sentence says more than a table's cell.
    const rank = (text) => 2 * score(text) + (text.length > BEFORE);
    const [text = ""] = texts.sort((a, b) => rank(b) - rank(a));
    const found = patterns.map((pattern) => text.search(pattern)).find((at) => at >= 0) ?? 0;
    // Chinese has no spaces to cut at.
    const cuts = [...text.matchAll(/[ ，。；]/g)].map(({ index }) => index + 1);
    const start = cuts.findLast((at) => at <= found - BEFORE) ?? 0;
    const end = cuts.find((at) => at > start + LENGTH) ?? -1;
    const excerpt = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
    return housekit.element("p", { className: "context" }, excerpt);
  };
}
