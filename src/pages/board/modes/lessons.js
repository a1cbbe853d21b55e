// The rules, as five moves to make. X is the pupil.

import { placeName } from "../board.js";

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} rule
 * @property {string} task
 * @property {string} [fen]
 * @property {string} [answer] Without one, any move will do.
 * @property {(frame: Frame) => string} moral About the position after the move.
 */

/** @type {Lesson} */
const SENDING = {
  title: "Your move picks their board",
  rule: "X and O take turns on nine small boards. The square that you choose in one of them sends your opponent to the board in the same place.",
  task: "Play any square.",
  moral: ({ sentTo }) => {
    const place = placeName(sentTo ?? 0);
    return `You chose the ${place} square of a board, so O must play in the ${place} board. It is framed.`;
  },
};

/** @type {Lesson} */
const WINNING_A_BOARD = {
  title: "Three in a line win a board",
  rule: "A small board is won as in tic-tac-toe: across, down or on a diagonal. One that fills up with no line counts for nobody.",
  task: "O has sent you to the centre board. Win it.",
  fen: "9/4o4/9/9/1o1xx4/9/9/9/9 x 3 e8",
  answer: "f5",
  moral: () => "The centre board is yours. That move sends O on, like any other.",
};

const TO_A_WON_BOARD = {
  task: "Send O to the centre board, which you have won.",
  fen: "9/4o4/9/6o2/1o1xxx3/9/9/9/9 x 4 g6",
  answer: "b8",
};

/** @type {Lesson} */
const CLOSING = {
  ...TO_A_WON_BOARD,
  title: "A closed board sets them free",
  rule: "A board that is won or full is closed. A player who is sent there may play in any open board.",
  moral: () => "Now O may choose among all the framed boards. Such a gift is often costly.",
};

/** @type {Lesson} */
const STAYING_OPEN = {
  ...TO_A_WON_BOARD,
  title: "A won board stays open",
  rule: "A board closes only when it is full. A player who is sent to a full board may play in any other.",
  moral: () => "O must play in your board. It stays yours, even if O makes a line there.",
};

/** @type {Lesson} */
const LINE_OF_BOARDS = {
  title: "Three boards in a line win",
  rule: "The nine boards form one large board. Win three of them across, down or on a diagonal, and the game is yours.",
  task: "You have two boards on a diagonal. Win the third.",
  fen: "x5ooo/1x2o4/2x6/6o2/1o1xxx3/9/9/1o7/5oxx1 x 9 f1",
  answer: "i1",
  moral: () => "Three boards in a line: you have won the game.",
};

/** @type {Lesson} */
const FIVE_BOARDS = {
  title: "Five boards win",
  rule: "The first to win five boards wins the game. A line of boards counts for nothing.",
  task: "You have four boards. Win a fifth.",
  fen: "x2xxx3/1x5o1/2x3xxx/o5ooo/1o1xxx3/2o6/4o4/3o3o1/ooo2oxx1 x 15 f1",
  answer: "i1",
  moral: () => "Five boards: you have won the game.",
};

const LAST_SQUARE = {
  task: "One square is left. Play it.",
  fen: "xoxooxooo/ooxxooxxo/oxoxxxxox/ooxxooxox/xooxxxxox/xxooxooxo/xxxoxoxox/oxoxoxo1o/oxoooxoxx x 41 i4",
};

/** @type {Lesson} */
const COUNTING = {
  ...LAST_SQUARE,
  title: "At the end, boards are counted",
  rule: "If no move is left and nobody has won, the player with more boards wins. Equal counts draw.",
  moral: () => "You win by four boards to three. Those are all the rules.",
};

/** @type {Lesson} */
const DRAWING = {
  ...LAST_SQUARE,
  title: "With no line, it is a draw",
  rule: "If no move is left and nobody has three boards in a line, the game is drawn.",
  moral: () => "You have more boards, but the game is a draw. Those are all the rules.",
};

/** @param {string} rules */
export const lessonsFor = (rules) => [
  SENDING,
  WINNING_A_BOARD,
  rules === "open" ? STAYING_OPEN : CLOSING,
  rules === "tictacku" ? FIVE_BOARDS : LINE_OF_BOARDS,
  rules === "classic" ? DRAWING : COUNTING,
];
