-- Repeats one GET. The argument is a file with the reply that it must get, byte for byte.
local expected

function init(arguments)
  local file = assert(io.open(arguments[1], "rb"))
  expected = file:read("*a")
  file:close()
end

dofile("checks.lua")(function(body) return body == expected end)
