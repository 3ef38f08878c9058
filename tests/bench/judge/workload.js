// The problem that is judged, and a solution in each language.

const TESTS = 100;
const NUMBERS = 20;

export const tests = Array.from({length: TESTS}, (_, test) => {
  // All but two are multiples of 4, so only that pair has the sum.
  const nums = Array.from({length: NUMBERS}, (_, at) => 4 * ((test * 31 + at * 17) % 1009));
  const pair = [test % 7, NUMBERS - 1 - (test % 11)];
  for (const at of pair) nums[at] += 1;
  return {input: [nums, nums[pair[0]] + nums[pair[1]]], output: pair, sample: test < 2};
});

export const problem = {
  title: 'Two Sum',
  question: 'Which two add up to the target?',
  level: 'easy',
  signature: {
    name: 'twoSum',
    params: [
      {name: 'nums', type: 'int[]'},
      {name: 'target', type: 'int'},
    ],
    returns: 'int[]',
  },
  testCases: tests,
};

const scriptBody = (mark) => `{
  const seen = new Map();
  for (let at = 0; at < nums.length; at++) {
    if (seen.has(target - nums[at])) return [seen.get(target - nums[at]), at];
    seen.set(nums[at], at);
  }
  return [${mark}];
}`;

/** `mark` is a number in the code, so that no two submissions are alike. */
export const solutions = {
  python: (mark) => `class Solution:
    def twoSum(self, nums: List[int], target: int) -> List[int]:
        seen = {}
        for at, value in enumerate(nums):
            if target - value in seen:
                return [seen[target - value], at]
            seen[value] = at
        return [${mark}]`,
  javascript: (mark) => `function twoSum(nums, target) ${scriptBody(mark)}`,
  typescript: (mark) =>
    `function twoSum(nums: number[], target: number): number[] ${scriptBody(mark)}`,
  java: (mark) => `class Solution {
    public int[] twoSum(int[] nums, int target) {
      Map<Integer, Integer> seen = new HashMap<>();
      for (int at = 0; at < nums.length; at++) {
        if (seen.containsKey(target - nums[at])) return new int[] {seen.get(target - nums[at]), at};
        seen.put(nums[at], at);
      }
      return new int[] {${mark}};
    }
  }`,
  cpp: (mark) => `class Solution {
   public:
    vector<int> twoSum(vector<int>& nums, int target) {
      unordered_map<int, int> seen;
      for (int at = 0; at < (int)nums.size(); at++) {
        if (seen.count(target - nums[at])) return {seen[target - nums[at]], at};
        seen[nums[at]] = at;
      }
      return {${mark}};
    }
  };`,
};
