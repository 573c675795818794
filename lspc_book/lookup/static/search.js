// The search page. BOOK comes from search.py, Words from highlight.js, and Forms from forms.js.
// The passage that teaches a term comes before any that mention it.
"use strict";

{
  const FORMULA = "\ufffc", EXCERPT = 240, LEAD = 70; // In characters.
  const WEIGHTS = { heading: 4, prose: 2, code: 0 };
  const passages = BOOK.pages.flatMap((page) =>
    page.passages.map((passage) => ({ ...passage, page, plain: Words.plain(passage.text) })));
  const teaching = new Map(passages.flatMap((passage) =>
    passage.terms.map((anchor) => [`${passage.page.address}#${anchor}`, passage])));

  // Chinese has no spaces, but the browser knows its words.
  const segmenter = Intl.Segmenter && new Intl.Segmenter("zh", { granularity: "word" });
  const segments = (run) => (segmenter ? [...segmenter.segment(run)].map((s) => s.segment) : run);
  const vocabulary = new Set(passages.flatMap(({ plain }) => plain.match(/[a-z]+/g) ?? []));

  const keys = (text) => [Words.split(text).join(""), Forms.telling(text).map(Forms.root).join("")];
  const named = (name, whole) => ({ plain: Words.plain(name), keys: keys(name), whole });
  const terms = BOOK.terms.map((term) => ({
    ...term,
    names: [
      ...term.names.flatMap((spellings) => spellings.map((name, i) => named(name, i === 0))),
      ...term.also.map((name) => named(name, false)),
    ],
  }));

  // Best are a term's whole name, then a synonym, another form, its start, and any part of it.
  function findTerms(query) {
    const [typed, roots] = keys(query), telling = Forms.telling(query);
    const exact = telling.join(""), part = Words.pattern(...telling);
    const fit = ({ plain, keys, whole }) => {
      if (keys[0] === typed) return whole ? 7 : 6;
      if (keys[0] === exact) return whole ? 5 : 4;
      if (keys[1] === roots) return whole ? 3.5 : 3;
      const at = plain.search(part);
      return at < 0 ? 0 : (at ? 0 : 1) + exact.length / keys[0].length;
    };
    return terms
      .map(({ names, address, bold }) => ({
        score: Math.max(...names.map(fit)),
        passage: teaching.get(address),
        address,
        bold,
      }))
      .filter(({ score, passage }) => score && passage)
      .map((found) => ({ ...found, words: Words.split(found.bold) }));
  }

  // For a question that no passage has all the words of: the terms in it, the longest first.
  function termsWithin(query) {
    const words = Forms.telling(query).flatMap(segments).slice(0, 20);
    const runs = words.flatMap((_, i) => words.slice(i, i + 4).map((_, n) => words.slice(i, i + n + 1)));
    return runs.sort((a, b) => b.length - a.length).flatMap((run) => findTerms(run.join(" ")).filter(({ score }) => score >= 3));
  }

  function findPassages(query) {
    const start = (word) => Forms.start(vocabulary.has(word) ? word : Forms.american(word));
    const [words, needed] = [Words.split(query), Forms.telling(query)].map((list) => list.flatMap(segments).map(start));
    const patterns = needed.map((word) => Words.pattern(word)), phrase = Words.pattern(...words);
    const verbatim = Words.plain(query.trim());
    return passages
      .filter(({ plain }) => patterns.every((pattern) => plain.search(pattern) >= 0))
      .map((passage) => {
        const count = passage.plain.match(phrase)?.length ?? 0;
        const marked = count ? words : needed, highlight = encodeURIComponent(marked.join(" "));
        const closeness = count ? 6 + passage.plain.includes(verbatim) - 1 / count : 0;
        return {
          score: closeness + WEIGHTS[passage.kind],
          passage,
          address: `${passage.page.address}?highlight=${highlight}#${passage.anchor}`,
          words: marked,
        };
      });
  }

  // Each term's passage is listed, and the best other passage of each section.
  function search(query) {
    if (!Words.split(query).length) return [];
    const best = (found) => found.sort((a, b) => b.score - a.score);
    const [taught, mentions] = [best(findTerms(query)), best(findPassages(query))];
    if (!taught.length && !mentions.length) taught.push(...termsWithin(query));
    const place = ({ passage }) => `${passage.page.address} ${passage.section}`;
    const seen = new Set(taught.map(place));
    return [
      ...taught.filter(({ passage }, i) => taught.findIndex((t) => t.passage === passage) === i),
      ...mentions.filter((found) => !seen.has(place(found)) && seen.add(place(found))),
    ];
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // A heading is already in the link, so its excerpt is the prose that follows it.
  function excerpt({ passage, words }) {
    const after = passages.slice(passages.indexOf(passage)).find(({ kind }) => kind === "prose");
    const isTitle = passage.kind === "heading" && passage.text === passage.section;
    const { text, formulas, kind } = isTitle && after?.page === passage.page ? after : passage;
    const [first] = Words.find(text, words)[0] ?? [0];
    let start = Math.max(0, Math.min(first - LEAD, text.length - EXCERPT)), end = start + EXCERPT;
    const inWord = (at) => /^[!-~À-ž’]{2}$/.test(text.slice(at - 1, at + 1));
    while (start < first && inWord(start)) start++;
    while (end < start + 2 * EXCERPT && inWord(end)) end++;
    const shown = `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
    const skipped = text.slice(0, start).split(FORMULA).length - 1;
    const pieces = shown.split(FORMULA).flatMap((piece, i) =>
      i ? [element("span", { innerHTML: formulas[skipped + i - 1] }), piece] : [piece]);
    return element("p", { className: `search-${kind}` }, ...pieces);
  }

  function entry(found) {
    const { page, section } = found.passage;
    const title = section === page.title ? section : `${page.title} › ${section}`;
    const link = element("a", { href: found.address }, title), text = excerpt(found);
    if (found.passage.kind === "heading") Words.mark(link, found.words);
    Words.mark(text, found.words);
    return element("li", {}, link, text);
  }

  const input = document.querySelector(".bd-search-container input");
  const status = document.getElementById("search-status");
  function show() {
    const results = search(input.value);
    document.getElementById("search-results").replaceChildren(...results.map(entry));
    const message = results.length ? status.dataset.found : status.dataset.none;
    status.textContent = input.value.trim() && message.replace("{count}", results.length);
  }
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", (event) => event.isComposing || show());
  input.addEventListener("compositionend", show);
  // So that Back returns to these results.
  input.addEventListener("change", () =>
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`));
  input.focus();
  show();
}
