// Pages come whole from the server. This adds figures, jobs, completion, and a few buttons.
import "./figures.js";
import "./jobs.js";
import { attempt, call, each, site } from "./requests.js";

const onClick = (selector, action) =>
  each(selector, (button) => button.addEventListener("click", () => attempt(button, () => action(button))));

// After Back, a browser puts the last choice into a form, above the numbers of the address that it went back to.
// A form that filters nothing on its own page keeps what was typed.
const filters = document.querySelectorAll("form.inline:not([autocomplete=on])");
for (const form of filters) form.autocomplete = "off";
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const form of filters) form.reset();
  if (document.querySelector("[data-perishable]")) location.reload();
});

function withChoice(address, { name, value }) {
  const changed = new URL(address);
  if (value) changed.searchParams.set(name, value);
  else changed.searchParams.delete(name);
  return changed.href;
}

// A choice goes into the links that the form names, and into the page's address, without loading the page again.
each("form[data-links]", (form) =>
  form.addEventListener("change", ({ target }) => {
    each(form.dataset.links, (link) => (link.href = withChoice(link.href, target)));
    history.replaceState(null, "", withChoice(location.href, target));
  }),
);

onClick("[data-delete]", async (button) => {
  if (!confirm(button.dataset.confirm)) return;
  await call("DELETE", button.dataset.delete);
  if (location.href.split("#")[0] === site("/")) location.reload();
  else location.replace(site("/")); // Back would lead to the page of what is gone
});

onClick("[data-copy]", async (button) => {
  const text = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(text);
  await navigator.clipboard?.writeText(text.textContent); // absent over plain HTTP on another machine
  button.textContent = navigator.clipboard ? "Copied" : "Selected";
});

each("form[data-complete]", (form) =>
  form.addEventListener("input", async ({ target }) => {
    const typed = target.value;
    if (!target.list || !typed.trim()) return;
    const address = `${form.dataset.complete}?q=${encodeURIComponent(typed)}&limit=12`;
    const { data } = await call("GET", address).catch(() => ({ data: [] }));
    const words = [...new Set(data.map(({ word }) => word))];
    if (target.value === typed) target.list.replaceChildren(...words.map((word) => new Option(word, word)));
  }),
);

// The server remembers what it has counted, so the page is whole when it is loaded again.
each("[data-await]", async (card) => {
  const answer = await fetch(card.dataset.await).catch(() => null);
  if (answer?.ok) location.reload();
  else location.replace(card.dataset.await);
});
