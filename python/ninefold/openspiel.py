"""The engine as a bot for OpenSpiel's `ultimate_tic_tac_toe`, which has `classic` rules.

There an action is a cell from 0 to 8, and a free move is two actions: the board, then the cell.
"""

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: install ninefold[openspiel]", name=error.name) from error

from ninefold import SQUARES, Engine, Position

__all__ = ["Bot"]

_GAME = "ultimate_tic_tac_toe"
_CORNERS = [9 * row + column for row in range(3) for column in range(3)]
# The squares by board and cell, and the reverse.
_BOARDS = [[SQUARES[3 * board + cell] for cell in _CORNERS] for board in _CORNERS]
_ACTIONS = {_BOARDS[board][cell]: (board, cell) for board in range(9) for cell in range(9)}


class Bot(pyspiel.Bot):
    """Plays either side from any state, with the limits of `Engine.search` for each move."""

    def __init__(
        self,
        engine: Engine | None = None,
        *,
        nodes: int | None = None,
        movetime: float | None = None,
    ) -> None:
        pyspiel.Bot.__init__(self)
        if not isinstance(engine, Engine | None):
            raise TypeError(f"engine must be a ninefold.Engine, not {type(engine).__name__}")
        self._engine = engine or Engine()
        self._nodes, self._movetime = nodes, movetime
        # The actions that the free move under way will end.
        self._plan: list[int] = []

    def restart(self) -> None:
        self._engine.new_game()
        self._plan = []

    def restart_at(self, state: pyspiel.State) -> None:
        self.restart()

    def step(self, state: pyspiel.State) -> int:
        """Gives the next action, or `pyspiel.INVALID_ACTION` in a finished game."""
        if (game := state.get_game().get_type().short_name) != _GAME:
            raise ValueError(f"this bot plays {_GAME}, not {game}")
        if state.is_terminal():
            return int(pyspiel.INVALID_ACTION)
        history = state.history()
        if self._plan and self._plan[:-1] == history:
            return self._plan[-1]
        position, board = _replay(history)
        # Where the board was another's choice, the position alone does not bind us to it.
        moves = [move for move in position.legal_moves() if board in (None, _ACTIONS[move][0])]
        analysis = self._engine.search(
            position, nodes=self._nodes, movetime=self._movetime, moves=moves
        )
        best_board, best_cell = _ACTIONS[analysis.moves[0].move]
        if board is not None:
            return best_cell
        self._plan = [*history, best_board, best_cell]
        return best_board


def _replay(history: list[int]) -> tuple[Position, int | None]:
    """The position, and the board to play in unless that is still to be chosen."""
    position, board = Position(rules="classic"), None
    for action in history:
        if board is None:
            board = action
        else:
            position.play(_BOARDS[board][action])
            is_open = not set(position.legal_moves()).isdisjoint(_BOARDS[action])
            board = action if is_open else None
    return position, board
