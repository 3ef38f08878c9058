// What the routes of contests answer with. docs/contests.md describes each field.

import type {Verdict} from '../shapes';

export interface CompetitionSummary {
  id: string;
  title: string;
  status: 'upcoming' | 'running' | 'ended';
  startsAt: string;
  endsAt: string;
  durationMinutes: number;
  scoring: 'time' | 'icpc';
  problemCount: number;
  rosterOnly: boolean;
}

export interface Competition extends CompetitionSummary {
  problems: string[];
  problemTitles: string[];
  freezeMinutes: number;
  frozen: boolean;
  final: boolean;
  contestants: number;
  registered?: boolean;
  readAt?: string;
  progress?: {
    submissions: number;
    unjudged: number;
    rejudging: string[];
    waitingFor: string[];
    rosterSize: number;
  };
}

export interface Cell {
  problemId: string;
  solved: boolean;
  rejected: number;
  pending: number;
  timeSeconds?: number;
}

export interface Standing {
  rank: number;
  userId: string;
  name: string;
  solved: number;
  timeSeconds: number;
  penaltyMinutes?: number;
  disqualified?: boolean;
  cells: Cell[];
}

export interface Leaderboard {
  items: Standing[];
  total: number;
  offset: number;
  stale?: boolean;
  frozen: boolean;
  final: boolean;
}

export interface Announcement {
  id: number;
  message: string;
  createdAt: string;
}

export interface ContestSubmission {
  id: string;
  userId: string;
  name: string;
  problemId: string;
  language: string;
  submittedAt: string;
  verdict?: Verdict;
}
