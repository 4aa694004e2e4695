// Filters the table of defects. The filter lives in the address, so a link shares it.
"use strict";

for (const form of document.querySelectorAll("form.filter")) {
  const { q, state } = form.elements;
  const apply = () => {
    for (const row of document.getElementById(form.dataset.for).rows) {
      row.hidden = (state.value && row.dataset.state !== state.value)
        || !row.textContent.toLowerCase().includes(q.value.toLowerCase());
    }
  };
  const given = new URLSearchParams(location.search);
  q.value = given.get("q") ?? "";
  state.value = given.get("state") ?? "";
  form.oninput = () => {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}#defects`);
    apply();
  };
  form.onsubmit = (event) => event.preventDefault();
  apply();
}
