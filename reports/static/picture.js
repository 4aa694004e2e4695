// Building blocks for every page. Text only ever enters a page as text nodes.
"use strict";

function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Shades follow the order of the expected values, so the right answer has a pattern and an element
// in the wrong place breaks it. They run from dark blue to yellow, which needs no sense of red.
function shades(expected) {
  const size = (text) => parseFloat(text.replace("inf", "Infinity")) || 0;
  const values = [...new Set(expected)].sort((a, b) => size(a) - size(b) || 0);
  return new Map(values.map((value, rank) => {
    const t = rank / Math.max(1, values.length - 1);
    const fill = `oklch(${0.36 + 0.58 * t} ${0.11 + 0.04 * t} ${275 - 175 * t})`;
    return [value, `background:${fill};color:${t < 0.42 ? "#fff" : "#000"}`];
  }));
}

function scrollBoth({ target }) {
  for (const side of target.closest(".pair").querySelectorAll(".scroll")) side.scrollLeft = target.scrollLeft;
}

function tensor(title, shape, values, sample, styles, wrong) {
  const columns = Math.max(1, Math.min(sample.columns, values.length));
  const cells = values.map((value, i) => {
    const index = `element ${sample.offset + i}`;
    return el("span", {
      class: `${wrong.has(i) ? "wrong" : ""} ${styles.has(value) ? "" : "stranger"}`,
      style: styles.get(value) ?? "",
      title: wrong.has(i) ? `${index}: ${value}, expected ${sample.expected[i]}` : index,
    }, value);
  });
  // Both sides have the same widths, so that an element is in the same place on each.
  const widths = Array(columns).fill(2);
  for (const side of [sample.expected, sample.actual]) {
    side.forEach((value, i) => { widths[i % columns] = Math.max(widths[i % columns], value.length); });
  }
  const layout = `grid-template-columns:${widths.map((width) => `${width + 1.6}ch`).join(" ")}`;
  return el("figure", {},
    el("figcaption", {}, el("b", {}, title), shape && ` [${shape.join(", ")}]`),
    cells.length ? el("div", { class: "scroll", onscroll: scrollBoth }, el("div", { class: "tensor", style: layout }, cells))
      : el("p", { class: "note" }, "no elements"));
}

function picture(sample) {
  const styles = shades(sample.expected);
  const size = sample.expected_shape.reduce((a, b) => a * b, 1);
  const end = sample.offset + sample.expected.length;
  const notes = [
    sample.wrong_count && `${sample.wrong_count.toLocaleString("en")} of ${size.toLocaleString("en")} elements are wrong; they have a ring.`,
    sample.expected.length && "A value has the same shade on both sides.",
    sample.actual.some((value) => !styles.has(value)) && "Hatched values are not in the expected grid.",
    sample.expected.length < size && `Elements ${sample.offset} to ${end - 1} are shown.`,
  ];
  const node = el("div", { class: "picture" },
    el("div", { class: "pair" },
      tensor("Expected", sample.expected_shape, sample.expected, sample, styles, new Set()),
      tensor("Actual", sample.actual_shape, sample.actual, sample, styles, new Set(sample.wrong))),
    el("p", { class: "note" }, notes.filter(Boolean).join(" ")));
  requestAnimationFrame(() => {
    const first = node.querySelector(".wrong");
    const side = first?.closest(".scroll");
    if (side) side.scrollLeft = first.offsetLeft - side.offsetLeft - side.clientWidth / 3;
  });
  return node;
}

for (const node of document.querySelectorAll("[data-sample]")) {
  node.append(picture(JSON.parse(node.dataset.sample)));
}
