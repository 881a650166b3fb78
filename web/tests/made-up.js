// Large files, made from a seed.

/** A generator of whole numbers below a bound. */
export function random(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

/** Cells of 15x15 that are dealt in a new order each time. They are too sparse to hold five in a row. */
function cells(below, count) {
  const all = [];
  for (let row = 0; row < 15; row++)
    for (let column = 0; column < 15; column++)
      if ((row + 2 * column) % 5 < 2) all.push([row, column]);
  return Array.from({ length: count }, () => all.splice(below(all.length), 1)[0]);
}

/** The federation's database, with games of Renju. A quarter open with Kagetsu. */
export function database(games, seed = 1) {
  const below = random(seed);
  const lines = Array.from({ length: games }, (_, id) => {
    const opening = ["h8", "h9", ["i9", "h10", "j10", "h6"][id % 4]];
    const names = cells(below, 20 + below(40)).map(
      ([row, it]) => "abcdefghijklmno"[it] + (row + 1),
    );
    const moves = [...opening, ...names.filter((name) => !opening.includes(name))].join(" ");
    const facts = `tournament="1" rule="1" black="1" white="2" bresult="${below(3) / 2}" opening="4"`;
    return `<game id="${id}" ${facts} swap="-">\n<move>${moves}</move>\n</game>\n`;
  });
  const rules = '<rules><rule id="1" name="RIF"/></rules>';
  return `<?xml version="1.0"?>\n<database>\n${rules}\n<games>\n${lines.join("")}</games>\n</database>\n`;
}

/** A RenLib library of Renju with so many nodes, of which one in 50 has a comment. */
export function library(nodes, seed = 1) {
  const [below, bytes] = [random(seed), Buffer.alloc(64 + 3 * nodes)];
  let at = bytes.write(`\xffRenLib\xff\x03\x04${"\xff".repeat(10)}`, "latin1");
  at += bytes.write("\0\x08forcewin game: 15,15,5,renju\0\0", at, "latin1");
  const free = cells(below, 90).map(([row, column]) => 16 * row + column + 1);
  const grow = (size, depth) => {
    const forks = Math.min(size, size > 30 ? 2 + below(depth < 3 ? 30 : 4) : 1);
    const first = below(free.length - forks);
    for (let fork = 0; fork < forks; fork++) {
      const [own, hasComment] = [Math.floor((size + fork) / forks), below(50) === 0];
      const [cell] = free.splice(first + fork, 1);
      bytes[at++] = cell;
      bytes[at++] = (fork < forks - 1 ? 0x80 : 0) | (own === 1 ? 0x40 : 0) | (hasComment ? 8 : 0);
      if (hasComment) at += bytes.write("A remark.\0", at, "latin1");
      if (own > 1) grow(own - 1, depth + 1);
      free.splice(first + fork, 0, cell);
    }
  };
  grow(nodes, 0);
  return bytes.subarray(0, at);
}
