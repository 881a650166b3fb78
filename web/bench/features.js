// The npm side of the benchmark `features`: does the job in a JSON file, and prints its seconds.

import { readFileSync } from "node:fs";

import { Solver, advise, defend, explain, review, solve, verify } from "../package/index.js";

const { feature, game, inputs, nodes } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const limits = { game, nodes, time: null, book: false };
const call = {
  solve: (text) => solve(text, limits),
  all: (text) => solve(text, { ...limits, allMoves: true }),
  shortest: (text) => solve(text, { ...limits, shortest: true }),
  proof: (text) => solve(text, { ...limits, proof: true }),
  verify: (path) => verify(readFileSync(path)),
  explain: (text) => explain(text, limits),
  defend: (text) => defend(text, limits),
  review: (text) => review(text, limits),
  advise: (text) => advise(text, limits),
  async read(path) {
    const solver = new Solver({ book: false });
    for (const line of readFileSync(path, "utf8").trim().split("\n"))
      await solver.solve(line, { game, nodes, within: 1 });
  },
}[feature];

// This starts a worker, which loads the weights and compiles what it runs most.
await call(inputs[0]);
const start = performance.now();
for (const input of inputs) await call(input);
console.log((performance.now() - start) / 1000);
