/** The page of a room: the people, the board, the result and the buttons. */

import { button, fill, html, refill } from "./dom.js";
import { clockText, peopleList, playerStrip, podium, qrCode, racerList } from "./people.js";
import { otherLanguage, switchLanguage, tr, words } from "./preferences.js";
import { Chat, chooseGame, confirmThen, sheet } from "./sheets.js";

/** @typedef {import("./types").View} View */

const NOTICE_MS = 4000;

/**
 * All are loaded at the start, so that the next game does not depend on the server being up.
 * @type {Record<string, import("./types").BoardMaker<unknown>>}
 */
const boardMakers = {};
await Promise.all(
  words.games.map(async ({ id }) => {
    boardMakers[id] = (await import(`../../../games/${id}/web/board.js`)).default;
  }),
);

export class RoomPage {
  /**
   * @param {import("./connection.js").Connection} connection
   * @param {() => void} leave
   */
  constructor(connection, leave) {
    this.connection = connection;
    this.leave = leave;
    this.chat = new Chat(
      (text) => connection.send("chat", { text }),
      (text) => this.warn(text, "remark"),
    );
    /** @type {View | null} */
    this.view = null;
    this.received = this.noticeTimer = 0;
    this.boardRound = "";
    /** @type {(board: unknown, at: number, playing: boolean) => void} */
    this.drawBoard = () => {};
    this.invitation = html("div", { class: "invitation" });
    this.roomList = html("div");
    this.title = html("div", { class: "title" });
    this.players = html("div", { class: "players" });
    this.stage = html("div", { class: "stage" });
    this.card = html("div", { class: "card" });
    this.rules = "";
    this.status = html("div", { class: "status", role: "status" }, tr("Connecting…"));
    this.notice = html("p", { role: "alert", hidden: true });
    this.controls = html("div", { class: "controls" });
    this.choices = html("div", { class: "actions prompted" });
    this.actions = html("div", { class: "actions" });
    this.main = html(
      "main",
      {},
      html(
        "header",
        {},
        this.title,
        button(tr("Room"), () => this.showRoom()),
        this.chat.button,
      ),
      this.players,
      this.stage,
      this.card,
      html("footer", {}, this.status, this.choices, this.controls, this.actions),
      this.notice,
    );
    fill(document.body, this.main);
    this.ticker = setInterval(() => this.tick(), 200);
  }

  close() {
    clearInterval(this.ticker);
  }

  showLost() {
    const lost = tr("The connection was lost. Reconnecting… Your game is safe.");
    fill(this.status, this.view ? lost : tr("Connecting…"));
  }

  /** @param {string} text */
  warn(text, kind = "refusal") {
    clearTimeout(this.noticeTimer);
    fill(this.notice, text);
    Object.assign(this.notice, { className: `notice ${kind}`, hidden: false });
    this.noticeTimer = setTimeout(() => (this.notice.hidden = true), NOTICE_MS);
  }

  /** @param {View} view */
  show(view) {
    if (view.round !== this.view?.round) document.querySelector("dialog:not(.chat)")?.remove();
    this.view = view;
    this.received = performance.now();
    if (view.chat) this.chat.replace(view.chat);
    if (view.qr) {
      const typed = (view.link ?? "").replace(/#.*/, "");
      fill(
        this.invitation,
        qrCode(view.qr),
        html("p", {}, tr("Scan it, or open {link}", { link: typed })),
      );
    }
    const showsBoard = view.has_board && !(view.race && view.result);
    this.main.className = showsBoard ? "with-board" : "";
    const subtitle = view.terms || tr("Room {code}", { code: view.code });
    fill(this.title, html("h1", {}, view.title), html("small", {}, subtitle));
    fill(this.players, showsBoard && (view.race ? racerList(view) : playerStrip(view)));
    this.showBoard(view);
    if (!showsBoard) this.showCard(view);
    const result = showsBoard && view.result;
    const rules = showsBoard && !result && this.rules;
    const status = view.status || (result && result[1]) || (rules && html("small", {}, rules));
    fill(this.status, result && html("strong", {}, result[0]), status);
    const choices = view.choices ?? [];
    refill(this.choices, choices, () =>
      choices.map(([move, name]) =>
        button(name, () => this.connection.play({ text: () => move }), "primary"),
      ),
    );
    this.choices.hidden = !choices.length;
    this.controls.hidden =
      !showsBoard || Boolean(view.result) || view.you === null || choices.length > 0;
    const actions = rules ? ["rules", ...view.actions] : view.actions;
    refill(this.actions, [actions, view.offer], () => actions.map((one) => this.action(one)));
    this.showPeople(this.roomList, view);
    this.tick();
  }

  /** @param {View} view */
  showBoard(view) {
    if (view.backdrop && view.round !== this.boardRound) {
      this.boardRound = view.round;
      const [stage, controls] = [html("div"), html("div")];
      fill(this.stage, stage);
      fill(this.controls, controls);
      this.rules = view.rules ?? "";
      /** @type {import("./types").BoardContext} */
      const context = {
        stage,
        controls,
        backdrop: view.backdrop,
        you: view.you,
        play: (move) => this.connection.play(move),
      };
      this.drawBoard = boardMakers[view.game](context);
    }
    const playing = view.phase === "playing" && view.you !== null && !view.result;
    if (view.board) this.drawBoard(view.board, view.at, playing);
  }

  /**
   * What stands in the board's place: who has come, the countdown, the racers or the podium.
   * @param {View} view
   */
  showCard(view) {
    const isWaiting = view.phase === "waiting";
    refill(this.card, [view.round, view.phase, view.result, isWaiting || view.people], () => {
      if (view.phase === "countdown")
        return [html("p", { class: "countdown", "data-countdown": "" })];
      const people = html("div", { class: "listed" });
      if (isWaiting) return [view.host && this.invitation.cloneNode(true), people];
      const [title, text] = view.result ?? [];
      const standings = view.phase === "over" ? [podium(view), people] : [racerList(view)];
      return [html("h2", {}, title), html("p", {}, text), ...standings];
    });
    const people = this.card.querySelector(".listed");
    if (people) this.showPeople(people, view);
  }

  /**
   * @param {Element} parent
   * @param {View} view
   */
  showPeople(parent, view) {
    const listed = view.people.map((one) => [one.id, one.note, one.wins, one.handicap]);
    refill(parent, [listed, view.host], () => [peopleList(view, this.connection)]);
  }

  showRoom() {
    const warning = this.view?.phase === "playing" ? tr("Then this game is lost.") : "";
    sheet(
      tr("Room {code}", { code: this.view?.code ?? "" }),
      this.invitation,
      this.roomList,
      html(
        "div",
        { class: "actions" },
        button(otherLanguage, switchLanguage),
        button(tr("Leave"), () =>
          confirmThen(tr("Leave"), this.view?.you === null ? "" : warning, this.leave),
        ),
      ),
    );
  }

  /** @param {string} name */
  action(name) {
    const { connection, view } = this;
    /** @type {(type: string, fields?: object) => () => void} */
    const send = (type, fields) => () => connection.send(type, fields);
    /** @type {(title: string) => HTMLElement} */
    const resign = (title) =>
      button(title, () => confirmThen(title, tr("Then this game is lost."), send("resign")));
    /** @type {Record<string, () => HTMLElement>} */
    const buttons = {
      ready: () => button(tr("I'm ready"), send("ready"), "primary"),
      "not-ready": () => button(tr("Not ready"), send("ready", { ready: false })),
      start: () => button(tr("Start now"), send("start")),
      rematch: () => button(tr("Rematch"), send("propose", { kind: name }), "primary"),
      takeback: () => button(tr("Take back"), send("propose", { kind: name })),
      draw: () => button(tr("Offer a draw"), send("propose", { kind: name })),
      accept: () =>
        button(tr("Accept"), send("answer", { kind: view?.offer, accept: true }), "primary"),
      decline: () => button(tr("Decline"), send("answer", { kind: view?.offer, accept: false })),
      rules: () => button(tr("Rules"), () => sheet(tr("Rules"), html("p", {}, this.rules))),
      undo: () => button(tr("Undo"), () => connection.play({ text: () => null })),
      resign: () => resign(tr("Resign")),
      "give-up": () => resign(tr("Give up")),
      switch: () =>
        button(tr("Play something else"), () =>
          chooseGame(tr("Start"), this.view?.people ?? [], (terms, players) =>
            connection.send("switch", { terms, players }),
          ),
        ),
    };
    return buttons[name]();
  }

  /** Run the clocks on from the time of the last view. */
  tick() {
    const { view } = this;
    if (!view) return;
    const running = view.phase === "countdown" || view.phase === "playing";
    const passed =
      running && this.connection.online ? (performance.now() - this.received) / 1000 : 0;
    for (const element of this.main.querySelectorAll("[data-countdown]")) {
      element.textContent = String(Math.max(1, Math.ceil(-view.elapsed - passed)));
    }
    for (const element of this.main.querySelectorAll("[data-elapsed]")) {
      element.textContent = clockText(view.elapsed + passed);
    }
    for (const element of this.main.querySelectorAll("[data-clock]")) {
      const left = Number(element.getAttribute("data-clock"));
      element.textContent = clockText(Math.ceil(left - (element.closest(".to-move") ? passed : 0)));
    }
  }
}
