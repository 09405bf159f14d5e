// This is all that the shell and a game's page know of each other. `npx tsc` holds both to it.
//
// A game's page is the folder of its name in static/games:
//   index.js   Its default export is a `GamePage`, and says so in a `@type` comment.
//   style.css  It is on only while that game is shown. It may be empty, and may `@import` others beside it.
//
// Its words are in the game's own `wording/labels.toml`, and `t("NAME.key")` gives them. The shell asks for:
//   title, tagline                        Every game has these, for the lobby.
//   settings.SETTING.label and .CHOICE    Each of its settings has these.
//   awards.AWARD                          Each award that it gives has one.
//   glance                                A page with a `Glance` names its button with this.
//
// A page reads its game's view with `game()` and finds moves with `offer()`, both from `party.js`. The pieces
// in `ui.js` are there for it, and so are the classes in `styles/`: `paper` is a card, `stack` and `row` lay things
// out, `hint` is small print, and a button may be `primary` or `small`. `tests/games/coin` has the smallest page.

/** A Preact component. It is drawn again whenever the host sends a new view. */
type PagePart<Props = object> = (props: Props) => unknown;

interface GamePage {
  /** The game on a phone, from its start until the next one, for players and onlookers alike. */
  Phone: PagePart;

  /** The game on the table screen, whose view has no secrets. The default, `Phone`, is hard to read from afar. */
  Table?: PagePart;
  /** A phone shows this above the scores, behind a button in its header. */
  Glance?: PagePart | null;
  /** The table screen's header shows this instead of the scores, until the game is over. */
  Headline?: PagePart | null;
  /** This follows the winners, and on the table screen it takes the place of `Table`. */
  Replay?: PagePart<{ asTable: boolean }> | null;

  /** The score that always wins, which is drawn as so many pips. Without it, a score is a number. */
  goal?: number | null;
  /** The id of the photo that everyone is looking at, if any, which can then be described. */
  photo?: () => string | null;
  /** Whether a photo that is added in mid-game is played in that game. The default is no. */
  takesNewPhotos?: boolean;
  /** While this is true, only the mover and the organizer may skip what the host is saying. */
  isThePunchline?: () => boolean;
  /** While this is true, a new prompt does not scroll the phone back to the top. */
  isWatching?: () => boolean;
}

type SeatId = string;

/** Every game has these fields, which the host fills in. */
interface MatchView {
  name: string;
  lesson: boolean;
  seats: SeatId[];
  scores: Record<SeatId, number>;
  mover: SeatId | null;
  waiting: SeatId[];
  last_round: boolean;
  /** This is null until the game is over. */
  winners: SeatId[] | null;
  winner_names: string[];
  awards: Record<string, SeatId[]>;
  award_names: Record<string, string[]>;
  /** The shell may read only what a lesson adds to the game's own view. */
  game: { chapter?: number; chapters?: number };
}

/** `docs/surface.md` lists the other fields, which belong to the party and to no game. */
interface PartyView {
  match: MatchView | null;
  [field: string]: any;
}
