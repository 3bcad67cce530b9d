// A job's page: its progress while it runs, and its table.

import { call, on, one, refresh } from "./common.js";

const STAGES = {
  read: "Reading the file",
  extract: "Finding the clauses",
  playbook: "Checking against the playbook",
  drafting: "Checking the drafting",
  compare: "Comparing the versions",
};
const BETWEEN_REFRESHES = 1500;
const box = one("#progress");
let events;
let shown = { count: 0, at: performance.now() - BETWEEN_REFRESHES };

function say(job) {
  const count = job.done + job.failed;
  if (job.state === "queued") return "Waiting for a worker";
  if (job.total === 1 || job.options.kind === "compare") return `${STAGES[job.stage] ?? "Working"}…`;
  const failed = job.failed ? `, ${job.failed} failed` : "";
  return `${count.toLocaleString()} of ${job.total.toLocaleString()} files read${failed}`;
}

function show(job) {
  if (!["queued", "running"].includes(job.state)) {
    events.close();
    return location.reload();
  }
  const count = job.done + job.failed;
  one("[role=status]", box).textContent = say(job);
  if (count) one("progress", box).value = count;
  if (count > shown.count && performance.now() - shown.at > BETWEEN_REFRESHES) {
    shown = { count, at: performance.now() };
    refresh();
  }
}

/** A browser opens only six connections to a server, so a tab out of sight gives its own up. */
function follow() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(`/api/jobs/${box.dataset.job}/events`);
  events.onmessage = ({ data }) => show(JSON.parse(data));
  events.onerror = () => {
    if (events.readyState === EventSource.CLOSED) location.reload();
    one("[role=status]", box).textContent = "The workbench is not answering. Trying again…";
  };
}

on("click", "[data-job-action]", async (button) => {
  await call(button.dataset.jobAction, "POST");
  if (!box) location.reload();
});

one("[aria-sort]")?.scrollIntoView({ block: "nearest", inline: "nearest" });

if (box) {
  document.addEventListener("visibilitychange", follow);
  follow();
}
