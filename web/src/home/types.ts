/** See Summary in internal/service/home.go. */
export interface Summary {
  name: string;
  title: string;
  about: string;
  extends: string;
  uses: string[];
  mistakes: number;
  reads: string[];
}

/** What the club has in its folder. */
export interface Holdings {
  folder: string;
  rules: Summary[];
  games: { name: string; played: string }[];
}

/** What a new rule file is made of. With nothing, it is blank. */
export interface Makings {
  from?: string[];
  army?: string;
  table?: string;
  on?: string;
}
