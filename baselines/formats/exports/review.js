"use strict";
// Users' text enters the page through text nodes alone.
const PAGE = 20, TOP_TERMS = 50, CHARACTERS_AT_ONCE = 30000, EXCERPTS = 10, MARGIN = 100;
const HEDGES = ["uncertainty", "conditional", "generic", "subject"];
const $ = (id) => document.getElementById(id);
const { lang, palette, documents } = JSON.parse($("data").textContent);
const state = { hiddenLabels: new Set(), term: null, page: 0, shown: [] };
const marks = new WeakMap();

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const isNegated = (mention) => mention.attributes?.some(([name, value]) => name === "negation" && value === "yes");
const termKey = (mention) => `${mention.label}\t${mention.term}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const labelCounts = new Map();
for (const { mentions } of documents) {
  for (const { label } of mentions) labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
}
const colours = new Map([...labelCounts.keys()].sort().map((label, at) => [label, palette[at % palette.length]]));

function coloured(node, label) {
  node.style.setProperty("--colour", colours.get(label));
  return node;
}

function filter() {
  const lowest = Number($("score").value), query = folded($("search").value.trim());
  const terms = new Map();
  let total = 0;
  state.shown = [];
  for (const note of documents) {
    if (query && !(note.folded ??= folded(`${note.id}\n${note.text}`)).includes(query)) continue;
    let mentions = note.mentions.filter((m) => m.score >= lowest && !state.hiddenLabels.has(m.label));
    for (const mention of mentions) {
      const key = (mention.key ??= termKey(mention));
      if (!terms.has(key)) terms.set(key, { mention, found: 0, negated: 0 });
      const row = terms.get(key);
      row.found += 1;
      row.negated += isNegated(mention) ? 1 : 0;
    }
    if (state.term !== null) mentions = mentions.filter((m) => m.key === state.term);
    if (state.term === null || mentions.length) state.shown.push({ note, mentions });
    total += mentions.length;
  }
  $("summary").textContent = `${counted(total, "mention")} in ${counted(state.shown.length, "document")}`;
  $("score-value").textContent = lowest.toFixed(2);
  $("all-terms").hidden = state.term === null;
  const top = [...terms.values()].sort((a, b) => b.found - a.found).slice(0, TOP_TERMS);
  $("terms").tBodies[0].replaceChildren(...top.map(termRow));
  turnTo(0);
}

function termRow({ mention, found, negated }) {
  const chosen = mention.key === state.term;
  const name = coloured(element("button", { title: mention.label, ariaPressed: chosen }, mention.term), mention.label);
  const cells = [name, number(found), negated ? number(negated) : ""].map((content) => element("td", {}, content));
  return element("tr", { className: chosen ? "chosen" : "", onclick: () => choose(chosen ? null : mention.key) }, ...cells);
}

function choose(term) {
  state.term = term;
  filter();
}

function turnTo(page) {
  const first = page * PAGE, last = Math.min(first + PAGE, state.shown.length);
  state.page = page;
  $("position").textContent = last
    ? `Documents ${number(first + 1)}–${number(last)} of ${number(state.shown.length)}` : "No documents to show";
  $("previous").disabled = page === 0;
  $("next").disabled = last === state.shown.length;
  $("details").hidden = true;
  $("documents").replaceChildren(...state.shown.slice(first, last).map(article));
  scrollTo(0, 0);
}

// The text from start to end, cut wherever a mention starts or ends, since mentions may overlap.
function stretch(note, mentions, start, end) {
  const edges = [[end, null, false]];
  for (const mention of mentions) {
    for (const [from, to] of mention.spans) {
      if (from < end && to > start && from < to) edges.push([Math.max(from, start), mention, true], [Math.min(to, end), mention, false]);
    }
  }
  edges.sort((a, b) => a[0] - b[0] || a[2] - b[2]);
  const nodes = new DocumentFragment(), open = new Set();
  for (const [at, mention, opens] of edges) {
    if (at > start) nodes.append(open.size ? mark(note, [...open], note.text.slice(start, at)) : note.text.slice(start, at));
    start = at;
    if (opens) open.add(mention); else open.delete(mention);
  }
  return nodes;
}

function mark(note, mentions, text) {
  const innermost = mentions.at(-1);
  const node = coloured(element("mark", { tabIndex: 0 }, text), innermost.label);
  if (isNegated(innermost)) node.classList.add("negated");
  else if (innermost.attributes?.some(([name]) => HEDGES.includes(name))) node.classList.add("hedged");
  if (mentions.length > 1) node.classList.add("overlap");
  marks.set(node, { note, mentions });
  return node;
}

const between = (text, at) => Math.max(0, Math.min(text.length, at + (text.codePointAt(at - 1) > 0xffff)));

function excerpt(note, mention) {
  const start = between(note.text, mention.spans[0][0] - MARGIN), end = between(note.text, mention.spans.at(-1)[1] + MARGIN);
  return element("p", {}, start ? "…" : "", stretch(note, [mention], start, end), end < note.text.length ? "…" : "");
}

function article({ note, mentions }) {
  const text = element("div", { className: "text", lang, dir: "auto" });
  const more = element("button", { onclick: extend });
  let end = 0;
  function extend() {
    const start = end;
    if (start === 0) text.replaceChildren();
    end = between(note.text, start + CHARACTERS_AT_ONCE);
    text.append(stretch(note, mentions, start, end));
    more.hidden = end === note.text.length;
    more.textContent = `Show more (${counted(note.text.length - end, "character")} left)`;
  }
  if (state.term === null) extend();
  else {
    text.append(...mentions.slice(0, EXCERPTS).map((mention) => excerpt(note, mention)));
    more.textContent = "Show the whole document";
  }
  const count = element("span", { className: "count" }, counted(mentions.length, "mention"));
  return element("article", {}, element("h2", {}, element("span", {}, note.id), count), text, more);
}

function describe(note, mention) {
  const rows = [["Term", mention.term], ["Label", mention.label], ["Code", mention.codes?.join(", ")],
    ["Score", mention.score.toFixed(2)], ["Source", mention.source]];
  for (const [name, value, cues] of mention.attributes ?? []) {
    const title = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
    rows.push([title, cues.length ? `${value} (cue: ${cues.join(", ")})` : value]);
  }
  for (const [type, origin, target] of note.relations) {
    const ends = [note.mentions[origin], note.mentions[target]];
    if (ends.includes(mention)) rows.push([type, ends.map((end) => note.text.slice(...end.spans[0])).join(" → ")]);
  }
  const cells = rows.filter(([, value]) => value).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", {}, ...cells);
}

function showDetails({ target, clientY }) {
  const found = marks.get(target), details = $("details");
  details.hidden = !found;
  if (!found) return;
  details.replaceChildren(...found.mentions.map((mention) => describe(found.note, mention)));
  const lines = [...target.getClientRects()], box = lines.find((line) => line.bottom >= clientY) ?? lines[0];
  details.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = details;
  details.style.left = `${Math.max(4, Math.min(box.left, innerWidth - width - 20))}px`;
  details.style.top = `${box.bottom + height + 12 > innerHeight ? Math.max(4, box.top - height - 6) : box.bottom + 6}px`;
}

for (const label of colours.keys()) {
  const box = element("input", { type: "checkbox", checked: true, onchange() {
    state.hiddenLabels[box.checked ? "delete" : "add"](label);
    filter();
  } });
  const count = element("span", { className: "count" }, number(labelCounts.get(label)));
  $("labels").append(element("label", {}, box, coloured(element("mark", {}, label), label), count));
}
$("search").oninput = $("score").oninput = filter;
$("all-terms").onclick = () => choose(null);
$("previous").onclick = () => turnTo(state.page - 1);
$("next").onclick = () => turnTo(state.page + 1);
addEventListener("mouseover", showDetails);
addEventListener("focusin", showDetails);
addEventListener("keydown", ({ key }) => { if (key === "Escape") $("details").hidden = true; });
filter();
