-- Requests for wrk, each for a path drawn from the lines of the file that is the argument.
local requests = {}

function init(args)
  for path in io.lines(args[1]) do requests[#requests + 1] = wrk.format('GET', path) end
end

function request() return requests[math.random(#requests)] end

function done(summary)
  local errors = summary.errors
  print(string.format('done %d %d', summary.requests,
                      errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
