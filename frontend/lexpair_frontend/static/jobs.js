// Forms that start jobs, the upload, and the page that watches a job.
import { attempt, call, each, onSubmit } from "./requests.js";

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.type === "number" ? Number(input.value) : input.value);
const valuesOf = (inputs) => Object.fromEntries([...inputs].map((input) => [input.name, valueOf(input)]));

async function start(address, body) {
  location.assign(`/jobs/${(await call("POST", address, body)).id}`);
}

each("form[data-post]", (form) =>
  onSubmit(form, () => start(form.dataset.post, { ...JSON.parse(form.dataset.body ?? "{}"), ...valuesOf(form.querySelectorAll("input")) })),
);

each("form[data-study]", (form) =>
  onSubmit(form, () => {
    const settings = valuesOf(form.querySelectorAll("[data-setting]"));
    const where = new Map();
    for (const input of form.querySelectorAll("[data-where]")) {
      const values = input.type === "checkbox" ? (input.checked ? [input.value] : []) : input.value.split(",").filter((text) => text.trim());
      where.set(input.dataset.where, [...(where.get(input.dataset.where) ?? []), ...values]);
    }
    settings.where = Object.fromEntries([...where].filter(([, values]) => values.length));
    // With another lexicon, a focus that was left as it stood gives way to one that the lexicon has.
    const { focus, lexicon, name } = form.elements;
    if (lexicon && !lexicon.selectedOptions[0].defaultSelected && focus.value === focus.defaultValue) delete settings.focus;
    return start("/api/v1/studies", { corpus: form.dataset.corpus, name: name.value, settings });
  }),
);

function upload(form) {
  const bytes = [...form.elements.files.files].reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(form.dataset.maxBytes)) throw new Error("These files are over the limit. Add them with lexpair add.");
  const bar = form.querySelector("progress");
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", `/api/v1/uploads?kind=${form.dataset.upload}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => Object.assign(bar, { hidden: false, value: event.loaded / event.total });
    request.onloadend = () => {
      bar.hidden = true;
      if (request.status === 201) resolve(request.response.id);
      else reject(new Error(request.response?.detail ?? "The upload was cut off. Try again."));
    };
    request.send(new FormData(form));
  });
}

each("form[data-upload]", (form) => onSubmit(form, async () => location.assign(`/uploads/${await upload(form)}?kind=${form.dataset.upload}`)));

each("[data-job]", async (card) => {
  const [status, bar, cancel] = ["[role=status]", "progress", "button"].map((selector) => card.querySelector(selector));
  cancel.addEventListener("click", () => attempt(cancel, () => call("DELETE", card.dataset.job)));
  for (;;) {
    const job = await call("GET", card.dataset.job).catch((error) => ({ state: "queued", stage: error.message }));
    if (job.state === "done") return location.replace(card.dataset.result);
    if (job.state !== "queued" && job.state !== "running") return location.reload();
    status.textContent = `${job.stage ?? "Waiting for an earlier job"}…`;
    if (job.progress) bar.value = job.progress;
    else bar.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
});
