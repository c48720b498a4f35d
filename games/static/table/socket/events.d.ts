// All that `session.emit` carries, and `session.on` hears.

declare namespace Table {
  type Advice = { type: string; amount: number | null; reason: string; position?: number; place?: number };
  type Events = {
    // The server's frames. Whatever the player sees follows `view`, which a game's reveal may hold back.
    state: View;
    heartbeat: { now: number };
    presence: { players: number[] };
    chat: { lines: Line[] };
    notices: {
      muted_until: number | null;
      unread: { id: number; text: string; more: string; reason: string }[];
    };
    log: { hand: number; events: Event[] };
    proof: { hand: number; proof: Proof };
    hint: {
      hand: number;
      turn?: number;
      advice?: Advice;
      beats?: number;
      ties?: number;
      sampled?: boolean;
      choice?: string;
      play?: number;
      pack?: number;
    };
    // The socket itself. `up` comes before its first view, and nothing comes after `ended`.
    up: object;
    down: { failures: number; reason?: string };
    ended: { message: string; code?: string };
    // From one part of the page to the others.
    view: object;
    tick: object;
    tell: { text: string };
    speak: { text: string };
    dealt: object;
    event: { event: Event };
    line: { line: LogLine };
    sound: { name: "card" | "win" };
    spots_chosen: { spots: string[] };
    verdict: { verdict: Verdict };
    seat_chosen: { seat: number };
    line_chosen: { line: Line; text: string };
    top_up: object;
    wallet: object;
    preferences: object;
    entrant: { entrant: { status: string; may_rebuy: boolean } | null };
    entry_changed: object;
  };
  type Message = { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events];
}
