// Gather files from the pickers or a drop, and send them as one job.

import { OFFLINE, complain, on, onSubmit, one, sentence } from "./common.js";
import { form, kind } from "./options.js";

const MOST_LISTED = 100;
const limits = JSON.parse(form.dataset.limits);
const extensions = one("#files").accept.split(",");
const byName = new Intl.Collator(undefined, { numeric: true }).compare;
let chosen = [];

const readable = ({ name }) => extensions.some((ending) => name.toLowerCase().endsWith(ending));
const bytes = (entries) => entries.reduce((sum, { file }) => sum + file.size, 0);
const size = (count) => (count < 1e6 ? `${Math.ceil(count / 1e3)} kB` : `${(count / 1e6).toFixed(1)} MB`);
const identity = ({ name, file }) => `${name}|${file.size}|${file.lastModified}`;

function add(entries) {
  const known = new Set(chosen.map(identity));
  const stem = ({ name }) => name.replace(/\.\w+$/, "");
  entries.sort((a, b) => byName(stem(a), stem(b)));
  chosen = chosen.concat(entries.filter((entry) => !known.has(identity(entry))));
  complain(form, "");
  list();
}

function list() {
  const contracts = chosen.filter(readable);
  const others = chosen.length - contracts.length;
  one("#chosen").hidden = !chosen.length;
  one("#chosen b").textContent =
    `${contracts.length.toLocaleString()} ${contracts.length === 1 ? "contract" : "contracts"}` +
    (others ? `, and ${others} other ${others === 1 ? "file" : "files"} to skip` : "") +
    (chosen.length > MOST_LISTED ? ` (the first ${MOST_LISTED} are listed)` : "");
  one("#chosen ol").replaceChildren(...chosen.slice(0, MOST_LISTED).map(row));
}

function row(entry, index) {
  const item = one("#chosen-file").content.cloneNode(true);
  const tag = !readable(entry) ? "Skipped" : kind() === "compare" && ["Old", "New"][index];
  Object.assign(one(".tag", item), { textContent: tag, hidden: !tag });
  one(".name", item).textContent = entry.name;
  one("small", item).textContent = size(entry.file.size);
  one("button", item).ariaLabel = `Remove ${entry.name}`;
  one("button", item).onclick = () => keep(chosen.filter((other) => other !== entry));
  return item;
}

function keep(entries) {
  chosen = entries;
  list();
}

async function walk(entry) {
  const promised = (read) => new Promise((resolve, reject) => read(resolve, reject));
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await promised(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await promised(reader.readEntries.bind(reader))).length; ) {
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
  return found;
}

function check() {
  const contracts = chosen.filter(readable);
  if (!chosen.length) throw new Error("Choose a contract first, or drop one on this page.");
  const large = contracts.find(({ file }) => file.size > limits.file);
  if (large) throw new Error(`${large.name} is past the limit of ${size(limits.file)}. Remove it.`);
  if (chosen.length > limits.count || bytes(contracts) > limits.total) {
    throw new Error(`A job takes ${limits.count} files and ${size(limits.total)} at most. Split them up.`);
  }
}

/** Not fetch, which cannot report an upload's progress. */
function send(body) {
  const request = new XMLHttpRequest();
  const bar = one("progress", form);
  return new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { hidden: false, value: loaded / total });
    request.onloadend = () => {
      bar.hidden = true;
      if (request.status === 201) resolve(request.response);
      else reject(new Error(sentence(request.response?.detail ?? OFFLINE)));
    };
    request.open("POST", "/api/jobs");
    request.responseType = "json";
    request.send(body);
  });
}

onSubmit("#job", async () => {
  check();
  const body = new FormData(form);
  // Of a file that will be skipped only the name is sent, so that the job can list it.
  for (const entry of chosen) body.append("files", readable(entry) ? entry.file : new Blob(), entry.name);
  location.assign(`/jobs/${(await send(body)).id}`);
});

on("change", "[type=file]", (input) => {
  add([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  input.value = "";
});
on("change", "[name=kind]", list);
on("click", "#swap", () => keep(chosen.toReversed()));
on("click", "#clear", () => keep([]));

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    one("#drop").classList.toggle("over", type === "dragover");
  });
}
addEventListener("drop", async ({ dataTransfer }) => {
  const dropped = [...dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : { name: file.name, file };
  });
  add((await Promise.all(dropped)).flat());
});
