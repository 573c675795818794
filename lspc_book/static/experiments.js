// Swaps an experiment's picture and text as its controls move. Every frame was drawn at
// build time. This is a classic script with no fetch, so that it also runs from file://.
"use strict";

for (const root of document.querySelectorAll(".experiment")) {
  const image = root.querySelector("img");
  const result = root.querySelector(".experiment-text");
  const texts = JSON.parse(root.querySelector("script").textContent);
  const controls = [...root.querySelectorAll("[data-values]")].map((input) => ({
    input,
    values: JSON.parse(input.dataset.values),
    start: Number(input.dataset.start),
    key: `${root.dataset.name}.${input.name}`,
    property: { range: "valueAsNumber", checkbox: "checked" }[input.type] ?? "selectedIndex",
  }));
  const position = (control) => Number(control.input[control.property]);
  const move = (control, to) => (control.input[control.property] = to);
  // Frames are numbered with the last control changing fastest.
  const frameAt = (positions) => positions.reduce((n, p, i) => n * controls[i].values.length + p, 0);
  const frameNow = () => frameAt(controls.map(position));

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
    const here = controls.map(position);
    controls.forEach((control, i) => {
      for (const next of [here[i] - 1, here[i] + 1]) {
        if (next in control.values) load(frameAt(here.map((p, j) => (j === i ? next : p))));
      }
    });
  }

  async function show() {
    for (const control of controls.filter(({ input }) => input.type === "range")) {
      const value = control.values[position(control)];
      control.input.setAttribute("aria-valuetext", value);
      control.input.nextElementSibling.textContent = value;
    }
    root.querySelector(".experiment-settings").textContent = controls
      .map((control) => `${control.input.name} = ${control.values[position(control)]}`)
      .join(", ");
    root.dispatchEvent(new Event("moved"));
    const frame = frameNow();
    const picture = await load(frame);
    if (frame !== frameNow()) return; // A later move has overtaken this one.
    if (picture) image.src = picture.src;
    image.style.visibility = picture ? "" : "hidden";
    result.textContent = texts[frame] + (picture ? "" : " (The picture could not be loaded.)");
    preloadNeighbors();
  }

  function writeAddress() {
    const address = new URL(location.href);
    for (const control of controls) {
      if (position(control) === control.start) address.searchParams.delete(control.key);
      else address.searchParams.set(control.key, control.values[position(control)]);
    }
    address.hash = root.id;
    history.replaceState(null, "", address);
  }

  const wanted = new URLSearchParams(location.search);
  for (const control of controls) {
    const found = control.values.indexOf(wanted.get(control.key));
    move(control, found < 0 ? control.start : found);
  }
  if (controls.some((control) => position(control) !== control.start)) show();

  root.addEventListener("input", show);
  root.addEventListener("change", writeAddress);
  root.addEventListener("pointerenter", preloadNeighbors);
  root.addEventListener("focusin", preloadNeighbors);
  root.querySelector(".experiment-reset").addEventListener("click", () => {
    for (const control of controls) move(control, control.start);
    show();
    writeAddress();
  });
  root.querySelector(".experiment-controls").hidden = false;
}
