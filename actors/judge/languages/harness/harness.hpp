// What the generated main() of a C++ function problem calls. docs/judge.md describes the protocol.
#pragma once

#include <string>
#include <vector>

struct ListNode {
  ListNode(int x = 0, ListNode* next = nullptr) : val(x), next(next) {}

  int val;
  ListNode* next;
};

struct TreeNode {
  TreeNode(int x = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)
      : val(x), left(left), right(right) {}

  int val;
  TreeNode* left;
  TreeNode* right;
};

namespace odeon {

bool next_test();
// Steps over the bracket or comma before an element. False, after the bracket, at the end.
bool next_element();
void put(char mark);
void end_reply();

void read(int& value);
void read(long long& value);
void read(double& value);
void read(bool& value);
void read(char& value);
void read(std::string& value);
void read(ListNode*& value);
void read(TreeNode*& value);

void write(int value);
void write(long long value);
void write(double value);
void write(bool value);
void write(char value);
void write(const std::string& value);
void write(const ListNode* value);
void write(const TreeNode* value);

template <typename T>
void read(std::vector<T>& values) {
  while (next_element()) {
    T value;
    odeon::read(value);
    values.push_back(std::move(value));
  }
}

template <typename T>
void write(const std::vector<T>& values) {
  put('[');
  for (size_t index = 0; index < values.size(); ++index) {
    if (index > 0) put(',');
    odeon::write(values[index]);
  }
  put(']');
}

template <typename T>
void read_argument(T& value) {
  next_element();
  odeon::read(value);
}

template <typename T>
void reply(const T& value) {
  odeon::write(value);
  end_reply();
}

// The usual arrays are compiled once, with the harness.
#ifndef ODEON_INSTANCE
#define ODEON_INSTANCE extern template
#endif
#define ODEON_ARRAYS_OF(T)                                  \
  ODEON_INSTANCE void read(std::vector<T>&);                \
  ODEON_INSTANCE void read(std::vector<std::vector<T>>&);   \
  ODEON_INSTANCE void write(const std::vector<T>&);         \
  ODEON_INSTANCE void write(const std::vector<std::vector<T>>&);
ODEON_ARRAYS_OF(int)
ODEON_ARRAYS_OF(long long)
ODEON_ARRAYS_OF(char)
ODEON_ARRAYS_OF(std::string)

}  // namespace odeon
