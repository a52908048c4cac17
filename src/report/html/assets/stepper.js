/** Runs in a report's page, and makes its traces move. It only rearranges the elements that ../trace.ts wrote. */

/** @type {Record<string, string | undefined>} */
const KEYS = {
  ArrowUp: "previous",
  ArrowLeft: "previous",
  ArrowDown: "next",
  ArrowRight: "next",
  PageUp: "back",
  PageDown: "ahead",
  Home: "first",
  End: "last",
};
const LEAP = 10;

/**
 * @template {Element} Found
 * @param {Element} root
 * @param {string} selector
 * @param {new () => Found} type
 */
function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`A stepper lacks its ${selector}.`);
}

/**
 * @param {Element} stepper
 * @param {number} number Its place among the page's steppers.
 */
function animate(stepper, number) {
  const pane = find(stepper, ".steps", HTMLElement);
  const list = find(stepper, ".list", HTMLElement);
  const slider = find(stepper, "input", HTMLInputElement);
  const state = find(stepper, ".state", HTMLElement);
  const rows = [...find(stepper, "template", HTMLTemplateElement).content.children];
  const steps = [...list.querySelectorAll("li")];
  const loop = stepper.getAttribute("data-loop");
  const last = steps.length - 1;
  let at = 0;

  /** @type {Record<string, () => number>} */
  const moves = {
    first: () => 0,
    previous: () => at - 1,
    next: () => (at === last && loop !== null ? Number(loop) + 1 : at + 1),
    last: () => last,
    back: () => at - LEAP,
    ahead: () => at + LEAP,
    attack() {
      const attacks = steps.flatMap((step, i) => (step.matches(".attack") ? [i] : []));
      return attacks.find((i) => i > at) ?? attacks[0];
    },
  };

  /** @param {number} wanted */
  function show(wanted) {
    steps[at].ariaSelected = "false";
    at = Math.max(0, Math.min(last, wanted));
    const step = steps[at];
    const { title = "", rows: numbers = "" } = step.dataset;
    step.ariaSelected = "true";
    step.id = `trace-${number}-step-${at}`;
    list.setAttribute("aria-activedescendant", step.id);
    slider.value = `${at}`;
    slider.ariaValueText = title;
    find(state, "p", HTMLElement).textContent = title;
    const shown = (numbers.match(/\d+/g) ?? []).map((row) => rows[Number(row)].cloneNode(true));
    find(state, "tbody", HTMLElement).replaceChildren(...shown);
    reveal(step, pane);
    // A batch of steps gets its true height only in the frame in which it is first drawn.
    requestAnimationFrame(() => requestAnimationFrame(() => reveal(steps[at], pane)));
    reveal(state.querySelector(".changed"), state);
  }

  list.role = "listbox";
  list.ariaLabel = "Steps";
  list.tabIndex = 0;
  for (const batch of list.children) batch.role = "none";
  for (const step of steps) step.role = "option";
  list.addEventListener("click", ({ target }) => {
    const step = target instanceof Element && target.closest("li");
    if (step) show(steps.indexOf(step));
  });
  for (const button of stepper.querySelectorAll("button"))
    button.addEventListener("click", () => show(moves[button.dataset.move ?? "first"]()));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  stepper.classList.add("live");
  show(0);
  /** @param {string} move */
  return (move) => {
    show(moves[move]());
    if (!stepper.contains(document.activeElement)) list.focus({ preventScroll: true });
    stepper.scrollIntoView({ block: "nearest" });
    steps[at].scrollIntoView({ block: "nearest" });
  };
}

/**
 * Scrolls the pane alone, where `scrollIntoView` would also move the page from under the pointer.
 * @param {Element | null} item
 * @param {HTMLElement} pane
 */
function reveal(item, pane) {
  if (item === null) return;
  const inner = item.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const above = inner.top - outer.top - Number.parseFloat(getComputedStyle(pane).scrollPaddingTop);
  pane.scrollTop += Math.min(above, Math.max(0, inner.bottom - outer.bottom));
}

const steppers = new Map([...document.querySelectorAll(".stepper")].map((it, i) => [it, animate(it, i)]));

/** The keys go to the trace that has the focus, else to that of the fold which has it, else to the first in sight. */
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const move = KEYS[key];
  if (move === undefined || event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
  const own = target.closest(".stepper");
  // Elsewhere these two scroll the page.
  if (own === null && (key === "ArrowUp" || key === "ArrowDown")) return;
  const open = [...steppers.keys()].filter((it) => it.closest("details:not([open])") === null);
  const isInSight = (/** @type {Element} */ it) => it.getBoundingClientRect().bottom > 0;
  const chosen = own ?? open.find((it) => target.closest("details")?.contains(it)) ?? open.find(isInSight);
  if (chosen === undefined) return;
  event.preventDefault();
  steppers.get(chosen)?.(move);
});

/** @param {string} hash */
function openFold(hash) {
  const fold = document.getElementById(hash.slice(1));
  if (!(fold instanceof HTMLDetailsElement)) return;
  fold.open = true;
  fold.scrollIntoView();
  find(fold, "summary", HTMLElement).focus();
}

for (const link of document.querySelectorAll("a")) link.addEventListener("click", () => openFold(link.hash));
addEventListener("hashchange", () => openFold(location.hash));
openFold(location.hash);

addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter(({ open }) => !open);
  for (const fold of closed) fold.open = true;
  const restore = () => {
    for (const fold of closed) fold.open = false;
  };
  addEventListener("afterprint", restore, { once: true });
});
