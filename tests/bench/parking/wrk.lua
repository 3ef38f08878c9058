-- Requests for wrk. The argument is a file with "METHOD PATH [TOKEN]" on each line. Paths and
-- tokens are drawn apart, and each POST books a new plate.
local method, paths, tokens, plate = nil, {}, {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local verb, path, token = line:match('(%S+) (%S+) ?(%S*)')
    method = verb
    paths[#paths + 1] = path
    if token ~= '' then tokens[#tokens + 1] = 'Bearer ' .. token end
  end
  plate = tonumber(args[2])
end

function request()
  local path = paths[math.random(#paths)]
  if method == 'GET' then return wrk.format(method, path) end
  plate = plate + 1
  local headers = {Authorization = tokens[math.random(#tokens)], ['Content-Type'] = 'application/json'}
  return wrk.format(method, path, headers, string.format('{"plate":"A%dBC"}', plate))
end

function done(summary)
  local errors = summary.errors
  print(string.format('done %d %d', summary.requests,
                      errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
