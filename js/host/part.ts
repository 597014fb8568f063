// Until the models are ported to Playable.
export type Memo = number[];
export const saveMemo = (): Memo => [];
export const loadMemo = (): void => {};
