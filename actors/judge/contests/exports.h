// A whole board as a file. Each takes the rows in order, and must not outlive its BoardExport.
#pragma once

#include "actors/judge/contests/contest.pb.h"
#include "actors/service/csv.h"

namespace odeon::judge {

// For each problem it has the second of the solve, and the rejected and pending tries before it.
class CsvExport {
 public:
  explicit CsvExport(const BoardExport& board);

  void add(const Standing& standing);
  Response finish() &&;

 private:
  const Competition& competition_;
  CsvWriter csv_;
};

// The scoreboard of the CLICS Contest API, version 2023-06. It leaves out the disqualified.
class ClicsExport {
 public:
  explicit ClicsExport(const BoardExport& board);

  void add(const Standing& standing);
  Response finish() &&;

 private:
  const Competition& competition_;
  std::string json_;
};

}  // namespace odeon::judge
