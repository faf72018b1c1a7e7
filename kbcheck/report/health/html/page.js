"use strict";

function sortable(table) {
  const heads = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(undefined, { numeric: true });
  heads[0].ariaSort = "ascending";
  heads.forEach((head, column) => head.addEventListener("click", () => {
    const isNumber = head.classList.contains("number");
    const key = (row) => isNumber ? row.cells[column].textContent.replaceAll(",", "") : row.cells[column].textContent;
    const descends = head.ariaSort ? head.ariaSort === "ascending" : isNumber && column > 0;
    const rows = [...table.tBodies[0].rows].sort((a, b) => collator.compare(key(a), key(b)) * (descends ? -1 : 1));
    table.tBodies[0].append(...rows);
    heads.forEach((other) => other.removeAttribute("aria-sort"));
    head.ariaSort = descends ? "descending" : "ascending";
  }));
}

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

function shape(name, attributes, words = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = words;
  return node;
}

function explorable(svg) {
  const [find, mark, whole, detail, legend, overlay, data] =
    ["find", "mark", "whole", "detail", "groups", "overlay", "pages"].map((id) => document.getElementById(id));
  const MOST_LISTED = 200, MOST_LABELS = 45, LABEL_PIXELS = 12, FEW_PAGES = 40;
  const home = svg.getAttribute("viewBox");
  const dots = [...svg.querySelectorAll(".page")];
  const groups = [...svg.querySelectorAll(".group")];
  const pages = JSON.parse(data.textContent).map(([title, path, address, targets, work], number) => {
    const dot = dots[number];
    const [x, y, r] = [dot.cx, dot.cy, dot.r].map((length) => length.baseVal.value);
    return { title, path, address, targets, work, dot, x, y, r, linkers: [] };
  });
  const pageOf = new Map(pages.map((page) => [page.dot, page]));
  for (const page of pages) {
    page.targets = page.targets.map((number) => pages[number]);
    for (const target of page.targets) target.linkers.push(page);
  }
  const ranked = (some) => [...some].sort((a, b) => b.linkers.length - a.linkers.length);
  let named = [];

  function listing(heading, some) {
    const rows = ranked(some).slice(0, MOST_LISTED).map((page) => element("li", {}, element(
      "button",
      { type: "button", className: page.dot.parentNode.classList[1], title: page.path, onclick: () => showPage(page) },
      element("i"), element("span", {}, page.title), element("b", { title: "Links to it" }, page.linkers.length),
    )));
    const count = some.length > rows.length ? `${rows.length} of ${some.length}` : some.length;
    return [element("h4", {}, `${heading} (${count})`), element("ul", {}, ...rows)];
  }

  // Names as many of the pages as have room, the first ones first.
  function label() {
    overlay.querySelectorAll("text").forEach((text) => text.remove());
    svg.querySelectorAll(".named").forEach((dot) => dot.classList.remove("named"));
    const shrunk = svg.matches(".zoomed, .small") ? 0.55 : 1;
    const em = LABEL_PIXELS / svg.getScreenCTM().a, taken = [];
    for (const page of named) {
      const letters = [...page.title];
      const words = letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : page.title;
      const half = em * [...words].reduce((sum, letter) => sum + (letter < "\u1100" ? 0.29 : 0.52), 0.3);
      const y = page.y - page.r * shrunk - 0.3 * em;
      if (taken.every((other) => Math.abs(other.y - y) > 2 * em || Math.abs(other.x - page.x) > other.half + half)) {
        overlay.append(shape("text", { x: page.x, y, "font-size": em }, words));
        page.dot.classList.add("named");
        if (taken.push({ x: page.x, y, half }) === MOST_LABELS) break;
      }
    }
  }

  // With no pages to frame, it shows the whole map.
  function view(framed, toName, content) {
    for (const node of svg.querySelectorAll(".near, .open")) node.classList.remove("near", "open");
    svg.classList.remove("chosen");
    svg.classList.toggle("zoomed", framed.length > 0);
    const [left, top, right, bottom] = [Math.min, Math.max].flatMap((end) => ["x", "y"].map(
      (axis) => framed.reduce((value, page) => end(value, page[axis]), framed[0]?.[axis]),
    ));
    const margin = 30 + (right - left) / 12;
    const frame = [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
    svg.setAttribute("viewBox", framed.length ? frame.join(" ") : home);
    overlay.replaceChildren();
    named = toName;
    label();
    // The button that was pressed is about to go, and the keyboard must not lose its place.
    const hadFocus = [detail, legend, whole].some((part) => part.contains(document.activeElement));
    detail.replaceChildren(...content);
    legend.hidden = content.length > 0;
    detail.hidden = whole.hidden = !legend.hidden;
    detail.scrollTop = 0;
    if (hadFocus) (legend.hidden ? detail : find).focus({ preventScroll: true });
  }

  function showWhole() {
    find.value = mark.value = "";
    markPages([]);
    const isSmall = pages.length <= FEW_PAGES;
    svg.classList.toggle("small", isSmall);
    view([], isSmall ? ranked(pages) : [], []);
  }

  function showGroup(group) {
    const own = pages.filter((page) => page.dot.parentNode === group);
    view(own, ranked(own), listing("Pages", own));
    group.classList.add("open");
  }

  function showPage(page) {
    const near = [page, ...ranked(new Set([...page.linkers, ...page.targets]))];
    view(near, near, [
      element("h3", {}, page.title),
      element("a", { href: page.address }, page.path),
      ...page.work.map(([list, reason]) => element("p", {}, element("b", {}, `${list}: `), reason)),
      ...listing("Linked from", page.linkers),
      ...listing("Links to", page.targets),
    ]);
    svg.classList.add("chosen");
    for (const other of near) other.dot.classList.add("near");
    const lines = near.slice(1).map((other) => `M${page.x} ${page.y}L${other.x} ${other.y}`);
    overlay.prepend(shape("path", { d: lines.join("") }), shape("circle", { cx: page.x, cy: page.y, r: page.r }));
  }

  function markPages(some, isMarking = false) {
    for (const dot of svg.querySelectorAll(".marked")) dot.classList.remove("marked");
    for (const page of some) page.dot.classList.add("marked");
    svg.classList.toggle("marking", isMarking);
  }

  function showMatches(heading, matches) {
    const found = pages.filter(matches);
    markPages(found, true);
    view([], [], listing(heading, found));
  }

  const folded = (words) => words.normalize("NFKC").toLowerCase();
  find.addEventListener("input", () => {
    const wanted = folded(find.value.trim());
    mark.value = "";
    if (wanted) showMatches("Found", (page) => folded(`${page.title} ${page.path}`).includes(wanted));
    else showWhole();
  });
  find.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) detail.querySelector("button")?.click();
  });
  mark.addEventListener("change", () => {
    find.value = "";
    if (mark.value) showMatches(mark.value, (page) => page.work.some(([list]) => list === mark.value));
    else showWhole();
  });
  whole.addEventListener("click", showWhole);
  legend.querySelectorAll("button").forEach((button, number) => {
    button.addEventListener("click", () => showGroup(groups[number]));
  });
  svg.addEventListener("click", ({ target }) => {
    if (pageOf.has(target)) showPage(pageOf.get(target));
    else if (target.matches(".disc")) showGroup(target.parentNode);
    else showWhole();
  });
  svg.addEventListener("pointerover", ({ target }) => {
    if (pageOf.has(target) && !target.firstChild) target.append(shape("title", {}, pageOf.get(target).title));
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && showWhole());
  window.addEventListener("resize", label);
  find.parentNode.hidden = false;
  showWhole();
}

document.querySelectorAll("table.list").forEach(sortable);
document.querySelectorAll(".atlas svg").forEach(explorable);
