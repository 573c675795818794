// Shows a drill's draw, and marks what the reader types. lspc_helpers/exercises does so in Jupyter.
"use strict";

function readNumber(typed) {
  const number = String.raw`([-+]?) *(\d+\.?\d*|\.\d+)`;
  const text = typed.normalize("NFKC").trim().replaceAll("−", "-").replace(/[。,]/g, ".");
  const found = text.match(`^${number}(?: */ *${number})? *(%?)$`);
  if (!found) return null;
  const [, sign, top, lowerSign = "", bottom = "1", percent] = found;
  const value = Number(sign + top) / Number(lowerSign + bottom) / (percent ? 100 : 1);
  return Number.isFinite(value) ? value : null;
}

for (const { root, controls: [draw] } of bookExperiments.filter(({ root }) => root.matches(".drill"))) {
  const { draws, tolerance, words } = JSON.parse(root.querySelector("script").textContent);
  const form = root.querySelector("form"), button = form.querySelector("button");
  const blank = form.querySelector(".drill-part").cloneNode(true);

  function mark(row, { answer, slips }) {
    const typed = row.querySelector("input").value, value = readNumber(typed);
    const isNear = (other) => Math.abs(value - other) <= tolerance + 1e-9;
    const result = !typed.trim() ? "" : value === null ? "unread" : isNear(answer) ? "right" : "wrong";
    const slip = result === "wrong" && slips.find(([other]) => isNear(other));
    row.dataset.result = result;
    row.querySelector("p").textContent = slip ? slip[1] : (words[result] ?? "");
  }

  function show() {
    const { question, parts, steps } = draws[draw.position];
    root.querySelector(".drill-question").textContent = question;
    form.replaceChildren(...parts.map(({ label }) => {
      const row = blank.cloneNode(true);
      row.querySelector("span").textContent = label;
      return row;
    }), button);
    root.querySelector("details").open = false;
    root.querySelector("ol").replaceChildren(...steps.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    form.querySelectorAll(".drill-part").forEach((row, i) => mark(row, draws[draw.position].parts[i]));
  });
  // An answer is no setting of the drill, and a verdict is not about what is typed after it.
  form.addEventListener("change", (event) => event.stopPropagation());
  form.addEventListener("input", (event) => {
    event.stopPropagation();
    const row = event.target.closest(".drill-part");
    row.dataset.result = row.querySelector("p").textContent = "";
  });
  root.addEventListener("moved", show);
  button.hidden = false;
  show();
}
