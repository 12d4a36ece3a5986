// Talking to the API, and showing what went wrong beside the control that asked.

export async function call(method, address, body) {
  const options = body ? { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  const response = await fetch(address, { method, ...options }).catch(() => {
    throw new Error("The server does not answer. Is lexpair still running?");
  });
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export async function attempt(button, action) {
  document.querySelector(".notice[data-attempt]")?.remove();
  button.disabled = true;
  try {
    await action();
  } catch (error) {
    const notice = element("p", { className: "notice failed", role: "alert", textContent: error.message });
    notice.dataset.attempt = "";
    button.closest(".scroll, .inline, .bar, form, h2").after(notice);
    notice.scrollIntoView({ block: "nearest" });
  } finally {
    button.disabled = false;
  }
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
