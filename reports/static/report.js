// The list of a run's cases. Filters and the open case live in the address, so that a link shares
// them and Back undoes a step. The data comes from listing.py.
"use strict";

const $ = (id) => document.getElementById(id);
const form = $("filters");
const dialog = $("case");
const PAGE = 50;
const FILTERS = ["q", "status", "target", "op", "dtype", "defect"];
const UNCHECKED = ["unsupported", "deselected"];
let data;
let everyRow; // the most urgent first
let matches = [];
let shownFilters = null;
let typing = false; // whether the last step was a letter in the search box
let openedHere = false; // whether the open case is one step on from this page without it

const figure = (n) => n.toLocaleString("en");
const state = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
const link = (pairs) => `#${new URLSearchParams(pairs)}`;
const chosen = () => FILTERS.map((name) => [name, state().get(name)]).filter(([, text]) => text);
const code = (name, row) => data.columns[name].codes[row];
const value = (name, row) => data.columns[name].values[code(name, row)];
const kindOf = (row) => data.kinds[data.kind[row]];
const isFailure = (row) => ["new", "known"].includes(kindOf(row));
const chip = (kind, text) => el("span", { class: `chip ${kind}` }, text);

async function unpacked(node) {
  const text = atob(node.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

async function evidenceOf(row) {
  const number = data.numbers[row];
  const part = [...document.querySelectorAll("[data-from]")].findLast((node) => node.dataset.from <= number);
  return (await unpacked(part))[number];
}

function drawFilters() {
  const offer = (name, all, options) => form.elements[name].append(el("option", { value: "" }, all),
    ...options.map(([key, text]) => el("option", { value: key }, text ?? key)));
  const distinct = (values) => [...new Set(values)].filter(Boolean).sort().map((text) => [text]);
  offer("status", "offered", [["all"], ...data.shown.map((kind) => [data.kinds[kind], data.labels[kind]]),
    ...distinct(data.columns.status.values.filter((status) => !data.kinds.includes(status)))]);
  offer("target", "all", Object.entries(data.targets).map(([target, { label }]) => [target, label]));
  offer("op", "all", distinct(data.gridRows));
  offer("dtype", "all", distinct(data.columns.dtype.values));
  offer("defect", "all", distinct([...document.querySelectorAll(".defect")].map(({ id }) => id.replace("defect-", ""))));
  const step = (pairs, isTyping) => {
    // A word that is typed is one step.
    history[typing && isTyping ? "replaceState" : "pushState"]({ seen: true }, "", pairs.length ? link(pairs) : "#cases");
    typing = isTyping;
    list();
  };
  form.oninput = ({ target }) => step([...new FormData(form)].filter(([, text]) => text), target.name === "q");
  form.onreset = (event) => {
    event.preventDefault();
    if (chosen().length) step([], false);
  };
  form.onsubmit = (event) => event.preventDefault();
  form.hidden = false;
  $("more").onclick = () => listMore()?.querySelector("a").focus();
}

// As -k does, but in any case and without regard to spaces, so that [1,8] finds [1, 8].
function searcher(query) {
  const plain = (text) => text.toLowerCase().replaceAll(" ", "");
  const parts = plain(query.replace(/^\s*(-k|--id)\s+/, "").replace(/^(['"])(.*)\1$/, "$2")).split("*");
  const fits = (text) => {
    let at = 0;
    return parts.every((part) => (at = text.indexOf(part, at)) >= 0 && (at += part.length) >= 0);
  };
  const columns = ["case_id", "shape", "tags", "detail"].map((name) => {
    const column = data.columns[name];
    return [column.codes, (column.plain ??= column.values.map(plain)).map(fits)];
  });
  return (row) => columns.some(([codes, found]) => found[codes[row]]);
}

function filter({ q, status, target, op, dtype, defect }) {
  const found = q && searcher(q);
  const hasStatus = (row) => status
    ? status === "all" || status === kindOf(row) || status === value("status", row)
    : !UNCHECKED.includes(kindOf(row));
  return everyRow.filter((row) => hasStatus(row)
    && (!target || value("target", row) === target)
    && (!op || data.gridRows[code("op", row)] === op || value("op", row) === op)
    && (!dtype || value("dtype", row) === dtype)
    && (!defect || value("tags", row).includes(` ${defect} `))
    && (!found || found(row)));
}

function statusChip(row) {
  return chip(kindOf(row), (kindOf(row) === "known" ? "known " : "") + value("status", row).replace("_", " "));
}

function listMore() {
  const from = $("rows").children.length;
  const filters = chosen();
  const lines = matches.slice(from, from + PAGE).map((row) => el("tr", {},
    el("td", {}, statusChip(row)),
    el("td", { class: "id" }, el("a", {
      href: link([...filters, ["case", value("case_id", row)], ["on", value("target", row)]]),
    }, value("case_id", row))),
    el("td", {}, data.targets[value("target", row)].label),
    el("td", { class: "wide" }, el("div", { class: "note clamp" }, value("detail", row)))));
  $("rows").append(...lines);
  $("more").hidden = from + PAGE >= matches.length;
  return lines[0];
}

function unlisted() {
  const left = [...data.total];
  for (const kind of data.kind) left[kind] -= 1;
  const parts = data.shown.filter((kind) => left[kind] > 0).map((kind) => `${figure(left[kind])} ${data.labels[kind]}`);
  return parts.length ? ` This page counts, but does not list, ${parts.join(", ")}.` : "";
}

function list() {
  const wanted = Object.fromEntries(chosen());
  if (shownFilters === JSON.stringify(wanted)) return;
  shownFilters = JSON.stringify(wanted);
  for (const name of FILTERS) {
    const [input, text] = [form.elements[name], wanted[name] ?? ""];
    if (input.options && ![...input.options].some((option) => option.value === text)) input.append(el("option", { value: text }, text));
    if (input.value !== text) input.value = text;
  }
  matches = filter(wanted);
  const hidden = wanted.status ? 0 : filter({ ...wanted, status: "all" }).length - matches.length;
  $("matches").replaceChildren(`Matching: ${figure(matches.length)} case${matches.length === 1 ? "" : "s"}.`,
    ...hidden ? [" ", el("a", { href: link({ ...wanted, status: "all" }) }, `Add ${figure(hidden)} unsupported or deselected`), "."] : [],
    unlisted());
  $("rows").replaceChildren();
  listMore();
}

function findingView(finding, place, findings) {
  const words = [`${finding.check.replace("_", " ")} check`, `${finding.stage} stage`, finding.diagnosis];
  const isFirst = (key) => finding[key] && findings.findIndex((other) => other[key] === finding[key]) === place;
  const card = $(`defect-${finding.defect}`);
  const rule = el("div", {});
  // components.py wrote and escaped it.
  if (isFirst("rule")) rule.innerHTML = data.rules[finding.rule] ?? "";
  return el("div", { class: "finding" },
    el("h3", {}, el("span", { class: `severity ${finding.severity}` }, data.severities[finding.severity]),
      ` ${words.filter(Boolean).join(" · ")}`),
    el("pre", { class: "message" }, finding.detail),
    finding.picture && draw(el("div", { class: "picture" }), finding.picture),
    rule,
    isFirst("rule") && !finding.known && el("p", { class: "note" }, "This known issue does not excuse the failure here."),
    isFirst("defect") && el("p", { class: "note" }, "Defect ",
      el("a", { href: card ? `#${card.id}` : link({ defect: finding.defect }) }, finding.defect)),
    finding.returned && el("details", { class: "note" }, el("summary", {}, "What a rule can pin"), el("code", {}, finding.returned)));
}

async function caseView(row) {
  const { findings, definition, pack, command } = isFailure(row) ? await evidenceOf(row) : {};
  const target = data.targets[value("target", row)];
  const [start, conditions] = target.reruns[code("source", row)];
  const note = data.notes[data.numbers[row]];
  const facts = [["Operator", value("op", row)], ["Input", `${value("dtype", row)} ${value("shape", row)}`.trim()],
    ["Definition", definition && el("code", {}, definition)], ["API", value("api", row)],
    ["Executed", value("executed", row)], ["Packages", target.packages]];
  return [
    el("h2", {}, value("case_id", row)),
    el("p", {}, statusChip(row), ` on ${target.label}`),
    note && el("p", { class: "notice" }, note),
    pack?.length && el("p", { class: "notice" }, `It fails only beside other cases: ${pack.join(", ")}`),
    findings?.map(findingView) ?? (value("detail", row) && el("pre", { class: "message" }, value("detail", row))),
    el("h3", {}, "Rerun"),
    withCopyButton(el("div", { class: "rerun" },
      el("pre", { class: "command" }, command ?? `${start} ${data.selectors[code("case_id", row)]}`),
      el("p", { class: "note" }, conditions))),
    el("dl", {}, facts.filter(([, text]) => text).flatMap(([name, text]) => [el("dt", {}, name), el("dd", {}, text)])),
  ].flat();
}

async function showCase(id, target) {
  const row = everyRow.find((r) => value("case_id", r) === id && value("target", r) === target);
  const address = location.hash;
  const content = row === undefined ? el("p", {}, `${id} on ${target} is not listed in this page.`) : await caseView(row);
  if (address !== location.hash) return;
  dialog.replaceChildren(el("div", {}, el("button", { class: "close", onclick: closeCase }, "Close"), content));
  if (!dialog.open) dialog.showModal();
}

function closeCase() {
  if (openedHere) return history.back();
  history.replaceState(null, "", chosen().length ? link(chosen()) : "#cases");
  follow();
}

function reveal(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  node.scrollIntoView();
  // The browser tells of a jump a moment late, when a Tab may already have moved on from it.
  if (node.contains(document.activeElement)) return;
  (node.querySelector(":scope > summary") ?? node).focus({ preventScroll: true });
}

// Shows what the address says. A step that is new takes the view and the focus with it; one that
// is returned to has its place already.
function follow() {
  const isNewStep = !history.state?.seen;
  const wasOpen = dialog.open;
  history.replaceState({ seen: true }, "");
  typing = false;
  list();
  if (state().has("case")) return showCase(state().get("case"), state().get("on"));
  if (wasOpen) dialog.close();
  if (!isNewStep) return;
  if (chosen().length) {
    $("cases").scrollIntoView();
    $("matches").focus({ preventScroll: true });
  } else if ($(location.hash.slice(1))) {
    reveal($(location.hash.slice(1)));
  }
}

async function start() {
  data = await unpacked($("data"));
  let number = 0;
  data.numbers = data.steps.map((step) => (number += step));
  everyRow = data.kinds.flatMap((_, kind) => [...data.kind.keys()].filter((row) => data.kind[row] === kind));
  drawFilters();
  dialog.oncancel = (event) => {
    event.preventDefault();
    closeCase();
  };
  dialog.onclose = () => { if (!dialog.open && state().has("case")) closeCase(); };
  dialog.onclick = (event) => { if (event.target === dialog) closeCase(); };
  addEventListener("hashchange", ({ oldURL }) => {
    openedHere = state().has("case") && !/[#&]case=/.test(oldURL);
    follow();
  });
  // A link to the present address changes nothing, and yet it is a jump.
  addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href !== location.href) return;
    history.replaceState(null, "");
    follow();
  });
  follow();
}

start();
