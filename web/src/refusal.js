// An error that is worded for the user.

/** @import { Problem } from "./types.js" */

/** What has been refused, and why. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.error);
    this.problem = problem;
  }
}
