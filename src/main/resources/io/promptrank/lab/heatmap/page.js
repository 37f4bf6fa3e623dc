"use strict";
// It runs before the body exists and listens on the document, so a page works while it is written.
document.documentElement.classList.add("scripted");

const GAP = 8;
const tip = make("div", { className: "tip", ariaHidden: "true" });
const title = make("bdi");
const position = make("output");
const stepper = make("div", { className: "stepper", role: "group", ariaLabel: "Occurrences" },
  title,
  position,
  button("\u2191", "Previous occurrence", () => step(-1)),
  button("\u2193", "Next occurrence", () => step(1)),
  button("\u00D7", "Close", close));

// A phrase is its link in a ranked list.
let shown = null; // { link, anchor }: the card that is up, and what it stands beside
let chosen = null; // { link, places, at }: the phrase whose occurrences are being visited
let lit = null;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(sign, name, onclick) {
  return make("button", { type: "button", ariaLabel: name, title: name, onclick }, sign);
}

function marksOf(link, relation) {
  const selector = `mark[data-${relation}~="${link.dataset.rank}"]`;
  return [...link.closest("article").querySelectorAll(selector)];
}

// The phrases that a link or a mark stands for: the chosen one first, and then the best.
function phrasesAt(anchor) {
  if (anchor.dataset.rank) return [anchor];
  const article = anchor.closest("article");
  const runnersUp = article.querySelector(".legend input")?.checked;
  return anchor.dataset.in.split(" ")
    .map(rank => article.querySelector(`a[data-rank="${rank}"]`))
    .filter(link => runnersUp || link === chosen?.link || !link.matches(".heat0"))
    .sort((a, b) => (b === chosen?.link) - (a === chosen?.link));
}

function anchorOf(event) {
  const anchor = event.target.closest?.("mark, a[data-rank]");
  return anchor && phrasesAt(anchor).length > 0 ? anchor : null;
}

function nameOf(link) {
  return link.querySelector("bdi").textContent;
}

function light(link) {
  if (link === lit) return;
  document.querySelectorAll(".lit").forEach(element => element.classList.remove("lit"));
  lit?.closest("article").removeAttribute("data-lit");
  lit = link;
  if (!link) return;
  const article = link.closest("article");
  article.toggleAttribute("data-lit", true);
  article.style.setProperty("--lit", getComputedStyle(link).getPropertyValue("--heat"));
  [link, ...marksOf(link, "in")].forEach(element => element.classList.add("lit"));
}

function show(anchor) {
  const [link, ...others] = phrasesAt(anchor);
  const card = link.nextElementSibling.cloneNode(true);
  card.removeAttribute("id");
  if (others.length > 0) {
    const names = others.map(other => `${nameOf(other)} (${other.dataset.rank})`);
    card.append(make("div", { className: "also" }, `Also here: ${names.join(", ")}`));
  }
  tip.replaceChildren(card);
  document.body.append(tip);
  shown = { link, anchor };
  // A pointer that merely crosses the text must not make all of it flash.
  light(anchor === link ? link : chosen?.link);
  place();
}

function hide() {
  shown = null;
  tip.remove();
  light(chosen?.link);
}

// Beside the list where there is room; else below the anchor, or above it.
function place() {
  if (!shown) return;
  const at = shown.anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const right = document.documentElement.clientWidth - GAP;
  const bottom = (chosen ? stepper.offsetTop : innerHeight) - GAP;
  const beside = shown.anchor === shown.link && at.left > width + 2 * GAP;
  const below = at.bottom + GAP + height <= bottom || at.top < height + 2 * GAP;
  const left = beside ? at.left - width - GAP : at.left;
  const top = beside ? at.top : below ? at.bottom + GAP : at.top - GAP - height;
  tip.style.left = `${Math.max(GAP, Math.min(left, right - width))}px`;
  tip.style.top = `${Math.max(GAP, Math.min(top, bottom - height))}px`;
  tip.style.visibility = at.bottom < 0 || at.top > innerHeight ? "hidden" : "";
}

function choose(link, mark) {
  const places = marksOf(link, "opens");
  const follows = other => mark.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  chosen = { link, places, at: mark ? places.findLastIndex(other => !follows(other)) : 0 };
  title.textContent = nameOf(link);
  // Next in the order of tabs after the text that it steps through.
  link.closest("article").append(stepper);
  step(0);
  // Only at first: at each step it would say the same, and cover what is being read.
  show(places[chosen.at]);
}

function step(by) {
  const { link, places } = chosen;
  chosen.at = (chosen.at + by + places.length) % places.length;
  position.textContent = `${chosen.at + 1} of ${places.length}`;
  const mark = places[chosen.at];
  const pieces = marksOf(link, "in");
  const first = pieces.indexOf(mark);
  const next = pieces.indexOf(places[chosen.at + 1]);
  clearCurrent();
  pieces.slice(first, next < 0 ? undefined : next).forEach(piece => piece.classList.add("current"));
  const { top, bottom } = mark.getBoundingClientRect();
  if (top < 0 || bottom > stepper.offsetTop) scrollBy(0, top - innerHeight / 4);
  if (!stepper.contains(document.activeElement)) {
    if (!mark.hasAttribute("tabindex")) mark.tabIndex = -1;
    mark.focus({ preventScroll: true });
  }
  hide();
}

function clearCurrent() {
  document.querySelectorAll(".current").forEach(mark => mark.classList.remove("current"));
}

function close() {
  if (stepper.contains(document.activeElement)) chosen.link.focus({ preventScroll: true });
  chosen = null;
  stepper.remove();
  clearCurrent();
  hide();
}

// Not pointerover, which also fires when the page scrolls under a pointer at rest.
let hovered = null;
document.addEventListener("pointermove", event => {
  const anchor = anchorOf(event);
  if (event.pointerType === "touch" || anchor === hovered) return;
  hovered = anchor;
  if (anchor) show(anchor);
  else hide();
});

document.addEventListener("focusin", event => {
  const anchor = anchorOf(event);
  if (anchor) show(anchor);
});

document.addEventListener("focusout", event => {
  if (event.target === shown?.anchor) hide();
});

document.addEventListener("click", event => {
  const anchor = anchorOf(event);
  if (anchor?.dataset.rank) {
    event.preventDefault();
    choose(anchor);
  } else if (anchor && getSelection().isCollapsed) {
    choose(phrasesAt(anchor)[0], anchor);
  } else if (!event.composedPath().includes(stepper)) {
    close();
  }
});

document.addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Escape") {
    chosen?.link.focus({ preventScroll: true });
    close();
  } else if (by && chosen) {
    event.preventDefault();
    step(by);
  } else if (event.key === "Enter" && event.target.matches("mark") && anchorOf(event)) {
    choose(phrasesAt(event.target)[0], event.target);
  }
});

addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("resize", place);
