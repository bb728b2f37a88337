// What the theme lacks on a narrow screen, and in a page opened from a folder.

(() => {
  "use strict";
  const { element, words } = housekit;
  const all = (selector) => document.querySelectorAll(selector);

  // A phone hides its scroll bars, so fade the edge that is cut off and say that there is more.
  function markOverflow(box, after = box) {
    const hint = element("p", { className: "scroll-hint", textContent: words.scrolls, hidden: true });
    after.after(hint);
    const update = () => {
      const spare = box.scrollWidth - box.clientWidth;
      hint.hidden = spare <= 2;
      box.classList.toggle("cut-off", spare - box.scrollLeft > 2);
    };
    box.addEventListener("scroll", update, { passive: true });
    const sizes = new ResizeObserver(update);
    [box, box.firstElementChild].forEach((part) => sizes.observe(part));
  }

  // A figure fits the screen, and a tap shows it at the size that it was drawn for.
  function allowEnlarging(picture) {
    const button = element("button", { type: "button", className: "enlarge" }, words.enlarge);
    picture.after(button);
    markOverflow(picture);
    button.onclick = () => {
      button.textContent = picture.classList.toggle("enlarged") ? words.shrink : words.enlarge;
    };
    picture.onclick = (event) => {
      if (!button.offsetParent) return;
      event.preventDefault();
      const { left, width } = picture.getBoundingClientRect();
      const share = Math.max(event.clientX - left, 0) / width;
      button.click();
      picture.scrollLeft = share * picture.scrollWidth - width / 2;
    };
  }

  // From a folder a browser ignores "download" and refuses fetch, but it does load a script.
  async function downloadFromFolder(event) {
    event.preventDefault();
    const { href } = event.currentTarget;
    await housekit.loadScript(`${href}.js`);
    const file = new Blob([housekit.notebook], { type: "application/x-ipynb+json" });
    element("a", { href: URL.createObjectURL(file), download: href.split("/").pop() }).click();
  }

  all("article .pst-scrollable-table-container").forEach((table) => markOverflow(table));
  all("figure.plot a.image-reference").forEach(allowEnlarging);
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    all("div.math > mjx-container").forEach((formula) => markOverflow(formula, formula.parentNode));
  });

  for (const link of all("a[href*='_sources/'][href$='.ipynb']")) {
    link.download = "";
    if (location.protocol === "file:") link.onclick = downloadFromFolder;
  }

  // Both editions give a toy's setting and a heading the same address.
  for (const link of all("a.twin")) {
    const follow = () => Object.assign(link, { search: location.search, hash: location.hash });
    ["pointerdown", "focus", "click"].forEach((event) => link.addEventListener(event, follow));
  }

  // A link within the page loads nothing, so nothing would close the drawer that it is in.
  for (const link of all(".bd-sidebar-primary a, .bd-sidebar-secondary a")) {
    link.addEventListener("click", () => {
      all("input.sidebar-toggle").forEach((drawer) => (drawer.checked = false));
    });
  }
})();
