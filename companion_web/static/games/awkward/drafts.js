// What someone has typed this round outlives every update, and is kept after it is sent in case it is replaced.

import { remembered } from "../../connection.js";
import { game, view } from "../../party.js";

// A prompt starts with the number of its game.
const thisRound = () =>
  `${view().me?.person} ${view().prompt?.split(".")[0]} ${view().match && game().round}`;
export const thisQuestion = () => `${game().card} ${game().number}`;

function stored() {
  const saved = JSON.parse(remembered("draft") || "{}");
  return saved.round === thisRound() ? saved : {};
}
const store = (changes) =>
  remembered("draft", JSON.stringify({ ...stored(), round: thisRound(), ...changes }));

// The owner's words outlive a reload too.
export const ownDraft = {
  get: () => stored().text ?? "",
  set: (text) => store({ text }),
};

// A borrower's words are never stored.
const borrowed = new Map();
export const borrowedDraft = (seat) => ({
  get: () => borrowed.get(`${thisRound()} ${seat}`) ?? "",
  set: (text) => borrowed.set(`${thisRound()} ${seat}`, text),
});

// Once a phone has been lent, nobody can tell whose thumb is on it.
export const wasLent = () => stored().lentAt === thisQuestion();
export const noteLent = () => store({ lentAt: thisQuestion(), text: "", sent: "" });

export const hasSent = () => stored().sentAt === thisQuestion();
export const sentText = () => (hasSent() ? stored().sent : "");
// More may have been typed while the answer was on its way, and that is still a draft.
export function noteSent(sent, question) {
  const text = ownDraft.get() === sent ? "" : ownDraft.get();
  store({ text, sentAt: question, sent: stored().lentAt === question ? "" : sent });
}

// The roller may have this phone from now on, so its owner's hunches stay shut away for the round.
export const isWithRoller = () => stored().withRollerAt === thisQuestion();
export const noteWithRoller = () => store({ withRollerAt: thisQuestion() });
