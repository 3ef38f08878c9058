// What is precompiled in place of <bits/stdc++.h>. It declares nothing more than that does.
#include <bits/stdc++.h>

// The compiler has then already worked out the types that most solutions use.
static_assert(sizeof(std::vector<int>) && sizeof(std::vector<long long>) &&
              sizeof(std::vector<std::string>) && sizeof(std::vector<std::vector<int>>) &&
              sizeof(std::unordered_map<int, int>) && sizeof(std::unordered_set<int>) &&
              sizeof(std::map<int, int>) && sizeof(std::set<int>) && sizeof(std::deque<int>));
