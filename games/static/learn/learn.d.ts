// What the guided game's page tells its scripts.

declare namespace Learn {
  /** It waits for the learner's `action`, or for a press of its `button`, or else for a bot. */
  type Step = {
    lesson: number;
    title: string;
    says: string;
    view: TeenPatti.View;
    action?: { type: string; amount: number | null };
    button?: string;
    opens?: string;
  };
  type Config = Table.Config & { steps: Step[]; words: Record<"tap" | "tap_twice" | "not_now", string> };
}
