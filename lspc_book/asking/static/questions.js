// Takes the answer to a question, and shows the verdict.
"use strict";

// Brings one question to life. `heard` gets each answer, as the record stores it.
function ask(question, verdict, heard) {
  const [button, status] = verdict.children, explanation = verdict.nextElementSibling;
  const { key, version } = question.dataset;
  const chosen = () => question.querySelector("input:checked")?.value;
  const paragraph = (...content) => {
    const made = document.createElement("p");
    made.append(...content);
    return made;
  };

  function show() {
    const choice = chosen(), result = choice === key ? "right" : "wrong";
    const feedback = [...explanation.querySelectorAll("li")].filter((item) => item.textContent.trim().startsWith(`(${choice})`));
    const copies = feedback.map((item) => paragraph(...(item.querySelector("p") ?? item).cloneNode(true).childNodes));
    question.dataset.result = verdict.dataset.shown = result;
    question.querySelector(`[value=${key}]`).closest("li").classList.add("key");
    status.replaceChildren(paragraph(verdict.dataset[result]), ...copies);
  }

  function judge() {
    if (!chosen() || question.dataset.result) return;
    show();
    heard({ version, choice: chosen(), right: chosen() === key, time: Date.now() });
  }

  function forget() {
    delete question.dataset.result;
    delete verdict.dataset.shown;
    question.querySelector(".key")?.classList.remove("key");
    status.replaceChildren();
  }

  question.addEventListener("change", () => {
    forget();
    if (explanation.open) judge();
  });
  // On a slide, an earlier verdict would give the vote away.
  question.addEventListener("presented", () => {
    explanation.open = false;
    if (question.dataset.result) question.querySelector("input:checked").checked = false;
    forget();
  });
  button.addEventListener("click", () => (chosen() ? judge() : status.replaceChildren(paragraph(verdict.dataset.unchosen))));
  explanation.addEventListener("toggle", () => explanation.open && judge());
  button.hidden = false;
  return { judge, show };
}

{
  const questions = [...document.querySelectorAll(".question")];
  const stored = questions.length && BookRecord.send({});
  for (const question of questions) {
    const verdict = document.getElementById(`${question.id}-verdict`);
    // Once the verdict has named the key, a second choice says nothing about what the reader knew.
    const { judge, show } = ask(question, verdict, (answer) => BookRecord.send({ add: { [question.id]: answer }, firstStands: true }));
    const experiment = question.closest(".experiment-unit")?.querySelector(".experiment");
    const precedes = (a, b) => a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (experiment && precedes(question, experiment) && precedes(experiment, verdict)) experiment.addEventListener("change", judge);
    stored.then(({ answers: { [question.id]: answer } }) => {
      if (answer?.version !== question.dataset.version || question.querySelector("input:checked")) return;
      if (question.closest(".slide")) return;
      const input = question.querySelector(`[value=${answer.choice}]`);
      if (!input) return;
      input.checked = true;
      show();
    });
  }
}
