// What every page has: calls to the API, messages, menus, dialogs, downloads and live filters.

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const OFFLINE = "The workbench is not answering. Is clauselab serve still running?";

/** Handle an event on whatever matches the selector, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

/** A reply that went well, or else an Error with the server's own line. */
export async function call(url, method = "GET", body = undefined) {
  const headers = body ? { "Content-Type": "application/json" } : {};
  const reply = await fetch(url, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error(OFFLINE);
  });
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({ detail: reply.statusText }));
  throw new Error(sentence(detail));
}

export const sentence = (line) =>
  line.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?]$/, "$&.");

let toastTimer;
export function toast(message) {
  one("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => one("#toast").replaceChildren(), 2000 + 60 * message.length);
}

export function complain(form, message) {
  Object.assign(one("[role=alert]", form), { textContent: message, hidden: !message });
}

/** Do a form's work once at a time. If it fails, say why, and keep what was typed. */
export function onSubmit(selector, work) {
  on("submit", selector, async (form, event) => {
    event.preventDefault();
    const button = one("footer button:last-child", form);
    button.disabled = true;
    complain(form, "");
    await work(form).catch((error) => complain(form, error.message));
    button.disabled = false;
  });
}

let latest = 0;
/** Bring the live parts of this page up to date, except the one that is in use. */
export async function refresh() {
  const mine = ++latest;
  const html = await (await call(location.href)).text();
  if (mine !== latest) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of all("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && !part.contains(document.activeElement) && !one("[open]", part)) part.replaceWith(next);
  }
  localTimes();
}

function localTimes() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of all("time")) time.textContent = format.format(new Date(time.dateTime));
}

function closeMenus(except) {
  for (const menu of all(".menu[open]")) if (!menu.contains(except)) menu.open = false;
}

addEventListener("unhandledrejection", (event) => toast(event.reason.message));
addEventListener("click", (event) => closeMenus(event.target));
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  one(".menu[open] summary")?.focus();
  closeMenus(null);
});

on("click", "[data-dialog]", (button) => {
  const dialog = document.getElementById(button.dataset.dialog);
  const form = one("form", dialog);
  form.reset();
  complain(form, "");
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.values ?? "{}"))) {
    form.elements[name].value = value;
  }
  dialog.dispatchEvent(new CustomEvent("opening", { bubbles: true, detail: button }));
  closeMenus(null);
  dialog.showModal();
  one(":is(input, textarea):read-write", form)?.focus();
});
on("click", "[data-close]", (button) => button.closest("dialog").close());

onSubmit("#delete form", async (form) => {
  await call(`/api/jobs/${form.elements.job.value}`, "DELETE");
  location.assign("/jobs");
});

on("click", "[data-download]", async (link, event) => {
  event.preventDefault();
  closeMenus(null);
  toast("Preparing the download…");
  const reply = await call(link.href);
  const download = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Downloaded ${download}`);
});

let filterTimer;
on("submit", "[data-filters]", (_, event) => event.preventDefault());
on("input", "[data-filters]", (form) => {
  clearTimeout(filterTimer);
  filterTimer = setTimeout(() => {
    const chosen = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(chosen)}`);
    refresh();
  }, 100);
});

setInterval(() => !document.hidden && one(".jobs :is(.queued, .running)") && refresh(), 2000);
localTimes();
