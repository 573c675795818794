// Reads a page as a list of slides. docs/teaching.md says what goes on them. present.js shows them.
"use strict";

// A slide has a kind, a heading, the id of its place in the page, and the page's own elements.
function slidesOf(article) {
  const FORMULAS = 3; // On one slide.
  const PICTURES = ".experiment, .drill, .still";
  const slides = [];
  let heading, outer, place, tag, terms, isSkipped;

  function add(kind, ...parts) {
    // A section's terms stand on its first slide, which is the bare heading until something comes.
    if (slides.at(-1)?.kind === "heading" && slides.at(-1).heading === heading && !isSkipped) slides.pop();
    const hasTerms = slides.at(-1)?.heading !== heading && !["title", "vote"].includes(kind);
    slides.push({ kind, heading, place, parts, isSkipped, terms: hasTerms ? terms : [] });
  }

  function gather(kind, part, most = Infinity) {
    const last = slides.at(-1);
    if (last.kind === kind && last.heading === heading && last.parts.length < most) last.parts.push(part);
    else add(kind, part);
  }

  // The vote, the live controls with what to try, and then (in `read`) what happened.
  function experiment(box) {
    const unit = box.closest(".experiment-unit");
    const above = [...unit.querySelectorAll(":is(:scope, :scope > section) > :is(p, .question)")]
      .filter((part) => part.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);
    const asked = above.findIndex((part) => part.matches(".question")) + 1 || Math.max(above.length - 1, 0);
    place = unit.id;
    if (asked) add("vote", ...above.slice(0, asked));
    add("live", ...above.slice(asked), box);
  }

  // It repeats the right option. What follows an experiment's answer belongs to the section around it.
  function answer(details) {
    const verdict = details.previousElementSibling, question = document.getElementById(verdict.id.replace(/-verdict$/, ""));
    if (verdict.matches(".verdict")) {
      add("answer", verdict, details);
      slides.at(-1).lead = question.querySelector(`[value=${question.dataset.key}] + span`);
    } else if (slides.at(-1).kind === "live") {
      add("answer", details);
    }
    if (heading !== outer) [heading, terms] = [outer, []];
  }

  function read(part) {
    const isTagged = (name) => tag === name || part.matches(`.tag_${name}`);
    const isInExperiment = part.closest(".experiment-unit")?.querySelector(".experiment");
    if ("slides" in part.dataset) {
      tag = part.dataset.slides;
    } else if (part.matches("h1, h2, h3, h4")) {
      [heading, place, terms] = [part, (part.closest(".experiment-unit") ?? part.parentElement).id, []];
      if (!isInExperiment) outer = part;
      if (!isTagged("no-slide")) add(part.matches("h1") ? "title" : "heading");
    } else if (part.matches("section, .experiment-unit")) {
      [...part.children].forEach(read);
    } else if (part.matches(PICTURES)) {
      part.matches(".still") ? add("figure", part) : experiment(part);
    } else if (isTagged("no-slide") || isTagged("hide-cell")) {
      // Enlarge still needs a slide for each picture. Stepping passes over it.
      isSkipped = true;
      part.querySelectorAll(PICTURES).forEach(read);
      isSkipped = false;
    } else if (part.matches(".question")) {
      if (!isInExperiment || slides.at(-1).kind === "answer") add("vote", part);
    } else if (part.matches("details")) {
      answer(part);
    } else if (part.matches(".cell")) {
      if (isTagged("slide")) part.querySelectorAll(".cell_input, .output:is(.stream, .text_plain)").forEach((code) => gather("code", code));
      part.querySelectorAll(`${PICTURES}, table`).forEach(read);
    } else if (tag === "slide") {
      if (part.textContent.trim()) gather("text", part);
    } else if (part.matches("div.math")) {
      gather("formulas", part, FORMULAS);
    } else if (part.matches("table, .pst-scrollable-table-container")) {
      add("table", part);
    } else if (part.matches("figure, p:has(> img:only-child), img")) {
      add("figure", part);
    } else {
      // Bold is a new term, or at a paragraph's start, a label such as "Try." or a whole "Myth: …".
      for (const bold of part.querySelectorAll("strong")) {
        if (bold !== bold.parentElement.firstChild) terms?.push(bold.textContent);
        else if (/[:：]./.test(bold.textContent)) gather("claims", bold);
      }
    }
  }

  [...article.children].forEach(read);
  return slides;
}
