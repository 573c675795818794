// The reader's answers. They stay in this browser. docs/questions.md describes the format.
"use strict";

const BookRecord = (() => {
  const [FORMAT, VERSION] = ["lspc-record", 1];
  const isMap = (value) => value?.constructor === Object;
  const isAnswer = (a) =>
    isMap(a) && typeof a.version === "string" && /^[a-z]$/.test(a.choice) && typeof a.right === "boolean" && Number.isFinite(a.time);
  const write = (answers) => JSON.stringify({ format: FORMAT, version: VERSION, answers }, null, 1);

  // Returns the answers, or throws the name of the reason.
  function parse(text) {
    let record;
    try { record = JSON.parse(text); } catch { throw "damaged"; }
    if (record?.format === FORMAT && record.version > VERSION) throw "newer";
    const isOurs = record?.format === FORMAT && record.version === VERSION && isMap(record.answers);
    if (!isOurs || !Object.values(record.answers).every(isAnswer)) throw "damaged";
    return record.answers;
  }

  // What is stored and cannot be read stays as it is, until the reader clears it.
  let remembered = {};
  function carryOut({ key, add = {}, firstStands, clear }) {
    let kept = true;
    try {
      if (clear) localStorage.removeItem(key);
      remembered = parse(localStorage.getItem(key) ?? write({}));
    } catch {
      [kept, remembered] = [false, clear ? {} : remembered];
    }
    for (const [id, answer] of Object.entries(add)) {
      const old = remembered[id];
      if (firstStands ? old?.version !== answer.version : !(old?.time > answer.time)) remembered[id] = answer;
    }
    try {
      if (kept && Object.keys(add).length) localStorage.setItem(key, write(remembered));
    } catch {
      kept = false;
    }
    return { answers: remembered, kept };
  }

  // In a folder, Firefox gives each page a storage of its own. So there all pages go through one.
  if ("keeper" in document.currentScript.dataset) {
    addEventListener("message", ({ source, data, ports }) => {
      if (source === parent && location.protocol === "file:") ports[0].postMessage(carryOut(data));
    });
    return;
  }
  const { content_root: here } = document.documentElement.dataset;
  const english = document.querySelector("meta[name=lspc-english]")?.content ?? ".";
  const root = new URL(`${here}${english}/`, location.href); // The editions share a record.
  let keeper;
  async function send(request) {
    request.key = `${FORMAT}:${root.pathname}`; // Two books may share a host.
    if (location.protocol !== "file:") return carryOut(request);
    keeper ??= new Promise((ready) => {
      const frame = Object.assign(document.createElement("iframe"), { src: `${root}_static/record.html`, hidden: true });
      frame.onload = () => ready(frame.contentWindow);
      document.body.append(frame);
    });
    const { port1, port2 } = new MessageChannel();
    (await keeper).postMessage(request, "*", [port2]);
    return new Promise((reply) => (port1.onmessage = ({ data }) => reply(data)));
  }

  return { parse, write, send };
})();
