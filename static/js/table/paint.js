// Draws the player's layout over the table as the server sent it.

import { fitAll } from "../board/fit.js";
import { animateFrom, picture } from "../board/motion.js";
import { point } from "../board/point.js";
import { $, $$, words } from "../dom.js";
import { hasRequests, inTrouble } from "../socket.js";
import * as layout from "./layout.js";

const { table, options, node } = layout;
const root = $("#table");

function copyOf(card, code) {
  const copy = document.createElement("span");
  copy.className = `${card?.className.replace(/ (fresh|gone|held|pointed)\b/g, "") ?? "card back"} laid`;
  copy.textContent = card?.textContent ?? "";
  copy.dataset.card = code;
  return copy;
}

function fanFor(rank) {
  if (!layout.meldNode(rank)) {
    const draft = Object.assign(document.createElement("button"), { id: `meld-${rank}`, className: "meld draft" });
    draft.dataset.rank = rank;
    draft.append(Object.assign(document.createElement("span"), { className: "fan", ariaHidden: "true" }));
    $("#us-melds").append(draft);
  }
  return $(".fan", layout.meldNode(rank));
}

export function unpaint() {
  $$(".laid, .draft").forEach((added) => added.remove());
}

function paintLaid() {
  const taking = table.taking || table.sent.some((entry) => entry.taking);
  const top = taking && layout.topCard();
  if (top) fanFor(top.dataset.card[0]).append(copyOf(top, top.dataset.card));
  $("#pile").classList.toggle("lifted", Boolean(top));
  for (const { card, rank, id } of layout.allLaid()) {
    const copy = copyOf(node(id), card);
    if (id) copy.dataset.id = id;
    fanFor(rank).append(copy);
  }
  for (const draft of $$(".draft")) {
    const names = $$("[data-id]", draft).map((copy) => node(copy.dataset.id).getAttribute("aria-label"));
    draft.setAttribute("aria-label", words("draft", { cards: names.join(", ") }));
  }
  const discard = node(layout.discarding());
  if (discard) $("#pile .top").append(copyOf(discard, discard.dataset.card));
}

function paintHand(focus) {
  const held = layout.inHand();
  const stop = [focus, ...table.selected, ...held].find((id) => held.includes(id));
  for (const card of $$("#hand .card")) {
    card.classList.toggle("gone", !held.includes(card.id));
    card.setAttribute("aria-pressed", String(table.selected.includes(card.id)));
    card.tabIndex = card.id === stop ? 0 : -1;
  }
  for (const group of $$("#hand .rank")) group.hidden = !$(".card:not(.gone)", group);
}

/** A guess from what the server said of each meld. The server still judges the move. */
export function paintTargets(ids = table.selected) {
  const { phase, take } = table.state;
  const acting = layout.canAct();
  const playing = acting && ids.length > 0 && (phase === "play" || Boolean(take));
  const ranks = ids.filter((id) => !layout.isWild(id)).map((id) => layout.codeOf(id)[0]);
  const wilds = ids.length - ranks.length;
  const short = [...new Set(ranks)].reduce((sum, rank) => sum + layout.lacking(rank, ranks.filter((r) => r === rank).length), 0);
  const threes = ranks.includes("3") && !("threes" in options && table.state.out);
  for (const meld of $$("#us-melds .meld")) {
    const room = Number(meld.dataset.room ?? Infinity) - $$(".laid.wild", meld).length;
    meld.classList.toggle("accepts", playing && ranks.every((rank) => rank === meld.dataset.rank) && wilds <= room);
  }
  $("#us").classList.toggle("accepts", playing && ranks.length > 0 && short <= wilds && !threes);
  const drawing = acting && phase === "draw" && !layout.isLaying();
  $("#pile").classList.toggle("accepts", drawing ? Boolean(take) : playing && phase === "play" && ids.length === 1);
  $("#stock").classList.toggle("accepts", drawing && Number($("#stock").dataset.count) > 0 && (table.state.point?.do ?? "draw") === "draw");
}

export function sameRank(id) {
  return layout.inHand().filter((other) => node(other).parentNode === node(id).parentNode);
}

function paintButtons() {
  const { selected, out, state } = table;
  const acting = layout.canAct();
  const laying = acting && layout.isLaying();
  const choosing = acting && selected.length > 0 && !out;
  const offer = laying && !out ? layout.offered() : null;
  const shown = {
    all: selected.some((id) => sameRank(id).some((other) => !selected.includes(other))),
    undo: laying,
    meld: choosing && (state.phase === "play" || table.taking),
    discard: choosing && selected.length === 1 && state.phase === "play" && (!laying || offer?.action === "out"),
    confirm: !choosing && ["confirm", "mend"].includes(offer?.action),
    ask: acting && out && options.asking !== "never",
    finish: acting && out && options.asking !== "required",
    out: !out || !acting,
    hint: acting && !choosing && !laying,
  };
  for (const [id, visible] of Object.entries(shown)) if (node(id)) node(id).hidden = !visible;
  $("#out").classList.toggle("lit", acting && Boolean(state.out));
  // Like Go out, it is dim while it would only explain what is missing.
  $("#confirm").classList.toggle("gold", offer?.action === "confirm");

  const says = offer?.says ?? "goingOut";
  const text = laying ? words(says, { have: layout.laidPoints(), need: says === "tally" ? layout.need() : options.minMeld }) : "";
  if ($("#tally").textContent !== text) $("#tally").textContent = text;
  $("#tally").hidden = !laying;
  root.classList.toggle("laying", laying);
}

/** What the server has not taken while the line is down must not look done. */
export function paintTrouble() {
  const unsent = inTrouble() && (table.sent.length > 0 || hasRequests());
  $("#unsent").hidden = !unsent;
  root.classList.toggle("unsent", unsent && table.sent.length > 0);
}

/** `focus` is the id of what had the focus before the server's regions were swapped in. */
export function paint(focus = document.activeElement.id) {
  unpaint();
  root.classList.toggle("my-turn", Boolean(table.state.mine));
  root.classList.toggle("answering", Boolean($("#prompt button")));
  if (table.state.seated) {
    paintLaid();
    paintHand(focus);
    paintTargets();
    paintButtons();
    paintTrouble();
    $("#replay-link").hidden = table.state.status === "playing" && table.state.at.startsWith("1.");
    layout.save();
    point(table.out ? null : (table.state.point ?? table.hint));
  }
  fitAll();
  if (focus && !document.activeElement.matches("input, dialog *") && !node(focus)?.closest("dialog")) {
    const target = node(focus)?.offsetParent ? node(focus) : $('#hand [tabindex="0"]');
    if (target !== document.activeElement) target?.focus({ preventScroll: true });
  }
}

/** Change the layout, and show the cards moving. */
export function rearrange(change, animate = true) {
  const before = picture();
  change();
  paint();
  if (animate) animateFrom(before, 0);
}
