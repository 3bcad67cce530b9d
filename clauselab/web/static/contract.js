// The contract, as text or as a PDF's pages: highlights, and the offsets of a selection.
// Offsets count code points, as Python does, so text is measured with Array.from and never .length.

import { all, call, one, toast } from "./common.js";

const pane = one("#contract");
const file = one("main").dataset.file;
const blocks = all("p[data-start]", pane);
const starts = blocks.map((block) => Number(block.dataset.start));
let painted = [];

const length = (text) => Array.from(text).length;

function draw(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Each mark is {key, start, end, boxes, current}. Where marks overlap, the last one shows. */
export function highlight(marks) {
  if (blocks.length) return markText(marks);
  for (const layer of all(".boxes:not(:empty)", pane)) layer.replaceChildren();
  for (const { key, boxes, current } of marks) {
    for (const [page, x, y, width, height] of boxes) {
      const box = { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
      one(`#page-${page} .boxes`).append(draw("rect", { ...box, "data-mark": key, class: current ? "current" : "" }));
    }
  }
}

function markText(marks) {
  const touched = new Map(painted.map((index) => [index, []]));
  for (const mark of marks) {
    const first = Math.max(starts.findLastIndex((start) => start <= mark.start), 0);
    for (let index = first; starts[index] < mark.end; index++) {
      touched.set(index, [...(touched.get(index) ?? []), mark]);
    }
  }
  for (const [index, own] of touched) blocks[index].replaceChildren(...pieces(index, own));
  painted = [...touched].filter(([, own]) => own.length).map(([index]) => index);
}

function pieces(index, marks) {
  const characters = Array.from(blocks[index].textContent);
  const [first, last] = [starts[index], starts[index] + characters.length];
  const inside = marks.flatMap(({ start, end }) => [start, end]).filter((at) => first < at && at < last);
  const cuts = [...new Set([first, ...inside, last])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, position) => {
    const start = cuts[position];
    const text = characters.slice(start - first, end - first).join("");
    const mark = marks.findLast((each) => each.start <= start && end <= each.end);
    if (!mark) return text;
    const element = Object.assign(document.createElement("mark"), { textContent: text });
    element.dataset.mark = mark.key;
    element.classList.toggle("current", mark.current);
    return element;
  });
}

/** More than once, because text out of sight is only laid out as it comes into view. */
export async function scrollToCurrent() {
  for (let tries = 0; tries < 3; tries++) {
    const target = one(".current", pane);
    if (!target) return;
    const top = target.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += top - pane.clientHeight * 0.3;
    await new Promise(requestAnimationFrame);
  }
}

/** The selected passage as {start, end, text}, or null. */
export function selection() {
  const selected = getSelection();
  if (selected.isCollapsed || !pane.contains(selected.anchorNode)) return null;
  const range = selected.getRangeAt(0);
  const parts = all("[data-start]", pane).filter((part) => range.intersectsNode(part));
  const pieces = parts.map((part) => within(part, range)).filter(({ text }) => text.trim());
  if (!pieces.length) return null;
  return { start: pieces[0].start, end: pieces.at(-1).end, text: pieces.map(({ text }) => text).join(" ") };
}

/** Widened to whole words, since a drag seldom ends on a word's edge. */
function within(part, range) {
  const [before, after] = [new Range(), new Range()];
  for (const side of [before, after]) side.selectNodeContents(part);
  if (part.contains(range.startContainer)) before.setEnd(range.startContainer, range.startOffset);
  else before.collapse(true);
  if (part.contains(range.endContainer)) after.setStart(range.endContainer, range.endOffset);
  else after.collapse(false);
  const characters = Array.from(part.textContent);
  const midWord = (at) => /^[\p{L}\p{N}]{2}$/u.test(characters[at - 1] + characters[at]);
  let [from, to] = [length(before.toString()), characters.length - length(after.toString())];
  while (from < to && midWord(from)) from--;
  while (from < to && midWord(to)) to++;
  const origin = Number(part.dataset.start);
  return { start: origin + from, end: origin + to, text: characters.slice(from, to).join("") };
}

async function loadPage(sheet) {
  watcher.unobserve(sheet);
  const { page } = sheet.dataset;
  const picture = draw("image", { href: `/api${file}/pages/${page}`, width: "100%", height: "100%" });
  picture.onerror = () => toast(`Page ${page} could not be drawn. Try the Text view.`);
  one(".picture", sheet).append(picture);
  const lines = await (await call(`${file}/lines/${page}`)).json();
  for (const [start, text, [left, top, right, bottom]] of lines) {
    const height = bottom - top;
    const place = { x: left, y: bottom - height * 0.2, "font-size": height * 0.9, textLength: right - left };
    const words = draw("text", { ...place, lengthAdjust: "spacingAndGlyphs", "data-start": start });
    words.textContent = text;
    one(".words", sheet).append(words);
  }
}

// A page is drawn only if the scrolling pauses near it.
const waiting = new Map();
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      clearTimeout(waiting.get(target));
      if (isIntersecting) waiting.set(target, setTimeout(loadPage, 60, target));
    }
  },
  { root: pane, rootMargin: "60% 0px" },
);
for (const sheet of all("svg", pane)) watcher.observe(sheet);
