// The review page: the record chapter by chapter, the missed questions again, and the record's file.
"use strict";

{
  const root = document.querySelector(".review"), words = root.dataset;
  const part = (name) => root.querySelector(`.review-${name}`);
  const chapters = [...document.querySelectorAll(".review-chapter")].map(({ content }) => ({
    title: content.querySelector("strong"),
    items: [...content.querySelectorAll(".review-item")],
  }));
  const items = chapters.flatMap((chapter) => chapter.items);
  const questionOf = (item) => item.querySelector(".question");
  let answers = {};

  function stateOf(item) {
    const { id, dataset } = questionOf(item), answer = answers[id];
    return answer?.version !== dataset.version ? "untried" : answer.right ? "right" : "wrong";
  }

  const counts = (some) => words.counts.replace(/\{(\w+)\}/g, (_, state) => some.filter((item) => stateOf(item) === state).length);

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function line(item) {
    const state = stateOf(item), stem = item.querySelector(".question-stem p").cloneNode(true);
    stem.append(" ", item.querySelector(".review-passage").cloneNode(true));
    return element("li", "", element("span", `review-state ${state}`, words[state]), stem);
  }

  function list() {
    part("total").textContent = counts(items);
    part("chapters").replaceChildren(...chapters.map(({ title, items }) => {
      const summary = element("summary", "", title.textContent, element("span", "review-counts", counts(items)));
      const chapter = element("details", "", summary, element("ul", "", ...items.map(line)));
      chapter.open = items.some((item) => stateOf(item) !== "untried");
      return chapter;
    }));
  }

  async function send(request) {
    const reply = await BookRecord.send(request);
    answers = reply.answers;
    if (!reply.kept) part("message").textContent = words.off;
    list();
  }

  function askAgain() {
    const missed = items.filter((item) => stateOf(item) === "wrong").map((item) => [Math.random(), item.cloneNode(true)]);
    part("nothing").hidden = missed.length > 0;
    part("again").replaceChildren(...missed.sort(([a], [b]) => a - b).map(([, item]) => item));
    for (const [, item] of missed) {
      let tries = 0; // Only the first of a visit counts, since its verdict names the key.
      ask(questionOf(item), item.querySelector(".verdict"), (answer) => tries++ || send({ add: { [questionOf(item).id]: answer } }));
    }
  }

  async function restart(request, message = "") {
    part("message").textContent = message;
    await send(request);
    askAgain();
  }

  const chooser = root.querySelector("[type=file]");
  part("load").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    try {
      const add = BookRecord.parse(file.size < 1e7 ? await file.text() : "");
      const isOurs = items.some((item) => add[questionOf(item).id]) || !Object.keys(add).length;
      if (!isOurs) throw "foreign";
      await restart({ add }, words.loaded);
    } catch (reason) {
      part("message").textContent = words[reason] ?? words.damaged;
    }
    chooser.value = "";
  });
  part("save").addEventListener("click", async () => {
    await send({}); // Another tab may have added to it.
    const href = URL.createObjectURL(new Blob([BookRecord.write(answers)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "my-answers.json" }).click();
  });
  part("clear").addEventListener("click", () => confirm(words.sure) && restart({ clear: true }, words.cleared));
  // This fires on coming Back as well, when the page may not be loaded again.
  addEventListener("pageshow", () => restart({}).then(() => (root.hidden = false)));
}
