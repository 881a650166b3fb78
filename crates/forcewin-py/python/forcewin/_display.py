"""Boards, for a terminal or a notebook."""

from collections.abc import Mapping, Sequence
from html import escape

# The text to show in some cells, by row and column. A pass has neither.
Marks = Mapping[tuple[int | None, int | None], str]

FORBIDDEN = "F"

_CELL = "width:2.3em;height:2.3em;padding:0;text-align:center;vertical-align:middle;"
_GRID = "border:1px solid #8888;"
_STYLES = {
    "x": _GRID + "color:#3b82f6;font-weight:bold",
    "o": _GRID + "color:#ea580c;font-weight:bold",
    FORBIDDEN: _GRID + "color:#dc2626;font-weight:bold",
    "~": _GRID + "font-style:italic;font-size:70%",
    # A move that wins, or one that stops a threat.
    **dict.fromkeys("WS", _GRID + "background:#0f766e;color:#fff;font-weight:bold"),
}


def text(game: str, board: str, marks: Marks) -> str:
    grid = _grid(game, board, marks)
    width = max(len(cell) for row in grid for cell in row[1:])
    lines = [f"{row[0]:>2} " + " ".join(cell.rjust(width) for cell in row[1:]) for row in grid]
    return "\n".join(lines)


def paragraph(words: str) -> str:
    return f"<p>{escape(words)}</p>"


def preformatted(words: str) -> str:
    return f"<pre>{escape(words)}</pre>"


def notes(printed: str, star: str) -> str:
    """The comments under the diagram that the command has `printed`, with another sign for `*`."""
    lines = [line[2:] for line in printed.splitlines()[1:] if line.startswith("#")]
    return preformatted("\n".join(lines).replace("* marks", f"{star} marks"))


def graph(chances: Sequence[tuple[float | None, bool]]) -> str:
    """x's chance along a game in SVG, each with whether it is proved. Estimates are hollow."""
    step = 560 / max(len(chances) - 1, 1)
    points = [
        (ply, 30 + ply * step, 110 - 100 * chance, is_proved)
        for ply, (chance, is_proved) in enumerate(chances)
        if chance is not None
    ]
    path = " ".join(f"{x:.1f},{y:.1f}" for _, x, y, _ in points)
    dots = "".join(
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{"currentColor" if is_proved else "none"}">'
        f"<title>After move {ply}: {'' if is_proved else '~'}{110 - y:.0f}% for x</title></circle>"
        for ply, x, y, is_proved in points
    )
    return (
        '<svg viewBox="0 0 600 120" width="600" role="img" aria-label="The chance for x">'
        '<g fill="currentColor" font-size="12"><text y="14">x</text><text y="114">o</text></g>'
        '<g stroke="currentColor" fill="none" pointer-events="all">'
        '<path d="M30 10H590M30 60H590M30 110H590" opacity=".2"/>'
        f'<polyline points="{path}" opacity=".6"/>{dots}</g></svg>'
        + paragraph("The chance after each move: a full dot is proved, a hollow one estimated.")
    )


def table(game: str, board: str, marks: Marks | None = None) -> str:
    """The board in HTML. A mark that starts with a stone's letter has that stone's colour."""

    def cell(content: str, is_label: bool) -> str:
        style = "border:0;opacity:.6" if is_label else _STYLES.get(content[0], _GRID)
        shown = {".": "", "x": "&#x2715;", "o": "&#x25EF;"}.get(
            "" if is_label else content, escape(content)
        )
        return f'<td style="{_CELL}{style}">{shown}</td>'

    grid = _grid(game, board, marks or {})
    rows = "".join(
        '<tr style="background:none">'
        + "".join(cell(content, index == 0 or row is grid[-1]) for index, content in enumerate(row))
        + "</tr>"
        for row in grid
    )
    return f'<table style="border-collapse:collapse">{rows}</table>'


def fouls(board: str, names: list[str] | None) -> Marks:
    """A mark on each of the cells that are forbidden to Black."""
    rows = board.count("/") + 1
    return {(rows - int(name[1:]), ord(name[0]) - ord("a")): FORBIDDEN for name in names or []}


def _grid(game: str, board: str, marks: Marks) -> list[list[str]]:
    """The board with its coordinates and its marks."""
    rows = [list(row) for row in board.split("/")]
    for (row, column), mark in marks.items():
        if row is not None and column is not None:
            rows[row][column] = mark
    has_gravity = "gravity" in game
    files = [str(n + 1) if has_gravity else chr(ord("a") + n) for n in range(len(rows[0]))]
    return [[str(len(rows) - index), *row] for index, row in enumerate(rows)] + [["", *files]]
