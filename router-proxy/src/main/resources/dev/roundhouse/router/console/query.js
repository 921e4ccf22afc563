// @ts-check
import { box, card, element, facts, gaps, notice, small } from "./dom.js";
import { assignments, bytes, capitalized, duration, fullTime } from "./format.js";
import { cancelButton, isLive, outcomeBadge } from "./outcome.js";
import { watched } from "./watch.js";

/** @typedef {import("./api.js").Query} Query */
/** @typedef {{query?: Query, missing: import("./api.js").Missing[]}} Answer */

/**
 * @param {import("./api.js").Visit} visit
 * @param {string} id
 */
export function queryPage({ session, signal }, id) {
  const problem = box("stack");
  const whose = session.viewer?.administrator ? "No query" : "No query of yours";

  /** @type {(answer: Answer, refresh: () => void) => import("./dom.js").Child[]} */
  const render = ({ query, missing }, refresh) => [
    gaps(missing),
    ...(query
      ? [box("row", outcomeBadge(query), cancelButton(query, problem, refresh)), ...details(query)]
      : [box("card empty", `${whose} is known by this id.`)]),
  ];

  /** @param {Answer} answer */
  const isFinal = ({ query }) => query !== undefined && !isLive(query) && query.outcome !== "FORWARDED";

  return [element("h1", {}, `Query ${id}`), problem, watched(`queries/${encodeURIComponent(id)}`, signal, render, isFinal)];
}

/** @param {Query} query */
function details({ id, outcome, started, ended, client, route, statement, failure, usage }) {
  return [
    failure && notice("bad", element("strong", {}, failure.name), element("pre", {}, failure.message)),
    outcome === "FORWARDED" && notice("plain", "It went to an external cluster, which does not report its outcome."),
    card("SQL", sql(statement.sql), small(statement.altered && "Credentials were masked, or a long text was cut.")),
    statement.preparedSql && card("Prepared statement", sql(statement.preparedSql)),
    box(
      "columns",
      card(
        "Time and cost",
        facts({
          Started: fullTime(started),
          Ended: ended && fullTime(ended),
          Queued: duration(usage.queuedMillis),
          Elapsed: duration(usage.elapsedMillis),
          CPU: usage.cpuMillis > 0 && duration(usage.cpuMillis),
          Read: amount(usage.inputRows, usage.inputBytes),
          Returned: amount(usage.outputRows, usage.outputBytes),
          Written: amount(usage.writtenRows, usage.writtenBytes),
          "Peak memory": amount(0, usage.peakMemoryBytes),
        }),
      ),
      card(
        "Client",
        facts({
          User: client.user,
          Identity: client.verified ? "Proven" : "Not checked",
          "Signed in as": client.authenticatedUser,
          Groups: client.groups,
          Address: client.address,
          Source: client.source,
          Tags: client.tags,
        }),
      ),
      card(
        "Route",
        facts({
          Router: route.router,
          Rule: route.rule,
          Group: route.group,
          Cluster: route.cluster,
          Generation: route.generation,
          Engine: route.engine && capitalized(route.engine),
          "Resource group": route.resourceGroup,
          Offload: route.offload?.reason,
          "Id on Trino": link(route.offload?.to),
          "Translation of": link(route.offload?.from),
          Id: id,
          "Id in the router": route.routerQueryId !== id && route.routerQueryId,
        }),
      ),
    ),
    sessionCard(statement),
  ];
}

/** @param {Query["statement"]} statement */
function sessionCard({ type, tables, catalog, schema, timeZone, sessionProperties }) {
  const list = facts({
    Type: type,
    Tables: tables,
    Catalog: catalog,
    Schema: schema,
    "Time zone": timeZone,
    Properties: assignments(sessionProperties),
  });
  return list.hasChildNodes() && card("Statement and session", list);
}

/** @param {string | undefined} id */
const link = (id) => id && element("a", { href: `#/queries/${encodeURIComponent(id)}` }, id);

/** @param {string} text */
const sql = (text) => element("pre", { className: "sql", tabIndex: 0 }, text);

/** @type {(rows: number, size: number) => string} */
const amount = (rows, size) =>
  [rows > 0 && `${rows.toLocaleString()} ${rows === 1 ? "row" : "rows"}`, size > 0 && bytes(size)]
    .filter(Boolean)
    .join(", ");
