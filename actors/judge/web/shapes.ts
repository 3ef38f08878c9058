// What the judge's routes answer with. docs/judge.md describes each field.

export interface ProblemSummary {
  id: string;
  title: string;
  level: 'easy' | 'medium' | 'hard';
  tags: string[];
  hidden?: boolean;
}

export interface Problem extends ProblemSummary {
  question: string;
  timeLimitMs: number;
  memoryLimitMb: number;
  signature?: {params: {name: string}[]};
  interactive: boolean;
  languages: string[];
  refusedLanguages: {reason: string}[];
  language: string;
  codeStub: string;
  images: string[];
  competitionId?: string;
  samples: {input: string; output: string}[];
}

export interface Language {
  id: string;
  name: string;
}

export const VERDICTS = {
  accepted: 'Accepted',
  wrong_answer: 'Wrong answer',
  time_limit: 'Time limit',
  memory_limit: 'Memory limit',
  output_limit: 'Output limit',
  runtime_error: 'Runtime error',
  compile_error: 'Compile error',
  judge_error: 'Judge error',
};

export type Verdict = keyof typeof VERDICTS;

export interface SampleRun {
  verdict: Verdict;
  input: string;
  expected?: string;
  actual?: string;
  prints: string;
}

export interface Check {
  id: string;
  status: 'pending' | 'queued' | 'running' | 'done';
  verdict?: Verdict;
  passed?: number;
  total?: number;
  timeMs?: number;
  memoryKb?: number;
  detail?: string;
  samples?: SampleRun[];
}

export interface Submission extends Check {
  language: string;
  submittedAt: string;
  code?: string;
}
