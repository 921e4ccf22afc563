// @ts-check

/**
 * @typedef {{user: string, groups: string[], administrator: boolean}} Viewer
 * @typedef {{authentication: "None" | "Password" | "Jwt", viewer?: Viewer, byHeader: boolean, problem?: string}} Session
 * @typedef {{source: string, reason: string}} Missing
 * @typedef {{session: Session, parameters: URLSearchParams, signal: AbortSignal}} Visit
 *
 * @typedef {object} Query
 * @property {string} id
 * @property {string} outcome
 * @property {string} started
 * @property {string} [ended]
 * @property {{user: string, verified: boolean, authenticatedUser?: string, groups: string[], address?: string,
 *   source?: string, tags: string[]}} client
 * @property {{router?: string, routerQueryId?: string, rule?: string, group?: string, cluster?: string,
 *   generation?: string, engine?: string, resourceGroup?: string,
 *   offload?: {reason?: string, to?: string, from?: string}}} route
 * @property {{sql: string, preparedSql?: string, altered: boolean, type?: string, tables: string[], catalog?: string,
 *   schema?: string, timeZone?: string, sessionProperties: Record<string, string>}} statement
 * @property {{name: string, message: string}} [failure]
 * @property {Record<"queuedMillis" | "elapsedMillis" | "cpuMillis" | "inputRows" | "inputBytes" | "outputRows" |
 *   "outputBytes" | "writtenRows" | "writtenBytes" | "peakMemoryBytes", number>} usage
 */

const TIMEOUT_MILLIS = 30_000;

export const SIGNED_OUT = "signedout";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const response = await fetch(`api/${path}`, {
    method,
    headers: { "X-Roundhouse-Console": "1" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  }).catch(() => {
    throw new Error("The router does not answer.");
  });
  if (response.ok) return response.json();
  if (response.status === 401 && path !== "session") dispatchEvent(new Event(SIGNED_OUT));
  const explained = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(explained ? (await response.text()).trim() : `The router answers with status ${response.status}.`);
}
