// Lets the reader drag a point over an experiment's picture. A point is two sliders, so this
// only moves them, and controls.js does the rest.
"use strict";

for (const handle of document.querySelectorAll(".experiment-handle")) {
  const root = handle.closest(".experiment");
  const picture = handle.parentElement;
  const sliders = ["x", "y"].map((a) => root.querySelector(`[name="${handle.dataset.point}_${a}"]`));
  // Where each stop lies, as a fraction of the picture, from its left and from its bottom.
  const places = [handle.dataset.xs, handle.dataset.ys].map((list) => JSON.parse(list));
  const tell = (type) => sliders[0].dispatchEvent(new Event(type, { bubbles: true }));

  function follow() {
    [handle.style.left, handle.style.bottom] = sliders.map((s, i) => `${100 * places[i][s.value]}%`);
    if (sliders.some((slider) => slider.value !== slider.dataset.start)) handle.classList.add("used");
  }

  function moveTo(positions) {
    const before = sliders.map((slider) => slider.value).join();
    sliders.forEach((slider, i) => (slider.value = positions[i]));
    if (sliders.map((slider) => slider.value).join() !== before) tell("input");
  }

  function snap(x, y) {
    const box = picture.getBoundingClientRect();
    const at = [(x - box.left) / box.width, (box.bottom - y) / box.height];
    moveTo(places.map((stops, i) => {
      const distances = stops.map((stop) => Math.abs(stop - at[i]));
      return distances.indexOf(Math.min(...distances));
    }));
  }

  // The first point also comes to wherever the picture is pressed or tapped.
  const isFirst = handle === picture.querySelector(".experiment-handle");
  let grip;
  picture.addEventListener("pointerdown", (event) => {
    const elsewhere = isFirst && event.target.matches("img") && event.pointerType !== "touch";
    if (event.button || !(event.target === handle || elsewhere)) return;
    event.preventDefault();
    handle.focus({ preventScroll: true, focusVisible: false });
    handle.setPointerCapture(event.pointerId);
    // The handle can be wider than a step. Taking it by its edge must not move it.
    const { x, y, width, height } = handle.getBoundingClientRect();
    grip = elsewhere ? [0, 0] : [event.clientX - x - width / 2, event.clientY - y - height / 2];
    snap(event.clientX - grip[0], event.clientY - grip[1]);
  });
  picture.addEventListener("click", (event) => {
    if (!isFirst || !event.target.matches("img")) return;
    snap(event.clientX, event.clientY);
    tell("change");
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) snap(event.clientX - grip[0], event.clientY - grip[1]);
  });
  handle.addEventListener("lostpointercapture", () => tell("change"));
  handle.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // The theme turns the page on an arrow key.
    moveTo(sliders.map((slider, i) => slider.valueAsNumber + step[i]));
    tell("change");
  });
  root.addEventListener("moved", follow);
  follow();
  handle.hidden = false;
}
