// Swaps an experiment's picture and text as its controls move. Every frame was drawn at
// build time. This is a classic script with no fetch, so that it also runs from file://.
"use strict";

const bookExperiments = [...document.querySelectorAll(".experiment")].map((root) => {
  const image = root.querySelector(".experiment-frame");
  const result = root.querySelector(".experiment-text");
  const texts = JSON.parse(root.querySelector("script").textContent);
  const controls = [...root.querySelectorAll("[data-values]")].map((input) => {
    const property = { range: "valueAsNumber", checkbox: "checked" }[input.type] ?? "selectedIndex";
    return {
      input,
      values: JSON.parse(input.dataset.values),
      start: Number(input.dataset.start),
      get position() { return Number(input[property]); },
      set position(to) { input[property] = to; },
      get value() { return this.values[this.position]; },
    };
  });
  const positions = () => controls.map((control) => control.position);
  // Frames are numbered with the last control changing fastest.
  const frameAt = (stops) => stops.reduce((n, p, i) => n * controls[i].values.length + p, 0);

  const pictures = new Map();
  function load(frame) {
    if (!pictures.has(frame)) {
      const picture = new Image();
      pictures.set(frame, new Promise((resolve) => {
        picture.onload = () => resolve(picture);
        picture.onerror = () => {
          pictures.delete(frame);
          resolve(null);
        };
      }));
      picture.src = `${root.dataset.frames}${frame}.svg`;
    }
    return pictures.get(frame);
  }

  function preloadNeighbors() {
    const here = positions();
    controls.forEach((control, i) => {
      for (const next of [here[i] - 1, here[i] + 1]) {
        if (next in control.values) load(frameAt(here.map((p, j) => (j === i ? next : p))));
      }
    });
  }

  async function show() {
    for (const { input, value } of controls.filter(({ input }) => input.type === "range")) {
      input.setAttribute("aria-valuetext", value);
      input.nextElementSibling.textContent = value;
    }
    root.querySelector(".experiment-settings").textContent = controls
      .map(({ input, value }) => `${input.name} = ${value}`)
      .join(", ");
    root.dispatchEvent(new Event("moved"));
    const frame = frameAt(positions());
    const picture = await load(frame);
    if (frame !== frameAt(positions())) return; // A later move has overtaken this one.
    if (picture) image.src = picture.src;
    image.style.visibility = picture ? "" : "hidden";
    result.textContent = picture ? texts[frame] : `${texts[frame]} ${result.dataset.lost}`;
    preloadNeighbors();
  }

  // The controls, the picture and the result come into view together, if the window has room.
  function reveal() {
    const header = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    if (root.offsetHeight < innerHeight - header) root.scrollIntoView({ block: "nearest" });
  }

  root.addEventListener("input", (event) => {
    show();
    if (event.isTrusted) reveal(); // Not while drag.js holds a point, which would slip.
  });
  root.addEventListener("change", reveal);
  root.addEventListener("keyup", ({ key }) => key === "Tab" && reveal());
  root.addEventListener("pointerenter", preloadNeighbors);
  root.addEventListener("focusin", preloadNeighbors);
  root.querySelector(".experiment-reset").addEventListener("click", () => {
    for (const control of controls) control.position = control.start;
    show();
    root.dispatchEvent(new Event("change"));
  });
  root.querySelector(".experiment-controls").hidden = false;
  return { root, controls, show };
});
