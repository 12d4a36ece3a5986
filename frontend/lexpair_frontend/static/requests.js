// Talking to the API, and showing what went wrong beside the control that asked.

// A proxy may serve the site under any path.
// Addresses in a page are relative already; those of a script go through this.
export function site(address) {
  return address.startsWith("/") ? new URL(`..${address}`, import.meta.url).href : address;
}

// The API's refusal as a page words it, with the control that is its way out.
export function refusal(answer) {
  const { message, control } = answer.notice ?? { message: answer.detail };
  return Object.assign(new Error(message), { control });
}

export async function call(method, address, body) {
  const options = body ? { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  const response = await fetch(site(address), { method, ...options }).catch(() => {
    throw new Error("The server does not answer. Is lexpair still running?");
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => ({ detail: `The server answered with error ${response.status}.` }));
  if (!response.ok) throw refusal(answer);
  return answer;
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// `action` is given the changes to its request that the user has agreed to. One that leaves the page returns LEAVING.
export const LEAVING = Symbol("leaving");

export async function attempt(button, action, agreed = {}) {
  document.querySelector(".notice[data-attempt]")?.remove();
  button.disabled = true;
  try {
    if ((await action(agreed)) === LEAVING) {
      addEventListener("pageshow", () => (button.disabled = false), { once: true }); // for Back
      return;
    }
  } catch (error) {
    const notice = element("p", { className: "notice failed", role: "alert", textContent: error.message });
    notice.dataset.attempt = "";
    if (error.control) notice.append(" ", controlOf(error.control, (changes) => attempt(button, action, changes)));
    // What was agreed to holds for the name that the notice gives, and no other.
    button.form?.addEventListener("input", () => error.control?.resend && notice.remove(), { once: true });
    button.closest(".scroll, .inline, .bar, form, h2").after(notice);
    notice.scrollIntoView({ block: "nearest" });
  }
  button.disabled = false;
}

function controlOf({ label, link, resend }, again) {
  if (link) return element("a", { href: site(link), textContent: label });
  return element("button", { type: "button", className: "danger", textContent: label, onclick: () => again(resend) });
}

export function each(selector, wire) {
  document.querySelectorAll(selector).forEach((found) => wire(found));
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form.querySelector("button"), action);
  });
}
