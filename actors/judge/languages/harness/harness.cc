// Reads tests and writes answers. The judge writes JSON in one way only, with no white space.

#include <bits/stdc++.h>

#define ODEON_INSTANCE template
#include "harness.hpp"

namespace odeon {
namespace {

constexpr size_t kMaxNodes = 2'000'000;

char* at = nullptr;
std::string answer;

// Before the solution's own initializers, which may print.
[[gnu::constructor(101)]] void print_at_once() { setvbuf(stdout, nullptr, _IONBF, 0); }

void buffer_prints() {
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  std::cout.unsetf(std::ios::unitbuf);
}

template <typename Number>
void write_number(Number number) {
  char digits[32];
  answer.append(digits, std::to_chars(digits, std::end(digits), number).ptr);
}

}  // namespace

bool next_test() {
  static FILE* const requests = fdopen(3, "r");
  static char* line = nullptr;
  static size_t capacity = 0;
  while (getline(&line, &capacity, requests) > 0) {
    at = line;
    if (*line == '[') return true;
    if (*line == '\n') {
      buffer_prints();
    } else {  // The header.
      std::cout.setf(std::ios::unitbuf);
      answer = "ready";
      end_reply();
    }
  }
  return false;
}

bool next_element() {
  if (at[0] == '[' && at[1] == ']') ++at;
  return *at++ != ']';
}

void put(char mark) { answer += mark; }

void end_reply() {
  static FILE* const replies = fdopen(4, "w");
  answer += '\n';
  fwrite(answer.data(), 1, answer.size(), replies);
  fflush(replies);
  answer.clear();
}

void read(int& value) { value = static_cast<int>(strtol(at, &at, 10)); }
void read(long long& value) { value = strtoll(at, &at, 10); }
void read(double& value) { value = strtod(at, &at); }

void read(bool& value) {
  value = *at == 't';
  at += value ? 4 : 5;
}

void read(char& value) {
  std::string text;
  read(text);
  value = text[0];
}

void read(std::string& value) {
  for (++at; *at != '"'; ++at) {
    if (*at != '\\') {
      value += *at;
    } else if (*++at == 'u') {  // Only control characters are written so.
      value += static_cast<char>(std::stoi(std::string{at + 1, 4}, nullptr, 16));
      at += 4;
    } else {
      value += *at == 'n' ? '\n' : *at;
    }
  }
  ++at;
}

void read(ListNode*& value) {
  value = nullptr;
  for (ListNode** end = &value; next_element(); end = &(*end)->next) {
    *end = new ListNode;
    read((*end)->val);
  }
}

void read(TreeNode*& value) {
  value = nullptr;
  for (std::deque<TreeNode**> places{&value}; next_element(); places.pop_front()) {
    if (*at == 'n') {
      at += 4;
      continue;
    }
    TreeNode* node = *places.front() = new TreeNode;
    read(node->val);
    places.insert(places.end(), {&node->left, &node->right});
  }
}

void write(int value) { write_number(value); }
void write(long long value) { write_number(value); }
void write(double value) { write_number(value); }
void write(bool value) { answer += value ? "true" : "false"; }
void write(char value) { write(std::string{value}); }

void write(const std::string& value) {
  put('"');
  for (const char byte : value) {
    if (static_cast<unsigned char>(byte) < ' ') {
      char escape[8];
      answer.append(escape, snprintf(escape, sizeof escape, "\\u%04x", byte));
      continue;
    }
    if (byte == '"' || byte == '\\') put('\\');
    put(byte);
  }
  put('"');
}

void write(const ListNode* value) {
  std::vector<int> values;
  for (; value != nullptr; value = value->next) {
    if (values.size() > kMaxNodes) throw std::logic_error{"the list that you returned has a cycle"};
    values.push_back(value->val);
  }
  write(values);
}

void write(const TreeNode* value) {
  std::vector<const TreeNode*> nodes{value};
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (index > kMaxNodes) throw std::logic_error{"the tree that you returned has a cycle"};
    if (const TreeNode* node = nodes[index]) nodes.insert(nodes.end(), {node->left, node->right});
  }
  while (!nodes.empty() && nodes.back() == nullptr) nodes.pop_back();
  put('[');
  for (const TreeNode*& node : nodes) {
    if (&node != nodes.data()) put(',');
    node != nullptr ? write(node->val) : void(answer += "null");
  }
  put(']');
}

}  // namespace odeon
