export { SolverError } from "./error.js";
export { Position } from "./position.js";
export { Solver, advise, defend, explain, play, review, solve, verify } from "./solver.js";
