/** A trace as a list of steps beside the state after the chosen one. assets/stepper.js makes it move. */

import type { ItfTrace, StepMeta } from "../../results/results.js";
import { algorithmPlace, changeText, grouped } from "../text.js";
import { lanesOf } from "./lanes.js";
import { type Content, html } from "./markup.js";
import { StateRows } from "./state-rows.js";

/** The steps that a browser lays out together. assets/trace.css estimates their height. */
const BATCH = 100;

export function stepper(trace: ItfTrace): Content {
  const { states, loop, "#meta": meta } = trace;
  const steps: StepMeta[] = states.map((state) => state["#meta"]);
  if (loop !== undefined) steps.push(meta.back ?? { changes: [] });
  const lanes = lanesOf(trace, steps);
  const table = new StateRows(steps.length);

  const items = steps.map(({ label, attacker, fault, pluscal, changes }, i) => {
    const closes = loop !== undefined && i === states.length;
    const looping = loop !== undefined && i >= loop;
    const state = grouped((closes ? loop : i) + 1);
    const ending = meta.back ? `back to state ${state}` : `stays in state ${state} for ever`;
    const title = closes ? ending[0].toUpperCase() + ending.slice(1) : `State ${state} of ${grouped(states.length)}`;
    const classes = [i === 0 && "initial", attacker && "attack", looping && "looping"].filter(Boolean).join(" ");
    const rail = lanes.names.map((_, lane) => (lane === lanes.ofStep[i] ? html`<i class="on"></i>` : html`<i></i>`));
    const shown = changes.map(
      (change) => html`<span><b>${change.path}</b> ${table.clipped(changeText(change))}</span>`,
    );
    return html`<li class="${classes}" data-title="${title}" data-rows="${table.step(changes).join(" ")}">
      <span class="index">${closes ? "↺" : state}</span>
      ${rail.length > 0 && html`<span class="rail">${rail}</span>`}
      <span class="what">
        <span class="label">${label ?? (i === 0 ? "Initial state" : closes && !meta.back ? "Stuttering" : "Step")}</span>
        ${pluscal && html`<span class="tag loop">${algorithmPlace(pluscal)}</span>`}
        ${attacker && html`<span class="tag">attacker</span>`}
        ${i === loop && meta.back && html`<span class="tag loop">loop starts</span>`}
        ${closes && html`<span class="tag loop">${ending}</span>`}
        ${fault && html`<span class="fault">${table.clipped(fault.description)}</span>`}
        <span class="changes">${shown}</span>
      </span>
    </li>`;
  });

  const batches = items.map((_, i) => i % BATCH === 0 && html`<ol>${items.slice(i, i + BATCH)}</ol>`);
  const button = (move: string, name: string, sign: string) =>
    html`<button type="button" data-move="${move}" aria-label="${name}" title="${name}">${sign}</button>`;
  const heads = lanes.names.map((name) => html`<span title="${name}">${name}</span>`);
  return html`<div class="card stepper"${meta.back && html` data-loop="${loop}"`}>
    <div class="controls">
      ${button("first", "First step", "«")}${button("previous", "Previous step", "‹")}
      ${button("next", "Next step", "›")}${button("last", "Last step", "»")}
      <input type="range" min="0" max="${steps.length - 1}" value="0" aria-label="Step">
      ${steps.some((step) => step.attacker) && button("attack", "Next attacker step", "Next attacker step")}
      <small class="keys"><kbd>←</kbd> <kbd>→</kbd> a step, <kbd>PgUp</kbd> <kbd>PgDn</kbd> ten steps, <kbd>Home</kbd> <kbd>End</kbd> first and last</small>
    </div>
    <div class="steps">
      ${heads.length > 0 && html`<div class="lanes">${heads}</div>`}
      <div class="list">${batches}</div>
    </div>
    <div class="state" tabindex="0" role="group" aria-label="State">
      <p aria-live="polite"></p><table><tbody></tbody></table>
    </div>
    <template>${table.rows}</template>
  </div>`;
}
