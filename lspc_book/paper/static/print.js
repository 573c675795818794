// A page prints as it stands, but in the light theme. One button opens or closes its answers.
"use strict";

{
  const { dataset } = document.documentElement;
  let theme;
  addEventListener("beforeprint", () => {
    theme ??= dataset.theme;
    dataset.theme = "light";
  });
  addEventListener("afterprint", () => {
    [dataset.theme, theme] = [theme ?? dataset.theme, undefined];
  });

  const button = document.querySelector(".open-answers");
  const answers = [...document.querySelectorAll("article :is(details:not(.hide), .tag_hide-cell details)")];
  if (button && answers.length) {
    const allOpen = () => answers.every((answer) => answer.open);
    const label = () => (button.textContent = allOpen() ? button.dataset.close : button.dataset.open);
    button.addEventListener("click", () => {
      const open = !allOpen();
      for (const answer of answers) answer.open = open;
      label();
    });
    for (const answer of answers) answer.addEventListener("toggle", label);
    label();
    button.hidden = false;
  }
}
