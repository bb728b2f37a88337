// Keeps a toy's setting and the page's address in step, so that a link restores the setting.

// The stop that a link names, or the nearest if it names some other number.
function nearestStop(links, asked, otherwise) {
  if (links.includes(asked)) return links.indexOf(asked);
  const distances = links.map((text) => Math.abs(text - parseFloat(asked)));
  const least = Math.min(...distances);
  return Number.isFinite(least) ? distances.indexOf(least) : otherwise;
}

function linkAddress(stage, { controls, time }) {
  const { root, player } = stage;
  const twin = [...document.querySelectorAll("[data-toy]")]
    .filter((other) => other.dataset.toy === root.dataset.toy)
    .indexOf(root);
  const name = root.dataset.toy + (twin > 0 ? `-${twin + 1}` : "");
  root.id = `toy-${name}`;
  const frames = time?.values.map(String);
  const clock = time ? [{ name: "at", label: time.label, texts: frames, links: frames, at: time.start }] : [];
  const parts = [...controls, ...clock].map((part) => ({ ...part, key: `${name}.${part.name}` }));
  const link = add(root, "a", { class: "hk-link" }, tr("Link to this setting"));
  let pending, known;

  const asked = () => parts.map(({ key }) => new URLSearchParams(location.search).get(key));
  const address = () => {
    const url = new URL(location.href), places = [...stage.places, player?.frame];
    parts.forEach(({ key, links }, i) => url.searchParams.set(key, links[places[i]]));
    url.hash = root.id;
    return url.href;
  };
  const remember = () => {
    link.href = address();
    // Browsers ration changes of address, and a frame may have none.
    if (window !== top) return;
    pending ??= setTimeout(() => {
      pending = null;
      history.replaceState(null, "", address());
      known = String(asked());
    }, 300);
  };
  const restore = () => {
    const wanted = asked();
    // A jump to a heading is a step in the history too, and should not disturb the toy.
    if (known === String(wanted)) return;
    known = String(wanted);
    pending = clearTimeout(pending);
    const places = parts.map(({ links, at }, i) => nearestStop(links, wanted[i], at));
    stage.choose(places.slice(0, controls.length));
    player?.pause();
    player?.show(places.at(-1));
    const misses = parts.flatMap(({ label, texts, links }, i) => {
      const held = links[places[i]];
      if (!wanted[i] || wanted[i] === held || +wanted[i] === +held) return [];
      const values = { label, asked: wanted[i].slice(0, 20), shown: texts[places[i]] };
      return tr("{label}: this page does not hold the link's {asked}, so it shows {shown}.", values);
    });
    stage.say(misses.join(" "));
    link.href = address();
  };

  link.addEventListener("click", (event) => {
    event.preventDefault();
    remember();
    const say = (text) => {
      write(link, text);
      setTimeout(() => write(link, tr("Link to this setting")), 2000);
    };
    const copied = navigator.clipboard?.writeText(link.href) ?? Promise.reject();
    copied.then(() => say(tr("Link copied")), () => say(tr("It is in the address bar")));
  });
  stage.onChange = remember;
  addEventListener("popstate", restore);
  restore();
}
