/**
 * Gomoku in the browser. A finger is wider than a point, so a touch only aims: it can be dragged,
 * and a second touch on the same point, or the button, places the stone.
 */

import { button, fill, svg } from "../../../net/web/page/dom.js";
import { Grid, shading } from "../../../net/web/page/grid.js";
import { tr } from "../../../net/web/page/preferences.js";

/**
 * @typedef {object} Board
 * @property {number} size
 * @property {Record<number, number>} stones
 * @property {number} colour
 * @property {number | null} last
 * @property {number[]} winning
 * @property {number[]} forbidden
 * @property {Record<number, string>} moves
 * @property {number[]} offers
 * @property {number | null} reach
 */

/** @type {import("../../../net/web/page/types").BoardMaker<Board>} */
export default function makeBoard({ stage, controls, backdrop, play }) {
  /** @type {Board} */
  let board;
  /** @type {Grid} */
  let grid;
  /** @type {SVGElement} */
  let stones;
  /** @type {number | null} */
  let aimed = null;
  let isSent = false;
  let wasAimed = false;
  const place = button(tr("Place the stone"), send, "primary");
  fill(controls, place);

  function send() {
    const move = aimed !== null && !isSent && board.moves[aimed];
    if (!move) return;
    isSent = true;
    play({ text: () => move, refused: () => aim(null) });
    draw();
  }

  /** @param {number | null} cell */
  function aim(cell) {
    aimed = cell !== null && cell in board.moves ? cell : null;
    isSent = false;
    draw();
  }

  function build() {
    grid = new Grid(stage, "wood", board.size, board.size, 0.15);
    grid
      .layer(backdrop.below)
      .append(
        shading("stone-0", ["#7d828a", "#25282d", "#0b0c0e"]),
        shading("stone-1", ["#ffffff", "#f5f3ec", "#cdc9bd"]),
      );
    stones = grid.layer();
    grid.onPress((cell, event) => {
      if (isSent) return;
      wasAimed = cell === aimed;
      aim(cell);
      if (!event || event.pointerType === "mouse") send();
    });
    grid.element.addEventListener("pointermove", (event) => {
      const cell = grid.cellOf(event);
      if (!event.buttons || isSent || cell === aimed) return;
      wasAimed = false;
      aim(cell);
    });
    grid.element.addEventListener("pointerup", () => wasAimed && send());
  }

  function draw() {
    /** @type {(colour: number) => SVGElement} */
    const stone = (colour) =>
      svg("circle", { r: 0.46, fill: `url(#stone-${colour})`, class: "stone" });
    const row = board.winning.map((cell) => grid.centre(cell)).join(" ");
    const [x, y] = grid.centre(aimed ?? 0);
    const sights = `M0.5 ${y}H${board.size - 0.5}M${x} 0.5V${board.size - 0.5}`;
    const half = Math.floor(board.size / 2);
    const [reach, side] = [board.reach ?? 0, 2 * (board.reach ?? 0) + 1];
    const square = { x: half - reach, y: board.size - 1 - half - reach, width: side, height: side };
    fill(
      stones,
      board.reach !== null && svg("rect", { class: "reach", rx: 0.2, ...square }),
      ...board.offers.map((cell, index) =>
        grid.at(cell, "offered", stone(0), svg("text", {}, String(index + 1))),
      ),
      svg("polyline", { class: "five", points: row }),
      aimed !== null && !isSent && svg("path", { class: "sights", d: sights }),
      ...Object.entries(board.stones).map(([cell, colour]) =>
        grid.at(Number(cell), "", stone(colour)),
      ),
      ...board.forbidden.map((cell) =>
        grid.at(cell, "forbidden", svg("path", { d: "M-.2-.2l.4.4M.2-.2l-.4.4" })),
      ),
      board.last !== null && grid.at(board.last, "last-stone", svg("circle", { r: 0.14 })),
      aimed !== null && grid.at(aimed, isSent ? "" : "aimed", stone(board.colour)),
    );
    place.disabled = aimed === null || isSent;
  }

  return (next) => {
    board = next;
    if (!grid) build();
    aim(isSent ? null : aimed);
  };
}
