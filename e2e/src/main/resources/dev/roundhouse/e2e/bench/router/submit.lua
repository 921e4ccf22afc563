-- Posts a new statement each time. The argument is the number of the run.
local statement = dofile("statements.lua")
local serial

function init(arguments)
  local stream = tonumber(arguments[1]) * 10 + thread_number
  math.randomseed(stream)
  serial = stream * 1e9
end

function request()
  serial = serial + 1
  return wrk.format("POST", nil, nil, statement(string.format("%.0f", serial)))
end

-- Only the stub gives such an id, so a query that waits in a proxy's queue does not count either.
dofile("checks.lua")(function(body)
  return body:find('^{"id":"[%d_]+_bench"') and body:find('"state":"QUEUED"', 1, true) and body:sub(-3) == "[]}"
end)
