// Keeps the state in the address bar, and through a reload that comes before the address has caught up.

/** ms. Browsers limit how often a page may change its address. */
const DELAY = 350;
const STORE = 'inbetween playground';

export class Address {
  private timer = 0;
  /** What the address was when it was last read or written. */
  private known = '';

  /** `present` gives the fragment that the address should have. */
  constructor(private readonly present: () => string) {
    addEventListener('pagehide', () => this.timer && sessionStorage.setItem(STORE, JSON.stringify([location.href, present()])));
    try {
      const [left, fragment] = JSON.parse(sessionStorage.getItem(STORE) ?? '[]');
      sessionStorage.removeItem(STORE);
      const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      // Following the old address afresh asks for what that holds.
      if (left === location.href && arrival?.type !== 'navigate') history.replaceState(null, '', fragment);
    } catch {
      // Where storage is forbidden, the address is all there is.
    }
  }

  update(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      // A link that has just been followed is about to be opened.
      if (location.hash === this.known) history.replaceState(null, '', this.present());
      this.hold();
    }, DELAY);
  }

  /** Leaves the address as it is until the next `update`. */
  hold(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.known = location.hash;
  }
}
