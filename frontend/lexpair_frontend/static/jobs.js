// Forms that change the workspace, the upload, and the page that watches a job.
import { LEAVING, attempt, call, each, onSubmit, refusal, site } from "./requests.js";

const REFUSED_BY_PROXY = "The proxy in front of lexpair refuses an upload of this size.";
const WATCH_MILLISECONDS = 400;

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" ? Number(input.value) : input.value;
}

// Inputs marked data-list share a name, and give the list of the values that are ticked or typed.
function valuesOf(inputs) {
  const values = {};
  for (const input of inputs) {
    const given = valueOf(input) ? [input.value] : [];
    values[input.name] = "list" in input.dataset ? [...(values[input.name] ?? []), ...given] : valueOf(input);
  }
  return values;
}

// The reading options as they stand now, whether or not they were previewed. An empty one keeps its default.
function optionsOf(form) {
  return valuesOf([...form.elements].filter((input) => input.name && input.type !== "hidden" && input.value));
}

// An upload's page gives its place in the history to the job that uses the upload up.
function go(address) {
  if (document.querySelector("[data-perishable]")) location.replace(site(address));
  else location.assign(site(address));
  return LEAVING;
}

// A job has a page of its own. Any other change shows on this one.
async function send(method, address, body) {
  const answer = await call(method, address, body);
  return answer?.state ? go(`/jobs/${answer.id}`) : location.reload();
}

each("form[data-post]", (form) =>
  onSubmit(form, (agreed) => {
    const options = form.dataset.options ? optionsOf(document.getElementById(form.dataset.options)) : {};
    const entered = valuesOf(form.querySelectorAll("input[name]"));
    const body = { ...JSON.parse(form.dataset.body ?? "{}"), ...options, ...entered, ...agreed };
    return send(form.dataset.method ?? "POST", form.dataset.post, body);
  }),
);

each("[data-dismiss]", (button) =>
  button.addEventListener("click", () => attempt(button, () => send("POST", button.dataset.dismiss))),
);

// Ticked values go as a list. What was typed goes as it is, and the server splits it.
function subcorpusOf(form) {
  const fieldOf = (input) => input.name.slice("where.".length);
  const ticked = new Map();
  for (const box of form.querySelectorAll("[data-where]:checked")) {
    ticked.set(fieldOf(box), [...(ticked.get(fieldOf(box)) ?? []), box.value]);
  }
  const typed = [...form.querySelectorAll("[data-typed]")].filter((input) => input.value.trim());
  return [Object.fromEntries(ticked), Object.fromEntries(typed.map((input) => [fieldOf(input), input.value]))];
}

each("form[data-study]", (form) =>
  onSubmit(form, (agreed) => {
    const [where, typed] = subcorpusOf(form);
    const settings = { ...valuesOf(form.querySelectorAll("[data-setting]")), where };
    // With another lexicon, a focus that was left as it stood gives way to one that the lexicon has.
    const { focus, lexicon, name } = form.elements;
    const lexiconChanged = lexicon && lexicon.value !== form.dataset.lexicon;
    if (lexiconChanged && focus.value === form.dataset.focus) delete settings.focus;
    const replace = name.value === form.dataset.study;
    const body = { corpus: form.dataset.corpus, name: name.value, settings, typed_where: typed, replace };
    return send("POST", "/api/v1/studies", { ...body, ...agreed });
  }),
);

// A browser cannot point at a wrong entry in a closed fold, and would refuse the form without a word.
each("form[data-study] details", (fold) => fold.addEventListener("invalid", () => (fold.open = true), true));

function hasAnotherSubcorpus(form) {
  return (
    [...form.querySelectorAll("[data-where]")].some((box) => box.checked !== box.defaultChecked) ||
    [...form.querySelectorAll("[data-typed]")].some((input) => input.value.trim())
  );
}

// Another subcorpus is another study, so it gets a free name unless one was typed. The button says which it will be.
each("form[data-free-name]", (form) => {
  const { study, freeName } = form.dataset;
  const { name } = form.elements;
  let wasTyped = false;
  const follow = ({ target }) => {
    wasTyped ||= target === name;
    if (!wasTyped && [study, freeName].includes(name.value)) name.value = hasAnotherSubcorpus(form) ? freeName : study;
    form.querySelector("button").textContent = name.value === study ? "Recompute" : "Compute a new study";
  };
  form.addEventListener("input", follow);
  addEventListener("pageshow", follow); // after Back, the browser has put the entries back
});

function filesOf(form) {
  const files = [...form.querySelectorAll("input[type=file]")].flatMap((input) => [...input.files]);
  if (!files.length) throw new Error("Choose files or a folder first.");
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(form.dataset.maxBytes)) {
    throw new Error("These files are over the limit. Add them with lexpair add.");
  }
  const body = new FormData();
  for (const file of files) body.append("files", file, file.webkitRelativePath || file.name);
  return body;
}

function upload(form) {
  const [body, bar] = [filesOf(form), form.querySelector("progress")];
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", site(`/api/v1/uploads?kind=${form.dataset.upload}`));
    request.responseType = "json";
    request.upload.onprogress = (event) => Object.assign(bar, { hidden: false, value: event.loaded / event.total });
    request.onloadend = () => {
      bar.hidden = true;
      if (request.status === 201) resolve(request.response.id);
      else if (request.response) reject(refusal(request.response));
      else if (request.status === 413) reject(new Error(REFUSED_BY_PROXY));
      else reject(new Error("The upload was cut off. Try again."));
    };
    request.send(body);
  });
}

each("form[data-upload]", (form) =>
  onSubmit(form, async () => {
    const id = await upload(form);
    const { next, to, upload: kind } = form.dataset;
    return go(next ? `${next}${id}` : `/uploads/${id}?${new URLSearchParams(to ? { kind, to } : { kind })}`);
  }),
);

each("[data-job]", async (card) => {
  const [status, bar, cancel] = ["[role=status]", "progress", "button"].map((selector) => card.querySelector(selector));
  cancel.addEventListener("click", () => attempt(cancel, () => call("DELETE", card.dataset.job)));
  for (;;) {
    const job = await call("GET", card.dataset.job).catch((error) => ({ state: "queued", stage: error.message }));
    if (job.state === "done" && !job.result) return location.replace(card.dataset.result);
    if (job.state !== "queued" && job.state !== "running") return location.reload();
    status.textContent = `${job.stage ?? "Waiting for an earlier job"}…`;
    if (job.progress) bar.value = job.progress;
    else bar.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS));
  }
});
