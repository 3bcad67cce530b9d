// The results beside the contract: choosing one, and recording a decision on it.

import { all, call, on, onSubmit, one, toast } from "./common.js";
import { highlight, scrollToCurrent, selection } from "./contract.js";

const SAID = { confirm: "Confirmed.", reject: "Rejected.", undo: "Undone.", remove: "Removed." };
const main = one("main");
const panel = one("#panel");
let selected = null;

const byKey = (key) => all("[data-key]", panel).find((element) => element.dataset.key === key);
const list = () => one("[data-list]:not([hidden])");
const openItem = () => one(".item[open]", list());

function press(attribute, value) {
  for (const button of all(`[data-${attribute}]`)) button.ariaPressed = button.dataset[attribute] === value;
}

function showSide(side) {
  main.dataset.side = side;
  press("show", side);
}

function showTab(name) {
  for (const each of all("[data-list]")) each.hidden = each.dataset.list !== name;
  press("tab", name);
}

/** Highlight what the open list reports, and the quote in hand more strongly. */
function paint(current = null) {
  const others = all(".group:not([data-folded]) .item:not(.rejected) .quote", list()).filter((quote) => quote !== current);
  for (const quote of all(".quote.current")) quote.classList.remove("current");
  current?.classList.add("current");
  highlight(
    [...others, ...(current ? [current] : [])].map((quote) => {
      const [start, end] = quote.dataset.span.split(" ").map(Number);
      const boxes = JSON.parse(quote.dataset.boxes);
      return { key: quote.closest(".item").dataset.key, start, end, boxes, current: quote === current };
    }),
  );
}

function open(item, { follow = true } = {}) {
  showTab(item.closest("[data-list]").dataset.list);
  item.closest(".group").open = item.open = true;
  history.replaceState(null, "", `#${encodeURIComponent(item.dataset.key)}`);
  one("summary", item).focus({ preventScroll: true });
  item.scrollIntoView({ block: item.offsetHeight > panel.clientHeight * 0.8 ? "start" : "nearest" });
  paint(one(".quote", item));
  if (follow) scrollToCurrent();
}

async function decide({ to, ...body }) {
  const reply = await (await call(`/api${main.dataset.file}/${to}`, "POST", body)).json();
  one("dialog[open]")?.close();
  if (to === "precedents") return toast(`Saved to the playbook “${reply.playbook}”.`);
  const html = await (await call(`${main.dataset.file}/panel`)).text();
  const groups = all(".group", panel).map((group) => [group.dataset.key, group.open]);
  const [tab, top] = [list().dataset.list, one(".lists").scrollTop];
  panel.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  for (const [key, wasOpen] of groups) byKey(key)?.toggleAttribute("open", wasOpen);
  showTab(tab);
  one(".lists").scrollTop = top;
  getSelection().removeAllRanges();
  const item = byKey(reply.key);
  item ? open(item, { follow: false }) : paint();
  toast(SAID[body.action] ?? "Saved.");
}

on("click", ".item > summary", (summary, event) => {
  if (summary.parentElement.open) return paint();
  event.preventDefault();
  open(summary.parentElement);
});
on("click", ".quote", (quote) => {
  paint(quote);
  showSide("contract");
  scrollToCurrent();
});
on("click", "[data-tab]", (button) => {
  showTab(button.dataset.tab);
  paint();
});
on("click", "[data-show]", (button) => showSide(button.dataset.show));
on("click", "[data-send]", (button) => decide(JSON.parse(button.dataset.send)));
on("click", "[data-keeps-place]", (link) => (link.hash = location.hash));
on("click", "#contract", (_, { clientX, clientY }) => {
  const mark = document.elementsFromPoint(clientX, clientY).find((element) => element.dataset.mark);
  if (!mark || !getSelection().isCollapsed) return;
  const item = byKey(mark.dataset.mark);
  if (!item.open) open(item, { follow: false });
  showSide("panel");
});

on("keydown", "body", (_, event) => {
  const step = { j: 1, k: -1 }[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.altKey || one("dialog[open]")) return;
  const items = all(".group[open] .item", list());
  const next = items[items.indexOf(openItem()) + step];
  if (next) open(next);
});

document.addEventListener("selectionchange", () => {
  if (one("dialog[open]")) return;
  selected = selection();
  const clause = list().dataset.list === "clauses" && openItem()?.dataset.key;
  Object.assign(one("#use"), { textContent: `Use as ${clause}`, hidden: !clause });
  one("#selection").hidden = !selected;
});
on("mousedown", "#selection", (_, event) => event.preventDefault());
on("click", "#use", () => {
  const { start, end } = selected;
  decide({ to: "clauses", action: "replace", clause: openItem().dataset.key, start, end });
});

on("opening", "#add-clause, #add-finding", (dialog, { detail: opener }) => {
  const { quote } = one("form", dialog).elements;
  quote.readOnly = "selected" in opener.dataset;
  if (quote.readOnly) quote.value = selected.text;
});
onSubmit("dialog:not(#delete) form", (form) => {
  const values = Object.fromEntries(new FormData(form));
  const offsets = form.elements.quote?.readOnly && { start: selected.start, end: selected.end, quote: "" };
  return decide({ ...values, ...offsets });
});

showTab(list().dataset.list);
const wanted = byKey(decodeURIComponent(location.hash.slice(1)));
wanted?.matches(".item") ? open(wanted) : paint();
