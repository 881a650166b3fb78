// The package in Node.js.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { ROOT } from "../hosts.js";
import { FOLDER, GOMOKU_WIN, command, forcewin, run, timeless, tool, write } from "./project.js";

const { Position, Solver, SolverError, advise, play, review, solve, verify } = forcewin;

/** The type of the result, the function, the position, the options and the same as flags. */
const CALLS = [
  ["Answer", "solve", "4453", { shortest: true, allMoves: true }, "--shortest", "--all"],
  ["Answer", "solve", GOMOKU_WIN, { game: "renju", line: true }, "--game=renju", "--line"],
  ["Answer", "solve", "h8", { game: "gomoku", within: 3 }, "--game=gomoku", "--within=3"],
  ["Answer", "solve", "h8h9", { game: "renju" }, "--game=renju"],
  ["Answer", "solve", "44444433333355", { book: false }, "--no-book"],
  ["Advice", "advise", "xx./oo./...", { top: 2 }, "--top=2"],
  [
    "Advice",
    "advise",
    "h8i9i8",
    { game: "renju", nodes: 3000, time: null },
    "--game=renju",
    "--nodes=3000",
    "--time=none",
  ],
  ["Explanation", "explain", ".o./.x./...", { move: "b1", depth: 2 }, "--move=b1", "--depth=2"],
  ["Explanation", "explain", "g8a1h8a3i8a5", { game: "renju" }, "--game=renju"],
  ["Defences", "defend", "c2a4d2", { game: "7,4,4" }, "--game=7,4,4"],
];

test("each function gives the command's JSON, and that has the declared type", async () => {
  const results = [];
  for (const [type, name, position, options, ...flags] of CALLS) {
    const result = await forcewin[name](position, options);
    assert.deepEqual([timeless(result)], command(name, ...flags, position));
    results.push([type, result]);
  }
  const reviewed = await review(["b2", "b3", "b1"], { game: "tictactoe" });
  const { moves, summary } = reviewed;
  assert.deepEqual([...moves, { summary }], command("review", "--game=tictactoe", "b2b3b1"));
  const { proof } = await solve("empty", { game: "4,4,3", proof: true });
  write("win.proof", proof);
  assert.deepEqual([await verify(proof)], command("verify", "win.proof"));
  results.push(["Review", reviewed], ["Verdict", await verify(proof)]);
  results.push(["Verdict", await verify("nothing")], ["Move", await play("xx./oo./...")]);

  const lines = results.map(([type, it]) => `(${JSON.stringify(it)}) satisfies forcewin.${type};`);
  write("results.ts", [`import * as forcewin from "forcewin";`, ...lines].join("\n"));
  assert.equal(tool("tsc", "--noEmit", "--strict", "--module", "nodenext", "results.ts"), "");
});

test("the manual's example prints what it says, and lets Node.js end", () => {
  const manual = readFileSync(`${FOLDER}/node_modules/forcewin/README.md`, "utf8");
  const [, example] = manual.match(/```js\n([^`]*)```/);
  const said = Array.from(example.matchAll(/; \/\/ (.*\n)/g), ([, line]) => line).join("");
  assert.equal(run(process.execPath, "--input-type=module", "--eval", example), said);
});

test("it knows each of its books and weights, and has the crates' version", async () => {
  const folder = `${FOLDER}/node_modules/forcewin`;
  const { files } = await import(`${folder}/files.js`);
  assert.deepEqual(Object.keys(files).sort(), readdirSync(`${folder}/data`).sort());
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`));
  assert.ok(readFileSync(`${ROOT}/Cargo.toml`, "utf8").includes(`\nversion = "${version}"`));
});

test("every form of a position is read alike", async () => {
  const [text, game] = ["\ufeffb2 b3\r\n", "tictactoe"];
  const bytes = new TextEncoder().encode(text);
  const answer = await solve(".o./.x./...");
  const rows = [
    [0, -1, 0],
    [0, 1, 0],
    [0, 0, 0],
  ];
  const forms = [
    text,
    bytes,
    bytes.buffer,
    Buffer.from(text, "utf16le"),
    new File([text], "a.txt"),
  ];
  for (const form of [...forms, ["b2", "b3"], rows, new Position(rows), answer]) {
    assert.deepEqual(timeless(await solve(form, { game })), timeless(answer));
  }
});

test("bad input is refused, with its place", async () => {
  const error = await solve("\nh8 h9 h8", { game: "gomoku" }).catch((error) => error);
  assert.ok(error instanceof SolverError);
  assert.deepEqual([error.line, error.column], [2, 7]);
  for (const [position, options, message] of [
    ["h8", {}, /\{ game: "/],
    ["4453", "connect4", /the options are an object/],
    ["4453", { all_moves: true }, /no option all_moves/],
    ["4453", { top: 1 }, /no option top/],
    ["4453", { time: 0 }, /time is more than 0 seconds/],
    ["4453", { time: NaN }, /time cannot be NaN/],
    ["4453", { nodes: 1.5 }, /nodes is a whole number/],
    ["4453", { shortest: "yes" }, /shortest is true or false/],
    ["4453", { memory: "256" }, /memory is a number of bytes/],
    ["4453", { game: "chess" }, /^game: /],
    [4453, {}, /expected text/],
    [[[0, 3]], {}, /not 3/],
    [" ".repeat(3 << 20), {}, /too large/],
    ["h8i9", { game: "renju", proof: true, nodes: 10 }, /nodes ran out/],
  ]) {
    await assert.rejects(solve(position, options), { name: "SolverError", message });
  }
  await assert.rejects(play("xxx/oo./..."), /the game is over/);
  await assert.rejects(new Solver().solve("4453", { book: false }), /option of new Solver/);
});

test("a proof is checked, packed or not, and a false one is no error", async () => {
  const { proof } = await solve(".o./.x./...", { proof: true });
  assert.equal((await verify(new Blob([gzipSync(proof)]))).outcome, "win");
  const { valid, line } = await verify(new TextDecoder().decode(proof).replace("turn x", "turn o"));
  assert.ok(valid === false && line > 0);
  await assert.rejects(verify(gzipSync(proof).subarray(0, 40)), /cut off/);
  await assert.rejects(verify(readFileSync(`${ROOT}/samples/985-draw.outline`)), /an outline/);
});

test("a Solver keeps its tables, also through an abort, until it is closed", async () => {
  const solver = new Solver({ memory: "64M" });
  const nodes = async () => (await solver.solve(GOMOKU_WIN, { game: "gomoku" })).nodes;
  const first = await nodes();
  // On a busy machine no grace is long enough, so here it never ends.
  const later = setTimeout;
  globalThis.setTimeout = (work, time) => (time === 700 ? undefined : later(work, time));
  const stop = new AbortController();
  const endless = { game: "gomoku", time: null, signal: stop.signal };
  const aborted = solver.solve("a1o15", { ...endless, onProgress: () => stop.abort() });
  await assert.rejects(aborted, { name: "AbortError" });
  assert.ok((await nodes()) < first / 2);
  globalThis.setTimeout = later;

  await assert.rejects(solver.solve("4453", { signal: stop.signal }), { name: "AbortError" });
  const closed = solver.solve("a1o15", { game: "gomoku", onProgress: () => solver.close() });
  await assert.rejects(closed, { name: "AbortError" });
  assert.equal(await nodes(), first);
});

test("progress has the partial results, and its error stops the search", async () => {
  const heard = [];
  const onProgress = (progress) => heard.push(progress);
  await advise("h8i9i8", { game: "renju", nodes: 20_000, time: null, onProgress });
  assert.ok(heard.some(({ advice }) => advice?.moves.length > 0));
  await review("b2b3b1", { game: "tictactoe", onProgress });
  assert.ok(heard.at(-1).reviewed >= 3);
  const failing = { game: "12,12,5,gravity", time: null, onProgress: () => assert.fail("mine") };
  await assert.rejects(solve("empty", failing), /mine/);
});

test("a Position plays by the rules", () => {
  const start = new Position("empty", { game: "connect4" });
  const after = start.play("4").play({ row: 4, column: 3 });
  assert.ok(after.equals(new Position("44")) && !after.equals(start));
  assert.deepEqual(
    after.toArray().map((row) => row[3]),
    [0, 0, 0, 0, 2, 1],
  );
  assert.deepEqual(new Position("444444").legalMoves().sort(), ["1", "2", "3", "5", "6", "7"]);
  for (const move of ["8", { row: 0, column: 0 }, 3, undefined]) {
    assert.throws(() => start.play(move), SolverError);
  }
  const won = new Position("xx./oo./...").play("c3");
  assert.deepEqual([won.winner, won.isOver, won.legalMoves()], ["x", true, []]);
  assert.match(`${won}`, /^3 +x x x/);

  const renju = new Position("g8a1i8a3h7a5h9a7", { game: "renju" });
  assert.deepEqual([renju.forbidden, renju.play("h8").winner], [["h8"], "o"]);
  assert.ok(new Position(JSON.stringify(renju.play("pass"))).play("pass").isOver);
});
