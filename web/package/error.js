/** @typedef {{ error: string, help?: string | null, line?: number | null, column?: number | null }} Problem */

/** Bad input, or work that could not be done. */
export class SolverError extends Error {
  name = "SolverError";

  /**
   * @param {Problem} problem
   * @param {ErrorOptions} [options]
   */
  constructor(problem, options) {
    const { error, help, line = null, column = null } = problem;
    const place =
      line === null ? "" : `line ${line}${column === null ? "" : `, column ${column}`}: `;
    super(`${place}${error}${help ? `; ${help}` : ""}`, options);
    this.line = line;
    this.column = column;
    this.problem = problem;
  }
}
