// The browser's storage. What it refuses to take is kept in memory, and offered again.

// The 1 is the format. Two courses may share a host, so each has its folder in its keys.
const PREFIX = `nnkata 1 ${new URL(".", location.href).pathname} `;

export class Store {
  private refused = new Map<string, string | null>();

  constructor(private onRefusal: (isRefusing: boolean) => void) {
    this.set("test", "test");
    if (!this.refused.size) this.set("test", null);
    addEventListener("beforeunload", (event) => {
      if ([...this.refused.keys()].some((key) => key !== "test")) event.preventDefault();
    });
  }

  get(key: string): string | null {
    const held = this.refused.get(key);
    return held === undefined ? attempt(() => localStorage.getItem(PREFIX + key), null) : held;
  }

  /** Null deletes. */
  set(key: string, value: string | null): void {
    this.refused.set(key, value);
    for (const [each, text] of this.refused) {
      attempt(() => {
        text === null
          ? localStorage.removeItem(PREFIX + each)
          : localStorage.setItem(PREFIX + each, text);
        return this.refused.delete(each);
      }, false);
    }
    this.onRefusal(this.refused.size > 0);
  }

  /** All whose keys begin so, by the rest of the key. */
  under(start: string): Record<string, string> {
    const stored = attempt(() => Object.keys(localStorage), []).filter((k) => k.startsWith(PREFIX));
    const keys = [...stored.map((key) => key.slice(PREFIX.length)), ...this.refused.keys()];
    return Object.fromEntries(
      keys.sort().flatMap((key) => {
        const value = key.startsWith(start) ? this.get(key) : null;
        return value === null ? [] : [[key.slice(start.length), value]];
      }),
    );
  }
}

function attempt<Result>(act: () => Result, otherwise: Result): Result {
  try {
    return act();
  } catch {
    return otherwise;
  }
}
