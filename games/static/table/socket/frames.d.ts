// The shapes of docs/socket.md that every game has, and of what the page tells its scripts.

declare namespace Table {
  type Made = { kind: string; ranks: string; wild: number[]; unused: number[] };
  type Rules = { boot: number; variant: string; recipe?: { exchanges?: number }; [key: string]: unknown };
  type Seat = {
    seat: number;
    player: number;
    name: string;
    bot: string | null;
    level?: string;
    stack: number;
    set_aside?: number;
    sitting_out: boolean;
    leaving: boolean;
    agreed: boolean;
    took_over_from: string | null;
    moving?: boolean;
    avatar?: string | null;
  };
  type Player = { seat: number; player: number; name: string; stack: number };
  type Event = { n: number; type: string; seat: number; amount?: number };
  type Clock = { started: number; ends: number; bank_ends: number };
  type Hand = {
    id: number;
    turn: number;
    over: boolean;
    rules: Rules;
    commitment: string;
    clock: Clock | null;
    players: Player[];
    events: Event[];
  };
  type Offer = { type: string; amount?: number; min?: number; max?: number; step?: number };
  type Action = { type: string; [field: string]: string | number };
  type Seed = { seat: number; hash: string; seed?: string | null };
  type Night = {
    code: string;
    kind: "timed" | "knockout";
    state: "running" | "paused" | "ending" | "over";
    next_boot: number | null;
    changes_at: number | null;
    rung?: number;
  };
  type View = {
    version: number;
    table: {
      code: string;
      name: string;
      seats: number;
      rules: Rules;
      game: string;
      rules_version: number;
      variants: string[];
      goes_round?: boolean;
      turn_seconds: number;
      time_bank_seconds: number;
      pause_seconds: number;
      min_buy_in: number;
      max_buy_in: number;
      min_stack: number;
      host: number | null;
      paused: boolean;
      locked: boolean;
      watchers: boolean;
      untimed?: boolean;
      closing: boolean;
      closed: boolean;
      in_club?: boolean;
      night?: Night | null;
      number?: number | null;
    };
    seats: Seat[];
    called?: Record<string, string>;
    waiting: { player: number; name: string }[];
    claims: { player: number; name: string; seat: number; granted: boolean }[];
    hand: Hand | null;
    next: {
      deal_at: number;
      chooser: number | null;
      variant: string;
      commitment: string | null;
      seeds: Seed[];
      terms: string | null;
    } | null;
    you: {
      player: number | null;
      seat: number | null;
      shut_out?: boolean;
      voice_link?: string;
      refused_claim?: number | null;
      moved_to?: string | null;
      actions: Offer[];
      missing: { type: string; code: string; message: string }[];
    };
  };
  type Proof = {
    scheme: number;
    commitment: string;
    places: string[];
    seeds: Seed[];
    terms?: string;
    left?: number[];
    salts: Record<string, string>;
  };
  type Terms = {
    game: string;
    rules: object;
    seats: number[];
    players: number[];
    dealer: number | null;
    stand_ins: number[];
  };
  type Line = { id: number; player: number; name: string; kind: string; text: string; at: number };

  type Config = {
    code: string;
    player: number | null;
    screen: boolean;
    share: { url: string; loopback_only: boolean };
    home_url: string;
    news?: { ticket: string; since: number };
    qr_url: string;
    /** At a night with bots: each character's style in words, by name. */
    styles?: Record<string, string>;
    may_pause?: boolean;
    invite?: boolean;
    /** Only a game against the house has more than a key and a name. */
    game: House.About;
    variants: Record<
      string,
      { name: string; rule: string; plain: boolean; wilds?: boolean; exchanges?: number }
    >;
    house_rules: {
      key: string;
      label: string;
      help: string;
      choices: { value: string | boolean; label: string }[] | null;
    }[];
  };

  /** What was known of a deal before its cards came, and the cards that were shown since. */
  type Witness = {
    id: number;
    commitment: string;
    seat: number | null;
    before: Promised | null;
    /** The hand as it began. `players` are pairs of a seat and an id, and the house has no `dealer`. */
    played?: { game: string; rules: object; dealer: number | null; players: number[][] };
    /** This tab's player stayed in their seat, ready to play. */
    passedOver?: boolean;
    cards: Dealt[];
  };
  /** A commitment as it was published. `own` is this browser's entry in it. */
  type Promised = {
    commitment: string;
    seeds: Seed[];
    own: Seed | null;
    snubbed: boolean;
    replaced: boolean;
  };
  type Verdict = {
    hand: number;
    level: "full" | "partial" | "warning";
    reason: string;
    counted: number[];
  };
}
