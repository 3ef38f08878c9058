-- read FILE COUNT: gets pastes at random, from the first COUNT of the links in FILE.
-- create FILE BYTES: posts pieces of FILE at random.

local LINK = 7

function init(args)
  math.randomseed(os.time())
  local file, number = io.open(args[2]):read("*a"), tonumber(args[3])
  local host = " HTTP/1.1\r\nHost: " .. wrk.headers.Host .. "\r\n"
  if args[1] == "read" then
    request = function()
      local at = (math.random(number) - 1) * LINK
      return "GET /raw/" .. file:sub(at + 1, at + LINK) .. host .. "\r\n"
    end
  else
    local head = "POST /p" .. host .. "Content-Length: " .. number .. "\r\n\r\n"
    request = function()
      local at = math.random(#file - number)
      return head .. file:sub(at, at + number - 1)
    end
  end
end

-- wrk looks for this before it calls init.
function request() end
