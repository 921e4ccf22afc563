// @ts-check
import { box, element, field, gaps, small, table, valuesOf } from "./dom.js";
import { briefTime, bytes, capitalized, duration, fullTime } from "./format.js";
import { cancelButton, OUTCOMES, outcomeBadge } from "./outcome.js";
import { watched } from "./watch.js";

/** @typedef {import("./api.js").Query} Query */

/** @param {import("./api.js").Visit} visit */
export function queriesPage({ session, parameters, signal }) {
  const administrator = Boolean(session.viewer?.administrator);
  const problem = box("stack");

  /**
   * @param {{queries: Query[], older?: string, missing: import("./api.js").Missing[]}} answer
   * @param {() => void} refresh
   */
  const render = ({ queries, older, missing }, refresh) => [
    gaps(missing),
    queries.length === 0 ? box("card empty", "No query matches.") : box("card", queryTable(queries, problem, refresh)),
    box(
      "row",
      parameters.has("before") && pageLink("Newest", parameters, ""),
      older && pageLink("Older", parameters, older),
    ),
  ];

  return [
    element("h1", {}, administrator ? "Queries" : "Your queries"),
    filters(parameters, administrator),
    problem,
    watched(`queries?${parameters}`, signal, render),
  ];
}

/** @param {Record<string, string>} values */
function address(values) {
  return `#/queries?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
}

/** @type {(label: string, parameters: URLSearchParams, before: string) => HTMLElement} */
const pageLink = (label, parameters, before) =>
  element("a", { className: "button", id: label, href: address({ ...Object.fromEntries(parameters), before }) }, label);

/**
 * @param {URLSearchParams} parameters
 * @param {boolean} administrator
 */
function filters(parameters, administrator) {
  /** @param {string} name */
  const input = (name) => element("input", { name, id: name, type: "search", value: parameters.get(name) ?? "" });
  const states = [["", "Any"], ["QUEUED,RUNNING", "Live"], ...Object.keys(OUTCOMES).map((to) => [to, capitalized(to)])];
  const options = states.map(([value, label]) =>
    element("option", { value, selected: value === parameters.get("state") }, label),
  );

  /** @param {Event} event */
  function apply(event) {
    event.preventDefault();
    location.hash = address(valuesOf(form));
  }

  const form = element(
    "form",
    { className: "row", role: "search", onsubmit: apply },
    field("State", element("select", { name: "state", id: "state", onchange: apply }, ...options)),
    administrator && field("User", input("user")),
    field("Group", input("group")),
    field("SQL contains", input("text"), "wide"),
    element("button", { id: "filter" }, "Filter"),
  );
  return form;
}

/**
 * @param {Query[]} queries
 * @param {Element} problem
 * @param {() => void} refresh
 */
function queryTable(queries, problem, refresh) {
  return table("queries", queries, [
    { name: "State", cell: (query) => [outcomeBadge(query)] },
    {
      name: "Query",
      cell: ({ id, statement, failure }) => [
        element(
          "a",
          { id: `query-${id}`, href: `#/queries/${encodeURIComponent(id)}` },
          element("code", {}, (statement.preparedSql ?? statement.sql).trim() || "(no text)"),
        ),
        small(failure ? `${id} · ${failure.name}` : id),
      ],
    },
    { name: "User", cell: ({ client }) => [element("bdi", { title: client.user }, client.user), small(client.source)] },
    { name: "Group", cell: ({ route }) => [route.group, small(route.cluster), small(offloadNote(route))] },
    {
      name: "Started",
      cell: ({ started }) => [element("time", { dateTime: started, title: fullTime(started) }, briefTime(started))],
    },
    { name: "Elapsed", number: true, cell: ({ usage }) => [duration(usage.elapsedMillis)] },
    { name: "Read", number: true, cell: ({ usage }) => [usage.inputBytes > 0 && bytes(usage.inputBytes)] },
    { name: "Actions", unnamed: true, cell: (query) => [cancelButton(query, problem, refresh)] },
  ]);
}

/**
 * An offloaded statement and its translation are both listed.
 * @param {Query["route"]} route
 */
function offloadNote({ engine, offload }) {
  if (offload?.from) {
    return "Translated from Spark SQL";
  }
  return offload && engine === "trino" && "Ran on Trino";
}
