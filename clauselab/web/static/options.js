// The choices for a job: only those that its kind has are shown, and only those are sent.

import { all, one } from "./common.js";

export const form = one("#job");
export const kind = () => form.elements.kind.value;

function showChoices() {
  for (const part of all("[data-kinds]")) part.hidden = !part.dataset.kinds.includes(kind());
  const hosted = one("#where").value === "hosted" && kind() !== "compare";
  Object.assign(one("#hosted"), { hidden: !hosted, disabled: !hosted });
}

form.addEventListener("change", showChoices);
showChoices();
