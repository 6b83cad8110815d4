"use strict";
// The table and the dialog. Only `markup` parses HTML, and only what the report already escaped.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const [table, dialog] = [byId("table"), byId("dialog")];
const collator = new Intl.Collator(undefined, { numeric: true });
/** About how many cells are added to the table at a time, so that a large class opens at once. */
const CELLS_AT_ONCE = 10000;

/** `problem` is null for a contest's totals; `column` is a place in `columns`. */
const state = { problem: null, columns: [], column: 0, descending: false, rows: [] };

/** An element with these properties, holding these elements and texts. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child != null && child !== false));
  return made;
}

const markup = (detail) => element("div", { innerHTML: data.details[detail].map((part) => data.parts[part]).join("") });
const badge = (verdict) => element("span", { className: `badge ${verdict}` }, verdict);
const button = (label, onclick, more) => element("button", { onclick, ...more }, label);
const outOf = (work) => (work.score == null ? "no score" : `${work.score}/${work.most}`);
const works = (student) => (state.problem == null ? student.works : [student.works[state.problem]]).filter(Boolean);

/** Each result that a student met, as "WA the count is wrong". "AC" is for a whole submission. */
function kinds(student) {
  const met = new Set();
  for (const work of works(student)) {
    met.add(work.verdict);
    for (const kind of new Set(work.runs.map((run) => run[0]))) {
      if (data.kinds[kind][0] !== "AC") met.add(data.kinds[kind][0]).add(data.kinds[kind].join(" "));
    }
  }
  return met;
}

/** The columns of the current view. Each has a `value` to sort by, which `cell` may show otherwise. */
function columns() {
  const { problem } = state;
  const work = (student) => student.works[problem];
  const marks = (student) => (problem == null ? student : work(student));
  const late = (student) => works(student).some((each) => each.late) && element("span", { className: "late" }, "late");
  const name = (student) =>
    element("th", { scope: "row", title: student.name },
      button(student.name, () => openStudent(student), { className: "link" }), late(student));
  const verdict = (student) => element("td", {}, work(student) && badge(work(student).verdict));
  const problemColumn = ({ name }, at) => ({
    heading: name,
    style: "number",
    value: (student) => student.works[at]?.score,
    cell: ({ works: { [at]: own } }) => element("td", { className: "number" }, own?.score, " ", own && badge(own.verdict)),
  });
  const caseColumn = ([name], at) => ({
    heading: name,
    style: name.length > 3 ? "run long" : "run",
    value: (student) => data.kinds[work(student)?.runs[at]?.[0]]?.[0],
    cell(student) {
      const [code, kind] = data.kinds[work(student)?.runs[at]?.[0]] ?? [];
      if (!code) return element("td");
      const onclick = () => openRun(student, problem, at);
      return element("td", { className: `run ${code}`, title: `${name}: ${kind}`, onclick }, code === "AC" ? "✓" : code);
    },
  });
  const all = [
    { heading: "Student", value: (student) => student.name, cell: name },
    data.students.some((student) => student.id) && { heading: "Id", value: (student) => student.id },
    { heading: problem == null ? "Total" : "Score", style: "number", value: (student) => marks(student)?.score },
    data.students.some((student) => marks(student)?.raw !== marks(student)?.score) &&
      { heading: "Raw", style: "number", value: (student) => marks(student)?.raw },
  ];
  if (problem == null) {
    all.push(...data.problems.map(problemColumn), { heading: "", style: "cause", value: () => "" });
  } else {
    all.push({ heading: "Verdict", value: (student) => work(student)?.verdict, cell: verdict });
    const cause = { heading: "Cause", style: "cause", value: (student) => work(student)?.cause };
    return [...all, cause].filter(Boolean).concat(data.problems[problem].cases.map(caseColumn));
  }
  return all.filter(Boolean);
}

function showView(tab) {
  state.problem = tab === "total" ? null : Number(tab);
  Object.assign(state, { columns: columns(), column: 0, descending: false });
  for (const section of document.querySelectorAll("[data-view]")) section.hidden = section.dataset.view !== tab;
  for (const each of document.querySelectorAll("[data-tab]")) each.ariaPressed = String(each.dataset.tab === tab);

  const counts = new Map();
  for (const student of data.students) {
    student.kinds = kinds(student);
    for (const kind of student.kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const options = [...counts.keys()].sort().map((kind) => new Option(`${kind} (${counts.get(kind)})`, kind));
  byId("kind").replaceChildren(new Option("Any result", ""), ...options);

  const row = element("tr");
  state.columns.forEach(({ heading, style = "" }, at) => {
    const sort = () => {
      Object.assign(state, { column: at, descending: state.column === at && !state.descending });
      showRows();
    };
    row.append(element("th", { scope: "col", className: style }, heading && button(heading, sort, { title: heading })));
  });
  table.tHead.replaceChildren(row);
  showRows();
}

/** Filters, sorts and draws the rows. Blanks go last either way. */
function showRows() {
  const [search, kind] = [byId("search").value.trim().toLowerCase(), byId("kind").value];
  const matches = (student) =>
    `${student.name} ${student.id ?? ""}`.toLowerCase().includes(search) && (!kind || student.kinds.has(kind));
  const { value } = state.columns[state.column];
  const compare = (a, b) => {
    if (a == null || b == null) return (a == null) - (b == null);
    return (state.descending ? -1 : 1) * (typeof a === "number" ? a - b : collator.compare(a, b));
  };
  state.rows = data.students.filter(matches).sort((a, b) => compare(value(a), value(b)));
  [...table.tHead.rows[0].cells].forEach((cell, at) => {
    cell.ariaSort = at !== state.column ? null : state.descending ? "descending" : "ascending";
  });
  byId("count").value = `${state.rows.length} of ${data.students.length}`;
  table.tBodies[0].replaceChildren();
  showMore();
}

function showMore() {
  const body = table.tBodies[0];
  const end = body.rows.length + Math.ceil(CELLS_AT_ONCE / state.columns.length);
  for (const student of state.rows.slice(body.rows.length, end)) {
    const row = element("tr");
    for (const { cell, value, style = "" } of state.columns) {
      row.append(cell ? cell(student) : element("td", { className: style }, value(student)));
    }
    body.append(row);
  }
  byId("more").hidden = end >= state.rows.length;
  byId("more").textContent = `Show more (${state.rows.length - end} left)`;
}

function openDialog(title, buttons, ...content) {
  const close = button("Close", () => dialog.close(), { autofocus: true });
  const header = element("div", { className: "split" },
    element("h2", { id: "dialog-title" }, title), element("nav", {}, ...buttons, close));
  dialog.replaceChildren(header, ...content);
  if (dialog.open) close.focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
}

function openStudent(student) {
  const page = element("a", { href: `feedback/${encodeURIComponent(student.page)}.html` }, "The student’s own page");
  const sections = works(student).map((work) => {
    const problem = student.works.indexOf(work);
    const { name, cases } = data.problems[problem];
    const runs = element("div", { className: "runs" });
    work.runs.forEach(([kind], at) => {
      const [code, title] = data.kinds[kind];
      runs.append(button(`${cases[at][0]} ${code}`, () => openRun(student, problem, at), { className: code, title }));
    });
    const heading = element("h3", {}, badge(work.verdict), ` ${name}: ${outOf(work)} `, element("small", {}, work.language));
    return element("section", {}, heading, markup(work.remarks), runs, markup(work.compiler), markup(work.counterexample));
  });
  openDialog(student.name, [], element("p", {}, page), ...sections);
}

function openRun(student, problem, at) {
  const work = student.works[problem];
  const [kind, detail, milliseconds, kib] = work.runs[at];
  const [name, example] = data.problems[problem].cases[at];
  const step = (label, title, to) =>
    button(label, () => openRun(student, problem, to), { title, ariaLabel: title, disabled: !work.runs[to] });
  const usage = element("small", {}, `${milliseconds} ms · ${(kib / 1024).toFixed(1)} MiB`);
  const shown = markup(detail);
  openDialog(
    `${student.name}, case ${name}`,
    [step("←", "Previous case", at - 1), step("→", "Next case", at + 1)],
    element("h3", {}, badge(data.kinds[kind][0]), ` ${data.kinds[kind][1]} `, usage),
    shown,
    element("details", { open: !shown.querySelector("figure") }, element("summary", {}, "The case"), markup(example)),
    markup(work.compiler),
  );
}

for (const tab of document.querySelectorAll("[data-tab]")) tab.onclick = () => showView(tab.dataset.tab);
for (const link of document.querySelectorAll("[data-kind]")) {
  link.onclick = () => {
    // A submission that never ran has a verdict and no kind.
    const known = [...byId("kind").options].some((option) => option.value === link.dataset.kind);
    byId("kind").value = known ? link.dataset.kind : link.dataset.kind.split(" ")[0];
    byId("search").value = "";
    showRows();
    byId("students").scrollIntoView();
  };
}
byId("search").oninput = byId("kind").onchange = showRows;
byId("more").onclick = showMore;
dialog.onclick = ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === dialog && outside) dialog.close();
};
showView(data.problems.length === 1 ? "0" : "total");
