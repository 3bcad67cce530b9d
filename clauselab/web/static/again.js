import { call, onSubmit } from "./common.js";
import { form } from "./options.js";

onSubmit("#job", async () => {
  const options = Object.fromEntries(new FormData(form));
  const reply = await call(`/api/jobs/${form.dataset.job}/rerun`, "POST", options);
  location.assign(`/jobs/${(await reply.json()).id}`);
});
